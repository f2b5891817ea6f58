/* Each row of voxels becomes a mask of its solid bits, and bit operations between neighbouring rows
 * list the cells with surface in them. Vertices, triangles and material borders are then made in a
 * pass each. Since terrain defeats branch prediction, a pass often writes an item whether or not it
 * is wanted, and counts it only if it is. */
#include "lib/voxel/mesher.h"

#include "lib/base/fail.h"
#include "lib/voxel/cases.h"
#include "lib/voxel/mesher_borders.h"
#include "lib/voxel/mesher_vertices.h"

enum {
    CASE_INDICES = sizeof(sward_case){0}.edges,
    USUAL_INDICES = 9, /* few cells have more than three triangles */
    ALL_CORNERS = SWARD_CORNERS * SWARD_CORNERS * SWARD_CORNERS,
};

/* A case, with each edge as an offset into `vertex_on` from the cell's first. */
typedef struct cell_pattern {
    uint16_t offsets[CASE_INDICES], count;
} cell_pattern;

typedef struct surface_cell {
    uint16_t voxel, pattern;
} surface_cell;

/* Large, but a run touches only the parts near its surface. */
struct sward_mesher {
    sward_sign_packer *pack_signs;
    cell_pattern patterns[SWARD_CASES];
    sward_window window;
    sward_vertex_links links;
    size_t cell_count, crossing_count;
    surface_cell cells[ALL_CORNERS];
    sward_crossing crossings[3 * ALL_CORNERS];
    uint32_t vertex_on[3 * SWARD_WINDOW_VOXELS]; /* by 3 * voxel + axis; stale if none crosses */
};

static cell_pattern pattern_of(const sward_case *triangles) {
    cell_pattern pattern = {.count = triangles->count};
    for (int32_t i = 0; i < triangles->count; i++) {
        const int32_t corner = triangles->edges[i] / 3;
        const int32_t voxel = sward_window_index(corner & 1, corner >> 1 & 1, corner >> 2) -
                              sward_window_index(0, 0, 0);
        pattern.offsets[i] = (uint16_t)(3 * voxel + triangles->edges[i] % 3);
    }
    return pattern;
}

sward_mesher *sward_mesher_create(void) {
    sward_mesher *mesher = sward_alloc_raw(1, sizeof *mesher);
    if (!mesher)
        return NULL;
    sward_case cases[SWARD_CASES];
    sward_cases_generate(cases);
    for (size_t i = 0; i < SWARD_CASES; i++)
        mesher->patterns[i] = pattern_of(&cases[i]);
    mesher->pack_signs = SWARD_SIGNS_FASTEST;
    mesher->links = (sward_vertex_links){0};
    return mesher;
}

void sward_mesher_use_plain_c(sward_mesher *mesher) {
    mesher->pack_signs = sward_signs_plain;
}

void sward_mesher_destroy(sward_mesher *mesher) {
    if (!mesher)
        return;
    sward_free(mesher->links.items);
    sward_free(mesher);
}

void sward_chunk_mesh_destroy(sward_chunk_mesh *mesh) {
    sward_free(mesh->vertices.items);
    for (int32_t blend = 0; blend < SWARD_BLENDS; blend++)
        sward_free(mesh->indices[blend].items);
    *mesh = (sward_chunk_mesh){0};
}

static bool may_hold_surface(const sward_volume *volume, sward_cell at) {
    const bool is_solid = sward_volume_chunk(volume, at)->density >= SWARD_SOLID;
    for (int32_t i = 0; i < 8; i++) {
        const sward_chunk *chunk = sward_volume_chunk(
            volume, (sward_cell){at.x + (i & 1), at.y + (i >> 1 & 1), at.z + (i >> 2)});
        if (chunk->voxels || (chunk->density >= SWARD_SOLID) != is_solid)
            return true;
    }
    return false;
}

/* Lists the edge from a cell's first corner if it is crossed, and returns the new count. */
static inline size_t list_edge(sward_mesher *m, size_t count, surface_cell cell, uint16_t axis) {
    m->crossings[count] = (sward_crossing){cell.voxel, axis};
    m->vertex_on[3 * (size_t)cell.voxel + axis] = (uint32_t)count;
    return count + ((cell.pattern ^ cell.pattern >> (1 << axis)) & 1);
}

