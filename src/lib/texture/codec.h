/* The block codecs. Rows are in the order in which they are stored. */
#ifndef SWARD_TEXTURE_CODEC_H
#define SWARD_TEXTURE_CODEC_H

#include "lib/base/progress.h"
#include "lib/base/tasks.h"
#include "lib/texture/image.h"

/* The bytes that come out do not depend on how the tasks are run. */
typedef struct sward_effort {
    bool is_best; /* otherwise fast */
    sward_tasks tasks;
    sward_progress progress; /* called on the caller's thread */
} sward_effort;

/* A decoder fills in an image that the caller has made at the right size. */

/* Any size. Alpha is ignored, and decodes as 255. */
size_t sward_etc1_bytes(int32_t width, int32_t height);
void sward_etc1_decode(const uint8_t *data, sward_image *image);
void sward_etc1_encode(const sward_image *image, const sward_effort *effort, uint8_t *data);

/* `bits` is 2 or 4 a pixel, and the sides are powers of two. The encoder takes straight alpha, and
 * minimises the error of premultiplied RGBA; an opaque image stays opaque. It is false when memory
 * runs out. */
size_t sward_pvrtc_bytes(int32_t width, int32_t height, int32_t bits);
void sward_pvrtc_decode(const uint8_t *data, int32_t bits, sward_image *image);
bool sward_pvrtc_encode(const sward_image *image, int32_t bits, const sward_effort *effort,
                        uint8_t *data);

#endif
