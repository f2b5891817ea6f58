#include "lib/terrain/border/spans.h"

#include <string.h>

#include "lib/terrain/border/coats.h"

/* The least distance between pins, in repeats. Rounding then stretches a texture by 6% at most. */
#define PIN_SPACING 8

typedef struct layer {
    const sward_band *band;
    const uint8_t *parts;
    const double *lengths;
    sward_spans *out;

    /* Of the ring in hand. Steps count its walls from its first pin. */
    uint32_t first_wall, wall_count, first_pin;
    SWARD_ARRAY(uint32_t) pins;
    SWARD_ARRAY(double) walked; /* by step, and one more for the end */
    sward_coats runs, coats;
    size_t first_coat; /* those before it have ended */
} layer;

/* Lengths are compared as floats, so that the rounding of a moved shape changes no pin. */
static bool is_pin(const sward_wall *walls, uint32_t wall, double spacing) {
    const float own = (float)walls[wall].length;
    uint32_t back = wall;
    uint32_t ahead = wall;
    for (double behind = 0, before = 0; behind < spacing || before < spacing;) {
        if (behind <= before) {
            back = walls[back].before;
            if (back == SWARD_NONE ||
                ((behind += walls[back].length) < spacing && (float)walls[back].length >= own))
                return false;
        } else {
            before += walls[ahead].length;
            ahead = walls[ahead].next;
            if (before < spacing && (ahead == SWARD_NONE || (float)walls[ahead].length > own))
                return false;
        }
    }
    return true;
}

static bool find_pins(layer *l) {
    const sward_walls *walls = &l->band->walls;
    const double spacing = PIN_SPACING * l->lengths[SWARD_GRASS];
    double length = 0;
    for (uint32_t i = 0; i < l->wall_count; i++)
        length += walls->items[l->first_wall + i].length;
    l->pins.count = 0;
    bool found = !walls->are_open || SWARD_PUSH(l->pins, 0);
    for (uint32_t i = 0; found && length > 2 * spacing && i < l->wall_count; i++)
        found = !is_pin(walls->items, l->first_wall + i, spacing) || SWARD_PUSH(l->pins, i);
    if (!found || (!l->pins.count && !SWARD_PUSH(l->pins, 0)))
        return false;
    l->first_pin = l->pins.items[0];
    for (size_t i = 0; i < l->pins.count; i++)
        l->pins.items[i] -= l->first_pin;
    return SWARD_PUSH(l->pins, l->wall_count);
}

static uint32_t wall_at(const layer *l, uint32_t step) {
    const uint32_t index = l->first_pin + step;
    return l->first_wall + (index < l->wall_count ? index : index - l->wall_count);
}

/* Two parts meet in the middle of the fan between their walls. */
static bool find_runs(layer *l) {
    if (!SWARD_RESERVE(l->walked, (size_t)l->wall_count + 1))
        return false;
    double *walked = l->walked.items;
    walked[0] = 0;
    l->runs.count = 0;
    for (uint32_t step = 0; step < l->wall_count; step++) {
        const uint32_t wall = wall_at(l, step);
        const sward_part part = l->parts ? l->parts[wall] : SWARD_GRASS;
        const sward_stretch *s = &l->band->stretches[wall];
        const double from = step ? l->runs.items[l->runs.count - 1].to : 0;
        if ((!step || l->runs.items[l->runs.count - 1].part != part) &&
            !SWARD_PUSH(l->runs, (sward_coat){.part = part, .from = from}))
            return false;
        walked[step + 1] = walked[step] + sward_stretch_length(l->band, wall);
        sward_coat *run = &l->runs.items[l->runs.count - 1];
        run->fan = s->joint == SWARD_SHARP ? s->fan_length / 2 : 0;
        run->to = walked[step + 1] - run->fan;
    }
    /* The last half of the last fan belongs to the first run. */
    const sward_coat last = l->runs.items[l->runs.count - 1];
    const sward_part first = l->runs.items[0].part;
    if (last.part != first && last.to < walked[l->wall_count])
        return SWARD_PUSH(
            l->runs, (sward_coat){.part = first, .from = last.to, .to = walked[l->wall_count]});
    l->runs.items[l->runs.count - 1].to = walked[l->wall_count];
    return true;
}

/* The last bits of a place depend on how much of the ring comes before it, so they are left out. */
static uint64_t mix_swath(uint64_t key, const sward_swath *swath, double width) {
    const double length = swath->to - swath->from;
    const double values[] = {swath->part,
                             swath->from / width,
                             length / width,
                             swath->u,
                             swath->u_rate * length,
                             sward_min(swath->from - swath->points[0], swath->tapers[0]) / width,
                             sward_min(swath->points[1] - swath->to, swath->tapers[1]) / width,
                             swath->tapers[0] / width,
                             swath->tapers[1] / width};
    for (size_t i = 0; i < SWARD_COUNT(values); i++)
        key =
            sward_mix_key(key, (uint64_t)(int64_t)sward_clamp(values[i] * 1e5 + 0.37, -1e18, 1e18));
    return key;
}