/* The cells that start on the chunk's far faces are flat: they add crossings, but no triangles. */
static void list_row(sward_mesher *m, int32_t y, int32_t z, uint64_t cells) {
    const uint64_t rows[4] = {m->window.solid[z][y], m->window.solid[z][y + 1],
                              m->window.solid[z + 1][y], m->window.solid[z + 1][y + 1]};
    const int32_t flat_from = y < SWARD_CHUNK && z < SWARD_CHUNK ? SWARD_CHUNK : 0;
    size_t cell_count = m->cell_count;
    size_t crossing_count = m->crossing_count;
    for (; cells; cells &= cells - 1) {
        const int32_t x = sward_lowest_bit(cells);
        const surface_cell cell = {(uint16_t)sward_window_index(x, y, z),
                                   (uint16_t)((rows[0] >> x & 3) | (rows[1] >> x & 3) << 2 |
                                              (rows[2] >> x & 3) << 4 | (rows[3] >> x & 3) << 6)};
        crossing_count = list_edge(m, crossing_count, cell, 0);
        crossing_count = list_edge(m, crossing_count, cell, 1);
        crossing_count = list_edge(m, crossing_count, cell, 2);
        m->cells[cell_count] = cell;
        cell_count += x < flat_from;
    }
    m->cell_count = cell_count;
    m->crossing_count = crossing_count;
}

/* Returns a bit for each y that has surface. */
static uint64_t list_layer(sward_mesher *m, int32_t z) {
    const uint64_t *near = m->window.solid[z];
    const uint64_t *far = m->window.solid[z + 1];
    uint64_t rows = 0;
    for (int32_t y = 0; y < SWARD_CORNERS; y++) {
        const uint64_t any = near[y] | near[y + 1] | far[y] | far[y + 1];
        const uint64_t all = near[y] & near[y + 1] & far[y] & far[y + 1];
        const uint64_t cells =
            (any | any >> 1) & ~(all & all >> 1) & ((UINT64_C(1) << SWARD_CORNERS) - 1);
        if (cells) {
            list_row(m, y, z, cells);
            rows |= UINT64_C(1) << y;
        }
    }
    return rows;
}

static inline void put_triangle(const uint32_t *vertex_on, const uint16_t *offsets,
                                uint32_t *indices) {
    indices[0] = vertex_on[offsets[0]];
    indices[1] = vertex_on[offsets[1]];
    indices[2] = vertex_on[offsets[2]];
}

static bool add_triangles(const sward_mesher *m, sward_chunk_mesh *mesh) {
    size_t count = 0;
    for (size_t i = 0; i < m->cell_count; i++)
        count += m->patterns[m->cells[i].pattern].count;
    if (!SWARD_RESERVE(mesh->indices[SWARD_PURE], count + USUAL_INDICES))
        return false;
    mesh->indices[SWARD_PURE].count = count;
    uint32_t *indices = mesh->indices[SWARD_PURE].items;
    for (size_t i = 0; i < m->cell_count; i++) {
        const cell_pattern *pattern = &m->patterns[m->cells[i].pattern];
        const uint32_t *vertex_on = &m->vertex_on[3 * (size_t)m->cells[i].voxel];
        put_triangle(vertex_on, pattern->offsets, indices);
        put_triangle(vertex_on, pattern->offsets + 3, indices + 3);
        put_triangle(vertex_on, pattern->offsets + 6, indices + 6);
        for (size_t k = USUAL_INDICES; k < pattern->count; k += 3)
            put_triangle(vertex_on, pattern->offsets + k, indices + k);
        indices += pattern->count;
    }
    return true;
}

static bool mesh_window(sward_mesher *m, sward_chunk_mesh *mesh) {
    uint64_t rows[SWARD_CORNERS];
    m->cell_count = m->crossing_count = 0;
    for (int32_t z = 0; z < SWARD_CORNERS; z++)
        rows[z] = list_layer(m, z);
    if (!m->crossing_count)
        return true;
    if (!SWARD_RESERVE(mesh->vertices, m->crossing_count) || !add_triangles(m, mesh))
        return false;
    sward_window_load(&m->window, rows);
    mesh->vertices.count = m->crossing_count;
    const bool has_borders =
        sward_vertices_place(&m->window, m->crossings, m->crossing_count, mesh->vertices.items);
    return !has_borders || sward_split_materials(mesh, &m->links);
}

static void empty(sward_chunk_mesh *mesh) {
    mesh->vertices.count = mesh->indices[SWARD_PURE].count = mesh->indices[SWARD_MIXED].count = 0;
}

bool sward_mesher_run(sward_mesher *mesher, const sward_volume *volume, sward_cell chunk,
                      sward_chunk_mesh *mesh, sward_error *error) {
    empty(mesh);
    if (!may_hold_surface(volume, chunk))
        return true;
    sward_window_open(&mesher->window, volume, chunk, mesher->pack_signs);
    if (mesh_window(mesher, mesh))
        return true;
    empty(mesh);
    return SWARD_FAIL_MEMORY(error);
}
