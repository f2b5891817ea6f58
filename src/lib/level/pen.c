#include "lib/level/pen.h"

#include "lib/base/fail.h"
#include "lib/base/limits.h"

#define SMOOTH_SINE 0.01 /* handles this nearly in line were meant to be: files round them */
#define QUARTER_TURN (SWARD_PI / 2)

static sward_point apply_linear(sward_affine transform, sward_point point) {
    return sward_along(sward_scale(transform.x_axis, point.x), transform.y_axis, point.y);
}

sward_point sward_affine_apply(sward_affine transform, sward_point point) {
    return sward_add(apply_linear(transform, point), transform.origin);
}

sward_affine sward_affine_compose(sward_affine outer, sward_affine inner) {
    return (sward_affine){apply_linear(outer, inner.x_axis), apply_linear(outer, inner.y_axis),
                          sward_affine_apply(outer, inner.origin)};
}

sward_affine sward_affine_rotation(double degrees) {
    const double angle = degrees * SWARD_PI / 180;
    sward_point axis = {cos(angle), sin(angle)};
    if (fmod(degrees, 90) == 0) /* exact, so that turned blocks still meet their neighbours */
        axis = (sward_point){round(axis.x), round(axis.y)};
    return (sward_affine){axis, sward_left(axis), {0, 0}};
}

sward_affine sward_affine_shift(sward_point offset) {
    return (sward_affine){{1, 0}, {0, 1}, offset};
}

static uint32_t contour_start(const sward_pen *pen) {
    return sward_contour_start(&pen->shape, pen->shape.ends.count);
}

static bool meet(const sward_pen *pen, sward_point a, sward_point b) {
    return sward_same(a, b) || sward_distance(a, b) < pen->rounding * (sward_length(a) + 1);
}

static void mark_smooth(sward_node *nodes, size_t count) {
    for (size_t i = 0; i < count; i++) {
        const sward_point in = nodes[i].handles[SWARD_ARRIVING];
        const sward_point out = nodes[i].handles[SWARD_LEAVING];
        nodes[i].is_smooth = fabs(sward_cross(in, out)) < -SMOOTH_SINE * sward_dot(in, out);
    }
}

static bool can_have_area(const sward_node *nodes, size_t count) {
    return count > 2 || (count == 2 && (sward_edge_steps(&nodes[0], &nodes[1]) > 1 ||
                                        sward_edge_steps(&nodes[1], &nodes[0]) > 1));
}

static void hand_over(sward_pen *pen, sward_spline *spline) {
    spline->rule = pen->rule;
    pen->failed = pen->failed || !SWARD_PUSH(*pen->splines, *spline);
    if (pen->failed)
        sward_spline_destroy(spline);
    *spline = (sward_spline){0};
}

static void add_open_spline(sward_pen *pen, const sward_node *nodes, size_t count) {
    sward_spline path = {.nodes = {sward_alloc_copy(nodes, count, sizeof *nodes), count, count},
                         .is_open = true};
    pen->failed = pen->failed || !path.nodes.items || !SWARD_PUSH(path.ends, (uint32_t)count);
    hand_over(pen, &path);
}

static void end_contour(sward_pen *pen, bool closes) {
    const uint32_t start = contour_start(pen);
    size_t count = pen->shape.nodes.count - start;
    if (!count || pen->failed)
        return;
    sward_node *nodes = &pen->shape.nodes.items[start];
    const bool came_back = meet(pen, pen->at, pen->start);
    if (came_back)
        nodes[0].handles[SWARD_ARRIVING] = nodes[--count].handles[SWARD_ARRIVING];
    mark_smooth(nodes, count);
    pen->shape.nodes.count = start;
    if ((closes || came_back || pen->fills) && can_have_area(nodes, count)) {
        pen->points += sward_contour_steps(nodes, count, false);
        pen->shape.nodes.count += count;
        pen->failed = !SWARD_PUSH(pen->shape.ends, (uint32_t)pen->shape.nodes.count);
    } else if (pen->strokes && count >= 2) {
        pen->points += sward_contour_steps(nodes, count, true);
        add_open_spline(pen, nodes, count);
    }
}

static void add_node(sward_pen *pen, sward_point at) {
    const sward_node node = {.at = sward_affine_apply(pen->transform, at)};
    const size_t least_points = pen->points + pen->shape.nodes.count - contour_start(pen);
    if (!pen->failed && least_points > SWARD_MAX_POINTS)
        pen->points = least_points;
    pen->failed =
        pen->failed || least_points > SWARD_MAX_POINTS || !SWARD_PUSH(pen->shape.nodes, node);
    pen->at = at;
}

static void add_edge(sward_pen *pen, sward_point to) {
    if (pen->shape.nodes.count == contour_start(pen))
        add_node(pen, pen->at);
    add_node(pen, to);
}

void sward_pen_move(sward_pen *pen, sward_point to) {
    end_contour(pen, false);
    pen->at = pen->start = to;
}

void sward_pen_close(sward_pen *pen) {
    end_contour(pen, true);
    pen->at = pen->start;
}

bool sward_pen_finish(sward_pen *pen, sward_error *error) {
    end_contour(pen, false);
    if (pen->shape.ends.count)
        hand_over(pen, &pen->shape);
    sward_spline_destroy(&pen->shape);
    return sward_points_check(pen->points, error) && (!pen->failed || SWARD_FAIL_MEMORY(error));
}

void sward_pen_line(sward_pen *pen, sward_point to) {
    if (!sward_same(pen->at, to))
        add_edge(pen, to);
}

