/* The flat pyramid: repeating, mipmapped tiles in one plain GL_LINEAR texture, for ES2.
 *
 * Each tile has a cell, with level 0 on the left and the other levels stacked to its right, each
 * inside a wrapped border of one texel. shaders/lib/atlas.glsl reads this layout. */
#ifndef SWARD_TEXTURE_ATLAS_H
#define SWARD_TEXTURE_ATLAS_H

#include "lib/texture/image.h"

typedef struct sward_atlas_layout {
    int32_t tile_size, last_level;
    int32_t cell_width, cell_height, columns; /* tile n is in column n % columns */
    int32_t width, height;                    /* powers of two */
    int32_t probe_step;                       /* what each level adds to the probe's grey */
} sward_atlas_layout;

enum { SWARD_ATLAS_SMALLEST_TILE = 2 }; /* the shader always mixes two levels */

/* In texels from the atlas's top left. */
typedef struct sward_atlas_rect {
    int32_t x, y, width, height;
} sward_atlas_rect;

/* A sward_atlas_uniforms before it is rounded to floats, for files of text. */
typedef struct sward_atlas_numbers {
    double cells[3], texel[2], tile[3];
} sward_atlas_numbers;

/* How many tiles of this size fit in an atlas whose sides are at most `max_size`. */
int32_t sward_atlas_capacity(int32_t tile_size, int32_t max_size);

/* The smallest atlas for square tiles of a power of two. False if none fits in `max_size`. */
bool sward_atlas_plan(int32_t tile_count, int32_t tile_size, int32_t max_size,
                      sward_atlas_layout *layout);

/* All of a tile's levels, with their borders. */
sward_atlas_rect sward_atlas_cell(const sward_atlas_layout *layout, int32_t tile);

/* One level, without its border. */
sward_atlas_rect sward_atlas_level(const sward_atlas_layout *layout, int32_t tile, int32_t level);

sward_atlas_numbers sward_atlas_numbers_of(const sward_atlas_layout *layout);

#endif
