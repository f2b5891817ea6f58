#include "lib/terrain/border/spans.h"

#include <string.h>

#include "lib/terrain/border/runs.h"

/* The least distance between pins, in repeats. Rounding then stretches a texture by 6% at most. */
#define PIN_SPACING 8

typedef struct layer {
    const sward_band *band;
    const uint8_t *slots;
    const double *lengths;
    sward_spans *out;

    /* Of the ring in hand. Steps count its edges from its first pin. */
    uint32_t first_edge, edge_count, first_pin;
    SWARD_ARRAY(uint32_t) pins;
    SWARD_ARRAY(double) walked; /* by step, and one more for the end */
    sward_runs plain_runs, runs;
    size_t first_run; /* those before it have ended */
} layer;

/* Lengths are compared as floats, so that the rounding of a moved shape changes no pin. */
static bool is_pin(const sward_border_edge *edges, uint32_t edge, double spacing) {
    const float own = (float)edges[edge].length;
    uint32_t back = edge;
    uint32_t ahead = edge;
    for (double behind = 0, before = 0; behind < spacing || before < spacing;) {
        if (behind <= before) {
            back = edges[back].before;
            if (back == SWARD_NONE ||
                ((behind += edges[back].length) < spacing && (float)edges[back].length >= own))
                return false;
        } else {
            before += edges[ahead].length;
            ahead = edges[ahead].next;
            if (before < spacing && (ahead == SWARD_NONE || (float)edges[ahead].length > own))
                return false;
        }
    }
    return true;
}

static bool find_pins(layer *l) {
    const sward_border_edges *edges = &l->band->edges;
    const double spacing = PIN_SPACING * l->lengths[SWARD_GRASS];
    double length = 0;
    for (uint32_t i = 0; i < l->edge_count; i++)
        length += edges->items[l->first_edge + i].length;
    l->pins.count = 0;
    bool found = !edges->are_open || SWARD_PUSH(l->pins, 0);
    for (uint32_t i = 0; found && length > 2 * spacing && i < l->edge_count; i++)
        found = !is_pin(edges->items, l->first_edge + i, spacing) || SWARD_PUSH(l->pins, i);
    if (!found || (!l->pins.count && !SWARD_PUSH(l->pins, 0)))
        return false;
    l->first_pin = l->pins.items[0];
    for (size_t i = 0; i < l->pins.count; i++)
        l->pins.items[i] -= l->first_pin;
    return SWARD_PUSH(l->pins, l->edge_count);
}

static uint32_t edge_at(const layer *l, uint32_t step) {
    const uint32_t index = l->first_pin + step;
    return l->first_edge + (index < l->edge_count ? index : index - l->edge_count);
}

/* Two slots meet in the middle of the fan between their edges. */
static bool find_runs(layer *l) {
    if (!SWARD_RESERVE(l->walked, (size_t)l->edge_count + 1))
        return false;
    double *walked = l->walked.items;
    walked[0] = 0;
    l->plain_runs.count = 0;
    for (uint32_t step = 0; step < l->edge_count; step++) {
        const uint32_t edge = edge_at(l, step);
        const sward_texture_slot slot = l->slots ? l->slots[edge] : SWARD_GRASS;
        const sward_stretch *s = &l->band->stretches[edge];
        const double from = step ? l->plain_runs.items[l->plain_runs.count - 1].to : 0;
        if ((!step || l->plain_runs.items[l->plain_runs.count - 1].slot != slot) &&
            !SWARD_PUSH(l->plain_runs, (sward_run){.slot = slot, .from = from}))
            return false;
        walked[step + 1] = walked[step] + sward_stretch_length(l->band, edge);
        sward_run *plain_run = &l->plain_runs.items[l->plain_runs.count - 1];
        plain_run->fan = s->joint == SWARD_SHARP ? s->fan_length / 2 : 0;
        plain_run->to = walked[step + 1] - plain_run->fan;
    }
    /* The last half of the last fan belongs to the first run. */
    const sward_run last = l->plain_runs.items[l->plain_runs.count - 1];
    const sward_texture_slot first = l->plain_runs.items[0].slot;
    if (last.slot != first && last.to < walked[l->edge_count])
        return SWARD_PUSH(l->plain_runs,
                          (sward_run){.slot = first, .from = last.to, .to = walked[l->edge_count]});
    l->plain_runs.items[l->plain_runs.count - 1].to = walked[l->edge_count];
    return true;
}

/* The last bits of a place depend on how much of the ring comes before it, so they are left out. */
static uint64_t mix_strip(uint64_t key, const sward_strip *strip, double width) {
    const double length = strip->to - strip->from;
    const double values[] = {strip->slot,
                             strip->from / width,
                             length / width,
                             strip->u,
                             strip->u_rate * length,
                             sward_min(strip->from - strip->points[0], strip->tapers[0]) / width,
                             sward_min(strip->points[1] - strip->to, strip->tapers[1]) / width,
                             strip->tapers[0] / width,
                             strip->tapers[1] / width};
    for (size_t i = 0; i < SWARD_COUNT(values); i++)
        key =
            sward_mix_key(key, (uint64_t)(int64_t)sward_clamp(values[i] * 1e5 + 0.37, -1e18, 1e18));
    return key;
}

