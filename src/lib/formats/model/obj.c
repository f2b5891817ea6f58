/* OBJ has one UV set and no portable transform, so a material's leading map is baked into the UVs,
 * and only the maps that lie as it does are kept. */
#include "lib/formats/model/obj.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/number.h"
#include "lib/base/short_float.h"
#include "lib/formats/model/model_image.h"
#include "lib/texture/srgb.h"

/* Neither format can quote, so a character that would be syntax becomes '_'. */
static void write_name(sward_buffer *out, const char *name) {
    for (const char *at = name; *at;) {
        const size_t length = sward_printable_length(at);
        const bool is_syntax = !length || strchr(" #\\", *at) || (at == name && *at == '-');
        sward_buffer_add(out, is_syntax ? "_" : at, is_syntax ? 1 : length);
        at += is_syntax ? 1 : length;
    }
}

/* These put a space first. A number reads back exactly. */
static void write_number(sward_buffer *out, double value) {
    const sward_number_text number = sward_number_write(value == 0 ? 0 : value);
    sward_buffer_text(out, " ");
    sward_buffer_text(out, number.text);
}

static void write_fraction(sward_buffer *out, double value) {
    write_number(out, round(value * 1e4) / 1e4);
}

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
static void name_material(sward_obj_writer *w, size_t index) {
    const char *own = w->model->materials.items[index].name;
    sward_buffer *name = &w->names.items[index];
    write_name(name, own[0] ? own : "material");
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
        write_number(out, sward_short_float(values[i]));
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
    write_name(out, image_names[map->image]);
}

/* The shininess is on Blender's scale. */
static void write_shading(sward_buffer *out, const sward_model_material *m) {
    static const float shiniest = 1000;
    write_numbers(out, "\nKe", m->emission, 3);
    write_numbers(out, "\nd", &(float){m->alpha_mode == SWARD_OPAQUE ? 1 : m->colour[3]}, 1);
    sward_buffer_text(out, "\nKs 0.5 0.5 0.5\nNs");
    write_fraction(out, shiniest * (1 - m->roughness) * (1 - m->roughness));
    write_numbers(out, "\nPr", &m->roughness, 1);
    /* With a map of metal, the number alone would be too high. */
    if (m->maps[SWARD_SURFACE_MAP].image == SWARD_NONE)
        write_numbers(out, "\nPm", &m->metal, 1);
    sward_buffer_format(out, "\nillum %d", m->is_unlit ? 0 : 2);
}

static void write_material(sward_buffer *out, const sward_model_material *m, const char *name,
                           const char *const *image_names) {
    sward_buffer_format(out, "\nnewmtl %s", name);
    write_numbers(out, "\nKd", m->colour, 3);
    if (m->is_matte)
        sward_buffer_text(out, "\nKs 0 0 0\nillum 1");
    else
        write_shading(out, m);
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++)
        if (is_kept(m, kind))
            write_map(out, keyword_of(kind), &m->maps[kind],
                      kind == SWARD_NORMAL_MAP ? &m->bump : NULL, image_names);
    if (m->alpha_mode != SWARD_OPAQUE && is_kept(m, SWARD_COLOUR_MAP))
        write_map(out, "map_d", &m->maps[SWARD_COLOUR_MAP], NULL, image_names);
    sward_buffer_text(out, "\n");
}

static void write_vector(sward_buffer *out, const char *before, sward_vec3 v) {
    write_numbers(out, before, (float[3]){v.x, v.y, v.z}, 3);
}

static void write_colour(const sward_obj_writer *w, const sward_primitive *p, size_t vertex) {
    const float *linear = p->attributes[SWARD_COLOUR];
    const uint8_t *srgb = p->ground.colours;
    for (size_t at = 4 * vertex; w->has_colours && at < 4 * vertex + 3; at++)
        write_fraction(w->out, srgb     ? srgb[at] / 255.0
                               : linear ? sward_srgb_encode(linear[at])
                                        : 1);
}

