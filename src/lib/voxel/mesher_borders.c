#include "lib/voxel/mesher_borders.h"

#include "lib/base/scalar.h"

/* Pure triangles take their vertices as they are. */
static void find_mixed(sward_splitter *splitter, const sward_chunk_mesh *mesh) {
    const uint32_t *indices = mesh->indices[SWARD_PURE].items;
    const size_t index_count = mesh->indices[SWARD_PURE].count;
    sward_vertex_use *uses = splitter->uses.items;
    uint32_t *mixed = splitter->mixed.items;
    for (size_t i = 0; i < mesh->vertices.count; i++)
        uses[i] = (sward_vertex_use){.material = mesh->vertices.items[i].materials[0]};
    for (size_t i = 0; i < index_count; i += 3) {
        sward_vertex_use *a = &uses[indices[i]];
        sward_vertex_use *b = &uses[indices[i + 1]];
        sward_vertex_use *c = &uses[indices[i + 2]];
        if ((a->material ^ b->material) | (a->material ^ c->material))
            *mixed++ = (uint32_t)i;
        else
            a->is_taken = b->is_taken = c->is_taken = true;
    }
    splitter->mixed.count = (size_t)(mixed - splitter->mixed.items);
}

static bool has_materials(const sward_packed_vertex *vertex, uint8_t low, uint8_t middle,
                          uint8_t high) {
    return vertex->materials[0] == low && vertex->materials[1] == middle &&
           vertex->materials[2] == high;
}

/* The copy of a vertex that carries these materials, made on first use. */
static inline uint32_t copy_with(sward_vertex_use *restrict uses, sward_chunk_mesh *restrict mesh,
                                 uint32_t original, uint8_t low, uint8_t middle, uint8_t high) {
    sward_packed_vertex *vertices = mesh->vertices.items;
    const sward_vertex_use use = uses[original];
    for (uint32_t copy = use.next_copy; copy; copy = uses[copy].next_copy)
        if (has_materials(&vertices[copy], low, middle, high))
            return copy;
    uint32_t copy = original;
    if (use.is_taken) {
        if (has_materials(&vertices[original], low, middle, high))
            return original;
        copy = uses[original].next_copy = (uint32_t)mesh->vertices.count++;
        uses[copy].next_copy = use.next_copy;
        vertices[copy] = vertices[original];
    }
    uses[original].is_taken = true;
    vertices[copy].materials[0] = low;
    vertices[copy].materials[1] = middle;
    vertices[copy].materials[2] = high;
    vertices[copy].slot = (uint8_t)((use.material > low) + (use.material > middle));
    return copy;
}

static void add_mixed(sward_vertex_use *uses, sward_chunk_mesh *mesh, const uint32_t triangle[3]) {
    const uint8_t a = uses[triangle[0]].material;
    const uint8_t b = uses[triangle[1]].material;
    const uint8_t c = uses[triangle[2]].material;
    const uint8_t low = (uint8_t)sward_clampi(a, 0, b < c ? b : c);
    const uint8_t high = (uint8_t)sward_clampi(a, b > c ? b : c, UINT8_MAX);
    const uint8_t third = a ^ b ^ c ^ low ^ high;
    const uint8_t middle = third == low ? high : third;
    uint32_t *added = mesh->indices[SWARD_MIXED].items + mesh->indices[SWARD_MIXED].count;
    added[0] = copy_with(uses, mesh, triangle[0], low, middle, high);
    added[1] = copy_with(uses, mesh, triangle[1], low, middle, high);
    added[2] = copy_with(uses, mesh, triangle[2], low, middle, high);
    mesh->indices[SWARD_MIXED].count += 3;
}

bool sward_split_materials(sward_splitter *splitter, sward_chunk_mesh *mesh) {
    if (!SWARD_RESERVE(splitter->uses, mesh->vertices.count) ||
        !SWARD_RESERVE(splitter->mixed, mesh->indices[SWARD_PURE].count / 3))
        return false;
    find_mixed(splitter, mesh);
    if (!SWARD_RESERVE(mesh->indices[SWARD_MIXED], 3 * splitter->mixed.count))
        return false;
    uint32_t *pure = mesh->indices[SWARD_PURE].items;
    /* Backwards, so that the last triangle, which fills each gap, has been seen to. */
    for (size_t i = splitter->mixed.count; i-- > 0;) {
        const size_t most = mesh->vertices.count + 3;
        if (!SWARD_RESERVE(mesh->vertices, most) || !SWARD_RESERVE(splitter->uses, most))
            return false;
        uint32_t *triangle = pure + splitter->mixed.items[i];
        add_mixed(splitter->uses.items, mesh, triangle);
        mesh->indices[SWARD_PURE].count -= 3;
        for (size_t k = 0; k < 3; k++)
            triangle[k] = pure[mesh->indices[SWARD_PURE].count + k];
    }
    return true;
}

void sward_splitter_destroy(sward_splitter *splitter) {
    sward_free(splitter->uses.items);
    sward_free(splitter->mixed.items);
    *splitter = (sward_splitter){0};
}
