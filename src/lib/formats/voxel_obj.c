#include "lib/formats/voxel_obj.h"

#include "lib/base/limits.h"
#include "lib/formats/obj_text.h"
#include "lib/texture/srgb.h"

typedef struct obj_writer {
    const sward_volume *volume;
    double scale;
    sward_buffer *out;
    size_t written; /* vertices */
    bool is_used[SWARD_MAX_MATERIALS];
} obj_writer;

static void write_vertex(obj_writer *w, sward_cell corner, const sward_voxel_vertex *vertex) {
    double position[3];
    double normal[3];
    sward_vertex_in_world(w->volume, corner, vertex, position);
    sward_vertex_unit_normal(vertex, normal);
    sward_buffer_text(w->out, "v");
    for (size_t axis = 0; axis < 3; axis++)
        sward_obj_number(w->out, position[axis] * w->scale);
    sward_buffer_text(w->out, "\nvn");
    for (size_t axis = 0; axis < 3; axis++)
        sward_obj_fraction(w->out, normal[axis]);
    sward_buffer_format(w->out, "\n#vm %d %d %d %d %d %d\n", vertex->materials[0],
                        vertex->materials[1], vertex->materials[2], vertex->slot == 0,
                        vertex->slot == 1, vertex->slot == 2);
}

/* That of two corners or more, or else the lowest. */
static uint8_t dominant_material(const sward_chunk_mesh *mesh, const uint32_t corners[3]) {
    const sward_voxel_vertex *a = &mesh->vertices.items[corners[0]];
    const uint8_t b = mesh->vertices.items[corners[1]].slot;
    const uint8_t c = mesh->vertices.items[corners[2]].slot;
    return a->materials[b == c ? b : a->slot == b || a->slot == c ? a->slot : 0];
}

static void write_faces(obj_writer *w, const sward_chunk_mesh *mesh, size_t material) {
    sward_buffer_format(w->out, "usemtl material-%zu\n", material);
    w->is_used[material] = true;
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++) {
        for (size_t i = 0; i < mesh->indices[blend].count; i += 3) {
            const uint32_t *corners = mesh->indices[blend].items + i;
            if (dominant_material(mesh, corners) != material)
                continue;
            const size_t a = w->written + 1 + corners[0];
            const size_t b = w->written + 1 + corners[1];
            const size_t c = w->written + 1 + corners[2];
            sward_buffer_format(w->out, "f %zu//%zu %zu//%zu %zu//%zu\n", a, a, b, b, c, c);
        }
    }
}

static bool write_chunk(void *user, sward_cell corner, const sward_chunk_mesh *mesh) {
    obj_writer *w = user;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        write_vertex(w, corner, &mesh->vertices.items[i]);
    bool has_faces[SWARD_MAX_MATERIALS] = {false};
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
        for (size_t i = 0; i < mesh->indices[blend].count; i += 3)
            has_faces[dominant_material(mesh, mesh->indices[blend].items + i)] = true;
    for (size_t material = 0; material < SWARD_MAX_MATERIALS; material++)
        if (has_faces[material])
            write_faces(w, mesh, material);
    w->written += mesh->vertices.count;
    return !w->out->failed;
}

static void write_material(sward_buffer *mtl, size_t material, const sward_palette *palette) {
    sward_buffer_format(mtl, "newmtl material-%zu\nKd", material);
    for (size_t c = 0; c < 3; c++)
        sward_obj_fraction(mtl, palette ? sward_linear_light(palette->colours[material][c]) : 1);
    sward_buffer_text(mtl, "\nKs 0 0 0\nillum 1\n\n");
}

bool sward_voxel_obj_write(const sward_volume *volume, const sward_surface_options *options,
                           const char *mtl_name, sward_buffer *obj, sward_buffer *mtl,
                           sward_error *error) {
    if (!sward_surface_check(volume, SWARD_OBJ_MAX_TRIANGLES, error))
        return false;
    obj_writer w = {.volume = volume, .scale = options->scale, .out = obj};
    sward_buffer_text(obj, "# Each #vm line gives three material ids and their weights, for the "
                           "vertex before it.\nmtllib ");
    sward_obj_name(obj, mtl_name);
    sward_buffer_text(obj, "\no ground\ns 1\n");
    if (!sward_surface_walk(volume, options->progress, write_chunk, &w, error))
        return false;
    sward_buffer_text(mtl, "# Colours are in linear light.\n\n");
    for (size_t material = 0; material < SWARD_MAX_MATERIALS; material++)
        if (w.is_used[material])
            write_material(mtl, material, options->palette);
    return (!obj->failed && !mtl->failed) || SWARD_FAIL_MEMORY(error);
}
