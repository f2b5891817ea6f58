/* A model's surface at one point. This is the CPU's twin of shaders/model/surface.glsl. */
#ifndef SWARD_MODEL_SPOT_H
#define SWARD_MODEL_SPOT_H

#include "lib/model/model.h"
#include "sward/texgen.h"

/* A blended surface is solid from this alpha on. */
#define SWARD_BLEND_CUTOFF 0.5F

typedef struct sward_spot {
    sward_vec3 position, normal, corners[3]; /* in the world; the normal is the front's */
    bool is_solid;

    bool has_uv;
    float uv[2], corner_uvs[3][2]; /* through the colour map's transform, and not yet wrapped */

    bool has_texel;
    int32_t texel[2];
    uint8_t rgba[4]; /* alpha is 255 unless the material is blended */
} sward_spot;

/* Whether the material has this map, and the primitive the UVs for it. */
static inline bool sward_map_applies(const sward_map *map, const sward_primitive *p) {
    return map->image != SWARD_NONE && p->attributes[SWARD_UV + map->uv_set];
}

/* `texgen` is null for the mesh's own UVs. Otherwise its matrix starts from the world. */
sward_spot sward_spot_at(const sward_model *model, const sward_transform *world,
                         const sward_primitive *p, size_t triangle, const float weights[3],
                         const sward_texgen *texgen);

/* The texel of an image at a transformed UV, wrapped as the map is. */
const uint8_t *sward_map_texel(const sward_map *map, const sward_image *image, const float uv[2],
                               int32_t texel[2]);

#endif
