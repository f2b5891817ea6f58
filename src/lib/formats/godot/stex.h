/* Godot 3's StreamTexture files: what its editor imports an image to, so they load without it. */
#ifndef SWARD_FORMATS_GODOT_STEX_H
#define SWARD_FORMATS_GODOT_STEX_H

#include "lib/model/model.h"
#include "lib/texture/image.h"

/* Godot's Texture.FLAG_*. */
enum {
    SWARD_STEX_MIPMAPS = 1,
    SWARD_STEX_REPEAT = 2,
    SWARD_STEX_FILTER = 4,
    SWARD_STEX_MIRROR = 32
};

/* These append the file to `out`. Godot makes any mips for the first, and the second holds its own,
 * as greys. */
bool sward_stex_write(const sward_buffer *png, uint32_t flags, sward_buffer *out,
                      sward_error *error);
bool sward_stex_write_grey_mips(const sward_mips *mips, uint32_t flags, sward_buffer *out,
                                sward_error *error);

/* Godot 3 repeats both ways or neither. So an image that repeats only along u is padded to twice
 * its height with its first and last rows, and its v must go through sward_stex_padded_v(). */
static inline bool sward_stex_is_padded(const sward_map *map) {
    return map->wrap[0] == SWARD_WRAP_REPEAT && map->wrap[1] == SWARD_WRAP_CLAMP;
}

/* The padding is all below the image, since what is above it is the repeat's end. */
static inline float sward_stex_padded_v(float v) {
    return v / 2;
}

/* A model's image, to be sampled as the map says. */
bool sward_stex_write_map(const sward_model_image *image, const sward_map *map, sward_buffer *out,
                          sward_error *error);

#endif
