/* A grid is meshed a chunk at a time, and the chunks are welded along the faces that they share.
 * The vertices of floats are then placed from the floats themselves, so their scale does not
 * matter. */
#include "lib/voxel/grid_mesher.h"

#include <float.h>
#include <math.h>

#include "lib/base/batches.h"
#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/voxel/grid.h"
#include "lib/voxel/pieces.h"

enum { FEWEST_WELDS = 1024 };

/* A vertex on a face between two chunks. */
typedef struct weld {
    int32_t low[3];     /* the lower end of its edge */
    uint32_t materials; /* with the edge's axis plus 1 above them; 0 while it is free */
    uint32_t vertex;
} weld;

struct sward_voxel_mesher {
    sward_mesher *chunks;
    sward_chunk_mesh chunk;
    SWARD_ARRAY(uint32_t) numbers; /* in the whole mesh, by the chunk's vertex */
    SWARD_ARRAY(weld) welds;       /* in the order that they were made */
    SWARD_ARRAY(uint32_t) table;   /* of their places plus 1, by hash; its size is a power of two */
    SWARD_ARRAY(sward_voxel_vertex) vertices;
    SWARD_ARRAY(uint32_t) indices;
    SWARD_ARRAY(uint16_t) short_indices;
};

SWARD_PUBLIC bool sward_voxel_mesher_create(sward_voxel_mesher **mesher, sward_error *error) {
    *mesher = sward_alloc(1, sizeof **mesher);
    if (*mesher && ((*mesher)->chunks = sward_mesher_create()))
        return true;
    sward_free(*mesher);
    *mesher = NULL;
    return SWARD_FAIL_MEMORY(error);
}

SWARD_PUBLIC void sward_voxel_mesher_destroy(sward_voxel_mesher *mesher) {
    if (!mesher)
        return;
    sward_mesher_destroy(mesher->chunks);
    sward_chunk_mesh_destroy(&mesher->chunk);
    sward_free(mesher->numbers.items);
    sward_free(mesher->welds.items);
    sward_free(mesher->table.items);
    sward_free(mesher->vertices.items);
    sward_free(mesher->indices.items);
    sward_free(mesher->short_indices.items);
    sward_free(mesher);
}

sward_mesher *sward_mesher_of(const sward_voxel_mesher *mesher) {
    return mesher->chunks;
}

/* Gives the lower end of a vertex's edge, in the grid, and returns its axis. */
static inline uint32_t find_edge(const sward_packed_vertex *vertex, const int32_t corner[3],
                                 int32_t low[3]) {
    for (size_t i = 0; i < 3; i++)
        low[i] = corner[i] + vertex->position[i] / SWARD_POSITION_STEPS;
    return (vertex->position[1] % SWARD_POSITION_STEPS != 0) +
           2U * (vertex->position[2] % SWARD_POSITION_STEPS != 0);
}

/* Floats */

/* Infinities are taken for the largest floats, so that they have differences. */
static inline double depth_at(const sward_voxel_grid *grid, const uint8_t *at) {
    const double depth = sward_grid_depth(grid, at);
    return depth > FLT_MAX ? FLT_MAX : depth < -FLT_MAX ? -FLT_MAX : depth;
}

/* Adds a share of how fast the depth falls at a voxel. */
static inline void add_fall(const sward_voxel_grid *grid, const int32_t voxel[3], const uint8_t *at,
                            double share, double fall[3]) {
    for (size_t i = 0; i < 3; i++) {
        const bool has_before = voxel[i] > 0;
        const bool has_after = voxel[i] + 1 < grid->size[i];
        fall[i] += (has_before && has_after ? share : 2 * share) *
                   (depth_at(grid, at - (has_before ? grid->strides[i] : 0)) -
                    depth_at(grid, at + (has_after ? grid->strides[i] : 0)));
    }
}

