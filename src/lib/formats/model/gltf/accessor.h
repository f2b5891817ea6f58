/* An accessor, whose bounds are checked once and whose elements are then read in any order. */
#ifndef SWARD_FORMATS_MODEL_GLTF_ACCESSOR_H
#define SWARD_FORMATS_MODEL_GLTF_ACCESSOR_H

#include "lib/formats/model/gltf/document.h"

typedef struct sward_gltf_elements {
    const uint8_t *bytes; /* null if all are zero */
    size_t stride;
    uint32_t count, type; /* the type is of each component, as GL numbers it */
} sward_gltf_elements;

typedef struct sward_gltf_accessor {
    sward_gltf_value json;
    uint32_t count, width;
    bool is_normalised;
    sward_gltf_elements dense, sparse_places, sparse;
} sward_gltf_accessor;

/* Opens the one that a member refers to, whose elements must be within a range of widths. False if
 * the member is absent, or on a fault. */
bool sward_gltf_open_accessor(sward_gltf *g, sward_gltf_value object, const char *key,
                              uint32_t narrowest, uint32_t widest, sward_gltf_accessor *accessor);

/* If the primitive is compressed with Draco, its accessors then open as any others do. */
bool sward_gltf_unpack_draco(sward_gltf *g, sward_gltf_value primitive);

/* These are faults unless it is so. */
bool sward_gltf_holds_wholes(sward_gltf *g, const sward_gltf_accessor *accessor);
bool sward_gltf_holds_enough(sward_gltf *g, const sward_gltf_accessor *accessor, size_t needed);

/* Each gives `width` values, for an element under `count`. */
void sward_gltf_get_floats(const sward_gltf_accessor *accessor, uint32_t element, float *values);
void sward_gltf_get_wholes(const sward_gltf_accessor *accessor, uint32_t element, uint32_t *values);

#endif
