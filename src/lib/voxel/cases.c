/* On each face, every run of solid corners is cut off by a segment of its own. That depends on the
 * face alone, so the cells on its two sides agree and the surface is watertight. The segments join
 * into loops, and each loop becomes a fan. */
#include "lib/voxel/cases.h"

#include <stdbool.h>
#include <string.h>

enum { NO_EDGE = UINT8_MAX, CELL_EDGES = 12 };

static uint8_t edge_between(uint32_t a, uint32_t b) {
    return (uint8_t)(3 * (a & b) + (a ^ b) / 2);
}

static void link_face(uint32_t solid, uint32_t axis, uint32_t side,
                      uint8_t next[SWARD_EDGE_NAMES]) {
    const uint32_t u = 1U << (axis + 2 - side) % 3;
    const uint32_t v = 1U << (axis + 1 + side) % 3;
    const uint32_t base = side << axis;
    const uint32_t ring[4] = {base, base | u, base | u | v,
                              base | v}; /* anticlockwise from outside */
    for (uint32_t air = 0; air < 4; air++) {
        uint32_t last = (air + 1) % 4;
        if (solid >> ring[air] & 1 || !(solid >> ring[last] & 1))
            continue;
        const uint8_t entry = edge_between(ring[air], ring[last]);
        while (solid >> ring[(last + 1) % 4] & 1)
            last = (last + 1) % 4;
        next[entry] = edge_between(ring[last], ring[(last + 1) % 4]);
    }
}

static bool share_a_face(uint32_t a, uint32_t b) {
    const uint32_t across_both = 7 & ~(1U << a % 3 | 1U << b % 3);
    return (across_both & ~(a / 3 ^ b / 3)) != 0;
}

/* A diagonal that lay in a face could be the next cell's too, and so have four triangles. */
static bool fan_stays_inside(const uint8_t *loop, uint32_t length, uint32_t hub) {
    for (uint32_t i = 2; i + 1 < length; i++)
        if (share_a_face(loop[hub], loop[(hub + i) % length]))
            return false;
    return true;
}

static void add_fan(const uint8_t *loop, uint32_t length, sward_case *out) {
    uint32_t hub = 0;
    while (hub + 1 < length && !fan_stays_inside(loop, length, hub))
        hub++;
    for (uint32_t i = 1; i + 1 < length; i++) {
        out->edges[out->count++] = loop[hub];
        out->edges[out->count++] = loop[(hub + i) % length];
        out->edges[out->count++] = loop[(hub + i + 1) % length];
    }
}

void sward_cases_generate(sward_case cases[SWARD_CASES]) {
    for (uint32_t solid = 0; solid < SWARD_CASES; solid++) {
        uint8_t next[SWARD_EDGE_NAMES];
        memset(next, NO_EDGE, sizeof next);
        for (uint32_t face = 0; face < 6; face++)
            link_face(solid, face / 2, face % 2, next);
        cases[solid] = (sward_case){0};
        for (uint32_t first = 0; first < SWARD_EDGE_NAMES; first++) {
            uint8_t loop[CELL_EDGES];
            uint32_t length = 0;
            for (uint8_t edge = (uint8_t)first; next[edge] != NO_EDGE;) {
                loop[length++] = edge;
                edge = next[edge];
                next[loop[length - 1]] = NO_EDGE;
            }
            add_fan(loop, length, &cases[solid]);
        }
    }
}
