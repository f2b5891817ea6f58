#include "lib/export/simplify.h"

#include "lib/base/scalar.h"
#include "lib/export/refine.h"

/* What collapsing is allowed, in errors. Refining then takes back what is too much, which it does
 * best on a heightmap's top. */
#define SLACK 0.8F
#define TOP_SLACK 1.3F
#define FLATTENING 0.25F /* of heights, so that the quadrics measure nearly vertically */

static bool is_mixed(const sward_voxel_vertex *vertex) {
    return vertex->materials[0] != vertex->materials[2];
}

static bool is_same_place(const float a[3], const float b[3]) {
    return a[0] == b[0] && a[1] == b[1] && a[2] == b[2];
}

/* For each vertex, the one that stands for its place: one of a single material, if there is any. */
static uint32_t *weld(const sward_region *region) {
    const size_t count = region->vertices.count;
    const size_t slots = 2 * count + 1;
    uint32_t *table = sward_alloc(slots, sizeof *table); /* a vertex, plus 1 */
    uint32_t *welded = table ? sward_alloc_raw(count, sizeof *welded) : NULL;
    for (size_t pass = 0; welded && pass < 2; pass++) {
        for (uint32_t i = 0; i < count; i++) {
            const float *at = region->vertices.items[i].position;
            if (is_mixed(&region->vertices.items[i]) != pass)
                continue;
            size_t slot = sward_hash(sward_hash(sward_hash((uint32_t)at[0]) + (uint32_t)at[1]) +
                                     (uint32_t)at[2]) %
                          slots;
            while (table[slot] &&
                   !is_same_place(region->vertices.items[table[slot] - 1].position, at))
                slot = (slot + 1) % slots;
            table[slot] = table[slot] ? table[slot] : i + 1;
            welded[i] = table[slot] - 1;
        }
    }
    sward_free(table);
    return welded;
}

static sward_ground_side side_of(const sward_region *region, const sward_block *box,
                                 const uint32_t corners[3]) {
    bool is_inside = true;
    for (size_t i = 0; i < 3; i++) {
        const sward_vec3 at = sward_region_place(region, corners[i]);
        is_inside &= at.x >= (float)(box->low[0] - region->corner.x) &&
                     at.x <= (float)(box->end[0] - 1 - region->corner.x) &&
                     at.z >= (float)(box->low[2] - region->corner.z) &&
                     at.z <= (float)(box->end[2] - 1 - region->corner.z);
    }
    const float up = sward_vec3_unit(sward_region_facing(region, corners)).y;
    if (up < -0.5F)
        return SWARD_UNDERSIDE;
    return is_inside && up > 0 ? SWARD_TOP : SWARD_FLANK;
}

/* The simplifier takes two vertices at one place for a seam, and keeps to it. So it is given one,
 * except on a heightmap's rim and round an underside, whose outline would wear away. This uses
 * `all` up. */
static bool collapse(const sward_simplifying *how, sward_refining *refining, sward_indices *all,
                     sward_indices *out) {
    const sward_region *region = refining->region;
    const bool has_top = !sward_block_is_empty(how->heights);
    const float flattening = has_top ? FLATTENING : 1;
    uint32_t *numbers =
        sward_alloc(SWARD_SIDES * region->vertices.count, sizeof *numbers); /* plus 1 */
    sward_indices keys = {0}; /* SWARD_SIDES * the vertex + its side */
    SWARD_ARRAY(sward_vec3) places = {0};
    bool made = numbers && SWARD_RESERVE(*out, all->count);
    sward_ground_side own = SWARD_FLANK;
    for (size_t i = 0; made && i < all->count; i++) {
        own = i % 3 ? own : side_of(region, &how->heights, all->items + i);
        const uint32_t key = SWARD_SIDES * all->items[i] + own;
        if (!numbers[key]) {
            sward_vec3 place = sward_region_place(region, all->items[i]);
            place.y *= flattening;
            made = SWARD_PUSH(places, place) && SWARD_PUSH(keys, key);
            numbers[key] = (uint32_t)places.count;
            refining->marks[all->items[i]] |= (uint8_t)(1U << own);
        }
        all->items[i] = numbers[key] - 1;
    }
    sward_free(numbers);
    if (made && places.count)
        out->count =
            how->collapse(out->items, all->items, all->count, &places.items->x, places.count,
                          (has_top ? TOP_SLACK * FLATTENING : SLACK) * how->error);
    sward_ground_side *sides = made ? sward_alloc(out->count / 3 + 1, sizeof *sides) : NULL;
    for (size_t i = 0; sides && keys.items && i < out->count; i++) {
        sides[i / 3] = keys.items[out->items[i]] % SWARD_SIDES;
        out->items[i] = keys.items[out->items[i]] / SWARD_SIDES;
    }
    refining->sides = sides;
    made = sides && sward_refine(refining, out);
    sward_free(sides);
    sward_free(keys.items);
    sward_free(places.items);
    return made;
}

bool sward_region_simplify(const sward_region *region, const sward_simplifying *how,
                           sward_indices *out) {
    uint32_t *welded = weld(region);
    uint8_t *marks = welded ? sward_alloc(region->vertices.count, sizeof *marks) : NULL;
    sward_indices all = {0};
    sward_indices kept = {0};
    bool made = marks && SWARD_RESERVE(all, region->indices.count);
    for (size_t i = 0; made && i < region->indices.count; i++) {
        const uint32_t vertex = region->indices.items[i];
        if (how->keeps_borders && is_mixed(&region->vertices.items[vertex])) {
            made = SWARD_PUSH(kept, vertex);
            marks[welded[vertex]] = SWARD_TAKEN;
        } else {
            all.items[all.count++] = welded[vertex];
        }
    }
    if (how->collapse && how->error > 0)
        made = made &&
               collapse(how, &(sward_refining){region, how->error, welded, marks, NULL}, &all, out);
    else
        SWARD_SWAP(all, *out);
    for (size_t i = 0; made && i < kept.count; i++)
        made = SWARD_PUSH(*out, kept.items[i]);
    sward_free(welded);
    sward_free(marks);
    sward_free(all.items);
    sward_free(kept.items);
    return made;
}
