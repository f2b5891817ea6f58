/* OBJ has one UV set and no portable transform, so a material's leading map is baked into the UVs,
 * and only the maps that lie as it does are kept. */
#include "lib/formats/model_obj.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/short_float.h"
#include "lib/formats/model_image.h"
#include "lib/formats/obj_text.h"
#include "lib/texture/srgb.h"

typedef struct material_name {
    char text[sizeof(sward_name) + 32];
} material_name;

typedef struct obj_writer {
    const sward_model *model;
    material_name *names;
    sward_lookup taken;
    sward_buffer *out;
    bool has_colours;               /* readers want them on every vertex or on none */
    size_t positions, uvs, normals; /* written so far */
} obj_writer;

/* Null for a map that MTL cannot hold. */
static const char *keyword_of(sward_map_kind kind) {
    return kind == SWARD_COLOUR_MAP     ? "map_Kd"
           : kind == SWARD_NORMAL_MAP   ? "map_Bump"
           : kind == SWARD_EMISSION_MAP ? "map_Ke"
                                        : NULL;
}

static sward_map leading_map(const sward_model_material *m) {
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++)
        if (keyword_of(kind) && m->maps[kind].image != SWARD_NONE)
            return m->maps[kind];
    return sward_map_of(SWARD_NONE);
}

static bool is_kept(const sward_model_material *m, sward_map_kind kind) {
    const sward_map leader = leading_map(m);
    const sward_map *map = &m->maps[kind];
    return keyword_of(kind) && map->image != SWARD_NONE && map->uv_set == leader.uv_set &&
           sward_maps_share_transform(map, &leader);
}

void sward_model_obj_mark_images(const sward_model *model, bool *is_used) {
    for (size_t i = 0; i < model->materials.count; i++)
        for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++)
            if (is_kept(&model->materials.items[i], kind))
                is_used[model->materials.items[i].maps[kind].image] = true;
}

/* Faces find their material by name, so no two may share one. */
static void name_material(obj_writer *w, size_t index) {
    const char *own = w->model->materials.items[index].name.text;
    char *name = w->names[index].text;
    sward_buffer word = {0};
    sward_obj_name(&word, own[0] ? own : "material");
    w->out->failed |= word.failed;
    for (size_t tries = 0; !w->out->failed; tries++) {
        snprintf(name, sizeof *w->names, tries ? "%s-%zu" : "%s", word.items, index + tries);
        uint32_t *owner = sward_lookup_add(&w->taken, name, strlen(name));
        w->out->failed = !owner;
        if (owner && *owner == SWARD_NONE) {
            *owner = (uint32_t)index;
            break;
        }
    }
    sward_buffer_destroy(&word);
}

static void write_numbers(sward_buffer *out, const char *before, const float *values,
                          size_t count) {
    sward_buffer_text(out, before);
    for (size_t i = 0; i < count; i++)
        sward_obj_number(out, sward_short_float(values[i]));
}

/* MTL clamps both ways or neither. */
static void write_map(sward_buffer *out, const char *keyword, const sward_map *map,
                      const float *bump, const char *const *image_names) {
    sward_buffer_format(out, "\n%s", keyword);
    if (map->wrap[0] == SWARD_WRAP_CLAMP && map->wrap[1] == SWARD_WRAP_CLAMP)
        sward_buffer_text(out, " -clamp on");
    if (bump)
        write_numbers(out, " -bm", bump, 1);
    sward_buffer_text(out, " ");
    sward_obj_name(out, image_names[map->image]);
}

/* The shininess is on Blender's scale. */
static void write_material(sward_buffer *out, const sward_model_material *m, const char *name,
                           const char *const *image_names) {
    static const float shiniest = 1000;
    const bool is_opaque = m->alpha_mode == SWARD_OPAQUE;
    sward_buffer_format(out, "\nnewmtl %s", name);
    write_numbers(out, "\nKd", m->colour, 3);
    write_numbers(out, "\nKe", m->emission, 3);
    write_numbers(out, "\nd", &(float){is_opaque ? 1 : m->colour[3]}, 1);
    sward_buffer_text(out, "\nKs 0.5 0.5 0.5\nNs");
    sward_obj_fraction(out, shiniest * (1 - m->roughness) * (1 - m->roughness));
    write_numbers(out, "\nPr", &m->roughness, 1);
    /* With a map of metal, the number alone would be too high. */
    if (m->maps[SWARD_SURFACE_MAP].image == SWARD_NONE)
        write_numbers(out, "\nPm", &m->metal, 1);
    sward_buffer_format(out, "\nillum %d", m->is_unlit ? 0 : 2);
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++)
        if (is_kept(m, kind))
            write_map(out, keyword_of(kind), &m->maps[kind],
                      kind == SWARD_NORMAL_MAP ? &m->bump : NULL, image_names);
    if (!is_opaque && is_kept(m, SWARD_COLOUR_MAP))
        write_map(out, "map_d", &m->maps[SWARD_COLOUR_MAP], NULL, image_names);
    sward_buffer_text(out, "\n");
}

static void write_vector(sward_buffer *out, const char *before, sward_vec3 v) {
    write_numbers(out, before, (float[3]){v.x, v.y, v.z}, 3);
}

