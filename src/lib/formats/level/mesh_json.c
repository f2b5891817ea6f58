#include "lib/formats/level/mesh_json.h"

#include "lib/formats/json_text.h"

static void write_pair(sward_buffer *out, sward_point pair) {
    sward_json_number(out, pair.x);
    sward_json_number(out, pair.y);
}

static void write_batch(sward_buffer *out, const sward_flat_batch *batch, double scale) {
    const sward_flat_vertex *vertices = batch->vertices.items;
    const sward_wrap wrap = batch->wrap;
    static const char *const roles[] = {"fill", "border", "decoration", "backdrop"};
    const sward_flat_rounding rounding = sward_flat_rounding_of(batch, scale);
    sward_buffer_format(out, "{\"role\":\"%s\",\"part\":", roles[batch->role]);
    sward_json_string(out, batch->part);
    sward_json_key(out, "style");
    sward_json_string(out, batch->style);
    sward_json_key(out, "texture");
    sward_json_string(out, batch->texture);
    if (batch->role == SWARD_FLAT_BACKDROP) {
        sward_json_key(out, "parallax");
        sward_json_number(out, batch->parallax);
        sward_json_key(out, "drift");
        sward_json_number(out, batch->drift * scale);
    }
    sward_buffer_format(out, ",\"wrap\":[\"%s\",\"%s\"],\n\"positions\":[",
                        wrap.repeats_u ? "repeat" : "clamp", wrap.repeats_v ? "repeat" : "clamp");
    for (size_t i = 0; i < batch->vertices.count; i++)
        write_pair(out, sward_flat_as_written(&vertices[i], &rounding).position);
    sward_buffer_text(out, "],\n\"uvs\":[");
    for (size_t i = 0; i < batch->vertices.count; i++)
        write_pair(out, sward_flat_as_written(&vertices[i], &rounding).uv);
    if (batch->is_tinted) {
        sward_buffer_text(out, "],\n\"colors\":[");
        for (size_t i = 0; i < batch->vertices.count; i++)
            for (size_t channel = 0; channel < 4; channel++)
                sward_json_number(out, vertices[i].colour[channel]);
    }
    sward_buffer_text(out, "],\n\"indices\":[");
    for (size_t i = 0; i < batch->indices.count; i++)
        sward_json_number(out, batch->indices.items[i]);
    sward_buffer_text(out, "]}");
}

static void write_rings(sward_buffer *out, const sward_rings *rings, double scale) {
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        sward_buffer_text(out, ring ? ",\n[" : "\n[");
        for (uint32_t i = sward_ring_start(rings, ring); i < rings->ends[ring]; i++) {
            sward_json_comma(out);
            sward_buffer_text(out, "[");
            write_pair(out, sward_scale(rings->points[i], scale));
            sward_buffer_text(out, "]");
        }
        sward_buffer_text(out, "]");
    }
}

static void write_collision(sward_buffer *out, const sward_flat_mesh *mesh, double scale) {
    sward_buffer_text(out, "],\n\"outlines\":[");
    write_rings(out, &mesh->outlines, scale);
    sward_buffer_text(out, "],\n\"paths\":[");
    write_rings(out, &mesh->paths, scale);
    if (mesh->convex.ring_count)
        sward_buffer_text(out, "],\n\"convex\":[");
    write_rings(out, &mesh->convex, scale);
    sward_buffer_text(out, "]}\n");
}

bool sward_mesh_json_write_part(const sward_flat_mesh *mesh, size_t part, double scale,
                                sward_buffer *out, sward_error *error) {
    if (part == 0)
        sward_buffer_text(out, "{\"version\":1,\n\"batches\":[");
    if (part < mesh->batches.count) {
        sward_buffer_text(out, part ? ",\n" : "\n");
        write_batch(out, &mesh->batches.items[part], scale);
    } else {
        write_collision(out, mesh, scale);
    }
    return !out->failed || SWARD_FAIL_MEMORY(error);
}
