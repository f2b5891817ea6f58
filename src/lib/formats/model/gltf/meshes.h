/* glTF's meshes. */
#ifndef SWARD_FORMATS_MODEL_GLTF_MESHES_H
#define SWARD_FORMATS_MODEL_GLTF_MESHES_H

#include "lib/formats/model/gltf/pose.h"

/* Adds it to the model in a pose. SWARD_NONE if it has no triangles, or on a fault. */
uint32_t sward_gltf_add_mesh(sward_gltf *g, const sward_gltf_item *mesh,
                             const sward_gltf_pose *pose);

#endif
