/* Each pass chooses every block's weights to suit the ends, and then its ends to suit the weights.
 * Left at that, it stalls within a few passes, about 1 dB short. So it anneals: the weights are
 * dithered and the ends overshoot, less with each pass. */
#include "lib/texture/codec.h"

#include <math.h>

#include "lib/base/scalar.h"
#include "lib/texture/pvrtc/steps.h"

/* Fewer blocks than this are not worth waking threads for. */
enum { LEAST_SHARED_BLOCKS = 1024 };

/* Two before the hot ones, and two after. */
enum { COLD_PASSES = 4 };

/* From 1 on, the ends would never settle. */
static const float OVERSHOOT = 0.9F;

/* To try every mode in every hot pass gains no more than that time does in further passes. */
static const float RIVALS = 0.3F;

typedef struct schedule {
    int32_t hot_passes;
    float dither;     /* in the first pass */
    float deviations; /* of the first ends; given time, they do better to grow apart */
} schedule;

/* Fast, and best. Twice the passes of best would gain under 0.1 dB. */
static const schedule PLANS_4BPP[] = {{7, 0.7F, 0.6F}, {110, 0.95F, 0.35F}};
static const schedule PLANS_2BPP[] = {{3, 1, 0.8F}, {60, 1.5F, 0.4F}};

typedef enum task { GUESS, MODULATE, MODULATE_AND_FIT } task;

typedef struct pass {
    task task;
    float heat; /* from 1 down to 0 */
    float rivals;
} pass;

typedef struct encoder {
    sward_pvrtc_draft draft;
    schedule plan;
    const sward_effort *effort;
    pass pass;
    size_t passes_done, passes;
    int32_t first_row; /* even rows go first, and then odd ones */
} encoder;

static sward_pvrtc_chance chance_for(const encoder *e, int32_t row) {
    sward_pvrtc_chance chance = {.dither = e->plan.dither * e->pass.heat, .rivals = e->pass.rivals};
    const uint32_t seed = sward_hash(sward_hash((uint32_t)e->passes_done) + (uint32_t)row);
    for (uint32_t lane = 0; lane < LANES; lane++)
        LANE(chance.state, lane) = sward_hash(seed + lane) | 1;
    return chance;
}

static void improve(sward_pvrtc_window *window, pass p, sward_pvrtc_chance *chance) {
    sward_pvrtc_window_enlarge(window);
    if (window->block_width == PVRTC_WIDE)
        sward_pvrtc_modulate_2bpp(window, chance);
    else
        sward_pvrtc_modulate_4bpp(window, chance);
    sward_pvrtc_window_store_weights(window);
    if (p.task == MODULATE_AND_FIT)
        sward_pvrtc_fit(window, 1 + OVERSHOOT * sqrtf(p.heat));
}

static void work_on_row(void *work, size_t index) {
    const encoder *e = work;
    const int32_t row = e->first_row + 2 * (int32_t)index;
    sward_pvrtc_chance chance = chance_for(e, row);
    sward_pvrtc_window window = {0};
    for (int32_t column = 0; column < e->draft.grid.columns; column++) {
        /* What cannot be seen is not worth annealing. */
        if (e->pass.heat > 0 && sward_pvrtc_block_at(&e->draft, column, row)->cover == PVRTC_EMPTY)
            continue;
        sward_pvrtc_window_load(&window, &e->draft, column, row);
        if (e->pass.task == GUESS)
            sward_pvrtc_guess(&window, e->plan.deviations);
        else
            improve(&window, e->pass, &chance);
    }
}

static void run(encoder *e, pass p) {
    const sward_pvrtc_grid grid = e->draft.grid;
    const bool is_shared = grid.columns * grid.rows >= LEAST_SHARED_BLOCKS;
    e->pass = p;
    for (e->first_row = 0; e->first_row < 2; e->first_row++)
        sward_tasks_run(is_shared ? e->effort->tasks : (sward_tasks){0}, work_on_row, e,
                        (size_t)grid.rows / 2);
    sward_progress_report(e->effort->progress, ++e->passes_done, e->passes);
}

static void anneal(encoder *e) {
    const int32_t hot_passes = e->plan.hot_passes;
    e->passes = (size_t)hot_passes + COLD_PASSES;
    run(e, (pass){.task = GUESS});
    run(e, (pass){.task = MODULATE});
    for (int32_t left = hot_passes; left > 0; left--)
        run(e, (pass){MODULATE_AND_FIT, (float)left / (float)hot_passes, RIVALS});
    run(e, (pass){MODULATE_AND_FIT, .heat = 0, .rivals = 1});
    run(e, (pass){.task = MODULATE});
}

bool sward_pvrtc_encode(const sward_image *image, int32_t bits, const sward_effort *effort,
                        uint8_t *data) {
    const schedule *plans = bits == 2 ? PLANS_2BPP : PLANS_4BPP;
    encoder e = {.plan = plans[effort->is_best], .effort = effort};
    const bool has_room = sward_pvrtc_draft_create(image, bits, &e.draft);
    if (has_room) {
        anneal(&e);
        sward_pvrtc_draft_write(&e.draft, data);
    }
    sward_pvrtc_draft_destroy(&e.draft);
    return has_room;
}
