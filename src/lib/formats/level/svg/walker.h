/* What the parts of a walk share. */
#ifndef SWARD_FORMATS_LEVEL_SVG_WALKER_H
#define SWARD_FORMATS_LEVEL_SVG_WALKER_H

#include "lib/base/limits.h"
#include "lib/formats/level/svg/geometry.h"
#include "lib/formats/level/svg/walk.h"

#define SWARD_WALK_FAIL(w, node, ...) \
    SWARD_FAIL_AT_NODE((w)->error, (w)->walk->xml, node, __VA_ARGS__)

typedef struct sward_svg_walker {
    sward_svg_walk *walk;
    sward_lookup ids; /* the first element with each */
    sward_box page;   /* empty if the document gives no size */
    size_t visits, points, copied_bytes;
    uint64_t clipped_points;
    sward_error *error;
} sward_svg_walker;

typedef enum sward_svg_purpose {
    SWARD_FOR_GROUND,
    SWARD_FOR_CLIP_PATH,
    SWARD_FOR_MASK,
    SWARD_FOR_BOUNDS
} sward_svg_purpose;

/* What an element hands down to its children. */
typedef struct sward_svg_context {
    sward_affine transform;
    const sward_affine *units; /* of a stencil's children, after its own transform; or null */
    sward_svg_style style;
    double opacity; /* with its ancestors' */
    sward_point viewport;
    const sward_rings *stencil; /* the outline of what clip paths and masks let through, or null */
    sward_svg_purpose purpose;
    uint32_t depth;
    uint32_t user; /* the <use> that refers straight to this element, or SWARD_NONE */
    bool is_chosen, is_hidden, is_copy;
} sward_svg_context;

/* Until the walk ends, a spline's style is the paint that it was drawn in. */
typedef union sward_svg_pass {
    uint32_t style;
    struct {
        uint8_t lightness, alpha;
        bool is_white, is_hollow; /* the second: white within walls of its own, so never ground */
    };
} sward_svg_pass;

/* walk.c. An element that is not drawn where it stands has to be counted before it is visited. */
bool sward_svg_visit(sward_svg_walker *w, uint32_t node, sward_svg_context outer);
/* Of an element's shapes, without their strokes, in its own units. */
bool sward_svg_measure(sward_svg_walker *w, const sward_svg_element *element, uint32_t user,
                       sward_svg_context here, sward_box *bounds);

/* paint.c */
bool sward_svg_paint_shape(sward_svg_walker *w, const sward_svg_element *element,
                           const sward_svg_context *here, sward_svg_draw *draw);
/* Gives a failure to cut, or too much cutting, the node's place. */
bool sward_svg_check_clipping(const sward_svg_walker *w, uint32_t node, bool is_done,
                              const sward_error *why);

/* `margin` is a share of the page. */
bool sward_svg_covers_page(const sward_rings *rings, sward_box page, double margin);
bool sward_svg_flatten(const sward_spline *spline, sward_shape *flat, sward_error *error);

/* stencil.c. Narrows the context's stencil to the one that `link` names, and keeps the result in
 * `region`, whose rings the caller destroys. */
bool sward_svg_add_stencil(sward_svg_walker *w, const sward_svg_element *element, uint32_t user,
                           sward_svg_span link, sward_svg_context *here, sward_shape *region);
/* caves.c. Cuts the white splines out of the dark ones under them, and clears every spline's style.
 */
bool sward_svg_dig_caves(sward_svg_walker *w);

#endif