static sward_strip strip_of(const layer *l, const sward_run *run, const uint32_t steps[2]) {
    const double *walked = l->walked.items;
    const double start = walked[steps[0]];
    const double length = walked[steps[1]] - start;
    const double from = sward_max(run->from, start);
    uint32_t step = steps[0];
    for (uint32_t end = steps[1]; end - step > 1;) {
        const uint32_t middle = (step + end) / 2;
        *(walked[middle] <= from ? &step : &end) = middle;
    }
    const double base = walked[step];
    sward_strip strip = {run->slot,
                         edge_at(l, step),
                         from - base,
                         sward_min(run->to, walked[steps[1]]) - base,
                         .points = {run->from - base, run->to - base},
                         .tapers = {run->tapers[0], run->tapers[1]}};
    if (run->slot == SWARD_CAP) {
        strip.u_rate = (run->is_mirrored ? -1 : 1) / (run->to - run->from);
        strip.u = run->is_mirrored + (from - run->from) * strip.u_rate;
    } else {
        const double repeats = length / l->lengths[run->slot];
        const bool has_free_end = l->band->edges.are_open && steps[1] == l->edge_count;
        strip.u_rate = (has_free_end ? repeats : sward_max(1, round(repeats))) / length;
        strip.u = (from - start) * strip.u_rate;
    }
    return strip;
}

static bool add_span(layer *l, const uint32_t steps[2]) {
    const sward_band *band = l->band;
    sward_span span = {0, sward_box_empty(), l->out->strips.count, 0};
    const uint32_t before = band->edges.items[edge_at(l, steps[0])].before;
    span.key = before == SWARD_NONE ? 0 : band->stretches[before].stamp;
    for (uint32_t step = steps[0]; step < steps[1]; step++) {
        const uint32_t edge = edge_at(l, step);
        span.key = sward_mix_key(sward_mix_key(span.key, 1), band->stretches[edge].stamp);
        span.bounds = sward_box_join(span.bounds, sward_border_edge_box(&band->edges.items[edge]));
    }
    span.bounds = sward_box_grow(span.bounds, 1.1 * band->width);

    const double ends[2] = {l->walked.items[steps[0]], l->walked.items[steps[1]]};
    const double overlap = band->width + l->lengths[SWARD_CAP]; /* how far out of order runs are */
    while (l->first_run < l->runs.count && l->runs.items[l->first_run].to <= ends[0])
        l->first_run++;
    for (size_t i = l->first_run; i < l->runs.count; i++) {
        const sward_run *run = &l->runs.items[i];
        if (run->from > ends[1] + 2 * overlap)
            break;
        if (!(sward_max(run->from, ends[0]) < sward_min(run->to, ends[1])))
            continue;
        const sward_strip strip = strip_of(l, run, steps);
        span.key = mix_strip(span.key, &strip, band->width);
        l->out->repeats += fabs(strip.u_rate) * (strip.to - strip.from);
        if (!SWARD_PUSH(l->out->strips, strip))
            return false;
    }
    span.end_strip = l->out->strips.count;
    return SWARD_PUSH(l->out->spans, span);
}

bool sward_spans_lay(const sward_band *band, const uint8_t *slots,
                     const double lengths[SWARD_TEXTURE_SLOTS], sward_spans *spans) {
    const sward_run_options options = {band->width, lengths[SWARD_CAP], band->edges.are_open};
    layer l = {.band = band, .slots = slots, .lengths = lengths, .out = spans};
    spans->spans.count = spans->strips.count = 0;
    spans->repeats = 0;
    bool laid = true;
    for (uint32_t ring = 0; laid && ring < band->edges.ring_count; ring++) {
        l.first_edge = sward_border_edges_start(&band->edges, ring);
        l.edge_count = band->edges.ends[ring] - l.first_edge;
        l.first_run = 0;
        laid =
            find_pins(&l) && find_runs(&l) && sward_runs_spread(&l.plain_runs, &options, &l.runs);
        for (size_t pin = 0; laid && pin + 1 < l.pins.count; pin++)
            laid = add_span(&l, l.pins.items + pin);
    }
    sward_free(l.pins.items);
    sward_free(l.walked.items);
    sward_free(l.plain_runs.items);
    sward_free(l.runs.items);
    if (!laid)
        spans->spans.count = spans->strips.count = 0;
    return laid;
}

void sward_spans_destroy(sward_spans *spans) {
    sward_free(spans->spans.items);
    sward_free(spans->strips.items);
    *spans = (sward_spans){0};
}
