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
    /* Alpha is a plain number. Otherwise ETC2 and ASTC favour the colours that it shows. */
    bool is_data;
} sward_effort;

/* A decoder fills in an image that the caller has made at the right size. */

/* What the blocks of 4x4 hold. sRGB changes none of their bytes. */
typedef enum sward_etc_kind {
    SWARD_ETC_KIND_ETC1,
    SWARD_ETC_KIND_RGB,
    SWARD_ETC_KIND_RGB_A1, /* alpha under 128 is cut out, and decodes as clear black */
    SWARD_ETC_KIND_RGBA,
    SWARD_ETC_KIND_R11,
    SWARD_ETC_KIND_RG11,
    SWARD_ETC_KIND_SIGNED_R11, /* an image's 0 to 255 stand for -1 to 1, as in a normal map */
    SWARD_ETC_KIND_SIGNED_RG11,
} sward_etc_kind;

/* Any size. A channel that the kind lacks is ignored, and decodes as 0, or as 255 if it is alpha.
 */
size_t sward_etc_bytes(int32_t width, int32_t height, sward_etc_kind kind);
void sward_etc_decode(const uint8_t *data, sward_etc_kind kind, sward_image *image);
void sward_etc_encode(const sward_image *image, sward_etc_kind kind, const sward_effort *effort,
                      uint8_t *data);

typedef struct sward_astc_kind {
    int32_t block_width, block_height; /* one of the 14 sizes in 2D, from 4x4 to 12x12 */
    bool is_srgb;
} sward_astc_kind;

/* Whether libastcenc is linked. Without it, all but sward_astc_bytes() fail and say so. */
bool sward_astc_is_built(void);

/* Holds libastcenc's tables, which take longer to make than a small image does to encode. It starts
 * zeroed, and then serves one kind and one effort. If its first use is to encode, it can decode
 * only the blocks that it made; if not, it cannot encode. */
typedef struct sward_astc_coder {
    struct astcenc_context *context;
} sward_astc_coder;

void sward_astc_coder_destroy(sward_astc_coder *coder);

/* Any size, in the LDR profile. An HDR block, or one that is not valid, is an error. */
size_t sward_astc_bytes(int32_t width, int32_t height, sward_astc_kind kind);
bool sward_astc_decode(sward_astc_coder *coder, const uint8_t *data, sward_astc_kind kind,
                       sward_image *image, sward_error *error);
/* Fails as decoding would. For blocks on their way to a GPU, which would show those as magenta. */
bool sward_astc_check(sward_astc_coder *coder, const uint8_t *data, sward_astc_kind kind,
                      int32_t width, int32_t height, sward_error *error);
bool sward_astc_encode(sward_astc_coder *coder, const sward_image *image, sward_astc_kind kind,
                       const sward_effort *effort, uint8_t *data, sward_error *error);

/* `bits` is 2 or 4 a pixel, and the sides are powers of two. The encoder takes straight alpha, and
 * minimises the error of premultiplied RGBA; an opaque image stays opaque. It is false when memory
 * runs out. */
size_t sward_pvrtc_bytes(int32_t width, int32_t height, int32_t bits);
void sward_pvrtc_decode(const uint8_t *data, int32_t bits, sward_image *image);
bool sward_pvrtc_encode(const sward_image *image, int32_t bits, const sward_effort *effort,
                        uint8_t *data);

#endif
