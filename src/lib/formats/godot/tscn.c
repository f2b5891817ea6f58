#include "lib/formats/godot/tscn.h"

#include <stdio.h>
#include <string.h>

#include "lib/base/bytes.h"
#include "lib/base/number.h"
#include "lib/base/short_float.h"
#include "lib/formats/godot/stex.h"
#include "lib/texture/srgb.h"

/* Godot's Mesh.ARRAY_FORMAT_*, with ARRAY_COMPRESS_* for those that are bytes. UVs stay floats,
 * which is why surfaces are written packed: Godot would pack plain arrays' UVs as half floats. */
enum {
    HAS_POSITIONS = 1,
    HAS_NORMALS = 2 | 2 << 9,
    HAS_TANGENTS = 4 | 4 << 9,
    HAS_COLOURS = 8 | 8 << 9,
    HAS_UVS = 16,
    HAS_INDICES = 256,
};

enum { TRIANGLES = 4 };

void sward_tscn_begin(sward_tscn *scene, const char *const *texture_files, size_t count) {
    sward_buffer_text(scene->out, "[gd_scene format=2]\n\n");
    for (size_t i = 0; i < count; i++) {
        if (texture_files[i])
            sward_tscn_file(scene, "StreamTexture", texture_files[i]);
        else
            scene->file_count++;
    }
}

bool sward_tscn_end(sward_tscn *scene, sward_error *error) {
    sward_buffer_add(scene->out, scene->nodes.items, scene->nodes.count);
    const bool has_failed = scene->nodes.failed || scene->out->failed;
    sward_buffer_destroy(&scene->nodes);
    return !has_failed || SWARD_FAIL_MEMORY(error);
}

uint32_t sward_tscn_file(sward_tscn *scene, const char *type, const char *name) {
    sward_buffer_format(scene->out, "[ext_resource path=\"%s\" type=\"%s\" id=%lu]\n", name, type,
                        (unsigned long)++scene->file_count);
    return scene->file_count;
}

uint32_t sward_tscn_resource(sward_tscn *scene, const char *type) {
    sward_buffer_format(scene->out, "\n[sub_resource type=\"%s\" id=%lu]\n", type,
                        (unsigned long)++scene->resource_count);
    return scene->resource_count;
}

void sward_tscn_node(sward_tscn *scene, const char *type, const char *name, const char *parent) {
    sward_buffer_text(&scene->nodes, "\n[node name=\"");
    while (*name) {
        const size_t length = sward_printable_length(name);
        const bool is_syntax = !length || strchr(".:@/\"%\\", *name);
        sward_buffer_add(&scene->nodes, is_syntax ? "_" : name, is_syntax ? 1 : length);
        name += is_syntax ? 1 : length;
    }
    sward_buffer_format(&scene->nodes, "\" type=\"%s\"", type);
    if (parent)
        sward_buffer_format(&scene->nodes, " parent=\"%s\"", parent);
    sward_buffer_text(&scene->nodes, "]\n");
}

void sward_tscn_numbered_node(sward_tscn *scene, const char *type, const char *name, size_t number,
                              const char *parent) {
    char numbered[96];
    snprintf(numbered, sizeof numbered, "%.64s-%zu", name, number);
    sward_tscn_node(scene, type, numbered, parent);
}

void sward_tscn_number(sward_buffer *out, float value) {
    if (out->count && !strchr("( ", out->items[out->count - 1]))
        sward_buffer_text(out, ",");
    sward_buffer_text(out, sward_number_write(sward_short_float(value)).text);
}

void sward_tscn_vector(sward_buffer *out, sward_vec3 v) {
    sward_tscn_number(out, v.x);
    sward_tscn_number(out, v.y);
    sward_tscn_number(out, v.z);
}

void sward_tscn_property(sward_buffer *out, const char *name, const char *type, const float *values,
                         size_t count) {
    sward_buffer_format(out, "%s = %s%s", name, type, *type ? "(" : "");
    for (size_t i = 0; i < count; i++)
        sward_tscn_number(out, values[i]);
    sward_buffer_text(out, *type ? ")\n" : "\n");
}

void sward_tscn_matrix(sward_buffer *out, const sward_transform *transform) {
    sward_tscn_vector(out, (sward_vec3){transform->x.x, transform->y.x, transform->z.x});
    sward_tscn_vector(out, (sward_vec3){transform->x.y, transform->y.y, transform->z.y});
    sward_tscn_vector(out, (sward_vec3){transform->x.z, transform->y.z, transform->z.z});
    sward_tscn_vector(out, transform->origin);
}

void sward_tscn_transform(sward_buffer *out, const sward_transform *transform) {
    sward_buffer_text(out, "transform = Transform(");
    sward_tscn_matrix(out, transform);
    sward_buffer_text(out, ")\n");
}

/* Surfaces */

static uint32_t format_of(const sward_primitive *p) {
    const bool has_ids = p->ground.material_ids != NULL;
    return HAS_POSITIONS | HAS_INDICES | (p->attributes[SWARD_NORMAL] ? HAS_NORMALS : 0U) |
           (p->attributes[SWARD_TANGENT] ? HAS_TANGENTS : 0U) |
           (has_ids || p->ground.colours || p->attributes[SWARD_COLOUR] ? HAS_COLOURS : 0U) |
           (has_ids || p->attributes[SWARD_UV] ? HAS_UVS : 0U);
}

