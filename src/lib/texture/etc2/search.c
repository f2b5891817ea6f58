/* ETC1's search gives the halves, and least squares the plane. The other modes have a few paints
 * that hang from one or two bases, and are fitted by Lloyd's method: each pixel takes its nearest
 * paint, and then each base moves to suit its pixels. All is in whole numbers, so no result depends
 * on the machine. */
#include "lib/texture/etc2/search.h"

#include <string.h>

#include "lib/texture/etc1/half.h"
#include "lib/texture/etc1/search.h"

enum { ALPHA = 3, PIXELS = SWARD_ETC1_PIXELS, STEPS = SWARD_ETC1_STEPS, HALF_ALPHA = 128 };

/* A fast search tries T and H only on a block with more error than this. */
enum { ROUGH_ERROR = 3 * PIXELS * 5 * 5 };

/* Floats hold these and their errors exactly, and every SIMD unit can compare them. */
typedef struct target {
    float channels[3][PIXELS];
    int32_t counts[PIXELS]; /* 1, or 0 for a pixel whose colour does not matter */
} target;

typedef struct search {
    sward_etc1_pixels colours; /* a hidden pixel has the colour of the nearest that shows */
    target target;
    bool is_punch_through, is_cut_out, is_best;
    uint8_t best[SWARD_ETC1_BLOCK_BYTES];
    int32_t error;
} search;

/* Keeps a block if it is the best so far, judged by what it decodes to. */
static void offer(search *s, const uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]) {
    const sward_etc2_pixels got = sward_etc2_decode(bytes, s->is_punch_through);
    int32_t error = 0;
    for (int32_t p = 0; p < PIXELS; p++) {
        for (int32_t c = 0; c < 3; c++) {
            const int32_t miss = got.rgba[p][c] - s->colours.rgb[p][c];
            error += miss * miss * s->target.counts[p];
        }
    }
    if (error < s->error) {
        memcpy(s->best, bytes, sizeof s->best);
        s->error = error;
    }
}

/* The level of so many bits that is nearest to a fraction of 8 bits. */
static int32_t level_near(int32_t numerator, int32_t denominator, int32_t bits) {
    const int32_t top = (1 << bits) - 1, white = denominator * UINT8_MAX;
    return sward_clampi((numerator * top + white / 2) / white, 0, top);
}

/* Planes */

static int32_t plane_error(const search *s, int32_t c, const int32_t levels[3]) {
    int32_t corners[3], error = 0;
    for (int32_t i = 0; i < 3; i++)
        corners[i] = sward_etc1_widen(levels[i], sward_etc2_plane_bits(c));
    for (int32_t p = 0; p < PIXELS; p++) {
        const int32_t miss = sward_etc2_plane_value(corners, p) - s->colours.rgb[p][c];
        error += miss * miss * s->target.counts[p];
    }
    return error;
}

/* By least squares, in which the sixteen pixels' sums have 80 for their common denominator. */
static void fit_plane(const search *s, int32_t c, int32_t levels[3]) {
    int32_t sum = 0, across = 0, down = 0;
    for (int32_t p = 0; p < PIXELS; p++) {
        sum += s->colours.rgb[p][c];
        across += s->colours.rgb[p][c] * (p / SWARD_ETC1_SIDE * 2 - 3);
        down += s->colours.rgb[p][c] * (p % SWARD_ETC1_SIDE * 2 - 3);
    }
    const int32_t origin = 5 * sum - 3 * (across + down);
    const int32_t corners[3] = {origin, origin + 8 * across, origin + 8 * down};
    for (int32_t i = 0; i < 3; i++)
        levels[i] = level_near(corners[i], 80, sward_etc2_plane_bits(c));
}

/* Moves to the best of the 26 planes around, for as long as one is better. */
static void polish_plane(const search *s, int32_t c, int32_t error, int32_t levels[3]) {
    const int32_t top = (1 << sward_etc2_plane_bits(c)) - 1;
    for (int32_t before = INT32_MAX; error < before;) {
        before = error;
        const int32_t from[3] = {levels[0], levels[1], levels[2]};
        for (int32_t move = 0; move < 3 * 3 * 3; move++) {
            int32_t tried[3];
            for (int32_t i = 0, digits = move; i < 3; i++, digits /= 3)
                tried[i] = sward_clampi(from[i] + digits % 3 - 1, 0, top);
            const int32_t tried_error = plane_error(s, c, tried);
            if (tried_error < error) {
                error = tried_error;
                memcpy(levels, tried, sizeof tried);
            }
        }
    }
}

