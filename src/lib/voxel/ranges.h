/* Sorts a chunk's triangles into ranges, so that each can be drawn by the cheapest shader that
 * shows it. Nothing changes along an edge where two ranges meet. */
#ifndef SWARD_VOXEL_RANGES_H
#define SWARD_VOXEL_RANGES_H

#include "lib/voxel/materials.h"
#include "lib/voxel/mesher.h"

/* A layer is one material, projected on one side. By layers, each vertex shows only the side that
 * it most faces, so a triangle has at most three layers, and a range's kind is their count less 1.
 * A vertex's `materials` are then those of its triangle's layers, and its fourth normal byte holds
 * their sides: the digits in base 6, lowest first, of that byte plus SWARD_SIDES_BIAS. */
typedef enum sward_sorting {
    SWARD_BY_AXES,   /* for lib/triplanar.glsl's blend: the kinds are below */
    SWARD_BY_LAYERS, /* for an atlas */
    SWARD_BY_TILES,  /* by layers, and then by their tiles, for a texture each */
    SWARD_UNSORTED,  /* all in one range, of the mixed kind */
} sward_sorting;

enum { SWARD_MOST_LAYERS = 3, SWARD_SIDES_BIAS = 128 };

typedef enum sward_side {
    SWARD_NORTH, /* -z */
    SWARD_BELOW,
    SWARD_WEST, /* -x */
    SWARD_EAST,
    SWARD_ABOVE,
    SWARD_SOUTH,
    SWARD_SIDE_COUNT,
} sward_side;

/* All but the mixed kind have one material. */
enum {
    SWARD_RANGE_WALLS, /* y has no weight */
    SWARD_RANGE_SLOPES,
    SWARD_RANGE_MIXED,
    SWARD_RANGE_LEVEL, /* only y has weight */
    SWARD_RANGE_KINDS,
};

typedef struct sward_layer_tile {
    uint8_t material;
    bool is_side; /* and not the top, or the one tile that serves for both */
} sward_layer_tile;

typedef struct sward_sort_plan {
    sward_sorting by;
    bool has_side[SWARD_MAX_MATERIALS]; /* a tile for it, besides the top; only by tiles */
} sward_sort_plan;

typedef struct sward_range {
    uint32_t kind;
    sward_layer_tile tiles[SWARD_MOST_LAYERS]; /* only when sorted by them */
    size_t first, count;                       /* of the indices */
} sward_range;

/* Zeroed is empty. */
typedef struct sward_ranged_mesh {
    SWARD_ARRAY(sward_packed_vertex) vertices;
    SWARD_ARRAY(uint32_t) indices;
    SWARD_ARRAY(sward_range) ranges; /* none is empty */
} sward_ranged_mesh;

/* The caller owns `out`, which is zeroed when memory runs out. */
bool sward_ranges_sort(const sward_chunk_mesh *mesh, const sward_sort_plan *plan,
                       sward_ranged_mesh *out);
void sward_ranged_mesh_destroy(sward_ranged_mesh *mesh);

#endif
