/* Heightmaps with no header. */
#include <math.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/sniff.h"
#include "lib/formats/world/height_file.h"

#define CLEARLY_SMOOTHER 0.95
enum { MOST_TRIED = 1 << 16, SURVEY = 8 /* beside the sizes: signed metres */ };

typedef struct candidate {
    const uint8_t *bytes;
    sward_sample size;
    bool is_big, is_signed;
    size_t width, height;
    double steps, spread; /* between neighbours, and between any two */
} candidate;

uint32_t sward_raw_sample_sizes(const char *name, const void *data, size_t size) {
    static const struct {
        const char *extension;
        uint32_t sizes;
    } kinds[] = {{".raw", SWARD_BYTES | SWARD_SHORTS | SWARD_FLOATS},
                 {".r8", SWARD_BYTES},
                 {".r16", SWARD_SHORTS},
                 {".hgt", SWARD_SHORTS | SURVEY},
                 {".r32", SWARD_FLOATS}};
    const char *dot = strrchr(name, '.');
    char extension[8] = "";
    for (size_t i = 0; dot && dot[i] && i + 1 < sizeof extension; i++)
        extension[i] = (char)(dot[i] >= 'A' && dot[i] <= 'Z' ? dot[i] - 'A' + 'a' : dot[i]);
    for (size_t i = 0; i < SWARD_COUNT(kinds); i++)
        if (!strcmp(extension, kinds[i].extension))
            return strcmp(sward_sniff(data, size).name, "PNG") != 0 ? kinds[i].sizes : 0;
    return 0;
}

static float sample_at(const candidate *c, size_t index) {
    uint32_t bits = 0;
    for (size_t i = 0; i < c->size; i++)
        bits |= (uint32_t)c->bytes[index * c->size + i] << 8 * (c->is_big ? c->size - 1 - i : i);
    float value = (float)(c->is_signed && bits > INT16_MAX ? (int32_t)bits - (UINT16_MAX + 1)
                                                           : (int32_t)(bits & UINT16_MAX));
    if (c->size == SWARD_FLOATS)
        memcpy(&value, &bits, sizeof value);
    return value;
}

/* The roots tame markers of no data. */
static void judge(candidate *c) {
    const size_t count = c->width * c->height;
    c->steps = c->spread = 0;
    for (size_t i = 0; i < count && i < MOST_TRIED; i++) {
        const size_t at = sward_hash((uint32_t)i) % count;
        const size_t beside = i % 2 ? at + 1 : at + c->width;
        const float value = sample_at(c, at);
        const double gaps[2] = {
            fabs((double)value - sample_at(c, beside < count ? beside : at)),
            fabs((double)value - sample_at(c, sward_hash(~(uint32_t)i) % count))};
        /* Floats in the wrong order are mostly minute or vast. */
        const bool is_wild = c->size == SWARD_FLOATS && value != 0 && fabsf(value) < 1e-20F;
        if (!is_wild && gaps[0] + gaps[1] < 1e12) {
            c->steps += sqrt(gaps[0]);
            c->spread += sqrt(gaps[1]);
        }
    }
}

static double roughness(const candidate *c) {
    return c->spread > 0 ? c->steps / c->spread : 1;
}

/* Signed heights, read as unsigned, leap where they cross zero. */
static candidate judged(candidate c, bool is_survey) {
    judge(&c);
    if (c.size != SWARD_SHORTS)
        return c;
    candidate with_sign = c;
    with_sign.is_signed = true;
    judge(&with_sign);
    return is_survey || with_sign.steps < CLEARLY_SMOOTHER * c.steps ? with_sign : c;
}

/* Of two that are alike but for their scale, the larger shows. */
static bool is_better(const candidate *a, const candidate *b) {
    return !b->bytes || roughness(a) < CLEARLY_SMOOTHER * roughness(b) ||
           (a->size == b->size && fabs(roughness(a) - roughness(b)) < 1e-9 &&
            a->spread > 2 * b->spread);
}

static candidate choose(const void *data, size_t size, const sward_raw_layout *layout) {
    static const sward_sample sizes[] = {SWARD_SHORTS, SWARD_FLOATS, SWARD_BYTES};
    candidate best = {0};
    for (size_t i = 0; i < 2 * SWARD_COUNT(sizes); i++) {
        candidate c = {data, sizes[i / 2], .is_big = i % 2};
        const size_t count = size / c.size;
        c.width = layout->width ? (size_t)layout->width : (size_t)llround(sqrt((double)count));
        c.height = c.width && layout->width ? count / c.width : c.width;
        if (!(layout->sample_sizes & c.size) || !size || c.width * c.height * c.size != size ||

            layout->order == (c.is_big ? SWARD_LITTLE_ENDIAN : SWARD_BIG_ENDIAN))
            continue;
        c = judged(c, layout->sample_sizes & SURVEY);
        best = is_better(&c, &best) ? c : best;
    }
    return best;
}

bool sward_raw_read(const void *data, size_t size, sward_raw_layout *layout, sward_raster *raster,
                    sward_error *error) {
    const candidate c = choose(data, size, layout);
    *raster = (sward_raster){0};
    if (!c.bytes && layout->width)
        return SWARD_FAIL_AT_BYTE(
            error, size,
            "its %zu bytes are not whole rows of %d heights; check the setting heightmap.width",
            size, (int)layout->width);
    if (!c.bytes)
        return SWARD_FAIL_AT_BYTE(error, size,
                                  "its %zu bytes are not a square of heights; give its width in "
                                  "the setting heightmap.width",
                                  size);
    if (!sward_image_check_size((int64_t)c.width, (int64_t)c.height, error))
        return false;
    *layout = (sward_raw_layout){c.size, (int32_t)c.width,
                                 c.is_big ? SWARD_BIG_ENDIAN : SWARD_LITTLE_ENDIAN};
    *raster = (sward_raster){NULL,
                             (int32_t)c.width,
                             (int32_t)c.height,
                             1,
                             c.is_signed ? SWARD_FLOATS : c.size,
                             .is_survey = c.is_signed};
    if (!sward_raster_allocate(raster, error))
        return false;
    for (size_t i = 0; i < sward_raster_pixels(raster); i++) {
        if (raster->type == SWARD_FLOATS)
            ((float *)raster->samples)[i] = sample_at(&c, i);
        else if (raster->type == SWARD_SHORTS)
            ((uint16_t *)raster->samples)[i] = (uint16_t)sample_at(&c, i);
        else
            ((uint8_t *)raster->samples)[i] = c.bytes[i];
    }
    return true;
}
