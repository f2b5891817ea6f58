/* What the library and the program know of formats and textures, beyond sward/texture.h. */
#ifndef SWARD_TEXTURE_TEXTURE_H
#define SWARD_TEXTURE_TEXTURE_H

#include "lib/texture/image.h"

#define SWARD_FORMAT_NAMES \
    "pvrtc-4bpp|pvrtc-2bpp|etc1|rgba8888|bgra8888|rgb888|rgb565|rgba4444|rgba5551|la88|l8|a8"

#define SWARD_FORMATS ((sward_texture_format)(SWARD_A8 + 1))

const char *sward_format_name(sward_texture_format format);

/* SWARD_FORMATS if there is none of that name. */
sward_texture_format sward_format_named(const char *name);

static inline bool sward_format_is_pvrtc(sward_texture_format format) {
    return format == SWARD_PVRTC_4BPP || format == SWARD_PVRTC_2BPP;
}

static inline bool sward_format_is_compressed(sward_texture_format format) {
    return sward_format_is_pvrtc(format) || format == SWARD_ETC1;
}

/* To a texel. */
int32_t sward_format_bits(sward_texture_format format);

bool sward_format_holds_alpha(sward_texture_format format);

/* Of one level of one face, with no padding of rows. */
size_t sward_format_bytes(sward_texture_format format, int32_t width, int32_t height);

static inline int32_t sward_level_side(int32_t side, int32_t level) {
    return side >> level ? side >> level : 1;
}

/* In a full chain, down to 1x1. */
int32_t sward_level_count(int32_t width, int32_t height);

/* Of all its levels and faces. */
size_t sward_texture_bytes(const sward_texture *texture);

/* Gives zeroed levels to a texture that has all else filled in. It is zeroed on failure. */
bool sward_texture_allocate(sward_texture *texture, sward_error *error);

/* Refuses a texture from the caller whose format, size or counts are impossible, or that lacks a
 * level's bytes. */
bool sward_texture_check(const sward_texture *texture, sward_error *error);

/* The same for a format alone. */
bool sward_format_check(sward_texture_format format, sward_error *error);

#endif
