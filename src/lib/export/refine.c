#include "lib/export/refine.h"

#include <string.h>

#include "lib/base/scalar.h"
#include "lib/export/scanline.h"

#define TOO_FAR 1.6F      /* errors: no place may be missed by more */
#define MOST_MISSES 0.004 /* the share of places that may be missed by more than the error */
#define PROBE_REACH 8.0F  /* errors; what is farther is another surface */
#define FOLDED 12.0F      /* the miss that a face counts as, if it is turned over */
#define SLIVER 0.08F      /* a triangle's height over its longest side */
#define NEAR_EDGE 0.12F   /* a weight under which a new vertex splits the edge */

enum { MOST_ROUNDS = 300, MOST_NEW_EDGES = 48 /* from one mending */ };

/* A triangle, and how it lies to the region at each row of voxels that pierces it. */
typedef struct face {
    uint32_t corners[3];
    sward_ground_side side;
    sward_vec3 facing; /* what any that take its place must face */
    uint32_t places, misses;
    float worst;      /* in errors */
    uint32_t vertex;  /* of the region, there */
    float weights[3]; /* there */
} face;

typedef struct refiner {
    const sward_refining *how;
    SWARD_ARRAY(face) faces;
    uint32_t *edges; /* a hash table of 3 * face + corner + 1, some of which are out of date */
    size_t slots, filled;
    size_t places, misses; /* of all the faces */
} refiner;

/* Measuring */

static size_t largest_of(const float values[3]) {
    const size_t first = fabsf(values[1]) >= fabsf(values[0]);
    return fabsf(values[2]) > fabsf(values[first]) ? 2 : first;
}

/* Its length is the triangle's height over its longest side. */
static sward_vec3 normal_of(const refiner *r, const uint32_t corners[3]) {
    sward_vec3 sides[3];
    float longest = 1e-12F;
    for (size_t i = 0; i < 3; i++) {
        sides[i] = sward_vec3_sub(sward_region_place(r->how->region, corners[(i + 1) % 3]),
                                  sward_region_place(r->how->region, corners[i]));
        longest = fmaxf(longest, sward_vec3_dot(sides[i], sides[i]));
    }
    return sward_vec3_scale(sward_vec3_cross(sides[0], sides[1]), 1 / longest);
}

static sward_vec3 mean_normal(const refiner *r, const uint32_t corners[3]) {
    float sum[3] = {0};
    for (size_t i = 0; i < 3; i++)
        for (size_t axis = 0; axis < 3; axis++)
            sum[axis] += (float)r->how->region->vertices.items[corners[i]].normal[axis];
    return sward_vec3_unit(sward_vec3_of(sum));
}

static bool is_on(const refiner *r, uint32_t vertex, sward_ground_side side) {
    return r->how->marks[vertex] >> side & 1;
}

static bool is_on_rim(const refiner *r, uint32_t vertex) {
    return is_on(r, vertex, SWARD_TOP) && is_on(r, vertex, SWARD_FLANK);
}

/* A wall that has only the rim's corners may stand above the top. */
static bool is_fin(const refiner *r, const uint32_t corners[3], sward_ground_side side) {
    return side == SWARD_FLANK && is_on_rim(r, corners[0]) && is_on_rim(r, corners[1]) &&
           is_on_rim(r, corners[2]);
}

/* Along the axis that it most faces; or on top, straight up. */
static face measure(const refiner *r, const uint32_t corners[3], sward_ground_side side) {
    const sward_vec3 normal = sward_vec3_unit(normal_of(r, corners));
    const bool is_top = side == SWARD_TOP;
    const sward_vec3 out = is_top ? (sward_vec3){0, 1, 0} : mean_normal(r, corners);
    const bool is_folded = sward_vec3_dot(normal, out) < 1e-3F || is_fin(r, corners, side);
    face f = {.corners = {corners[0], corners[1], corners[2]},
              .side = side,
              .facing = is_top || is_folded ? out : normal,
              .worst = is_folded ? FOLDED : 0,
              .vertex = corners[0]};
    if (is_folded)
        return f;
    float at[3][3]; /* by axis */
    float facing[3];
    for (size_t i = 0; i < 3; i++)
        for (size_t k = 0; k < 3; k++)
            at[k][i] = r->how->region->vertices.items[corners[i]].position[k];
    sward_vec3_store(f.facing, facing);
    const size_t axis = largest_of(facing);
    const sward_scanline lines = sward_scanline_of(at[(axis + 1) % 3], at[(axis + 2) % 3], 1e-3F);
    for (int32_t row = lines.first_row, span[2]; row < lines.end_row; row++) {
        for (sward_scanline_span(&lines, row, span); span[0] < span[1]; span[0]++) {
            float place[3] = {0};
            float weights[3];
            sward_region_hit hit = {0};
            place[(axis + 1) % 3] = (float)span[0];
            place[(axis + 2) % 3] = (float)row;
            for (size_t i = 0; i < 3; i++) {
                weights[i] = sward_scanline_weight(&lines, i, (float)span[0], (float)row);
                place[axis] += at[axis][i] * weights[i];
            }
            if (weights[largest_of(weights)] > 0.999F ||
                !sward_region_probe(r->how->region, axis, facing[axis] < 0 ? -1 : 1, place,
                                    (is_top ? 4 : 1) * PROBE_REACH * r->how->error, &hit))
                continue;
            const uint32_t vertex = r->how->welded[hit.corners[largest_of(hit.weights)]];
            if (!is_on(r, vertex, side))
                continue;
            const float miss = fabsf(hit.offset * facing[axis]) / r->how->error;
            f.places += miss > 1e-4F || facing[1] > 0; /* walls and floors are not counted */
            f.misses += miss > 1;
            if (miss > f.worst) {
                f.worst = miss;
                f.vertex = vertex;
                memcpy(f.weights, weights, sizeof weights);
            }
        }
    }
    return f;
}

