/* Generated UVs, written into a model's meshes. */
#ifndef SWARD_MODEL_BAKE_H
#define SWARD_MODEL_BAKE_H

#include "lib/model/model.h"
#include "sward/texgen.h"

typedef struct sward_bake_options {
    bool generates; /* otherwise the model's own UVs are kept, and at most re-boxed */

    /* Object-linear works in each mesh's own coordinates. A wrap goes about the middle of each
     * mesh's own bounds, and a cylinder spans them, whatever the matrix. For the projector and
     * triplanar the matrix starts from the world, so each instance gets a mesh of its own, and
     * triplanar takes one projection for each triangle. The other modes need a view, and are
     * refused. */
    sward_texgen texgen;
    uint32_t axis; /* of a wrap: 0, 1 or 2 */

    /* Each mesh's coordinates, from their own bounds. Of a wrap, one turn at most fills the range.
     * The model's own UV sets are re-boxed one by one, and its tangents stay true. */
    bool reboxes;
    float low[2], high[2]; /* s and t */
} sward_bake_options;

/* The coordinates go in the first UV set, as u = s / q and v = 1 - t / q. All maps then use that
 * set, and the other sets and the tangents go. A wrap's u goes past 1 at the seam, so it makes all
 * maps repeat in u, and clamps those that it spans once in v. Triangles keep their order, but those
 * that a wrap's axis goes through are cut there. On failure the model is only fit to be destroyed.
 */
bool sward_model_bake(sward_model *model, const sward_bake_options *options, sward_error *error);

/* The same for only the primitives of the materials whose flags are set, which track their origins.
 * `baked` is derived from `model`, and zeroed on failure. */
bool sward_model_bake_some(const sward_model *model, const sward_bake_options *options,
                           const bool *is_chosen, sward_model *baked, sward_error *error);

#endif
