#include "lib/terrain/strip.h"

/* Ribs nearer together than this share of the width are one. */
#define SAME_PLACE 1e-6

/* Keeps the division by q safe at the hub of a fan. */
#define LEAST_Q 1e-3

/* The distance between two ribs at some depth. It is what q must be in proportion to, for u to be
 * constant along every line through the point where the ribs would meet. */
static double spacing(const sward_rib *a, const sward_rib *b, double depth) {
    return sward_distance(sward_along(a->foot, a->direction, depth),
                          sward_along(b->foot, b->direction, depth));
}

static bool has_open_strip(const sward_strip_writer *writer) {
    return writer->vertices.count >
           (writer->ends.count ? writer->ends.items[writer->ends.count - 1] : 0);
}

static bool repeats_last_pair(const sward_strip_writer *writer, const sward_border_vertex pair[2]) {
    if (!has_open_strip(writer))
        return false;
    const sward_border_vertex *last = writer->vertices.items + writer->vertices.count - 2;
    return fabsf(last[0].q - pair[0].q) < LEAST_Q && fabsf(last[1].q - pair[1].q) < LEAST_Q;
}

static void make_pair(const sward_strip_writer *writer, double side, const sward_rib *rib, double u,
                      const double q[2], sward_border_vertex pair[2]) {
    const sward_point out = sward_scale(sward_unit(rib->direction), -side);
    const double outset = writer->options.outset;
    const double tip_v = sward_clamp(outset + side * rib->depth / writer->options.width, 0, 1);
    const sward_border_vertex foot = {
        rib->foot, u, (float)outset, (float)sward_max(q[0], LEAST_Q), {(float)out.x, (float)out.y}};
    const sward_border_vertex tip = {sward_rib_tip(rib),
                                     u,
                                     (float)tip_v,
                                     (float)sward_max(q[1], LEAST_Q),
                                     {(float)out.x, (float)out.y}};
    pair[0] = side > 0 ? foot : tip;
    pair[1] = side > 0 ? tip : foot;
}

static void push_pair(sward_strip_writer *writer, const sward_border_vertex pair[2]) {
    writer->failed |= writer->vertices.count > UINT32_MAX - 2 ||
                      !SWARD_PUSH(writer->vertices, pair[0]) ||
                      !SWARD_PUSH(writer->vertices, pair[1]);
}

static void add_quad(sward_strip_writer *writer, double side, const sward_rib *rib, double u) {
    const sward_rib *last = &writer->last;
    const double feet = spacing(last, rib, 0);
    const double tips[2] = {spacing(last, rib, last->depth), spacing(last, rib, rib->depth)};
    const double widest = sward_max(feet, sward_max(tips[0], tips[1]));
    const double scale = widest > 0 ? 1 / widest : 0;

    sward_border_vertex pair[2];
    /* Quads that taper differently cannot share a rib's vertices. */
    make_pair(writer, side, last, writer->last_u, (double[2]){feet * scale, tips[0] * scale}, pair);
    if (!repeats_last_pair(writer, pair))
        push_pair(writer, pair);
    make_pair(writer, side, rib, u, (double[2]){feet * scale, tips[1] * scale}, pair);
    push_pair(writer, pair);
}

void sward_strip_add(sward_strip_writer *writer, double side, sward_rib rib, double u) {
    if (writer->failed)
        return;
    if (writer->has_last) {
        const sward_rib *last = &writer->last;
        const double moved = sward_distance(last->foot, rib.foot) +
                             sward_distance(sward_rib_tip(last), sward_rib_tip(&rib));
        const bool turns = rib.depth == 0 && !sward_same(last->direction, rib.direction);
        if (moved < SAME_PLACE * writer->options.width && u - writer->last_u < SAME_PLACE && !turns)
            return;
        add_quad(writer, side, &rib, u);
    }
    writer->last = rib;
    writer->last_u = u;
    writer->has_last = true;
}

void sward_strip_end(sward_strip_writer *writer) {
    if (has_open_strip(writer))
        writer->failed |= !SWARD_PUSH(writer->ends, (uint32_t)writer->vertices.count);
    writer->has_last = false;
}