/* False if a value beside its edge is not a number. */
static bool place_by_floats(const sward_voxel_grid *grid, int32_t voxel[3], uint32_t axis,
                            sward_voxel_vertex *vertex) {
    const uint8_t *near = sward_grid_at(grid->values, grid->strides, voxel[0], voxel[1], voxel[2]);
    const uint8_t *far = near + grid->strides[axis];
    const double depth = depth_at(grid, near);
    const double share = depth / (depth - depth_at(grid, far));
    double fall[3] = {0};
    vertex->position[axis] = (float)(grid->origin[axis] + voxel[axis] + share);
    add_fall(grid, voxel, near, 1 - share, fall);
    voxel[axis]++;
    add_fall(grid, voxel, far, share, fall);
    if (fall[0] == 0 && fall[1] == 0 && fall[2] == 0)
        fall[axis] = depth > 0 ? 1 : -1;
    const double scale = INT8_MAX / sqrt(fall[0] * fall[0] + fall[1] * fall[1] + fall[2] * fall[2]);
    for (size_t i = 0; !isnan(scale) && i < 3; i++)
        vertex->normal[i] = (int8_t)((int32_t)(fall[i] * scale + 128.5) - 128);
    return !isnan(scale);
}

/* Welding */

static inline uint32_t *place_of(const sward_voxel_mesher *m, const weld *w) {
    const uint64_t hash =
        sward_mix_key(sward_mix_key((uint32_t)w->low[0], (uint64_t)w->low[1] << 32),
                      (uint64_t)w->low[2] << 32 | w->materials);
    for (size_t slot = (size_t)(hash >> 32);; slot++) {
        uint32_t *place = &m->table.items[slot & (m->table.count - 1)];
        if (!*place || !memcmp(&m->welds.items[*place - 1], w, offsetof(weld, vertex)))
            return place;
    }
}

/* Keeps the table at most half full. */
static bool reserve_welds(sward_voxel_mesher *m, size_t more) {
    const size_t total = m->welds.count + more;
    if (!SWARD_RESERVE(m->welds, total))
        return false;
    if (2 * total <= m->table.count)
        return true;
    size_t size = FEWEST_WELDS;
    while (size < 4 * total)
        size *= 2;
    if (!SWARD_RESERVE(m->table, size))
        return false;
    m->table.count = size;
    memset(m->table.items, 0, size * sizeof *m->table.items);
    for (uint32_t i = 0; i < m->welds.count; i++)
        *place_of(m, &m->welds.items[i]) = i + 1;
    return true;
}

/* The number of the vertex that is already there, or else `fresh`. */
static uint32_t weld_vertex(sward_voxel_mesher *m, const sward_packed_vertex *vertex,
                            const int32_t corner[3], uint32_t fresh) {
    weld w = {.vertex = fresh};
    w.materials =
        (find_edge(vertex, corner, w.low) + 1) << 24 |
        (uint32_t)(vertex->materials[0] << 16 | vertex->materials[1] << 8 | vertex->materials[2]);
    uint32_t *place = place_of(m, &w);
    if (!*place) {
        m->welds.items[m->welds.count++] = w;
        *place = (uint32_t)m->welds.count;
    }
    return m->welds.items[*place - 1].vertex;
}

/* Chunks */

/* `chunk` and `all` are cells, counted from the grid's first voxel. */
static bool add_vertices(sward_voxel_mesher *m, const sward_voxel_grid *grid, sward_block chunk,
                         sward_block all, sward_error *error) {
    uint16_t faces[2][3]; /* the positions of those that are shared */
    float corner[3];
    for (size_t i = 0; i < 3; i++) {
        faces[0][i] = chunk.low[i] > all.low[i] ? 0 : UINT16_MAX;
        faces[1][i] = chunk.end[i] < all.end[i] ? SWARD_CHUNK * SWARD_POSITION_STEPS : UINT16_MAX;
        corner[i] = (float)(grid->origin[i] + chunk.low[i]);
    }
    uint32_t count = (uint32_t)m->vertices.count;
    for (size_t i = 0; i < m->chunk.vertices.count; i++) {
        const sward_packed_vertex *from = &m->chunk.vertices.items[i];
        bool is_shared = false;
        for (size_t k = 0; k < 3; k++)
            is_shared |= (from->position[k] == faces[0][k]) | (from->position[k] == faces[1][k]);
        if (is_shared && !reserve_welds(m, 1))
            return SWARD_FAIL_MEMORY(error);
        m->numbers.items[i] = is_shared ? weld_vertex(m, from, chunk.low, count) : count;
        if (m->numbers.items[i] != count)
            continue;
        sward_voxel_vertex *to = &m->vertices.items[count++];
        *to = sward_vertex_unpack(from, 0);
        for (size_t k = 0; k < 3; k++)
            to->position[k] += corner[k];
        int32_t low[3];
        if (grid->format != SWARD_VOXEL_BYTES &&
            !place_by_floats(grid, low, find_edge(from, chunk.low, low), to))
            return sward_grid_fail_at_nan(grid, sward_block_grow(chunk, 2), error);
    }
    m->vertices.count = count;
    return true;
}

