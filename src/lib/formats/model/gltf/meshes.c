/* Exporters often give all the primitives of a mesh one long run of vertices, so each takes only
 * those that its triangles use. */
#include "lib/formats/model/gltf/meshes.h"

#include "lib/formats/model/gltf/materials.h"
#include "lib/formats/model/gltf/numbers.h"

enum { TRIANGLES = 4, STRIP = 5, FAN = 6 };

/* Which of the file's indices a triangle's corner takes. */
static uint32_t place_of(uint32_t mode, uint32_t triangle, uint32_t corner) {
    if (mode == STRIP)
        return triangle + (triangle % 2 && corner ? 3 - corner : corner);
    if (mode == FAN)
        return corner == 2 ? 0 : triangle + 1 + corner;
    return 3 * triangle + corner;
}

/* False if there are none, too. */
static bool read_triangles(sward_gltf *g, sward_gltf_value json, uint32_t mode, uint32_t vertices,
                           sward_primitive *p) {
    sward_gltf_accessor indices;
    const bool is_indexed = sward_gltf_open_accessor(g, json, "indices", 1, 1, &indices) &&
                            sward_gltf_holds_wholes(g, &indices);
    const uint32_t count = is_indexed ? indices.count : vertices;
    if (count < 3)
        return false;
    const uint32_t triangles = mode == TRIANGLES ? count / 3 : count - 2;
    p->indices = sward_gltf_alloc(g, json, triangles, 3 * sizeof *p->indices);
    for (uint32_t triangle = 0; p->indices && triangle < triangles; triangle++) {
        for (uint32_t corner = 0; corner < 3; corner++) {
            uint32_t index = place_of(mode, triangle, corner);
            if (is_indexed)
                sward_gltf_get_wholes(&indices, index, &index);
            if (index >= vertices)
                return SWARD_GLTF_FAIL(g, json, "it has %lu vertices, but uses vertex %lu",
                                       (unsigned long)vertices, (unsigned long)index);
            p->indices[p->index_count++] = index;
        }
    }
    return p->indices != NULL;
}

static bool make_room_to_renumber(sward_gltf *g, sward_gltf_value json, size_t vertices) {
    if (vertices > g->renumbering.count) {
        sward_free(g->renumbering.items);
        g->renumbering.items = sward_gltf_alloc(g, json, vertices, sizeof(uint32_t));
        g->renumbering.count = g->renumbering.items ? vertices : 0;
    }
    return g->renumbering.items != NULL;
}

/* Numbers the vertices in order of first use. */
static bool choose_vertices(sward_gltf *g, sward_gltf_vertices *v, sward_primitive *p) {
    const size_t most = p->index_count < v->count ? p->index_count : v->count;
    v->sources = sward_gltf_alloc(g, v->primitive, most, sizeof *v->sources);
    if (!v->sources || !make_room_to_renumber(g, v->primitive, v->count))
        return false;
    uint32_t *numbers = g->renumbering.items;
    for (size_t i = 0; i < p->index_count; i++) {
        const uint32_t source = p->indices[i];
        if (!numbers[source]) {
            v->sources[p->vertex_count++] = source;
            numbers[source] = (uint32_t)p->vertex_count;
        }
        p->indices[i] = numbers[source] - 1;
    }
    for (size_t i = 0; i < p->vertex_count; i++)
        numbers[v->sources[i]] = 0;
    v->used = (uint32_t)p->vertex_count;
    return true;
}

static void read_attribute(sward_gltf *g, const sward_gltf_vertices *v, sward_attribute attribute,
                           sward_primitive *p) {
    const uint32_t width = (uint32_t)sward_attribute_width(attribute);
    sward_gltf_accessor accessor;
    if (!sward_gltf_open_accessor(g, v->attributes, sward_gltf_attribute_name(attribute),
                                  attribute == SWARD_COLOUR ? 3 : width, width, &accessor) ||
        !sward_gltf_holds_enough(g, &accessor, v->count))
        return;
    /* Colours are fractions, even where an exporter forgets to say so. */
    accessor.is_normalised |= attribute == SWARD_COLOUR;
    float *values = sward_gltf_alloc(g, accessor.json, p->vertex_count, width * sizeof *values);
    p->attributes[attribute] = values;
    for (size_t i = 0; values && i < p->vertex_count; i++) {
        values[i * width + width - 1] = 1; /* the alpha that a colour may lack */
        sward_gltf_get_floats(&accessor, v->sources[i], values + i * width);
    }
}

