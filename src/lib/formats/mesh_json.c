#include "lib/formats/mesh_json.h"

#include "lib/formats/json_text.h"
#include "lib/terrain/rings.h"

static void write_pair(sward_buffer *out, sward_point pair) {
    sward_json_number(out, pair.x);
    sward_json_number(out, pair.y);
}

static void start_batch(sward_buffer *out, const char *role, const char *texture,
                        const char *v_wrap) {
    sward_buffer_format(out, "{\"role\":\"%s\",\"texture\":", role);
    sward_json_string(out, texture);
    sward_buffer_format(out, ",\"wrap\":[\"repeat\",\"%s\"],\n\"positions\":[", v_wrap);
}

static void write_triangle(sward_buffer *out, uint32_t a, uint32_t b, uint32_t c) {
    sward_json_comma(out);
    sward_buffer_format(out, "%lu,%lu,%lu", (unsigned long)a, (unsigned long)b, (unsigned long)c);
}

static void write_fill(sward_buffer *out, const sward_terrain_mesh *mesh) {
    const sward_fill *fill = mesh->fill;
    start_batch(out, "fill", mesh->fill_texture, "repeat");
    for (size_t i = 0; i < fill->point_count; i++)
        write_pair(out, fill->points[i]);
    sward_buffer_text(out, "],\n\"uvs\":[");
    for (size_t i = 0; i < fill->point_count; i++)
        write_pair(
            out, (sward_point){fill->points[i].x / mesh->tile.x, fill->points[i].y / mesh->tile.y});
    sward_buffer_text(out, "],\n\"indices\":[");
    for (size_t i = 0; i < fill->index_count; i += 3)
        write_triangle(out, fill->indices[i], fill->indices[i + 1], fill->indices[i + 2]);
    sward_buffer_text(out, "]}");
}

/* The strips repeat a vertex where only its q changes, and a list has no q. */
static bool repeats_earlier(const sward_border_vertex *vertices, size_t i) {
    return i >= 2 && sward_same(vertices[i].position, vertices[i - 2].position) &&
           vertices[i].u == vertices[i - 2].u && vertices[i].v == vertices[i - 2].v;
}

static void write_strip_triangles(sward_buffer *out, const sward_border *border,
                                  const uint32_t *ids) {
    const sward_border_vertex *vertices = border->vertices;
    for (size_t strip = 0, start = 0; strip < border->strip_count; start = border->ends[strip++]) {
        for (size_t i = start + 2; i < border->ends[strip]; i++) {
            const sward_point a = vertices[i - 2].position;
            const double area = sward_cross(sward_sub(vertices[i - 1].position, a),
                                            sward_sub(vertices[i].position, a));
            if (area > 0)
                write_triangle(out, ids[i - 2], ids[i - 1], ids[i]);
            else if (area < 0)
                write_triangle(out, ids[i - 1], ids[i - 2], ids[i]);
        }
    }
}

static void write_border(sward_buffer *out, const sward_terrain_mesh *mesh, uint32_t *ids) {
    const sward_border *border = mesh->border;
    start_batch(out, "border", mesh->border_texture, "clamp");
    uint32_t written = 0;
    for (size_t i = 0; i < border->vertex_count; i++) {
        const bool is_repeat = repeats_earlier(border->vertices, i);
        ids[i] = is_repeat ? ids[i - 2] : written++;
        if (!is_repeat)
            write_pair(out, border->vertices[i].position);
    }
    sward_buffer_text(out, "],\n\"uvs\":[");
    for (size_t i = 0; i < border->vertex_count; i++)
        if (!repeats_earlier(border->vertices, i))
            write_pair(out, (sward_point){border->vertices[i].u, border->vertices[i].v});
    sward_buffer_text(out, "],\n\"indices\":[");
    write_strip_triangles(out, border, ids);
    sward_buffer_text(out, "]}");
}

static void write_outlines(sward_buffer *out, const sward_rings *rings) {
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        sward_buffer_text(out, ring ? ",\n[" : "\n[");
        for (uint32_t i = sward_ring_start(rings, ring); i < rings->ends[ring]; i++) {
            sward_json_comma(out);
            sward_buffer_text(out, "[");
            write_pair(out, rings->points[i]);
            sward_buffer_text(out, "]");
        }
        sward_buffer_text(out, "]");
    }
}

bool sward_mesh_json_write(const sward_terrain_mesh *mesh, sward_buffer *out, sward_error *error) {
    uint32_t *ids = sward_alloc(mesh->border->vertex_count, sizeof *ids);
    if (!ids)
        return SWARD_FAIL_MEMORY(error);
    sward_buffer_text(out, "{\"version\":1,\n\"batches\":[\n");
    write_fill(out, mesh);
    sward_buffer_text(out, ",\n");
    write_border(out, mesh, ids);
    sward_buffer_text(out, "],\n\"outlines\":[");
    write_outlines(out, &mesh->fill->outline);
    sward_buffer_text(out, "],\n\"paths\":[]}\n");
    sward_free(ids);
    return !out->failed || SWARD_FAIL_MEMORY(error);
}
