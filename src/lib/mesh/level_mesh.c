#include "lib/mesh/level_mesh.h"

#include <string.h>

/* Of the shorter side, so that a depth test keeps the batches' order. */
#define Z_STEP (1.0 / 4000)

typedef struct builder {
    sward_model *model;
    const sward_level_mesh_options *options;
    sward_point origin; /* the root's translation, which a float holds exactly */
} builder;

static sward_box bounds_of(const sward_flat_mesh *mesh) {
    sward_box box =
        sward_box_join(sward_box_round(mesh->outlines.points, mesh->outlines.point_count),
                       sward_box_round(mesh->paths.points, mesh->paths.point_count));
    for (size_t i = 0; i < mesh->batches.count; i++)
        for (size_t j = 0; j < mesh->batches.items[i].vertices.count; j++)
            box = sward_box_with(box, mesh->batches.items[i].vertices.items[j].position);
    return box.min.x > box.max.x ? (sward_box){{0, 0}, {0, 0}} : box;
}

static sward_point with_y_up(const builder *b, sward_point point) {
    return (sward_point){point.x * b->options->scale, -point.y * b->options->scale};
}

/* Without volatile, GCC 12 at -O2 drops the rounding of the pair. */
static sward_point as_floats(sward_point point) {
    const volatile float x = (float)point.x;
    const volatile float y = (float)point.y;
    return (sward_point){x, y};
}

static bool allocate(const builder *b, size_t index_count, sward_primitive *p) {
    p->indices = sward_alloc_raw(index_count, sizeof *p->indices);
    if (b->options->keeps_doubles)
        p->ground.world_positions = sward_alloc_raw(p->vertex_count, 3 * sizeof(double));
    else
        sward_primitive_add(p, SWARD_POSITION);
    return p->indices && (p->ground.world_positions || p->attributes[SWARD_POSITION]);
}

static void set_position(const builder *b, sward_primitive *p, size_t vertex, sward_point position,
                         double z) {
    const sward_point world = with_y_up(b, position);
    if (p->ground.world_positions) {
        memcpy(p->ground.world_positions + 3 * vertex, (double[3]){world.x, world.y, z},
               3 * sizeof(double));
    } else {
        p->attributes[SWARD_POSITION][3 * vertex] = (float)(world.x - b->origin.x);
        p->attributes[SWARD_POSITION][3 * vertex + 1] = (float)(world.y - b->origin.y);
    }
}

/* Floats lose whole repeats, which leaves UVs from 0 to 1 as they are. */
static bool take_uvs(const builder *b, const sward_flat_batch *batch, sward_primitive *p) {
    const sward_flat_vertex *vertices = batch->vertices.items;
    if (b->options->keeps_doubles) {
        double *exact = p->ground.exact_uvs = sward_alloc_raw(p->vertex_count, 2 * sizeof *exact);
        for (size_t i = 0; exact && i < p->vertex_count; i++) {
            exact[2 * i] = vertices[i].uv.x;
            exact[2 * i + 1] = vertices[i].uv.y;
        }
        return exact != NULL;
    }
    const sward_wrap wrap = batch->wrap;
    sward_box range = sward_box_empty();
    for (size_t i = 0; i < p->vertex_count; i++)
        range = sward_box_with(range, vertices[i].uv);
    const sward_point middle = sward_between(range.min, range.max, 0.5);
    float *uvs = sward_primitive_add(p, SWARD_UV);
    for (size_t i = 0; uvs && i < p->vertex_count; i++) {
        uvs[2 * i] = (float)(vertices[i].uv.x - (wrap.repeats_u ? floor(middle.x) : 0));
        uvs[2 * i + 1] = (float)(vertices[i].uv.y - (wrap.repeats_v ? floor(middle.y) : 0));
    }
    return uvs != NULL;
}

/* Takes the primitive, even if it fails. */
static bool add_object(const builder *b, const char *name, sward_primitive *p, double z,
                       const char *extras) {
    sward_model_node node = {
        name,           SWARD_NONE,     sward_model_add_mesh(b->model, name, p),
        SWARD_IDENTITY, SWARD_IDENTITY, extras};
    node.local.origin.z = (float)z;
    return node.mesh != SWARD_NONE && SWARD_PUSH(b->model->nodes, node);
}

