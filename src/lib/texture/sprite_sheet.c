#include "lib/texture/sprite_sheet.h"

#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"
#include "lib/texture/resample.h"

/* Sprites start on a grid and lie at least a cell apart, so four mips keep them apart. */
enum { CELL = 16, LONGEST_SIDE = 4096 };

/* One that is all clear keeps a texel. */
static sward_sheet_place trimmed(const sward_image *sprite) {
    int32_t low[2] = {sprite->width - 1, sprite->height - 1};
    int32_t high[2] = {0, 0};
    for (int32_t y = 0; y < sprite->height; y++) {
        for (int32_t x = 0; x < sprite->width; x++) {
            if (!sward_image_at(sprite, x, y)[3])
                continue;
            low[0] = x < low[0] ? x : low[0];
            low[1] = y < low[1] ? y : low[1];
            high[0] = x > high[0] ? x : high[0];
            high[1] = y;
        }
    }
    return (sward_sheet_place){low[0], low[1], sward_clampi(high[0] - low[0] + 1, 1, INT32_MAX),
                               sward_clampi(high[1] - low[1] + 1, 1, INT32_MAX), 1};
}

static int32_t padded(int32_t size) {
    return (size + 2 * CELL - 1) / CELL * CELL;
}

/* On shelves, the tallest first. Gives the height that they take. */
static int32_t shelve(const sward_sheet_place *sources, size_t count, int32_t shrink, int32_t width,
                      sward_sheet_place *places) {
    int32_t x = 0;
    int32_t y = 0;
    int32_t bottom = 0;
    memset(places, 0, count * sizeof *places);
    for (size_t done = 0; done < count; done++) {
        size_t next = count;
        for (size_t i = 0; i < count; i++)
            if (!places[i].width && (next == count || sources[i].height > sources[next].height))
                next = i;
        const int32_t size[2] = {(sources[next].width + shrink - 1) / shrink,
                                 (sources[next].height + shrink - 1) / shrink};
        if (padded(size[0]) > width)
            return INT32_MAX;
        if (x + padded(size[0]) > width) {
            x = 0;
            y = bottom;
        }
        places[next] =
            (sward_sheet_place){x + CELL / 2, y + CELL / 2, size[0], size[1], (float)shrink};
        x += padded(size[0]);
        bottom = sward_clampi(y + padded(size[1]), bottom, INT32_MAX);
    }
    return bottom;
}

static void copy_rows(const sward_image *from, int32_t x, int32_t y, const sward_image *to,
                      sward_sheet_place place) {
    for (int32_t row = 0; row < place.height; row++)
        memcpy(sward_image_at(to, place.x, place.y + row), sward_image_at(from, x, y + row),
               4 * (size_t)place.width);
}

static bool paste(const sward_image *sprite, sward_sheet_place source, const sward_image *sheet,
                  sward_sheet_place place) {
    if (place.scale == 1) {
        copy_rows(sprite, source.x, source.y, sheet, place);
        return true;
    }
    sward_resampled small = {.sums = NULL};
    bool made = sward_image_create(source.width, source.height, &small.image, NULL);
    if (made)
        copy_rows(sprite, source.x, source.y, &small.image,
                  (sward_sheet_place){0, 0, source.width, source.height, 1});
    made = made && sward_resample(
                       &small, &(sward_resize_options){.width = place.width, place.height}, NULL);
    if (made)
        copy_rows(&small.image, 0, 0, sheet, place);
    sward_resampled_destroy(&small);
    return made;
}

bool sward_sprite_sheet_pack(const sward_image *sprites, size_t count, sward_image *sheet,
                             sward_sheet_place *places) {
    *sheet = (sward_image){0};
    sward_sheet_place *sources = sward_alloc(count, sizeof *sources);
    if (!sources)
        return false;
    for (size_t i = 0; i < count; i++)
        sources[i] = trimmed(&sprites[i]);
    int32_t shrink = 1;
    int32_t width = 2 * CELL;
    int32_t height = 0;
    while ((height = shelve(sources, count, shrink, width, places)) > width) {
        if (width < LONGEST_SIDE)
            width *= 2;
        else
            shrink *= 2;
    }
    bool made = sward_image_create(width, sward_power_of_two(height), sheet, NULL);
    for (size_t i = 0; made && i < count; i++)
        made = paste(&sprites[i], sources[i], sheet, places[i]);
    sward_free(sources);
    return made;
}
