#include <string.h>

#include "lib/formats/json_text.h"
#include "lib/formats/model/gltf/numbers.h"
#include "lib/formats/model/gltf/writer.h"
#include "lib/model/tangents.h"

/* glTF takes only unit directions, a tangent's sign as 1 or -1, and colours from 0 to 1. */
static void mend(sward_attribute attribute, float value[4]) {
    if (attribute == SWARD_NORMAL || attribute == SWARD_TANGENT) {
        const sward_vec3 direction = sward_vec3_of(value);
        const sward_vec3 any = {attribute == SWARD_TANGENT, attribute == SWARD_NORMAL, 0};
        sward_vec3_store(isnormal(sward_vec3_length(direction)) ? sward_vec3_unit(direction) : any,
                         value);
        value[3] = value[3] < 0 ? -1 : 1;
    }
    for (size_t c = 0; attribute == SWARD_COLOUR && c < 4; c++)
        value[c] = sward_clampf(value[c], 0, 1);
}

/* One that the primitive lacks is written as zeros. */
static size_t add_attribute(sward_gltf_writer *w, const sward_primitive *p,
                            sward_attribute attribute) {
    const size_t width = sward_attribute_width(attribute);
    const sward_map *baked =
        attribute < SWARD_UV
            ? NULL
            : sward_gltf_baked_map(&w->model->materials.items[p->material], attribute - SWARD_UV);
    sward_bounds b = SWARD_NO_BOUNDS;
    for (size_t i = 0; i < p->vertex_count; i++) {
        float value[4] = {0};
        if (p->attributes[attribute])
            memcpy(value, p->attributes[attribute] + i * width, width * sizeof *value);
        if (baked)
            sward_map_apply(baked, value, value);
        mend(attribute, value);
        b = sward_bounds_with(b, sward_vec3_of(value));
        for (size_t c = 0; c < width; c++)
            sward_glb_add_float(&w->glb, value[c]);
    }
    const double bounds[6] = {b.min.x, b.min.y, b.min.z, b.max.x, b.max.y, b.max.z};
    return sward_glb_end_accessor(&w->glb, SWARD_GLB_FLOAT, width, p->vertex_count,
                                  attribute == SWARD_POSITION ? bounds : NULL);
}

size_t sward_gltf_write_indices(sward_glb *glb, const sward_primitive *p) {
    const bool are_short = p->vertex_count <= UINT16_MAX;
    for (size_t i = 0; i < p->index_count; i++)
        sward_glb_add_whole(glb, p->indices[i], are_short ? 2 : 4);
    return sward_glb_end_accessor(glb, are_short ? SWARD_GLB_UINT16 : SWARD_GLB_UINT32, 1,
                                  p->index_count, NULL);
}

/* UV sets are numbered with no gap, as far as any map needs. */
static bool is_wanted(const sward_model *model, const sward_primitive *p,
                      sward_attribute attribute) {
    if (attribute < SWARD_UV || p->ground.is_lines)
        return p->attributes[attribute] &&
               (attribute != SWARD_TANGENT || p->attributes[SWARD_NORMAL]);
    const sward_model_material *material = &model->materials.items[p->material];
    for (sward_attribute later = attribute; later < SWARD_ATTRIBUTES; later++)
        if (p->attributes[later])
            return true;
    for (const sward_map *map = material->maps; map < material->maps + SWARD_MAPS; map++)
        if (map->image != SWARD_NONE && SWARD_UV + map->uv_set >= attribute)
            return true;
    return false;
}

static void write_bytes(sward_glb *glb, const char *name, const uint8_t *values, size_t count,
                        sward_glb_component component, sward_buffer *out) {
    if (!values)
        return;
    sward_buffer_add(&glb->bytes, values, 4 * count);
    sward_json_key(out, name);
    sward_buffer_format(out, "%zu", sward_glb_end_accessor(glb, component, 4, count, NULL));
}

