#include "lib/texture/atlas.h"

#include <string.h>

bool sward_atlas_plan(int32_t tile_count, int32_t tile_size, int32_t max_size,
                      sward_atlas_layout *layout) {
    int32_t last = 0;
    while (tile_size >> last > 1)
        last++;
    const int32_t stack = tile_size - 1 + 2 * last;
    *layout = (sward_atlas_layout){.tile_size = tile_size,
                                   .last_level = last,
                                   .cell_width = tile_size + tile_size / 2 + 4,
                                   .cell_height = stack > tile_size + 2 ? stack : tile_size + 2,
                                   .probe_step = UINT8_MAX / (last ? last : 1)};
    for (int32_t width = sward_power_of_two(layout->cell_width); width <= max_size; width *= 2) {
        const int32_t columns = width / layout->cell_width;
        const int32_t rows = (tile_count + columns - 1) / columns;
        const int32_t height = sward_power_of_two(rows * layout->cell_height);
        if (height <= width || (width * 2 > max_size && height <= max_size)) {
            layout->columns = columns;
            layout->width = width;
            layout->height = height;
            return true;
        }
    }
    return false;
}

static void place_level(const sward_image *level, int32_t left, int32_t top, sward_image *atlas) {
    const int32_t size = level->width;
    for (int32_t y = 0; y < size + 2; y++)
        for (int32_t x = 0; x < size + 2; x++)
            memcpy(sward_image_at(atlas, left + x, top + y),
                   sward_image_at(level, (x + size - 1) % size, (y + size - 1) % size), 4);
}

void sward_atlas_place(const sward_atlas_layout *layout, int32_t tile, const sward_mips *mips,
                       sward_image *atlas) {
    const int32_t left = tile % layout->columns * layout->cell_width;
    int32_t top = tile / layout->columns * layout->cell_height;
    place_level(&mips->levels[0], left, top, atlas);
    for (int32_t level = 1; level < mips->count; level++) {
        place_level(&mips->levels[level], left + layout->tile_size + 2, top, atlas);
        top += mips->levels[level].height + 2;
    }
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
