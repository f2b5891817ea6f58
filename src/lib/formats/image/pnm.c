#include "lib/formats/image/pnm.h"

#include <string.h>

#include "lib/base/alloc.h"
#include "lib/formats/image/image_file.h"

typedef struct reader {
    const uint8_t *data;
    size_t size, at;
    uint32_t white;
    bool is_plain;
    sward_error *error;
} reader;

static bool ends_early(const reader *r) {
    return SWARD_FAIL_AT_BYTE(r->error, r->size, "the PNM file ends early");
}

static bool read_number(reader *r, uint32_t *value) {
    for (bool in_comment = false; r->at < r->size; r->at++) {
        const uint8_t byte = r->data[r->at];
        in_comment = byte == '#' || (in_comment && byte != '\n' && byte != '\r');
        if (!in_comment && byte > ' ')
            break;
    }
    if (r->at == r->size)
        return ends_early(r);
    const size_t start = r->at;
    for (*value = 0; r->at < r->size && r->data[r->at] - (uint32_t)'0' < 10; r->at++)
        *value = *value < UINT32_MAX / 16 ? *value * 10 + r->data[r->at] - '0' : *value;
    return r->at > start ||
           SWARD_FAIL_AT_BYTE(r->error, start, "expected a number in the PNM file");
}

/* Scaled so that white is 65535. */
static bool read_sample(reader *r, uint32_t *sample) {
    const size_t bytes = r->white > UINT8_MAX ? 2 : 1;
    *sample = 0;
    if (r->is_plain ? !read_number(r, sample) : r->size - r->at < bytes && !ends_early(r))
        return false;
    for (size_t i = 0; !r->is_plain && i < bytes; i++)
        *sample = *sample << 8 | r->data[r->at++];
    *sample = *sample < r->white ? (*sample * UINT16_MAX + r->white / 2) / r->white : UINT16_MAX;
    return true;
}

static bool read_pixels(reader *r, size_t count, bool is_colour, bool as_stored, void *pixels) {
    for (size_t i = 0; i < count; i++) {
        uint32_t rgb[3];
        if (!read_sample(r, &rgb[0]))
            return false;
        rgb[1] = rgb[2] = rgb[0];
        if (is_colour && (!read_sample(r, &rgb[1]) || !read_sample(r, &rgb[2])))
            return false;
        for (size_t c = 0, channels = is_colour ? 3 : 1; as_stored && c < channels; c++)
            ((uint16_t *)pixels)[channels * i + c] = (uint16_t)rgb[c];
        for (size_t c = 0; !as_stored && c < 4; c++)
            ((uint8_t *)pixels)[4 * i + c] = c < 3 ? (uint8_t)((rgb[c] + 128) / 257) : UINT8_MAX;
    }
    return true;
}

bool sward_pnm_read(const uint8_t *data, size_t size, bool as_stored, sward_size_check *check,
                    sward_pnm *pnm, sward_error *error) {
    reader r = {.data = data, .size = size, .at = 2, .is_plain = data[1] < '5', .error = error};
    uint32_t width = 0;
    uint32_t height = 0;
    if (!read_number(&r, &width) || !read_number(&r, &height) || !read_number(&r, &r.white) ||
        !check(width, height, error))
        return false;
    if (r.white < 1 || r.white > UINT16_MAX)
        return SWARD_FAIL_AT_BYTE(error, r.at, "the PNM maximum must be from 1 to 65535");
    const size_t count = (size_t)width * height;
    if (size - r.at <= count)
        return ends_early(&r);
    r.at++;
    const bool is_colour = data[1] == '3' || data[1] == '6';
    const int32_t channels = !as_stored ? 4 : is_colour ? 3 : 1;
    const bool is_bytes = as_stored && !r.is_plain && r.white == UINT8_MAX;
    if (is_bytes && size - r.at < count * (size_t)channels)
        return ends_early(&r);
    *pnm = (sward_pnm){sward_alloc_raw(count, (size_t)channels * (as_stored && !is_bytes ? 2 : 1)),
                       (int32_t)width, (int32_t)height, channels, as_stored && !is_bytes};
    if (!pnm->pixels)
        return SWARD_FAIL_MEMORY(error);
    if (is_bytes)
        memcpy(pnm->pixels, data + r.at, count * (size_t)channels);
    if (is_bytes || read_pixels(&r, count, is_colour, as_stored, pnm->pixels))
        return true;
    sward_free(pnm->pixels);
    return false;
}
