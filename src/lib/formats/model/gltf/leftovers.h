/* What a glTF file has and the model that was read from it lacks. */
#ifndef SWARD_FORMATS_MODEL_GLTF_LEFTOVERS_H
#define SWARD_FORMATS_MODEL_GLTF_LEFTOVERS_H

#include "lib/formats/model/gltf/document.h"

/* Fills in the model's `left_out`, once the scene is read. It finds no fault. */
void sward_gltf_list_leftovers(const sward_gltf *g);

#endif