/* The number keeps the name unique, and sorts it in draw order. */
static bool add_material(const builder *b, const sward_flat_batch *batch) {
    sward_model *model = b->model;
    sward_buffer name = {0};
    sward_buffer_format(&name, "%02zu-%s-%s", model->materials.count, batch->style, batch->part);
    sward_model_material m = sward_model_material_defaults();
    m.name = name.failed ? NULL : sward_model_string(model, name.items);
    sward_buffer_destroy(&name);
    m.is_unlit = m.is_matte = true;
    m.alpha_mode = batch->role == SWARD_FLAT_FILL ? SWARD_OPAQUE : SWARD_BLENDED;
    sward_map *map = &m.maps[SWARD_COLOUR_MAP];
    map->image = 0;
    while (strcmp(model->images.items[map->image].name, batch->texture) != 0)
        map->image++;
    map->is_nearest = batch->is_nearest;
    map->wrap[0] = batch->wrap.repeats_u ? SWARD_WRAP_REPEAT : SWARD_WRAP_CLAMP;
    map->wrap[1] = batch->wrap.repeats_v ? SWARD_WRAP_REPEAT : SWARD_WRAP_CLAMP;
    return m.name && SWARD_PUSH(model->materials, m);
}

/* A batch's triangles are clockwise, and a model's are not. */
static bool add_batch(const builder *b, const sward_flat_batch *batch, double z) {
    static const size_t corners[3] = {0, 2, 1};
    sward_primitive p = {.vertex_count = batch->vertices.count,
                         .index_count = batch->indices.count,
                         .material = (uint32_t)b->model->materials.count,
                         .ground.faces_z = true};
    if (!add_material(b, batch) || !allocate(b, p.index_count, &p) || !take_uvs(b, batch, &p) ||
        (batch->is_tinted && !(p.ground.colours = sward_alloc_raw(p.vertex_count, 4)))) {
        sward_primitive_destroy(&p);
        return false;
    }
    for (size_t i = 0; i < p.vertex_count; i++) {
        set_position(b, &p, i, batch->vertices.items[i].position, z);
        if (p.ground.colours)
            memcpy(p.ground.colours + 4 * i, batch->vertices.items[i].colour, 4);
    }
    for (size_t i = 0; i < p.index_count; i++)
        p.indices[i] = batch->indices.items[i - i % 3 + corners[i % 3]];
    return add_object(b, b->model->materials.items[p.material].name, &p, z, NULL);
}

static bool add_lines(const builder *b, const sward_rings *rings, bool closes) {
    sward_primitive p = {.vertex_count = rings->point_count, .ground.is_lines = true};
    if (!rings->ring_count)
        return true;
    if (!allocate(b, 2 * p.vertex_count, &p)) {
        sward_primitive_destroy(&p);
        return false;
    }
    for (size_t i = 0; i < p.vertex_count; i++)
        set_position(b, &p, i, rings->points[i], 0);
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        const uint32_t start = sward_ring_start(rings, ring);
        const uint32_t end = rings->ends[ring];
        for (uint32_t i = start; i + !closes < end; i++) {
            p.indices[p.index_count++] = i;
            p.indices[p.index_count++] = i + 1 < end ? i + 1 : start;
        }
    }
    return closes ? add_object(b, "collision-outlines", &p, 0, "{\"collision\":\"outlines\"}")
                  : add_object(b, "collision-paths", &p, 0, "{\"collision\":\"paths\"}");
}

bool sward_level_mesh_fill(sward_model *model, const sward_flat_mesh *mesh,
                           const sward_level_mesh_options *options) {
    const sward_box box = bounds_of(mesh);
    const double z_step = Z_STEP * sward_min(box.max.x - box.min.x, box.max.y - box.min.y);
    builder b = {.model = model, .options = options};
    b.origin = as_floats(with_y_up(&b, sward_between(box.min, box.max, 0.5)));
    for (size_t i = 0; i < mesh->batches.count; i++)
        if (!add_batch(&b, &mesh->batches.items[i], (double)i * z_step * options->scale))
            return false;
    sward_model_node root = {"terrain", SWARD_NONE, SWARD_NONE, .local = SWARD_IDENTITY};
    root.local.origin = (sward_vec3){(float)b.origin.x, (float)b.origin.y, 0};
    return add_lines(&b, &mesh->outlines, true) && add_lines(&b, &mesh->paths, false) &&
           sward_model_add_root(model, root) && !model->strings.failed;
}
