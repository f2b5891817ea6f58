#include "lib/texture/raster.h"

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/scalar.h"
#include "lib/texture/normal_map.h"
#include "lib/texture/srgb.h"

bool sward_raster_allocate(sward_raster *raster, sward_error *error) {
    raster->samples =
        sward_alloc(sward_raster_pixels(raster), (size_t)raster->channels * raster->type);
    return raster->samples || SWARD_FAIL_MEMORY(error);
}

void sward_raster_destroy(sward_raster *raster) {
    sward_free(raster->samples);
    *raster = (sward_raster){0};
}

static void find_range(const sward_raster *raster, float *low, float *high) {
    const bool is_plain = !raster->is_survey && raster->type != SWARD_FLOATS;
    *low = raster->is_survey ? INFINITY : 0;
    *high = raster->is_survey ? -INFINITY : sward_raster_white(raster);
    for (size_t i = 0; !is_plain && raster->channels < 3 && i < sward_raster_pixels(raster); i++) {
        const float value = sward_raster_at(raster, i, 0);
        if (isfinite(value) && !(raster->has_no_data && value == raster->no_data)) {
            *low = fminf(*low, value);
            *high = fmaxf(*high, value);
        }
    }
    if (!(*low < *high)) {
        *low = 0;
        *high = sward_raster_white(raster);
    }
}

/* What is not a number is 0. */
static double share_of(double value) {
    return value > 0 ? sward_min(value, 1) : 0;
}

static void convert(const sward_raster *raster, bool is_light, sward_image *image) {
    float low;
    float high;
    find_range(raster, &low, &high);
    for (size_t i = 0; i < sward_raster_pixels(raster); i++) {
        const double alpha = share_of(sward_raster_at(raster, i, 3) / sward_raster_white(raster));
        const double span =
            ((double)high - low) * (raster->is_premultiplied && alpha > 0 ? alpha : 1);
        for (int32_t c = 0; c < 3; c++) {
            const double value = share_of(((double)sward_raster_at(raster, i, c) - low) / span);
            image->pixels[4 * i + (size_t)c] =
                (uint8_t)(UINT8_MAX * (is_light ? sward_srgb_encode(value) : value) + 0.5);
        }
        image->pixels[4 * i + 3] = (uint8_t)(UINT8_MAX * alpha + 0.5);
    }
}

bool sward_raster_to_image(const sward_raster *raster, sward_image *image, sward_error *error) {
    if (!sward_image_create(raster->width, raster->height, image, error))
        return false;
    convert(raster, false, image);
    if (raster->type == SWARD_FLOATS && raster->channels > 2 && !sward_is_normal_map(image))
        convert(raster, true, image);
    return true;
}
