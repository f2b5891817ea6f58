/* The small languages inside SVG attributes: number lists, lengths, transforms and view boxes. */
#ifndef SWARD_FORMATS_LEVEL_SVG_VALUES_H
#define SWARD_FORMATS_LEVEL_SVG_VALUES_H

#include "lib/formats/xml.h"
#include "lib/level/pen.h"

/* A run of text. The readers take from its front. */
typedef struct sward_svg_span {
    const char *at, *end;
} sward_svg_span;

#define SWARD_SVG_BLANKS " \t\r\n"

sward_svg_span sward_svg_scan(const char *text);

/* Skips blanks and commas, and says whether anything is left. */
bool sward_svg_more(sward_svg_span *scanner);
bool sward_svg_number(sward_svg_span *scanner, double *value);

/* With its unit. A percentage is of `whole`. */
bool sward_svg_take_length(sward_svg_span *scanner, double whole, double *length);
/* Takes what comes before the first of `stops`, and the stop, and gives the first without blanks.
 */
sward_svg_span sward_svg_take_until(sward_svg_span *scanner, const char *stops);

/* These ignore the case of letters. The first takes the word if the text starts with it. */
bool sward_svg_take(sward_svg_span *scanner, const char *word);
bool sward_svg_same_word(sward_svg_span a, sward_svg_span b);
bool sward_svg_is_word(sward_svg_span text, const char *word);

/* An element being read. */
typedef struct sward_svg_element {
    const sward_xml *xml;
    uint32_t node;
    sward_point viewport; /* what percentages are of */
    sward_error *error;
} sward_svg_element;

/* Reports a bad attribute, at the element's place. Always false. */
bool sward_svg_refuse(const sward_svg_element *element, const char *attribute, const char *why);

/* These leave the result alone when the attribute is absent, and are false when it is bad. */
bool sward_svg_length(const sward_svg_element *element, const char *name, double whole,
                      double *length);
bool sward_svg_point(const sward_svg_element *element, const char *x_name, const char *y_name,
                     sward_point *point);
bool sward_svg_view_box(const sward_svg_element *element, sward_box *box);

/* Composes the element's own transform, which is in `scanner`, into `transform`. */
bool sward_svg_transform(const sward_svg_element *element, sward_svg_span scanner,
                         sward_affine *transform);

/* The point that a transform-origin names in a box. If it is bad, that is the box's corner. */
sward_point sward_svg_origin(sward_svg_span scanner, sward_box box);

/* Fits a view box into a viewport of `size`, as the element's preserveAspectRatio says. */
sward_affine sward_svg_fit(const sward_svg_element *element, sward_box view_box, sward_point size);

#endif
