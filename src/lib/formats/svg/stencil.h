/* The region that a clip path or a mask lets through. */
#ifndef SWARD_FORMATS_SVG_STENCIL_H
#define SWARD_FORMATS_SVG_STENCIL_H

#include "lib/level/figure.h"

/* The style of a figure in a stencil. */
enum { SWARD_SVG_SHOWS, SWARD_SVG_HIDES };

/* Paints the closed figures in order, and gives the outline of what shows. Adds to `work` as
 * sward_figure_clip() does, and stops early past SWARD_MAX_CLIPPED_POINTS. Destroy the region's
 * rings whether or not this succeeds. */
bool sward_svg_stencil_of(const sward_figures *figures, sward_shape *region, uint64_t *work,
                          sward_error *error);

#endif
