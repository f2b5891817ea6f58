/* OBJ has one UV set and no portable transform, so a material's leading map is baked into the UVs,
 * and only the maps that lie as it does are kept. */
#include "lib/formats/model_obj.h"

#include <string.h>

#include "lib/base/short_float.h"
#include "lib/formats/model_image.h"
#include "lib/formats/obj_text.h"
#include "lib/texture/srgb.h"

typedef struct obj_writer {
    const sward_model *model;
    sward_buffer *names; /* by material */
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
    const char *own = w->model->materials.items[index].name;
    sward_buffer *name = &w->names[index];
    sward_obj_name(name, own[0] ? own : "material");
    const size_t length = name->count;
    for (size_t tries = 0; !w->out->failed; tries++) {
        name->count = length;
        if (tries)
            sward_buffer_format(name, "-%zu", index + tries);
        uint32_t *owner =
            name->failed ? NULL : sward_lookup_add(&w->taken, name->items, name->count);
        w->out->failed = !owner;
        if (owner && *owner == SWARD_NONE) {
            *owner = (uint32_t)index;
            break;
        }
    }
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
    sward_buffer_format(w->out, "\nusemtl %s", w->names[p->material].items);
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
    sward_obj_name(w->out, node->name[0] ? node->name : "object");
    for (uint32_t i = 0; i < mesh->count; i++)
        write_primitive(w, &w->model->primitives.items[mesh->first + i], &node->world);
}

/* A backslash at its end would join the next line to the comment. */
static void write_copyright(sward_buffer *out, const char *copyright) {
    if (!copyright)
        return;
    sward_buffer_text(out, "\n" SWARD_OBJ_COPYRIGHT);
    const size_t start = out->count;
    sward_buffer_format(out, "%s%s", copyright, strchr(copyright, '\\') ? " " : "");
    if (!out->failed)
        sward_make_printable(out->items + start);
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
        if (!obj->failed)
            write_material(mtl, &model->materials.items[i], w.names[i].items, image_names);
    }
    for (size_t i = 0; i < model->primitives.count; i++)
        w.has_colours |= model->primitives.items[i].attributes[SWARD_COLOUR] != NULL;
    sward_buffer_text(obj, "mtllib ");
    sward_obj_name(obj, mtl_name);
    write_copyright(obj, model->copyright);
    for (size_t i = 0; !obj->failed && i < model->nodes.count; i++)
        if (model->nodes.items[i].mesh != SWARD_NONE)
            write_instance(&w, &model->nodes.items[i]);
    sward_buffer_text(obj, "\n");
    for (size_t i = 0; i < model->materials.count; i++)
        sward_buffer_destroy(&w.names[i]);
    sward_free(w.names);
    sward_lookup_destroy(&w.taken);
    return (!obj->failed && !mtl->failed) || SWARD_FAIL_MEMORY(error);
}

bool sward_model_obj_loses_wrap(const sward_model_material *material) {
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++) {
        const sward_wrap_mode *wrap = material->maps[kind].wrap;
        if (is_kept(material, kind) && (wrap[0] != wrap[1] || wrap[0] == SWARD_WRAP_MIRROR))
            return true;
    }
    return false;
}

static void list_material_losses(const sward_model_material *m, sward_losses *losses) {
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++) {
        const sward_map *map = &m->maps[kind];
        if (is_kept(m, kind))
            sward_losses_add_if(losses, map->is_nearest, "the nearest filter");
        else if (map->image != SWARD_NONE)
            sward_losses_add(losses, "%s maps", sward_map_noun(kind));
    }
    sward_losses_add_if(losses,
                        m->alpha_mode == SWARD_MASKED &&
                            m->cutoff != sward_model_material_defaults().cutoff,
                        "alpha cutoffs");
}

static void list_vertex_losses(const sward_model *model, const sward_primitive *p,
                               sward_losses *losses) {
    const uint32_t kept = leading_map(&model->materials.items[p->material]).uv_set;
    for (uint32_t set = 0; set < SWARD_UV_SETS; set++)
        sward_losses_add_if(losses, set != kept && p->attributes[SWARD_UV + set], "other UV sets");
    sward_losses_add_if(losses, p->attributes[SWARD_TANGENT], "tangents");
    bool has_alpha = false;
    for (size_t i = 0; p->attributes[SWARD_COLOUR] && i < p->vertex_count; i++)
        has_alpha |= p->attributes[SWARD_COLOUR][4 * i + 3] < 1;
    sward_losses_add_if(losses, has_alpha, "the alpha of vertex colours");
}

void sward_model_obj_list_losses(const sward_model *model, sward_losses *losses) {
    sward_losses_add_if(losses, model->cameras.count, "cameras");
    sward_losses_add_if(losses, model->lights.count, "lights");
    sward_losses_add_if(losses, sward_model_has_extras(model), "extras");
    for (size_t i = 0; i < model->nodes.count; i++) {
        const sward_model_node *node = &model->nodes.items[i];
        sward_losses_add_if(losses, node->parent != SWARD_NONE || node->mesh == SWARD_NONE,
                            "the node tree");
    }
    const sward_model_material *materials = model->materials.items;
    for (size_t i = 0; i < model->materials.count; i++) {
        list_material_losses(&materials[i], losses);
        /* An engine has one setting for all of an OBJ's faces. */
        sward_losses_add_if(losses, materials[i].is_double_sided != materials->is_double_sided,
                            "which materials are two-sided");
    }
    for (size_t i = 0; i < model->primitives.count; i++)
        list_vertex_losses(model, &model->primitives.items[i], losses);
}
