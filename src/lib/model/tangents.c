/* After Mikkelsen, "Simulation of Wrinkled Surfaces Revisited", 2008: at each vertex, the faces
 * that are not mirrored share one tangent and those that are share another, and each face counts by
 * its angle there. */
#include "lib/model/tangents.h"

#include <assert.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/scalar.h"

enum { PLAIN, MIRRORED, HANDS, NO_HAND = HANDS };

/* A sum that is shorter than this has cancelled out, and what is left of it is rounding. */
static const float LEAST_SUM = 1e-6F;

typedef struct face {
    sward_vec3 tangent;
    uint32_t hand;
} face;

typedef struct job {
    const sward_primitive *p;
    sward_attribute uv;
    uint32_t *firsts;          /* by vertex: the first with its position, normal and UV */
    sward_vec3 (*sums)[HANDS]; /* by first vertex */
} job;

typedef struct vertex_key {
    float values[3 + 3 + 2];
} vertex_key;

static vertex_key key_of(const job *j, size_t vertex) {
    vertex_key key;
    memcpy(key.values, j->p->attributes[SWARD_POSITION] + 3 * vertex, 3 * sizeof(float));
    memcpy(key.values + 3, j->p->attributes[SWARD_NORMAL] + 3 * vertex, 3 * sizeof(float));
    memcpy(key.values + 6, j->p->attributes[j->uv] + 2 * vertex, 2 * sizeof(float));
    return key;
}

static bool are_alike(vertex_key a, vertex_key b) {
    bool all = true;
    for (size_t i = 0; i < SWARD_COUNT(a.values); i++)
        all &= a.values[i] == b.values[i];
    return all;
}

/* A file may repeat a vertex for each face, or for another attribute's sake. */
static bool weld(const job *j) {
    size_t size = 1;
    while (size < 2 * j->p->vertex_count)
        size *= 2;
    uint32_t *table = sward_alloc_raw(size, sizeof *table);
    if (!table)
        return false;
    memset(table, 0xff, size * sizeof *table);
    for (size_t vertex = 0; vertex < j->p->vertex_count; vertex++) {
        const vertex_key key = key_of(j, vertex);
        uint64_t hash = 0;
        for (size_t i = 0; i < SWARD_COUNT(key.values); i++)
            hash = sward_mix_number(hash, key.values[i]);
        size_t slot = (size_t)hash & (size - 1);
        while (table[slot] != SWARD_NONE && !are_alike(key, key_of(j, table[slot])))
            slot = (slot + 1) & (size - 1);
        if (table[slot] == SWARD_NONE)
            table[slot] = (uint32_t)vertex;
        j->firsts[vertex] = table[slot];
    }
    sward_free(table);
    return true;
}

static sward_vec3 normal_at(const job *j, size_t corner) {
    return sward_vec3_unit(sward_vec3_of(sward_primitive_corner(j->p, SWARD_NORMAL, corner)));
}

/* From a corner to the one that is `steps` further round its triangle. */
static sward_vec3 edge_from(const job *j, size_t corner, size_t steps) {
    const size_t other = corner - corner % 3 + (corner + steps) % 3;
    return sward_vec3_sub(sward_vec3_of(sward_primitive_corner(j->p, SWARD_POSITION, other)),
                          sward_vec3_of(sward_primitive_corner(j->p, SWARD_POSITION, corner)));
}

/* The part of a vector that is square to a unit normal. */
static sward_vec3 across(sward_vec3 v, sward_vec3 normal) {
    return sward_vec3_sub(v, sward_vec3_scale(normal, sward_vec3_dot(v, normal)));
}

