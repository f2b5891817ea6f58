/* CSS selectors: types, classes, ids, attributes, all four combinators, and the pseudo-classes that
 * depend on the tree alone. */
#ifndef SWARD_FORMATS_LEVEL_SVG_SELECTOR_H
#define SWARD_FORMATS_LEVEL_SVG_SELECTOR_H

#include "lib/formats/level/svg/values.h"

typedef enum sward_css_test {
    SWARD_CSS_TYPE,
    SWARD_CSS_CLASS,
    SWARD_CSS_ID,
    SWARD_CSS_ATTRIBUTE,
    SWARD_CSS_ANY,
    SWARD_CSS_NEVER, /* such as :hover */
    SWARD_CSS_ROOT,
    SWARD_CSS_EMPTY,
    SWARD_CSS_NTH,
    SWARD_CSS_ONLY,
    SWARD_CSS_IS,
    SWARD_CSS_NOT,
    SWARD_CSS_COMBINATOR,
} sward_css_test;

/* A selector is a chain of these, which is known by its last. */
typedef struct sward_css_part {
    sward_css_test test;
    char
        sign; /* a combinator; or what comes before an attribute's '=', which is 0 if it has none */
    bool ignores_case, from_end, of_type;
    sward_svg_span name, value;
    int32_t step, offset;              /* an+b */
    uint32_t before, list;             /* parts, or SWARD_NONE. The second is within brackets. */
    uint32_t alternative, specificity; /* of a last part: the selector before it in a list */
} sward_css_part;

/* Zeroed is empty, but for `xml`. */
typedef struct sward_css_selectors {
    const sward_xml *xml;
    SWARD_ARRAY(sward_css_part) parts;
    struct sward_css_place *places; /* by node, among its siblings */
    uint64_t work; /* bytes read in matching. Past SWARD_MAX_CSS_BYTES, nothing matches. */
    bool failed;   /* memory ran out */
} sward_css_selectors;

/* Reads a list up to its '{', and gives the last selector, or SWARD_NONE if any is bad. The text is
 * terminated, and its escapes are undone in place. */
uint32_t sward_css_read(sward_css_selectors *all, char **at);
bool sward_css_matches(sward_css_selectors *all, uint32_t node, uint32_t selector);
/* An element's type, classes or id. Null if it has none. */
const char *sward_css_names(sward_css_selectors *all, uint32_t node, sward_css_test kind);
void sward_css_destroy(sward_css_selectors *all);

#endif
