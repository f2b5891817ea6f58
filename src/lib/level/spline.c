#include "lib/level/spline.h"

#include "lib/base/fail.h"
#include "lib/base/limits.h"

#define CURVE_TOLERANCE 4e-4 /* of the length of a curve's control polygon */

size_t sward_spline_contour_of(const sward_spline *spline, uint32_t node) {
    size_t low = 0;
    for (size_t high = spline->ends.count - 1; low < high;) {
        const size_t middle = (low + high) / 2;
        if (node < spline->ends.items[middle])
            high = middle;
        else
            low = middle + 1;
    }
    return low;
}

uint32_t sward_spline_next(const sward_spline *spline, uint32_t node) {
    const size_t contour = sward_spline_contour_of(spline, node);
    if (node + 1 < spline->ends.items[contour])
        return node + 1;
    return spline->is_open ? SWARD_NONE : sward_contour_start(spline, contour);
}

uint32_t sward_spline_before(const sward_spline *spline, uint32_t node) {
    const size_t contour = sward_spline_contour_of(spline, node);
    if (node > sward_contour_start(spline, contour))
        return node - 1;
    return spline->is_open ? SWARD_NONE : spline->ends.items[contour] - 1;
}

static bool is_line(const sward_node *from, const sward_node *to) {
    const sward_point none = {0, 0};
    return sward_same(from->handles[SWARD_LEAVING], none) &&
           sward_same(to->handles[SWARD_ARRIVING], none);
}

uint32_t sward_edge_steps(const sward_node *from, const sward_node *to) {
    if (is_line(from, to))
        return 1;
    const sward_point chord = sward_sub(to->at, from->at);
    const sward_point first = from->handles[SWARD_LEAVING];
    const sward_point last = sward_scale(to->handles[SWARD_ARRIVING], -1);
    const sward_point middle = sward_sub(chord, sward_add(first, last));
    const double off_chord = fabs(sward_cross(chord, first)) + fabs(sward_cross(chord, last));
    if (off_chord < CURVE_TOLERANCE * sward_dot(chord, chord))
        return 1;
    /* Wang's bound on the distance between a cubic and equal steps along it. */
    const double bend = sward_max(sward_distance(first, middle), sward_distance(middle, last));
    const double size = sward_length(first) + sward_length(middle) + sward_length(last);
    const double steps = ceil(sqrt(0.75 * bend / (CURVE_TOLERANCE * size)));
    return steps > 1 && isfinite(steps) ? (uint32_t)steps : 1;
}

size_t sward_contour_steps(const sward_node *nodes, size_t count, bool is_open) {
    size_t steps = is_open ? 1 : sward_edge_steps(&nodes[count - 1], &nodes[0]);
    for (size_t i = 1; i < count; i++)
        steps += sward_edge_steps(&nodes[i - 1], &nodes[i]);
    return steps;
}

bool sward_points_check(size_t count, sward_error *error) {
    return count <= SWARD_MAX_POINTS ||
           SWARD_FAIL(error, "the level has over %d points, with its curves flattened",
                      SWARD_MAX_POINTS);
}

sward_point sward_edge_at(const sward_node *from, const sward_node *to, double t) {
    if (t == 0 || t == 1 || is_line(from, to))
        return sward_between(from->at, to->at, t);
    const sward_point chord = sward_sub(to->at, from->at);
    sward_point offset = sward_scale(chord, t * t * (3 - 2 * t));
    offset = sward_along(offset, from->handles[SWARD_LEAVING], 3 * t * (1 - t) * (1 - t));
    return sward_add(from->at,
                     sward_along(offset, to->handles[SWARD_ARRIVING], 3 * t * t * (1 - t)));
}

static void flatten_contour(const sward_spline *spline, size_t contour, sward_ring_builder *rings) {
    const sward_node *nodes = spline->nodes.items;
    const uint32_t start = sward_contour_start(spline, contour);
    const uint32_t end = spline->ends.items[contour];
    for (uint32_t i = start; i < end; i++) {
        const sward_node *next = &nodes[i + 1 < end ? i + 1 : start];
        const uint32_t steps =
            spline->is_open && i + 1 == end ? 1 : sward_edge_steps(&nodes[i], next);
        sward_ring_add(rings, nodes[i].at);
        for (uint32_t step = 1; step < steps; step++)
            sward_ring_add(rings, sward_edge_at(&nodes[i], next, (double)step / steps));
    }
}

void sward_spline_flatten(const sward_spline *spline, sward_ring_builder *rings) {
    rings->failed |= !SWARD_RESERVE(rings->points, rings->points.count + spline->nodes.count);
    for (size_t contour = 0; contour < spline->ends.count; contour++) {
        flatten_contour(spline, contour, rings);
        (spline->is_open ? sward_ring_end_path : sward_ring_close)(rings);
    }
}

void sward_spline_flatten_skirted(const sward_spline *spline, double skirt,
                                  sward_ring_builder *rings) {
    const size_t start = rings->points.count;
    flatten_contour(spline, 0, rings);
    if (rings->failed)
        return;
    const sward_box box = sward_box_round(&rings->points.items[start], rings->points.count - start);
    const double bottom = sward_min(box.max.y + skirt, SWARD_COORDINATE_LIMIT);
    const sward_node *nodes = spline->nodes.items;
    sward_ring_add(rings, (sward_point){nodes[spline->nodes.count - 1].at.x, bottom});
    sward_ring_add(rings, (sward_point){nodes[0].at.x, bottom});
    sward_ring_close(rings);
}

bool sward_spline_in_range(const sward_spline *spline) {
    for (size_t i = 0; i < spline->nodes.count; i++) {
        const sward_node *node = &spline->nodes.items[i];
        if (!sward_in_range(node->at) ||
            !sward_in_range(sward_add(node->at, node->handles[SWARD_ARRIVING])) ||
            !sward_in_range(sward_add(node->at, node->handles[SWARD_LEAVING])))
            return false;
    }
    return true;
}

bool sward_spline_copy(const sward_spline *spline, sward_spline *copy) {
    *copy = *spline;
    copy->nodes.capacity = spline->nodes.count;
    copy->ends.capacity = spline->ends.count;
    copy->nodes.items =
        sward_alloc_copy(spline->nodes.items, spline->nodes.count, sizeof(sward_node));
    copy->ends.items = sward_alloc_copy(spline->ends.items, spline->ends.count, sizeof(uint32_t));
    if (copy->nodes.items && copy->ends.items)
        return true;
    sward_spline_destroy(copy);
    return false;
}

void sward_spline_destroy(sward_spline *spline) {
    sward_free(spline->nodes.items);
    sward_free(spline->ends.items);
    *spline = (sward_spline){0};
}

bool sward_splines_copy(const sward_splines *splines, sward_splines *copy) {
    *copy = (sward_splines){0};
    bool copied = SWARD_RESERVE(*copy, splines->count);
    for (size_t i = 0; copied && i < splines->count; i++)
        copied = sward_spline_copy(&splines->items[i], &copy->items[copy->count++]);
    if (!copied)
        sward_splines_destroy(copy);
    return copied;
}

void sward_splines_destroy(sward_splines *splines) {
    for (size_t i = 0; i < splines->count; i++)
        sward_spline_destroy(&splines->items[i]);
    sward_free(splines->items);
    *splines = (sward_splines){0};
}