static void pack_direction(sward_buffer *bytes, const float *values, size_t count) {
    for (size_t i = 0; i < 4; i++)
        sward_buffer_whole(bytes, i < count ? (uint32_t)lrintf(values[i] * INT8_MAX) : 0, 1);
}

static void pack_colour(sward_buffer *bytes, const sward_primitive *p, size_t vertex) {
    const uint8_t *ready = p->ground.material_ids ? p->ground.material_ids : p->ground.colours;
    if (ready) {
        sward_buffer_add(bytes, ready + 4 * vertex, 4);
        return;
    }
    const float *linear = p->attributes[SWARD_COLOUR] + 4 * vertex;
    for (size_t c = 0; c < 4; c++) {
        const double value = sward_clamp(c < 3 ? sward_srgb_encode(linear[c]) : linear[c], 0, 1);
        sward_buffer_whole(bytes, (uint32_t)lrint(value * UINT8_MAX), 1);
    }
}

static void pack_uv(sward_buffer *bytes, const sward_tscn_surface *surface, size_t vertex) {
    const sward_primitive *p = surface->primitive;
    if (p->ground.material_ids) {
        for (size_t i = 0; i < 2; i++)
            sward_buffer_f32(bytes, (float)p->ground.material_weights[4 * vertex + i] / UINT8_MAX);
        return;
    }
    const float *uv = p->attributes[SWARD_UV] + 2 * vertex;
    sward_buffer_f32(bytes, uv[0]);
    sward_buffer_f32(bytes, surface->has_padded_texture ? sward_stex_padded_v(uv[1]) : uv[1]);
}

static sward_bounds pack_vertices(sward_buffer *bytes, const sward_tscn_surface *surface) {
    const sward_primitive *p = surface->primitive;
    const uint32_t format = format_of(p);
    sward_bounds bounds = SWARD_NO_BOUNDS;
    for (size_t i = 0; i < p->vertex_count; i++) {
        const sward_vec3 at = sward_transform_point(
            &surface->place, sward_vec3_of(p->attributes[SWARD_POSITION] + 3 * i));
        bounds = sward_bounds_with(bounds, at);
        sward_buffer_f32(bytes, at.x);
        sward_buffer_f32(bytes, at.y);
        sward_buffer_f32(bytes, at.z);
        if (format & HAS_NORMALS)
            pack_direction(bytes, p->attributes[SWARD_NORMAL] + 3 * i, 3);
        if (format & HAS_TANGENTS)
            pack_direction(bytes, p->attributes[SWARD_TANGENT] + 4 * i, 4);
        if (format & HAS_COLOURS)
            pack_colour(bytes, p, i);
        if (format & HAS_UVS)
            pack_uv(bytes, surface, i);
    }
    return bounds;
}

static void pack_indices(sward_buffer *bytes, const sward_primitive *p) {
    for (size_t i = 0; i < p->index_count; i++)
        sward_buffer_whole(bytes, p->indices[sward_tscn_corner(i)],
                           p->vertex_count > UINT16_MAX ? 4 : 2);
}

/* Empties `bytes`. */
static void write_bytes(sward_buffer *out, const char *key, sward_buffer *bytes) {
    sward_buffer_format(out, "\"%s\": PoolByteArray(", key);
    for (size_t i = 0; i < bytes->count; i++) {
        const uint8_t byte = (uint8_t)bytes->items[i];
        const char text[] = {(char)('0' + byte / 100), (char)('0' + byte / 10 % 10),
                             (char)('0' + byte % 10), ','};
        const size_t first = byte >= 100 ? 0 : byte >= 10 ? 1 : 2;
        sward_buffer_add(out, text + first, 3 - first + (i + 1 < bytes->count));
    }
    sward_buffer_text(out, "),\n");
    out->failed |= bytes->failed;
    sward_buffer_destroy(bytes);
}

void sward_tscn_add_surface(sward_tscn *scene, uint32_t index, const sward_tscn_surface *surface) {
    const sward_primitive *p = surface->primitive;
    sward_buffer *out = scene->out;
    sward_buffer bytes = {0};
    sward_buffer_format(out, "surfaces/%lu = {\n", (unsigned long)index);
    const sward_bounds bounds = pack_vertices(&bytes, surface);
    write_bytes(out, "array_data", &bytes);
    pack_indices(&bytes, p);
    write_bytes(out, "array_index_data", &bytes);
    if (surface->material)
        sward_buffer_format(out, "\"material\": SubResource(%lu),\n",
                            (unsigned long)surface->material);
    sward_buffer_text(out, "\"aabb\": AABB(");
    sward_tscn_vector(out, bounds.min);
    sward_tscn_vector(out, sward_vec3_sub(bounds.max, bounds.min));
    sward_buffer_format(out,
                        "),\n\"format\": %lu,\n\"primitive\": %d,\n\"vertex_count\": %zu,\n"
                        "\"index_count\": %zu\n}\n",
                        (unsigned long)format_of(p), TRIANGLES, p->vertex_count, p->index_count);
}
