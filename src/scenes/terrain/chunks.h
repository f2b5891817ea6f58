/* The terrain on the GPU, in pieces that can be culled, that floats can hold precisely, and that
 * are kept for as long as the ground there stays the same. */
#ifndef SCENES_TERRAIN_CHUNKS_H
#define SCENES_TERRAIN_CHUNKS_H

#include "gfx/mesh.h"
#include "lib/level/style_mesh.h"

typedef struct terrain_chunk {
    gfx_mesh mesh;
    uint32_t part;
    float outset;       /* v on the outline */
    sward_point repeat; /* the size of its image */
    sward_point origin; /* its vertices count from here */
    sward_box bounds;
    uint64_t key; /* of all that it was made from, which may have made others too */
    size_t order; /* keeps those in turn while they are sorted */
} terrain_chunk;

/* Those of one group, in draw order. Zeroed is empty. */
typedef SWARD_ARRAY(terrain_chunk) terrain_chunks;

extern const gfx_layout terrain_layout;

/* Those that are new are only staged, so with no old ones it needs no GL. On failure there are
 * none.
 */
bool terrain_chunks_update(terrain_chunks *chunks, const sward_style_mesh *mesh, bool as_wire,
                           problem *why);
void terrain_chunks_destroy(terrain_chunks *chunks);

#endif
