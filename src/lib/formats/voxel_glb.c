/* Positions count in voxels from their chunk's corner, where floats hold them exactly. The nodes
 * carry the rest: each chunk's place, and at the root the origin and the scale. */
#include "lib/formats/voxel_glb.h"

#include <stdio.h>

#include "lib/base/limits.h"
#include "lib/base/scalar.h"
#include "lib/formats/glb_parts.h"

typedef struct glb_writer {
    sward_glb_parts parts;
    const sward_palette *palette;
} glb_writer;

static size_t add_indices(sward_glb_parts *parts, const sward_chunk_mesh *mesh) {
    const bool are_short = mesh->vertices.count <= UINT16_MAX;
    size_t count = 0;
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
        for (size_t i = 0; i < mesh->indices[blend].count; i++, count++)
            sward_glb_add_whole(parts, mesh->indices[blend].items[i], are_short ? 2 : 4);
    return sward_glb_end_accessor(parts, are_short ? SWARD_GLB_UINT16 : SWARD_GLB_UINT32, 1, count,
                                  NULL);
}

static size_t add_positions(sward_glb_parts *parts, const sward_chunk_mesh *mesh) {
    double bounds[6] = {SWARD_CHUNK, SWARD_CHUNK, SWARD_CHUNK, 0, 0, 0};
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        for (size_t axis = 0; axis < 3; axis++) {
            const float value =
                (float)mesh->vertices.items[i].position[axis] / SWARD_POSITION_STEPS;
            sward_glb_add_float(parts, value);
            bounds[axis] = sward_min(bounds[axis], value);
            bounds[axis + 3] = sward_max(bounds[axis + 3], value);
        }
    }
    return sward_glb_end_accessor(parts, SWARD_GLB_FLOAT, 3, mesh->vertices.count, bounds);
}

static size_t add_normals(sward_glb_parts *parts, const sward_chunk_mesh *mesh) {
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        double normal[3];
        sward_vertex_unit_normal(&mesh->vertices.items[i], normal);
        for (size_t axis = 0; axis < 3; axis++)
            sward_glb_add_float(parts, (float)normal[axis]);
    }
    return sward_glb_end_accessor(parts, SWARD_GLB_FLOAT, 3, mesh->vertices.count, NULL);
}

/* glTF aligns attributes to four bytes, so the last id comes again, with no weight. */
static size_t add_ids(sward_glb_parts *parts, const sward_chunk_mesh *mesh) {
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const uint8_t *ids = mesh->vertices.items[i].materials;
        sward_buffer_add(&parts->bytes, (uint8_t[4]){ids[0], ids[1], ids[2], ids[2]}, 4);
    }
    return sward_glb_end_accessor(parts, SWARD_GLB_UINT8, 4, mesh->vertices.count, NULL);
}

static size_t add_weights(sward_glb_parts *parts, const sward_chunk_mesh *mesh) {
    for (size_t i = 0; i < mesh->vertices.count; i++)
        sward_glb_add_whole(parts, (uint32_t)UINT8_MAX << 8 * mesh->vertices.items[i].slot, 4);
    return sward_glb_end_accessor(parts, SWARD_GLB_FRACTION8, 4, mesh->vertices.count, NULL);
}

static size_t add_colours(glb_writer *w, const sward_chunk_mesh *mesh) {
    for (size_t i = 0; i < mesh->vertices.count; i++) {
        const sward_voxel_vertex *vertex = &mesh->vertices.items[i];
        sward_glb_add_colour(&w->parts, w->palette->colours[vertex->materials[vertex->slot]],
                             UINT8_MAX);
    }
    return sward_glb_end_accessor(&w->parts, SWARD_GLB_FRACTION16, 4, mesh->vertices.count, NULL);
}

/* A chunk's node and mesh have the same index. */
static bool add_chunk(void *user, sward_cell corner, const sward_chunk_mesh *mesh) {
    glb_writer *w = user;
    sward_glb_parts *parts = &w->parts;
    char name[48];
    snprintf(name, sizeof name, "chunk_%d_%d_%d", (int)corner.x / SWARD_CHUNK,
             (int)corner.y / SWARD_CHUNK, (int)corner.z / SWARD_CHUNK);
    sward_buffer *node = sward_glb_next_named(parts, SWARD_GLB_NODES, name);
    sward_glb_vector(node, "translation", (double[3]){corner.x, corner.y, corner.z});
    sward_buffer_format(node, ",\"mesh\":%zu}", parts->counts[SWARD_GLB_MESHES]);

    sward_buffer *out = sward_glb_next_named(parts, SWARD_GLB_MESHES, name);
    sward_buffer_format(out, ",\"primitives\":[{\"material\":0,\"indices\":%zu",
                        add_indices(parts, mesh));
    sward_buffer_format(out, ",\"attributes\":{\"POSITION\":%zu", add_positions(parts, mesh));
    sward_buffer_format(out, ",\"NORMAL\":%zu", add_normals(parts, mesh));
    sward_buffer_format(out, ",\"_MATERIAL_IDS\":%zu", add_ids(parts, mesh));
    sward_buffer_format(out, ",\"_MATERIAL_WEIGHTS\":%zu", add_weights(parts, mesh));
    if (w->palette)
        sward_buffer_format(out, ",\"COLOR_0\":%zu", add_colours(w, mesh));
    sward_buffer_text(out, "}}]}");
    return !parts->bytes.failed;
}

static void add_root(sward_glb_parts *parts, sward_cell origin, double scale) {
    sward_buffer *root = sward_glb_next_root(parts, "ground");
    sward_glb_vector(root, "translation",
                     (double[3]){origin.x * scale, origin.y * scale, origin.z * scale});
    sward_glb_vector(root, "scale", (double[3]){scale, scale, scale});
    sward_buffer_text(root, "}");
}

bool sward_voxel_glb_write(const sward_volume *volume, const sward_surface_options *options,
                           sward_buffer *out, sward_error *error) {
    if (!sward_surface_check(volume, SWARD_MODEL_MAX_TRIANGLES, error))
        return false;
    glb_writer w = {.palette = options->palette};
    sward_buffer_text(sward_glb_next_named(&w.parts, SWARD_GLB_MATERIALS, "ground"),
                      ",\"pbrMetallicRoughness\":{\"metallicFactor\":0}}");
    bool written = sward_surface_walk(volume, options->progress, add_chunk, &w, error);
    add_root(&w.parts, volume->origin, options->scale);
    written = written && sward_glb_pack(&w.parts, "", out, error);
    sward_glb_parts_destroy(&w.parts);
    return written;
}
