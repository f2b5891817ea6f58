#include "lib/voxel/pieces.h"

#include <math.h>
#include <string.h>

#include "lib/base/batches.h"

#define KERNEL_RADIUS 2.0F /* cells */
#define LEAST_CLAIM 0.15F

enum { KERNEL = 4, SKIN_DENSITY = SWARD_SOLID + 3 * SWARD_DENSITY_PER_VOXEL / 2, DOWNWARD = -100 };

/* The same in each chunk that has the vertex. */
static uint8_t chance_at(const sward_packed_vertex *vertex) {
    uint32_t hash = 0;
    for (size_t axis = 0; axis < 3; axis++)
        hash = sward_hash(hash + vertex->position[axis] / SWARD_POSITION_STEPS % SWARD_CHUNK);
    return (uint8_t)hash;
}

/* Materials are whole at the vertices, so a border that ran midway between them would be a
 * staircase. It is drawn where the claims balance, and a claim grows with the share of the surface
 * round about that has the same material. */
static uint8_t claim_of(const sward_cutting *how, const sward_packed_vertex *vertex) {
    const int32_t chunk[3] = {how->chunk.x, how->chunk.y, how->chunk.z};
    int32_t low[3];
    float weights[3][KERNEL];
    for (size_t axis = 0; axis < 3; axis++) {
        const float share =
            (float)(vertex->position[axis] % SWARD_POSITION_STEPS) / SWARD_POSITION_STEPS;
        low[axis] = chunk[axis] * SWARD_CHUNK + vertex->position[axis] / SWARD_POSITION_STEPS - 1;
        for (int32_t i = 0; i < KERNEL; i++) {
            const float apart = ((float)(i - 1) - share) / KERNEL_RADIUS;
            weights[axis][i] = 1 - apart * apart;
        }
    }
    float all = 1e-6F;
    float own = 1e-6F;
    for (int32_t row = 0; row < KERNEL * KERNEL; row++) {
        uint8_t density[KERNEL];
        uint8_t material[KERNEL];
        sward_volume_read_row(how->volume,
                              (sward_cell){low[0], low[1] + row % KERNEL, low[2] + row / KERNEL},
                              KERNEL, density, material);
        for (size_t x = 0; x < KERNEL; x++) {
            const bool is_skin = density[x] >= SWARD_SOLID && density[x] < SKIN_DENSITY;
            const float weight =
                is_skin ? weights[0][x] * weights[1][row % KERNEL] * weights[2][row / KERNEL] : 0;
            all += weight;
            own += material[x] == vertex->materials[vertex->slot] ? weight : 0;
        }
    }
    return (uint8_t)(UINT8_MAX * sward_clampf(2 * own / all - 1 + LEAST_CLAIM, LEAST_CLAIM, 1));
}

static sward_voxel_vertex convert(const sward_cutting *how, const sward_packed_vertex *from,
                                  float bounds[2][3]) {
    sward_voxel_vertex to = sward_vertex_unpack(from, how->level);
    if (from->materials[0] != from->materials[2] && how->volume) {
        to.weight = claim_of(how, from);
        to.noise = how->level ? 0 : chance_at(from);
    }
    for (size_t axis = 0; axis < 3; axis++) {
        const float voxels = to.position[axis];
        bounds[0][axis] = voxels < bounds[0][axis] ? voxels : bounds[0][axis];
        bounds[1][axis] = voxels > bounds[1][axis] ? voxels : bounds[1][axis];
    }
    return to;
}

typedef struct cutter {
    const sward_cutting *how;
    sward_ranged_mesh sorted;
    sward_batcher batch;
    sward_pieces *out;
} cutter;

static uint64_t mix_bytes(uint64_t key, const void *bytes, size_t size) {
    uint64_t word = 0;
    size_t at = 0;
    for (; at + sizeof word <= size; at += sizeof word) {
        memcpy(&word, (const uint8_t *)bytes + at, sizeof word);
        key = sward_mix_key(key, word);
    }
    memcpy(&word, (const uint8_t *)bytes + at, size - at);
    return sward_mix_key(sward_mix_key(key, word), size);
}

static uint64_t key_of(const sward_pieces *pieces, const sward_piece *piece) {
    const uint64_t key = mix_bytes(0, pieces->vertices.items + piece->first_vertex,
                                   piece->vertex_count * sizeof *pieces->vertices.items);
    return mix_bytes(key, pieces->indices.items + piece->first_index,
                     piece->index_count * sizeof *pieces->indices.items);
}