static void write_positions(sward_obj_writer *w, const sward_primitive *p,
                            const sward_transform *world) {
    const sward_ground_data *ground = &p->ground;
    for (size_t i = 0; i < p->vertex_count; i++) {
        sward_buffer_text(w->out, "\nv");
        if (!ground->world_positions) {
            const sward_vec3 own = sward_vec3_of(p->attributes[SWARD_POSITION] + 3 * i);
            write_vector(w->out, "", sward_transform_point(world, own));
        }
        for (size_t axis = 0; ground->world_positions && axis < 3; axis++)
            write_number(w->out, ground->world_positions[3 * i + axis]);
        write_colour(w, p, i);
        if (!ground->material_ids)
            continue;
        const uint8_t *ids = ground->material_ids + 4 * i;
        const uint8_t *weights = ground->material_weights + 4 * i;
        sward_buffer_format(w->out, "\n#vm %d %d %d", ids[0], ids[1], ids[2]);
        for (size_t k = 0; k < 3; k++)
            write_fraction(w->out, weights[k] / 255.0);
    }
}

static bool write_uvs(sward_obj_writer *w, const sward_primitive *p) {
    const double *exact = p->ground.exact_uvs;
    for (size_t i = 0; exact && i < p->vertex_count; i++) {
        sward_buffer_text(w->out, "\nvt");
        write_number(w->out, exact[2 * i]);
        write_number(w->out, 1 - exact[2 * i + 1]);
    }
    if (exact || p->ground.face_materials)
        return exact != NULL;
    const sward_map map = leading_map(&w->model->materials.items[p->material]);
    const float *uvs = p->attributes[SWARD_UV + map.uv_set];
    for (size_t i = 0; uvs && i < p->vertex_count; i++) {
        float uv[2];
        sward_map_apply(&map, uvs + 2 * i, uv);
        write_numbers(w->out, "\nvt", (float[2]){uv[0], 1 - uv[1]}, 2);
    }
    return uvs != NULL;
}

/* Gives their count. The ground's were made from bytes, so four decimals hold them. */
static size_t write_normals(sward_obj_writer *w, const sward_primitive *p,
                            const sward_transform *world) {
    const sward_transform turn = sward_transform_for_normals(world);
    const float *normals = p->attributes[SWARD_NORMAL];
    if (p->ground.faces_z)
        sward_buffer_text(w->out, "\nvn 0 0 1");
    for (size_t i = 0; normals && i < p->vertex_count; i++) {
        sward_buffer_text(w->out, "\nvn");
        if (!p->ground.world_positions)
            write_vector(
                w->out, "",
                sward_vec3_unit(sward_transform_vector(&turn, sward_vec3_of(normals + 3 * i))));
        for (size_t axis = 0; p->ground.world_positions && axis < 3; axis++)
            write_fraction(w->out, normals[3 * i + axis]);
    }
    return normals ? p->vertex_count : p->ground.faces_z;
}

/* How a primitive's corners are written. */
typedef struct face_format {
    bool has_uvs, mirrors;
    size_t normal_count;
} face_format;

static void write_corner(const sward_obj_writer *w, face_format format, size_t index) {
    char text[80];
    const size_t vertex = index + 1;
    int length = snprintf(text, sizeof text, " %zu", w->positions + vertex);
    if (format.has_uvs)
        length += snprintf(text + length, sizeof text - (size_t)length, "/%zu", w->uvs + vertex);
    if (format.normal_count)
        length += snprintf(text + length, sizeof text - (size_t)length, "%s/%zu",
                           format.has_uvs ? "" : "/",
                           w->normals + (format.normal_count > 1 ? vertex : 1));
    sward_buffer_add(w->out, text, (size_t)length);
}

static void write_faces(const sward_obj_writer *w, const sward_primitive *p, face_format format,
                        uint32_t material) {
    bool is_named = false;
    for (size_t face = 0; face < p->index_count / 3; face++) {
        const uint32_t *corners = p->indices + 3 * face;
        if (p->ground.face_materials && p->ground.face_materials[face] != material)
            continue;
        if (!is_named)
            sward_buffer_format(w->out, "\nusemtl %s", w->names.items[material].items);
        is_named = true;
        sward_buffer_text(w->out, "\nf");
        for (size_t i = 0; i < 3; i++)
            write_corner(w, format, corners[format.mirrors && i ? 3 - i : i]);
    }
}

