#include "gfx/texture.h"

#include <assert.h>
#include <glad/gles2.h>

static void start(gfx_texture *texture, GLenum kind, bool has_mips, gfx_sampling sampling) {
    gfx_texture_destroy(texture);
    texture->kind = kind;
    glGenTextures(1, &texture->name);
    glBindTexture(kind, texture->name);
    const GLint within = sampling.is_nearest ? GL_NEAREST : GL_LINEAR;
    const GLint across = sampling.is_nearest ? GL_NEAREST_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_LINEAR;
    glTexParameteri(kind, GL_TEXTURE_MAG_FILTER, within);
    glTexParameteri(kind, GL_TEXTURE_MIN_FILTER, has_mips ? across : within);
    glTexParameteri(kind, GL_TEXTURE_WRAP_S, sampling.clamps_u ? GL_CLAMP_TO_EDGE : GL_REPEAT);
    glTexParameteri(kind, GL_TEXTURE_WRAP_T, sampling.clamps_v ? GL_CLAMP_TO_EDGE : GL_REPEAT);
}

void gfx_texture_load(gfx_texture *texture, const sward_image *levels, int32_t level_count,
                      gfx_sampling sampling) {
    /* ES2 would draw any other size black. */
    assert(levels->width == sward_power_of_two(levels->width));
    assert(levels->height == sward_power_of_two(levels->height));
    start(texture, GL_TEXTURE_2D, level_count > 1, sampling);
    for (int32_t i = 0; i < level_count; i++)
        glTexImage2D(GL_TEXTURE_2D, i, GL_RGBA, levels[i].width, levels[i].height, 0, GL_RGBA,
                     GL_UNSIGNED_BYTE, levels[i].pixels);
}

void gfx_texture_load_array(const gfx_device *gfx, gfx_texture *texture, const sward_mips *layers,
                            int32_t layer_count, gfx_sampling sampling) {
    assert(gfx->caps.es >= 3);
    start(texture, GL_TEXTURE_2D_ARRAY, true, sampling);
    glTexStorage3D(GL_TEXTURE_2D_ARRAY, layers->count, GL_RGBA8, layers->levels[0].width,
                   layers->levels[0].height, layer_count);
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
    *texture = (gfx_texture){0};
}
