#include "lib/terrain/border/coats.h"

#include "lib/base/scalar.h"

/* In widths. A texture runs on over or under its neighbour, and tapers there. */
#define OVER 0.55
#define OVER_TAPER 0.9
#define UNDER 0.9
#define END_TAPER 0.45 /* at the end of a path */
#define BARE_TAPER 1.1 /* long enough to clear the mitre of a square corner */

/* It covers no more than this share of the neighbour. */
#define MOST_COVERED 0.4

typedef struct spreader {
    const sward_coat_options *options;
    sward_coats *coats;
} spreader;

static bool has_caps(const spreader *s, sward_part part) {
    return s->options->cap_length > 0 && part >= SWARD_GRASS;
}

static bool add_capped(const spreader *s, sward_coat coat) {
    const bool is_capped = has_caps(s, coat.part);
    const double length = sward_min(s->options->cap_length, (coat.to - coat.from) / 2);
    if (is_capped && coat.tapers[0] > 0) {
        if (!SWARD_PUSH(*s->coats,
                        (sward_coat){SWARD_CAP, coat.from, coat.from + length, {0, 0}, 0, true}))
            return false;
        coat.from += length;
        coat.tapers[0] = 0;
    }
    if (!is_capped || !(coat.tapers[1] > 0))
        return SWARD_PUSH(*s->coats, coat);
    coat.to -= length;
    coat.tapers[1] = 0;
    return SWARD_PUSH(*s->coats, coat) &&
           SWARD_PUSH(*s->coats,
                      (sward_coat){SWARD_CAP, coat.to, coat.to + length, {0, 0}, 0, false});
}

/* A neighbour is null at the end of a path. */
static bool add_run(const spreader *s, sward_coat coat, const sward_coat *const neighbours[2]) {
    const double width = s->options->width;
    for (size_t end = 0; end < 2; end++) {
        const sward_coat *other = neighbours[end];
        coat.tapers[end] = (other ? BARE_TAPER : END_TAPER) * width;
        if (other &&
            has_caps(s, coat.part)) { /* a cap stops short of the corner, which would crush it */
            const double fan = sward_min(end ? coat.fan : other->fan, (coat.to - coat.from) / 3);
            *(end ? &coat.to : &coat.from) += end ? -fan : fan;
        }
        if (!other || other->part == SWARD_FILL || has_caps(s, coat.part))
            continue;
        const bool is_over = coat.part > other->part;
        const double reach =
            sward_min((is_over ? OVER : UNDER) * width, MOST_COVERED * (other->to - other->from));
        coat.tapers[end] = is_over ? reach * OVER_TAPER / OVER : reach;
        *(end ? &coat.to : &coat.from) += end ? reach : -reach;
    }
    return coat.part == SWARD_FILL || add_capped(s, coat);
}

/* Run i of a closed ring that is walked round and round. If the first and last runs are of one
 * part they are one run, and there are only `count`. */
static sward_coat run_at(const sward_coats *runs, ptrdiff_t count, ptrdiff_t i) {
    const sward_coat *last = &runs->items[runs->count - 1];
    const ptrdiff_t laps = (i + 2 * count) / count - 2;
    sward_coat run = runs->items[i - laps * count];
    if (i == laps * count && (size_t)count < runs->count)
        run.from = last->from - last->to;
    run.from += (double)laps * last->to;
    run.to += (double)laps * last->to;
    return run;
}

bool sward_coats_spread(const sward_coats *runs, const sward_coat_options *options,
                        sward_coats *coats) {
    const spreader s = {options, coats};
    const sward_coat *all = runs->items;
    coats->count = 0;
    bool added = true;
    if (options->is_open) {
        for (size_t i = 0; added && i < runs->count; i++)
            added = add_run(&s, all[i],
                            (const sward_coat *const[2]){i ? &all[i - 1] : NULL,
                                                         i + 1 < runs->count ? &all[i + 1] : NULL});
        return added;
    }
    if (runs->count == 1)
        return all->part == SWARD_FILL || SWARD_PUSH(*coats, *all);
    const ptrdiff_t count = (ptrdiff_t)runs->count - (all[0].part == all[runs->count - 1].part);
    for (ptrdiff_t i = -1; added && i <= count; i++) {
        const sward_coat around[2] = {run_at(runs, count, i - 1), run_at(runs, count, i + 1)};
        added =
            add_run(&s, run_at(runs, count, i), (const sward_coat *const[2]){around, around + 1});
    }
    return added;
}
