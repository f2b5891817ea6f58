/* The few style properties that decide whether a shape is painted, from attributes, style
 * attributes, and style sheets with type, class and id selectors. */
#ifndef SWARD_FORMATS_SVG_STYLE_H
#define SWARD_FORMATS_SVG_STYLE_H

#include "lib/base/lookup.h"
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
    uint32_t next, chain_length; /* of the rules that are filed under one name */
    size_t tried_in;             /* the last search that met it */
} sward_svg_rule;

/* Each rule is filed under one name from its selector, so an element meets only the rules that
 * might be for it. Zeroed is empty. */
typedef struct sward_svg_sheet {
    SWARD_ARRAY(sward_svg_rule) rules;
    /* For the element itself and for an ancestor, by type, class and id: the last rule filed. */
    sward_lookup chains[2][3];
    uint64_t *matched; /* room for every rule */
    size_t searches, matched_count;
    uint64_t work; /* bytes read in searches. Past SWARD_MAX_CSS_BYTES, no rule applies. */
} sward_svg_sheet;

/* Gathers every <style>, blanking their comments. The sheet points into `xml`. False when memory
 * runs out. */
bool sward_svg_sheet_read(sward_xml *xml, sward_svg_sheet *sheet);
void sward_svg_sheet_destroy(sward_svg_sheet *sheet);

sward_svg_style sward_svg_style_of(const sward_xml *xml, sward_svg_sheet *sheet, uint32_t node,
                                   sward_svg_style parent);

#endif
