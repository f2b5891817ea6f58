/* Plain UVs are exact along a cross-section, and wrong on an edge that crosses the band in
 * proportion to the u that it spans. So a quad is cut at even steps of u, on its two rails by
 * turns: the zig-zag between them has the skew of slices one step wide, with half their triangles.
 */
#include "lib/mesh/flat_border.h"

#include <stdlib.h>
#include <string.h>

#include "lib/base/fail.h"
#include "lib/level/decorations.h"
#include "lib/mesh/flat_decimate.h"

#define HUB_Q 0.01        /* a q under this share of another belongs to a hub */
#define SAME_PLACE 1e-7   /* in lengths of a cross-section */
#define SLIGHT_CREASE 0.1 /* as a share of the skew */
#define FINE_SKEW 1       /* texels; up to this, nothing is decimated */
#define SAME_UV 1e-7
#define ARC_SAG 0.005 /* of the chords round a corner, as a share of its radius */

enum { RECENT_BITS = 10, SAMPLES = 8 };

/* How far tints may differ in a vertex that is shared for decimation. A hub has every direction. */
enum { SAME_TINT = 3, SAME_TINT_AT_HUB = 24 };

/* A point of a quad, with all that the shader knows there. */
typedef struct knot {
    sward_point position, normal;
    double u, v, q, thickness;
    bool is_on_rim;
} knot;

typedef struct rail {
    knot from, to;
} rail;

/* A triangle strip that is at the even steps on one rail and at the odd steps on the other. */
typedef struct zigzag {
    rail rails[2];
} zigzag;

typedef struct slicer {
    sward_flat_batch *batch; /* null if the triangles are only foreseen */
    double triangles;        /* so far */
    const sward_flat_options *options;
    double outset;
    int32_t side;
    double depth;                      /* of the strip on that side */
    double tolerance;                  /* of places in the quad in hand */
    uint32_t recent[1 << RECENT_BITS]; /* vertices that may be shared, by a hash of their UV */
    bool is_too_many, failed;

    bool decimates;
    size_t first_vertex; /* of the strip, from which these count */
    SWARD_ARRAY(sward_vertex_leeway) leeways;
    SWARD_ARRAY(float) skews;
    double crease;     /* of the quad in hand, if its slices ignore it */
    int32_t same_tint; /* likewise */
} slicer;

static double mix(double a, double b, double share) {
    return share == 1 ? b : a + (b - a) * share;
}

/* What the shader finds at a share of the way from `a` to `b`. */
static knot knot_between(const slicer *s, const knot *a, const knot *b, double share) {
    if (share <= 0 || share >= 1)
        return share <= 0 ? *a : *b;
    const double q = mix(a->q, b->q, share);
    const double of_u = share * b->q / q;
    const double thickness = mix(a->thickness, b->thickness, of_u);
    const double height =
        mix((a->v - s->outset) * a->thickness, (b->v - s->outset) * b->thickness, share);
    return (knot){sward_between(a->position, b->position, share),
                  sward_between(a->normal, b->normal, share),
                  mix(a->u, b->u, of_u),
                  s->outset + height / thickness,
                  q,
                  thickness,
                  a->is_on_rim && b->is_on_rim};
}

static knot knot_on(const slicer *s, const rail *r, double of_u) {
    return knot_between(s, &r->from, &r->to,
                        of_u * r->from.q / (of_u * r->from.q + (1 - of_u) * r->to.q));
}

/* The strip runs from -1 to steps + 1, since both rails have both ends. In a taper on a tight bend
 * a rail can run past the image's edge, and then the knot is drawn back along its cross-section. */
static knot knot_at(const slicer *s, const zigzag *z, int32_t step, int32_t steps) {
    const double of_u = (double)sward_clampi(step, 0, steps) / steps;
    const knot own = knot_on(s, &z->rails[step % 2 != 0], of_u);
    const double excess = own.v - sward_clamp(own.v, 0, 1);
    if (fabs(excess) < SAME_PLACE)
        return own;
    const knot facing = knot_on(s, &z->rails[step % 2 == 0], of_u);
    return own.v == facing.v ? own : knot_between(s, &own, &facing, excess / (own.v - facing.v));
}

