/* Ground made of many small pieces, such as tiles, pixels or the steps of a stroke, merged with no
 * seams. */
#ifndef SWARD_LEVEL_MOSAIC_H
#define SWARD_LEVEL_MOSAIC_H

#include "lib/level/pen.h"
#include "lib/terrain/graph.h"

/* Whole cells in a row, from `from` up to `to`. */
typedef struct sward_cell_run {
    int32_t y, from, to;
} sward_cell_run;

/* Zeroed is empty. Running out of memory sets `failed`, and is reported at the end. */
typedef struct sward_mosaic {
    sward_graph graph;
    SWARD_ARRAY(sward_cell_run) runs; /* whose edges are not in the graph yet */
    sward_point cell, origin;         /* of their grid */
    bool failed;
} sward_mosaic;

/* Sets the grid of the runs that follow. */
void sward_mosaic_use_grid(sward_mosaic *mosaic, sward_point cell, sward_point origin);
/* Only the edge of all the runs costs anything. They may overlap, and come in any order. */
void sward_mosaic_add_run(sward_mosaic *mosaic, sward_cell_run run);
/* Adds an outline, as a fill has it. The grid's origin is added after the transform, so that pieces
 * and cells meet exactly. */
void sward_mosaic_add_piece(sward_mosaic *mosaic, const sward_rings *outline, sward_affine place);

/* These two give the union, with no point along a straight edge, and destroy the mosaic. */
bool sward_mosaic_outline(sward_mosaic *mosaic, sward_rings *outline, sward_error *error);
/* Each island is a figure, and the pen is left finished. Smaller holes are filled. */
bool sward_mosaic_draw(sward_mosaic *mosaic, double least_hole, sward_pen *pen, sward_error *error);

void sward_mosaic_destroy(sward_mosaic *mosaic);

#endif
