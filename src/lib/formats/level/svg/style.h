/* The style properties that decide what a shape paints, through CSS's cascade. */
#ifndef SWARD_FORMATS_LEVEL_SVG_STYLE_H
#define SWARD_FORMATS_LEVEL_SVG_STYLE_H

#include "lib/formats/level/svg/colour.h"
#include "lib/formats/level/svg/sheet.h"
#include "lib/level/stroke.h"

typedef struct sward_svg_style {
    /* Children inherit these: */
    sward_svg_colour fill, stroke, current;
    double fill_opacity, stroke_opacity;
    sward_stroke pen; /* a negative width is a share of the viewport */
    bool is_even_odd, is_invisible, clips_even_odd, masks_by_alpha;
    /* But not these: */
    double opacity;
    bool not_displayed, has_fixed_width, turns_in_own_box;
    sward_svg_span transform, origin, clip_path, mask; /* each null if there is none */
} sward_svg_style;

sward_svg_style sward_svg_default_style(void);
sward_svg_style sward_svg_style_of(sward_svg_sheet *sheet, uint32_t node,
                                   const sward_svg_style *parent);

#endif
