#include "lib/voxel/scatter.h"

#include <string.h>

#include "lib/base/scalar.h"
#include "lib/voxel/seeds.h"

enum { COLUMNS = SWARD_CHUNK, FINER = SWARD_POSITION_STEPS / SWARD_SEED_STEPS };

typedef struct scatterer {
    const sward_scatter_plan *plan;
    sward_plants *out;
    SWARD_ARRAY(sward_plant) grown;
    sward_seeds seeds;

    /* The seeds over each column of cells, as linked lists. */
    uint32_t first[COLUMNS][COLUMNS];
    uint32_t *next;
} scatterer;

typedef struct flat_point {
    int32_t x, z; /* as a vertex's are */
} flat_point;

static flat_point place_of(const scatterer *s, const sward_seed *seed) {
    return (flat_point){seed->x * FINER >> s->out->level, seed->z * FINER >> s->out->level};
}

static bool sow(scatterer *s) {
    for (sward_plant_layer layer = 0; layer < SWARD_PLANT_LAYERS; layer++)
        if (!sward_seeds_sow(s->plan, layer, s->out->level, s->out->corner, 0, &s->seeds))
            return false;
    s->next = sward_alloc_raw(s->seeds.count, sizeof *s->next);
    memset(s->first, UINT8_MAX, sizeof s->first);
    for (uint32_t i = 0; s->next && i < s->seeds.count; i++) {
        const flat_point p = place_of(s, &s->seeds.items[i]);
        uint32_t *head = &s->first[p.z / SWARD_POSITION_STEPS][p.x / SWARD_POSITION_STEPS];
        s->next[i] = *head;
        *head = i;
    }
    return s->next != NULL;
}

/* Twice the area of a, b and p from above: positive if they go anticlockwise. */
static int64_t area_of(const uint16_t a[3], const uint16_t b[3], flat_point p) {
    return (int64_t)(b[2] - a[2]) * (p.x - a[0]) - (int64_t)(b[0] - a[0]) * (p.z - a[2]);
}

/* A point on an edge belongs to just one of its triangles. */
static bool find_weights(const sward_packed_vertex *const corners[3], flat_point p,
                         float weights[3]) {
    int64_t areas[3];
    for (size_t i = 0; i < 3; i++) {
        const uint16_t *a = corners[(i + 1) % 3]->position;
        const uint16_t *b = corners[(i + 2) % 3]->position;
        const bool owns_edge = a[2] != b[2] ? a[2] < b[2] : a[0] > b[0];
        areas[i] = area_of(a, b, p);
        if (areas[i] < !owns_edge)
            return false;
    }
    for (size_t i = 0; i < 3; i++)
        weights[i] = (float)areas[i] / (float)(areas[0] + areas[1] + areas[2]);
    return true;
}

static bool plant(scatterer *s, const sward_seed *seed, const sward_packed_vertex *const corners[3],
                  const float weights[3]) {
    sward_vec3 normal = {0};
    float height = 0;
    float sun = 0;
    float sky = 0;
    size_t nearest = 0;
    for (size_t i = 0; i < 3; i++) {
        const sward_packed_vertex *v = corners[i];
        const sward_vec3 own = {v->normal[0], v->normal[1], v->normal[2]};
        normal = sward_vec3_add(normal, sward_vec3_scale(own, weights[i]));
        height += weights[i] * v->position[1];
        sun += weights[i] * v->sun;
        sky += weights[i] * v->sky;
        nearest = weights[i] > weights[nearest] ? i : nearest;
    }
    normal = sward_vec3_unit(normal);
    const sward_cell corner = s->out->corner;
    const sward_site site = {(float)(corner.x + (double)seed->x / SWARD_SEED_STEPS),
                             (float)corner.y +
                                 height * (float)(1 << s->out->level) / SWARD_POSITION_STEPS,
                             (float)(corner.z + (double)seed->z / SWARD_SEED_STEPS),
                             normal.y,
                             sky / UINT8_MAX,
                             corners[nearest]->materials[corners[nearest]->slot],
                             seed->random};
    const sward_growth growth = sward_habitat_grow(s->plan, seed->layer, &site);
    if (growth.species == SWARD_SPECIES)
        return true;
    const flat_point p = place_of(s, seed);
    const sward_plant made = {{(uint16_t)p.x, (uint16_t)(height + 0.5F), (uint16_t)p.z},
                              (uint8_t)growth.species,
                              site.material,
                              sward_range_class(seed->range),
                              (uint8_t)sward_clampf(128 * growth.size, 1, UINT8_MAX),
                              (uint8_t)(sun + 0.5F),
                              (uint8_t)(sky + 0.5F),
                              {(int8_t)(INT8_MAX * normal.x), (int8_t)(INT8_MAX * normal.z)},
                              (uint16_t)sward_hash(seed->random)};
    return SWARD_PUSH(s->grown, made);
}

