/* A model's primitives on the GPU, in batches that 16-bit indices can reach. */
#ifndef SCENES_MODEL_BUFFERS_H
#define SCENES_MODEL_BUFFERS_H

#include "gfx/mesh.h"
#include "lib/model/model.h"

typedef struct primitive_buffers {
    SWARD_ARRAY(gfx_mesh) batches;
    sward_vec3 middle;
} primitive_buffers;

/* Zeroed is none. */
typedef struct model_buffers {
    primitive_buffers *primitives;
    size_t count;
    bool as_wire;
} model_buffers;

/* Which of a vertex's UV sets a map takes. They are the colour map's, and then the material's
 * others. */
uint32_t buffers_uv_slot(const sward_model_material *material, sward_map_kind kind);

/* Replaces what they held, and leaves none on failure. */
bool buffers_load(model_buffers *b, const sward_model *model, bool as_wire, problem *why);
void buffers_destroy(model_buffers *b);

#endif
