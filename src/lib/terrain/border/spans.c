#include "lib/terrain/border/spans.h"

#include <string.h>

#include "lib/terrain/border/runs.h"

/* The least distance between pins, in repeats. Rounding then stretches a texture by 6% at most. */
#define PIN_SPACING 8

/* A border that is a hair wide would otherwise have a strip, or a quad, for each of countless
 * repeats. */
#define MOST_REPEATS 1e6

#define OVERLAP 3 /* widths, besides the caps */

enum { LENGTH_STEP_BITS = 19 }; /* of a float, that are dropped: sixteen steps to each doubling */

typedef struct layer {
    const sward_band *band;
    const sward_edge_layer *materials;
    const sward_span_rules *rules;
    sward_spans *out;

    /* Of the edges in hand, which are counted in steps. */
    SWARD_ARRAY(uint32_t) edges, pins;
    SWARD_ARRAY(double) walked; /* by step, and one more for the end */
    sward_plain_runs plain_runs;
    sward_runs runs;
    size_t first_run; /* those before it have ended */
} layer;

/* Lengths are compared as floats, so that the rounding of a moved shape changes no pin. Those of
 * one step are shuffled, so that edges which grow slowly along a curve still have pins. */
static uint64_t rank_of(const sward_border_edge *edge) {
    const float length = (float)edge->length;
    uint32_t bits;
    memcpy(&bits, &length, sizeof bits);
    return (uint64_t)(bits >> LENGTH_STEP_BITS) << 32 | sward_hash(bits);
}

/* Edges of one length, as a tile map has, are told apart by their places. */
static bool outranks(const sward_border_edge *edge, uint64_t rank, const sward_border_edge *other) {
    const uint64_t rival = rank_of(other);
    return rank != rival ? rank > rival
                         : sward_mix_point(sward_mix_point(0, edge->from), edge->to) >
                               sward_mix_point(sward_mix_point(0, other->from), other->to);
}

bool sward_edge_is_pin(const sward_border_edge *edges, uint32_t edge, double spacing) {
    const sward_border_edge *own = &edges[edge];
    const uint64_t rank = rank_of(own);
    uint32_t back = edge;
    uint32_t ahead = edge;
    for (double behind = 0, before = 0; behind < spacing || before < spacing;) {
        if (behind <= before) {
            back = edges[back].before;
            if (back == SWARD_NONE ||
                ((behind += edges[back].length) < spacing && !outranks(own, rank, &edges[back])))
                return false;
        } else {
            before += edges[ahead].length;
            ahead = edges[ahead].next;
            if (before < spacing && (ahead == SWARD_NONE || !outranks(own, rank, &edges[ahead])))
                return false;
        }
    }
    return true;
}

static bool starts_at_seam(const layer *l, uint32_t edge) {
    const uint32_t before = l->band->edges.items[edge].before;
    return before == SWARD_NONE || l->band->stretches[before].joint >= SWARD_FACETED;
}

/* Lists a ring's edges from its first pin, and its pins. One with none starts at a seam. */
static bool find_pins(layer *l, uint32_t first) {
    const sward_border_edge *edges = l->band->edges.items;
    const double spacing = l->rules->pin_spacing;
    double length = 0;
    size_t count = 0;
    for (uint32_t i = first; i != SWARD_NONE && (i != first || !count); i = edges[i].next, count++)
        length += edges[i].length;
    const bool has_pins = length > 2 * spacing;
    uint32_t start = first;
    for (size_t i = 0; !l->band->edges.are_open && i < count; i++, start = edges[start].next)
        if (has_pins ? sward_edge_is_pin(edges, start, spacing) : starts_at_seam(l, start))
            break;
    l->edges.count = l->pins.count = 0;
    bool found = SWARD_RESERVE(l->edges, count);
    for (uint32_t i = start; found && l->edges.count < count; i = edges[i].next) {
        if (i == start || (has_pins && sward_edge_is_pin(edges, i, spacing)))
            found = SWARD_PUSH(l->pins, (uint32_t)l->edges.count);
        l->edges.items[l->edges.count++] = i;
    }
    return found && SWARD_PUSH(l->pins, (uint32_t)count);
}