/* The most that plain UVs are out along an edge. They are never worse inside a triangle. */
static double edge_skew(const slicer *s, const knot *a, const knot *b) {
    const double ratio = sward_min(a->q, b->q) / sward_max(a->q, b->q);
    const double lag = (1 - sqrt(ratio)) / (1 + sqrt(ratio)); /* of u, as a share of its change */
    const double height = sward_max(fabs(a->v - s->outset), fabs(b->v - s->outset));
    const double u = fabs(b->u - a->u) * (ratio < HUB_Q ? 0.25 : lag);
    const double v = fabs(b->thickness - a->thickness) * (fabs(b->v - a->v) / 4 + height * lag);
    return sward_length((sward_point){u * s->options->texels.x, v * s->options->texels.y});
}

/* The worst of the triangles that end at the steps from `first` to `last`. */
static double skew_within(const slicer *s, const zigzag *z, int32_t first, int32_t last,
                          int32_t steps) {
    knot a = knot_at(s, z, first - 2, steps);
    knot b = knot_at(s, z, first - 1, steps);
    double worst = 0;
    for (int32_t step = first; step <= last; step++) {
        const knot c = knot_at(s, z, step, steps);
        worst = sward_max(worst, sward_max(edge_skew(s, &a, &c), edge_skew(s, &b, &c)));
        a = b;
        b = c;
    }
    return worst;
}

typedef double skew_gauge(const slicer *s, const zigzag *z, int32_t steps);

static double zigzag_skew(const slicer *s, const zigzag *z, int32_t steps) {
    return skew_within(s, z, 1, steps + 1, steps);
}

/* Never more than the whole zig-zag's, and as quick for any number of steps. */
static double sampled_skew(const slicer *s, const zigzag *z, int32_t steps) {
    if (steps <= 4 * SAMPLES)
        return zigzag_skew(s, z, steps);
    double worst = 0;
    for (int32_t i = 0; i < SAMPLES; i++) {
        const int32_t first = 1 + (steps - 2) * i / (SAMPLES - 1);
        worst = sward_max(worst, skew_within(s, z, first, first + 2, steps));
    }
    return worst;
}

/* The shader's two triangles may not continue each other's mapping. This is how far the other
 * diagonal would move the texture where they cross, or infinity if they do not. */
static double crease_of(const slicer *s, const rail *outer, const rail *inner) {
    const sward_point drawn = sward_sub(outer->to.position, inner->from.position);
    const sward_point other = sward_sub(inner->to.position, outer->from.position);
    const sward_point gap = sward_sub(outer->from.position, inner->from.position);
    const double across = sward_cross(drawn, other);
    if (across == 0)
        return 0;
    const knot a = knot_between(s, &inner->from, &outer->to, sward_cross(gap, other) / across);
    const knot b = knot_between(s, &outer->from, &inner->to, sward_cross(gap, drawn) / across);
    if (sward_distance(a.position, b.position) > s->tolerance)
        return HUGE_VAL;
    return sward_length((sward_point){(b.u - a.u) * (a.q < HUB_Q ? a.q : 1) * s->options->texels.x,
                                      (b.v - a.v) * a.thickness * s->options->texels.y});
}

/* The fewest steps from `least` on, in multiples of `stride`, that keep within `skew`. 0 if they
 * are too many. */
static int32_t count_steps(const slicer *s, const zigzag *zigzags, size_t count, int32_t least,
                           int32_t stride, double skew, skew_gauge *gauge) {
    for (double steps = least; s->triangles + steps * (double)count < SWARD_FLAT_MOST_TRIANGLES;) {
        double excess = 0;
        for (size_t i = 0; skew > 0 && i < count; i++)
            excess = sward_max(excess, gauge(s, &zigzags[i], (int32_t)steps) / skew);
        if (excess < 1)
            return (int32_t)steps;
        /* The root closes in from below, though some of the skew falls with the steps' square. */
        steps = stride * (floor(steps * sqrt(excess) / stride) + 1);
    }
    return 0;
}

static bool share_tint(const slicer *s, const sward_flat_vertex *a, const sward_flat_vertex *b) {
    for (size_t c = 0; c < sizeof a->colour; c++)
        if (abs(a->colour[c] - b->colour[c]) > s->same_tint)
            return false;
    return true;
}

