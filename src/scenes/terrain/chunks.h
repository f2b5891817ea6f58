/* The terrain on the GPU, in pieces that can be culled and that floats can hold precisely. */
#ifndef SCENES_TERRAIN_CHUNKS_H
#define SCENES_TERRAIN_CHUNKS_H

#include "gfx/mesh.h"
#include "scenes/terrain/ground.h"

/* The glow is a deeper band of the fill, lit at the outline and fading inwards. */
typedef enum terrain_layer { LAYER_FILL, LAYER_GLOW, LAYER_BORDER, LAYER_COUNT } terrain_layer;

typedef struct terrain_chunk {
    gfx_mesh mesh;
    sward_point origin; /* its vertices count from here */
    sward_box bounds;
} terrain_chunk;

/* Zeroed is empty. */
typedef struct terrain_chunks {
    SWARD_ARRAY(terrain_chunk) layers[LAYER_COUNT];
} terrain_chunks;

/* `chunks` is untouched on failure, and replaced on success. */
bool terrain_chunks_build(terrain_chunks *chunks, const ground *g, const ground_mapping *mapping,
                          bool as_wire, problem *why);
void terrain_chunks_destroy(terrain_chunks *chunks);

#endif