static bool add_pieces(cutter *c, sward_piece piece, const uint32_t *indices, size_t count) {
    sward_pieces *out = c->out;
    for (size_t at = 0; at < count; at += c->batch.indices.count) {
        if (!sward_batch_take(&c->batch, indices + at, count - at, SWARD_BATCH_MAX_VERTICES))
            return false;
        piece.first_vertex = (uint32_t)out->vertices.count;
        piece.first_index = (uint32_t)out->indices.count;
        piece.vertex_count = (uint32_t)c->batch.vertices.count;
        piece.index_count = (uint32_t)c->batch.indices.count;
        if (!SWARD_RESERVE(out->vertices, out->vertices.count + piece.vertex_count) ||
            !SWARD_PUSH(out->list, piece))
            return false;
        for (size_t i = 0; i < piece.vertex_count; i++)
            out->vertices.items[out->vertices.count++] =
                convert(c->how, &c->sorted.vertices.items[c->batch.vertices.items[i]], out->bounds);
        memcpy(out->indices.items + out->indices.count, c->batch.indices.items,
               piece.index_count * sizeof *out->indices.items);
        out->indices.count += piece.index_count;
        out->list.items[out->list.count - 1].key = key_of(out, &piece);
    }
    return true;
}

static bool is_underside(const cutter *c, const uint32_t corners[3]) {
    for (size_t i = 0; i < 3; i++) {
        const sward_packed_vertex *vertex = &c->sorted.vertices.items[corners[i]];
        if (vertex->position[1] / SWARD_POSITION_STEPS != c->how->floor - 1 ||
            vertex->normal[1] > DOWNWARD)
            return false;
    }
    return true;
}

static bool cut_range(cutter *c, const sward_range *range) {
    uint32_t *indices = c->sorted.indices.items + range->first;
    size_t above = range->count;
    for (size_t at = range->count; c->how->sorting->by != SWARD_UNSORTED && at > 0; at -= 3) {
        if (is_underside(c, indices + at - 3) && (above -= 3) != at - 3)
            sward_swap_bytes(indices + at - 3, indices + above, 3 * sizeof *indices);
    }
    sward_piece piece = {.kind = range->kind};
    memcpy(piece.tiles, range->tiles, sizeof piece.tiles);
    const bool added = add_pieces(c, piece, indices, above);
    piece.is_underside = true;
    return added && add_pieces(c, piece, indices + above, range->count - above);
}

/* They are kept for long, so they are given no room to grow. */
static bool fit(sward_pieces *pieces) {
    sward_voxel_vertex *fitted =
        sward_alloc_copy(pieces->vertices.items, pieces->vertices.count, sizeof *fitted);
    if (!fitted)
        return false;
    sward_free(pieces->vertices.items);
    pieces->vertices.items = fitted;
    pieces->vertices.capacity = pieces->vertices.count;
    return true;
}

bool sward_pieces_cut(const sward_chunk_mesh *mesh, const sward_cutting *how, sward_pieces *out) {
    *out = (sward_pieces){
        .bounds = {{HUGE_VALF, HUGE_VALF, HUGE_VALF}, {-HUGE_VALF, -HUGE_VALF, -HUGE_VALF}}};
    cutter c = {.how = how, .out = out};
    bool is_cut = sward_ranges_sort(mesh, how->sorting, &c.sorted) &&
                  SWARD_RESERVE(out->indices, c.sorted.indices.count);
    for (size_t i = 0; is_cut && i < c.sorted.ranges.count; i++)
        is_cut = cut_range(&c, &c.sorted.ranges.items[i]);
    sward_ranged_mesh_destroy(&c.sorted);
    sward_batcher_destroy(&c.batch);
    return is_cut && (!out->vertices.count || fit(out));
}

void sward_pieces_destroy(sward_pieces *pieces) {
    sward_free(pieces->list.items);
    sward_free(pieces->vertices.items);
    sward_free(pieces->indices.items);
    *pieces = (sward_pieces){0};
}

size_t sward_pieces_bytes(const sward_pieces *pieces) {
    return pieces->vertices.capacity * sizeof *pieces->vertices.items +
           pieces->indices.capacity * sizeof *pieces->indices.items;
}
