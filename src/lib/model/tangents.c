/* After Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008. The faces round a vertex form
 * fans: runs that share edges, and are all mirrored in the picture or all not. A fan has one
 * tangent, to which each face adds by its angle there. */
#include "lib/model/tangents.h"

#include <assert.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"
#include "lib/model/weld.h"

/* A sum that is shorter than this has cancelled out, and what is left of it is rounding. */
static const float LEAST_SUM = 1e-6F;

typedef struct corner {
    sward_vec3 sum; /* its own share; at a fan's root, the whole fan's */
    uint32_t fan;   /* a corner that is nearer to the root */
    int32_t hand;   /* -1 if its face is mirrored; 0 if that has no area; otherwise 1 */
} corner;

typedef struct vertex {
    uint32_t first;  /* with the same position, normal and UV */
    uint32_t sample; /* one of its corners that has a hand, if any has */
} vertex;

typedef struct job {
    const sward_primitive *p;
    sward_attribute uv;
    corner *corners;
    vertex *vertices;
    uint32_t *table; /* of edges, by open hashing */
    size_t table_size;
} job;

/* The corner that is `steps` further round the same triangle. */
static size_t after(size_t at, size_t steps) {
    return at - at % 3 + (at + steps) % 3;
}

static uint32_t welded(const job *j, size_t at) {
    return j->vertices[j->p->indices[at]].first;
}

/* A file may repeat a vertex for each face, or for another attribute's sake. */
static bool weld(const job *j) {
    enum { NORMAL_AT = 3, UV_AT = 6, WIDTH = 8 };
    const sward_primitive *p = j->p;
    float *keys = sward_alloc_raw(p->vertex_count, WIDTH * sizeof *keys);
    for (size_t i = 0; keys && i < p->vertex_count; i++) {
        memcpy(keys + WIDTH * i, p->attributes[SWARD_POSITION] + 3 * i, 3 * sizeof *keys);
        memcpy(keys + WIDTH * i + NORMAL_AT, p->attributes[SWARD_NORMAL] + 3 * i, 3 * sizeof *keys);
        memcpy(keys + WIDTH * i + UV_AT, p->attributes[j->uv] + 2 * i, 2 * sizeof *keys);
    }
    uint32_t *firsts = keys ? sward_weld(keys, WIDTH, p->vertex_count) : NULL;
    const bool welded_all = firsts != NULL;
    for (size_t i = 0; firsts && i < p->vertex_count; i++)
        j->vertices[i] = (vertex){firsts[i], SWARD_NONE};
    sward_free(keys);
    sward_free(firsts);
    return welded_all;
}

static sward_vec3 normal_at(const job *j, size_t at) {
    return sward_vec3_unit(sward_vec3_of(sward_primitive_corner(j->p, SWARD_NORMAL, at)));
}

static sward_vec3 edge_from(const job *j, size_t at, size_t steps) {
    return sward_vec3_sub(
        sward_vec3_of(sward_primitive_corner(j->p, SWARD_POSITION, after(at, steps))),
        sward_vec3_of(sward_primitive_corner(j->p, SWARD_POSITION, at)));
}

/* The part of a vector that is square to a unit normal. */
static sward_vec3 across(sward_vec3 v, sward_vec3 normal) {
    return sward_vec3_sub(v, sward_vec3_scale(normal, sward_vec3_dot(v, normal)));
}

static sward_vec3 share_of(const job *j, size_t at, sward_vec3 tangent) {
    const sward_vec3 normal = normal_at(j, at);
    const sward_vec3 a = sward_vec3_unit(across(edge_from(j, at, 1), normal));
    const sward_vec3 b = sward_vec3_unit(across(edge_from(j, at, 2), normal));
    const float angle = atan2f(sward_vec3_length(sward_vec3_cross(a, b)), sward_vec3_dot(a, b));
    return sward_vec3_scale(sward_vec3_unit(across(tangent, normal)), angle);
}

static void measure_face(const job *j, size_t first) {
    const float *a = sward_primitive_corner(j->p, j->uv, first);
    const float *b = sward_primitive_corner(j->p, j->uv, first + 1);
    const float *c = sward_primitive_corner(j->p, j->uv, first + 2);
    const double rise_b = (double)a[1] - b[1]; /* up the picture, against v */
    const double rise_c = (double)a[1] - c[1];
    const double area = ((double)b[0] - a[0]) * rise_c - ((double)c[0] - a[0]) * rise_b;
    const sward_vec3 to_b = edge_from(j, first, 1);
    const sward_vec3 to_c = edge_from(j, first, 2);
    const sward_vec3 facing = sward_vec3_cross(sward_vec3_unit(to_b), sward_vec3_unit(to_c));
    if (area == 0 || !(sward_vec3_length(facing) > 0))
        return;
    const double divisor = copysign(fabs(rise_b) + fabs(rise_c), area);
    const sward_vec3 tangent = sward_vec3_sub(sward_vec3_scale(to_b, (float)(rise_c / divisor)),
                                              sward_vec3_scale(to_c, (float)(rise_b / divisor)));
    for (size_t at = first; at < first + 3; at++) {
        j->corners[at] = (corner){share_of(j, at, tangent), (uint32_t)at, area < 0 ? -1 : 1};
        j->vertices[welded(j, at)].sample = (uint32_t)at;
    }
}