static bool add_chunk(sward_voxel_mesher *m, const sward_voxel_grid *grid, sward_block chunk,
                      sward_block all, sward_error *error) {
    const sward_chunk_mesh *mesh = &m->chunk;
    if (!sward_mesher_run_grid(m->chunks, grid, chunk, &m->chunk, error))
        return false;
    if (mesh->vertices.count > UINT32_MAX - m->vertices.count)
        return SWARD_FAIL_PLAIN(error, "the mesh has too many vertices for 32-bit indices");
    if (!SWARD_RESERVE(m->numbers, mesh->vertices.count) ||
        !SWARD_RESERVE(m->vertices, m->vertices.count + mesh->vertices.count) ||
        !SWARD_RESERVE(m->indices, m->indices.count + mesh->indices[SWARD_PURE].count +
                                       mesh->indices[SWARD_MIXED].count))
        return SWARD_FAIL_MEMORY(error);
    if (!add_vertices(m, grid, chunk, all, error))
        return false;
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++) {
        const uint32_t *restrict from = mesh->indices[blend].items;
        const uint32_t *restrict numbers = m->numbers.items;
        const size_t count = mesh->indices[blend].count;
        uint32_t *restrict to = SWARD_END(m->indices);
        for (size_t i = 0; i < count; i += 3) {
            to[i] = numbers[from[i]];
            to[i + 1] = numbers[from[i + 1]];
            to[i + 2] = numbers[from[i + 2]];
        }
        m->indices.count += count;
    }
    return true;
}

/* Whole groups become vector operations. */
static void narrow(const uint32_t *restrict from, size_t count, uint16_t *restrict to) {
    enum { GROUP = 16 };
    size_t at = 0;
    for (; at + GROUP <= count; at += GROUP)
        for (size_t i = 0; i < GROUP; i++)
            to[at + i] = (uint16_t)from[at + i];
    for (; at < count; at++)
        to[at] = (uint16_t)from[at];
}

SWARD_PUBLIC bool sward_voxel_mesher_run(sward_voxel_mesher *mesher, const sward_voxel_grid *grid,
                                         const sward_voxel_box *cells, sward_voxel_mesh *mesh,
                                         sward_error *error) {
    sward_voxel_mesher *m = mesher;
    sward_voxel_grid opened;
    *mesh = (sward_voxel_mesh){0};
    if (!sward_grid_open(grid, &opened, error))
        return false;
    sward_block all = sward_grid_voxels(&opened);
    for (size_t i = 0; i < 3; i++)
        all.end[i]--;
    all = cells ? sward_block_overlap(all, *cells) : all;
    if (sward_block_is_empty(all))
        return true;
    all = sward_block_move(all, (sward_cell){-grid->origin[0], -grid->origin[1], -grid->origin[2]});
    m->vertices.count = m->indices.count = m->welds.count = m->table.count = 0;
    for (int32_t z = all.low[2]; z < all.end[2]; z += SWARD_CHUNK) {
        for (int32_t y = all.low[1]; y < all.end[1]; y += SWARD_CHUNK) {
            for (int32_t x = all.low[0]; x < all.end[0]; x += SWARD_CHUNK) {
                const sward_block chunk = sward_block_move(SWARD_ALL_CELLS, (sward_cell){x, y, z});
                if (!add_chunk(m, &opened, sward_block_overlap(chunk, all), all, error))
                    return false;
            }
        }
    }
    const bool is_short = m->vertices.count <= SWARD_BATCH_MAX_VERTICES;
    if (is_short && !SWARD_RESERVE(m->short_indices, m->indices.count))
        return SWARD_FAIL_MEMORY(error);
    if (is_short)
        narrow(m->indices.items, m->indices.count, m->short_indices.items);
    *mesh = (sward_voxel_mesh){m->vertices.items, m->indices.items,
                               is_short ? m->short_indices.items : NULL, m->vertices.count,
                               m->indices.count};
    return true;
}