/* A statement for each edge, since Blender 3.4 reads only the first edge of a polyline. */
static void write_lines(const sward_obj_writer *w, const sward_primitive *p) {
    for (size_t i = 0; i < p->index_count; i += 2)
        sward_buffer_format(w->out, "\nl %zu %zu", w->positions + 1 + p->indices[i],
                            w->positions + 1 + p->indices[i + 1]);
}

static void write_primitive(sward_obj_writer *w, const sward_primitive *p,
                            const sward_transform *world) {
    if (p->ground.material_ids && !w->positions)
        sward_buffer_text(w->out, "\ns 1\n# Each #vm line gives three material ids and their "
                                  "weights, for the vertex before it.");
    write_positions(w, p, world);
    face_format format = {.mirrors = sward_transform_mirrors(world)};
    if (p->ground.is_lines) {
        write_lines(w, p);
    } else {
        format.has_uvs = write_uvs(w, p);
        format.normal_count = write_normals(w, p, world);
        for (uint32_t i = 0; p->ground.face_materials && i < w->names.count; i++)
            write_faces(w, p, format, i);
        if (!p->ground.face_materials)
            write_faces(w, p, format, p->material);
    }
    w->positions += p->vertex_count;
    w->uvs += format.has_uvs ? p->vertex_count : 0;
    w->normals += format.normal_count;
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

bool sward_model_obj_check_size(const sward_model *model, sward_error *error) {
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

void sward_obj_write_start(sward_obj_writer *w, const char *mtl_name) {
    const sward_model *model = w->model;
    for (size_t i = 0; i < model->primitives.count; i++) {
        const sward_primitive *p = &model->primitives.items[i];
        w->has_colours |= p->attributes[SWARD_COLOUR] || p->ground.colours;
    }
    sward_buffer_text(w->mtl, "# Colours are in linear light.\n");
    sward_buffer_text(w->out, "mtllib ");
    write_name(w->out, mtl_name);
    write_copyright(w->out, model->copyright);
}

static void write_new_materials(sward_obj_writer *w) {
    for (size_t i = w->names.count; !w->out->failed && i < w->model->materials.count; i++) {
        w->out->failed = !SWARD_PUSH(w->names, (sward_buffer){0});
        if (!w->out->failed)
            name_material(w, i);
        if (!w->out->failed)
            write_material(w->mtl, &w->model->materials.items[i], w->names.items[i].items,
                           w->image_names);
    }
}

bool sward_obj_write_primitive(sward_obj_writer *w) {
    const sward_model *model = w->model;
    write_new_materials(w);
    for (; !w->out->failed && w->node < model->nodes.count; w->node++, w->primitive = 0) {
        const sward_model_node *node = &model->nodes.items[w->node];
        const sward_mesh mesh =
            node->mesh == SWARD_NONE ? (sward_mesh){0} : model->meshes.items[node->mesh];
        if (w->primitive < mesh.count) {
            if (!w->primitive) {
                sward_buffer_text(w->out, "\no ");
                write_name(w->out, node->name[0] ? node->name : "object");
            }
            write_primitive(w, &model->primitives.items[mesh.first + w->primitive++], &node->world);
            return true;
        }
        if (w->node + 1 == model->nodes.count)
            break;
    }
    return false;
}

bool sward_obj_write_end(sward_obj_writer *w, sward_error *error) {
    while (sward_obj_write_primitive(w))
        continue;
    sward_buffer_text(w->out, "\n");
    return (!w->out->failed && !w->mtl->failed) || SWARD_FAIL_MEMORY(error);
}

void sward_obj_writer_destroy(sward_obj_writer *w) {
    for (size_t i = 0; i < w->names.count; i++)
        sward_buffer_destroy(&w->names.items[i]);
    sward_free(w->names.items);
    sward_lookup_destroy(&w->taken);
    *w = (sward_obj_writer){0};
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
