#include "lib/terrain/pen.h"

#define CURVE_TOLERANCE 4e-4 /* of the length of a curve's control polygon */
#define ARC_STEP (5 * SWARD_PI / 180)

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

void sward_pen_line(sward_pen *pen, sward_point to) {
    sward_ring_add(&pen->rings, sward_affine_apply(pen->transform, to));
    pen->at = to;
}

void sward_pen_move(sward_pen *pen, sward_point to) {
    sward_ring_close(&pen->rings);
    sward_pen_line(pen, to);
    pen->ring_start = to;
}

void sward_pen_cubic(sward_pen *pen, sward_point first, sward_point second, sward_point to) {
    const sward_point from = pen->at;
    const sward_point legs[3] = {sward_sub(first, from), sward_sub(second, first),
                                 sward_sub(to, second)};
    /* Wang's bound on the distance between a cubic and equal steps along it. */
    const double bend =
        sward_max(sward_distance(legs[0], legs[1]), sward_distance(legs[1], legs[2]));
    const double size = sward_length(legs[0]) + sward_length(legs[1]) + sward_length(legs[2]);
    const sward_point chord = sward_sub(to, from);
    const double off_chord = fabs(sward_cross(chord, legs[0])) + fabs(sward_cross(chord, legs[2]));
    const bool is_straight = off_chord < CURVE_TOLERANCE * sward_dot(chord, chord);
    const double steps = is_straight ? 1 : ceil(sqrt(0.75 * bend / (CURVE_TOLERANCE * size)));
    for (int32_t step = 1; step < steps && isfinite(steps); step++) {
        const double t = step / steps;
        const sward_point middle = sward_between(first, second, t);
        sward_pen_line(pen,
                       sward_between(sward_between(sward_between(from, first, t), middle, t),
                                     sward_between(middle, sward_between(second, to, t), t), t));
    }
    sward_pen_line(pen, to);
}

void sward_pen_quadratic(sward_pen *pen, sward_point control, sward_point to) {
    sward_pen_cubic(pen, sward_between(pen->at, control, 2.0 / 3),
                    sward_between(to, control, 2.0 / 3), to);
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
    const double steps = ceil(sweep / ARC_STEP - 1e-6);
    for (int32_t step = 1; step < steps; step++) {
        const double angle = first + (arc->is_clockwise ? sweep : -sweep) * step / steps;
        const sward_point on_circle = sward_add(centre, (sward_point){cos(angle), sin(angle)});
        sward_pen_line(pen, sward_affine_apply(to_page, on_circle));
    }
    sward_pen_line(pen, arc->to);
}