static face face_at(const job *j, size_t first_corner) {
    const float *a = sward_primitive_corner(j->p, j->uv, first_corner);
    const float *b = sward_primitive_corner(j->p, j->uv, first_corner + 1);
    const float *c = sward_primitive_corner(j->p, j->uv, first_corner + 2);
    const double rise_b = (double)a[1] - b[1]; /* up the picture, against v */
    const double rise_c = (double)a[1] - c[1];
    const double area = ((double)b[0] - a[0]) * rise_c - ((double)c[0] - a[0]) * rise_b;
    const sward_vec3 to_b = edge_from(j, first_corner, 1);
    const sward_vec3 to_c = edge_from(j, first_corner, 2);
    const sward_vec3 facing = sward_vec3_cross(sward_vec3_unit(to_b), sward_vec3_unit(to_c));
    if (area == 0 || !(sward_vec3_length(facing) > 0))
        return (face){.hand = NO_HAND};
    const double divisor = copysign(fabs(rise_b) + fabs(rise_c), area);
    const sward_vec3 tangent = sward_vec3_sub(sward_vec3_scale(to_b, (float)(rise_c / divisor)),
                                              sward_vec3_scale(to_c, (float)(rise_b / divisor)));
    float agreement = 0; /* negative if the face is wound against its normals */
    for (size_t i = 0; i < 3; i++)
        agreement += sward_vec3_dot(facing, normal_at(j, first_corner + i));
    return (face){sward_vec3_unit(tangent), (area < 0) != (agreement < 0) ? MIRRORED : PLAIN};
}

static void add_corner(const job *j, size_t corner, face f) {
    const sward_vec3 normal = normal_at(j, corner);
    const sward_vec3 a = sward_vec3_unit(across(edge_from(j, corner, 1), normal));
    const sward_vec3 b = sward_vec3_unit(across(edge_from(j, corner, 2), normal));
    const float angle = atan2f(sward_vec3_length(sward_vec3_cross(a, b)), sward_vec3_dot(a, b));
    sward_vec3 *sum = &j->sums[j->firsts[j->p->indices[corner]]][f.hand];
    *sum =
        sward_vec3_add(*sum, sward_vec3_scale(sward_vec3_unit(across(f.tangent, normal)), angle));
}

static sward_vec3 any_tangent(sward_vec3 normal) {
    const sward_vec3 x = {1, 0, 0};
    const sward_vec3 z = {0, 0, 1};
    return across(fabsf(normal.x) > fabsf(normal.z) ? z : x, normal);
}

/* A face with no area, in space or in the picture, goes along with its neighbours. */
static void store_corner(const job *j, size_t corner, uint32_t hand, float tangent[4]) {
    const sward_vec3 *sums = j->sums[j->firsts[j->p->indices[corner]]];
    if (hand == NO_HAND)
        hand =
            sward_vec3_length(sums[MIRRORED]) > sward_vec3_length(sums[PLAIN]) ? MIRRORED : PLAIN;
    const sward_vec3 normal = normal_at(j, corner);
    sward_vec3 sum = across(sums[hand], normal);
    if (!(sward_vec3_length(sum) > LEAST_SUM))
        sum = any_tangent(normal);
    sward_vec3_store(sward_vec3_unit(sum), tangent);
    tangent[3] = hand == MIRRORED ? -1 : 1;
}

static void find_tangents(const job *j, uint8_t *hands, float *tangents) {
    for (size_t corner = 0; corner < j->p->index_count; corner += 3) {
        const face f = face_at(j, corner);
        hands[corner / 3] = (uint8_t)f.hand;
        for (size_t i = 0; f.hand != NO_HAND && i < 3; i++)
            add_corner(j, corner + i, f);
    }
    for (size_t corner = 0; corner < j->p->index_count; corner++)
        store_corner(j, corner, hands[corner / 3], tangents + 4 * corner);
}

bool sward_primitive_make_tangents(sward_primitive *p, uint32_t uv_set) {
    assert(uv_set < SWARD_UV_SETS && p->attributes[SWARD_NORMAL] &&
           p->attributes[SWARD_UV + uv_set]);
    const job j = {p, SWARD_UV + uv_set, sward_alloc(p->vertex_count, sizeof *j.firsts),
                   sward_alloc(p->vertex_count, sizeof *j.sums)};
    uint8_t *hands = sward_alloc(p->index_count / 3, sizeof *hands);
    float *tangents = sward_alloc_raw(p->index_count, 4 * sizeof *tangents);
    bool made = j.firsts && j.sums && hands && tangents && weld(&j);
    if (made)
        find_tangents(&j, hands, tangents);
    sward_free(j.firsts);
    sward_free(j.sums);
    sward_free(hands);
    made = made && sward_primitive_set_corners(p, SWARD_TANGENT, tangents);
    sward_free(tangents);
    return made;
}
