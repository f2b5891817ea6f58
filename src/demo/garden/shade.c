#include "demo/garden/shade.h"

#include "demo/garden/depth_map.h"
#include "demo/garden/measures.h"
#include "demo/sky_sun.h"
#include "lib/model/sheet.h"

enum { SUN_MAP_SIDE = 448, SUN_REACH = 2, SKY_MAP_SIDE = 160, SKY_DIRECTIONS = 22 };

#define FROM_BELOW 0.25F /* the meadow's brightness, as a share of the sky's */
#define BOUNCED 0.34F    /* the share of the sky's light that reaches even a hidden place */

/* How much stronger the sun is than the sky. It is warmer, which leaves the shadows cool. */
static const float sun_over_sky[3] = {2.9F, 1.9F, 0.9F};

/* Of the sky that a vertex faces, and of the part of that which it sees. */
typedef struct exposure {
    float faced, seen;
} exposure;

typedef struct facing_vertex {
    sward_vec3 position, normal;
    float cosine;
} facing_vertex;

/* A leaf turns whichever side it must to the light. */
static facing_vertex face_light(const sward_model *model, const sward_primitive *p, size_t vertex,
                                sward_vec3 to_light) {
    sward_vec3 normal = sward_vec3_of(p->attributes[SWARD_NORMAL] + 3 * vertex);
    if (model->materials.items[p->material].is_double_sided && sward_vec3_dot(normal, to_light) < 0)
        normal = sward_vec3_scale(normal, -1);
    return (facing_vertex){sward_vec3_of(p->attributes[SWARD_POSITION] + 3 * vertex), normal,
                           sward_vec3_dot(normal, to_light)};
}

static size_t shaded_vertices(const sward_primitive *p) {
    return p->attributes[SWARD_COLOUR] ? p->vertex_count : 0;
}

static sward_vec3 sky_direction(int32_t index) {
    const float y = 1 - (float)(2 * index + 1) / SKY_DIRECTIONS;
    const sward_vec3 out = sward_sheet_round(GOLDEN_TURN * (float)index);
    const float level = sqrtf(1 - y * y);
    return (sward_vec3){level * out.x, y, level * out.z};
}

static void expose(const sward_model *model, depth_map *map, sward_vec3 to_sky, exposure *next) {
    const float brightness = to_sky.y > 0 ? 1 : FROM_BELOW;
    depth_map_draw(map, model, to_sky);
    for (size_t k = 0; k < model->primitives.count; k++) {
        const sward_primitive *p = &model->primitives.items[k];
        for (size_t i = 0; i < shaded_vertices(p); i++, next++) {
            const facing_vertex v = face_light(model, p, i, to_sky);
            if (v.cosine > 0) {
                next->faced += brightness * v.cosine;
                next->seen += brightness * v.cosine * depth_map_light(map, v.position, v.normal, 0);
            }
        }
    }
}

/* Each colour is scaled by the light that arrives, over the light that the renderer will give. */
static void darken(sward_model *model, depth_map *map, const exposure *next) {
    depth_map_draw(map, model, SKY_SUN);
    for (size_t k = 0; k < model->primitives.count; k++) {
        sward_primitive *p = &model->primitives.items[k];
        for (size_t i = 0; i < shaded_vertices(p); i++, next++) {
            const facing_vertex v = face_light(model, p, i, SKY_SUN);
            const float open = next->seen / next->faced;
            const float sky = sward_mix(BOUNCED, 1, open * sqrtf(open));
            const float sunlit = depth_map_light(map, v.position, v.normal, SUN_REACH);
            for (size_t c = 0; c < 3; c++) {
                const float sun = sun_over_sky[c] * sward_clampf(v.cosine, 0, 1);
                p->attributes[SWARD_COLOUR][4 * i + c] *= (sky + sunlit * sun) / (1 + sun);
            }
        }
    }
}

bool garden_shade(sward_model *model) {
    size_t count = 0;
    for (size_t k = 0; k < model->primitives.count; k++)
        count += shaded_vertices(&model->primitives.items[k]);
    exposure *exposures = sward_alloc(count, sizeof *exposures);
    depth_map sky = {0};
    depth_map sun = {0};
    const bool has_room = exposures && depth_map_create(&sky, model, SKY_MAP_SIDE) &&
                          depth_map_create(&sun, model, SUN_MAP_SIDE);
    for (int32_t i = 0; has_room && i < SKY_DIRECTIONS; i++)
        expose(model, &sky, sky_direction(i), exposures);
    if (has_room)
        darken(model, &sun, exposures);
    depth_map_destroy(&sky);
    depth_map_destroy(&sun);
    sward_free(exposures);
    return has_room;
}
