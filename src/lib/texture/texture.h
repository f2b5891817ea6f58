/* A texture as a GPU takes it: one format, with its mip levels and cube faces. */
#ifndef SWARD_TEXTURE_TEXTURE_H
#define SWARD_TEXTURE_TEXTURE_H

#include "lib/texture/mips.h"

#define SWARD_FORMAT_NAMES \
    "pvrtc-4bpp|pvrtc-2bpp|etc1|rgba8888|bgra8888|rgb888|rgb565|rgba4444|rgba5551|la88|l8|a8"

typedef enum sward_format {
    SWARD_PVRTC_4BPP,
    SWARD_PVRTC_2BPP,
    SWARD_ETC1,
    SWARD_RGBA8888,
    SWARD_BGRA8888,
    SWARD_RGB888,
    SWARD_RGB565,
    SWARD_RGBA4444,
    SWARD_RGBA5551,
    SWARD_LA88,
    SWARD_L8,
    SWARD_A8,
    SWARD_FORMATS,
} sward_format;

const char *sward_format_name(sward_format format);

/* SWARD_FORMATS if there is none of that name. */
sward_format sward_format_named(const char *name);

static inline bool sward_format_is_pvrtc(sward_format format) {
    return format == SWARD_PVRTC_4BPP || format == SWARD_PVRTC_2BPP;
}

static inline bool sward_format_is_compressed(sward_format format) {
    return sward_format_is_pvrtc(format) || format == SWARD_ETC1;
}

/* To a texel. */
int32_t sward_format_bits(sward_format format);

bool sward_format_holds_alpha(sward_format format);

/* Of one level of one face, with no padding of rows. */
size_t sward_format_bytes(sward_format format, int32_t width, int32_t height);

enum { SWARD_CUBE_FACES = 6 };

/* Zeroed is none. The faces are +x, -x, +y, -y, +z and -z. */
typedef struct sward_texture {
    sward_format format;
    int32_t width, height, face_count, level_count;
    bool has_alpha; /* PVRTC comes with and without */
    bool is_bottom_up, is_premultiplied;
    uint8_t *levels[SWARD_CUBE_FACES][SWARD_MAX_LEVELS]; /* with no padding of rows */
} sward_texture;

static inline int32_t sward_level_side(int32_t side, int32_t level) {
    return side >> level ? side >> level : 1;
}

/* In a full chain, down to 1x1. */
int32_t sward_level_count(int32_t width, int32_t height);

/* Of one face. */
size_t sward_texture_level_bytes(const sward_texture *texture, int32_t level);

/* Of all its levels and faces. */
size_t sward_texture_bytes(const sward_texture *texture);

/* Gives zeroed levels to a texture that has all else filled in. It is zeroed on failure. */
bool sward_texture_allocate(sward_texture *texture, sward_error *error);

/* Upright, with straight alpha; a8 is white. The caller owns `image`, which is zeroed on failure.
 */
bool sward_texture_decode(const sward_texture *texture, int32_t face, int32_t level,
                          sward_image *image, sward_error *error);

void sward_texture_destroy(sward_texture *texture);

#endif
