/* SVG as a level: decides which of a drawing's filled shapes are ground. */
#ifndef SWARD_FORMATS_SVG_SVG_H
#define SWARD_FORMATS_SVG_SVG_H

#include "sward/level.h"

/* Destroy `level` whether or not this succeeds. */
bool sward_svg_read(const char *text, size_t size, const sward_level_options *options,
                    sward_level *level, sward_error *error);

#endif