static void write_positions(obj_writer *w, const sward_primitive *p, const sward_transform *world) {
    const float *colours = p->attributes[SWARD_COLOUR];
    for (size_t i = 0; i < p->vertex_count; i++) {
        const sward_vec3 own = sward_vec3_of(p->attributes[SWARD_POSITION] + 3 * i);
        write_vector(w->out, "\nv", sward_transform_point(world, own));
        for (size_t c = 0; w->has_colours && c < 3; c++)
            sward_obj_fraction(w->out, colours ? sward_srgb_encode(colours[4 * i + c]) : 1);
    }
}

static bool write_uvs(obj_writer *w, const sward_primitive *p) {
    const sward_map map = leading_map(&w->model->materials.items[p->material]);
    const float *uvs = p->attributes[SWARD_UV + map.uv_set];
    for (size_t i = 0; uvs && i < p->vertex_count; i++) {
        float uv[2];
        sward_map_apply(&map, uvs + 2 * i, uv);
        write_numbers(w->out, "\nvt", (float[2]){uv[0], 1 - uv[1]}, 2);
    }
    return uvs != NULL;
}

static bool write_normals(obj_writer *w, const sward_primitive *p, const sward_transform *world) {
    const sward_transform turn = sward_transform_for_normals(world);
    const float *normals = p->attributes[SWARD_NORMAL];
    for (size_t i = 0; normals && i < p->vertex_count; i++)
        write_vector(
            w->out, "\nvn",
            sward_vec3_unit(sward_transform_vector(&turn, sward_vec3_of(normals + 3 * i))));
    return normals != NULL;
}

static void write_primitive(obj_writer *w, const sward_primitive *p, const sward_transform *world) {
    write_positions(w, p, world);
    const bool has_uvs = write_uvs(w, p);
    const bool has_normals = write_normals(w, p, world);
    const bool mirrors = sward_transform_mirrors(world);
    sward_buffer_format(w->out, "\nusemtl %s", w->names[p->material].text);
    for (size_t i = 0; i < p->index_count; i++) {
        const size_t corner = i % 3;
        const size_t vertex = 1 + (size_t)p->indices[mirrors && corner ? i + 3 - 2 * corner : i];
        sward_buffer_format(w->out, "%s %zu", corner ? "" : "\nf", w->positions + vertex);
        if (has_uvs)
            sward_buffer_format(w->out, "/%zu", w->uvs + vertex);
        if (has_normals)
            sward_buffer_format(w->out, "%s/%zu", has_uvs ? "" : "/", w->normals + vertex);
    }
    w->positions += p->vertex_count;
    w->uvs += has_uvs ? p->vertex_count : 0;
    w->normals += has_normals ? p->vertex_count : 0;
}

static void write_instance(obj_writer *w, const sward_model_node *node) {
    const sward_mesh *mesh = &w->model->meshes.items[node->mesh];
    sward_buffer_text(w->out, "\no ");
    sward_obj_name(w->out, node->name.text[0] ? node->name.text : "object");
    for (uint32_t i = 0; i < mesh->count; i++)
        write_primitive(w, &w->model->primitives.items[mesh->first + i], &node->world);
}

static bool check_size(const sward_model *model, sward_error *error) {
    uint64_t vertices = 0;
    for (size_t i = 0; i < model->nodes.count && vertices <= SWARD_OBJ_MAX_TRIANGLES; i++) {
        const uint32_t mesh = model->nodes.items[i].mesh;
        for (uint32_t k = 0; mesh != SWARD_NONE && k < model->meshes.items[mesh].count; k++)
            vertices += model->primitives.items[model->meshes.items[mesh].first + k].vertex_count;
    }
    return (vertices <= SWARD_OBJ_MAX_TRIANGLES &&
            model->triangle_count <= SWARD_OBJ_MAX_TRIANGLES) ||
           SWARD_FAIL(
               error,
               "the OBJ would have over %d triangles or vertices; write a GLB, which shares meshes",
               SWARD_OBJ_MAX_TRIANGLES);
}

bool sward_model_obj_write(const sward_model *model, const char *mtl_name,
                           const char *const *image_names, sward_buffer *obj, sward_buffer *mtl,
                           sward_error *error) {
    if (!check_size(model, error))
        return false;
    obj_writer w = {.model = model, .out = obj};
    w.names = sward_alloc(model->materials.count, sizeof *w.names);
    if (!w.names)
        return SWARD_FAIL_MEMORY(error);
    sward_buffer_text(mtl, "# Colours are in linear light.\n");
    for (size_t i = 0; i < model->materials.count; i++) {
        name_material(&w, i);
        write_material(mtl, &model->materials.items[i], w.names[i].text, image_names);
    }
    for (size_t i = 0; i < model->primitives.count; i++)
        w.has_colours |= model->primitives.items[i].attributes[SWARD_COLOUR] != NULL;
    sward_buffer_text(obj, "mtllib ");
    sward_obj_name(obj, mtl_name);
    for (size_t i = 0; !obj->failed && i < model->nodes.count; i++)
        if (model->nodes.items[i].mesh != SWARD_NONE)
            write_instance(&w, &model->nodes.items[i]);
    sward_buffer_text(obj, "\n");
    sward_free(w.names);
    sward_lookup_destroy(&w.taken);
    return (!obj->failed && !mtl->failed) || SWARD_FAIL_MEMORY(error);
}
