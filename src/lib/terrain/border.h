/* The border, for a caller that shows how far it has got. */
#ifndef SWARD_TERRAIN_BORDER_H
#define SWARD_TERRAIN_BORDER_H

#include "lib/base/progress.h"
#include "sward/border.h"

/* As sward_border_build(). */
bool sward_border_build_reporting(const sward_rings *outline, const sward_border_options *options,
                                  sward_progress progress, sward_border *border,
                                  sward_error *error);

#endif
