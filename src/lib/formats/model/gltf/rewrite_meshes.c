/* New UVs in an original's meshes. Where they split or add vertices, all else that a vertex has
 * goes along: joints, weights, morph targets and the user's own attributes. */
#include <string.h>

#include "lib/formats/json_text.h"
#include "lib/formats/model/gltf/accessor.h"
#include "lib/formats/model/gltf/numbers.h"
#include "lib/formats/model/gltf/rewriter.h"

/* Primitives may share one long run of vertices. Past this much waste, each gets a run of its own.
 */
enum { MOST_ELEMENTS_A_VERTEX = 4 };

/* A primitive as it was read, and as it is now. */
typedef struct remapping {
    const sward_gltf_vertices *was;
    const sward_primitive *now;
    bool is_rebuilt; /* otherwise its indices and other accessors still serve */
} remapping;

static bool starts_with(const char *text, const char *start) {
    return !strncmp(text, start, strlen(start));
}

static void blend(const remapping *m, const sward_gltf_accessor *from, size_t vertex,
                  bool may_blend, float value[4]) {
    const sward_vertex_origin *origin = &m->now->origins[vertex];
    sward_gltf_get_floats(from, m->was->sources[origin->vertices[0]], value);
    for (size_t k = 0; may_blend && origin->weights[0] < 1 && k < 3; k++) {
        float part[4];
        sward_gltf_get_floats(from, m->was->sources[origin->vertices[k]], part);
        for (size_t c = 0; c < from->width; c++)
            value[c] = (k ? value[c] : 0) + origin->weights[k] * part[c];
    }
}

/* Gives the new accessor of an attribute, or of a morph target's changes to it. */
static size_t gather(sward_gltf_rewriter *r, const remapping *m, sward_gltf_value holder,
                     const char *name) {
    sward_gltf_accessor from;
    if (!sward_gltf_require(&r->g, holder, name) ||
        !sward_gltf_open_accessor(&r->g, holder, name, 1, 4, &from) ||
        !sward_gltf_holds_enough(&r->g, &from, m->was->count))
        return 0;
    const bool is_joints = starts_with(name, "JOINTS_");
    const bool may_blend = !is_joints && !starts_with(name, "WEIGHTS_") && name[0] != '_';
    const bool is_unit =
        holder == m->was->attributes && (!strcmp(name, "NORMAL") || !strcmp(name, "TANGENT"));
    sward_bounds b = SWARD_NO_BOUNDS;
    for (size_t i = 0; i < m->now->vertex_count; i++) {
        float value[4] = {0};
        blend(m, &from, i, may_blend, value);
        if (is_unit && (m->now->origins[i].weights[0] < 1 || from.is_normalised)) {
            sward_vec3_store(sward_vec3_unit(sward_vec3_of(value)), value);
            value[3] = value[3] < 0 ? -1 : 1;
        }
        b = sward_bounds_with(b, sward_vec3_of(value));
        for (size_t c = 0; c < from.width; c++) {
            if (is_joints)
                sward_glb_add_whole(&r->w.glb, (uint32_t)sward_clampf(value[c], 0, UINT16_MAX), 2);
            else
                sward_glb_add_float(&r->w.glb, value[c]);
        }
    }
    const double bounds[6] = {b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z};
    return sward_glb_end_accessor(&r->w.glb, is_joints ? SWARD_GLB_UINT16 : SWARD_GLB_FLOAT,
                                  from.width, m->now->vertex_count,
                                  strcmp(name, "POSITION") == 0 ? bounds : NULL);
}

static size_t add_uvs(sward_gltf_rewriter *r, const remapping *m, const float *uvs) {
    const size_t count = m->is_rebuilt ? m->now->vertex_count : m->was->count;
    float(*placed)[2] = sward_gltf_alloc(&r->g, m->was->primitive, count, sizeof *placed);
    for (size_t i = 0; placed && i < m->now->vertex_count; i++)
        memcpy(placed[m->is_rebuilt ? i : m->was->sources[m->now->origins[i].vertices[0]]],
               uvs + 2 * i, sizeof *placed);
    for (size_t i = 0; placed && i < 2 * count; i++)
        sward_glb_add_float(&r->w.glb, placed[i / 2][i % 2]);
    sward_free(placed);
    return sward_glb_end_accessor(&r->w.glb, SWARD_GLB_FLOAT, 2, count, NULL);
}

/* Writes the sets that the material reads, and gives a bit for each such attribute. A texgen makes
 * only the first, for all the maps. */
