#include "gfx/texture.h"

#include <assert.h>
#include <glad/gles2.h>
#include <string.h>

#include "lib/base/alloc.h"

typedef struct gfx_staged_texture {
    gfx_sampling sampling;
    sward_mips mips;
    sward_texture stored; /* in place of those, if it has a format */
    GLenum format;
} staged_texture;

static GLint wrap_of(bool clamps, bool mirrors) {
    return clamps ? GL_CLAMP_TO_EDGE : mirrors ? GL_MIRRORED_REPEAT : GL_REPEAT;
}

static bool is_power_of_two(int32_t width, int32_t height) {
    return width == sward_power_of_two(width) && height == sward_power_of_two(height);
}

static void upload(GLenum target, const sward_image *levels, int32_t count, bool is_light) {
    for (int32_t i = 0; i < count; i++)
        glTexImage2D(target, i, is_light ? GL_SRGB8_ALPHA8 : GL_RGBA, levels[i].width,
                     levels[i].height, 0, GL_RGBA, GL_UNSIGNED_BYTE, levels[i].pixels);
}

static void set_sampling(GLenum kind, bool has_mips, gfx_sampling sampling) {
    const GLint within = sampling.is_nearest ? GL_NEAREST : GL_LINEAR;
    const GLint across = !sampling.is_nearest   ? GL_LINEAR_MIPMAP_LINEAR
                         : sampling.snaps_level ? GL_NEAREST_MIPMAP_NEAREST
                                                : GL_NEAREST_MIPMAP_LINEAR;
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, within);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, has_mips ? across : within);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, wrap_of(sampling.clamps_u, sampling.mirrors_u));
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, wrap_of(sampling.clamps_v, sampling.mirrors_v));
}

static void start(gfx_texture *texture, GLenum kind, bool has_mips, gfx_sampling sampling) {
    gfx_texture_destroy(texture);
    texture->kind = kind;
    glGenTextures(1, &texture->name);
    glBindTexture(kind, texture->name);
    set_sampling(kind, has_mips, sampling);
}

void gfx_texture_sample_bound(gfx_sampling sampling) {
    set_sampling(GL_TEXTURE_2D, sampling.makes_mips, sampling);
    if (sampling.makes_mips)
        glGenerateMipmap(GL_TEXTURE_2D);
}

void gfx_texture_load(gfx_texture *texture, const sward_image *levels, int32_t level_count,
                      gfx_sampling sampling) {
    /* ES2 would draw any other size black. */
    assert(is_power_of_two(levels->width, levels->height));
    start(texture, GL_TEXTURE_2D, level_count > 1, sampling);
    upload(GL_TEXTURE_2D, levels, level_count, sampling.is_light);
}

/* 0 if the GPU does not take it. What it is sampled as depends on `is_light`, and not on its tag:
 * a shader that is not given light is given the stored numbers, as it is by any image. */
static GLenum compressed_format(const gfx_caps *caps, const sward_texture *stored, bool is_light) {
    /* ETC1's bytes are ETC2 too. */
    const sward_texture_format format =
        stored->format == SWARD_ETC1 && caps->has_etc2 ? SWARD_ETC2 : stored->format;
    const sward_format_traits *traits = sward_traits_of(format);
    const bool takes[] = {
        [SWARD_FAMILY_PLAIN] = false,
        /* Apple's drivers want squares. */
        [SWARD_FAMILY_PVRTC] = caps->has_pvrtc && !is_light && stored->width == stored->height,
        [SWARD_FAMILY_ETC1] = caps->has_etc1,
        [SWARD_FAMILY_ETC2] = caps->has_etc2,
        [SWARD_FAMILY_EAC] = caps->has_etc2 && !traits->is_signed, /* shaders expect 0 to 1 */
        [SWARD_FAMILY_ASTC] = caps->has_astc};
    return takes[traits->family] ? sward_format_in_gl(format, stored->has_alpha, is_light) : 0;
}

static bool can_sample(const gfx_caps *caps, const sward_texture *stored) {
    const bool has_all_levels =
        stored->level_count == sward_level_count(stored->width, stored->height);
    return stored->face_count == 1 && !stored->is_right_to_left &&
           stored->width <= caps->max_texture_size && stored->height <= caps->max_texture_size &&
           (caps->has_swizzle || !sward_texture_swizzle(stored)) &&
           (is_power_of_two(stored->width, stored->height)
                ? has_all_levels || stored->level_count == 1
                : has_all_levels && caps->es >= 3);
}

