/* A grid is meshed a chunk at a time, and the chunks are welded along the faces that they share. */
#include "lib/voxel/grid_mesher.h"

#include "lib/base/batches.h"
#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/voxel/grid.h"
#include "lib/voxel/grid_vertices.h"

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
    SWARD_ARRAY(uint32_t) shared;  /* those of its vertices that are on such a face */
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
    sward_free(mesher->shared.items);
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
        (sward_edge_of(vertex, corner, w.low) + 1) << 24 |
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
static void list_shared(sward_voxel_mesher *m, sward_block chunk, sward_block all) {
    enum { FAR = SWARD_CHUNK * SWARD_POSITION_STEPS };
    uint32_t flips[3], masks[3]; /* which make 0 of a position on a face that is shared */
    bool has_any = false;
    for (size_t i = 0; i < 3; i++) {
        const bool has_near = chunk.low[i] > all.low[i];
        const bool has_far = chunk.end[i] < all.end[i];
        flips[i] = has_near ? 0 : has_far ? FAR : UINT32_MAX;
        masks[i] = has_near && has_far ? FAR - 1 : UINT32_MAX;
        has_any |= has_near || has_far;
    }
    const sward_packed_vertex *vertices = m->chunk.vertices.items;
    const uint32_t total = has_any ? (uint32_t)m->chunk.vertices.count : 0;
    uint32_t *shared = m->shared.items;
    size_t count = 0;
    for (uint32_t i = 0; i < total; i++) {
        const uint16_t *at = vertices[i].position;
        shared[count] = i;
        count += !((at[0] ^ flips[0]) & masks[0]) | !((at[1] ^ flips[1]) & masks[1]) |
                 !((at[2] ^ flips[2]) & masks[2]);
    }
    m->shared.count = count;
}

/* Numbers the chunk's vertices, and leaves it only those that no earlier chunk has made. */
static void number_vertices(sward_voxel_mesher *m, const int32_t corner[3]) {
    sward_packed_vertex *vertices = m->chunk.vertices.items;
    uint32_t *numbers = m->numbers.items;
    const uint32_t first = (uint32_t)m->vertices.count;
    const uint32_t total = (uint32_t)m->chunk.vertices.count;
    uint32_t kept = 0;
    for (uint32_t i = 0, next = 0; i < total; i++) {
        const bool is_shared = next < m->shared.count && m->shared.items[next] == i;
        next += is_shared;
        numbers[i] = is_shared ? weld_vertex(m, &vertices[i], corner, first + kept) : first + kept;
        vertices[kept] = vertices[i];
        kept += numbers[i] == first + kept;
    }
    m->chunk.vertices.count = kept;
}

static bool add_chunk(sward_voxel_mesher *m, const sward_voxel_grid *grid, sward_block chunk,
                      sward_block all, sward_error *error) {
    const sward_chunk_mesh *mesh = &m->chunk;
    if (!sward_mesher_run_grid(m->chunks, grid, chunk, &m->chunk, error))
        return false;
    if (mesh->vertices.count > UINT32_MAX - m->vertices.count)
        return SWARD_FAIL(error, "the mesh has too many vertices for 32-bit indices");
    if (!SWARD_RESERVE(m->shared, mesh->vertices.count) ||
        !SWARD_RESERVE(m->numbers, mesh->vertices.count) ||
        !SWARD_RESERVE(m->vertices, m->vertices.count + mesh->vertices.count) ||
        !SWARD_RESERVE(m->indices, m->indices.count + mesh->indices[SWARD_PURE].count +
                                       mesh->indices[SWARD_MIXED].count))
        return SWARD_FAIL_MEMORY(error);
    list_shared(m, chunk, all);
    if (!reserve_welds(m, m->shared.count))
        return SWARD_FAIL_MEMORY(error);
    number_vertices(m, chunk.low);
    if (!sward_grid_place(grid, chunk.low, mesh->vertices.items, mesh->vertices.count,
                          SWARD_END(m->vertices)))
        return sward_grid_fail_at_nan(grid, sward_block_grow(chunk, 2), error);
    m->vertices.count += mesh->vertices.count;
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
