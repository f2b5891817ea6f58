/* One shape's fill and stroke, as splines. */
#include "lib/formats/level/svg/walker.h"
#include "lib/level/clip.h"

/* Relative steps that come back to the start miss it by rounding, which would leave a speck of
 * an edge there, pointing anywhere. */
#define ROUNDING 1e-12
#define BACKDROP_MARGIN 0.05
#define DARKEST_SKY 0.35

/* A stroke is wide from this share of the page's shorter side; or from the second, in units, if
 * that is at least the third share. */
#define WIDE_SHARE 0.025
#define WIDE_UNITS 16
#define NARROWEST_SHARE 0.014

bool sward_svg_covers_page(const sward_rings *rings, sward_box page, double margin) {
    static const double squareness = 0.97;
    if (rings->ring_count != 1 || page.min.x >= page.max.x)
        return false;
    const sward_box box = sward_box_round(rings->points, rings->point_count);
    const sward_point size = sward_sub(box.max, box.min);
    const sward_point slack = sward_scale(sward_sub(page.max, page.min), margin);
    return fabs(sward_ring_area(rings, 0)) > squareness * size.x * size.y &&
           box.min.x <= page.min.x + slack.x && box.min.y <= page.min.y + slack.y &&
           box.max.x >= page.max.x - slack.x && box.max.y >= page.max.y - slack.y;
}

bool sward_svg_flatten(const sward_spline *spline, sward_shape *flat, sward_error *error) {
    sward_ring_builder builder = {0};
    sward_spline_flatten(spline, &builder);
    flat->rule = spline->rule;
    return sward_ring_finish(&builder, &flat->rings) || SWARD_FAIL_MEMORY(error);
}

/* Checks and clips a spline that has just been drawn, and empties it if it is a backdrop. */
static bool inspect(sward_svg_walker *w, uint32_t node, sward_spline *spline,
                    const sward_rings *stencil, bool may_be_rock) {
    if (!sward_spline_in_range(spline))
        return SWARD_WALK_FAIL(w, node, "this shape has a point over 1e15 from zero");
    sward_error why;
    if (stencil && !sward_svg_check_clipping(
                       w, node, sward_spline_clip(spline, stencil, &w->clipped_points, &why), &why))
        return false;
    w->walk->uncut_paths += stencil && spline->is_open;
    if (!w->walk->skip_backdrops || spline->is_open ||
        (may_be_rock && w->walk->keep_dark_backdrops))
        return true;
    sward_shape flat;
    if (!sward_svg_flatten(spline, &flat, w->error))
        return false;
    if (sward_svg_covers_page(&flat.rings, w->page, BACKDROP_MARGIN)) {
        sward_spline_destroy(spline);
        w->walk->backdrops++;
        w->walk->has_dark_backdrop = may_be_rock;
    }
    sward_rings_destroy(&flat.rings);
    return true;
}

static sward_svg_colour colour_used(const sward_svg_context *here, bool of_stroke) {
    const sward_svg_style *style = &here->style;
    sward_svg_colour colour = of_stroke ? style->stroke : style->fill;
    colour = colour.is_current ? style->current : colour;
    colour.clearness = (float)(1 - (1 - colour.clearness) *
                                       (of_stroke ? style->stroke_opacity : style->fill_opacity));
    return here->purpose == SWARD_FOR_CLIP_PATH || here->purpose == SWARD_FOR_BOUNDS
               ? (of_stroke ? SWARD_SVG_NO_PAINT : (sward_svg_colour){0})
               : colour;
}

static sward_svg_pass pass_of(const sward_svg_context *here, sward_svg_colour colour) {
    const bool shows_anyway =
        here->purpose == SWARD_FOR_CLIP_PATH ||
        (here->purpose == SWARD_FOR_MASK && (here->style.masks_by_alpha || colour.is_mixed));
    const double alpha =
        here->purpose == SWARD_FOR_CLIP_PATH ? 1 : (1 - colour.clearness) * here->opacity;
    return (sward_svg_pass){.lightness =
                                (uint8_t)lroundf(UINT8_MAX * (shows_anyway ? 1 : colour.lightness)),
                            .alpha = (uint8_t)lround(UINT8_MAX * alpha),
                            .is_white = colour.is_white};
}

/* Finishes the pen, and sees to the splines from `first` on. */
static bool lay_pass(sward_svg_walker *w, uint32_t node, const sward_svg_context *here,
                     sward_pen *pen, size_t first, sward_svg_pass pass, bool may_be_rock) {
    sward_error why;
    if (!sward_pen_finish(pen, &why))
        return SWARD_WALK_FAIL(w, node, "%s", why.cause);
    w->points = pen->points;
    bool added = true;
    size_t kept = first;
    for (size_t i = first; i < pen->splines->count; i++) {
        sward_spline spline = pen->splines->items[i];
        spline.style = pass.style;
        added = added && inspect(w, node, &spline, here->stencil, may_be_rock);
        if (spline.nodes.count)
            pen->splines->items[kept++] = spline;
        else
            sward_spline_destroy(&spline);
    }
    pen->splines->count = kept;
    return added;
}

