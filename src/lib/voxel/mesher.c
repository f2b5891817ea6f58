/* Each row of voxels becomes a mask of its solid bits, and bit operations between neighbouring rows
 * list the cells with surface in them. Vertices are numbered and triangles made a layer at a time;
 * then the vertices are placed, and split where materials meet. Terrain defeats branch prediction,
 * so a cell writes more edges and triangles than it may have, and counts only the true ones. */
#include "lib/voxel/mesher.h"

#include "lib/base/fail.h"
#include "lib/voxel/cases.h"
#include "lib/voxel/grid.h"
#include "lib/voxel/mesher_borders.h"
#include "lib/voxel/mesher_vertices.h"

enum {
    CASE_INDICES = sizeof(sward_case){0}.edges,
    USUAL_INDICES = 9,  /* few cells have more than three triangles */
    OWN_CORNERS = 0x17, /* the first of a cell, and the three next to it */
    LAYER_EDGES = SWARD_EDGE_SLOTS * SWARD_WINDOW_LAYER,
    LAYER_CORNERS = SWARD_CORNERS * SWARD_CORNERS,
    ALL_CORNERS = SWARD_CORNERS * SWARD_CORNERS * SWARD_CORNERS,
};

/* A case, with each edge as an offset into `vertex_on` from the cell's first. */
typedef struct cell_pattern {
    int16_t offsets[CASE_INDICES], count;
} cell_pattern;

/* A cell owns the three edges from its first corner. */
typedef struct own_edges {
    uint32_t axes[SWARD_EDGE_SLOTS];  /* of those that are crossed */
    uint32_t ranks[SWARD_EDGE_SLOTS]; /* by axis, the place in that list */
    size_t count;
} own_edges;

typedef struct surface_cell {
    uint16_t slot; /* of its first edge, in `vertex_on` */
    uint16_t solid;
} surface_cell;

typedef struct cell_list {
    surface_cell items[LAYER_CORNERS];
    size_t count;
} cell_list;

/* Only two layers along z are kept, even and odd, so that they stay in the nearest cache. */
struct sward_mesher {
    cell_pattern patterns[2][SWARD_CASES];
    own_edges own[OWN_CORNERS + 1];      /* by case, less its other corners */
    uint32_t vertex_on[2 * LAYER_EDGES]; /* stale where an edge is not crossed */
    cell_list cells[2];
    size_t crossed_count;
    sward_window window;
    sward_splitter splitter;
    sward_sign_packer *pack_signs;
    uint32_t crossed[3 * ALL_CORNERS + SWARD_VERTEX_BATCH]; /* edges, by vertex */
};

static cell_pattern pattern_of(const sward_case *triangles, int32_t to_next_layer) {
    cell_pattern pattern = {.count = triangles->count};
    for (int32_t i = 0; i < triangles->count; i++) {
        const int32_t corner = triangles->edges[i] / 3;
        const int32_t in_layer = (corner & 1) + (corner >> 1 & 1) * SWARD_WINDOW_ROW;
        pattern.offsets[i] = (int16_t)((corner >> 2) * to_next_layer + SWARD_EDGE_SLOTS * in_layer +
                                       triangles->edges[i] % 3);
    }
    return pattern;
}

static own_edges own_edges_of(uint32_t solid) {
    own_edges own = {0};
    for (uint32_t axis = 0; axis < 3; axis++) {
        own.ranks[axis] = (uint32_t)own.count;
        if ((solid ^ solid >> (1 << axis)) & 1)
            own.axes[own.count++] = axis;
    }
    return own;
}

