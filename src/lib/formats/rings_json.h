/* JSON rings: [[[x, y], ...], ...]. They are streamed in, with no tree of values between. */
#ifndef SWARD_FORMATS_RINGS_JSON_H
#define SWARD_FORMATS_RINGS_JSON_H

#include <stdbool.h>

#include "sward/error.h"
#include "sward/shape.h"

/* Rings of under three points are dropped. On success the caller owns `rings`. */
bool sward_rings_json_read(const char *text, size_t size, sward_rings *rings, sward_error *error);

#endif