static void make_unit(sward_primitive *p, sward_attribute attribute) {
    for (size_t i = 0; p->attributes[attribute] && i < p->vertex_count; i++) {
        float *value = p->attributes[attribute] + i * sward_attribute_width(attribute);
        sward_vec3_store(sward_vec3_unit(sward_vec3_of(value)), value);
    }
}

/* Exporters divide by zero where UVs have no area. The tangents can be made again. */
static void drop_broken_tangents(sward_primitive *p) {
    for (size_t i = 0; p->attributes[SWARD_TANGENT] && i < 4 * p->vertex_count; i++)
        if (!isfinite(p->attributes[SWARD_TANGENT][i]))
            sward_primitive_remove(p, SWARD_TANGENT);
}

static bool is_of_triangles(sward_gltf *g, sward_gltf_value json, uint32_t mode) {
    if (mode > FAN)
        return SWARD_GLTF_FAIL(g, json, "there is no mode %lu", (unsigned long)mode);
    if (mode < TRIANGLES && !g->has_skipped_lines)
        sward_host_warn(g->host, "points and lines are skipped");
    g->has_skipped_lines |= mode < TRIANGLES;
    return mode >= TRIANGLES;
}

/* False if it has no triangles, too. */
static bool read_primitive(sward_gltf *g, sward_gltf_value json, const sward_gltf_pose *pose,
                           sward_primitive *p) {
    const uint32_t mode = sward_gltf_whole(g, json, "mode", TRIANGLES);
    sward_gltf_vertices v = {json, sward_gltf_object(g, json, "attributes"), .count = 0};
    sward_gltf_accessor positions;
    if (!is_of_triangles(g, json, mode) || !sward_gltf_require(g, json, "attributes") ||
        !sward_gltf_unpack_draco(g, json) ||
        !sward_gltf_open_accessor(g, v.attributes, "POSITION", 3, 3, &positions))
        return false;
    v.count = positions.count;
    const bool has_triangles =
        read_triangles(g, json, mode, v.count, p) && choose_vertices(g, &v, p);
    if (has_triangles) {
        for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++)
            if (a != SWARD_TANGENT || p->attributes[SWARD_NORMAL])
                read_attribute(g, &v, a, p);
        sward_gltf_deform(g, pose, &v, p);
        make_unit(p, SWARD_NORMAL);
        make_unit(p, SWARD_TANGENT);
        drop_broken_tangents(p);
        p->extras = sward_gltf_extras(g, json);
        p->material = sward_gltf_use_material(
            g, sward_gltf_follow(g, json, "material", SWARD_GLTF_MATERIALS));
    }
    const bool is_read = has_triangles && sward_gltf_spend(g, json, sizeof *p) &&
                         (SWARD_PUSH(g->primitives, v) || SWARD_GLTF_FAIL_MEMORY(g));
    if (!is_read)
        sward_free(v.sources);
    return is_read;
}

uint32_t sward_gltf_add_mesh(sward_gltf *g, const sward_gltf_item *mesh,
                             const sward_gltf_pose *pose) {
    sward_model *model = g->model;
    sward_mesh made = {sward_gltf_name(g, mesh, "mesh"), (uint32_t)model->primitives.count, 0,
                       sward_gltf_extras(g, mesh->json)};
    sward_gltf_require(g, mesh->json, "primitives");
    for (sward_gltf_value at = sward_gltf_first(g, mesh->json, "primitives"); at && !g->failed;
         at = sward_json_next(at)) {
        sward_primitive p = {0};
        if (read_primitive(g, at, pose, &p) &&
            (SWARD_PUSH(model->primitives, p) || SWARD_GLTF_FAIL_MEMORY(g)))
            made.count++;
        else
            sward_primitive_destroy(&p);
    }
    return made.count && (SWARD_PUSH(model->meshes, made) || SWARD_GLTF_FAIL_MEMORY(g))
               ? (uint32_t)model->meshes.count - 1
               : SWARD_NONE;
}