static void add_curve(sward_pen *pen, sward_point first, sward_point second, sward_point to) {
    const sward_point from = pen->at;
    add_edge(pen, to);
    if (pen->failed)
        return;
    sward_node *ends = &pen->shape.nodes.items[pen->shape.nodes.count - 2];
    ends[0].handles[SWARD_LEAVING] = apply_linear(pen->transform, sward_sub(first, from));
    ends[1].handles[SWARD_ARRIVING] = apply_linear(pen->transform, sward_sub(second, to));
}

void sward_pen_cubic(sward_pen *pen, sward_point first, sward_point second, sward_point to) {
    if (!meet(pen, pen->at, to)) {
        add_curve(pen, first, second, to);
    } else if (!meet(pen, first, to) && !meet(pen, second, to)) {
        /* A loop is halved, since an edge joins two nodes. */
        const sward_point out = sward_between(pen->at, first, 0.5);
        const sward_point across = sward_between(first, second, 0.5);
        const sward_point back = sward_between(second, to, 0.5);
        const sward_point before = sward_between(out, across, 0.5);
        const sward_point after = sward_between(across, back, 0.5);
        add_curve(pen, out, before, sward_between(before, after, 0.5));
        add_curve(pen, after, back, to);
    }
}

void sward_pen_quadratic(sward_pen *pen, sward_point control, sward_point to) {
    sward_pen_cubic(pen, sward_between(pen->at, control, 2.0 / 3),
                    sward_between(to, control, 2.0 / 3), to);
}

/* `ellipse` takes the unit circle to the arc's, and the angles are on that circle. */
static void follow_ellipse(sward_pen *pen, sward_affine ellipse, double first, double sweep,
                           sward_point end) {
    const int32_t pieces = (int32_t)sward_max(ceil(fabs(sweep) / QUARTER_TURN - 1e-6), 1);
    const double reach = 4.0 / 3 * tan(sweep / pieces / 4);
    sward_point tangent = apply_linear(ellipse, (sward_point){-sin(first), cos(first)});
    for (int32_t piece = 1; piece <= pieces; piece++) {
        const double angle = first + sweep * piece / pieces;
        const sward_point radial = {cos(angle), sin(angle)};
        const sward_point to = piece == pieces ? end : sward_affine_apply(ellipse, radial);
        const sward_point leaving = sward_along(pen->at, tangent, reach);
        tangent = apply_linear(ellipse, sward_left(radial));
        add_curve(pen, leaving, sward_along(to, tangent, -reach), to);
    }
}

/* Works where the ellipse is the unit circle and the chord's middle is the origin. */
void sward_pen_arc(sward_pen *pen, const sward_arc *arc) {
    const sward_affine turn = sward_affine_rotation(arc->degrees);
    const sward_point middle = sward_between(pen->at, arc->to, 0.5);
    const sward_point offset = sward_sub(pen->at, middle);
    sward_point radii = {fabs(arc->radii.x), fabs(arc->radii.y)};
    sward_point start = {sward_dot(offset, turn.x_axis) / radii.x,
                         sward_dot(offset, turn.y_axis) / radii.y};
    double half_chord = sward_length(start);
    if (!(half_chord > 0 && isfinite(half_chord))) {
        sward_pen_line(pen, arc->to);
        return;
    }
    if (half_chord > 1) { /* radii too small to span the chord grow until they do */
        radii = sward_scale(radii, half_chord);
        start = sward_unit(start);
        half_chord = 1;
    }
    const double rise = sqrt(1 - half_chord * half_chord) / half_chord;
    const sward_point centre =
        sward_scale(sward_left(start), arc->is_large == arc->is_clockwise ? rise : -rise);
    const double small_sweep = 2 * asin(half_chord);
    const double sweep = arc->is_large ? 2 * SWARD_PI - small_sweep : small_sweep;
    const double first = atan2(start.y - centre.y, start.x - centre.x);
    const sward_affine to_page = {sward_scale(turn.x_axis, radii.x),
                                  sward_scale(turn.y_axis, radii.y), middle};
    follow_ellipse(pen, sward_affine_compose(to_page, sward_affine_shift(centre)), first,
                   arc->is_clockwise ? sweep : -sweep, arc->to);
}

static void turn_corner(sward_pen *pen, sward_point from, sward_point corner, sward_point to) {
    const double reach = 4.0 / 3 * tan(QUARTER_TURN / 4);
    sward_pen_line(pen, from);
    if (!sward_same(from, to))
        add_curve(pen, sward_between(from, corner, reach), sward_between(to, corner, reach), to);
}

void sward_pen_box(sward_pen *pen, sward_point corner, sward_point size, sward_point radii) {
    if (radii.x <= 0 || radii.y <= 0)
        radii = (sward_point){0, 0};
    radii = (sward_point){sward_min(radii.x, size.x / 2), sward_min(radii.y, size.y / 2)};
    const sward_point low = corner;
    const sward_point high = sward_add(corner, size);
    /* The sides are straight from `first` to `last`, which are the same where there is no room. */
    const sward_point first = sward_add(low, radii);
    const sward_point last = sward_add(first, sward_along(size, radii, -2));
    sward_pen_move(pen, (sward_point){first.x, low.y});
    turn_corner(pen, (sward_point){last.x, low.y}, (sward_point){high.x, low.y},
                (sward_point){high.x, first.y});
    turn_corner(pen, (sward_point){high.x, last.y}, high, (sward_point){last.x, high.y});
    turn_corner(pen, (sward_point){first.x, high.y}, (sward_point){low.x, high.y},
                (sward_point){low.x, last.y});
    turn_corner(pen, (sward_point){low.x, first.y}, low, pen->start);
    sward_pen_close(pen);
}
