/* Each allocation fails in turn while a document is opened, edited, saved, exported and recovered.
 */
#include <stdio.h>

#include "work.h"

enum { MOST_FILES = 8 };

typedef struct trial {
    rig *rig;
    size_t scene;
    const char *file;
    int64_t failing; /* counts from the start of the action */
    int64_t refusals;
} trial;

static void arm(trial *t) {
    t->rig->viewer.message = (problem){0};
    t->rig->workspace.news = (problem){0};
    t->rig->counts.failing_call = t->rig->counts.calls + ++t->failing;
}

/* False once the action has got through without meeting the failure. */
static bool disarm(trial *t) {
    const int64_t failing_call = t->rig->counts.failing_call;
    workbench_finish(&t->rig->bench); /* other threads may still be allocating */
    t->rig->counts.failing_call = 0;
    t->rig->workspace.inputs.has_missed = false; /* or no later attempt would get far */
    return t->rig->counts.calls >= failing_call;
}

/* The message starts with the file, or given null with any, since the job has several. */
static void check_refusal(trial *t, const char *file) {
    const char *text = t->rig->viewer.message.text;
    CHECK(t->rig->viewer.message_is_bad);
    CHECK(file ? !strncmp(text, file, strlen(file))
               : memchr(text, '.', strcspn(text, ":")) != NULL);
    CHECK_HAS(text, "memory");
    t->refusals++;
}

/* Removes a file's backup, and gives its hash, or 0 if it had none. */
static uint64_t take_backup(const char *file) {
    char name[PATH_SIZE + 4];
    snprintf(name, sizeof name, "%s.bak", file);
    const uint64_t hash = file_hash(name);
    CHECK(!hash || remove(name) == 0);
    return hash;
}

/* Gives the scene an unsaved edit, and returns its hash. */
static uint64_t begin_edited(const trial *t) {
    viewer_open(&t->rig->viewer, small_work[t->scene]);
    settle(t->rig);
    workbench_finish(&t->rig->bench);
    take_rescues(0);
    CHECK(!workbench_problem(&t->rig->bench, 0));
    edit_work(t->rig);
    settle(t->rig);
    workbench_finish(&t->rig->bench);
    CHECK(work_is_unsaved(t->rig, t->scene));
    return work_hash(t->rig, t->scene);
}

static void try_opening(trial *t) {
    uint64_t edited = begin_edited(t);
    for (bool has_failed = true; has_failed;) {
        arm(t);
        viewer_open(&t->rig->viewer, t->file);
        settle(t->rig);
        has_failed = disarm(t);
        if (work_is_unsaved(t->rig, t->scene)) {
            CHECK(work_hash(t->rig, t->scene) == edited);
            check_refusal(t, NULL);
        } else {
            const problem *why = workbench_problem(&t->rig->bench, 0);
            CHECK(take_rescues(edited) && (!why || (has_failed && strstr(why->text, "memory"))));
            edited = begin_edited(t);
        }
    }
}

static bool is_border_shader(void *user, dependencies *files) {
    const shader_library *library = ((const workbench *)user)->workspace->shaders;
    for (const live_shader *live = library->shaders.items; live < SWARD_END(library->shaders);
         live++)
        if (files == &live->files)
            return !strcmp(live->shader->file, "terrain/border.glsl");
    return false;
}

static bool is_broken_shader(void *user, dependencies *files) {
    const shader_library *library = ((const workbench *)user)->workspace->shaders;
    for (const live_shader *live = library->shaders.items; live < SWARD_END(library->shaders);
         live++)
        if (files == &live->files)
            return live->problem.text[0] != '\0';
    return false;
}