static corner *root_of(const job *j, size_t at) {
    corner *corners = j->corners;
    while (corners[at].fan != at)
        at = corners[at].fan = corners[corners[at].fan].fan;
    return &corners[at];
}

static void join(const job *j, size_t a, size_t b) {
    corner *kept = root_of(j, a);
    corner *joined = root_of(j, b);
    if (kept != joined) {
        kept->sum = sward_vec3_add(kept->sum, joined->sum);
        joined->fan = kept->fan;
    }
}

/* The slot that holds, or would hold, the corner at the start of such an edge. */
static uint32_t *find_edge(const job *j, uint32_t from, uint32_t to, int32_t hand) {
    size_t slot = (size_t)sward_mix_key(sward_mix_key(0, from), to);
    for (;; slot++) {
        uint32_t *at = &j->table[slot & (j->table_size - 1)];
        if (*at == SWARD_NONE || (welded(j, *at) == from && welded(j, after(*at, 1)) == to &&
                                  j->corners[*at].hand == hand))
            return at;
    }
}

static void join_fans(const job *j) {
    memset(j->table, 0xff, j->table_size * sizeof *j->table);
    for (size_t at = 0; at < j->p->index_count; at++) {
        const int32_t hand = j->corners[at].hand;
        if (!hand)
            continue;
        const size_t next = after(at, 1);
        const uint32_t opposite = *find_edge(j, welded(j, next), welded(j, at), hand);
        if (opposite != SWARD_NONE) {
            join(j, opposite, next);
            join(j, after(opposite, 1), at);
            continue;
        }
        uint32_t *own = find_edge(j, welded(j, at), welded(j, next), hand);
        if (*own == SWARD_NONE) /* where more than two faces meet, the first keeps the edge */
            *own = (uint32_t)at;
    }
}

static sward_vec3 any_tangent(sward_vec3 normal) {
    const sward_vec3 x = {1, 0, 0};
    const sward_vec3 z = {0, 0, 1};
    return across(fabsf(normal.x) > fabsf(normal.z) ? z : x, normal);
}

/* A face with no area, in space or in the picture, goes along with a neighbour. */
static void store_tangent(const job *j, size_t at, float tangent[4]) {
    const size_t source = j->corners[at].hand ? at : j->vertices[welded(j, at)].sample;
    const corner fan = source == SWARD_NONE ? (corner){.hand = 1} : *root_of(j, source);
    const sward_vec3 normal = normal_at(j, at);
    const sward_vec3 sum = across(fan.sum, normal);
    const float length = sward_vec3_length(sum);
    const bool is_usable = isfinite(length) && length > LEAST_SUM;
    sward_vec3_store(sward_vec3_unit(is_usable ? sum : any_tangent(normal)), tangent);
    tangent[3] = (float)fan.hand;
}

static void find_tangents(const job *j, float *tangents) {
    for (size_t first = 0; first < j->p->index_count; first += 3)
        measure_face(j, first);
    join_fans(j);
    for (size_t at = 0; at < j->p->index_count; at++)
        store_tangent(j, at, tangents + 4 * at);
}

bool sward_primitive_make_tangents(sward_primitive *p, uint32_t uv_set) {
    assert(uv_set < SWARD_UV_SETS && p->attributes[SWARD_NORMAL] &&
           p->attributes[SWARD_UV + uv_set]);

    job j = {.p = p, .uv = SWARD_UV + uv_set, .table_size = 1};
    while (j.table_size <= p->index_count + p->index_count / 2)
        j.table_size *= 2;
    j.table = sward_alloc_raw(j.table_size, sizeof *j.table);
    j.corners = sward_alloc(p->index_count, sizeof *j.corners);
    j.vertices = sward_alloc(p->vertex_count, sizeof *j.vertices);
    float *tangents = sward_alloc_raw(p->index_count, 4 * sizeof *tangents);
    bool made = j.table && j.corners && j.vertices && tangents && weld(&j);
    if (made)
        find_tangents(&j, tangents);
    sward_free(j.table);
    sward_free(j.corners);
    sward_free(j.vertices);
    made = made && sward_primitive_set_corners(p, SWARD_TANGENT, tangents);
    sward_free(tangents);
    return made;
}
