/* Turns an outline that was cut from a spline back into a spline. */
#ifndef SWARD_LEVEL_REDRAW_H
#define SWARD_LEVEL_REDRAW_H

#include "lib/level/spline.h"

/* An edge of the closed spline `old` that the outline follows from end to end keeps its curve, and
 * any part of one keeps its override. False when memory runs out; destroy `fresh` either way. */
bool sward_spline_redraw(const sward_spline *old, const sward_rings *outline, sward_spline *fresh);

#endif
