/* Finding the parts of a spline, and changing them one at a time. */
#ifndef SWARD_LEVEL_EDIT_H
#define SWARD_LEVEL_EDIT_H

#include "lib/level/spline.h"

/* A place on the edge that leaves a node. */
typedef struct sward_place {
    uint32_t node; /* SWARD_NONE if nothing was near enough */
    double t, distance;
} sward_place;

sward_place sward_spline_nearest_node(const sward_spline *spline, sward_point point, double within);
sward_place sward_spline_nearest_edge(const sward_spline *spline, sward_point point, double within);

/* Whether the point is in its ground. An open spline has some only if `skirt` is above 0. */
bool sward_spline_holds(const sward_spline *spline, double skirt, sward_point point);

/* Adds a node after `node` at `t`, and keeps the edge's shape. False when memory runs out. */
bool sward_spline_split(sward_spline *spline, uint32_t node, double t);

/* Adds a node to the end of the last contour, or starts the first. False when memory runs out. */
bool sward_spline_append(sward_spline *spline, sward_point point);

/* Removes its whole contour if too few nodes would be left, so the spline may end with none. */
void sward_spline_remove(sward_spline *spline, uint32_t node);

/* Gives the node handles that follow its neighbours, or takes them away. */
void sward_spline_smooth(sward_spline *spline, uint32_t node, bool is_smooth);

/* A smooth node's other handle turns to stay in line. */
void sward_node_move_handle(sward_node *node, int32_t handle, sward_point to);

void sward_splines_remove(sward_splines *splines, size_t index);

#endif
