/* An image's samples as its file has them, before they are taken for colours or for heights. */
#ifndef SWARD_TEXTURE_RASTER_H
#define SWARD_TEXTURE_RASTER_H

#include "lib/texture/image.h"

/* Each is the size of a sample. Wider whole numbers are kept as floats. */
typedef enum sward_sample { SWARD_BYTES = 1, SWARD_SHORTS = 2, SWARD_FLOATS = 4 } sward_sample;

typedef struct sward_raster {
    void *samples; /* a pixel's are together, and the top row is first */
    int32_t width, height;
    int32_t channels; /* grey; grey and alpha; RGB; or RGBA */
    sward_sample type;
    bool is_premultiplied;
    bool is_signed;   /* shorts, of one channel. As with floats, 1 is white. */
    bool is_survey;   /* its numbers are metres */
    bool has_no_data; /* where they are this: */
    float no_data;
} sward_raster;

/* Gives zeroed samples to one whose size, channels and type are set. */
bool sward_raster_allocate(sward_raster *raster, sward_error *error);
void sward_raster_destroy(sward_raster *raster);

static inline size_t sward_raster_pixels(const sward_raster *raster) {
    return (size_t)raster->width * (size_t)raster->height;
}

static inline float sward_raster_white(const sward_raster *raster) {
    if (raster->type == SWARD_FLOATS || raster->is_signed)
        return 1;
    return raster->type == SWARD_BYTES ? UINT8_MAX : UINT16_MAX;
}

/* Of red, green, blue or alpha, whether or not it has that channel. */
static inline float sward_raster_at(const sward_raster *raster, size_t pixel, int32_t channel) {
    if (channel == 3 && raster->channels % 2)
        return sward_raster_white(raster);
    const size_t at =
        pixel * (size_t)raster->channels + (size_t)(raster->channels > 2 ? channel : channel / 3);
    if (raster->type == SWARD_FLOATS)
        return ((const float *)raster->samples)[at];
    if (raster->is_signed)
        return ((const int16_t *)raster->samples)[at];
    return raster->type == SWARD_BYTES ? ((const uint8_t *)raster->samples)[at]
                                       : ((const uint16_t *)raster->samples)[at];
}

/* Floats are linear light, unless they are one channel or a normal map. A survey is stretched. */
bool sward_raster_to_image(const sward_raster *raster, sward_image *image, sward_error *error);

#endif
