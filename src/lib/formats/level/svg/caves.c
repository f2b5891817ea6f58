/* A white spline that lies on a dark one is a cave, all of it. One that lies on none is ground. */
#include "lib/formats/level/svg/walker.h"
#include "lib/level/clip.h"
#include "lib/level/redraw.h"
#include "sward/fill.h"

enum { DARK_UNDER = 204, GLANCES_PER_CUT = 64, BOXES_PER_CUT = 256 };
#define NEARLY_AS_OPAQUE 0.9 /* as what is under it; a fainter white is a highlight */
#define GRAZE 1e-3           /* of its area: a white spline with less on the dark only touches it */

typedef struct patch {
    sward_svg_pass pass;
    sward_box box;
    sward_rings outline; /* of a white one */
    sward_point inside;
    double area;
    bool is_cave;
} patch;

typedef struct digger {
    sward_svg_walker *w;
    patch *patches; /* by spline */
    SWARD_ARRAY(uint32_t) whites;
    SWARD_ARRAY(sward_shape) over; /* views of the whites' outlines */
    sward_error why;
} digger;

static double area_of(const sward_rings *outline) {
    double area = 0;
    for (size_t ring = 0; ring < outline->ring_count; ring++)
        area += sward_ring_area(outline, ring);
    return area;
}

/* The middle of its largest triangle. */
static sward_point find_inside(const sward_fill *fill) {
    sward_point best = {0, 0};
    double most = 0;
    for (const uint32_t *at = fill->indices; at && at < fill->indices + fill->index_count;
         at += 3) {
        const sward_point a = fill->points[at[0]];
        const sward_point b = sward_sub(fill->points[at[1]], a);
        const sward_point c = sward_sub(fill->points[at[2]], a);
        best = fabs(sward_cross(b, c)) > most ? sward_along(a, sward_add(b, c), 1.0 / 3) : best;
        most = sward_max(most, fabs(sward_cross(b, c)));
    }
    return best;
}

static bool survey(digger *d, uint32_t index) {
    const sward_spline *spline = &d->w->walk->splines->items[index];
    patch *p = &d->patches[index];
    sward_shape flat;
    sward_fill fill = {0};
    const bool surveyed =
        sward_svg_flatten(spline, &flat, &d->why) &&
        (!p->pass.is_white || (sward_fill_build(&flat, 1, &fill, &d->why) &&
                               (SWARD_PUSH(d->whites, index) || SWARD_FAIL_MEMORY(&d->why))));
    p->box = sward_box_round(flat.rings.points, flat.rings.point_count);
    p->area = spline->is_open ? 0 : fabs(area_of(p->pass.is_white ? &fill.outline : &flat.rings));
    p->inside = find_inside(&fill);
    p->outline = fill.outline;
    p->is_cave = p->pass.is_hollow;
    fill.outline = (sward_rings){0};
    sward_fill_destroy(&fill);
    sward_rings_destroy(&flat.rings);
    return surveyed;
}

/* False only on a fault. */
static bool try_white(digger *d, const sward_shape *dark, patch *white) {
    d->w->clipped_points += dark->rings.point_count / GLANCES_PER_CUT;
    if (!white->is_cave &&
        sward_rule_fills(dark->rule, sward_rings_winding(&dark->rings, white->inside)))
        white->is_cave = true;
    if (!white->is_cave) {
        sward_shape shared = {.rule = dark->rule};
        shared.rings = (sward_rings){
            sward_alloc_copy(dark->rings.points, dark->rings.point_count, sizeof(sward_point)),
            sward_alloc_copy(dark->rings.ends, dark->rings.ring_count, sizeof(uint32_t)),
            dark->rings.point_count, dark->rings.ring_count};
        d->w->clipped_points += dark->rings.point_count + white->outline.point_count;
        const bool is_cut =
            ((shared.rings.points && shared.rings.ends) || SWARD_FAIL_MEMORY(&d->why)) &&
            sward_shape_combine(&shared, SWARD_INTERSECT, &white->outline, &d->why);
        white->is_cave = is_cut && area_of(&shared.rings) > GRAZE * white->area;
        sward_rings_destroy(&shared.rings);
        if (!is_cut)
            return false;
    }
    return !white->is_cave || SWARD_PUSH(d->over, (sward_shape){white->outline, SWARD_NONZERO}) ||
           SWARD_FAIL_MEMORY(&d->why);
}

