#include "scenes/model/buffers.h"

#include <string.h>

#include "lib/base/batches.h"

typedef struct vertex {
    float position[3], normal[3], tangent[4], colour[4], uvs[SWARD_UV_SETS][2];
} vertex;

#define USUAL_SLOTS                                              \
    [GFX_POSITION] = {3, GFX_FLOAT, offsetof(vertex, position)}, \
    [GFX_NORMAL] = {3, GFX_FLOAT, offsetof(vertex, normal)},     \
    [GFX_DATA] = {4, GFX_FLOAT, offsetof(vertex, tangent)},      \
    [GFX_COLOR] = {4, GFX_FLOAT, offsetof(vertex, colour)},      \
    [GFX_UV] = {4, GFX_FLOAT, offsetof(vertex, uvs)}

/* Few materials use over two UV sets, and the rest do not pay for them. */
const gfx_layout model_layout = {offsetof(vertex, uvs[2]), {USUAL_SLOTS}};
static const gfx_layout wide = {
    sizeof(vertex), {USUAL_SLOTS, [GFX_MORE_UV] = {4, GFX_FLOAT, offsetof(vertex, uvs[2])}}};

typedef struct packer {
    sward_batcher batch;
    SWARD_ARRAY(vertex) vertices;
    bool as_wire;
} packer;

static uint32_t find_set(const uint32_t *sets, uint32_t count, uint32_t set) {
    uint32_t slot = 0;
    while (slot < count && sets[slot] != set)
        slot++;
    return slot;
}

/* Gives their count. The rest repeat the first. */
static uint32_t list_uv_sets(const sward_model_material *material, uint32_t sets[SWARD_UV_SETS]) {
    uint32_t count = 1;
    for (size_t i = 0; i < SWARD_UV_SETS; i++)
        sets[i] = material->maps[SWARD_COLOUR_MAP].uv_set;
    for (const sward_map *map = material->maps; map < material->maps + SWARD_MAPS; map++)
        if (map->image != SWARD_NONE && find_set(sets, count, map->uv_set) == count)
            sets[count++] = map->uv_set;
    return count;
}

uint32_t buffers_uv_slot(const sward_model_material *material, sward_map_kind kind) {
    uint32_t sets[SWARD_UV_SETS];
    const uint32_t count = list_uv_sets(material, sets);
    return find_set(sets, count, material->maps[kind].uv_set) % count;
}

static void take(const sward_primitive *p, sward_attribute attribute, size_t index, float *to) {
    const size_t width = sward_attribute_width(attribute);
    if (p->attributes[attribute])
        memcpy(to, p->attributes[attribute] + index * width, width * sizeof *to);
}

static vertex vertex_of(const sward_primitive *p, const uint32_t *uv_sets, size_t index) {
    vertex v = {.colour = {1, 1, 1, 1}};
    take(p, SWARD_POSITION, index, v.position);
    take(p, SWARD_NORMAL, index, v.normal);
    take(p, SWARD_TANGENT, index, v.tangent);
    take(p, SWARD_COLOUR, index, v.colour);
    for (size_t i = 0; i < SWARD_UV_SETS; i++)
        take(p, SWARD_UV + uv_sets[i], index, v.uvs[i]);
    return v;
}

static bool pack(packer *k, const sward_primitive *p, const sward_model_material *material,
                 primitive_buffers *out, problem *why) {
    uint32_t uv_sets[SWARD_UV_SETS];
    const gfx_layout *layout = list_uv_sets(material, uv_sets) > 2 ? &wide : &model_layout;
    sward_bounds bounds = SWARD_NO_BOUNDS;
    for (size_t at = 0; at < p->index_count; at += k->batch.indices.count) {
        if (!sward_batch_take(&k->batch, p->indices + at, p->index_count - at,
                              SWARD_BATCH_MAX_VERTICES) ||
            !SWARD_RESERVE(k->vertices, k->batch.vertices.count) ||
            !SWARD_PUSH(out->batches, (gfx_mesh){0}))
            return PROBLEM_MEMORY(why);
        for (size_t i = 0; i < k->batch.vertices.count; i++) {
            const vertex v = vertex_of(p, uv_sets, k->batch.vertices.items[i]);
            memcpy((char *)k->vertices.items + i * layout->stride, &v, layout->stride);
            bounds = sward_bounds_with(bounds, sward_vec3_of(v.position));
        }
        out->middle = sward_bounds_centre(bounds);
        const gfx_geometry geometry = {layout,
                                       GFX_TRIANGLES,
                                       k->vertices.items,
                                       k->batch.indices.items,
                                       k->batch.vertices.count,
                                       k->batch.indices.count,
                                       k->as_wire};
        if (!gfx_mesh_stage(&out->batches.items[out->batches.count - 1], &geometry, why))
            return false;
    }
    return true;
}

bool buffers_stage(const sward_model *model, size_t primitive, bool as_wire, primitive_buffers *out,
                   problem *why) {
    const sward_primitive *p = &model->primitives.items[primitive];
    packer k = {.as_wire = as_wire};
    const bool staged = pack(&k, p, &model->materials.items[p->material], out, why);
    sward_batcher_destroy(&k.batch);
    sward_free(k.vertices.items);
    return staged;
}

void buffers_destroy(model_buffers *b) {
    for (size_t i = 0; i < b->count; i++) {
        for (size_t k = 0; k < b->primitives[i].batches.count; k++)
            gfx_mesh_destroy(&b->primitives[i].batches.items[k]);
        sward_free(b->primitives[i].batches.items);
    }
    sward_free(b->primitives);
    *b = (model_buffers){0};
}
