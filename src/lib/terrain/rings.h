/* Building and measuring sward_rings. */
#ifndef SWARD_TERRAIN_RINGS_H
#define SWARD_TERRAIN_RINGS_H

#include "lib/base/alloc.h"
#include "lib/terrain/plane.h"
#include "sward/error.h"

/* Zeroed is empty. Running out of memory sets `failed`, so a caller checks once, at its end. */
typedef struct sward_ring_builder {
    SWARD_ARRAY(sward_point) points;
    SWARD_ARRAY(uint32_t) ends;
    bool failed;
} sward_ring_builder;

void sward_ring_add(sward_ring_builder *builder, sward_point point);

/* Ends the current ring. One of fewer than three points is dropped. */
void sward_ring_close(sward_ring_builder *builder);

/* Ends it as an open line, for which two points are enough. */
void sward_ring_end_path(sward_ring_builder *builder);

/* Moves what was built into `rings` and empties the builder. On failure `rings` is zeroed. */
bool sward_ring_finish(sward_ring_builder *builder, sward_rings *rings);

void sward_ring_discard(sward_ring_builder *builder);

/* Refuses ends that do not fit the points, and a point that is NaN or past the limit. */
bool sward_rings_check(const sward_rings *rings, sward_error *error);

/* Where an edge that is over `longest` is cut: into pieces of half that, and a last one that is no
 * shorter. Returns how many, and each but the last ends at sward_edge_piece_end(). */
static inline uint32_t sward_edge_pieces(sward_segment edge, double longest) {
    const sward_point run = sward_sub(edge.to, edge.from);
    return sward_dot(run, run) > longest * longest ? (uint32_t)(2 * sward_length(run) / longest)
                                                   : 1;
}

static inline sward_point sward_edge_piece_end(sward_segment edge, double longest, uint32_t piece) {
    return sward_along(edge.from, sward_unit(sward_sub(edge.to, edge.from)),
                       (piece + 1) * longest / 2);
}

/* A copy with its long edges cut so. The caller owns it. False when memory runs out. */
bool sward_rings_cut_long(const sward_rings *rings, double longest, sward_rings *cut);

static inline uint32_t sward_ring_start(const sward_rings *rings, size_t ring) {
    return ring ? rings->ends[ring - 1] : 0;
}

/* In a fill's outline, positive round ground and negative round a hole. */
double sward_ring_area(const sward_rings *rings, size_t ring);
double sward_ring_length(const sward_rings *rings, size_t ring);
double sward_rings_length(const sward_rings *rings);

int32_t sward_rings_winding(const sward_rings *rings, sward_point point);

static inline bool sward_rule_fills(sward_fill_rule rule, int32_t winding) {
    return rule == SWARD_EVEN_ODD ? winding % 2 != 0 : winding != 0;
}

#endif
