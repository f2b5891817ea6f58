/* What a surface looks like, in glTF's terms. Colours are linear light. */
#ifndef SWARD_MODEL_MATERIAL_H
#define SWARD_MODEL_MATERIAL_H

#include <stdbool.h>
#include <stdint.h>

#include "sward/pick.h"

/* Of a glTF object that a model has no other record of. Either may be null. */
typedef struct sward_label {
    const char *name, *extras;
} sward_label;

/* An image, and how it lies on the mesh. */
typedef struct sward_map {
    uint32_t image;        /* SWARD_NONE if there is no map */
    uint32_t uv_set;       /* under SWARD_UV_SETS */
    float transform[2][3]; /* the new u and the new v, each from the old u, the old v and 1 */
    sward_wrap_mode wrap[2];
    bool is_nearest;
    uint32_t min_filter; /* as GL numbers it; 0 for the one that suits `is_nearest` */
    const char *extras;
    sward_label texture, sampler;
} sward_map;

typedef enum sward_map_kind {
    SWARD_COLOUR_MAP,
    SWARD_NORMAL_MAP, /* green is up the picture; readers turn a height map into one */
    SWARD_EMISSION_MAP,
    SWARD_SURFACE_MAP,   /* roughness in green, and metal in blue */
    SWARD_OCCLUSION_MAP, /* in red */
    SWARD_MAPS,
} sward_map_kind;

typedef enum sward_alpha_mode { SWARD_OPAQUE, SWARD_MASKED, SWARD_BLENDED } sward_alpha_mode;

/* Each map multiplies the number that goes with it. */
typedef struct sward_model_material {
    const char *name;
    float colour[4], emission[3];
    float roughness, metal, bump, occlusion;
    sward_alpha_mode alpha_mode;
    float cutoff; /* of a masked one */
    bool is_double_sided, is_unlit;
    bool is_matte; /* it has no highlight, in formats that can say so */
    sward_map maps[SWARD_MAPS];
    const char *extras, *surface_extras; /* the second of its pbrMetallicRoughness */
} sward_model_material;

/* White, rough, opaque and one-sided, with no metal and no maps. */
sward_model_material sward_model_material_defaults(void);

/* Repeats over the first UV set, with no transform. */
sward_map sward_map_of(uint32_t image);

void sward_map_apply(const sward_map *map, const float uv[2], float transformed[2]);

/* The texel that a transformed coordinate falls in, along a side of `size` texels. */
int32_t sward_wrap_texel(sward_wrap_mode mode, float coordinate, int32_t size);

/* "colour", "normal" and so on. */
const char *sward_map_noun(sward_map_kind kind);

#endif