/* Tilting such a channel's plane would lessen its error, but show as stripes. */
static bool is_flat(const search *s, int32_t c) {
    int32_t p = 1;
    while (p < PIXELS && s->colours.rgb[p][c] == s->colours.rgb[0][c])
        p++;
    return p == PIXELS;
}

static void try_plane(search *s) {
    int32_t levels[3][3], errors[3];
    for (int32_t c = 0; c < 3; c++) {
        fit_plane(s, c, levels[c]);
        errors[c] = plane_error(s, c, levels[c]);
    }
    const int32_t rough = errors[0] + errors[1] + errors[2];
    if (s->is_best ? rough / 4 >= s->error : rough >= s->error)
        return;
    sward_etc2_block block = {.mode = SWARD_ETC2_PLANAR};
    for (int32_t c = 0; c < 3; c++) {
        if (s->is_best && !is_flat(s, c))
            polish_plane(s, c, errors[c], levels[c]);
        for (int32_t i = 0; i < 3; i++)
            block.levels[i][c] = (uint8_t)levels[c][i];
    }
    uint8_t bytes[SWARD_ETC1_BLOCK_BYTES];
    sward_etc2_pack(&block, bytes);
    offer(s, bytes);
}

/* Paints */

/* What stays the same while bases are fitted. */
typedef struct problem {
    const target *target;
    sward_etc2_mode mode;
    bool is_cut_out;
    sward_etc1_box box;
} problem;

typedef struct fit {
    uint8_t levels[2][3];
    int32_t table, error;
    uint8_t steps[PIXELS];
} fit;

static int32_t painted(int32_t level, int32_t bits, int32_t offset) {
    return sward_clampi(sward_etc1_widen(level, bits) + offset, 0, UINT8_MAX);
}

/* Gives each pixel its nearest paint, and the fit its error. */
static void choose_steps(const problem *how, fit *f) {
    /* With the step below its error's last digit, the least of the four names its own step. */
    float least[PIXELS];
    for (int32_t step = 0; step < STEPS; step++) {
        if (how->is_cut_out && step == SWARD_ETC2_CLEAR_STEP)
            continue;
        const sward_etc2_paint paint = sward_etc2_paint_of(how->mode, f->table, step);
        float colour[3];
        for (int32_t c = 0; c < 3; c++)
            colour[c] = (float)painted(f->levels[paint.base][c], how->box.bits, paint.offset);
        float keys[PIXELS];
        for (int32_t p = 0; p < PIXELS; p++) {
            const float red = how->target->channels[0][p] - colour[0];
            const float green = how->target->channels[1][p] - colour[1];
            const float blue = how->target->channels[2][p] - colour[2];
            keys[p] = (red * red + green * green + blue * blue) * STEPS + (float)step;
        }
        if (!step)
            memcpy(least, keys, sizeof least);
        for (int32_t p = 0; p < PIXELS; p++)
            least[p] = sward_etc1_lesser(least[p], keys[p]);
    }
    int32_t error = 0;
    for (int32_t p = 0; p < PIXELS; p++) {
        const uint32_t key = (uint32_t)(int32_t)least[p];
        error += (int32_t)(key / STEPS) & -how->target->counts[p];
        f->steps[p] = (uint8_t)(key % STEPS);
    }
    f->error = error;
}

/* The pixels that have one step. */
typedef struct cluster {
    sward_etc2_paint paint;
    int32_t count, sums[3];
} cluster;

/* The squared error of one channel of a base, less a constant. */
static int32_t cost_of(const cluster clusters[STEPS], int32_t base, int32_t c, int32_t level,
                       int32_t bits) {
    int32_t cost = 0;
    for (const cluster *k = clusters; k < clusters + STEPS; k++) {
        const int32_t value = painted(level, bits, k->paint.offset);
        cost += k->paint.base == base ? value * (value * k->count - 2 * k->sums[c]) : 0;
    }
    return cost;
}

