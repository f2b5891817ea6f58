/* glTF's scene: what its nodes hold, put into the model. */
#ifndef SWARD_FORMATS_MODEL_GLTF_SCENE_H
#define SWARD_FORMATS_MODEL_GLTF_SCENE_H

#include "lib/formats/model/gltf/document.h"

bool sward_gltf_read_scene(sward_gltf *g);

#endif
