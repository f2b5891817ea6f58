#include "lib/texture/pixel_art.h"

#include <string.h>

#include "lib/base/scalar.h"

enum {
    MIPMAPPED_GROWTH = 8,
    MIPMAPPED_AREA = 1024 * 1024,
    SINGLE_GROWTH = 16,
    SINGLE_AREA = 2048 * 2048,
};

static bool fits(sward_art_size size, int32_t limit, int64_t area) {
    return size.width <= limit && size.height <= limit && (int64_t)size.width * size.height <= area;
}

static sward_art_size least_size(sward_art_size art, int32_t limit) {
    return (sward_art_size){sward_clampi(sward_power_of_two(art.width), 1, limit),
                            sward_clampi(sward_power_of_two(art.height), 1, limit)};
}

sward_art_size sward_art_mipmapped_size(sward_art_size art, int32_t limit) {
    sward_art_size size = least_size(art, limit);
    for (int32_t growth = 1; sward_art_is_odd(art) && growth < MIPMAPPED_GROWTH; growth *= 2) {
        const sward_art_size doubled = {2 * size.width, 2 * size.height};
        size = fits(doubled, limit, MIPMAPPED_AREA) ? doubled : size;
    }
    return size;
}

sward_art_size sward_art_single_size(sward_art_size art, int32_t limit) {
    sward_art_size size = least_size(art, limit);
    for (int32_t growth = 1; growth < SINGLE_GROWTH; growth *= 2) {
        const sward_art_size wider = {2 * size.width, size.height};
        size = size.width % art.width && fits(wider, limit, SINGLE_AREA) ? wider : size;
        const sward_art_size taller = {size.width, 2 * size.height};
        size = size.height % art.height && fits(taller, limit, SINGLE_AREA) ? taller : size;
    }
    return size;
}

/* The texel, in a line of `to`, that holds the middle of this one in a line of `from`. */
static int32_t under(int32_t texel, int32_t from, int32_t to) {
    return (int32_t)((2 * (int64_t)texel + 1) * to / (2 * (int64_t)from));
}

/* `source` is the art, at its own size or enlarged. */
static void repeat_texels(sward_art_size art, const sward_image *source, sward_image *to) {
    for (int32_t y = 0; y < to->height; y++) {
        const int32_t row = under(under(y, to->height, art.height), art.height, source->height);
        for (int32_t x = 0; x < to->width; x++) {
            const int32_t column = under(under(x, to->width, art.width), art.width, source->width);
            memcpy(sward_image_at(to, x, y), sward_image_at(source, column, row), 4);
        }
    }
}

void sward_art_sharpen(sward_art_size art, sward_mips *mips) {
    for (int32_t i = 1; sward_art_is_odd(art) && i < mips->count; i++)
        if (mips->levels[i].width >= art.width && mips->levels[i].height >= art.height)
            repeat_texels(art, mips->levels, &mips->levels[i]);
}

bool sward_art_enlarge(const sward_image *art, sward_art_size size, sward_image *enlarged,
                       sward_error *error) {
    if (!sward_image_create(size.width, size.height, enlarged, error))
        return false;
    repeat_texels((sward_art_size){art->width, art->height}, art, enlarged);
    return true;
}
