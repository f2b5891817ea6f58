/* As much of a CSS colour as decides what is ground: whether it shows, and how light it is. */
#ifndef SWARD_FORMATS_LEVEL_SVG_COLOUR_H
#define SWARD_FORMATS_LEVEL_SVG_COLOUR_H

#include "lib/formats/level/svg/values.h"

/* Zeroed is black. */
typedef struct sward_svg_colour {
    float lightness, clearness; /* from 0 to 1 */
    bool is_white;              /* or very nearly */
    bool is_blue;               /* as a sky is */
    bool is_current;            /* it stands for the `color` property */
    bool is_mixed;              /* a gradient or a pattern */
} sward_svg_colour;

#define SWARD_SVG_NO_PAINT ((sward_svg_colour){.clearness = 1})

/* Takes `none` and url() too. False, with no change, if it is no colour. */
bool sward_svg_read_colour(sward_svg_span text, sward_svg_colour *colour);

#endif
