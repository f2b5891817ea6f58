#include "demo/garden/builder.h"

#define SLOPE_STEP 0.004F /* a share of a sheet */

typedef struct placed_sheet {
    const sward_sheet *sheet;
    const sward_transform *place;
} placed_sheet;

static sward_vec3 position_at(const sward_sheet *sheet, float across, float down) {
    return sheet->shape(sheet->user, sward_clampf(across, 0, 1), sward_clampf(down, 0, 1)).position;
}

static sward_vec3 normal_at(const sward_sheet *sheet, float across, float down) {
    const float off_pole = sward_clampf(down, SLOPE_STEP, 1 - SLOPE_STEP);
    return sward_vec3_cross(sward_vec3_sub(position_at(sheet, across, down + SLOPE_STEP),
                                           position_at(sheet, across, down - SLOPE_STEP)),
                            sward_vec3_sub(position_at(sheet, across + SLOPE_STEP, off_pole),
                                           position_at(sheet, across - SLOPE_STEP, off_pole)));
}

static sward_sheet_vertex placed_at(const void *user, float across, float down) {
    const placed_sheet *placed = user;
    sward_sheet_vertex vertex = placed->sheet->shape(placed->sheet->user, across, down);
    if (sward_vec3_length(vertex.normal) == 0)
        vertex.normal = normal_at(placed->sheet, across, down);
    vertex.position = sward_transform_point(placed->place, vertex.position);
    vertex.normal = sward_transform_vector(placed->place, vertex.normal);
    return vertex;
}

static bool tint_from(sward_primitive *p, size_t first, sward_vec3 tint) {
    float *colours = sward_realloc(p->attributes[SWARD_COLOUR], p->vertex_count * sizeof(float[4]));
    if (!colours)
        return false;
    p->attributes[SWARD_COLOUR] = colours;
    for (size_t i = first; i < p->vertex_count; i++) {
        sward_vec3_store(tint, colours + 4 * i);
        colours[4 * i + 3] = 1;
    }
    return true;
}

void garden_add(garden_builder *b, sward_sheet sheet) {
    const size_t first = b->part.vertex_count;
    const placed_sheet placed = {&sheet, &b->place};
    b->has_failed =
        b->has_failed ||
        !sward_sheet_add(&b->part, &(sward_sheet){placed_at, &placed, sheet.columns, sheet.rows}) ||
        !tint_from(&b->part, first, b->tint);
}

void garden_adopt(garden_builder *b, const char *name, sward_primitive *p, sward_transform place) {
    const uint32_t mesh = b->has_failed ? SWARD_NONE : sward_model_add_mesh(b->model, name, p);
    const sward_model_node node = {.name = sward_model_string(b->model, name),
                                   .parent = SWARD_NONE,
                                   .mesh = mesh,
                                   .local = place};
    b->has_failed = mesh == SWARD_NONE || !SWARD_PUSH(b->model->nodes, node);
    sward_primitive_destroy(p);
}

void garden_name(garden_builder *b, const char *name, garden_material material) {
    b->part.material = material;
    garden_adopt(b, name, &b->part, SWARD_IDENTITY);
    b->place = SWARD_IDENTITY;
    b->tint = GARDEN_WHITE;
    /* So that a change to one part leaves the others' dice alone. */
    b->random = sward_hash((uint32_t)b->model->nodes.count);
}

float garden_random(garden_builder *b, float low, float high) {
    return sward_mix(low, high, (float)(sward_hash(b->random++) >> 8) / (1 << 24));
}

sward_vec3 garden_random_tint(garden_builder *b, float variety) {
    const float value = garden_random(b, 1 - variety, 1);
    const float warmth = garden_random(b, 0, variety / 2);
    return (sward_vec3){value * (1 - variety / 2 + warmth), value * (1 - variety / 4),
                        value * (1 - warmth)};
}

static sward_transform turned_about(size_t axis, float degrees, sward_vec3 at) {
    const float half_angle = degrees * (float)(SWARD_PI / 360);
    float turn[4] = {0, 0, 0, cosf(half_angle)};
    turn[axis] = sinf(half_angle);
    return sward_transform_compose(at, turn, (sward_vec3){1, 1, 1});
}

sward_transform garden_pose(sward_vec3 at, float turn, float pitch, float roll) {
    const sward_transform turned = turned_about(1, turn, at);
    const sward_transform pitched = turned_about(0, pitch, (sward_vec3){0});
    const sward_transform rolled = turned_about(2, roll, (sward_vec3){0});
    const sward_transform tilted = sward_transform_product(&pitched, &rolled);
    return sward_transform_product(&turned, &tilted);
}

void garden_resize(sward_transform *place, float factor) {
    place->x = sward_vec3_scale(place->x, factor);
    place->y = sward_vec3_scale(place->y, factor);
    place->z = sward_vec3_scale(place->z, factor);
}
