#include "lib/terrain/border/spans.h"

#include <string.h>

#include "lib/terrain/border/runs.h"

/* The least distance between pins, in repeats. Rounding then stretches a texture by 6% at most. */
#define PIN_SPACING 8

/* A border that is a hair wide would otherwise have a strip for each of countless repeats. */
#define MOST_VARIED 1e6

typedef struct layer {
    const sward_band *band;
    const sward_edge_layer *materials;
    sward_spans *out;
    double longest; /* of any image */
    bool has_variety;

    /* Of the ring in hand. Steps count its edges from its first pin. */
    uint32_t first_edge, edge_count, first_pin;
    SWARD_ARRAY(uint32_t) pins;
    SWARD_ARRAY(double) walked; /* by step, and one more for the end */
    sward_plain_runs plain_runs;
    sward_runs runs;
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

static bool starts_at_seam(const layer *l, uint32_t edge) {
    const uint32_t before = l->band->edges.items[edge].before;
    return before == SWARD_NONE || l->band->stretches[before].joint >= SWARD_FACETED;
}

static bool find_pins(layer *l) {
    const sward_border_edges *edges = &l->band->edges;
    const double spacing = PIN_SPACING * l->longest;
    double length = 0;
    for (uint32_t i = 0; i < l->edge_count; i++)
        length += edges->items[l->first_edge + i].length;
    l->pins.count = 0;
    bool found = !edges->are_open || SWARD_PUSH(l->pins, 0);
    for (uint32_t i = 0; found && length > 2 * spacing && i < l->edge_count; i++)
        found = !is_pin(edges->items, l->first_edge + i, spacing) || SWARD_PUSH(l->pins, i);
    uint32_t corner = 0;
    while (!l->pins.count && corner < l->edge_count && !starts_at_seam(l, l->first_edge + corner))
        corner++;
    if (!found || (!l->pins.count && !SWARD_PUSH(l->pins, corner < l->edge_count ? corner : 0)))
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

/* Two materials meet in the middle of the fan between their edges. */
static bool find_runs(layer *l) {
    if (!SWARD_RESERVE(l->walked, (size_t)l->edge_count + 1))
        return false;
    const sward_edge_mark *marks = l->band->edges.marks;
    sward_plain_runs *runs = &l->plain_runs;
    sward_plain_run *run = NULL;
    double *walked = l->walked.items;
    walked[0] = 0;
    runs->count = 0;
    for (uint32_t step = 0; step < l->edge_count; step++) {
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
    if (last.material != first && last.to < walked[l->edge_count])
        return SWARD_PUSH(
            *runs, (sward_plain_run){first, last.last_edge, last.to, walked[l->edge_count], 0});
    runs->items[runs->count - 1].to = walked[l->edge_count];
    return true;
}

/* The last bits of a place depend on how much of the ring comes before it, so they are left out. */
static uint64_t mix_place(uint64_t key, double value) {
    return sward_mix_key(key, (uint64_t)(int64_t)sward_clamp(value * 1e5 + 0.37, -1e18, 1e18));
}

static uint64_t mix_strip(uint64_t key, const sward_strip *strip) {
    const double width = strip->width;
    const double length = strip->to - strip->from;
    key =
        mix_place(mix_place(sward_mix_key(key, strip->part), strip->from / width), length / width);
    key = mix_place(mix_place(key, strip->u), strip->u_rate * length);
    for (size_t i = 0; i < 2; i++) {
        if (strip->kind == SWARD_CORNER) {
            key = mix_place(key, strip->piece.extents[i][1] / width);
            continue;
        }
        const sward_run_end *end = &strip->ends[i];
        const double slant = sward_max(fabs(end->leans[0]), fabs(end->leans[1])) * width;
        const double apart = i == SWARD_TAIL ? end->point - strip->to : strip->from - end->point;
        key = mix_place(key, sward_min(apart, end->taper + slant) / width);
        key =
            mix_place(mix_place(mix_place(key, end->taper / width), end->leans[0]), end->leans[1]);
        key = mix_place(mix_place(key, end->trims[0] / width), end->trims[1] / width);
    }
    return key;
}

/* The span in hand. */
typedef struct span_maker {
    layer *layer;
    const uint32_t *steps; /* its two pins */
    double ends[2], doubt;
    uint32_t seed;
    sward_span span;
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
    m->span.key = mix_strip(m->span.key, &strip);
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
    if (run->material->variant_count > 1 && m->layer->has_variety)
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
                    .seed = (uint32_t)sward_mix_number(l->materials->seed, (float)first->length),
                    {first->before == SWARD_NONE ? 0 : band->stretches[first->before].stamp,
                     sward_box_empty(), l->out->strips.count, 0}};
    m.doubt = sward_max(1e-13 * l->walked.items[l->edge_count],
                        sward_min(SWARD_SAME_WALK * band->width, 1e-3 * (m.ends[1] - m.ends[0])));
    for (uint32_t step = steps[0]; step < steps[1]; step++) {
        const uint32_t edge = edge_at(l, step);
        m.span.key = sward_mix_key(sward_mix_key(m.span.key, 1), band->stretches[edge].stamp);
        m.span.bounds =
            sward_box_join(m.span.bounds, sward_border_edge_box(&band->edges.items[edge]));
    }
    m.span.bounds = sward_box_grow(m.span.bounds, 3 * band->width);

    const double overlap = 4 * band->width + 2 * l->longest; /* how far out of order runs are */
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
    m.span.end_strip = l->out->strips.count;
    return SWARD_PUSH(l->out->spans, m.span);
}

static void measure_images(layer *l) {
    double shortest = HUGE_VAL;
    for (uint32_t i = 0; i < l->materials->count; i++) {
        const sward_edge_material *material = &l->materials->materials[i];
        for (uint32_t k = 0; k < material->variant_count; k++) {
            l->longest = sward_max(l->longest, material->variants[k].length);
            if (material->variant_count > 1)
                shortest = sward_min(shortest, material->variants[k].length);
        }
        l->longest =
            sward_max(l->longest, sward_max(material->caps[0].length, material->caps[1].length));
    }
    double length = l->band->width * (double)l->band->edges.ring_count;
    for (uint32_t i = 0; shortest < HUGE_VAL && i < l->band->edges.count; i++)
        length += sward_stretch_length(l->band, i);
    l->has_variety = length < MOST_VARIED * shortest;
}

bool sward_spans_lay(const sward_band *band, const sward_edge_layer *materials,
                     sward_spans *spans) {
    layer l = {band, materials, .out = spans};
    spans->spans.count = spans->strips.count = 0;
    spans->repeats = 0;
    measure_images(&l);
    bool laid = true;
    for (uint32_t ring = 0; laid && band->width > 0 && ring < band->edges.ring_count; ring++) {
        l.first_edge = sward_border_edges_start(&band->edges, ring);
        l.edge_count = band->edges.ends[ring] - l.first_edge;
        l.first_run = 0;
        laid = find_pins(&l) && find_runs(&l) &&
               sward_runs_spread(band, materials, &l.plain_runs, &l.runs);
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