/* Edges */

static size_t first_slot(const refiner *r, uint32_t from, uint32_t to) {
    return sward_hash(sward_hash(from) + to) % r->slots;
}

/* 3 * its face + the corner that it leaves, or SWARD_NONE. */
static uint32_t find_edge(const refiner *r, uint32_t from, uint32_t to) {
    for (size_t slot = first_slot(r, from, to); r->edges[slot]; slot = (slot + 1) % r->slots) {
        const uint32_t edge = r->edges[slot] - 1;
        const uint32_t *corners = r->faces.items[edge / 3].corners;
        if (corners[edge % 3] == from && corners[(edge + 1) % 3] == to)
            return edge;
    }
    return SWARD_NONE;
}

static void list_edges(refiner *r, uint32_t index) {
    const uint32_t *corners = r->faces.items[index].corners;
    for (uint32_t i = 0; i < 3; i++, r->filled++) {
        size_t slot = first_slot(r, corners[i], corners[(i + 1) % 3]);
        while (r->edges[slot])
            slot = (slot + 1) % r->slots;
        r->edges[slot] = 3 * index + i + 1;
    }
}

/* For one mending. */
static bool make_room(refiner *r) {
    if (!SWARD_RESERVE(r->faces, r->faces.count + 2))
        return false;
    if (2 * (r->filled + MOST_NEW_EDGES) < r->slots)
        return true;
    sward_free(r->edges);
    r->slots = 4 * (3 * r->faces.count + MOST_NEW_EDGES) + 1;
    r->filled = 0;
    r->edges = sward_alloc(r->slots, sizeof *r->edges);
    for (uint32_t i = 0; r->edges && i < r->faces.count; i++)
        list_edges(r, i);
    return r->edges != NULL;
}

/* In place of another, or after the last. */
static void put_face(refiner *r, uint32_t index, const face *f) {
    const face old = index < r->faces.count ? r->faces.items[index] : (face){0};
    r->faces.count += index == r->faces.count;
    r->faces.items[index] = *f;
    r->places = r->places + f->places - old.places;
    r->misses = r->misses + f->misses - old.misses;
    list_edges(r, index);
}

/* Mending */

/* The two faces along an edge, which runs from a to b in the first, whose third corner is c. */
typedef struct quad {
    uint32_t faces[2];
    uint32_t a, b, c, d;
} quad;

static bool find_quad(const refiner *r, uint32_t edge, quad *q) {
    const uint32_t *own = r->faces.items[edge / 3].corners;
    const uint32_t back = find_edge(r, own[(edge + 1) % 3], own[edge % 3]);
    if (back != SWARD_NONE)
        *q = (quad){{edge / 3, back / 3},
                    own[edge % 3],
                    own[(edge + 1) % 3],
                    own[(edge + 2) % 3],
                    r->faces.items[back / 3].corners[(back + 2) % 3]};
    return back != SWARD_NONE && q->c != q->d;
}

/* Its height over its longest side as another face's viewer sees it, so negative if turned over. */
static float width_from(const refiner *r, uint32_t other, const uint32_t corners[3]) {
    return sward_vec3_dot(normal_of(r, corners), r->faces.items[other].facing);
}

