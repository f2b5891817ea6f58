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
} model_buffers;

extern const gfx_layout model_layout;

/* Which of a vertex's UV sets a map takes. They are the colour map's, and then the material's
 * others. */
uint32_t buffers_uv_slot(const sward_model_material *material, sward_map_kind kind);

/* Fills an empty `out`, with no GL. */
bool buffers_stage(const sward_model *model, size_t primitive, bool as_wire, primitive_buffers *out,
                   problem *why);
void buffers_destroy(model_buffers *b);

#endif
