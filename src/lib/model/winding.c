/* Each triangle has two sides, and sides that run on into each other over an edge are in one set.
 * So a surface makes two sets, and if it is wound alike throughout, one has all the fronts. */
#include "lib/model/winding.h"

#include <float.h>

#include "lib/base/alloc.h"
#include "lib/base/sort.h"
#include "lib/model/weld.h"

enum { FRONT, BACK, SIDES };
enum { KEY_BITS = 32 };

/* The triangles that are not degenerate. An edge runs from a corner to the next. */
typedef struct surface {
    uint32_t *points; /* by corner, and equal where the positions are */
    bool *is_against_normals;
    uint32_t *sides;
    size_t count;
} surface;

typedef struct tally {
    uint32_t fronts, against_normals;
} tally;

static sward_vec3 corner_of(const sward_primitive *p, sward_attribute attribute, size_t corner) {
    return sward_vec3_of(sward_primitive_corner(p, attribute, corner));
}

/* Its length depends on the shape alone, so that no size is too great or small for it. */
static sward_vec3 facing_of(const sward_primitive *p, size_t triangle) {
    const sward_vec3 start = corner_of(p, SWARD_POSITION, 3 * triangle);
    const sward_vec3 a = sward_vec3_sub(corner_of(p, SWARD_POSITION, 3 * triangle + 1), start);
    const sward_vec3 b = sward_vec3_sub(corner_of(p, SWARD_POSITION, 3 * triangle + 2), start);
    return sward_vec3_cross(sward_vec3_unit(a), sward_vec3_unit(b));
}

bool sward_triangle_is_degenerate(const sward_primitive *p, size_t triangle) {
    return sward_vec3_length(facing_of(p, triangle)) <= 2 * FLT_EPSILON;
}

static bool is_against_normals(const sward_primitive *p, size_t triangle) {
    sward_vec3 sum = {0};
    for (size_t i = 0; p->attributes[SWARD_NORMAL] && i < 3; i++)
        sum = sward_vec3_add(sum, corner_of(p, SWARD_NORMAL, 3 * triangle + i));
    return sward_vec3_dot(sum, facing_of(p, triangle)) < 0;
}

static bool gather(surface *s, const sward_primitive *primitives, size_t count) {
    size_t corner_count = 0;
    for (size_t i = 0; i < count; i++)
        corner_count += primitives[i].index_count;
    float *positions = sward_alloc_raw(corner_count, 3 * sizeof *positions);
    s->is_against_normals = sward_alloc(corner_count / 3, sizeof *s->is_against_normals);
    if (positions && s->is_against_normals) {
        for (const sward_primitive *p = primitives; p < primitives + count; p++) {
            for (size_t triangle = 0; triangle < p->index_count / 3; triangle++) {
                if (sward_triangle_is_degenerate(p, triangle))
                    continue;
                for (size_t i = 0; i < 3; i++)
                    sward_vec3_store(corner_of(p, SWARD_POSITION, 3 * triangle + i),
                                     positions + 3 * (3 * s->count + i));
                s->is_against_normals[s->count++] = is_against_normals(p, triangle);
            }
        }
        s->points = sward_weld(positions, 3, 3 * s->count);
    }
    sward_free(positions);
    s->sides = sward_sets_create(SIDES * s->count);
    return s->points && s->sides;
}

static uint32_t point_after(const surface *s, uint32_t corner, uint32_t steps) {
    return s->points[corner - corner % 3 + (corner + steps) % 3];
}

static uint32_t end_of(const surface *s, uint32_t edge, bool is_greater) {
    const uint32_t from = s->points[edge];
    const uint32_t to = point_after(s, edge, 1);
    return (from > to) == is_greater ? from : to;
}

static bool are_together(const surface *s, sward_keyed a, sward_keyed b) {
    return a.key == b.key && end_of(s, a.id, true) == end_of(s, b.id, true);
}

static void join_over(const surface *s, uint32_t a, uint32_t b) {
    const bool is_copy = point_after(s, a, 2) == point_after(s, b, 2);
    const uint32_t turn = s->points[a] == s->points[b];
    for (uint32_t side = FRONT; !is_copy && side < SIDES; side++)
        sward_sets_join(s->sides, a / 3 * SIDES + side, b / 3 * SIDES + (side ^ turn));
}

/* An edge of three or more triangles says nothing of which should agree. */
static bool join_neighbours(const surface *s) {
    const size_t count = 3 * s->count;
    sward_keyed *edges = sward_alloc_raw(count, sizeof *edges);
    for (uint32_t i = 0; edges && i < count; i++)
        edges[i] = (sward_keyed){end_of(s, i, true), i};
    bool is_sorted = edges && sward_sort_keyed(edges, count, KEY_BITS);
    for (size_t i = 0; is_sorted && i < count; i++)
        edges[i].key = end_of(s, edges[i].id, false);
    is_sorted = is_sorted && sward_sort_keyed(edges, count, KEY_BITS);
    for (size_t first = 0, end = 0; is_sorted && first < count; first = end) {
        while (end < count && are_together(s, edges[first], edges[end]))
            end++;
        if (end - first == 2)
            join_over(s, edges[first].id, edges[first + 1].id);
    }
    sward_free(edges);
    return is_sorted;
}

static bool is_mostly_against_normals(tally t) {
    return t.against_normals > t.fronts / 2;
}

static bool count_flipped(const surface *s, size_t *flipped) {
    tally *tallies = sward_alloc(SIDES * s->count, sizeof *tallies);
    if (!tallies)
        return false;
    for (uint32_t i = 0; i < s->count; i++) {
        tally *t = &tallies[sward_sets_find(s->sides, SIDES * i + FRONT)];
        t->fronts++;
        t->against_normals += s->is_against_normals[i];
    }
    for (uint32_t i = 0; i < s->count; i++) {
        const uint32_t front = sward_sets_find(s->sides, SIDES * i + FRONT);
        const uint32_t back = sward_sets_find(s->sides, SIDES * i + BACK);
        const tally ours = tallies[front];
        const tally theirs = tallies[back];
        const bool is_outvoted =
            ours.fronts < theirs.fronts || (ours.fronts == theirs.fronts && front > back);
        const bool is_settled =
            is_mostly_against_normals(ours) || is_mostly_against_normals(theirs);
        *flipped += s->is_against_normals[i] || (is_outvoted && !is_settled);
    }
    sward_free(tallies);
    return true;
}

bool sward_count_flipped(const sward_primitive *primitives, size_t count, size_t *flipped) {
    surface s = {0};
    *flipped = 0;
    const bool counted =
        gather(&s, primitives, count) && join_neighbours(&s) && count_flipped(&s, flipped);
    sward_free(s.points);
    sward_free(s.is_against_normals);
    sward_free(s.sides);
    return counted;
}