/* As after a lost context, when the art is read again and the scene's shaders too. */
static void try_rebuilding(trial *t) {
    workbench *w = &t->rig->bench;
    const uint64_t edited = begin_edited(t);
    for (bool has_failed = true; has_failed;) {
        workbench_release(w);
        if (t->scene ==
            SCENE_VOXEL) /* it compiles as it builds, and a failure stands until a reload */
            workbench_mark_changes(w, is_broken_shader, w);
        arm(t);
        if (t->scene == SCENE_TERRAIN)
            workbench_mark_changes(w, is_border_shader, w);
        settle(t->rig);
        has_failed = disarm(t);
        const problem *why = workbench_problem(w, 0);
        CHECK(!why || (has_failed && strstr(why->text, "memory")));
        t->refusals += why != NULL;
    }
    CHECK(work_hash(t->rig, t->scene) == edited && work_is_unsaved(t->rig, t->scene));
}

static void try_loading_settings(trial *t) {
    const settings *all = &t->rig->workspace.settings;
    put_file(t->file, "camera.fov = 77\n");
    for (bool has_failed = true; has_failed;) {
        arm(t);
        viewer_load_settings(&t->rig->viewer, t->file);
        has_failed = disarm(t);
        CHECK((settings_number(all, &SET_CAMERA_FOV) == 77) == !has_failed);
        if (has_failed)
            check_refusal(t, t->file);
    }
}

static void undo(rig *r) {
    viewer_edit_key(&r->viewer, &(SDL_KeyboardEvent){.keysym = {.sym = SDLK_z, .mod = KMOD_CTRL}});
}

/* A change is made, or the user is told; and one undo takes back as much as was made. */
static void try_editing(trial *t) {
    const uint64_t edited = begin_edited(t);
    undo(t->rig);
    const uint64_t before = work_hash(t->rig, t->scene);
    for (bool has_failed = true; has_failed;) {
        settle(t->rig);
        workbench_finish(&t->rig->bench);
        arm(t);
        edit_work(t->rig);
        settle(t->rig);
        has_failed = disarm(t);
        const uint64_t after = work_hash(t->rig, t->scene);
        if (t->scene == SCENE_MODEL ? after == before : after != edited) { /* no two marks match */
            CHECK_HAS(t->rig->viewer.message.text, "memory");
            t->refusals++;
        }
        CHECK(after == before || work_is_unsaved(t->rig, t->scene));
        undo(t->rig);
        CHECK(work_hash(t->rig, t->scene) == before);
        if (workbench_problem(&t->rig->bench, 0))
            viewer_open(&t->rig->viewer, small_work[t->scene]);
        settle(t->rig);
    }
}

static void try_saving(trial *t) {
    const uint64_t edited = begin_edited(t);
    put_file(t->file, "old");
    const uint64_t old = file_hash(t->file);
    for (bool has_failed = true; has_failed;) {
        arm(t);
        viewer_save_work(&t->rig->viewer, t->file);
        settle(t->rig);
        has_failed = disarm(t);
        CHECK(work_hash(t->rig, t->scene) == edited);
        if (work_is_unsaved(t->rig, t->scene)) {
            CHECK(has_failed && file_hash(t->file) == old && !take_backup(t->file));
            check_refusal(t, t->file);
        } else {
            CHECK(take_backup(t->file) == old);
            CHECK(file_hash(t->file) == edited && begin_edited(t) == edited);
            put_file(t->file, "old");
        }
    }
    CHECK(remove(t->file) == 0);
}

/* Writes the files in out/ once to learn what they should be. Then all are right, with the old
 * ones as backups, or all old. Settings are merged, and get no backup. */
