#include "lib/terrain/border/runs.h"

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
    const sward_run_options *options;
    sward_runs *runs;
} spreader;

static bool has_caps(const spreader *s, sward_texture_slot slot) {
    return s->options->cap_length > 0 && slot >= SWARD_GRASS;
}

static bool add_capped(const spreader *s, sward_run run) {
    const bool is_capped = has_caps(s, run.slot);
    const double length = sward_min(s->options->cap_length, (run.to - run.from) / 2);
    if (is_capped && run.tapers[0] > 0) {
        if (!SWARD_PUSH(*s->runs,
                        (sward_run){SWARD_CAP, run.from, run.from + length, {0, 0}, 0, true}))
            return false;
        run.from += length;
        run.tapers[0] = 0;
    }
    if (!is_capped || !(run.tapers[1] > 0))
        return SWARD_PUSH(*s->runs, run);
    run.to -= length;
    run.tapers[1] = 0;
    return SWARD_PUSH(*s->runs, run) &&
           SWARD_PUSH(*s->runs, (sward_run){SWARD_CAP, run.to, run.to + length, {0, 0}, 0, false});
}

/* A neighbour is null at the end of a path. */
static bool add_run(const spreader *s, sward_run run, const sward_run *const neighbours[2]) {
    const double width = s->options->width;
    for (size_t end = 0; end < 2; end++) {
        const sward_run *other = neighbours[end];
        run.tapers[end] = (other ? BARE_TAPER : END_TAPER) * width;
        if (other &&
            has_caps(s, run.slot)) { /* a cap stops short of the corner, which would crush it */
            const double fan = sward_min(end ? run.fan : other->fan, (run.to - run.from) / 3);
            *(end ? &run.to : &run.from) += end ? -fan : fan;
        }
        if (!other || other->slot == SWARD_FILL || has_caps(s, run.slot))
            continue;
        const bool is_over = run.slot > other->slot;
        const double reach =
            sward_min((is_over ? OVER : UNDER) * width, MOST_COVERED * (other->to - other->from));
        run.tapers[end] = is_over ? reach * OVER_TAPER / OVER : reach;
        *(end ? &run.to : &run.from) += end ? reach : -reach;
    }
    return run.slot == SWARD_FILL || add_capped(s, run);
}

/* Run i of a closed ring that is walked round and round. If the first and last runs are of one
 * slot they are one run, and there are only `count`. */
static sward_run run_at(const sward_runs *plain_runs, ptrdiff_t count, ptrdiff_t i) {
    const sward_run *last = &plain_runs->items[plain_runs->count - 1];
    const ptrdiff_t laps = (i + 2 * count) / count - 2;
    sward_run plain_run = plain_runs->items[i - laps * count];
    if (i == laps * count && (size_t)count < plain_runs->count)
        plain_run.from = last->from - last->to;
    plain_run.from += (double)laps * last->to;
    plain_run.to += (double)laps * last->to;
    return plain_run;
}

bool sward_runs_spread(const sward_runs *plain_runs, const sward_run_options *options,
                       sward_runs *runs) {
    const spreader s = {options, runs};
    const sward_run *all = plain_runs->items;
    runs->count = 0;
    bool added = true;
    if (options->is_open) {
        for (size_t i = 0; added && i < plain_runs->count; i++)
            added = add_run(
                &s, all[i],
                (const sward_run *const[2]){i ? &all[i - 1] : NULL,
                                            i + 1 < plain_runs->count ? &all[i + 1] : NULL});
        return added;
    }
    if (plain_runs->count == 1)
        return all->slot == SWARD_FILL || SWARD_PUSH(*runs, *all);
    const ptrdiff_t count =
        (ptrdiff_t)plain_runs->count - (all[0].slot == all[plain_runs->count - 1].slot);
    for (ptrdiff_t i = -1; added && i <= count; i++) {
        const sward_run around[2] = {run_at(plain_runs, count, i - 1),
                                     run_at(plain_runs, count, i + 1)};
        added = add_run(&s, run_at(plain_runs, count, i),
                        (const sward_run *const[2]){around, around + 1});
    }
    return added;
}
