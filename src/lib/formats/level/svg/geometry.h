/* The outlines of SVG's path and basic shapes. */
#ifndef SWARD_FORMATS_LEVEL_SVG_GEOMETRY_H
#define SWARD_FORMATS_LEVEL_SVG_GEOMETRY_H

#include "lib/formats/level/svg/values.h"

typedef bool sward_svg_draw(const sward_svg_element *element, sward_pen *pen);

/* What draws an element of this name, or null if it is no shape. */
sward_svg_draw *sward_svg_drawer(const char *name);

/* Whether what it has drawn before an error stands, as with a path's data and a polyline's points.
 */
bool sward_svg_draws_in_part(sward_svg_draw *draw);

sward_svg_draw sward_svg_draw_path;

#endif
