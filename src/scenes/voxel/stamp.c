#include "scenes/voxel/stamp.h"

#include <math.h>

#include "lib/base/noise.h"
#include "lib/base/scalar.h"
#include "lib/formats/world/height_file.h"
#include "scenes/voxel/settings.h"

enum { PEAK, CRATER, MESA };
enum { STOCK_SIDE = 96, USUAL_VOXELS = 32 };

/* x and y run from -1 to 1. */
static float stock_height(int32_t shape, float x, float y) {
    const float out = hypotf(x, y) * (1 + 0.22F * sward_fractal2(2 * x, 2 * y, 0, 0, 3, 5));
    if (shape == MESA)
        return 0.3F * sward_ease(0, 0.15F, 0.65F - out) + 0.2F * sward_ease(0, 0.4F, 0.95F - out);
    if (shape == CRATER)
        return 0.4F * sward_ease(0, 0.45F, 0.95F - out) * sward_ease(0.15F, 0.55F, out);
    const float ridges = 1 - fabsf(sward_fractal2(2.5F * x, 2.5F * y, 0, 0, 3, 6));
    return powf(fmaxf(1 - out, 0), 1.3F) * (0.6F + 0.4F * ridges);
}

static bool make_stock(int32_t shape, sward_grey_image *stamp) {
    *stamp =
        (sward_grey_image){sward_alloc_raw((size_t)STOCK_SIDE * STOCK_SIDE, sizeof *stamp->pixels),
                           STOCK_SIDE, STOCK_SIDE};
    for (int32_t y = 0; stamp->pixels && y < STOCK_SIDE; y++)
        for (int32_t x = 0; x < STOCK_SIDE; x++)
            stamp->pixels[y * STOCK_SIDE + x] =
                (uint16_t)(UINT16_MAX *
                           sward_clampf(stock_height(shape, (float)(2 * x + 1) / STOCK_SIDE - 1,
                                                     (float)(2 * y + 1) / STOCK_SIDE - 1),
                                        0, 1));
    return stamp->pixels != NULL;
}

bool stamp_read(workspace *ws, const char *name, sward_grey_image *stamp, problem *why) {
    const int32_t shape = setting_find_choice(&SET_BRUSH_STAMP, name);
    if (shape >= 0)
        return make_stock(shape, stamp) || PROBLEM_MEMORY(why);
    sward_buffer content;
    if (!workspace_read(ws, name, &content, why))
        return false;
    sward_height_reading how = {.raw.sample_sizes =
                                    sward_raw_sample_sizes(name, content.items, content.count)};
    sward_height_field field;
    sward_height_report report;
    sward_error error;
    const bool is_read =
        (sward_height_file_read(content.items, content.count, &how, &field, &error) ||
         PROBLEM_IN_FILE(why, name, &error)) &&
        (sward_height_field_finish(&field, true, USUAL_VOXELS, stamp, &report) ||
         PROBLEM_MEMORY(why));
    if (is_read && report.low == report.high)
        memset(stamp->pixels, UINT8_MAX,
               (size_t)stamp->width * (size_t)stamp->height * sizeof *stamp->pixels);
    sward_height_field_destroy(&field);
    sward_buffer_destroy(&content);
    return is_read;
}
