/* A painted mask: a byte for its width and options, and then its pixels. */
#include "lib/level/mask.h"
#include "support.h"

static double area_of(const sward_splines *splines) {
    double area = 0;
    for (const sward_spline *each = splines->items; each < SWARD_END(*splines); each++) {
        REQUIRE(sward_spline_in_range(each) && each->ends.count);
        for (uint32_t i = 0; i < each->nodes.count; i++)
            area += sward_cross(each->nodes.items[i].at,
                                each->nodes.items[sward_spline_next(each, i)].at) /
                    2;
    }
    return area;
}

void fuzz(const uint8_t *data, size_t size) {
    if (size < 2)
        return;
    const int32_t width = 1 + data[0] % 16;
    const int32_t channels = 1 + data[0] / 16 % 4;
    const sward_trace_options options = {data[0] & 64, data[0] & 128};
    sward_raster picture = {NULL, width, (int32_t)(size - 1) / width / channels, channels,
                            SWARD_BYTES};
    if (!picture.height)
        return;
    sward_mask mask;
    sward_splines splines = {0};
    REQUIRE(sward_raster_allocate(&picture, NULL));
    memcpy(picture.samples, data + 1, sward_raster_pixels(&picture) * (size_t)channels);
    REQUIRE(sward_mask_create(&picture, &mask) && sward_mask_trace(&mask, options, &splines, NULL));
    double solid = 0;
    for (size_t i = 0; i < sward_raster_pixels(&picture); i++)
        solid += (mask.cover[i] > 127) != options.is_inverted;
    const double area = area_of(&splines);
    REQUIRE(options.keeps_steps ? area == solid : isfinite(area));
    sward_splines_destroy(&splines);
    sward_mask_destroy(&mask);
    sward_raster_destroy(&picture);
}
