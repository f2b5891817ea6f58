/* Gathers vertices into chunks. chunks.c runs one over a plot's fill and border. */
#ifndef SCENES_TERRAIN_PACKER_H
#define SCENES_TERRAIN_PACKER_H

#include "scenes/terrain/chunks.h"

enum { CHUNK_VERTICES = 8192 };

typedef struct chunk_vertex {
    float position[2], uv[2], normal[2];
    float data[2]; /* the border's q and thickness, or how deep the fill is */
} chunk_vertex;

typedef struct packer {
    const sward_plot *plot;
    bool as_wire;
    problem *why;
    bool failed;
    terrain_chunks old, fresh; /* the old are sorted by key */

    size_t moves; /* chunks that were ended for being far from their origin */

    terrain_chunk chunk; /* the one being filled */
    SWARD_ARRAY(chunk_vertex) vertices;
    SWARD_ARRAY(uint16_t) indices;
} packer;

/* Ends the chunk in hand. True if chunks must be made for this key, and false if old ones serve. */
bool packer_wants(packer *p, uint64_t key);

/* Makes room for a piece that starts at `place`, in a new chunk if it must. False on failure. */
bool packer_make_room(packer *p, sward_part part, sward_point place, size_t vertex_count,
                      size_t index_count);
chunk_vertex *packer_add(packer *p, sward_point position);

void packer_pack_fill(packer *p);
void packer_pack_border(packer *p, int32_t border);

#endif
