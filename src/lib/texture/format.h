/* What each texture format is: its name, its blocks and its channels. */
#ifndef SWARD_TEXTURE_FORMAT_H
#define SWARD_TEXTURE_FORMAT_H

#include "lib/texture/codec.h"

/* Those that a user may choose, which are the first so many. The rest are only read and copied. */
#define SWARD_FORMAT_NAMES                                                                     \
    "pvrtc-4bpp|pvrtc-2bpp|etc1|rgba8888|bgra8888|rgb888|rgb565|rgba4444|rgba5551|la88|l8|a8|" \
    "r8|rg88|etc2|etc2-punch-through|etc2-alpha|eac-r|eac-r-signed|eac-rg|eac-rg-signed|"      \
    "astc-4x4|astc-5x4|astc-5x5|astc-6x5|astc-6x6|astc-8x5|astc-8x6|astc-8x8|astc-10x5|"       \
    "astc-10x6|astc-10x8|astc-10x10|astc-12x10|astc-12x12"

#define SWARD_CHOSEN_FORMATS ((sward_texture_format)(SWARD_ASTC_12X12 + 1))
#define SWARD_FORMATS ((sward_texture_format)(SWARD_RGBA16 + 1))

typedef enum sward_format_family {
    SWARD_FAMILY_PLAIN,
    SWARD_FAMILY_PVRTC,
    SWARD_FAMILY_ETC1,
    SWARD_FAMILY_ETC2,
    SWARD_FAMILY_EAC,
    SWARD_FAMILY_ASTC,
} sward_format_family;

/* An uncompressed texel is a block of 1x1. */
typedef struct sward_format_traits {
    const char *name;
    sward_format_family family;
    uint8_t block_width, block_height, block_bytes;
    uint8_t colours; /* 1 for red alone, 2 for red and green, and otherwise 3 */
    bool holds_alpha;
    uint8_t word_bytes; /* of the numbers that a block is made of, which have a byte order */
    bool is_signed;
} sward_format_traits;

const sward_format_traits *sward_traits_of(sward_texture_format format);

/* Refuses a number from the caller that is no format. */
bool sward_format_check(sward_texture_format format, sward_error *error);

/* SWARD_FORMATS if there is none of that name to choose. */
sward_texture_format sward_format_named(const char *name);

static inline const char *sward_format_name(sward_texture_format format) {
    return sward_traits_of(format)->name;
}

static inline bool sward_format_is_pvrtc(sward_texture_format format) {
    return sward_traits_of(format)->family == SWARD_FAMILY_PVRTC;
}

static inline bool sward_format_is_astc(sward_texture_format format) {
    return sward_traits_of(format)->family == SWARD_FAMILY_ASTC;
}

static inline bool sward_format_is_compressed(sward_texture_format format) {
    return sward_traits_of(format)->family != SWARD_FAMILY_PLAIN;
}

static inline bool sward_format_holds_alpha(sward_texture_format format) {
    return sward_traits_of(format)->holds_alpha;
}

/* Whether it lacks blue, and so is for numbers and not for colours. */
static inline bool sward_format_is_for_data(sward_texture_format format) {
    return sward_traits_of(format)->colours < 3;
}

/* Of one level of one face of one layer, with no padding of rows. */
size_t sward_format_bytes(sward_texture_format format, int32_t width, int32_t height);

/* GL's internal format, or 0 if it has no sRGB one. Only PVRTC's depends on `has_alpha`. */
uint32_t sward_format_in_gl(sward_texture_format format, bool has_alpha, bool is_srgb);

/* What each codec calls its formats. */
static inline int32_t sward_pvrtc_bits_of(sward_texture_format format) {
    return format == SWARD_PVRTC_4BPP ? 4 : 2;
}
sward_etc_kind sward_etc_kind_of(sward_texture_format format);
sward_astc_kind sward_astc_kind_of(sward_texture_format format, sward_colour_space space);

/* Where red, green, blue and alpha lie in an uncompressed texel that is read as one little-endian
 * number. A channel that it lacks has no bits. */
typedef struct sward_texel_layout {
    uint8_t bits[4], shifts[4];
    bool is_grey;
} sward_texel_layout;

const sward_texel_layout *sward_layout_of(sward_texture_format format);

#endif