static bool cut_out(digger *d, sward_spline *spline, sward_shape *flat) {
    sward_fill caves;
    sward_spline fresh = {0};
    const bool is_cut =
        sward_fill_build(d->over.items, d->over.count, &caves, &d->why) &&
        sward_shape_combine(flat, SWARD_SUBTRACT, &caves.outline, &d->why) &&
        (sward_spline_redraw(spline, &flat->rings, &fresh) || SWARD_FAIL_MEMORY(&d->why));
    d->w->clipped_points += caves.point_count + flat->rings.point_count;
    sward_fill_destroy(&caves);
    sward_spline_destroy(is_cut ? spline : &fresh);
    if (is_cut)
        *spline = fresh;
    return is_cut;
}

static bool dig_in(digger *d, uint32_t index) {
    sward_spline *spline = &d->w->walk->splines->items[index];
    const patch *dark = &d->patches[index];
    sward_shape flat = {0};
    bool dug = true;
    d->over.count = 0;
    d->w->clipped_points += d->whites.count / BOXES_PER_CUT;
    for (size_t k = d->whites.count; dug && k-- && d->whites.items[k] > index &&
                                     d->w->clipped_points <= SWARD_MAX_CLIPPED_POINTS;) {
        patch *white = &d->patches[d->whites.items[k]];
        if (white->area > 0 && sward_box_overlaps(white->box, dark->box) &&
            white->pass.alpha >= NEARLY_AS_OPAQUE * dark->pass.alpha)
            dug = (flat.rings.points || sward_svg_flatten(spline, &flat, &d->why)) &&
                  try_white(d, &flat, white);
    }
    dug = dug && (!d->over.count || cut_out(d, spline, &flat));
    sward_rings_destroy(&flat.rings);
    return dug;
}

/* White that outweighs the rest, and does not lie along the page's foot as snow would. */
static bool is_mostly_tunnels(const digger *d) {
    const sward_box page = d->w->page;
    double balance = 0;
    double foot = 0;
    for (size_t i = 0; i < d->w->walk->splines->count; i++) {
        const patch *p = &d->patches[i];
        balance += p->pass.is_white ? p->area : -p->area;
        foot += p->pass.is_white && p->box.max.y >= page.max.y ? p->box.max.x - p->box.min.x : 0;
    }
    return balance > 0 && 2 * foot < page.max.x - page.min.x;
}

static bool dig(digger *d) {
    const sward_splines *splines = d->w->walk->splines;
    bool dug = true;
    for (uint32_t i = 0; dug && i < splines->count; i++)
        dug = survey(d, i);
    d->w->walk->has_tunnels = dug && is_mostly_tunnels(d);
    for (uint32_t i = 0;
         dug && i < splines->count && d->w->clipped_points <= SWARD_MAX_CLIPPED_POINTS; i++)
        dug =
            splines->items[i].is_open || d->patches[i].pass.lightness >= DARK_UNDER || dig_in(d, i);
    return dug;
}

bool sward_svg_dig_caves(sward_svg_walker *w) {
    sward_splines *splines = w->walk->splines;
    bool has_white = false;
    for (size_t i = 0; i < splines->count; i++)
        has_white |= w->walk->dig_caves && (sward_svg_pass){splines->items[i].style}.is_white;
    digger d = {w, .patches = has_white ? sward_alloc(splines->count, sizeof *d.patches) : NULL};
    for (size_t i = 0; i < splines->count; i++) {
        if (d.patches)
            d.patches[i].pass.style = splines->items[i].is_open ? 0 : splines->items[i].style;
        splines->items[i].style = 0;
    }
    if (!d.patches)
        return !has_white || SWARD_FAIL_MEMORY(w->error);
    const bool dug = dig(&d);
    size_t kept = 0;
    for (size_t i = 0; i < splines->count; i++) {
        sward_rings_destroy(&d.patches[i].outline);
        w->walk->caves += d.patches[i].is_cave;
        if (splines->items[i].nodes.count && !d.patches[i].is_cave)
            splines->items[kept++] = splines->items[i];
        else
            sward_spline_destroy(&splines->items[i]);
    }
    splines->count = kept;
    sward_free(d.patches);
    sward_free(d.whites.items);
    sward_free(d.over.items);
    return sward_svg_check_clipping(w, 0, dug, &d.why);
}
