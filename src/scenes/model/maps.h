/* A model's maps on the GPU. */
#ifndef SCENES_MODEL_MAPS_H
#define SCENES_MODEL_MAPS_H

#include "lib/model/model.h"
#include "scenes/skin.h"

/* An image as one or more maps sample it. */
typedef struct map_texture {
    uint32_t image;
    gfx_sampling sampling;
    bool is_colour;
    bool is_srgb; /* as colour and emission are */
    float cutoff; /* of the alpha in the texture, if it is masked */
    sward_alpha_mode alpha_mode;

    gfx_texture texture; /* none until it is loaded */
    gfx_texture light;   /* the same, filtered in linear light; none where that is not done */
    bool is_bottom_up, is_premultiplied;
    float exact_size[2]; /* if the shader is to find the texel itself; otherwise 0 */
    float extent[2];     /* the part of the texture that the image takes */
} map_texture;

/* Zeroed is none. */
typedef struct model_maps {
    SWARD_ARRAY(map_texture) textures;
    SWARD_ARRAY(uint32_t) places; /* in `textures`, by material and then by kind of map */
    gfx_texture white, blank;     /* the second takes the style's pattern */
    skin_style style;
    bool filters_light;
} model_maps;

/* Drops the textures of one image, or with SWARD_NONE of all, so that they are loaded again. */
void maps_forget(model_maps *m, uint32_t image);

/* Loads those that the model's materials need and that are not there. */
bool maps_load(model_maps *m, stage *s, const sward_model *model, problem *why);

/* Null if the material has no such map. */
const map_texture *maps_find(const model_maps *m, uint32_t material, sward_map_kind kind);

void maps_destroy(model_maps *m);

#endif
