#include "lib/texture/atlas.h"

#include <string.h>

#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/base/public.h"
#include "lib/base/scalar.h"

enum { BORDER = 1 };

/* The part of a layout that depends only on the tiles' size. */
static sward_atlas_layout plan_cell(int32_t tile_size) {
    int32_t last = 0;
    while (tile_size >> last > 1)
        last++;
    const int32_t first = tile_size + 2 * BORDER;
    const int32_t stack = tile_size - 1 + 2 * BORDER * last;
    return (sward_atlas_layout){.tile_size = tile_size,
                                .last_level = last,
                                .cell_width = first + tile_size / 2 + 2 * BORDER,
                                .cell_height = stack > first ? stack : first,
                                .probe_step = UINT8_MAX / (last ? last : 1)};
}

int32_t sward_atlas_capacity(int32_t tile_size, int32_t max_size) {
    const sward_atlas_layout layout = plan_cell(tile_size);
    const int32_t side = sward_power_of_two(max_size + 1) / 2;
    return (side / layout.cell_width) * (side / layout.cell_height);
}

bool sward_atlas_plan(int32_t tile_count, int32_t tile_size, int32_t max_size,
                      sward_atlas_layout *layout) {
    *layout = plan_cell(tile_size);
    if (tile_count > sward_atlas_capacity(tile_size, max_size))
        return false;
    layout->width = sward_power_of_two(layout->cell_width);
    while (tile_count > sward_atlas_capacity(tile_size, layout->width))
        layout->width *= 2;
    layout->columns = layout->width / layout->cell_width;
    const int32_t rows = (tile_count + layout->columns - 1) / layout->columns;
    layout->height = sward_power_of_two(rows * layout->cell_height);
    return true;
}

sward_atlas_rect sward_atlas_cell(const sward_atlas_layout *layout, int32_t tile) {
    return (sward_atlas_rect){tile % layout->columns * layout->cell_width,
                              tile / layout->columns * layout->cell_height, layout->cell_width,
                              layout->cell_height};
}

sward_atlas_rect sward_atlas_level(const sward_atlas_layout *layout, int32_t tile, int32_t level) {
    const sward_atlas_rect cell = sward_atlas_cell(layout, tile);
    const int32_t size = layout->tile_size >> level;
    const int32_t beside = level ? layout->tile_size + 2 * BORDER : 0;
    const int32_t above = level ? layout->tile_size - 2 * size + 2 * BORDER * (level - 1) : 0;
    return (sward_atlas_rect){cell.x + beside + BORDER, cell.y + above + BORDER, size, size};
}

sward_atlas_numbers sward_atlas_numbers_of(const sward_atlas_layout *layout) {
    return (sward_atlas_numbers){
        .cells = {layout->cell_width, layout->cell_height, layout->columns},
        .texel = {1.0 / layout->width, 1.0 / layout->height},
        .tile = {layout->tile_size, layout->last_level, (double)UINT8_MAX / layout->probe_step}};
}

static void place_level(const sward_image *level, sward_atlas_rect at, sward_image *atlas) {
    const int32_t size = level->width;
    for (int32_t y = -BORDER; y < size + BORDER; y++)
        for (int32_t x = -BORDER; x < size + BORDER; x++)
            memcpy(sward_image_at(atlas, at.x + x, at.y + y),
                   sward_image_at(level, (x + size) % size, (y + size) % size), 4);
}

/* A tile-sized chain in which each level is one grey. Sampled as a tile would be, it gives the
 * level of detail on a GPU that has no derivatives. */
static bool make_probe(const sward_atlas_layout *layout, sward_mips *probe, sward_error *error) {
    *probe = (sward_mips){.count = layout->last_level + 1};
    for (int32_t level = 0; level < probe->count; level++) {
        const int32_t size = layout->tile_size >> level;
        sward_image *image = &probe->levels[level];
        if (!sward_image_create(size, size, image, error))
            return false;
        memset(image->pixels, level * layout->probe_step, sward_image_bytes(image));
    }
    return true;
}