static uint32_t add_vertex(slicer *s, const knot *k) {
    sward_flat_vertex vertex = {k->position, {k->u, sward_clamp(k->v, 0, 1)}, {255, 255, 255, 255}};
    if (s->options->tint)
        s->options->tint(s->options->user, sward_unit(k->normal), vertex.colour);

    const double key = floor((vertex.uv.x + SWARD_PI * vertex.uv.y) / (100 * SAME_UV) + 0.5);
    uint64_t bits;
    memcpy(&bits, &key, sizeof bits);
    uint32_t *index = &s->recent[sward_hash((uint32_t)(bits ^ bits >> 32)) >> (32 - RECENT_BITS)];
    if (*index >= s->first_vertex && *index < s->batch->vertices.count) {
        const sward_flat_vertex *old = &s->batch->vertices.items[*index];
        if (sward_distance(old->uv, vertex.uv) <= SAME_UV && share_tint(s, old, &vertex) &&
            sward_distance(old->position, vertex.position) <= s->tolerance / 8)
            return *index;
    }
    *index = (uint32_t)s->batch->vertices.count;
    s->failed |= !SWARD_PUSH(s->batch->vertices, vertex) ||
                 (s->decimates && !SWARD_PUSH(s->leeways, (sward_vertex_leeway){(float)k->thickness,
                                                                                k->is_on_rim}));
    return *index;
}

/* A knot becomes a vertex when a triangle first needs it, and `ids` then remembers which. */
static void add_triangle(slicer *s, const knot knots[3], uint32_t ids[3]) {
    const sward_point first = sward_sub(knots[1].position, knots[0].position);
    const sward_point second = sward_sub(knots[2].position, knots[0].position);
    const double area = sward_cross(first, second);
    if (fabs(area) <= s->tolerance * (sward_length(first) + sward_length(second)))
        return;
    double skew = 0;
    for (size_t i = 0; s->decimates && i < 3; i++)
        skew = sward_max(skew, edge_skew(s, &knots[i], &knots[(i + 1) % 3]));
    s->failed |= s->decimates && !SWARD_PUSH(s->skews, (float)(skew + s->crease));
    for (size_t i = 0; i < 3; i++) {
        const size_t corner = area > 0 ? i : 2 - i;
        if (ids[corner] == SWARD_NONE)
            ids[corner] = add_vertex(s, &knots[corner]);
        s->failed |= !SWARD_PUSH(s->batch->indices, ids[corner]);
    }
}

static void add_zigzag(slicer *s, const zigzag *z, int32_t steps) {
    knot knots[3];
    uint32_t ids[3];
    for (int32_t step = -1; step <= steps + 1 && !s->failed; step++) {
        knots[(step + 1) % 3] = knot_at(s, z, step, steps);
        ids[(step + 1) % 3] = SWARD_NONE;
        if (step > 0)
            add_triangle(s, knots, ids);
    }
}

/* Round a corner, the image may go straight on and be cut off by an arc at the strip's depth. */
static bool is_on_rim(const slicer *s, const sward_quad *quad, size_t section, size_t which) {
    const sward_border_vertex *own = &quad->sections[section][which];
    const sward_point facing = quad->sections[0][!which].position;
    const double reach =
        sward_distance(facing, own->position) / (s->depth * quad->thickness[section]);
    if (sward_same(facing, quad->sections[1][!which].position) && fabs(reach - 1) < ARC_SAG)
        return true;
    return (which == 1) == (s->side == SWARD_INSIDE) && fabs(own->v - (double)which) < 10 * SAME_UV;
}

static rail rail_of(const slicer *s, const sward_quad *quad, size_t which) {
    knot ends[2];
    for (size_t i = 0; i < 2; i++) {
        const sward_border_vertex *v = &quad->sections[i][which];
        ends[i] = (knot){v->position,
                         {v->normal[0], v->normal[1]},
                         v->u,
                         v->v,
                         v->q,
                         quad->thickness[i],
                         s->decimates && is_on_rim(s, quad, i, which)};
    }
    return (rail){ends[0], ends[1]};
}

static bool is_hub(const slicer *s, const rail *r) {
    return sward_distance(r->from.position, r->to.position) <= s->tolerance;
}

