/* The numbers here are those of shaders/lib/triplanar.glsl and shaders/voxel. */
#include "lib/export/ground_shader.h"

#include "lib/base/scalar.h"
#include "lib/export/charts.h"

#define PATTERN_PERIOD 800.0F
#define CUTOFF 0.45F
#define SHARPENING 1.2F /* a level of a tile is used until its texels are this much too small */

sward_ground_shader sward_ground_shader_of(const sward_ground_look *look,
                                           const sward_region *region, sward_cell origin,
                                           float texel) {
    const double corner[3] = {origin.x + region->corner.x, origin.y + region->corner.y,
                              origin.z + region->corner.z};
    float in_tiles[3];
    float in_pattern[3];
    for (size_t i = 0; i < 3; i++) {
        in_tiles[i] = (float)fmod(corner[i], look->tile);
        in_pattern[i] = (float)fmod(corner[i], PATTERN_PERIOD);
    }
    return (sward_ground_shader){look, region, sward_vec3_of(in_tiles), sward_vec3_of(in_pattern),
                                 texel};
}

/* A point of the ground */

typedef struct point {
    sward_vec3 place, tiled, normal;
    float axes[3]; /* the weight of each projection */
    float weights[3];
    const uint8_t *materials;
    float sun, sky;
} point;

static float parabolic_sine(float turns) {
    const float x = 0.5F - (turns - floorf(turns));
    const float rough = x * (8 - 16 * fabsf(x));
    return rough * (0.775F + 0.225F * fabsf(rough));
}

static sward_vec3 wander(const sward_ground_shader *shader, sward_vec3 place) {
    static const sward_vec3 slow[3] = {{2, 5, 9}, {7, 1, -5}, {8, -4, -3}};
    static const sward_vec3 quick[3] = {{-7, 13, 16}, {11, -3, 13}, {17, 11, 6}};
    const sward_vec3 phase =
        sward_vec3_scale(sward_vec3_add(place, shader->in_pattern), 1 / PATTERN_PERIOD);
    float by[3];
    for (size_t i = 0; i < 3; i++)
        by[i] = shader->look->wander * (5.6F * parabolic_sine(sward_vec3_dot(slow[i], phase)) +
                                        2 * parabolic_sine(sward_vec3_dot(quick[i], phase)));
    return sward_vec3_of(by);
}

static inline point point_at(const sward_ground_shader *shader, const sward_region_hit *hit) {
    const sward_voxel_vertex *vertices = shader->region->vertices.items;
    point p = {.materials = vertices[hit->corners[0]].materials, .normal = {0, 1e-4F, 0}};
    for (size_t i = 0; i < 3; i++) {
        const sward_voxel_vertex *v = &vertices[hit->corners[i]];
        const float share = hit->weights[i];
        p.place = sward_vec3_add(p.place, sward_vec3_scale(sward_vec3_of(v->position), share));
        p.normal = sward_vec3_add(
            p.normal,
            sward_vec3_scale((sward_vec3){v->normal[0], v->normal[1], v->normal[2]}, share));
        p.weights[v->slot] += (share > 0 ? share : 0) * (float)v->weight;
        p.sun += share * (float)v->sun / UINT8_MAX;
        p.sky += share * (float)v->sky / UINT8_MAX;
    }
    p.normal = sward_vec3_unit(p.normal);
    sward_vec3_store(p.normal, p.axes);
    for (size_t i = 0; i < 3; i++) {
        const float over = fabsf(p.axes[i]) - CUTOFF;
        p.axes[i] = over > 0 ? over * over : 0;
    }
    const float sums[2] = {p.axes[0] + p.axes[1] + p.axes[2],
                           p.weights[0] + p.weights[1] + p.weights[2]};
    for (size_t i = 0; i < 3; i++) {
        p.axes[i] /= sums[0];
        p.weights[i] /= sums[1];
    }
    p.tiled = sward_vec3_add(p.place, shader->in_tiles);
    if (shader->look->is_shaded)
        p.tiled = sward_vec3_add(p.tiled, wander(shader, p.place));
    p.tiled = sward_vec3_scale(p.tiled, 1 / shader->look->tile);
    return p;
}

/* Tiles */

static inline int32_t round_down(float value) {
    const int32_t cut = (int32_t)value;
    return cut - (value < (float)cut);
}

/* Adds a share of a repeating image whose sides are powers of two. */
static inline void add_texel(const sward_image *image, const float uv[2], bool is_nearest,
                             float share, float sum[4]) {
    const float x = uv[0] * (float)image->width - (is_nearest ? 0 : 0.5F);
    const float y = uv[1] * (float)image->height - (is_nearest ? 0 : 0.5F);
    const int32_t low[2] = {round_down(x), round_down(y)};
    const float east = is_nearest ? 0 : x - (float)low[0];
    const float south = is_nearest ? 0 : y - (float)low[1];
    for (int32_t i = 0; i < 4; i++) {
        const uint8_t *texel = sward_image_at(image, (low[0] + i % 2) & (image->width - 1),
                                              (low[1] + i / 2) & (image->height - 1));
        const float weight = share * (i % 2 ? east : 1 - east) * (i / 2 ? south : 1 - south);
        for (size_t c = 0; c < 4; c++)
            sum[c] += weight * (float)texel[c];
    }
}

