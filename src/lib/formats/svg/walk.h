/* Walks an SVG document as a renderer would, collecting its filled shapes. */
#ifndef SWARD_FORMATS_SVG_WALK_H
#define SWARD_FORMATS_SVG_WALK_H

#include "lib/formats/svg/style.h"
#include "lib/terrain/plane.h"

typedef struct sward_svg_walk {
    /* Given: */
    const sward_xml *xml;
    const sward_svg_sheet *sheet;
    const bool *chosen; /* by node: take its contents, even if it is hidden */
    bool take_visible;  /* take every visible shape besides */

    /* Found, and owned by the caller even after a failure: */
    SWARD_ARRAY(sward_shape) shapes;
    sward_box page; /* empty if the document gives no size */
    size_t unfilled, text_and_images, clipped, broken_links, unknown_transforms;
} sward_svg_walk;

bool sward_svg_collect(sward_svg_walk *walk, sward_error *error);

#endif
