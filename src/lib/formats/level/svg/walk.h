/* Walks an SVG document as a renderer would, collecting its painted shapes. */
#ifndef SWARD_FORMATS_LEVEL_SVG_WALK_H
#define SWARD_FORMATS_LEVEL_SVG_WALK_H

#include "lib/formats/level/svg/style.h"
#include "lib/terrain/plane.h"

typedef struct sward_svg_walk {
    /* Given: */
    const sward_xml *xml;
    sward_svg_sheet *sheet;
    const bool *chosen;  /* by node: take its contents, even if it is hidden */
    const bool *scenery; /* by node: treat it as hidden. May be null. */
    bool take_visible;   /* take every visible filled shape besides */
    bool take_strokes;   /* and the visible strokes; those of chosen nodes are always taken */
    bool skip_backdrops, keep_dark_backdrops, dig_caves;

    /* Filled in, even before a failure: */
    sward_splines *splines;
    bool *gave; /* by node: a spline came from it, or from inside it. May be null. */
    size_t unfilled, backdrops, text_and_images, broken_links, unknown_transforms;
    size_t ignored_stencils, uncut_paths, caves, cut_lines;
    sward_error first_cut;               /* the error that the first of those last was cut at */
    bool has_dark_backdrop, has_tunnels; /* together, a sign that the backdrop is rock */
} sward_svg_walk;

bool sward_svg_collect(sward_svg_walk *walk, sward_error *error);

#endif
