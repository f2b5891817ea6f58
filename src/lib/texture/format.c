#include "lib/texture/format.h"

#include <assert.h>
#include <string.h>

#include "lib/base/fail.h"

enum { SOLID, ALPHA };

#define PLAIN(name, bytes, colours, alpha, word) \
    { name, SWARD_FAMILY_PLAIN, 1, 1, bytes, colours, alpha, word, false }
#define BLOCKS(name, family, width, bytes, alpha) \
    { name, SWARD_FAMILY_##family, width, 4, bytes, 3, alpha, 1, false }
#define EAC(name, colours, is_signed) \
    { name, SWARD_FAMILY_EAC, 4, 4, 8 * (colours), colours, SOLID, 1, is_signed }
#define ASTC(across, down)                                                                    \
    [SWARD_ASTC_##across##X##down] = {                                                        \
        {"astc-" #across "x" #down, SWARD_FAMILY_ASTC, across, down, 16, 3, ALPHA, 1, false}, \
        0x93b0 + SWARD_ASTC_##across##X##down - SWARD_ASTC_4X4,                               \
        0x93d0 + SWARD_ASTC_##across##X##down - SWARD_ASTC_4X4}

static const struct {
    sward_format_traits traits;
    uint16_t in_gl, srgb_in_gl;
} formats[SWARD_FORMATS] = {
    [SWARD_PVRTC_4BPP] = {BLOCKS("pvrtc-4bpp", PVRTC, 4, 8, ALPHA), 0x8c00, 0x8a55},
    [SWARD_PVRTC_2BPP] = {BLOCKS("pvrtc-2bpp", PVRTC, 8, 8, ALPHA), 0x8c01, 0x8a54},
    [SWARD_ETC1] = {BLOCKS("etc1", ETC1, 4, 8, SOLID), 0x8d64, 0},
    [SWARD_RGBA8888] = {PLAIN("rgba8888", 4, 3, ALPHA, 1), 0x8058, 0x8c43},
    [SWARD_BGRA8888] = {PLAIN("bgra8888", 4, 3, ALPHA, 1), 0x8058, 0x8c43},
    [SWARD_RGB888] = {PLAIN("rgb888", 3, 3, SOLID, 1), 0x8051, 0x8c41},
    [SWARD_RGB565] = {PLAIN("rgb565", 2, 3, SOLID, 2), 0x8d62, 0},
    [SWARD_RGBA4444] = {PLAIN("rgba4444", 2, 3, ALPHA, 2), 0x8056, 0},
    [SWARD_RGBA5551] = {PLAIN("rgba5551", 2, 3, ALPHA, 2), 0x8057, 0},
    [SWARD_LA88] = {PLAIN("la88", 2, 3, ALPHA, 1), 0x8045, 0x8c45},
    [SWARD_L8] = {PLAIN("l8", 1, 3, SOLID, 1), 0x8040, 0x8c47},
    [SWARD_A8] = {PLAIN("a8", 1, 3, ALPHA, 1), 0x803c, 0},
    [SWARD_R8] = {PLAIN("r8", 1, 1, SOLID, 1), 0x8229, 0x8fbd},
    [SWARD_RG88] = {PLAIN("rg88", 2, 2, SOLID, 1), 0x822b, 0x8fbe},
    [SWARD_ETC2] = {BLOCKS("etc2", ETC2, 4, 8, SOLID), 0x9274, 0x9275},
    [SWARD_ETC2_PUNCH_THROUGH] = {BLOCKS("etc2-punch-through", ETC2, 4, 8, ALPHA), 0x9276, 0x9277},
    [SWARD_ETC2_ALPHA] = {BLOCKS("etc2-alpha", ETC2, 4, 16, ALPHA), 0x9278, 0x9279},
    [SWARD_EAC_R] = {EAC("eac-r", 1, false), 0x9270, 0},
    [SWARD_EAC_R_SIGNED] = {EAC("eac-r-signed", 1, true), 0x9271, 0},
    [SWARD_EAC_RG] = {EAC("eac-rg", 2, false), 0x9272, 0},
    [SWARD_EAC_RG_SIGNED] = {EAC("eac-rg-signed", 2, true), 0x9273, 0},
    ASTC(4, 4),
    ASTC(5, 4),
    ASTC(5, 5),
    ASTC(6, 5),
    ASTC(6, 6),
    ASTC(8, 5),
    ASTC(8, 6),
    ASTC(8, 8),
    ASTC(10, 5),
    ASTC(10, 6),
    ASTC(10, 8),
    ASTC(10, 10),
    ASTC(12, 10),
    ASTC(12, 12),
    [SWARD_BGR888] = {PLAIN("bgr888", 3, 3, SOLID, 1), 0x8051, 0x8c41},
    [SWARD_R16] = {PLAIN("r16", 2, 1, SOLID, 2), 0x822a, 0},
    [SWARD_RG16] = {PLAIN("rg16", 4, 2, SOLID, 2), 0x822c, 0},
    [SWARD_RGB16] = {PLAIN("rgb16", 6, 3, SOLID, 2), 0x8054, 0},
    [SWARD_RGBA16] = {PLAIN("rgba16", 8, 3, ALPHA, 2), 0x805b, 0},
};

static const sward_texel_layout layouts[SWARD_FORMATS] = {
    [SWARD_RGBA8888] = {{8, 8, 8, 8}, {0, 8, 16, 24}, false},
    [SWARD_BGRA8888] = {{8, 8, 8, 8}, {16, 8, 0, 24}, false},
    [SWARD_RGB888] = {{8, 8, 8, 0}, {0, 8, 16, 0}, false},
    [SWARD_RGB565] = {{5, 6, 5, 0}, {11, 5, 0, 0}, false},
    [SWARD_RGBA4444] = {{4, 4, 4, 4}, {12, 8, 4, 0}, false},
    [SWARD_RGBA5551] = {{5, 5, 5, 1}, {11, 6, 1, 0}, false},
    [SWARD_LA88] = {{8, 8, 8, 8}, {0, 0, 0, 8}, true},
    [SWARD_L8] = {{8, 8, 8, 0}, {0, 0, 0, 0}, true},
    [SWARD_A8] = {{0, 0, 0, 8}, {0, 0, 0, 0}, false},
    [SWARD_R8] = {{8, 0, 0, 0}, {0, 0, 0, 0}, false},
    [SWARD_RG88] = {{8, 8, 0, 0}, {0, 8, 0, 0}, false},
    [SWARD_BGR888] = {{8, 8, 8, 0}, {16, 8, 0, 0}, false},
    [SWARD_R16] = {{16, 0, 0, 0}, {0, 0, 0, 0}, false},
    [SWARD_RG16] = {{16, 16, 0, 0}, {0, 16, 0, 0}, false},
    [SWARD_RGB16] = {{16, 16, 16, 0}, {0, 16, 32, 0}, false},
    [SWARD_RGBA16] = {{16, 16, 16, 16}, {0, 16, 32, 48}, false},
};

const sward_format_traits *sward_traits_of(sward_texture_format format) {
    return &formats[format].traits;
}

const sward_texel_layout *sward_layout_of(sward_texture_format format) {
    assert(!sward_format_is_compressed(format));
    return &layouts[format];
}

bool sward_format_check(sward_texture_format format, sward_error *error) {
    return (uint32_t)format < SWARD_FORMATS ||
           SWARD_FAIL(error, "there is no texture format %d", (int)format);
}

sward_texture_format sward_format_named(const char *name) {
    for (sward_texture_format format = 0; format < SWARD_CHOSEN_FORMATS; format++)
        if (!strcmp(name, sward_format_name(format)))
            return format;
    return SWARD_FORMATS;
}

size_t sward_format_bytes(sward_texture_format format, int32_t width, int32_t height) {
    const sward_format_traits *t = sward_traits_of(format);
    if (t->family == SWARD_FAMILY_PVRTC)
        return sward_pvrtc_bytes(width, height, sward_pvrtc_bits_of(format));
    return (size_t)((width + t->block_width - 1) / t->block_width) *
           (size_t)((height + t->block_height - 1) / t->block_height) * t->block_bytes;
}

uint32_t sward_format_in_gl(sward_texture_format format, bool has_alpha, bool is_srgb) {
    enum { PVRTC_WITH_ALPHA = 2 };
    const uint32_t number = is_srgb ? formats[format].srgb_in_gl : formats[format].in_gl;
    return number + (has_alpha && sward_format_is_pvrtc(format) ? PVRTC_WITH_ALPHA : 0);
}

sward_etc_kind sward_etc_kind_of(sward_texture_format format) {
    static const sward_etc_kind kinds[SWARD_FORMATS] = {
        [SWARD_ETC1] = SWARD_ETC_KIND_ETC1,
        [SWARD_ETC2] = SWARD_ETC_KIND_RGB,
        [SWARD_ETC2_PUNCH_THROUGH] = SWARD_ETC_KIND_RGB_A1,
        [SWARD_ETC2_ALPHA] = SWARD_ETC_KIND_RGBA,
        [SWARD_EAC_R] = SWARD_ETC_KIND_R11,
        [SWARD_EAC_R_SIGNED] = SWARD_ETC_KIND_SIGNED_R11,
        [SWARD_EAC_RG] = SWARD_ETC_KIND_RG11,
        [SWARD_EAC_RG_SIGNED] = SWARD_ETC_KIND_SIGNED_RG11};
    return kinds[format];
}

sward_astc_kind sward_astc_kind_of(sward_texture_format format, sward_colour_space space) {
    const sward_format_traits *traits = sward_traits_of(format);
    return (sward_astc_kind){traits->block_width, traits->block_height, space == SWARD_SPACE_SRGB};
}