static void try_writing(trial *t, void (*write)(viewer *v, const char *file)) {
    const uint64_t edited = begin_edited(t);
    path_list names = {0};
    problem why;
    uint64_t right[MOST_FILES];
    CHECK(folder_create("out", &why));
    write(&t->rig->viewer, t->file);
    settle(t->rig);
    CHECK(folder_list("out", &names, &why) && names.count > 0 && names.count <= MOST_FILES);
    for (size_t i = 0; i < names.count; i++) {
        names.items[i] = path_join("out", names.items[i].text);
        right[i] = file_hash(names.items[i].text);
    }
    for (bool has_failed = true; has_failed;) {
        for (size_t i = 0; i < names.count; i++)
            put_file(names.items[i].text, "version = 1\n");
        const uint64_t old = file_hash(t->file);
        arm(t);
        write(&t->rig->viewer, t->file);
        settle(t->rig);
        has_failed = disarm(t);
        const bool is_refused = t->rig->viewer.message_is_bad;
        const bool has_backups = !is_refused && write != viewer_save_settings;
        for (size_t i = 0; i < names.count; i++) {
            CHECK(file_hash(names.items[i].text) == (is_refused ? old : right[i]));
            CHECK(take_backup(names.items[i].text) == (has_backups ? old : 0));
        }
        CHECK(has_failed || !is_refused);
        if (is_refused)
            check_refusal(t, NULL);
        if (workbench_problem(&t->rig->bench, 0))
            begin_edited(t);
    }
    CHECK(work_hash(t->rig, t->scene) == edited && work_is_unsaved(t->rig, t->scene));
    for (size_t i = 0; i < names.count; i++)
        CHECK(remove(names.items[i].text) == 0);
    CHECK(remove("out") == 0); /* so no temporary file was left */
    sward_free(names.items);
}

static void try_exporting(trial *t) {
    try_writing(t, viewer_export);
}

static void try_saving_settings(trial *t) {
    obey(t->rig, "set u_sway 0.5");
    try_writing(t, viewer_save_settings);
}

static void try_screenshot(trial *t) {
    try_writing(t, viewer_screenshot);
}

/* Lets the time pass until the copy is due, and waits for it. */
static void keep_copy(rig *r) {
    static double now;
    recovery *kept = &r->viewer.recovery;
    for (int32_t i = 0; i < 2; i++)
        recovery_follow(kept, &r->bench, now += 10);
    while (r->bench.jobs.first)
        jobs_serve(&r->bench.jobs);
    recovery_follow(kept, &r->bench, now);
}

/* The copy is whole, or the user is told and the next try makes it. */
static void try_keeping_a_copy(trial *t) {
    recovery *kept = &t->rig->viewer.recovery;
    const path *copy = &kept->slots[t->scene].copy.file;
    CHECK(workbench_rescue(&t->rig->bench, &(problem){0})); /* so no other scene takes a turn */
    const uint64_t edited = begin_edited(t);
    recovery_start(kept, &t->rig->bench);
    keep_copy(t->rig);
    const uint64_t whole = file_hash(copy->text);
    CHECK(whole);
    for (bool has_failed = true; has_failed;) {
        recovery_settle(kept, &t->rig->bench, true);
        arm(t);
        keep_copy(t->rig);
        has_failed = disarm(t);
        if (!file_exists(copy->text)) {
            CHECK(has_failed);
            CHECK_HAS(t->rig->workspace.news.text, "memory, so a crash now would lose");
            t->refusals++;
            keep_copy(t->rig);
        }
        CHECK(file_hash(copy->text) == whole && work_hash(t->rig, t->scene) == edited);
    }
    recovery_settle(kept, &t->rig->bench, true);
    *kept = (recovery){0};
}

/* However it goes, the copy stays until its work is in the scene. */
static void try_recovering(trial *t) {
    recovery *kept = &t->rig->viewer.recovery;
    for (bool has_failed = true; has_failed;) {
        if (!kept->offer.file.text[0]) {
            recovery_settle(kept, &t->rig->bench, true);
            begin_edited(t);
            recovery_start(kept, &t->rig->bench);
            keep_copy(t->rig);
            recovery_destroy(kept); /* as a crash would */
            *kept = (recovery){0};
            viewer_open(&t->rig->viewer, small_work[t->scene]);
            settle(t->rig);
            recovery_start(kept, &t->rig->bench);
        }
        const path copy = kept->offer.file;
        const uint64_t whole = file_hash(copy.text);
        arm(t);
        viewer_recover(&t->rig->viewer, NULL);
        settle(t->rig);
        has_failed = disarm(t);
        CHECK(whole && file_hash(copy.text) == whole);
        CHECK(work_is_unsaved(t->rig, t->scene) == !kept->offer.file.text[0]);
        if (kept->offer.file.text[0])
            check_refusal(t, NULL);
    }
    recovery_settle(kept, &t->rig->bench, true);
    *kept = (recovery){0};
}

