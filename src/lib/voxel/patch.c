#include "lib/voxel/patch.h"

#include <string.h>

static bool make_room(sward_chunk_mesh *mesh, const sward_chunk_mesh *more) {
    bool has_room = SWARD_RESERVE(mesh->vertices, mesh->vertices.count + more->vertices.count);
    for (size_t blend = 0; has_room && blend < SWARD_BLENDS; blend++)
        has_room = SWARD_RESERVE(mesh->indices[blend],
                                 mesh->indices[blend].count + more->indices[blend].count);
    return has_room;
}

static void append(sward_chunk_mesh *mesh, const sward_chunk_mesh *more) {
    const uint32_t base = (uint32_t)mesh->vertices.count;
    if (more->vertices.count)
        memcpy(mesh->vertices.items + base, more->vertices.items,
               more->vertices.count * sizeof(sward_packed_vertex));
    mesh->vertices.count += more->vertices.count;
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
        for (size_t i = 0; i < more->indices[blend].count; i++)
            mesh->indices[blend].items[mesh->indices[blend].count++] =
                base + more->indices[blend].items[i];
}

static inline bool holds(const sward_block *steps, const sward_packed_vertex *vertex) {
    const uint16_t *at = vertex->position;
    return at[2] >= steps->low[2] && at[2] <= steps->end[2] && at[1] >= steps->low[1] &&
           at[1] <= steps->end[1] && at[0] >= steps->low[0] && at[0] <= steps->end[0];
}

/* No triangle lies flat in a cell's face, so one whose corners are all in the block is of it. */
static size_t drop_triangles(const sward_packed_vertex *vertices, const sward_block *steps,
                             uint32_t *indices, size_t count) {
    for (size_t i = count; i > 0; i -= 3) {
        uint32_t *corners = indices + i - 3;
        if (holds(steps, &vertices[corners[0]]) && holds(steps, &vertices[corners[1]]) &&
            holds(steps, &vertices[corners[2]])) {
            count -= 3;
            memmove(corners, indices + count, 3 * sizeof *corners);
        }
    }
    return count;
}

bool sward_chunk_mesh_patch(sward_chunk_mesh *mesh, sward_block cells,
                            const sward_chunk_mesh *patch) {
    if (!make_room(mesh, patch))
        return false;
    for (size_t i = 0; i < 3; i++) {
        cells.low[i] *= SWARD_POSITION_STEPS;
        cells.end[i] *= SWARD_POSITION_STEPS;
    }
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
        mesh->indices[blend].count = drop_triangles(
            mesh->vertices.items, &cells, mesh->indices[blend].items, mesh->indices[blend].count);
    append(mesh, patch);
    return true;
}

/* A fresh one has about a sixth as many vertices as indices. */
bool sward_chunk_mesh_is_worn(const sward_chunk_mesh *mesh) {
    return mesh->vertices.count >
           mesh->indices[SWARD_PURE].count + mesh->indices[SWARD_MIXED].count;
}
