/* Which material each edge wears, and the corners at which materials end. */
#ifndef SWARD_TERRAIN_BORDER_MARKS_H
#define SWARD_TERRAIN_BORDER_MARKS_H

#include "lib/base/alloc.h"
#include "lib/terrain/border/edges.h"
#include "lib/terrain/border/material.h"

/* In widths: the furthest that a material runs on past its own edges. */
#define SWARD_LONGEST_OVERLAP 0.9

/* Past this turn, 110 degrees, a corner is too sharp for a cap or a straight cut. */
#define SWARD_ACUTE_COSINE (-0.34)

#define SWARD_GENTLE_SINE 0.2164 /* of half of 25 degrees */

/* An edge whose author has chosen its slot. */
typedef struct sward_override {
    sward_segment edge;
    sward_texture_slot slot;
} sward_override;

typedef SWARD_ARRAY(sward_override) sward_overrides;

/* A bit for each slot that they have. */
static inline uint32_t sward_overrides_slots(const sward_overrides *overrides) {
    uint32_t slots = 0;
    for (size_t i = 0; i < overrides->count; i++)
        slots |= 1U << overrides->items[i].slot;
    return slots;
}

/* The material for ground that runs this way: of those whose range holds it, the one with the
 * narrowest. Or SWARD_NO_MATERIAL. */
uint8_t sward_material_for(const sward_edge_layer *layer, sward_point direction);

/* Gives edges their marks. A slope is taken over a stretch of about two widths, so that a rough
 * hillside does not flicker between materials. False when memory runs out. */
bool sward_edges_mark(sward_border_edges *edges, const sward_edge_layer *layer,
                      const sward_overrides *overrides);

static inline int32_t sward_corner_kind(const sward_border_edge *edge,
                                        const sward_border_edge *next) {
    return sward_cross(edge->direction, next->direction) > 0 ? SWARD_CONVEX : SWARD_CONCAVE;
}

/* Which of the two edges at a corner lends it an image: SWARD_TAIL for the one that ends there, and
 * SWARD_HEAD for the next. It is the more level, if both have one. */
int32_t sward_corner_owner(const sward_border_edges *edges, const sward_edge_layer *layer,
                           uint32_t edge);

#endif
