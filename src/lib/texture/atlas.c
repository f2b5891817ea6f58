#include "lib/texture/atlas.h"

#include <string.h>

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

sward_atlas_uniforms sward_atlas_uniforms_of(const sward_atlas_layout *layout) {
    return (sward_atlas_uniforms){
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

void sward_atlas_place(const sward_atlas_layout *layout, int32_t tile, const sward_mips *mips,
                       sward_image *atlas) {
    for (int32_t level = 0; level < mips->count; level++)
        place_level(&mips->levels[level], sward_atlas_level(layout, tile, level), atlas);
}

bool sward_atlas_probe(const sward_atlas_layout *layout, sward_mips *probe, sward_error *error) {
    *probe = (sward_mips){.count = layout->last_level + 1};
    for (int32_t level = 0; level < probe->count; level++) {
        const int32_t size = layout->tile_size >> level;
        sward_image *image = &probe->levels[level];
        if (!sward_image_create(size, size, image, error)) {
            sward_mips_destroy(probe);
            return false;
        }
        memset(image->pixels, level * layout->probe_step, sward_image_bytes(image));
    }
    return true;
}
