/* A model's maps, as textures. */
#ifndef SCENES_MODEL_TEXTURES_H
#define SCENES_MODEL_TEXTURES_H

#include "core/texture.h"
#include "lib/model/model.h"

/* An image as one or more maps sample it. */
typedef struct map_texture {
    uint32_t image, last_mark;
    gfx_sampling sampling;
    bool is_colour;
    bool is_srgb; /* as colour and emission are */
    float cutoff; /* of the alpha in the texture, if it is masked */
    sward_alpha_mode alpha_mode;

    gfx_texture texture; /* none until it is staged */
    gfx_texture light;   /* the same, filtered in linear light; none where that is not done */
    bool is_bottom_up, is_premultiplied;
    float exact_size[2]; /* if the shader is to find the texel itself; otherwise 0 */
    float extent[2];     /* the part of the texture that the image takes */
} map_texture;

/* Zeroed is none. */
typedef struct model_textures {
    SWARD_ARRAY(map_texture) textures;
    SWARD_ARRAY(uint32_t) places; /* in `textures`, by material and then by kind of map */
    gfx_texture white, blank;     /* the second takes the style's pattern */
} model_textures;

/* How they are made. */
typedef struct map_style {
    texture_style style;
    bool filters_light, flips;
} map_style;

/* These need no GL. The first lists the textures that the model's materials need, and stages the
 * two plain ones. The second stages one of that list. */
bool textures_begin(model_textures *m, const sward_model *model, const map_style *how,
                    problem *why);
bool textures_stage(map_texture *t, const sward_model_image *image, const map_style *how,
                    problem *why);

/* The one in `m` that would serve for `wanted`, or null. */
map_texture *textures_find_like(const model_textures *m, const map_texture *wanted);

/* Null if the material has no such map. */
const map_texture *textures_find(const model_textures *m, uint32_t material, sward_map_kind kind);

void textures_destroy(model_textures *m);

#endif