/* Each channel walks downhill. The mean would not do, since paints are clamped. */
static void move_bases(const problem *how, fit *f) {
    cluster clusters[STEPS] = {0};
    for (int32_t step = 0; step < STEPS; step++)
        clusters[step].paint = sward_etc2_paint_of(how->mode, f->table, step);
    for (int32_t p = 0; p < PIXELS; p++) {
        cluster *k = &clusters[f->steps[p]];
        k->count += how->target->counts[p];
        for (int32_t c = 0; c < 3; c++)
            k->sums[c] += (int32_t)how->target->channels[c][p] * how->target->counts[p];
    }
    for (int32_t i = 0; i < 2 * 3; i++) {
        const int32_t base = i / 3, c = i % 3;
        int32_t level = f->levels[base][c];
        int32_t cost = cost_of(clusters, base, c, level, how->box.bits);
        for (int32_t way = -1; way <= 1 && level == f->levels[base][c]; way += 2) {
            while (level + way >= how->box.low[c] && level + way <= how->box.high[c]) {
                const int32_t next = cost_of(clusters, base, c, level + way, how->box.bits);
                if (next >= cost)
                    break;
                cost = next;
                level += way;
            }
        }
        f->levels[base][c] = (uint8_t)level;
    }
}

static fit settle(const problem *how, fit f) {
    choose_steps(how, &f);
    for (;;) {
        fit moved = f;
        move_bases(how, &moved);
        if (!memcmp(moved.levels, f.levels, sizeof f.levels))
            return f;
        choose_steps(how, &moved);
        f = moved;
    }
}

static void keep_better(fit tried, fit *best) {
    if (tried.error < best->error)
        *best = tried;
}

/* With the table that suits the bases as they are. */
static fit with_best_table(const problem *how, fit f) {
    fit best = {.error = INT32_MAX};
    for (f.table = 0; f.table < SWARD_ETC2_DISTANCES; f.table++) {
        choose_steps(how, &f);
        keep_better(f, &best);
    }
    return best;
}

/* Lloyd's method stops at the first dip. This starts it again from each side: with the next tables,
 * and with each base lighter or darker. */
static fit polish(const problem *how, fit best) {
    for (int32_t before = INT32_MAX; best.error < before;) {
        before = best.error;
        const fit from = best;
        for (int32_t move = 0; move < 3 * 3 * 3; move++) {
            fit f = from;
            f.table = sward_clampi(f.table + move / 9 - 1, 0, SWARD_ETC2_DISTANCES - 1);
            for (int32_t i = 0; i < 2 * 3; i++) {
                const int32_t shift = (i < 3 ? move : move / 3) % 3 - 1, c = i % 3;
                f.levels[i / 3][c] = (uint8_t)sward_clampi(f.levels[i / 3][c] + shift,
                                                           how->box.low[c], how->box.high[c]);
            }
            keep_better(settle(how, f), &best);
        }
    }
    return best;
}

/* Of the pixels that count and have their bit in `members`, less `offset`. */
static void mean_of(const problem *how, uint32_t members, int32_t offset, uint8_t levels[3]) {
    for (int32_t c = 0; c < 3; c++) {
        int32_t sum = 0, count = 0;
        for (int32_t p = 0; p < PIXELS; p++) {
            const int32_t counts = how->target->counts[p] & (int32_t)(members >> p);
            sum += ((int32_t)how->target->channels[c][p] - offset) * counts;
            count += counts;
        }
        levels[c] = (uint8_t)sward_clampi(level_near(sum, count ? count : 1, how->box.bits),
                                          how->box.low[c], how->box.high[c]);
    }
}

static void clear_hidden(const search *s, uint8_t steps[PIXELS]) {
    for (int32_t p = 0; s->is_cut_out && p < PIXELS; p++)
        steps[p] = s->target.counts[p] ? steps[p] : SWARD_ETC2_CLEAR_STEP;
}

/* T and H */

/* Where each pixel lies on the line between the two that are furthest apart. Without `has_grey`,
 * only hue and saturation tell them apart, since a base's paints can differ in brightness. */
