/* The edges of an outline, linked along their rings and indexed by place. */
#ifndef SWARD_TERRAIN_BORDER_EDGES_H
#define SWARD_TERRAIN_BORDER_EDGES_H

#include "lib/terrain/box_tree.h"

/* The ground is on an edge's left. */
typedef struct sward_border_edge {
    sward_point from, to, direction;
    double length;
    uint32_t before, next; /* SWARD_NONE at the ends of an open path */
} sward_border_edge;

/* What an edge wears. Sets of a layer's materials have a bit for each. */
typedef struct sward_edge_mark {
    uint32_t covers;  /* its own, and those that run on over or under it from a neighbour */
    uint32_t passes;  /* those that go straight through it, at a corner nearby */
    uint8_t material; /* or SWARD_NO_MATERIAL */
    bool is_bare;     /* by its author's choice */
    bool is_broken;   /* two materials end at the corner at its end, and neither goes round */
    bool has_piece;   /* that corner has an image */
} sward_edge_mark;

/* Zeroed is empty. Ring i is items[ends[i - 1]] up to items[ends[i]], from 0. */
typedef struct sward_border_edges {
    sward_border_edge *items;
    sward_edge_mark *marks; /* by edge; null if they all wear a layer's first material */
    uint32_t *ends;
    uint32_t count, ring_count;
    bool are_open; /* the rings are paths with two ends */
    sward_box_tree tree;
} sward_border_edges;

/* Leaves out edges of no length, and rings so thin that their area rounds to nothing. False when
 * memory runs out; destroy them either way. */
bool sward_border_edges_build(const sward_rings *rings, bool are_open, sward_border_edges *edges);
void sward_border_edges_destroy(sward_border_edges *edges);

/* The two halves of that. The first needs room for an edge at each point, and its `ends` may be
 * null. */
void sward_border_edges_link(sward_border_edges *edges, const sward_rings *rings);
bool sward_border_edges_index(sward_border_edges *edges);

static inline sward_border_edge sward_border_edge_of(sward_segment ends, uint32_t before,
                                                     uint32_t next) {
    const sward_point run = sward_sub(ends.to, ends.from);
    const double length = sward_length(run);
    return (sward_border_edge){ends.from, ends.to, sward_scale(run, length > 0 ? 1 / length : 0),
                               length,    before,  next};
}

/* The first edge that a ray crosses after it has left its start, or SWARD_NONE. The ray is cut
 * short there. */
uint32_t sward_border_edges_cast(const sward_border_edges *edges, sward_segment *ray);

static inline uint32_t sward_border_edges_start(const sward_border_edges *edges, uint32_t ring) {
    return ring ? edges->ends[ring - 1] : 0;
}

static inline sward_box sward_border_edge_box(const sward_border_edge *edge) {
    return sward_box_with((sward_box){edge->from, edge->from}, edge->to);
}

/* The corner at the end of an edge, seen from the side where it is over 180 degrees. A fan of
 * cross-sections stands there, each named by t, the tangent of half its angle from the middle one.
 */
typedef struct sward_corner {
    sward_point middle, forward; /* the middle cross-section, and the way that t grows */
    double cosine, sine;         /* of half the turn */
    double side;                 /* 1 if the fan is in the ground, -1 if it is outside */
} sward_corner;

sward_corner sward_corner_between(const sward_border_edge *edge, const sward_border_edge *next);

/* The last cross-section's t. The first has its negative. */
static inline double sward_corner_limit(const sward_corner *corner) {
    return corner->sine / (1 + corner->cosine);
}

static inline sward_point sward_corner_section(const sward_corner *corner, double t) {
    const double scale = 1 / (1 + t * t);
    return sward_along(sward_scale(corner->middle, (1 - t * t) * scale), corner->forward,
                       2 * t * scale);
}

#endif
