/* Ground made of many small pieces, such as tiles, pixels or the steps of a stroke, merged with no
 * seams. */
#ifndef SWARD_LEVEL_CELL_UNION_H
#define SWARD_LEVEL_CELL_UNION_H

#include "lib/level/pen.h"
#include "lib/terrain/graph.h"

/* Whole cells in a row, from `from` up to `to`. */
typedef struct sward_cell_run {
    int32_t y, from, to;
} sward_cell_run;

/* Zeroed is empty. Running out of memory sets `failed`, and is reported at the end. */
typedef struct sward_cell_union {
    sward_graph graph;
    SWARD_ARRAY(sward_cell_run) runs; /* whose edges are not in the graph yet */
    sward_point cell, origin;         /* of their grid */
    bool failed;
} sward_cell_union;

/* Sets the grid of the runs that follow. */
void sward_cell_union_use_grid(sward_cell_union *merged, sward_point cell, sward_point origin);
/* Only the edge of all the runs costs anything. They may overlap, and come in any order. */
void sward_cell_union_add_run(sward_cell_union *merged, sward_cell_run run);
/* Adds an outline, as a fill has it. The grid's origin is added after the transform, so that pieces
 * and cells meet exactly. */
void sward_cell_union_add_piece(sward_cell_union *merged, const sward_rings *outline,
                                sward_affine place);

/* These two give its outline, with no point along a straight edge, and destroy it. */
bool sward_cell_union_outline(sward_cell_union *merged, sward_rings *outline, sward_error *error);
/* Each island is a figure, and the pen is left finished. Smaller holes are filled. */
bool sward_cell_union_draw(sward_cell_union *merged, double least_hole, sward_pen *pen,
                           sward_error *error);

void sward_cell_union_destroy(sward_cell_union *merged);

#endif
