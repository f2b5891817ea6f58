#include "lib/voxel/mesher_borders.h"

#include <string.h>

#include "lib/base/scalar.h"

/* The link of a vertex that no triangle has yet. The last of a chain of copies has SWARD_NONE. */
enum { UNCLAIMED = 0 };

/* Pure triangles claim their vertices as they are. */
static bool set_mixed_apart(sward_chunk_mesh *mesh, uint32_t *links) {
    const sward_voxel_vertex *vertices = mesh->vertices.items;
    uint32_t *kept = mesh->indices[SWARD_PURE].items;
    const uint32_t *end = kept + mesh->indices[SWARD_PURE].count;
    for (const uint32_t *triangle = kept; triangle < end; triangle += 3) {
        const uint32_t a = triangle[0];
        const uint32_t b = triangle[1];
        const uint32_t c = triangle[2];
        const uint8_t material = vertices[a].materials[0];
        uint32_t *to = kept;
        if ((material ^ vertices[b].materials[0]) | (material ^ vertices[c].materials[0])) {
            const size_t count = mesh->indices[SWARD_MIXED].count;
            if (!SWARD_RESERVE(mesh->indices[SWARD_MIXED], count + 3))
                return false;
            to = mesh->indices[SWARD_MIXED].items + count;
            mesh->indices[SWARD_MIXED].count += 3;
        } else {
            links[a] = links[b] = links[c] = SWARD_NONE;
            kept += 3;
        }
        to[0] = a;
        to[1] = b;
        to[2] = c;
    }
    mesh->indices[SWARD_PURE].count = (size_t)(kept - mesh->indices[SWARD_PURE].items);
    return true;
}

static uint8_t own_material(const sward_voxel_vertex *vertex) {
    return vertex->materials[vertex->slot];
}

/* The copy of a vertex that carries these materials, made on first use. */
static uint32_t copy_with(sward_chunk_mesh *mesh, uint32_t *links, uint32_t original,
                          const uint8_t materials[3]) {
    sward_voxel_vertex *vertices = mesh->vertices.items;
    uint32_t copy = original;
    if (links[original] != UNCLAIMED) {
        uint32_t last = original;
        for (; copy != SWARD_NONE; last = copy, copy = links[copy])
            if (!memcmp(vertices[copy].materials, materials, 3))
                return copy;
        copy = links[last] = (uint32_t)mesh->vertices.count++;
        vertices[copy] = vertices[original];
    }
    const uint8_t own = own_material(&vertices[original]);
    memcpy(vertices[copy].materials, materials, 3);
    vertices[copy].slot = (uint8_t)((own > materials[0]) + (own > materials[1]));
    links[copy] = SWARD_NONE;
    return copy;
}

static void share_materials(sward_chunk_mesh *mesh, uint32_t *links, uint32_t triangle[3]) {
    const uint8_t a = own_material(&mesh->vertices.items[triangle[0]]);
    const uint8_t b = own_material(&mesh->vertices.items[triangle[1]]);
    const uint8_t c = own_material(&mesh->vertices.items[triangle[2]]);
    const uint8_t low = (uint8_t)sward_clampi(a, 0, b < c ? b : c);
    const uint8_t high = (uint8_t)sward_clampi(a, b > c ? b : c, UINT8_MAX);
    const uint8_t middle = a ^ b ^ c ^ low ^ high;
    const uint8_t materials[3] = {low, middle == low ? high : middle, high};
    for (int32_t i = 0; i < 3; i++)
        triangle[i] = copy_with(mesh, links, triangle[i], materials);
}

bool sward_split_materials(sward_chunk_mesh *mesh, sward_vertex_links *links) {
    if (!SWARD_RESERVE(*links, mesh->vertices.count))
        return false;
    memset(links->items, UNCLAIMED, mesh->vertices.count * sizeof *links->items);
    if (!set_mixed_apart(mesh, links->items))
        return false;
    for (size_t i = 0; i < mesh->indices[SWARD_MIXED].count; i += 3) {
        const size_t most = mesh->vertices.count + 3;
        if (!SWARD_RESERVE(mesh->vertices, most) || !SWARD_RESERVE(*links, most))
            return false;
        share_materials(mesh, links->items, mesh->indices[SWARD_MIXED].items + i);
    }
    return true;
}