static sward_atlas_uniforms uniforms_of(const sward_atlas_layout *layout) {
    const sward_atlas_numbers n = sward_atlas_numbers_of(layout);
    return (sward_atlas_uniforms){{(float)n.cells[0], (float)n.cells[1], (float)n.cells[2]},
                                  {(float)n.texel[0], (float)n.texel[1]},
                                  {(float)n.tile[0], (float)n.tile[1], (float)n.tile[2]}};
}

static bool plan_for_caller(int32_t tile_count, int32_t tile_size, int32_t max_size,
                            sward_atlas_layout *layout, sward_error *error) {
    const int32_t limit = sward_clampi(max_size, 0, SWARD_IMAGE_MAX_SIDE);
    if (tile_count < 1)
        return SWARD_FAIL(error, "an atlas needs a tile");
    if (tile_size < SWARD_ATLAS_SMALLEST_TILE || tile_size > SWARD_IMAGE_MAX_SIDE ||
        !sward_is_power_of_two(tile_size))
        return SWARD_FAIL(error, "a tile's size is a power of two from %d to %d, not %d",
                          SWARD_ATLAS_SMALLEST_TILE, SWARD_IMAGE_MAX_SIDE, (int)tile_size);
    return sward_atlas_plan(tile_count, tile_size, limit, layout) ||
           SWARD_FAIL(error, "an atlas of %d pixels a side has room for %d tiles of %d, not %d",
                      (int)limit, (int)sward_atlas_capacity(tile_size, limit), (int)tile_size,
                      (int)tile_count);
}

SWARD_PUBLIC bool sward_atlas_create(int32_t tile_count, int32_t tile_size, int32_t max_size,
                                     sward_atlas *atlas, sward_error *error) {
    sward_atlas_layout layout;
    *atlas = (sward_atlas){0};
    if (!plan_for_caller(tile_count, tile_size, max_size, &layout, error))
        return false;
    *atlas = (sward_atlas){
        .uniforms = uniforms_of(&layout), .tile_count = tile_count, .tile_size = tile_size};
    if (sward_image_create(layout.width, layout.height, &atlas->image, error) &&
        make_probe(&layout, &atlas->probe, error))
        return true;
    sward_atlas_destroy(atlas);
    return false;
}

static bool is_chain_of(const sward_mips *mips, const sward_atlas_layout *layout) {
    bool fits = mips && mips->count == layout->last_level + 1;
    for (int32_t i = 0; fits && i < mips->count; i++) {
        const sward_image *level = &mips->levels[i];
        fits = level->pixels && level->width == layout->tile_size >> i &&
               level->height == level->width;
    }
    return fits;
}

SWARD_PUBLIC bool sward_atlas_set_tile(sward_atlas *atlas, int32_t tile, const sward_mips *mips,
                                       sward_error *error) {
    sward_atlas_layout layout;
    if (tile < 0 || tile >= atlas->tile_count)
        return SWARD_FAIL(error, "there is no tile %d in an atlas of %d", (int)tile,
                          (int)atlas->tile_count);
    if (!plan_for_caller(atlas->tile_count, atlas->tile_size, atlas->image.width, &layout, error))
        return false;
    if (!is_chain_of(mips, &layout))
        return SWARD_FAIL(error, "a tile of this atlas needs a full chain of mips from %dx%d",
                          (int)layout.tile_size, (int)layout.tile_size);
    for (int32_t level = 0; level < mips->count; level++)
        place_level(&mips->levels[level], sward_atlas_level(&layout, tile, level), &atlas->image);
    return true;
}

SWARD_PUBLIC void sward_atlas_destroy(sward_atlas *atlas) {
    if (!atlas)
        return;
    sward_image_destroy(&atlas->image);
    sward_mips_destroy(&atlas->probe);
    *atlas = (sward_atlas){0};
}
