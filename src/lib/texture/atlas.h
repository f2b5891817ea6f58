/* The flat pyramid: repeating, mipmapped tiles in one plain GL_LINEAR texture, for ES2.
 *
 * Each tile has a cell, with level 0 on the left and the other levels stacked to its right, each
 * inside a wrapped border of one texel. shaders/lib/atlas.glsl reads this layout. */
#ifndef SWARD_TEXTURE_ATLAS_H
#define SWARD_TEXTURE_ATLAS_H

#include "lib/texture/mips.h"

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

/* What shaders/lib/atlas.glsl needs: u_atlas_cells, u_atlas_texel and u_atlas_tile. */
typedef struct sward_atlas_uniforms {
    double cells[3], texel[2], tile[3];
} sward_atlas_uniforms;

/* How many tiles of this size fit in an atlas whose sides are at most `max_size`. */
int32_t sward_atlas_capacity(int32_t tile_size, int32_t max_size);

/* The smallest atlas for square tiles of a power of two. False if none fits in `max_size`. */
bool sward_atlas_plan(int32_t tile_count, int32_t tile_size, int32_t max_size,
                      sward_atlas_layout *layout);

/* All of a tile's levels, with their borders. */
sward_atlas_rect sward_atlas_cell(const sward_atlas_layout *layout, int32_t tile);

/* One level, without its border. */
sward_atlas_rect sward_atlas_level(const sward_atlas_layout *layout, int32_t tile, int32_t level);

sward_atlas_uniforms sward_atlas_uniforms_of(const sward_atlas_layout *layout);

/* Copies one tile's mips into an image of the layout's size. */
void sward_atlas_place(const sward_atlas_layout *layout, int32_t tile, const sward_mips *mips,
                       sward_image *atlas);

/* A tile-sized chain in which each level is one grey. Sampled as a tile would be, it gives the
 * level of detail on a GPU that has no derivatives. */
bool sward_atlas_probe(const sward_atlas_layout *layout, sward_mips *probe, sward_error *error);

#endif
