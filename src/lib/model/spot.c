#include "lib/model/spot.h"

#include <string.h>

#define LEAST_Q 1e-6F          /* behind a projector */
#define TRIPLANAR_CUTOFF 0.45F /* as in shaders/lib/triplanar.glsl */

enum { ALPHA = 3 };

const uint8_t *sward_map_texel(const sward_map *map, const sward_image *image, const float uv[2],
                               int32_t texel[2]) {
    const sward_pick_texture texture = {
        image->pixels, image->width, image->height, 0, {map->wrap[0], map->wrap[1]}};
    return sward_pick_texel(&texture, uv, texel);
}

static sward_vec3 mix_corners(const sward_vec3 corners[3], const float weights[3]) {
    sward_vec3 sum = corners[0];
    for (size_t i = 1; i < 3; i++)
        sum = sward_vec3_add(sum,
                             sward_vec3_scale(sward_vec3_sub(corners[i], corners[0]), weights[i]));
    return sum;
}

/* As u, v and 1, all times q, so that they can be interpolated. */
static sward_vec3 generate(const sward_texgen *texgen, sward_vec3 position, sward_vec3 normal) {
    float strq[4];
    sward_texgen_apply(texgen, 1, (float[3]){position.x, position.y, position.z}, 0,
                       (float[3]){normal.x, normal.y, normal.z}, 0, strq, 0, 4);
    const float q = texgen->mode == SWARD_TEXGEN_PROJECTOR ? strq[3] : 1;
    return (sward_vec3){strq[0], q - strq[1], q};
}

static void find_uv(const sward_map *map, sward_vec3 coordinates, float uv[2]) {
    const float q = fmaxf(coordinates.z, LEAST_Q);
    sward_map_apply(map, (float[2]){coordinates.x / q, coordinates.y / q}, uv);
}

static void blend_projections(const sward_map *map, const sward_image *image,
                              const sward_texgen *texgen, sward_spot *spot) {
    const float normal[3] = {spot->normal.x, spot->normal.y, spot->normal.z};
    float sums[4] = {0};
    float total = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        float along[3] = {0};
        along[axis] = normal[axis] < 0 ? -1 : 1;
        const float excess = fmaxf(fabsf(normal[axis]) - TRIPLANAR_CUTOFF, 0);
        float uv[2];
        int32_t texel[2];
        find_uv(map, generate(texgen, spot->position, sward_vec3_of(along)), uv);
        const uint8_t *rgba = sward_map_texel(map, image, uv, texel);
        for (size_t c = 0; c < 4; c++)
            sums[c] += excess * excess * (float)rgba[c];
        total += excess * excess;
    }
    for (size_t c = 0; total > 0 && c < 4; c++)
        spot->rgba[c] = (uint8_t)lrintf(sums[c] / total);
}

static void settle_alpha(const sward_model_material *material, const sward_primitive *p,
                         size_t triangle, const float weights[3], sward_spot *spot) {
    float painted = p->attributes[SWARD_COLOUR] ? 0 : 1;
    for (size_t i = 0; p->attributes[SWARD_COLOUR] && i < 3; i++)
        painted += weights[i] * sward_primitive_corner(p, SWARD_COLOUR, 3 * triangle + i)[ALPHA];
    const float alpha = material->colour[ALPHA] * painted *
                        (spot->has_texel ? (float)spot->rgba[ALPHA] / UINT8_MAX : 1);
    const bool is_blended = material->alpha_mode == SWARD_BLENDED;
    spot->is_solid = material->alpha_mode == SWARD_OPAQUE ||
                     alpha >= (is_blended ? SWARD_BLEND_CUTOFF : material->cutoff);
    if (!is_blended)
        spot->rgba[ALPHA] = UINT8_MAX;
}

sward_spot sward_spot_at(const sward_model *model, const sward_transform *world,
                         const sward_primitive *p, size_t triangle, const float weights[3],
                         const sward_texgen *texgen) {
    const sward_model_material *material = &model->materials.items[p->material];
    const sward_map *map = &material->maps[SWARD_COLOUR_MAP];
    const sward_attribute uv_set = SWARD_UV + map->uv_set;
    const sward_transform turn = sward_transform_for_normals(world);
    const bool is_triplanar = texgen && texgen->mode == SWARD_TEXGEN_TRIPLANAR;
    sward_spot spot = {.has_uv = texgen || p->attributes[uv_set]};
    sward_vec3 normals[3];
    for (size_t i = 0; i < 3; i++) {
        const size_t corner = 3 * triangle + i;
        spot.corners[i] = sward_transform_point(
            world, sward_vec3_of(sward_primitive_corner(p, SWARD_POSITION, corner)));
        normals[i] = sward_vec3_unit(sward_transform_vector(
            &turn, sward_vec3_of(sward_primitive_corner(p, SWARD_NORMAL, corner))));
    }
    spot.position = mix_corners(spot.corners, weights);
    spot.normal = sward_vec3_unit(mix_corners(normals, weights));

    sward_vec3 coordinates[3] = {{0}};
    for (size_t i = 0; spot.has_uv && i < 3; i++) {
        const float *own = texgen ? NULL : sward_primitive_corner(p, uv_set, 3 * triangle + i);
        coordinates[i] =
            texgen ? generate(texgen, spot.corners[i], is_triplanar ? spot.normal : normals[i])
                   : (sward_vec3){own[0], own[1], 1};
        find_uv(map, coordinates[i], spot.corner_uvs[i]);
    }
    find_uv(map, mix_corners(coordinates, weights), spot.uv);
    spot.has_texel = spot.has_uv && map->image != SWARD_NONE;
    if (spot.has_texel) {
        const sward_image *image = &model->images.items[map->image].pixels;
        memcpy(spot.rgba, sward_map_texel(map, image, spot.uv, spot.texel), sizeof spot.rgba);
        if (is_triplanar)
            blend_projections(map, image, texgen, &spot);
    }
    settle_alpha(material, p, triangle, weights, &spot);
    return spot;
}
