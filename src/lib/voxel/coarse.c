#include "lib/voxel/coarse.h"

#include <assert.h>
#include <string.h>

#include "lib/base/scalar.h"

enum { FAR_FACE = SWARD_CHUNK * SWARD_POSITION_STEPS };

/* The sums of the vertices in one cube. */
typedef struct cluster {
    int32_t position[3], normal[3], sun, sky, count;
    uint8_t material; /* of the first */
} cluster;

typedef struct merger {
    uint32_t level;
    uint32_t *by_cube, *by_vertex; /* the cluster of each, plus 1; 0 for none yet */
    SWARD_ARRAY(cluster) clusters;
} merger;

/* SWARD_NONE on a face of the chunk. */
static uint32_t cube_of(const sward_voxel_vertex *vertex, uint32_t level) {
    uint32_t cube = 0;
    for (size_t axis = 0; axis < 3; axis++) {
        const uint32_t steps = vertex->position[axis];
        if (steps == 0 || steps >= FAR_FACE)
            return SWARD_NONE;
        cube = cube * ((uint32_t)SWARD_CHUNK >> level) + (steps / SWARD_POSITION_STEPS >> level);
    }
    return cube;
}

/* Returns its cluster plus 1, or 0 when memory runs out. */
static uint32_t join(merger *m, const sward_voxel_vertex *vertex) {
    const uint32_t cube = cube_of(vertex, m->level);
    uint32_t alone = 0;
    uint32_t *number = cube == SWARD_NONE ? &alone : &m->by_cube[cube];
    if (!*number) {
        if (!SWARD_PUSH(m->clusters, (cluster){.material = vertex->materials[vertex->slot]}))
            return 0;
        *number = (uint32_t)m->clusters.count;
    }
    cluster *c = &m->clusters.items[*number - 1];
    for (size_t axis = 0; axis < 3; axis++) {
        c->position[axis] += vertex->position[axis];
        c->normal[axis] += vertex->normal[axis];
    }
    c->sun += vertex->sun;
    c->sky += vertex->sky;
    c->count++;
    return *number;
}

static bool merge_triangle(merger *m, const sward_chunk_mesh *mesh, const uint32_t corners[3],
                           sward_chunk_mesh *coarse) {
    uint32_t merged[3];
    for (size_t i = 0; i < 3; i++) {
        uint32_t *number = &m->by_vertex[corners[i]];
        *number = *number ? *number : join(m, &mesh->vertices.items[corners[i]]);
        if (!*number)
            return false;
        merged[i] = *number - 1;
    }
    if (merged[0] == merged[1] || merged[1] == merged[2] || merged[2] == merged[0])
        return true;
    size_t *count = &coarse->indices[SWARD_MIXED].count;
    if (!SWARD_RESERVE(coarse->indices[SWARD_MIXED], *count + 3))
        return false;
    memcpy(coarse->indices[SWARD_MIXED].items + *count, merged, sizeof merged);
    *count += 3;
    return true;
}

static sward_voxel_vertex mean_of(const cluster *c) {
    sward_voxel_vertex mean = {.sun = (uint8_t)(c->sun / c->count),
                               .sky = (uint8_t)(c->sky / c->count),
                               .materials = {c->material, c->material, c->material}};
    for (size_t axis = 0; axis < 3; axis++) {
        mean.position[axis] = (uint16_t)(c->position[axis] / c->count);
        mean.normal[axis] = (int8_t)(c->normal[axis] / c->count);
    }
    return mean;
}

bool sward_chunk_mesh_coarsen(const sward_chunk_mesh *mesh, uint32_t level,
                              sward_chunk_mesh *coarse) {
    assert(level > 0 && SWARD_CHUNK >> level > 0);
    *coarse = (sward_chunk_mesh){0};
    if (!mesh->vertices.count)
        return true;
    merger m = {.level = level};
    m.by_cube = sward_alloc((size_t)SWARD_CHUNK_VOXELS >> 3 * level, sizeof *m.by_cube);
    m.by_vertex = sward_alloc(mesh->vertices.count, sizeof *m.by_vertex);
    bool made = m.by_cube && m.by_vertex;
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
        for (size_t at = 0; made && at < mesh->indices[blend].count; at += 3)
            made = merge_triangle(&m, mesh, mesh->indices[blend].items + at, coarse);
    made = made && SWARD_RESERVE(coarse->vertices, m.clusters.count);
    for (size_t i = 0; made && i < m.clusters.count; i++)
        coarse->vertices.items[coarse->vertices.count++] = mean_of(&m.clusters.items[i]);
    sward_free(m.by_cube);
    sward_free(m.by_vertex);
    sward_free(m.clusters.items);
    if (!made)
        sward_chunk_mesh_destroy(coarse);
    return made;
}