/* The first and last columns that a triangle's inside lies over, along an axis. */
static void find_span(const sward_packed_vertex *const corners[3], size_t axis, int32_t span[2]) {
    int32_t low = UINT16_MAX;
    int32_t high = 0;
    for (size_t i = 0; i < 3; i++) {
        const int32_t at = corners[i]->position[axis];
        low = at < low ? at : low;
        high = at > high ? at : high;
    }
    span[0] = low / SWARD_POSITION_STEPS;
    span[1] = sward_clampi((high - 1) / SWARD_POSITION_STEPS, 0, COLUMNS - 1);
}

static bool drop_onto(scatterer *s, const sward_packed_vertex *const corners[3]) {
    const flat_point third = {corners[2]->position[0], corners[2]->position[2]};
    if (area_of(corners[0]->position, corners[1]->position, third) <= 0)
        return true;
    int32_t across[2];
    int32_t down[2];
    find_span(corners, 0, across);
    find_span(corners, 2, down);
    for (int32_t z = down[0]; z <= down[1]; z++) {
        for (int32_t x = across[0]; x <= across[1]; x++) {
            for (uint32_t i = s->first[z][x]; i != SWARD_NONE; i = s->next[i]) {
                const sward_seed *seed = &s->seeds.items[i];
                float weights[3];
                if (find_weights(corners, place_of(s, seed), weights) &&
                    !plant(s, seed, corners, weights))
                    return false;
            }
        }
    }
    return true;
}

static bool drop_all(scatterer *s, const sward_chunk_mesh *mesh) {
    const sward_packed_vertex *vertices = mesh->vertices.items;
    for (size_t blend = 0; s->seeds.count && blend < SWARD_BLENDS; blend++) {
        const uint32_t *indices = mesh->indices[blend].items;
        for (size_t i = 0; i < mesh->indices[blend].count; i += 3) {
            const sward_packed_vertex *const corners[3] = {
                vertices + indices[i], vertices + indices[i + 1], vertices + indices[i + 2]};
            if (!drop_onto(s, corners))
                return false;
        }
    }
    return true;
}

static void summarise(sward_plants *plants) {
    const int32_t place[] = {plants->corner.x, plants->corner.y, plants->corner.z, plants->level};
    for (size_t i = 0; i < SWARD_COUNT(place); i++)
        plants->key = sward_mix_key(plants->key, (uint32_t)place[i]);
    plants->bounds = SWARD_NO_BOUNDS;
    for (size_t i = 0; i < plants->count; i++) {
        const sward_plant *each = &plants->items[i];
        uint64_t words[2];
        _Static_assert(sizeof words == sizeof *each, "a plant has no padding");
        memcpy(words, each, sizeof words);
        plants->key = sward_mix_key(sward_mix_key(plants->key, words[0]), words[1]);
        plants->tally[each->species]++;
        plants->bounds = sward_bounds_with(plants->bounds, sward_plant_root(plants, each));
        plants->range = each->range > plants->range ? each->range : plants->range;
    }
}

bool sward_scatter(const sward_scatter_plan *plan, const sward_chunk_mesh *mesh, int32_t level,
                   sward_cell corner, sward_plants *plants) {
    sward_plants_destroy(plants);
    *plants = (sward_plants){.corner = corner, .level = level};
    if (!mesh->vertices.count || (plan->density <= 0 && plan->own.spacing <= 0))
        return true;
    scatterer s = {plan, .out = plants};
    bool made = sow(&s) && drop_all(&s, mesh);
    if (made && s.grown.count) {
        plants->items = sward_alloc_copy(s.grown.items, s.grown.count, sizeof *plants->items);
        made = plants->items != NULL;
        plants->count = made ? s.grown.count : 0;
        summarise(plants);
    }
    sward_free(s.grown.items);
    sward_free(s.seeds.items);
    sward_free(s.next);
    return made;
}

void sward_plants_destroy(sward_plants *plants) {
    sward_free(plants->items);
    *plants = (sward_plants){0};
}