static uint32_t write_uvs(sward_gltf_rewriter *r, const remapping *m, sward_buffer *out) {
    const uint32_t material = m->now->material;
    uint32_t written = 0;
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++) {
        const sward_map *map = sward_gltf_map_has_changed(r, material, kind)
                                   ? &r->w.model->materials.items[material].maps[kind]
                                   : &r->original->materials[material].maps[kind];
        const sward_attribute set = (sward_attribute)(SWARD_UV + map->uv_set);
        const float *uvs = m->now->attributes[m->now->attributes[set] ? set : SWARD_UV];
        if (map->image == SWARD_NONE || !uvs || written & 1U << set)
            continue;
        written |= 1U << set;
        sward_json_key(out, sward_gltf_attribute_name(set));
        sward_buffer_format(out, "%zu", add_uvs(r, m, uvs));
    }
    return written;
}

/* Closes the object too. `skipped` has a bit for each attribute that is to be left out. */
static void carry(sward_gltf_rewriter *r, const remapping *m, sward_gltf_value holder,
                  uint32_t skipped, sward_buffer *out) {
    for (sward_gltf_value at = sward_json_first(sward_gltf_as(&r->g, holder, SWARD_JSON_OBJECT));
         at; at = sward_json_next(at)) {
        const char *name = sward_json_name(&r->g.tree, at);
        bool is_skipped = false;
        for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++)
            is_skipped |= skipped & 1U << a && !strcmp(name, sward_gltf_attribute_name(a));
        if (is_skipped)
            continue;
        sward_json_key(out, name);
        if (m->is_rebuilt)
            sward_buffer_format(out, "%zu", gather(r, m, holder, name));
        else
            sward_json_copy(&r->g.tree, at, false, out);
    }
    sward_buffer_text(out, "}");
}

static void write_remapped(sward_gltf_rewriter *r, const remapping *m, sward_buffer *out) {
    /* Tangents for the old UVs would light a normal map wrongly, and a reader can make new ones. */
    const bool is_bumpy =
        r->w.model->materials.items[m->now->material].maps[SWARD_NORMAL_MAP].image != SWARD_NONE;
    const uint32_t stale = is_bumpy ? 1U << SWARD_TANGENT : 0;
    sward_json_key(out, "attributes");
    sward_buffer_text(out, "{");
    carry(r, m, m->was->attributes, stale | write_uvs(r, m, out), out);
    sward_gltf_value first = sward_gltf_first(&r->g, m->was->primitive, "targets");
    for (sward_gltf_value at = first; at; at = sward_json_next(at)) {
        sward_buffer_text(out, at == first ? ",\"targets\":[{" : ",{");
        carry(r, m, at, stale, out);
    }
    sward_buffer_text(out, first ? "]" : "");
    if (m->is_rebuilt)
        sward_buffer_format(out, ",\"indices\":%zu", sward_gltf_write_indices(&r->w.glb, m->now));
    sward_gltf_value extensions = sward_gltf_object(&r->g, m->was->primitive, "extensions");
    if (extensions &&
        extensions->count > (sward_json_member(&r->g.tree, extensions, SWARD_GLTF_DRACO) != NULL)) {
        sward_buffer_text(out, ",\"extensions\":{");
        SWARD_GLTF_COPY_EXCEPT(r, extensions, out, SWARD_GLTF_DRACO);
        sward_buffer_text(out, "}");
    }
    SWARD_GLTF_COPY_EXCEPT(r, m->was->primitive, out, "attributes", "targets", "extensions",
                           m->is_rebuilt ? "indices" : NULL, "mode");
}

/* `m` is null for one that has no triangles. */
static void write_primitive(sward_gltf_rewriter *r, sward_gltf_value json, const remapping *m,
                            sward_buffer *out) {
    sward_json_comma(out);
    sward_buffer_text(out, "{");
    if (m && m->now->origins)
        write_remapped(r, m, out);
    else
        SWARD_GLTF_COPY_EXCEPT(r, json, out, NULL);
    if (m && r->plain_material != SWARD_NONE && !sward_json_member(&r->g.tree, json, "material"))
        sward_buffer_format(out, ",\"material\":%lu", (unsigned long)r->plain_material);
    sward_buffer_text(out, "}");
}

static uint32_t mesh_of(const sward_gltf_rewriter *r, const sward_gltf_instance *instance) {
    return r->w.model->nodes.items[instance->holder].mesh;
}