/* A line that has an error is kept as far as that. */
static bool draw_shape(sward_svg_walker *w, const sward_svg_element *element, sward_svg_draw *draw,
                       sward_pen *pen) {
    sward_error why;
    sward_svg_element own = *element;
    own.error = &why;
    if (draw(&own, pen))
        return true;
    const bool goes_on = sward_svg_draws_in_part(draw);
    sward_error *kept = !goes_on ? w->error : w->walk->cut_lines++ ? NULL : &w->walk->first_cut;
    if (kept)
        *kept = why;
    return goes_on;
}

static double width_of(const sward_svg_context *here) {
    const double width = here->style.pen.width;
    return width >= 0 ? width : -width * sward_length(here->viewport) / sqrt(2);
}

static bool is_wide(const sward_svg_walker *w, const sward_svg_context *here) {
    const double scale = sqrt(fabs(sward_cross(here->transform.x_axis, here->transform.y_axis)));
    const double width = width_of(here) * (here->style.has_fixed_width ? 1 : scale);
    const sward_point page = sward_sub(w->page.max, w->page.min);
    const double side = page.x > 0 ? sward_min(page.x, page.y) : 0;
    return here->purpose == SWARD_FOR_MASK || (side > 0 && width >= WIDE_SHARE * side) ||
           (width >= WIDE_UNITS && width >= NARROWEST_SHARE * side);
}

static bool paint_wide_stroke(sward_svg_walker *w, const sward_svg_element *element,
                              const sward_svg_context *here, sward_svg_draw *draw) {
    const bool is_fixed = here->style.has_fixed_width;
    sward_splines lines = {0};
    sward_pen pen = {&lines, is_fixed ? here->transform : SWARD_AFFINE_IDENTITY, .strokes = true,
                     .rounding = ROUNDING, .points = w->points};
    const size_t cut_lines = w->walk->cut_lines;
    sward_error why;
    bool painted = draw_shape(w, element, draw, &pen);
    bool is_sound = sward_pen_finish(&pen, &why);
    w->walk->cut_lines = colour_used(here, false).clearness < 1 ? cut_lines : w->walk->cut_lines;

    sward_stroke stroke = here->style.pen;
    stroke.width = width_of(here);
    sward_cell_union paint = {0};
    for (size_t i = 0; painted && is_sound && i < lines.count; i++) {
        is_sound =
            (sward_spline_in_range(&lines.items[i]) && stroke.width <= SWARD_COORDINATE_LIMIT) ||
            SWARD_FAIL(&why, "this shape has a point over 1e15 from zero");
        if (is_sound)
            sward_stroke_add(&lines.items[i], &stroke,
                             is_fixed ? SWARD_AFFINE_IDENTITY : here->transform, &paint);
    }
    sward_splines_destroy(&lines);
    const size_t first = w->walk->splines->count;
    pen = (sward_pen){w->walk->splines, SWARD_AFFINE_IDENTITY, SWARD_NONZERO, .points = w->points};
    painted = painted && ((is_sound && sward_cell_union_draw(&paint, 0, &pen, &why)) ||
                          SWARD_WALK_FAIL(w, element->node, "%s", why.cause));
    sward_cell_union_destroy(&paint);
    return painted && lay_pass(w, element->node, here, &pen, first,
                               pass_of(here, colour_used(here, true)), false);
}

bool sward_svg_paint_shape(sward_svg_walker *w, const sward_svg_element *element,
                           const sward_svg_context *here, sward_svg_draw *draw) {
    const sward_svg_colour fill = colour_used(here, false);
    const sward_svg_colour stroke = colour_used(here, true);
    const bool is_stroked =
        stroke.clearness < 1 && width_of(here) > 0 &&
        (here->purpose == SWARD_FOR_MASK || here->is_chosen || w->walk->take_strokes);
    const bool is_thick = is_stroked && is_wide(w, here);
    const bool is_even_odd =
        here->purpose == SWARD_FOR_CLIP_PATH ? here->style.clips_even_odd : here->style.is_even_odd;
    sward_pen pen = {w->walk->splines,
                     here->transform,
                     is_even_odd ? SWARD_EVEN_ODD : SWARD_NONZERO,
                     fill.clearness < 1,
                     (is_stroked && !is_thick) || here->purpose == SWARD_FOR_BOUNDS,
                     ROUNDING,
                     .points = w->points};
    w->walk->unfilled += !pen.fills && !is_stroked;
    if (pen.fills || pen.strokes) {
        const size_t first = pen.splines->count;
        sward_svg_pass pass = pass_of(here, pen.fills ? fill : stroke);
        pass.is_white &= pen.fills;
        pass.is_hollow = pass.is_white && is_thick && !stroke.is_white;
        const bool may_be_rock =
            pen.fills && fill.lightness < DARKEST_SKY && !fill.is_blue && pass.alpha == UINT8_MAX;
        const bool is_drawn = draw_shape(w, element, draw, &pen);
        if (!lay_pass(w, element->node, here, &pen, first, pass, may_be_rock) || !is_drawn)
            return false;
    }
    return !is_thick || paint_wide_stroke(w, element, here, draw);
}

bool sward_svg_check_clipping(const sward_svg_walker *w, uint32_t node, bool is_done,
                              const sward_error *why) {
    if (!is_done)
        return SWARD_WALK_FAIL(w, node, "%s", why->cause);
    return w->clipped_points <= SWARD_MAX_CLIPPED_POINTS ||
           SWARD_WALK_FAIL(
               w, node, "clip paths, masks and caves, over all the shapes, come to over %d points",
               SWARD_MAX_CLIPPED_POINTS);
}
