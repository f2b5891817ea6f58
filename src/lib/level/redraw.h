/* Turns an outline that was cut from a figure back into a figure. */
#ifndef SWARD_LEVEL_REDRAW_H
#define SWARD_LEVEL_REDRAW_H

#include "lib/level/figure.h"

/* An edge of the closed figure `old` that the outline follows from end to end keeps its curve, and
 * any part of one keeps its override. False when memory runs out; destroy `fresh` either way. */
bool sward_figure_redraw(const sward_figure *old, const sward_rings *outline, sward_figure *fresh);

#endif