static void run(rig *r, size_t scene, void (*action)(trial *), const char *file) {
    trial t = {r, scene, file, 0, 0};
    action(&t);
    print_message("%s, %s: %lld allocations failed, %lld of them with a refusal\n",
                  scene_types[scene]->name, file, (long long)t.failing - 1, (long long)t.refusals);
    CHECK(t.refusals > 0);
}

static rig *start_small(void) {
    put_small_work();
    rig *r = start_sized(small_work[SCENE_TERRAIN], 64, 36);
    r->bench.jobs.has_no_threads = true; /* so that the allocations come in one order */
    coarsen_terrain(r);
    return r;
}

TEST(a_level) {
    rig *r = start_small();
    put_file("drawn.svg", "<svg><path d='M0 0H90V50Q40 90 0 50z'/></svg>");
    run(r, SCENE_TERRAIN, try_opening, "drawn.svg");
    run(r, SCENE_TERRAIN, try_opening, small_work[SCENE_TERRAIN]);
    run(r, SCENE_TERRAIN, try_editing, "a dig");
    run(r, SCENE_TERRAIN, try_saving, "a.sward");
    run(r, SCENE_TERRAIN, try_exporting, "out/a.obj");
    run(r, SCENE_TERRAIN, try_exporting, "out/a.glb");
    run(r, SCENE_TERRAIN, try_exporting, "out/a.tscn");
    run(r, SCENE_TERRAIN, try_screenshot, "out/a.png");
    run(r, SCENE_TERRAIN, try_saving_settings, "out/a.settings");
    run(r, SCENE_TERRAIN, try_rebuilding, "its art");
    run(r, SCENE_TERRAIN, try_keeping_a_copy, "its recovery copy");
    run(r, SCENE_TERRAIN, try_recovering, "its recovered work");
    run(r, SCENE_TERRAIN, try_loading_settings, "a.settings");
    finish(r);
}

TEST(a_world) {
    rig *r = start_small();
    viewer_open(&r->viewer, small_work[SCENE_VOXEL]);
    settle(r);
    viewer_export(&r->viewer, "kept.swvox");
    settle(r);
    run(r, SCENE_VOXEL, try_opening, "kept.swvox");
    run(r, SCENE_VOXEL, try_opening, small_work[SCENE_VOXEL]);
    run(r, SCENE_VOXEL, try_editing, "a dig");
    run(r, SCENE_VOXEL, try_rebuilding, "its tiles");
    run(r, SCENE_VOXEL, try_keeping_a_copy, "its recovery copy");
    run(r, SCENE_VOXEL, try_recovering, "its recovered work");
    run(r, SCENE_VOXEL, try_saving, "a.swvox");
    run(r, SCENE_VOXEL, try_exporting, "out/a.obj");
    run(r, SCENE_VOXEL, try_exporting, "out/a.glb");
    obey(r, "set export.texturing tiles");
    run(r, SCENE_VOXEL, try_exporting, "out/a.tscn");
    finish(r);
}

TEST(a_model) {
    rig *r = start_small();
    run(r, SCENE_MODEL, try_opening, small_work[SCENE_MODEL]);
    run(r, SCENE_MODEL, try_editing, "a stamp");
    run(r, SCENE_MODEL, try_rebuilding, "its sky");
    run(r, SCENE_MODEL, try_saving, "a.glb");
    run(r, SCENE_MODEL, try_exporting, "out/a.obj");
    run(r, SCENE_MODEL, try_exporting, "out/a.pod");
    run(r, SCENE_MODEL, try_keeping_a_copy, "its recovery copy");
    run(r, SCENE_MODEL, try_recovering, "its recovered work");
    obey(r, "set texgen triplanar");
    run(r, SCENE_MODEL, try_saving, "b.glb");
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_SCRATCH(a_level), IN_SCRATCH(a_world),
                                       IN_SCRATCH(a_model)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
