#include "lib/voxel/ranges.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/scalar.h"
#include "lib/base/sort.h"

/* An axis has no weight while it is less than this share of the rest of the normal. It is just
 * under c / sqrt(1 - c^2), where c is the cutoff in lib/triplanar.glsl. */
#define UNSEEN_LEAN 0.5F

/* A triangle's key is its kind, and above that a material and a bit for each tile. */
enum { KIND_BITS = 2, MATERIAL_BITS = 8, TILE_BITS = MATERIAL_BITS + 1, SIDES_BYTE = 3 };

typedef struct sorter {
    const sward_chunk_mesh *mesh;
    const sward_sort_plan *plan;
    sward_ranged_mesh *out;
    sward_keyed *triangles;
    uint32_t *corners; /* three for each triangle, in the order that they came */
    size_t count;
    uint16_t *layers;                     /* by vertex of the mesh */
    uint32_t *latest_copies;              /* the same */
    SWARD_ARRAY(uint32_t) earlier_copies; /* by copy */
} sorter;

/* Both tests describe a convex cone, so what holds at the corners holds for any normal between. */
static uint32_t kind_by_axes(const sward_packed_vertex *vertices, const uint32_t corners[3]) {
    const int8_t *first = vertices[corners[0]].normal;
    const float first_square = (float)(first[0] * first[0] + first[2] * first[2]);
    bool is_level = true;
    bool is_wall = true;
    for (size_t i = 0; i < 3; i++) {
        const int8_t *n = vertices[corners[i]].normal;
        const float rise = (float)(first[1] < 0 ? -n[1] : n[1]);
        const float ahead = UNSEEN_LEAN * (float)(n[0] * first[0] + n[2] * first[2]);
        is_level &= (float)abs(n[0]) < UNSEEN_LEAN * rise && (float)abs(n[2]) < UNSEEN_LEAN * rise;
        is_wall &= ahead > 0 && rise * rise * first_square < ahead * ahead;
    }
    return is_level ? SWARD_RANGE_LEVEL : is_wall ? SWARD_RANGE_WALLS : SWARD_RANGE_SLOPES;
}

static sward_side side_of(const int8_t normal[3]) {
    if (abs(normal[1]) >= abs(normal[0]) && abs(normal[1]) >= abs(normal[2]))
        return normal[1] < 0 ? SWARD_BELOW : SWARD_ABOVE;
    if (abs(normal[0]) > abs(normal[2]))
        return normal[0] < 0 ? SWARD_WEST : SWARD_EAST;
    return normal[2] < 0 ? SWARD_NORTH : SWARD_SOUTH;
}

static void order_pair(uint16_t *a, uint16_t *b) {
    const uint16_t low = *a < *b ? *a : *b;
    *b = *a < *b ? *b : *a;
    *a = low;
}

/* Leaves them rising, with the last repeated. Returns how many differ. */
static uint32_t order_layers(uint16_t layers[SWARD_MOST_LAYERS]) {
    order_pair(&layers[0], &layers[1]);
    order_pair(&layers[1], &layers[2]);
    order_pair(&layers[0], &layers[1]);
    if (layers[0] == layers[1])
        layers[1] = layers[2];
    return 1U + (layers[0] != layers[1]) + (layers[1] != layers[2]);
}

/* The copy of a vertex that carries these layers, or SWARD_NONE when memory runs out. */
static uint32_t copy_with(sorter *s, uint32_t vertex, const uint8_t materials[SWARD_MOST_LAYERS],
                          int8_t sides, uint8_t slot) {
    for (uint32_t at = s->latest_copies[vertex]; at != SWARD_NONE;
         at = s->earlier_copies.items[at]) {
        const sward_packed_vertex *copy = &s->out->vertices.items[at];
        if (copy->normal[SIDES_BYTE] == sides &&
            !memcmp(copy->materials, materials, sizeof copy->materials))
            return at;
    }
    sward_packed_vertex copy = s->mesh->vertices.items[vertex];
    memcpy(copy.materials, materials, sizeof copy.materials);
    copy.normal[SIDES_BYTE] = sides;
    copy.slot = slot;
    if (!SWARD_PUSH(s->earlier_copies, s->latest_copies[vertex]) ||
        !SWARD_PUSH(s->out->vertices, copy))
        return SWARD_NONE;
    s->latest_copies[vertex] = (uint32_t)s->out->vertices.count - 1;
    return s->latest_copies[vertex];
}

/* Sets the triangle's key, and points its corners at copies. */
static bool layer_triangle(sorter *s, uint32_t corners[3], uint32_t *key) {
    uint16_t layers[] = {s->layers[corners[0]], s->layers[corners[1]], s->layers[corners[2]]};
    *key = order_layers(layers) - 1;
    uint8_t materials[SWARD_MOST_LAYERS];
    int32_t sides = 0;
    for (size_t i = SWARD_MOST_LAYERS; i--;) {
        const int32_t side = layers[i] % SWARD_SIDE_COUNT;
        materials[i] = (uint8_t)(layers[i] / SWARD_SIDE_COUNT);
        sides = sides * SWARD_SIDE_COUNT + side;
        const bool is_side = side != SWARD_ABOVE && s->plan->has_side[materials[i]];
        if (s->plan->by == SWARD_BY_TILES)
            *key |= (materials[i] | (uint32_t)is_side << MATERIAL_BITS)
                    << (KIND_BITS + i * TILE_BITS);
    }
    for (size_t i = 0; i < 3; i++) {
        const uint16_t own = s->layers[corners[i]];
        const uint8_t slot = (uint8_t)((own > layers[0]) + (own > layers[1]));
        corners[i] = copy_with(s, corners[i], materials, (int8_t)(sides - SWARD_SIDES_BIAS), slot);
        if (corners[i] == SWARD_NONE)
            return false;
    }
    return true;
}

