#include "lib/mesh/level_mesh.h"

#include <string.h>

#include "lib/base/number.h"

/* Of the shorter side, so that a depth test keeps the batches' order. */
#define Z_STEP (1.0 / 4000)

typedef struct builder {
    sward_model *model;
    const sward_level_mesh_options *options;
    sward_point origin; /* the root's translation, which a float holds exactly */
    uint32_t line_material;
} builder;

static sward_point with_y_up(sward_point point) {
    return (sward_point){point.x, -point.y};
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

/* It has been scaled. */
static void set_position(const builder *b, sward_primitive *p, size_t vertex, sward_point position,
                         double z) {
    const sward_point world = with_y_up(position);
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
    const sward_flat_rounding rounding = sward_flat_rounding_of(batch, 1);
    if (b->options->keeps_doubles) {
        double *exact = p->ground.exact_uvs = sward_alloc_raw(p->vertex_count, 2 * sizeof *exact);
        for (size_t i = 0; exact && i < p->vertex_count; i++) {
            const sward_point uv = sward_flat_as_written(&vertices[i], &rounding).uv;
            exact[2 * i] = uv.x;
            exact[2 * i + 1] = uv.y;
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
        const sward_point uv = sward_flat_as_written(&vertices[i], &rounding).uv;
        uvs[2 * i] = (float)(uv.x - (wrap.repeats_u ? floor(middle.x) : 0));
        uvs[2 * i + 1] = (float)(uv.y - (wrap.repeats_v ? floor(middle.y) : 0));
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

/* If memory runs out, the model's strings say so. Destroys the text. */
static const char *keep_text(const builder *b, sward_buffer *text) {
    b->model->strings.failed |= text->failed;
    const char *kept = text->failed ? "" : sward_model_string(b->model, text->items);
    sward_buffer_destroy(text);
    return kept;
}

static const char *name_object(const builder *b, const sward_flat_batch *batch) {
    sward_buffer name = {0};
    sward_buffer_text(&name, b->model->materials.items[b->model->materials.count - 1].name);
    if (batch->piece)
        sward_buffer_format(&name, "-%lu", (unsigned long)batch->piece + 1);
    return keep_text(b, &name);
}

static const char *extras_of(const builder *b, const sward_flat_batch *batch) {
    if (batch->role != SWARD_FLAT_BACKDROP)
        return NULL;
    sward_buffer extras = {0};
    sward_buffer_format(&extras, "{\"parallax\":%s,\"drift\":%s}",
                        sward_number_write(batch->parallax).text,
                        sward_number_write(batch->drift * b->options->scale).text);
    return keep_text(b, &extras);
}

/* A batch's triangles are clockwise, and a model's are not. */
static bool add_batch(const builder *b, const sward_flat_batch *batch, double z) {
    static const size_t corners[3] = {0, 2, 1};
    sward_primitive p = {.vertex_count = batch->vertices.count,
                         .index_count = batch->indices.count,
                         .material = (uint32_t)b->model->materials.count - (batch->piece > 0),
                         .ground.faces_z = true};
    const sward_flat_rounding rounding = sward_flat_rounding_of(batch, b->options->scale);
    if ((!batch->piece && !add_material(b, batch)) || !allocate(b, p.index_count, &p) ||
        !take_uvs(b, batch, &p) ||
        (batch->is_tinted && !(p.ground.colours = sward_alloc_raw(p.vertex_count, 4)))) {
        sward_primitive_destroy(&p);
        return false;
    }
    for (size_t i = 0; i < p.vertex_count; i++) {
        set_position(b, &p, i, sward_flat_as_written(&batch->vertices.items[i], &rounding).position,
                     z);
        if (p.ground.colours)
            memcpy(p.ground.colours + 4 * i, batch->vertices.items[i].colour, 4);
    }
    for (size_t i = 0; i < p.index_count; i++)
        p.indices[i] = batch->indices.items[i - i % 3 + corners[i % 3]];
    return add_object(b, name_object(b, batch), &p, z, extras_of(b, batch));
}

static bool add_lines(const builder *b, const sward_rings *rings, bool closes, const char *name,
                      const char *extras) {
    sward_primitive p = {
        .vertex_count = rings->point_count, .material = b->line_material, .ground.is_lines = true};
    if (!rings->ring_count)
        return true;
    if (!allocate(b, 2 * p.vertex_count, &p)) {
        sward_primitive_destroy(&p);
        return false;
    }
    for (size_t i = 0; i < p.vertex_count; i++)
        set_position(b, &p, i, sward_scale(rings->points[i], b->options->scale), 0);
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        const uint32_t start = sward_ring_start(rings, ring);
        const uint32_t end = rings->ends[ring];
        for (uint32_t i = start; i + !closes < end; i++) {
            p.indices[p.index_count++] = i;
            p.indices[p.index_count++] = i + 1 < end ? i + 1 : start;
        }
    }
    return add_object(b, name, &p, 0, extras);
}

/* glTF cannot hide a node, and three.js draws a line that is only masked. */
static bool add_invisible_material(builder *b) {
    sward_model_material m = sward_model_material_defaults();
    m.name = "collision";
    m.is_unlit = m.is_matte = true;
    m.alpha_mode = SWARD_BLENDED;
    m.colour[3] = 0;
    b->line_material = (uint32_t)b->model->materials.count;
    return SWARD_PUSH(b->model->materials, m);
}

static bool add_collision(builder *b, const sward_flat_mesh *mesh) {
    const sward_collision_lines lines = b->options->lines;
    if (lines == SWARD_NO_LINES || !(mesh->outlines.ring_count + mesh->paths.ring_count))
        return true;
    return (lines == SWARD_PLAIN_LINES || add_invisible_material(b)) &&
           add_lines(b, &mesh->outlines, true, "collision-outlines",
                     "{\"collision\":\"outlines\"}") &&
           add_lines(b, &mesh->paths, false, "collision-paths", "{\"collision\":\"paths\"}") &&
           add_lines(b, &mesh->convex, true, "collision-convex", "{\"collision\":\"convex\"}");
}

/* The backdrop goes behind z = 0, and the pieces of a part share its z. */
static bool add_batches(const builder *b, sward_flat_mesh *mesh, double z_step) {
    int32_t layer = -1;
    for (size_t i = 0; i < mesh->batches.count; i++)
        layer -= mesh->batches.items[i].role == SWARD_FLAT_BACKDROP;
    for (sward_flat_batch *batch = mesh->batches.items; batch < SWARD_END(mesh->batches); batch++) {
        layer += !batch->piece;
        if (!add_batch(b, batch, layer * z_step * b->options->scale))
            return false;
        sward_flat_batch_empty(batch);
    }
    return true;
}

bool sward_level_mesh_fill(sward_model *model, sward_flat_mesh *mesh,
                           const sward_level_mesh_options *options) {
    const sward_box box = sward_flat_mesh_bounds(mesh);
    const sward_point middle = sward_scale(sward_between(box.min, box.max, 0.5), options->scale);
    builder b = {model, options, as_floats(with_y_up(middle)), SWARD_NONE};
    sward_model_node root = {"terrain", SWARD_NONE, SWARD_NONE, .local = SWARD_IDENTITY};
    root.local.origin = (sward_vec3){(float)b.origin.x, (float)b.origin.y, 0};
    return add_batches(&b, mesh,
                       Z_STEP * sward_min(box.max.x - box.min.x, box.max.y - box.min.y)) &&
           add_collision(&b, mesh) && sward_model_add_root(model, root) && !model->strings.failed;
}