/* Lists the edges between two pins, and a margin each way, in which a wrong run does no harm. */
static bool find_span(layer *l, const uint32_t pins[2]) {
    const sward_border_edge *edges = l->band->edges.items;
    uint32_t edge = pins[0];
    uint32_t margin = 0;
    for (double length = 0; length < l->rules->overlap; margin++) {
        edge = edges[edge].before;
        length += edges[edge].length;
    }
    bool found = SWARD_PUSH(l->pins, margin);
    for (; found && (l->edges.count <= margin || edge != pins[1]); edge = edges[edge].next)
        found = SWARD_PUSH(l->edges, edge);
    found = found && SWARD_PUSH(l->pins, (uint32_t)l->edges.count);
    for (double length = 0; found && length < l->rules->overlap; edge = edges[edge].next) {
        found = SWARD_PUSH(l->edges, edge);
        length += edges[edge].length;
    }
    return found;
}

static uint32_t edge_at(const layer *l, uint32_t step) {
    return l->edges.items[step < l->edges.count ? step : 0];
}

/* Two materials meet in the middle of the fan between their edges. */
static bool find_runs(layer *l) {
    if (!SWARD_RESERVE(l->walked, l->edges.count + 1))
        return false;
    const sward_edge_mark *marks = l->band->edges.marks;
    sward_plain_runs *runs = &l->plain_runs;
    sward_plain_run *run = NULL;
    double *walked = l->walked.items;
    walked[0] = 0;
    runs->count = 0;
    for (uint32_t step = 0; step < l->edges.count; step++) {
        const uint32_t edge = edge_at(l, step);
        const uint8_t material = marks ? marks[edge].material : 0;
        const sward_stretch *s = &l->band->stretches[edge];
        const double from = run ? run->to : 0;
        if ((!run || run->material != material || (marks && marks[run->last_edge].has_piece)) &&
            !SWARD_PUSH(*runs, (sward_plain_run){material, .from = from}))
            return false;
        walked[step + 1] = walked[step] + sward_stretch_length(l->band, edge);
        run = &runs->items[runs->count - 1];
        run->last_edge = edge;
        run->fan = s->joint == SWARD_SHARP ? s->fan_length / 2 : 0;
        run->to = walked[step + 1] - run->fan;
    }
    /* The last half of the last fan belongs to the first run. */
    const sward_plain_run last = runs->items[runs->count - 1];
    const uint8_t first = runs->items[0].material;
    if (last.material != first && last.to < walked[l->edges.count])
        return SWARD_PUSH(
            *runs, (sward_plain_run){first, last.last_edge, last.to, walked[l->edges.count], 0});
    runs->items[runs->count - 1].to = walked[l->edges.count];
    return true;
}

/* The span in hand. */
typedef struct span_maker {
    layer *layer;
    const uint32_t *steps; /* its two pins */
    double ends[2], doubt;
    uint32_t seed;
} span_maker;

/* `strip` counts its places from the ring's start. */
static bool add_strip(span_maker *m, sward_strip strip) {
    const layer *l = m->layer;
    const double *walked = l->walked.items;
    const double place = strip.kind == SWARD_CORNER
                             ? strip.from - m->doubt
                             : sward_min(sward_max(strip.from, strip.ends[0].corner + m->doubt),
                                         strip.ends[1].corner - m->doubt);
    uint32_t step = m->steps[0];
    for (uint32_t end = m->steps[1]; end - step > 1;) {
        const uint32_t middle = (step + end) / 2;
        *(walked[middle] <= place ? &step : &end) = middle;
    }
    strip.edge = strip.kind == SWARD_CORNER ? strip.edge : edge_at(l, step);
    strip.from -= walked[step];
    strip.to -= walked[step];
    for (size_t i = 0; strip.kind != SWARD_CORNER && i < 2; i++) {
        strip.ends[i].point -= walked[step];
        strip.ends[i].corner -= walked[step];
    }
    l->out->repeats += fabs(strip.u_rate) * (strip.to - strip.from);
    return SWARD_PUSH(l->out->strips, strip);
}

