/* glTF's materials, with their textures and images. */
#ifndef SWARD_FORMATS_GLTF_MATERIALS_H
#define SWARD_FORMATS_GLTF_MATERIALS_H

#include "lib/formats/gltf/document.h"

/* Adds it to the model when it is first used. SWARD_NONE for null, or on a fault. */
uint32_t sward_gltf_use_material(sward_gltf *g, sward_gltf_item *material);

#endif
