/* Random edits, opens, saves, exports and cancels against the jobs that are running, for
 * ThreadSanitizer to watch. SWARD_SEED picks another run. */
#include <stdio.h>

#include "../app/work.h"
#include "lib/base/scalar.h"

enum { ACTIONS = 1500, HILL_SIDE = 70 };

/* Mesa is not instrumented, and its own threads are not what is on trial. */
const char *__tsan_default_suppressions(void);  /* NOLINT: the sanitizer's names */
const char *__tsan_default_options(void);       /* NOLINT */
const char *__tsan_default_suppressions(void) { /* NOLINT */
    return "race:swrast_dri.so\n"
           "mutex:swrast_dri.so\n"
           "deadlock:libLLVM\n";
}
const char *__tsan_default_options(void) { /* NOLINT */
    return "halt_on_error=1";
}

typedef struct tally {
    int32_t cancels, busy_edits, written;
} tally;

static int32_t below(uint32_t *seed, size_t count) {
    return (int32_t)(random_share(seed) * (double)count);
}

/* Large enough to have many chunks, so that its jobs take many steps. */
static void put_wide_hill(void) {
    sward_buffer hill = {0};
    sward_buffer_format(&hill, "P2 %d %d 255\n", HILL_SIDE, HILL_SIDE);
    for (int32_t i = 0; i < HILL_SIDE * HILL_SIDE; i++)
        sward_buffer_format(&hill, "%d ", 40 + i % HILL_SIDE + i / HILL_SIDE);
    put_file("wide.pgm", hill.items);
    sward_buffer_destroy(&hill);
}

static void type_line(rig *r, uint32_t *seed) {
    static const char *const lines[] = {"open level.sward",
                                        "open hill.pgm",
                                        "open wide.pgm",
                                        "open model.gltf",
                                        "scene terrain",
                                        "scene voxel",
                                        "scene model",
                                        "export out.glb",
                                        "export out.obj",
                                        "screenshot out.png",
                                        "reload",
                                        "set view wire",
                                        "set view lit",
                                        "set view albedo",
                                        "set filter nearest",
                                        "set filter trilinear",
                                        "set sun.azimuth 20",
                                        "set sun.azimuth 200",
                                        "set heightmap.height 20",
                                        "set heightmap.height 40",
                                        "set border.width 5",
                                        "set border.width 9",
                                        "set texgen spherical",
                                        "set texgen default",
                                        "set model.texture wide.pgm",
                                        "set model.texture default",
                                        "set voxel.tiles stock",
                                        "set quality low",
                                        "set quality high"};
    path line = path_of(lines[below(seed, SWARD_COUNT(lines))]);
    viewer_obey(&r->viewer, line.text);
}

static void act(rig *r, uint32_t *seed, tally *seen) {
    static const char *const saved[SCENE_COUNT] = {"kept.sward", "kept.swvox", "kept.glb"};
    viewer *v = &r->viewer;
    const int32_t choice = below(seed, 20);
    if (choice < 6 && v->requests.count < 2) {
        type_line(r, seed);
    } else if (choice < 12) {
        seen->busy_edits += r->bench.jobs.first && !viewer_is_locked(v);
        edit_work(r);
    } else if (choice < 14) {
        viewer_edit_key(v, &(SDL_KeyboardEvent){.keysym = {.sym = SDLK_z, .mod = KMOD_CTRL}});
    } else if (choice < 16) {
        seen->cancels += viewer_cancel(v);
    } else if (choice < 17 && !v->requests.count) {
        viewer_save_work(v, saved[r->bench.current]);
    }
}

TEST(jobs_share_nothing_that_changes) {
    const char *given = getenv("SWARD_SEED");
    uint32_t seed = sward_hash(given ? (uint32_t)strtoul(given, NULL, 10) : 1);
    put_small_work();
    put_wide_hill();
    rig *r = start_sized(small_work[SCENE_TERRAIN], 64, 36);
    viewer *v = &r->viewer;
    coarsen_terrain(r);
    for (size_t id = SCENE_COUNT; id-- > 0;)
        viewer_open(v, small_work[id]);
    settle(r);
    recovery_start(&v->recovery, &r->bench);
    tally seen = {0};
    for (int32_t i = 0; i < ACTIONS; i++) {
        act(r, &seed, &seen);
        for (int32_t turns = below(&seed, 6); turns > 0; turns--) {
            viewer_serve(v);
            jobs_run(&r->bench.jobs, 0);
            jobs_wait(&r->bench.jobs, r->bench.jobs.first ? 0.001 : 0);
        }
        recovery_follow(&v->recovery, &r->bench, i / 10.0);
        if (i % 50 == 49) {
            obey(r, "# until it is idle");
            CHECK(workbench_scene(&r->bench)->is_drawable && !workbench_problem(&r->bench, 0));
            seen.written += (remove("out.glb") == 0) + (remove("out.obj") == 0);
            take_rescues(0);
        }
    }
    print_message("%d cancels, %d edits beside a job, %d exports\n", (int)seen.cancels,
                  (int)seen.busy_edits, (int)seen.written);
    CHECK(seen.cancels > 20 && seen.busy_edits > 50 && seen.written > 0);
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_SCRATCH(jobs_share_nothing_that_changes)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
