/* One shape or path of a level, as its author drew it: points joined by lines and cubic curves. */
#ifndef SWARD_LEVEL_SPLINE_H
#define SWARD_LEVEL_SPLINE_H

#include "lib/terrain/rings.h"
#include "lib/terrain/texture_slot.h"

enum { SWARD_ARRIVING, SWARD_LEAVING };

/* Zeroed, but for its place, is a plain corner. */
typedef struct sward_node {
    sward_point at;
    sward_point handles[2]; /* control points, counted from `at` */
    bool is_smooth;         /* the editor keeps its handles in line */
    bool is_overridden; /* the edge that leaves it has the texture in `slot`, whatever its slope */
    uint8_t slot;       /* a sward_texture_slot before SWARD_CAP */
    bool is_selected;   /* in the editor; it is not saved */
} sward_node;

/* Contour i is nodes.items[ends.items[i - 1]] up to nodes.items[ends.items[i]], from 0. Each has at
 * least two nodes, and a spline has at least one contour. An open spline has exactly one. */
typedef struct sward_spline {
    SWARD_ARRAY(sward_node) nodes;
    SWARD_ARRAY(uint32_t) ends;
    sward_fill_rule rule;
    uint32_t style;
    int32_t order; /* of drawing, which counts before its style's */
    bool is_open;
    bool has_skirt; /* of its own; otherwise a setting gives one depth for all open splines */
    double skirt;   /* how far solid ground goes below its lowest point; 0 makes it a platform */
} sward_spline;

typedef SWARD_ARRAY(sward_spline) sward_splines;

static inline uint32_t sward_contour_start(const sward_spline *spline, size_t contour) {
    return contour ? spline->ends.items[contour - 1] : 0;
}

size_t sward_spline_contour_of(const sward_spline *spline, uint32_t node);

/* The node after this one in its contour, or before it. SWARD_NONE past the end of a path. */
uint32_t sward_spline_next(const sward_spline *spline, uint32_t node);
uint32_t sward_spline_before(const sward_spline *spline, uint32_t node);

/* How many straight steps stand for the edge between two nodes. A curve's error is in proportion
 * to its own size, so a pebble is as round as a hill. */
uint32_t sward_edge_steps(const sward_node *from, const sward_node *to);

/* The same for a whole contour of `count` nodes: how many points it is flattened to. */
size_t sward_contour_steps(const sward_node *nodes, size_t count, bool is_open);

/* Fails if a level with this many points, once flattened, has too many. */
bool sward_points_check(size_t count, sward_error *error);

/* `t` is from 0 to 1, and gives the nodes' own places exactly. */
sward_point sward_edge_at(const sward_node *from, const sward_node *to, double t);

/* Appends a ring for each contour, or the one line of an open spline. */
void sward_spline_flatten(const sward_spline *spline, sward_ring_builder *rings);

/* Appends one ring for an open spline: its line, and then the corners under its last node and its
 * first, `skirt` below its lowest point. */
void sward_spline_flatten_skirted(const sward_spline *spline, double skirt,
                                  sward_ring_builder *rings);

/* Whether every node and control point is within SWARD_COORDINATE_LIMIT. */
bool sward_spline_in_range(const sward_spline *spline);

/* False when memory runs out, and then `copy` is zeroed. */
bool sward_spline_copy(const sward_spline *spline, sward_spline *copy);
void sward_spline_destroy(sward_spline *spline);

/* False when memory runs out, and then the copy is empty. */
bool sward_splines_copy(const sward_splines *splines, sward_splines *copy);
void sward_splines_destroy(sward_splines *splines);

#endif