static void write_ground(sward_glb *glb, const sward_primitive *p, sward_buffer *out) {
    const sward_ground_data *ground = &p->ground;
    const size_t count = p->vertex_count;
    write_bytes(glb, "_MATERIAL_IDS", ground->material_ids, count, SWARD_GLB_UINT8, out);
    write_bytes(glb, "_MATERIAL_WEIGHTS", ground->material_weights, count, SWARD_GLB_FRACTION8,
                out);
    if (!ground->colours)
        return;
    for (const uint8_t *rgba = ground->colours; rgba < ground->colours + 4 * count; rgba += 4)
        sward_glb_add_colour(glb, rgba, rgba[3]);
    sward_json_key(out, sward_gltf_attribute_name(SWARD_COLOUR));
    sward_buffer_format(out, "%zu",
                        sward_glb_end_accessor(glb, SWARD_GLB_FRACTION16, 4, count, NULL));
}

static void write_primitive(sward_gltf_writer *w, const sward_primitive *p, sward_buffer *out) {
    enum { LINES = 1 };
    sward_json_comma(out);
    sward_buffer_format(out, "{\"%s\":%lu,\"indices\":%zu,\"attributes\":{",
                        p->ground.is_lines ? "mode" : "material",
                        (unsigned long)(p->ground.is_lines ? LINES : p->material),
                        sward_gltf_write_indices(&w->glb, p));
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++) {
        if (is_wanted(w->model, p, a)) {
            sward_json_key(out, sward_gltf_attribute_name(a));
            sward_buffer_format(out, "%zu", add_attribute(w, p, a));
        }
    }
    write_ground(&w->glb, p, out);
    sward_buffer_text(out, "}");
    sward_glb_extras(out, p->extras);
    sward_buffer_text(out, "}");
}

/* Without tangents, each reader would light a normal map in its own way. */
static void write_with_tangents(sward_gltf_writer *w, const sward_primitive *p, uint32_t uv_set,
                                sward_buffer *out) {
    const sward_attribute uvs = (sward_attribute)(SWARD_UV + uv_set);
    sward_primitive copy;
    if (sward_primitive_copy(p, &copy) && sward_primitive_give_normals(&copy) &&
        (copy.attributes[uvs] || sward_primitive_add(&copy, uvs)) &&
        sward_primitive_make_tangents(&copy, uv_set))
        write_primitive(w, &copy, out);
    else
        out->failed = true;
    sward_primitive_destroy(&copy);
}

bool sward_gltf_write_mesh(sward_gltf_writer *w) {
    const size_t mesh = w->meshes.count;
    if (mesh == w->model->meshes.count)
        return false;
    w->glb.bytes.failed |= !SWARD_PUSH(w->meshes, SWARD_NONE);
    if (w->glb.bytes.failed)
        return false;
    const sward_mesh *whole = &w->model->meshes.items[mesh];
    sward_buffer *out = NULL;
    for (uint32_t i = 0; i < whole->count; i++) {
        const sward_primitive *p = &w->model->primitives.items[whole->first + i];
        if (!p->index_count)
            continue;
        if (!out) {
            w->meshes.items[mesh] = (uint32_t)w->glb.counts[SWARD_GLB_MESHES];
            out = sward_glb_next_named(&w->glb, SWARD_GLB_MESHES, whole->name);
            sward_glb_extras(out, whole->extras);
            sward_buffer_text(out, ",\"primitives\":[");
        }
        const sward_map *bump =
            p->ground.is_lines ? NULL
                               : &w->model->materials.items[p->material].maps[SWARD_NORMAL_MAP];
        if (!bump || bump->image == SWARD_NONE ||
            (p->attributes[SWARD_NORMAL] && p->attributes[SWARD_TANGENT]))
            write_primitive(w, p, out);
        else
            write_with_tangents(w, p, bump->uv_set, out);
    }
    if (out)
        sward_buffer_text(out, "]}");
    return true;
}