static bool has_layers(const sward_sort_plan *plan) {
    return plan->by == SWARD_BY_LAYERS || plan->by == SWARD_BY_TILES;
}

static bool prepare_vertices(sorter *s) {
    const sward_packed_vertex *vertices = s->mesh->vertices.items;
    const size_t count = s->mesh->vertices.count;
    if (!SWARD_RESERVE(s->out->vertices, count))
        return false;
    if (!has_layers(s->plan)) {
        memcpy(s->out->vertices.items, vertices, count * sizeof *vertices);
        s->out->vertices.count = count;
        return true;
    }
    s->layers = sward_alloc_raw(count, sizeof *s->layers);
    s->latest_copies = sward_alloc_raw(count, sizeof *s->latest_copies);
    if (!s->layers || !s->latest_copies || !SWARD_RESERVE(s->earlier_copies, count))
        return false;
    for (size_t i = 0; i < count; i++) {
        s->layers[i] = (uint16_t)(vertices[i].materials[vertices[i].slot] * SWARD_SIDE_COUNT +
                                  (int32_t)side_of(vertices[i].normal));
        s->latest_copies[i] = SWARD_NONE;
    }
    return true;
}

static bool key_triangles(sorter *s) {
    for (sward_blend blend = 0; blend < SWARD_BLENDS; blend++) {
        for (size_t at = 0; at < s->mesh->indices[blend].count; at += 3) {
            uint32_t *corners = &s->corners[3 * s->count];
            uint32_t key = SWARD_RANGE_MIXED;
            memcpy(corners, &s->mesh->indices[blend].items[at], 3 * sizeof *corners);
            if (has_layers(s->plan) && !layer_triangle(s, corners, &key))
                return false;
            if (s->plan->by == SWARD_BY_AXES && blend == SWARD_PURE)
                key = kind_by_axes(s->mesh->vertices.items, corners);
            s->triangles[s->count] = (sward_keyed){key, (uint32_t)s->count};
            s->count++;
        }
    }
    return true;
}

static sward_range range_of(uint32_t key, size_t first) {
    sward_range range = {.kind = key % (1U << KIND_BITS), .first = first};
    for (size_t i = 0; i < SWARD_MOST_LAYERS; i++) {
        const uint32_t tile = key >> (KIND_BITS + i * TILE_BITS);
        range.tiles[i] = (sward_layer_tile){(uint8_t)tile, tile >> MATERIAL_BITS & 1};
    }
    return range;
}

static bool gather(const sorter *s) {
    sward_ranged_mesh *out = s->out;
    const uint32_t tile_bits = s->plan->by == SWARD_BY_TILES ? SWARD_MOST_LAYERS * TILE_BITS : 0;
    if (!sward_sort_keyed(s->triangles, s->count, KIND_BITS + tile_bits) ||
        !SWARD_RESERVE(out->indices, 3 * s->count))
        return false;
    for (size_t i = 0; i < s->count; i++) {
        const sward_keyed triangle = s->triangles[i];
        if ((!i || triangle.key != s->triangles[i - 1].key) &&
            !SWARD_PUSH(out->ranges, range_of(triangle.key, 3 * i)))
            return false;
        out->ranges.items[out->ranges.count - 1].count += 3;
        memcpy(&out->indices.items[3 * i], &s->corners[3 * (size_t)triangle.id],
               3 * sizeof *s->corners);
    }
    out->indices.count = 3 * s->count;
    return true;
}

bool sward_ranges_sort(const sward_chunk_mesh *mesh, const sward_sort_plan *plan,
                       sward_ranged_mesh *out) {
    *out = (sward_ranged_mesh){0};
    const size_t corners = mesh->indices[SWARD_PURE].count + mesh->indices[SWARD_MIXED].count;
    if (!corners)
        return true;
    sorter s = {.mesh = mesh, .plan = plan, .out = out};
    s.triangles = sward_alloc_raw(corners / 3, sizeof *s.triangles);
    s.corners = sward_alloc_raw(corners, sizeof *s.corners);
    const bool sorted =
        s.triangles && s.corners && prepare_vertices(&s) && key_triangles(&s) && gather(&s);
    sward_free(s.triangles);
    sward_free(s.corners);
    sward_free(s.layers);
    sward_free(s.latest_copies);
    sward_free(s.earlier_copies.items);
    if (!sorted)
        sward_ranged_mesh_destroy(out);
    return sorted;
}

void sward_ranged_mesh_destroy(sward_ranged_mesh *mesh) {
    sward_free(mesh->vertices.items);
    sward_free(mesh->indices.items);
    sward_free(mesh->ranges.items);
    *mesh = (sward_ranged_mesh){0};
}
