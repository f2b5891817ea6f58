/* A drawing's style sheets, and which of their rules are for an element. */
#ifndef SWARD_FORMATS_LEVEL_SVG_SHEET_H
#define SWARD_FORMATS_LEVEL_SVG_SHEET_H

#include "lib/base/lookup.h"
#include "lib/formats/level/svg/selector.h"

typedef struct sward_svg_rule {
    uint32_t selector;
    sward_svg_span declarations;
    uint32_t next, chain_length; /* of the rules that are filed under one name */
    size_t tried_in;             /* the last search that met it */
} sward_svg_rule;

/* Each rule is filed under one name from its selector, so an element meets only the rules that
 * might be for it. Zeroed is empty. */
typedef struct sward_svg_sheet {
    sward_css_selectors selectors;
    SWARD_ARRAY(sward_svg_rule) rules;
    /* For the element itself and for an ancestor, by type, class and id: the last rule filed. */
    sward_lookup chains[2][3];
    uint64_t *matched; /* room for every rule */
    size_t searches, matched_count;
} sward_svg_sheet;

/* Gathers every <style>, whose text it changes. The sheet points into `xml`. False when memory runs
 * out. */
bool sward_svg_sheet_read(sward_xml *xml, sward_svg_sheet *sheet);
void sward_svg_sheet_destroy(sward_svg_sheet *sheet);

/* Gives the number of rules that match, whose declarations are then to be had from the weakest. */
size_t sward_svg_sheet_match(sward_svg_sheet *sheet, uint32_t node);
sward_svg_span sward_svg_sheet_matched(sward_svg_sheet *sheet, size_t nth);

#endif
