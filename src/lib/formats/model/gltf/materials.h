/* glTF's materials, with their textures and images. */
#ifndef SWARD_FORMATS_MODEL_GLTF_MATERIALS_H
#define SWARD_FORMATS_MODEL_GLTF_MATERIALS_H

#include "lib/formats/model/gltf/document.h"

/* Adds it to the model when it is first used. SWARD_NONE for null, or on a fault. */
uint32_t sward_gltf_use_material(sward_gltf *g, sward_gltf_item *material);

/* The image that is read for it, or null. */
sward_gltf_item *sward_gltf_source_of(sward_gltf *g, const sward_gltf_item *texture);

#endif