sward_mesher *sward_mesher_create(void) {
    sward_mesher *mesher = sward_alloc_raw(1, sizeof *mesher);
    if (!mesher)
        return NULL;
    sward_case cases[SWARD_CASES];
    sward_cases_generate(cases);
    for (uint32_t i = 0; i < SWARD_CASES; i++) {
        mesher->patterns[0][i] = pattern_of(&cases[i], LAYER_EDGES);
        mesher->patterns[1][i] = pattern_of(&cases[i], -LAYER_EDGES);
    }
    for (uint32_t i = 0; i < SWARD_COUNT(mesher->own); i++)
        mesher->own[i] = own_edges_of(i);
    mesher->pack_signs = SWARD_SIGNS_FASTEST;
    mesher->splitter = (sward_splitter){0};
    /* Round a grid of floats, nothing is loaded for the gradients that are then thrown away. */
    memset(mesher->window.density, 0, sizeof mesher->window.density);
    return mesher;
}

void sward_mesher_use_plain_c(sward_mesher *mesher) {
    mesher->pack_signs = sward_signs_plain;
}

void sward_mesher_destroy(sward_mesher *mesher) {
    if (!mesher)
        return;
    sward_splitter_destroy(&mesher->splitter);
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

/* One vector operation, where there are any. */
static inline void put_sums(uint32_t base, const uint32_t *restrict terms,
                            uint32_t *restrict sums) {
    for (size_t i = 0; i < 4; i++)
        sums[i] = base + terms[i];
}

/* From the four rows round the cell, each moved up to its own two bits of the case. */
static inline size_t cell_case(const uint64_t shifted[4], uint32_t x) {
    return (shifted[0] >> x & 0x03) | (shifted[1] >> x & 0x0c) | (shifted[2] >> x & 0x30) |
           (shifted[3] >> x & 0xc0);
}

/* The cells that start on the block's far faces add vertices, but no triangles. */
static void list_layer(sward_mesher *restrict m, int32_t z) {
    const uint64_t *near = m->window.solid[z];
    const uint64_t *far = m->window.solid[z + 1];
    const sward_span span = m->window.surface[z];
    const sward_block block = m->window.cells;
    const uint64_t wanted = (UINT64_C(2) << block.end[0]) - (UINT64_C(1) << block.low[0]);
    const uint32_t edge_less_slot = (uint32_t)((z + 1 - z % 2) * LAYER_EDGES);
    surface_cell *cell = m->cells[z % 2].items;
    size_t count = m->crossed_count;
    for (int32_t y = span.first; y < span.end; y++) {
        const uint64_t any = near[y] | near[y + 1] | far[y] | far[y + 1];
        const uint64_t all = near[y] & near[y + 1] & far[y] & far[y + 1];
        const uint64_t cells = (any | any >> 1) & ~(all & all >> 1) & wanted;
        const uint64_t shifted[4] = {near[y], near[y + 1] << 2, far[y] << 4, far[y + 1] << 6};
        const uint32_t first_edge = (uint32_t)(SWARD_EDGE_SLOTS * sward_window_index(0, y, z));
        surface_cell *first_cell = cell;
        for (uint64_t left = cells; left; left &= left - 1) {
            const uint32_t x = (uint32_t)sward_lowest_bit(left);
            const size_t solid = cell_case(shifted, x);
            const own_edges *own = &m->own[solid & OWN_CORNERS];
            const uint32_t edge = first_edge + SWARD_EDGE_SLOTS * x;
            const uint32_t slot = edge - edge_less_slot;
            const size_t added = own->count;
            put_sums(edge, own->axes, &m->crossed[count]);
            put_sums((uint32_t)count, own->ranks, &m->vertex_on[slot]);
            count += added;
            *cell++ = (surface_cell){(uint16_t)slot, (uint16_t)solid};
        }
        cell = y < block.end[1] ? cell - (cells >> block.end[0]) : first_cell;
    }
    m->cells[z % 2].count = (size_t)(cell - m->cells[z % 2].items);
    m->crossed_count = count;
}

static inline void put_triangle(const uint32_t *vertex_on, const int16_t *offsets,
                                uint32_t *indices) {
    indices[0] = vertex_on[offsets[0]];
    indices[1] = vertex_on[offsets[1]];
    indices[2] = vertex_on[offsets[2]];
}

static bool add_triangles(const sward_mesher *m, int32_t z, sward_chunk_mesh *mesh) {
    const cell_list *cells = &m->cells[z % 2];
    const cell_pattern *patterns = m->patterns[z % 2];
    const size_t before = mesh->indices[SWARD_PURE].count;
    if (!cells->count)
        return true;
    if (!SWARD_RESERVE(mesh->indices[SWARD_PURE], before + cells->count * CASE_INDICES))
        return false;
    uint32_t *indices = mesh->indices[SWARD_PURE].items + before;
    for (size_t i = 0; i < cells->count; i++) {
        const cell_pattern *pattern = &patterns[cells->items[i].solid];
        const uint32_t *vertex_on = &m->vertex_on[cells->items[i].slot];
        const int32_t count = pattern->count;
        put_triangle(vertex_on, pattern->offsets, indices);
        put_triangle(vertex_on, pattern->offsets + 3, indices + 3);
        put_triangle(vertex_on, pattern->offsets + 6, indices + 6);
        for (int32_t k = USUAL_INDICES; k < count; k += 3)
            put_triangle(vertex_on, pattern->offsets + k, indices + k);
        indices += count;
    }
    mesh->indices[SWARD_PURE].count = (size_t)(indices - mesh->indices[SWARD_PURE].items);
    return true;
}

static bool mesh_window(sward_mesher *m, sward_chunk_mesh *mesh) {
    m->crossed_count = 0;
    for (int32_t z = m->window.cells.low[2]; z <= m->window.cells.end[2]; z++) {
        list_layer(m, z);
        if (z > m->window.cells.low[2] && !add_triangles(m, z - 1, mesh))
            return false;
    }
    const size_t count = m->crossed_count;
    if (!count)
        return true;
    if (!SWARD_RESERVE(mesh->vertices, count + SWARD_VERTEX_BATCH))
        return false;
    for (size_t i = 0; i < SWARD_VERTEX_BATCH; i++)
        m->crossed[count + i] = m->crossed[0];
    mesh->vertices.count = count;
    const bool has_borders =
        sward_vertices_place(&m->window, m->crossed, count, mesh->vertices.items);
    return !has_borders || sward_split_materials(&m->splitter, mesh);
}

static void empty(sward_chunk_mesh *mesh) {
    mesh->vertices.count = mesh->indices[SWARD_PURE].count = mesh->indices[SWARD_MIXED].count = 0;
}

bool sward_mesher_run(sward_mesher *mesher, const sward_volume *volume, sward_cell chunk,
                      sward_chunk_mesh *mesh, sward_error *error) {
    return sward_mesher_run_cells(mesher, volume, chunk, SWARD_ALL_CELLS, mesh, error);
}

bool sward_mesher_run_cells(sward_mesher *mesher, const sward_volume *volume, sward_cell chunk,
                            sward_block cells, sward_chunk_mesh *mesh, sward_error *error) {
    empty(mesh);
    if (sward_block_is_empty(cells) || !may_hold_surface(volume, chunk))
        return true;
    sward_window_load(&mesher->window, volume, chunk, cells, mesher->pack_signs);
    if (mesh_window(mesher, mesh))
        return true;
    empty(mesh);
    return SWARD_FAIL_MEMORY(error);
}

bool sward_mesher_run_grid(sward_mesher *mesher, const sward_voxel_grid *grid, sward_block cells,
                           sward_chunk_mesh *mesh, sward_error *error) {
    empty(mesh);
    if (!sward_window_load_grid(&mesher->window, grid, cells, mesher->pack_signs))
        return sward_grid_fail_at_nan(grid, sward_block_grow(cells, 1), error);
    if (mesh_window(mesher, mesh))
        return true;
    empty(mesh);
    return SWARD_FAIL_MEMORY(error);
}