static void project(const search *s, bool has_grey, int32_t places[PIXELS]) {
    int32_t points[PIXELS][3], axis[3] = {0}, longest = 0;
    for (int32_t p = 0; p < PIXELS; p++) {
        const uint8_t *rgb = s->colours.rgb[p];
        for (int32_t c = 0; c < 3; c++)
            points[p][c] = 3 * rgb[c] - (has_grey ? 0 : rgb[0] + rgb[1] + rgb[2]);
        for (int32_t q = 0; q < p; q++) {
            const int32_t line[3] = {points[p][0] - points[q][0], points[p][1] - points[q][1],
                                     points[p][2] - points[q][2]};
            const int32_t length = line[0] * line[0] + line[1] * line[1] + line[2] * line[2];
            if (length > longest) {
                longest = length;
                memcpy(axis, line, sizeof axis);
            }
        }
    }
    for (int32_t p = 0; p < PIXELS; p++)
        places[p] = points[p][0] * axis[0] + points[p][1] * axis[1] + points[p][2] * axis[2];
}

/* The pixels that lie beyond `cut` of so many `parts` of the way along. */
static uint32_t beyond(const int32_t places[PIXELS], int32_t cut, int32_t parts) {
    int32_t least = INT32_MAX, most = INT32_MIN;
    for (int32_t p = 0; p < PIXELS; p++) {
        least = places[p] < least ? places[p] : least;
        most = places[p] > most ? places[p] : most;
    }
    uint32_t members = 0;
    for (int32_t p = 0; p < PIXELS; p++)
        members |= (uint32_t)((places[p] - least) * parts > (most - least) * cut) << p;
    return members;
}

static void try_paints(search *s) {
    enum { BEST_PARTS = 6, MOST_SPLITS = 2 * (BEST_PARTS - 1) };
    const int32_t parts = s->is_best ? BEST_PARTS : 2;
    uint32_t splits[MOST_SPLITS];
    int32_t count = 0;
    for (int32_t has_grey = 0; has_grey < 2; has_grey++) {
        int32_t places[PIXELS];
        project(s, has_grey, places);
        for (int32_t cut = 1; cut < parts; cut++) {
            int32_t same = 0;
            splits[count] = beyond(places, cut, parts);
            while (splits[same] != splits[count])
                same++;
            count += same == count;
        }
    }
    /* T with its lone paint on each side in turn, and then H, which gains nothing when cut out. */
    for (int32_t shape = 0; shape < (s->is_cut_out ? 2 : 3); shape++) {
        const problem how = {&s->target, shape < 2 ? SWARD_ETC2_T : SWARD_ETC2_H, s->is_cut_out,
                             sward_etc1_whole_box(SWARD_ETC2_PAINT_BITS)};
        fit best = {.error = INT32_MAX};
        for (int32_t i = 0; i < count; i++) {
            fit f = {0};
            mean_of(&how, splits[i], 0, f.levels[shape % 2]);
            mean_of(&how, ~splits[i], 0, f.levels[!(shape % 2)]);
            keep_better(settle(&how, with_best_table(&how, f)), &best);
        }
        if (s->is_best && best.error / 2 < s->error)
            best = polish(&how, best);
        if (best.error >= s->error)
            continue;
        sward_etc2_block block = {how.mode, s->is_cut_out, .distance = (uint8_t)best.table};
        memcpy(block.levels, best.levels, sizeof best.levels);
        memcpy(block.steps, best.steps, sizeof best.steps);
        clear_hidden(s, block.steps);
        uint8_t bytes[SWARD_ETC1_BLOCK_BYTES];
        sward_etc2_pack(&block, bytes);
        offer(s, bytes);
    }
}

/* Halves */

static fit fit_cut_out_half(const problem *how, bool is_best) {
    fit f = {0};
    mean_of(how, UINT32_MAX, 0, f.levels[0]);
    fit best = settle(how, with_best_table(how, f));
    if (!is_best)
        return best;
    /* A smooth half may lie nearer to a paint that is far from its base. */
    for (int32_t i = 0; i < 2 * SWARD_ETC1_TABLES; i++) {
        f.table = i / 2;
        mean_of(how, UINT32_MAX, SWARD_ETC1_OFFSETS[f.table][i % 2 * 2 + 1], f.levels[0]);
        keep_better(settle(how, f), &best);
    }
    return polish(how, best);
}

