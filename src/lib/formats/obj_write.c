#include "lib/formats/obj_write.h"

#include "lib/formats/obj_text.h"

typedef struct obj_writer {
    sward_buffer *out;
    double scale;
    bool has_colours; /* readers want them on every vertex or on none */
    size_t written;   /* vertices */
} obj_writer;

/* The number keeps the name unique, and sorts it in draw order. */
static void write_batch_name(sward_buffer *out, const char *keyword, const sward_flat_mesh *mesh,
                             size_t index) {
    sward_buffer_format(out, "%s %02zu-", keyword, index);
    sward_obj_name(out, mesh->batches.items[index].style);
    sward_buffer_format(out, "-%s\n", sward_part_name(mesh->batches.items[index].part));
}

static void write_vertex(obj_writer *w, sward_point position, double z, const uint8_t colour[3]) {
    sward_buffer_text(w->out, "v");
    sward_obj_number(w->out, position.x * w->scale);
    sward_obj_number(w->out, -position.y * w->scale);
    sward_obj_number(w->out, z * w->scale);
    for (size_t c = 0; w->has_colours && c < 3; c++)
        sward_obj_fraction(w->out, colour[c] / 255.0);
    sward_buffer_text(w->out, "\n");
    w->written++;
}

static void write_batch(obj_writer *w, const sward_flat_batch *batch, double z) {
    const size_t first = w->written + 1;
    for (size_t i = 0; i < batch->vertices.count; i++)
        write_vertex(w, batch->vertices.items[i].position, z, batch->vertices.items[i].colour);
    for (size_t i = 0; i < batch->vertices.count; i++) {
        sward_buffer_text(w->out, "vt");
        sward_obj_number(w->out, batch->vertices.items[i].uv.x);
        sward_obj_number(w->out, 1 - batch->vertices.items[i].uv.y);
        sward_buffer_text(w->out, "\n");
    }
    for (size_t i = 0; i < batch->indices.count; i += 3) {
        const uint32_t *clockwise = batch->indices.items + i;
        const size_t a = first + clockwise[0];
        const size_t b = first + clockwise[2];
        const size_t c = first + clockwise[1];
        sward_buffer_format(w->out, "f %zu/%zu/1 %zu/%zu/1 %zu/%zu/1\n", a, a, b, b, c, c);
    }
}

/* A statement for each edge, since Blender 3.4 reads only the first edge of a polyline. */
static void write_lines(obj_writer *w, const char *name, const sward_rings *rings, bool closes) {
    static const uint8_t white[3] = {255, 255, 255};
    if (rings->ring_count)
        sward_buffer_format(w->out, "o %s\n", name);
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        const size_t first = w->written + 1;
        for (uint32_t i = sward_ring_start(rings, ring); i < rings->ends[ring]; i++)
            write_vertex(w, rings->points[i], 0, white);
        for (size_t i = first; i + !closes <= w->written; i++)
            sward_buffer_format(w->out, "l %zu %zu\n", i, i < w->written ? i + 1 : first);
    }
}

bool sward_obj_write(const sward_flat_mesh *mesh, double scale, const char *mtl_name,
                     sward_buffer *out, sward_error *error) {
    const double z_step = sward_flat_frame_of(mesh).z_step;
    obj_writer w = {out, scale, false, 0};
    for (size_t i = 0; i < mesh->batches.count; i++)
        w.has_colours |= mesh->batches.items[i].is_tinted;
    sward_buffer_text(out, "mtllib ");
    sward_obj_name(out, mtl_name);
    sward_buffer_text(out, "\nvn 0 0 1\n");
    for (size_t i = 0; i < mesh->batches.count; i++) {
        write_batch_name(out, "o", mesh, i);
        write_batch_name(out, "usemtl", mesh, i);
        write_batch(&w, &mesh->batches.items[i], (double)i * z_step);
    }
    write_lines(&w, "collision-outlines", &mesh->outlines, true);
    write_lines(&w, "collision-paths", &mesh->paths, false);
    return !out->failed || SWARD_FAIL_MEMORY(error);
}

/* MTL clamps both ways or neither. */
static void write_map(sward_buffer *out, const char *keyword, const sward_flat_batch *batch) {
    sward_buffer_format(out, "%s %s", keyword,
                        sward_flat_wrap(batch).repeats_u ? "" : "-clamp on ");
    sward_obj_name(out, batch->texture);
    sward_buffer_text(out, "\n");
}

bool sward_mtl_write(const sward_flat_mesh *mesh, sward_buffer *out, sward_error *error) {
    for (size_t i = 0; i < mesh->batches.count; i++) {
        const sward_flat_batch *batch = &mesh->batches.items[i];
        write_batch_name(out, i ? "\nnewmtl" : "newmtl", mesh, i);
        sward_buffer_text(out, "Kd 1 1 1\nKs 0 0 0\nillum 1\n");
        write_map(out, "map_Kd", batch);
        if (batch->part != SWARD_FILL)
            write_map(out, "map_d", batch);
    }
    return !out->failed || SWARD_FAIL_MEMORY(error);
}