static sward_swath swath_of(const layer *l, const sward_coat *coat, const uint32_t steps[2]) {
    const double *walked = l->walked.items;
    const double start = walked[steps[0]];
    const double length = walked[steps[1]] - start;
    const double from = sward_max(coat->from, start);
    uint32_t step = steps[0];
    for (uint32_t end = steps[1]; end - step > 1;) {
        const uint32_t middle = (step + end) / 2;
        *(walked[middle] <= from ? &step : &end) = middle;
    }
    const double base = walked[step];
    sward_swath swath = {coat->part,
                         wall_at(l, step),
                         from - base,
                         sward_min(coat->to, walked[steps[1]]) - base,
                         .points = {coat->from - base, coat->to - base},
                         .tapers = {coat->tapers[0], coat->tapers[1]}};
    if (coat->part == SWARD_CAP) {
        swath.u_rate = (coat->is_mirrored ? -1 : 1) / (coat->to - coat->from);
        swath.u = coat->is_mirrored + (from - coat->from) * swath.u_rate;
    } else {
        const double repeats = length / l->lengths[coat->part];
        const bool has_free_end = l->band->walls.are_open && steps[1] == l->wall_count;
        swath.u_rate = (has_free_end ? repeats : sward_max(1, round(repeats))) / length;
        swath.u = (from - start) * swath.u_rate;
    }
    return swath;
}

static bool add_span(layer *l, const uint32_t steps[2]) {
    const sward_band *band = l->band;
    sward_span span = {0, sward_box_empty(), l->out->swaths.count, 0};
    const uint32_t before = band->walls.items[wall_at(l, steps[0])].before;
    span.key = before == SWARD_NONE ? 0 : band->stretches[before].stamp;
    for (uint32_t step = steps[0]; step < steps[1]; step++) {
        const uint32_t wall = wall_at(l, step);
        span.key = sward_mix_key(sward_mix_key(span.key, 1), band->stretches[wall].stamp);
        span.bounds = sward_box_join(span.bounds, sward_wall_box(&band->walls.items[wall]));
    }
    span.bounds = sward_box_grow(span.bounds, 1.1 * band->width);

    const double ends[2] = {l->walked.items[steps[0]], l->walked.items[steps[1]]};
    const double overlap = band->width + l->lengths[SWARD_CAP]; /* how far out of order coats are */
    while (l->first_coat < l->coats.count && l->coats.items[l->first_coat].to <= ends[0])
        l->first_coat++;
    for (size_t i = l->first_coat; i < l->coats.count; i++) {
        const sward_coat *coat = &l->coats.items[i];
        if (coat->from > ends[1] + 2 * overlap)
            break;
        if (!(sward_max(coat->from, ends[0]) < sward_min(coat->to, ends[1])))
            continue;
        const sward_swath swath = swath_of(l, coat, steps);
        span.key = mix_swath(span.key, &swath, band->width);
        l->out->repeats += fabs(swath.u_rate) * (swath.to - swath.from);
        if (!SWARD_PUSH(l->out->swaths, swath))
            return false;
    }
    span.end_swath = l->out->swaths.count;
    return SWARD_PUSH(l->out->spans, span);
}

bool sward_spans_lay(const sward_band *band, const uint8_t *parts,
                     const double lengths[SWARD_PARTS], sward_spans *spans) {
    const sward_coat_options options = {band->width, lengths[SWARD_CAP], band->walls.are_open};
    layer l = {.band = band, .parts = parts, .lengths = lengths, .out = spans};
    spans->spans.count = spans->swaths.count = 0;
    spans->repeats = 0;
    bool laid = true;
    for (uint32_t ring = 0; laid && ring < band->walls.ring_count; ring++) {
        l.first_wall = sward_walls_start(&band->walls, ring);
        l.wall_count = band->walls.ends[ring] - l.first_wall;
        l.first_coat = 0;
        laid = find_pins(&l) && find_runs(&l) && sward_coats_spread(&l.runs, &options, &l.coats);
        for (size_t pin = 0; laid && pin + 1 < l.pins.count; pin++)
            laid = add_span(&l, l.pins.items + pin);
    }
    sward_free(l.pins.items);
    sward_free(l.walked.items);
    sward_free(l.runs.items);
    sward_free(l.coats.items);
    if (!laid)
        spans->spans.count = spans->swaths.count = 0;
    return laid;
}

void sward_spans_destroy(sward_spans *spans) {
    sward_free(spans->spans.items);
    sward_free(spans->swaths.items);
    *spans = (sward_spans){0};
}
