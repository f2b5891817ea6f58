/* JSON rings: [[[x, y], ...], ...]. They are streamed in, with no tree of values between. */
#ifndef SWARD_FORMATS_LEVEL_RINGS_JSON_H
#define SWARD_FORMATS_LEVEL_RINGS_JSON_H

#include "lib/level/spline.h"

/* Adds one even-odd spline, unless no ring has three points. */
bool sward_rings_json_read(const char *text, size_t size, sward_splines *splines,
                           sward_error *error);

#endif
