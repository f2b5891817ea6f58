/* The few style properties that decide whether a shape is painted, from attributes, style
 * attributes, and style sheets with type, class and id selectors. */
#ifndef SWARD_FORMATS_SVG_STYLE_H
#define SWARD_FORMATS_SVG_STYLE_H

#include "lib/formats/svg/values.h"

/* Zeroed is SVG's default. */
typedef struct sward_svg_style {
    /* Children inherit these: */
    bool no_fill, clear_fill, has_stroke, clear_stroke, is_even_odd, is_invisible;
    bool clips_even_odd, masks_by_alpha, is_lit; /* the last: its fill is other than black */
    /* But not these: */
    bool not_displayed, is_clear;
    sward_svg_span transform, clip_path, mask; /* each null if there is none */
} sward_svg_style;

typedef struct sward_svg_rule {
    sward_svg_span selector, declarations;
    uint32_t specificity;
} sward_svg_rule;

/* From the weakest rule to the strongest. Free it with sward_free(sheet.items). */
typedef SWARD_ARRAY(sward_svg_rule) sward_svg_sheet;

/* Gathers every <style>, blanking their comments. The sheet points into `xml`. False when memory
 * runs out. */
bool sward_svg_sheet_read(sward_xml *xml, sward_svg_sheet *sheet);

sward_svg_style sward_svg_style_of(const sward_xml *xml, const sward_svg_sheet *sheet,
                                   uint32_t node, sward_svg_style parent);

#endif