static inline void add_projection(const sward_ground_shader *shader, const point *p, size_t slot,
                                  size_t axis, bool of_normals, float sum[4]) {
    const sward_ground_look *look = shader->look;
    float normal[3];
    float uv[2];
    sward_vec3_store(p->normal, normal);
    const sward_ground_tile *tile =
        (axis == 1 && normal[1] > 0 ? look->tops : look->sides)[p->materials[slot]];
    const sward_mips *mips = of_normals ? &tile->normals : &tile->colours;
    const sward_image *level = mips->levels;
    while (level + 1 < mips->levels + mips->count &&
           (float)level->width * shader->texel > SHARPENING * look->tile)
        level++;
    sward_chart_uv(axis, normal[axis] < 0 ? -1 : 1, p->tiled, uv);
    add_texel(level, uv, look->is_nearest && level == mips->levels, p->axes[axis], sum);
}

static void interlock(const sward_ground_look *look, float texels[3][4], float weights[3]) {
    float best = 0;
    float sum = 0;
    for (size_t i = 0; i < 3; i++) {
        weights[i] *= 1 + 2 * look->interlock * texels[i][3] / UINT8_MAX;
        best = fmaxf(best, weights[i]);
    }
    for (size_t i = 0; i < 3; i++)
        sum += weights[i] = fmaxf(weights[i] - best * 0.8F * look->interlock, 0);
    for (size_t i = 0; i < 3; i++)
        weights[i] /= sum;
}

/* The light that it has, over what it would have in the open. */
static void shade(const sward_ground_shader *shader, const point *p, float colour[3]) {
    static const float tints[3] = {0.9F, 0.6F, 0.2F};
    static const float bounce[3] = {0.42F, 0.36F, 0.28F};
    const sward_ground_look *look = shader->look;
    const sward_vec3 at = sward_vec3_add(p->place, shader->in_pattern);
    float ripple[4] = {0};
    add_texel(look->ripples,
              (float[2]){(at.x + at.y) * 4 / PATTERN_PERIOD, (at.z + at.y) * 4 / PATTERN_PERIOD},
              false, 1, ripple);
    const float facing = sward_clampf(sward_vec3_dot(p->normal, sward_vec3_of(look->sun)), 0, 1);
    for (size_t c = 0; c < 3; c++) {
        const float ambient =
            sward_mix(bounce[c], look->skylight[c], sward_mix(0.6F, 1, p->normal.y));
        const float direct = 0.98F * look->sunlight[c] * facing;
        const float light =
            ambient * sward_mix(0.18F, 0.76F, p->sky) + direct * (look->has_shadows ? p->sun : 1);
        colour[c] *= (light + 1e-3F) / (ambient * 0.76F + direct + 1e-3F) *
                     (1 + look->patchiness * (ripple[2] / UINT8_MAX - 0.5F) * tints[c]);
    }
}

void sward_ground_colour(const sward_ground_shader *shader, const sward_region_hit *hit,
                         float colour[3]) {
    point p = point_at(shader, hit);
    float texels[3][4] = {{0}};
    for (size_t slot = 0; slot < 3; slot++)
        for (size_t axis = 0; p.weights[slot] > 0 && axis < 3; axis++)
            if (p.axes[axis] > 0)
                add_projection(shader, &p, slot, axis, false, texels[slot]);
    if (shader->look->is_shaded && p.materials[0] != p.materials[2])
        interlock(shader->look, texels, p.weights);
    for (size_t c = 0; c < 3; c++)
        colour[c] =
            p.weights[0] * texels[0][c] + p.weights[1] * texels[1][c] + p.weights[2] * texels[2][c];
    if (shader->look->is_shaded)
        shade(shader, &p, colour);
}

sward_vec3 sward_ground_normal(const sward_ground_shader *shader, const sward_region_hit *hit) {
    const point p = point_at(shader, hit);
    float normal[3];
    sward_vec3 lean = {0, 0, 0};
    float rise = 0;
    sward_vec3_store(p.normal, normal);
    for (size_t i = 0; i < 9; i++) {
        const size_t axis = i % 3;
        const float share = p.weights[i / 3] / UINT8_MAX;
        float texel[4] = {0};
        if (share <= 0 || p.axes[axis] <= 0)
            continue;
        add_projection(shader, &p, i / 3, axis, true, texel);
        const float zero = 128 * p.axes[axis];
        const sward_vec3 up = axis == 1 ? (sward_vec3){0, 0, -1} : (sward_vec3){0, 1, 0};
        lean = sward_vec3_add(lean,
                              sward_vec3_scale(sward_chart_across(axis, normal[axis] < 0 ? -1 : 1),
                                               share * (texel[0] - zero)));
        lean = sward_vec3_add(lean, sward_vec3_scale(up, share * (texel[1] - zero)));
        rise += share * (texel[2] - zero);
    }
    lean = sward_vec3_sub(lean, sward_vec3_scale(p.normal, sward_vec3_dot(p.normal, lean)));
    return sward_vec3_unit(sward_vec3_add(sward_vec3_scale(lean, shader->look->bumps),
                                          sward_vec3_scale(p.normal, fmaxf(rise, 0.05F))));
}