static void write_mesh(sward_gltf_rewriter *r, const sward_gltf_instance *instance) {
    const sward_model *model = r->w.model;
    const sward_mesh *mesh = &model->meshes.items[mesh_of(r, instance)];
    sward_gltf_value json = r->g.lists[SWARD_GLTF_MESHES].items[instance->mesh].json;
    r->w.meshes.items[mesh_of(r, instance)] = (uint32_t)r->w.glb.counts[SWARD_GLB_MESHES];
    sward_buffer *out = sward_glb_next(&r->w.glb, SWARD_GLB_MESHES);
    sward_buffer_text(out, "{\"primitives\":[");
    uint32_t next = 0;
    for (sward_gltf_value at = sward_gltf_first(&r->g, json, "primitives"); at;
         at = sward_json_next(at)) {
        if (next == mesh->count ||
            r->g.primitives.items[instance->first_primitive + next].primitive != at) {
            write_primitive(r, at, NULL, out);
            continue;
        }
        remapping m = {&r->g.primitives.items[instance->first_primitive + next],
                       .now = &model->primitives.items[mesh->first + next]};
        m.is_rebuilt = m.now->vertex_count != m.was->used ||
                       sward_gltf_extension(&r->g, at, SWARD_GLTF_DRACO) ||
                       m.was->count / MOST_ELEMENTS_A_VERTEX > m.was->used;
        write_primitive(r, at, &m, out);
        next++;
    }
    sward_buffer_text(out, "]");
    SWARD_GLTF_COPY_EXCEPT(r, json, out, "primitives");
    sward_buffer_text(out, "}");
}

static bool is_remapped(const sward_model *model, uint32_t mesh) {
    bool is_so = false;
    for (uint32_t k = 0; k < model->meshes.items[mesh].count; k++)
        is_so |= model->primitives.items[model->meshes.items[mesh].first + k].origins != NULL;
    return is_so;
}

/* A mesh's first instance keeps its index, and any other with UVs of its own gets a copy. `firsts`
 * is by the file's mesh, and `moved` gets the copy for each such node. */
static void write_meshes(sward_gltf_rewriter *r, uint32_t *firsts, uint32_t *moved) {
    const sward_gltf_instance *instances = r->g.instances.items;
    for (size_t i = r->g.instances.count; i--;)
        firsts[instances[i].mesh] = (uint32_t)i;
    for (uint32_t i = 0; i < r->g.lists[SWARD_GLTF_MESHES].count; i++) {
        if (firsts[i] != SWARD_NONE)
            write_mesh(r, &instances[firsts[i]]);
        else
            sward_json_copy(&r->g.tree, r->g.lists[SWARD_GLTF_MESHES].items[i].json, false,
                            sward_glb_next(&r->w.glb, SWARD_GLB_MESHES));
    }
    for (size_t i = 0; i < r->g.instances.count; i++) {
        const uint32_t mesh = mesh_of(r, &instances[i]);
        if (r->w.meshes.items[mesh] == SWARD_NONE && is_remapped(r->w.model, mesh))
            write_mesh(r, &instances[i]);
        if (r->w.meshes.items[mesh] != instances[i].mesh)
            moved[instances[i].node] = r->w.meshes.items[mesh];
    }
}

void sward_gltf_rewrite_meshes(sward_gltf_rewriter *r) {
    while (!r->w.glb.bytes.failed && r->w.meshes.count < r->w.model->meshes.count)
        r->w.glb.bytes.failed = !SWARD_PUSH(r->w.meshes, SWARD_NONE);
    if (r->w.glb.bytes.failed)
        return;
    const uint32_t node_count = r->g.lists[SWARD_GLTF_NODES].count;
    uint32_t *firsts = sward_gltf_make_numbers(r->g.lists[SWARD_GLTF_MESHES].count);
    uint32_t *moved = sward_gltf_make_numbers(node_count);
    if ((firsts && moved) || SWARD_GLTF_FAIL_MEMORY(&r->g))
        write_meshes(r, firsts, moved);
    for (uint32_t i = 0; moved && i < node_count; i++) {
        sward_buffer *out = sward_glb_next(&r->w.glb, SWARD_GLB_NODES);
        sward_buffer_text(out, "{");
        if (moved[i] != SWARD_NONE)
            sward_buffer_format(out, "\"mesh\":%lu", (unsigned long)moved[i]);
        SWARD_GLTF_COPY_EXCEPT(r, r->g.lists[SWARD_GLTF_NODES].items[i].json, out,
                               moved[i] != SWARD_NONE ? "mesh" : NULL);
        sward_buffer_text(out, "}");
    }
    sward_free(firsts);
    sward_free(moved);
}
