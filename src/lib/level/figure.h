/* One shape or path of a level, as its author drew it: points joined by lines and cubic curves. */
#ifndef SWARD_LEVEL_FIGURE_H
#define SWARD_LEVEL_FIGURE_H

#include "lib/terrain/parts.h"
#include "lib/terrain/rings.h"

enum { SWARD_ARRIVING, SWARD_LEAVING };

/* Zeroed, but for its place, is a plain corner. */
typedef struct sward_node {
    sward_point at;
    sward_point handles[2]; /* control points, counted from `at` */
    bool is_smooth;         /* the editor keeps its handles in line */
    bool is_overridden;     /* the edge that leaves it wears `part`, whatever its slope */
    uint8_t part;           /* a sward_part other than SWARD_CAP */
} sward_node;

/* Contour i is nodes.items[ends.items[i - 1]] up to nodes.items[ends.items[i]], from 0. Each has at
 * least two nodes, and a figure has at least one contour. An open figure has exactly one. */
typedef struct sward_figure {
    SWARD_ARRAY(sward_node) nodes;
    SWARD_ARRAY(uint32_t) ends;
    sward_fill_rule rule;
    uint32_t style;
    bool is_open;
    bool has_skirt; /* of its own; otherwise a setting gives one depth for all open figures */
    double skirt;   /* how far solid ground goes below its lowest point; 0 makes it a platform */
} sward_figure;

typedef SWARD_ARRAY(sward_figure) sward_figures;

static inline uint32_t sward_contour_start(const sward_figure *figure, size_t contour) {
    return contour ? figure->ends.items[contour - 1] : 0;
}

size_t sward_figure_contour_of(const sward_figure *figure, uint32_t node);

/* The node after this one in its contour, or before it. SWARD_NONE past the end of a path. */
uint32_t sward_figure_next(const sward_figure *figure, uint32_t node);
uint32_t sward_figure_before(const sward_figure *figure, uint32_t node);

/* How many straight steps stand for the edge between two nodes. A curve's error is in proportion
 * to its own size, so a pebble is as round as a hill. */
uint32_t sward_edge_steps(const sward_node *from, const sward_node *to);

/* The same for a whole contour of `count` nodes: how many points it is flattened to. */
size_t sward_contour_steps(const sward_node *nodes, size_t count, bool is_open);

/* Fails if a level with this many points, once flattened, has too many. */
bool sward_points_check(size_t count, sward_error *error);

/* `t` is from 0 to 1, and gives the nodes' own places exactly. */
sward_point sward_edge_at(const sward_node *from, const sward_node *to, double t);

/* Appends a ring for each contour, or the one line of an open figure. */
void sward_figure_flatten(const sward_figure *figure, sward_ring_builder *rings);

/* Appends one ring for an open figure: its line, and then the corners under its last node and its
 * first, `skirt` below its lowest point. */
void sward_figure_flatten_skirted(const sward_figure *figure, double skirt,
                                  sward_ring_builder *rings);

/* Whether every node and control point is within SWARD_COORDINATE_LIMIT. */
bool sward_figure_in_range(const sward_figure *figure);

/* False when memory runs out, and then `copy` is zeroed. */
bool sward_figure_copy(const sward_figure *figure, sward_figure *copy);
void sward_figure_destroy(sward_figure *figure);

/* False when memory runs out, and then the copy is empty. */
bool sward_figures_copy(const sward_figures *figures, sward_figures *copy);
void sward_figures_destroy(sward_figures *figures);

#endif
