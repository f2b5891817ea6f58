#include "demo/garden/depth_map.h"

enum { MARGIN = 8 }; /* texels round the model, so that no look-up needs clipping */

bool depth_map_create(depth_map *map, const sward_model *model, int32_t side) {
    size_t most_vertices = 0;
    for (size_t i = 0; i < model->primitives.count; i++)
        if (model->primitives.items[i].vertex_count > most_vertices)
            most_vertices = model->primitives.items[i].vertex_count;
    *map = (depth_map){.nearness = sward_alloc((size_t)side * (size_t)side, sizeof(float)),
                       .side = side,
                       .texel = sward_bounds_size(model->bounds) / (float)(side - 2 * MARGIN),
                       .corners = sward_alloc(most_vertices, sizeof(sward_vec3))};
    return map->nearness && map->corners;
}

void depth_map_destroy(depth_map *map) {
    sward_free(map->nearness);
    sward_free(map->corners);
}

/* The model's middle goes to the map's, in depth too, so that a nearness of 0 is behind it all. */
static sward_transform view_from(const depth_map *map, sward_vec3 middle, sward_vec3 to_light) {
    const sward_vec3 z = sward_vec3_scale(to_light, 1 / map->texel);
    const sward_transform eye =
        sward_transform_looking(to_light, (sward_vec3){0}, (sward_vec3){0, 1, 0});
    const sward_vec3 x = sward_vec3_scale(eye.x, 1 / map->texel);
    const sward_vec3 y = sward_vec3_scale(eye.y, 1 / map->texel);
    sward_transform view = {{x.x, y.x, z.x}, {x.y, y.y, z.y}, {x.z, y.z, z.z}, {0, 0, 0}};
    const float half = (float)map->side / 2;
    view.origin =
        sward_vec3_sub((sward_vec3){half, half, half}, sward_transform_vector(&view, middle));
    return view;
}

/* `picture` is null if nothing is cut out. */
typedef struct caster {
    const sward_primitive *primitive;
    const sward_model_material *material;
    const sward_image *picture;
} caster;

static bool is_cut_out(const caster *c, size_t first, const float weights[3]) {
    const sward_wrap_mode *wrap = c->material->maps[SWARD_COLOUR_MAP].wrap;
    float uv[2] = {0};
    for (size_t i = 0; i < 3; i++) {
        const float *corner = sward_primitive_corner(c->primitive, SWARD_UV, first + i);
        uv[0] += weights[i] * corner[0];
        uv[1] += weights[i] * corner[1];
    }
    const uint8_t *texel =
        sward_image_at(c->picture, sward_wrap_texel(wrap[0], uv[0], c->picture->width),
                       sward_wrap_texel(wrap[1], uv[1], c->picture->height));
    return (float)texel[3] < c->material->cutoff * UINT8_MAX;
}

static float twice_area(sward_vec3 a, sward_vec3 b, float x, float y) {
    return (a.x - x) * (b.y - y) - (a.y - y) * (b.x - x);
}

static int32_t after_least(float a, float b, float c) {
    return (int32_t)sward_min(a, sward_min(b, c)) + 1;
}

static int32_t before_most(float a, float b, float c) {
    return (int32_t)sward_max(a, sward_max(b, c));
}

/* Texels are sampled at whole coordinates. */
static void draw_triangle(depth_map *map, const caster *c, size_t first) {
    const uint32_t *indices = c->primitive->indices + first;
    const sward_vec3 p = map->corners[indices[0]];
    const sward_vec3 q = map->corners[indices[1]];
    const sward_vec3 r = map->corners[indices[2]];
    const float whole = twice_area(p, q, r.x, r.y);
    if (whole == 0 || (whole < 0 && !c->material->is_double_sided))
        return;
    for (int32_t y = after_least(p.y, q.y, r.y); y <= before_most(p.y, q.y, r.y); y++) {
        for (int32_t x = after_least(p.x, q.x, r.x); x <= before_most(p.x, q.x, r.x); x++) {
            const float of_p = twice_area(q, r, (float)x, (float)y) / whole;
            const float of_q = twice_area(r, p, (float)x, (float)y) / whole;
            const float weights[3] = {of_p, of_q, 1 - of_p - of_q};
            const float nearness = of_p * p.z + of_q * q.z + weights[2] * r.z;
            float *kept = &map->nearness[y * map->side + x];
            if (of_p >= 0 && of_q >= 0 && weights[2] >= 0 && nearness > *kept &&
                !(c->picture && is_cut_out(c, first, weights)))
                *kept = nearness;
        }
    }
}

static void draw_primitive(depth_map *map, const sward_model *model, const sward_primitive *p,
                           const sward_transform *world) {
    const sward_transform to_map = sward_transform_product(&map->view, world);
    caster c = {p, &model->materials.items[p->material], NULL};
    if (c.material->alpha_mode == SWARD_MASKED)
        c.picture = &model->images.items[c.material->maps[SWARD_COLOUR_MAP].image].pixels;
    for (size_t i = 0; i < p->vertex_count; i++)
        map->corners[i] =
            sward_transform_point(&to_map, sward_vec3_of(p->attributes[SWARD_POSITION] + 3 * i));
    for (size_t first = 0; first < p->index_count; first += 3)
        draw_triangle(map, &c, first);
}

void depth_map_draw(depth_map *map, const sward_model *model, sward_vec3 to_light) {
    map->view = view_from(map, sward_bounds_centre(model->bounds), to_light);
    for (int32_t i = 0; i < map->side * map->side; i++)
        map->nearness[i] = 0;
    for (size_t i = 0; i < model->nodes.count; i++) {
        const sward_model_node *node = &model->nodes.items[i];
        const sward_mesh *mesh = &model->meshes.items[node->mesh];
        for (uint32_t k = 0; k < mesh->count; k++)
            draw_primitive(map, model, &model->primitives.items[mesh->first + k], &node->world);
    }
}

float depth_map_light(const depth_map *map, sward_vec3 point, sward_vec3 normal, int32_t reach) {
    /* Lifted by as much as the taps spread, a surface does not shade itself. */
    const float lift = map->texel * (0.7F + (float)reach);
    const sward_vec3 at =
        sward_transform_point(&map->view, sward_vec3_add(point, sward_vec3_scale(normal, lift)));
    const float *middle =
        &map->nearness[(int32_t)(at.y + 0.5F) * map->side + (int32_t)(at.x + 0.5F)];
    int32_t lit = 0;
    for (int32_t y = -reach; y <= reach; y++)
        for (int32_t x = -reach; x <= reach; x++)
            lit += middle[y * map->side + x] <= at.z + 0.5F;
    return (float)lit / (float)((2 * reach + 1) * (2 * reach + 1));
}