static const sward_edge_image *variant_at(const span_maker *m, const sward_edge_material *material,
                                          int64_t repeat) {
    return &material->variants[sward_hash(m->seed + (uint32_t)repeat) % material->variant_count];
}

/* By how much the variants are stretched, so that one ends at the far pin. */
static double fit_variants(const span_maker *m, const sward_edge_material *material) {
    const double length = m->ends[1] - m->ends[0];
    double sum = variant_at(m, material, 0)->length;
    for (int64_t i = 1; sum + variant_at(m, material, i)->length / 2 < length; i++)
        sum += variant_at(m, material, i)->length;
    return length / sum;
}

/* One strip for each row of repeats that have the same variant. */
static bool add_variants(span_maker *m, const sward_run *run, bool is_stretched) {
    const sward_edge_material *material = run->material;
    const double scale = is_stretched ? fit_variants(m, material) : 1;
    int64_t repeat = 0;
    double start = m->ends[0];
    while (start > run->strip.from)
        start -= scale * variant_at(m, material, --repeat)->length;
    for (bool goes_on = true; goes_on;) {
        const sward_edge_image *image = variant_at(m, material, repeat);
        const double length = scale * image->length;
        sward_strip strip = run->strip;
        strip.part = image->part;
        strip.from = sward_max(strip.from, start);
        strip.u_rate = 1 / length;
        strip.u = (strip.from - start) / length;
        do
            start += length;
        while (variant_at(m, material, ++repeat) == image && start < strip.to);
        goes_on = start < strip.to - m->doubt;
        strip.to = goes_on ? start : strip.to;
        if (strip.from < strip.to && !add_strip(m, strip))
            return false;
    }
    return true;
}

static bool add_repeats(span_maker *m, const sward_run *run, bool is_stretched) {
    if (run->material->variant_count > 1 && m->layer->rules->has_variety)
        return add_variants(m, run, is_stretched);
    const sward_edge_image *image = run->material->variants;
    const double length = m->ends[1] - m->ends[0];
    sward_strip strip = run->strip;
    strip.part = image->part;
    strip.u_rate =
        is_stretched ? sward_max(1, round(length / image->length)) / length : 1 / image->length;
    strip.u = (strip.from - m->ends[0]) * strip.u_rate;
    return add_strip(m, strip);
}

/* What goes straight on from a corner belongs to the span that has the edge there. */
static bool add_part_of(span_maker *m, sward_run run) {
    sward_strip *strip = &run.strip;
    if (strip->kind == SWARD_CORNER)
        return strip->from <= m->ends[0] + m->doubt || strip->from > m->ends[1] + m->doubt ||
               add_strip(m, *strip);
    const double corners[2] = {strip->ends[0].corner, strip->ends[1].corner};
    if (corners[0] > m->ends[1] - m->doubt || corners[1] < m->ends[0] + m->doubt)
        return true;
    const double from =
        corners[0] > m->ends[0] - m->doubt ? strip->from : sward_max(strip->from, m->ends[0]);
    const bool crosses = corners[1] > m->ends[1] + m->doubt && strip->to > m->ends[1] - m->doubt;
    strip->to = crosses ? m->ends[1] : strip->to;
    if (!(from < strip->to))
        return true;
    strip->u += (from - strip->from) * strip->u_rate;
    strip->from = from;
    if (strip->kind == SWARD_ONCE)
        return add_strip(m, *strip);
    return add_repeats(m, &run,
                       crosses && !starts_at_seam(m->layer, edge_at(m->layer, m->steps[1])));
}

