/* What the mesher sees of a volume or a grid: one chunk's cells and a margin, free of chunk
 * borders. */
#ifndef SWARD_VOXEL_MESHER_WINDOW_H
#define SWARD_VOXEL_MESHER_WINDOW_H

#include "lib/voxel/block.h"
#include "lib/voxel/signs.h"

enum {
    SWARD_CORNERS = SWARD_CHUNK + 1,      /* of a chunk's cells, along a side */
    SWARD_WINDOW_ROW = SWARD_CORNERS + 2, /* with a voxel at each end for gradients */
    SWARD_WINDOW_LAYER = SWARD_WINDOW_ROW * SWARD_WINDOW_ROW,
    SWARD_WINDOW_VOXELS = SWARD_WINDOW_LAYER * SWARD_WINDOW_ROW,
};

_Static_assert(SWARD_WINDOW_VOXELS <= UINT16_MAX, "a window's index is kept in 16 bits");

/* Rows of a layer, from `first` up to but not including `end`. */
typedef struct sward_span {
    int32_t first, end;
} sward_span;

typedef struct sward_window {
    sward_block cells; /* those to be meshed. Nothing is loaded that they do not need. */
    /* By z and y, with a bit for each x. The last corner is repeated along every axis. */
    uint64_t solid[SWARD_CORNERS + 1][SWARD_CORNERS + 1];
    sward_span surface[SWARD_CORNERS]; /* by z: no cell outside these rows has any */
    uint8_t density[SWARD_WINDOW_VOXELS], material[SWARD_WINDOW_VOXELS]; /* only near surface */
} sward_window;

void sward_window_load(sward_window *window, const sward_volume *volume, sward_cell chunk,
                       sward_block cells, sward_sign_packer *pack);

/* The same for some cells of a grid, whose lowest becomes the window's first. False if a value is
 * not a number. */
bool sward_window_load_grid(sward_window *window, const sward_voxel_grid *grid, sward_block cells,
                            sward_sign_packer *pack);

/* From the chunk's corner: each is from -1 to SWARD_CORNERS. */
static inline int32_t sward_window_index(int32_t x, int32_t y, int32_t z) {
    return (z + 1) * SWARD_WINDOW_LAYER + (y + 1) * SWARD_WINDOW_ROW + x + 1;
}

/* `bits` is not 0. */
static inline int32_t sward_lowest_bit(uint64_t bits) {
#ifdef __GNUC__
    return __builtin_ctzll(bits);
#else
    int32_t at = 0;
    while (!(bits >> at & 1))
        at++;
    return at;
#endif
}

#endif
