/* A live level's chunks on the GPU. Neighbours that have one image are joined, to take fewer draws.
 */
#ifndef SCENES_TERRAIN_BATCHES_H
#define SCENES_TERRAIN_BATCHES_H

#include "gfx/mesh.h"
#include "scenes/terrain/live.h"

typedef struct terrain_batch {
    gfx_mesh mesh;
    sward_terrain_chunk like; /* the first of its chunks, with the bounds of all and no arrays */
    uint64_t key;
} terrain_batch;

/* In the order to draw them. Zeroed is empty. */
typedef SWARD_ARRAY(terrain_batch) terrain_batches;

extern const gfx_layout terrain_layout;

/* Call after each update of the level. Those that are new are only staged, so with no old ones it
 * needs no GL. On failure there are none. */
bool terrain_batches_update(terrain_batches *batches, const live_level *live, bool as_wire,
                            problem *why);
void terrain_batches_destroy(terrain_batches *batches);

#endif