/* The half that is fitted first may have any base, and the other's must be within its reach. */
static void try_cut_out_halves(search *s, bool is_flipped, int32_t first) {
    sward_etc1_block block = {.is_flipped = is_flipped, .bits = SWARD_ETC1_DIFFERENTIAL_BITS};
    target part = s->target;
    problem how = {&part, SWARD_ETC2_HALVES, true, sward_etc1_whole_box(block.bits)};
    for (int32_t i = 0, half = first; i < 2; i++, half = !half) {
        for (int32_t p = 0; p < PIXELS; p++)
            part.counts[p] = s->target.counts[p] && sward_etc1_half_of(p, is_flipped) == half;
        const fit f = fit_cut_out_half(&how, s->is_best);
        block.bases[half].table = (uint8_t)f.table;
        memcpy(block.bases[half].levels, f.levels[0], 3);
        for (int32_t p = 0; p < PIXELS; p++)
            block.steps[p] = part.counts[p] ? f.steps[p] : block.steps[p];
        how.box = sward_etc1_reach(&block.bases[half], !half);
    }
    clear_hidden(s, block.steps);
    uint8_t bytes[SWARD_ETC1_BLOCK_BYTES];
    sward_etc2_pack_cut_out(&block, bytes);
    offer(s, bytes);
}

static void try_halves(search *s) {
    const int32_t least_bits =
        s->is_punch_through ? SWARD_ETC1_DIFFERENTIAL_BITS : SWARD_ETC1_PLAIN_BITS;
    const sward_etc1_block block = sward_etc1_search(&s->colours, least_bits, s->is_best);
    uint8_t bytes[SWARD_ETC1_BLOCK_BYTES];
    sward_etc1_pack(&block, bytes);
    offer(s, bytes);
}

/* Itself, if no pixel shows. */
static int32_t nearest_shown(const int32_t shows[PIXELS], int32_t pixel) {
    int32_t nearest = pixel, least = shows[pixel] ? 0 : INT32_MAX;
    for (int32_t p = 0; least > 0 && p < PIXELS; p++) {
        const int32_t x = p / SWARD_ETC1_SIDE - pixel / SWARD_ETC1_SIDE;
        const int32_t y = p % SWARD_ETC1_SIDE - pixel % SWARD_ETC1_SIDE;
        if (shows[p] && x * x + y * y < least) {
            least = x * x + y * y;
            nearest = p;
        }
    }
    return nearest;
}

void sward_etc2_search(const sward_etc2_pixels *pixels, sward_etc2_alpha alpha, bool is_best,
                       uint8_t bytes[SWARD_ETC1_BLOCK_BYTES]) {
    search s = {
        .is_punch_through = alpha == SWARD_ETC2_CUTS_OUT, .is_best = is_best, .error = INT32_MAX};
    const int32_t least_alpha = s.is_punch_through ? HALF_ALPHA : alpha == SWARD_ETC2_HIDES;
    int32_t shows[PIXELS];
    for (int32_t p = 0; p < PIXELS; p++)
        shows[p] = pixels->rgba[p][ALPHA] >= least_alpha;
    for (int32_t p = 0; p < PIXELS; p++) {
        memcpy(s.colours.rgb[p], pixels->rgba[nearest_shown(shows, p)], 3);
        for (int32_t c = 0; c < 3; c++)
            s.target.channels[c][p] = s.colours.rgb[p][c];
        /* A filter mixes a hidden pixel's colour in, unless it is cut out. */
        s.target.counts[p] = shows[p] || !s.is_punch_through;
        s.is_cut_out = s.is_cut_out || !s.target.counts[p];
    }
    for (int32_t i = 0; s.is_cut_out && i < 4 && s.error > 0; i++)
        try_cut_out_halves(&s, i / 2, i % 2);
    if (!s.is_cut_out) {
        try_halves(&s);
        try_plane(&s);
    }
    if (s.error > (is_best ? 0 : ROUGH_ERROR))
        try_paints(&s);
    memcpy(bytes, s.best, sizeof s.best);
}
