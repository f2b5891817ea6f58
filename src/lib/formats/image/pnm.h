/* PGM and PPM, raw or plain. stb_image ignores their maximum value and swaps 16-bit samples. */
#ifndef SWARD_FORMATS_IMAGE_PNM_H
#define SWARD_FORMATS_IMAGE_PNM_H

#include "lib/texture/image.h"

typedef struct sward_pnm {
    void *pixels; /* RGBA8, unless they were asked for as stored */
    int32_t width, height, channels;
    bool is_deep; /* 16 bits a channel */
} sward_pnm;

/* `data` starts with P2, P3, P5 or P6. On success the caller owns the pixels. */
bool sward_pnm_read(const uint8_t *data, size_t size, bool as_stored, sward_size_check *check,
                    sward_pnm *pnm, sward_error *error);

#endif
