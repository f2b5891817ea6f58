#include <math.h>
#include <stdlib.h>

#include "app/cli/commands.h"
#include "app/workbench.h"
#include "platform/clock.h"

enum { DEFAULT_FRAMES = 100, WARM_UP_FRAMES = 3 };

static int compare_times(const void *a, const void *b) {
    return (*(const double *)a > *(const double *)b) - (*(const double *)a < *(const double *)b);
}

static void time_frames(workbench *w, const gfx_target *target, double *times, size_t count) {
    progress_meter meter;
    progress_start(&meter);
    const sward_progress progress = progress_step(&meter, "Timing frames");
    for (size_t i = 0; i < count + WARM_UP_FRAMES; i++) {
        const double start = clock_seconds();
        workbench_update(w);
        workbench_draw(w, target);
        gfx_finish();
        times[i < WARM_UP_FRAMES ? 0 : i - WARM_UP_FRAMES] = clock_seconds() - start;
        sward_progress_report(progress, i, count + WARM_UP_FRAMES);
    }
    progress_end(&meter);
    qsort(times, count, sizeof *times, compare_times);
}

static double percentile_ms(const double *sorted, size_t count, size_t percent) {
    return round(sorted[(count - 1) * percent / 100] * 1e6) / 1e3;
}

/* From one more frame, since the timers would slow those that are measured. */
static void list_passes(workbench *w, const gfx_target *target, facts *f) {
    const gfx_timers *timers = &w->gfx.timers;
    if (!workbench_time_passes(w, target))
        return;
    facts_open_objects(f, "passes");
    for (size_t i = 0; i < timers->latest_count; i++) {
        facts_open_object(f, NULL);
        facts_printable(f, "name", timers->latest[i].name);
        facts_number(f, "gpu_ms", round(timers->latest[i].seconds * 1e6) / 1e3);
        facts_close_object(f);
    }
    facts_close_objects(f);
}

static bool measure(workbench *w, const options *o, problem *why) {
    gfx_device *gfx = &w->gfx;
    gfx_target target;
    if (!gfx_target_create(gfx, o->width, o->height, false, &target, why))
        return false;
    const size_t count = o->frames ? (size_t)o->frames : DEFAULT_FRAMES;
    double *times = sward_alloc(count, sizeof *times);
    const bool has_room = times || PROBLEM_MEMORY(why);
    facts f = facts_start(o->as_json);
    if (has_room) {
        time_frames(w, &target, times, count);
        facts_text(&f, "scene", workbench_scene(w)->type->name);
        facts_text(&f, "renderer", gfx->caps.renderer);
        facts_number(&f, "es", gfx->caps.es);
        facts_number(&f, "frames", (double)count);
        facts_number(&f, "p50_ms", percentile_ms(times, count, 50));
        facts_number(&f, "p95_ms", percentile_ms(times, count, 95));
        facts_number(&f, "p99_ms", percentile_ms(times, count, 99));
        facts_number(&f, "draws", (double)gfx->stats.draws);
        facts_number(&f, "triangles", (double)gfx->stats.triangles);
        facts_number(&f, "plant_draws", (double)gfx->stats.plant_draws);
        facts_number(&f, "plant_triangles", (double)gfx->stats.plant_triangles);
        list_passes(w, &target, &f);
    }
    sward_free(times);
    gfx_target_destroy(&target);
    return facts_finish(
        &f, has_room && gfx_check(why) && !shader_library_has_failed(w->workspace->shaders), why);
}

bool command_bench(workspace *ws, const options *o, const char *const files[2], problem *why) {
    workbench w;
    const bool measured = workbench_create(&w, ws, o, why) && command_start(&w, o, files[0], why) &&
                          measure(&w, o, why);
    workbench_destroy(&w);
    return measured;
}