/* Only if that brings the two faces nearer, or does away with a fin. */
static bool turn_edge(refiner *r, uint32_t edge) {
    quad q;
    if (!find_quad(r, edge, &q) || find_edge(r, q.c, q.d) != SWARD_NONE)
        return false;
    const face *old[2] = {&r->faces.items[q.faces[0]], &r->faces.items[q.faces[1]]};
    if (old[0]->side != old[1]->side)
        return false;
    const uint32_t turned[2][3] = {{q.c, q.a, q.d}, {q.d, q.b, q.c}};
    const float least = sward_clampf(fminf(width_from(r, q.faces[0], old[0]->corners),
                                           width_from(r, q.faces[1], old[1]->corners)),
                                     1e-4F, SLIVER);
    const bool must = is_fin(r, old[0]->corners, old[0]->side) && !is_on_rim(r, q.d);
    for (size_t i = 0; !must && i < 4; i++)
        if (width_from(r, q.faces[i / 2], turned[i % 2]) < least)
            return false;
    const face made[2] = {measure(r, turned[0], old[0]->side), measure(r, turned[1], old[0]->side)};
    if (!must && fmaxf(made[0].worst, made[1].worst) >= 0.98F * fmaxf(old[0]->worst, old[1]->worst))
        return false;
    for (size_t i = 0; i < 2; i++)
        put_face(r, q.faces[i], &made[i]);
    return true;
}

/* A fan from a vertex to a ring of corners takes the place of one face, or of two. */
static bool put_fan(refiner *r, uint32_t vertex, const uint32_t *ring, size_t count,
                    const uint32_t old[2]) {
    uint32_t corners[4][3];
    const sward_ground_side sides[2] = {r->faces.items[old[0]].side, r->faces.items[old[1]].side};
    if (!is_on(r, vertex, sides[1]))
        return false;
    for (size_t i = 0; i < count; i++) {
        corners[i][0] = ring[i], corners[i][1] = ring[(i + 1) % count], corners[i][2] = vertex;
        /* A wall may fold a little, so that the top can have its rim. */
        if ((sides[0] != SWARD_TOP || sides[i / 2] == SWARD_TOP) &&
            width_from(r, old[i / 2], corners[i]) < 1e-5F)
            return false;
    }
    const uint32_t end = (uint32_t)r->faces.count;
    const uint32_t places[4] = {old[0], end, end + 1, old[1]};
    r->how->marks[vertex] |= SWARD_TAKEN;
    for (size_t i = 0; i < count; i++) {
        const face f = measure(r, corners[i], sides[i / 2]);
        put_face(r, places[i], &f);
    }
    for (size_t i = 0; i < count; i++)
        turn_edge(r, 3 * places[i]);
    return true;
}

static bool mend(refiner *r, uint32_t index) {
    for (uint32_t i = 0; i < 3; i++)
        if (turn_edge(r, 3 * index + i))
            return true;
    const face f = r->faces.items[index];
    const float *w = f.weights;
    const uint32_t farthest = w[0] < fminf(w[1], w[2]) ? 0 : w[1] < w[2] ? 1 : 2;
    quad q;
    return !(r->how->marks[f.vertex] & SWARD_TAKEN) &&
           ((w[farthest] < NEAR_EDGE && find_quad(r, 3 * index + (farthest + 1) % 3, &q) &&
             put_fan(r, f.vertex, (const uint32_t[]){q.b, q.c, q.a, q.d}, 4, q.faces)) ||
            put_fan(r, f.vertex, f.corners, 3, (const uint32_t[]){index, index}));
}

/* Each round lowers the bar, so that the worst come first. */
static bool mend_all(refiner *r) {
    bool has_changed = true;
    for (int32_t round = 0; round < MOST_ROUNDS; round++) {
        const float bar = fmaxf(1, 4 * powf(0.9F, (float)round));
        if (!has_changed && bar == 1)
            break;
        has_changed = false;
        for (uint32_t i = 0, count = (uint32_t)r->faces.count; i < count; i++) {
            const bool has_too_many = (double)r->misses > MOST_MISSES * (double)r->places;
            if (r->faces.items[i].worst <= (has_too_many ? bar : fmaxf(bar, TOO_FAR)))
                continue;
            if (!make_room(r))
                return false;
            has_changed |= mend(r, i);
        }
    }
    return true;
}

bool sward_refine(const sward_refining *how, sward_indices *mesh) {
    refiner r = {.how = how};
    bool made = true;
    for (size_t i = 0; i < mesh->count; i++)
        how->marks[mesh->items[i]] |= SWARD_TAKEN;
    for (size_t i = 0; made && i < mesh->count; i += 3) {
        const face f = measure(&r, mesh->items + i, how->sides[i / 3]);
        r.places += f.places;
        r.misses += f.misses;
        made = SWARD_PUSH(r.faces, f);
    }
    made = made && mend_all(&r) && SWARD_RESERVE(*mesh, 3 * r.faces.count);
    for (size_t i = 0; made && i < r.faces.count; i++)
        memcpy(mesh->items + 3 * i, r.faces.items[i].corners, sizeof r.faces.items->corners);
    mesh->count = made ? 3 * r.faces.count : 0;
    sward_free(r.faces.items);
    sward_free(r.edges);
    return made;
}