static bool add_span(layer *l, const uint32_t steps[2]) {
    const sward_band *band = l->band;
    const sward_border_edge *first = &band->edges.items[edge_at(l, steps[0])];
    span_maker m = {l,
                    steps,
                    {l->walked.items[steps[0]], l->walked.items[steps[1]]},
                    .seed = (uint32_t)sward_mix_number(l->materials->seed, (float)first->length)};
    m.doubt = sward_max(1e-13 * l->walked.items[l->edges.count],
                        sward_min(SWARD_SAME_WALK * band->width, 1e-3 * (m.ends[1] - m.ends[0])));
    /* How far out of order runs are. */
    const double overlap = 4 * band->width + 2 * l->rules->pin_spacing / PIN_SPACING;
    while (l->first_run < l->runs.count &&
           l->runs.items[l->first_run].strip.to < m.ends[0] - overlap)
        l->first_run++;
    for (size_t i = l->first_run; i < l->runs.count; i++) {
        const sward_run *run = &l->runs.items[i];
        if (run->strip.kind == SWARD_REPEATING && run->strip.from > m.ends[1] + overlap)
            break;
        if (!add_part_of(&m, *run))
            return false;
    }
    return true;
}

/* Lays what was found, if it was, and frees the lists. */
static bool finish(layer *l, bool is_found) {
    bool laid = is_found && find_runs(l) &&
                sward_runs_spread(l->band, l->materials, &l->plain_runs, &l->runs);
    for (size_t pin = 0; laid && pin + 1 < l->pins.count; pin++)
        laid = add_span(l, l->pins.items + pin);
    sward_free(l->edges.items);
    sward_free(l->pins.items);
    sward_free(l->walked.items);
    sward_free(l->plain_runs.items);
    sward_free(l->runs.items);
    return laid;
}

sward_span_rules sward_span_rules_of(const sward_edge_layer *materials, double length,
                                     size_t edge_count) {
    double lengths[2] = {HUGE_VAL, 0}; /* of the shortest repeat, and the longest */
    double cap = 0;
    double width = 0;
    for (uint32_t i = 0; i < materials->count; i++) {
        const sward_edge_material *material = &materials->materials[i];
        for (uint32_t k = 0; k < material->variant_count; k++) {
            lengths[0] = sward_min(lengths[0], material->variants[k].length);
            lengths[1] = sward_max(lengths[1], material->variants[k].length);
        }
        cap = sward_max(cap, sward_max(material->caps[0].length, material->caps[1].length));
        width = sward_max(width, material->width);
    }
    const double repeats = (length + width * (double)edge_count) / lengths[0];
    sward_span_rules rules = {PIN_SPACING * sward_max(lengths[1], cap), OVERLAP * width + 2 * cap,
                              2, repeats < MOST_REPEATS};
    while (repeats / rules.period > MOST_REPEATS / 2)
        rules.period *= 2;
    return rules;
}

bool sward_spans_lay_ring(const sward_band *band, const sward_edge_layer *materials,
                          const sward_span_rules *rules, uint32_t first, sward_spans *spans) {
    layer l = {band, materials, rules, .out = spans};
    return band->width == 0 || finish(&l, find_pins(&l, first));
}

bool sward_spans_lay_between(const sward_band *band, const sward_edge_layer *materials,
                             const sward_span_rules *rules, const uint32_t pins[2],
                             sward_spans *spans) {
    layer l = {band, materials, rules, .out = spans};
    return band->width == 0 || finish(&l, find_span(&l, pins));
}

bool sward_spans_lay(const sward_band *band, const sward_edge_layer *materials,
                     sward_spans *spans) {
    double length = 0;
    for (uint32_t i = 0; i < band->edges.count; i++)
        length += band->edges.items[i].length;
    const sward_span_rules rules = sward_span_rules_of(materials, length, band->edges.count);
    bool laid = true;
    for (uint32_t ring = 0; laid && ring < band->edges.ring_count; ring++)
        laid = sward_spans_lay_ring(band, materials, &rules,
                                    sward_border_edges_start(&band->edges, ring), spans);
    return laid;
}

void sward_spans_destroy(sward_spans *spans) {
    sward_free(spans->strips.items);
    *spans = (sward_spans){0};
}