static void set_swizzle(const char *swizzle) {
    static const char letters[] = "rgba01";
    static const GLint sources[] = {GL_RED, GL_GREEN, GL_BLUE, GL_ALPHA, GL_ZERO, GL_ONE};
    for (GLenum c = 0; swizzle && c < 4; c++)
        glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_SWIZZLE_R + c,
                        sources[strchr(letters, swizzle[c]) - letters]);
}

bool gfx_texture_stage(gfx_texture *texture, sward_mips *mips, gfx_sampling sampling) {
    texture->staged =
        sward_alloc_copy(&(staged_texture){sampling, .mips = *mips}, 1, sizeof(staged_texture));
    if (!texture->staged)
        sward_mips_destroy(mips);
    *mips = (sward_mips){0};
    return texture->staged != NULL;
}

bool gfx_texture_stage_compressed(const gfx_caps *caps, gfx_texture *texture, sward_texture *stored,
                                  gfx_sampling sampling) {
    const GLenum format = compressed_format(caps, stored, sampling.is_light);
    if (!format || !can_sample(caps, stored))
        return false;
    texture->staged = sward_alloc_copy(&(staged_texture){sampling, .stored = *stored, format}, 1,
                                       sizeof(staged_texture));
    if (texture->staged)
        *stored = (sward_texture){0};
    return texture->staged != NULL;
}

static void destroy_staged(staged_texture *staged) {
    if (!staged)
        return;
    sward_mips_destroy(&staged->mips);
    sward_texture_destroy(&staged->stored);
    sward_free(staged);
}

bool gfx_texture_upload(gfx_texture *texture) {
    staged_texture *staged = texture->staged;
    if (!staged)
        return false;
    const sward_texture *stored = &staged->stored;
    texture->staged = NULL;
    start(texture, GL_TEXTURE_2D, staged->mips.count + stored->level_count > 1, staged->sampling);
    upload(GL_TEXTURE_2D, staged->mips.levels, staged->mips.count, staged->sampling.is_light);
    for (int32_t i = 0; i < stored->level_count; i++) {
        const int32_t width = sward_level_side(stored->width, i);
        const int32_t height = sward_level_side(stored->height, i);
        glCompressedTexImage2D(GL_TEXTURE_2D, i, staged->format, width, height, 0,
                               (GLsizei)sward_format_bytes(stored->format, width, height),
                               stored->levels[0][i]);
    }
    if (stored->level_count)
        set_swizzle(sward_texture_swizzle(stored));
    if (staged->sampling.makes_mips)
        gfx_texture_sample_bound(staged->sampling);
    destroy_staged(staged);
    return true;
}

void gfx_texture_load_cube(gfx_texture *texture, const sward_mips faces[SWARD_CUBE_FACES]) {
    start(texture, GL_TEXTURE_CUBE_MAP, true, (gfx_sampling){.clamps_u = true, .clamps_v = true});
    for (GLenum face = 0; face < SWARD_CUBE_FACES; face++)
        upload(GL_TEXTURE_CUBE_MAP_POSITIVE_X + face, faces[face].levels, faces[face].count, false);
}

void gfx_texture_load_array(gfx_texture *texture, const sward_mips *layers, int32_t layer_count,
                            gfx_sampling sampling) {
    start(texture, GL_TEXTURE_2D_ARRAY, true, sampling);
    glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MAX_LEVEL, layers->count - 1);
    for (int32_t i = 0; i < layers->count; i++)
        glTexImage3D(GL_TEXTURE_2D_ARRAY, i, GL_RGBA8, layers->levels[i].width,
                     layers->levels[i].height, layer_count, 0, GL_RGBA, GL_UNSIGNED_BYTE, NULL);
    for (int32_t layer = 0; layer < layer_count; layer++) {
        for (int32_t i = 0; i < layers->count; i++) {
            const sward_image *level = &layers[layer].levels[i];
            glTexSubImage3D(GL_TEXTURE_2D_ARRAY, i, 0, 0, layer, level->width, level->height, 1,
                            GL_RGBA, GL_UNSIGNED_BYTE, level->pixels);
        }
    }
}

void gfx_texture_destroy(gfx_texture *texture) {
    if (texture->name) {
        glDeleteTextures(1, &texture->name);
    }
    destroy_staged(texture->staged);
    *texture = (gfx_texture){0};
}