static void take_quad(void *user, const sward_quad *quad) {
    slicer *s = user;
    if (s->failed || s->is_too_many)
        return;
    const rail outer = rail_of(s, quad, 0);
    const rail inner = rail_of(s, quad, 1);
    s->tolerance = SAME_PLACE * sward_max(sward_distance(outer.from.position, inner.from.position),
                                          sward_distance(outer.to.position, inner.to.position));

    /* A hub takes the odd steps of an even number, so it has the mean u of each triangle's rim. */
    const bool has_hub = is_hub(s, &outer) || is_hub(s, &inner);
    zigzag zigzags[2] = {is_hub(s, &inner) ? (zigzag){{outer, inner}} : (zigzag){{inner, outer}}};
    size_t count = 1;
    double skew = s->options->skew;
    const double crease = skew > 0 ? crease_of(s, &outer, &inner) : 0;
    if (crease > SLIGHT_CREASE * skew) {
        const rail diagonal = {inner.from, outer.to};
        zigzags[0] = (zigzag){{outer, diagonal}};
        zigzags[count++] = (zigzag){{inner, diagonal}};
    } else {
        skew -= crease;
    }
    s->same_tint = !s->decimates ? 0 : has_hub ? SAME_TINT_AT_HUB : SAME_TINT;
    s->crease = s->options->skew - skew;
    const int32_t stride = has_hub ? 2 : 1;
    int32_t steps = count_steps(s, zigzags, count, stride, stride, skew, sampled_skew);
    if (s->batch && steps > 4 * SAMPLES)
        steps = count_steps(s, zigzags, count, steps, stride, skew, zigzag_skew);
    s->is_too_many = steps == 0;
    for (size_t i = 0; s->batch && steps && i < count; i++)
        add_zigzag(s, &zigzags[i], steps);
    s->triangles = s->batch ? (double)s->batch->indices.count / 3
                            : s->triangles + (double)count * steps / stride;
}

static bool slice(slicer *s, const sward_band *band, const sward_strip *strip, sward_error *error) {
    const double repeats = fabs(strip->u_rate) * (strip->to - strip->from);
    const bool splits = s->options->splits_repeats;
    s->outset = (float)strip->outset;
    s->is_too_many = splits && 2 * repeats > SWARD_FLAT_MOST_TRIANGLES;
    sward_quad_sink sink = {.take = take_quad, .user = s, .period = splits};
    for (; s->side < SWARD_SIDES && !s->failed && !s->is_too_many; s->side++) {
        s->depth = sward_strip_depth(strip, s->side);
        if (!sward_strip_cut(band, strip, s->side, &sink))
            s->failed = true;
    }
    sward_free(sink.sections.items);
    if (s->is_too_many)
        return SWARD_FAIL(error,
                          "the border would have over %d triangles; allow more skew, "
                          "or a longer repeat",
                          SWARD_FLAT_MOST_TRIANGLES);
    return !s->failed || SWARD_FAIL_MEMORY(error);
}

bool sward_flat_foresee_strip(double *triangles, const sward_band *band, const sward_strip *strip,
                              const sward_flat_options *options, sward_error *error) {
    slicer s = {.triangles = *triangles, .options = options};
    const bool fits = slice(&s, band, strip, error);
    *triangles = s.triangles;
    return fits;
}

bool sward_flat_add_strip(sward_flat_batch *batch, const sward_band *band, const sward_strip *strip,
                          const sward_flat_options *options, sward_error *error) {
    const size_t first_index = batch->indices.count;
    slicer s = {.batch = batch,
                .triangles = (double)first_index / 3,
                .options = options,
                .decimates = options->skew > FINE_SKEW && strip->kind != SWARD_CORNER,
                .first_vertex = batch->vertices.count};
    bool added = slice(&s, band, strip, error);
    const sward_decimation decimation = {s.first_vertex,  first_index,
                                         s.leeways.items, s.skews.items,
                                         options->texels, strip->width / options->texels.y,
                                         options->skew};
    if (added && s.decimates)
        added = sward_flat_decimate(batch, &decimation) || SWARD_FAIL_MEMORY(error);
    sward_free(s.leeways.items);
    sward_free(s.skews.items);
    return added;
}

bool sward_flat_add_decorations(sward_flat_batch *batch, const sward_style_mesh *mesh,
                                bool is_in_front, const sward_flat_options *options,
                                sward_error *error) {
    slicer s = {.batch = batch, .options = options};
    const sward_quad_sink sink = {.take = take_quad, .user = &s};
    const sward_decoration *all = mesh->decorations.items;
    for (size_t first = 0, end = 0; first < mesh->decorations.count; first = end) {
        const double column = sward_decoration_square(&mesh->params, all[first].root.x);
        while (end < mesh->decorations.count &&
               sward_decoration_square(&mesh->params, all[end].root.x) == column)
            end++;
        sward_decorations_cut(&mesh->params, all + first, end - first, is_in_front, &sink);
    }
    return !s.failed || SWARD_FAIL_MEMORY(error);
}
