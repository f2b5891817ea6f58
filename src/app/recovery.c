#include "app/recovery.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "io/ownership.h"
#include "io/state.h"

#define FOLDER "recovery"
#define ORIGIN ".origin"

/* Seconds. A copy is behind by at most the second of these and the time that it takes to write. */
#define FIRST_WAIT 0.25 /* so that a click is one copy, and not two */
#define PERIOD 1.25

enum { LONGEST_STEM = 100 };

/* The files of one copy */

static path origin_name(const path *file) {
    path name;
    snprintf(name.text, sizeof name.text, "%.*s" ORIGIN, PATH_SIZE - 8, file->text);
    return name;
}

static void let_go(recovery_copy *copy) {
    if (copy->file.text[0])
        close(copy->lock);
    *copy = (recovery_copy){0};
}

static void remove_copy(recovery_copy *copy) {
    const path origin = origin_name(&copy->file);
    if (copy->file.text[0] && (unlink(copy->file.text) == 0 || errno == ENOENT))
        unlink(origin.text);
    let_go(copy);
}

/* False, with errno set, if it cannot be locked, as when a running program has it. */
static bool take_copy(const path *file, recovery_copy *copy) {
    const path origin = origin_name(file);
    const int lock = state_file_lock(origin.text, false);
    *copy = (recovery_copy){lock < 0 ? path_of(NULL) : *file, .lock = lock};
    return lock >= 0;
}

static bool begin_copy(const keeper *k, const keeping *now, recovery_copy *copy, problem *why) {
    const path whole_stem = keeper_stem(k, now);
    const char *stem = path_name(whole_stem.text);
    stem = strlen(stem) <= LONGEST_STEM && *stem != '.' ? stem : now->demo_stem;
    path folder;
    if (!state_folder(FOLDER, &folder, why))
        return false;
    for (uint32_t number = 1; !copy->file.text[0]; number++) {
        char name[2 * LONGEST_STEM];
        snprintf(name, sizeof name, "%.*s-%" PRIu32 "%s", LONGEST_STEM, stem, number,
                 now->extension);
        const path file = path_join(folder.text, name);
        if (!take_copy(&file, copy) && errno != EWOULDBLOCK)
            return PROBLEM(why, "%s: cannot write: %s", file.text, strerror(errno));
        if (file_exists(file.text))
            let_go(copy);
    }
    copy->origin = *k;
    return true;
}

/* One line: the content's key, 'n' for a native file, 'd' for a demo or 'i', and the whole path. */
static bool write_origin(const recovery_copy *copy, problem *why) {
    const keeper *k = &copy->origin;
    const path folder = path_folder(k->file.text);
    const path real = file_real_name(folder.text);
    const path whole = k->file.text[0] ? path_join(real.text, path_name(k->file.text)) : k->file;
    const char kind = k->is_demo ? 'd' : k->is_native ? 'n' : 'i';
    return (ftruncate(copy->lock, 0) == 0 &&
            dprintf(copy->lock, "%016" PRIx64 " %c %s", k->content_key, kind, whole.text) > 0 &&
            fsync(copy->lock) == 0) ||
           PROBLEM(why, "%s: cannot write: %s", copy->file.text, strerror(errno));
}

/* Work whose origin is damaged is taken to be on a demo, and so is saved under a new name. */
static void read_origin(recovery_copy *copy) {
    enum { KIND = 17, NAME = 19 };
    char text[NAME + PATH_SIZE] = "";
    const bool is_whole = pread(copy->lock, text, sizeof text - 1, 0) >= NAME;
    const bool is_demo = !is_whole || !strchr("ni", text[KIND]) || text[NAME] != '/';
    copy->origin = keeper_of(text + NAME, NULL, !is_demo && text[KIND] == 'n', is_demo);
    copy->origin.content_key = strtoull(text, NULL, 16);
}

/* Writing */

static int SDLCALL write_copy(void *user) {
    recovery_job *job = user;
    sward_buffer content = {0};
    sward_error error;
    const char *file = job->copy.file.text;
    if (!job->document.write(job->document.data, &content, &error))
        problem_set_from(&job->why, file, &error);
    else if (*file && (!job->is_first || write_origin(&job->copy, &job->why)))
        file_write(file, &content, &job->why);
    sward_buffer_destroy(&content);
    atomic_store(&job->is_done, true);
    return 0;
}

/* It is tried again and again, so the user is told once. */
static void complain(recovery *r, stage *s, const problem *why) {
    if (!r->has_complained)
        stage_tell(s, true, "%s, so a crash now would lose your latest edits", why->text);
    r->has_complained = true;
}

static void finish_job(recovery *r, stage *s) {
    recovery_job *job = &r->job;
    recovery_slot *slot = &r->slots[job->scene];
    if (!job->is_running)
        return;
    SDL_WaitThread(job->thread, NULL);
    job->document.destroy(job->document.data);
    job->is_running = false;
    if (!job->copy.file.text[0] || !s)
        return;
    if (job->why.text[0]) {
        complain(r, s, &job->why);
        return;
    }
    slot->is_written = true;
    slot->state = job->state;
    r->has_complained = false;
}

static void start_job(recovery *r, stage *s, scene_id id, const keeping *now) {
    recovery_job *job = &r->job;
    const recovery_slot *slot = &r->slots[id];
    *job = (recovery_job){
        .scene = id, .state = now->state, .copy = slot->copy, .is_first = !slot->is_written};
    problem why;
    job->is_running = now->snapshot(now->document, s, slot->copy.file.text, &job->document);
    if (!job->is_running && !PROBLEM_MEMORY(&why) && slot->copy.file.text[0])
        complain(r, s, &why);
    if (job->is_running && !(job->thread = SDL_CreateThread(write_copy, "recovery", job)))
        write_copy(job);
}

static bool is_at_risk(const keeper *k, const keeping *now) {
    return keeper_is_unsaved(k, now->state) && !(k->was_rescued && k->rescued_state == now->state);
}

/* No job may be running. A document that replaces another has seen to that one's rescue. */
static void drop_needless(recovery *r, workbench *w, bool drops_all) {
    for (scene_id id = 0; id < SCENE_COUNT; id++) {
        recovery_slot *slot = &r->slots[id];
        keeping now;
        const keeper *k = workbench_keeper(w, id, &now);
        const keeper *origin = &slot->copy.origin;
        if (!drops_all && is_at_risk(k, &now) &&
            (!origin->is_open ||
             (origin->content_key == k->content_key && !strcmp(origin->file.text, k->file.text))))
            continue;
        remove_copy(&slot->copy);
        *slot = (recovery_slot){0};
    }
}

static void follow_scene(recovery *r, workbench *w, scene_id id, double time) {
    recovery_slot *slot = &r->slots[id];
    keeping now;
    const keeper *k = workbench_keeper(w, id, &now);
    const bool is_behind = is_at_risk(k, &now) && !(slot->is_written && slot->state == now.state);
    slot->behind_since = !is_behind ? 0 : slot->behind_since > 0 ? slot->behind_since : time;
    const bool is_due = is_behind ? time >= slot->behind_since + FIRST_WAIT
                                  : now.is_cold && !slot->copy.file.text[0];
    if (!is_due || !now.snapshot || time < slot->next_start)
        return;
    slot->next_start = is_behind ? time + PERIOD : time;
    problem why;
    if (is_behind && !slot->copy.file.text[0] && !begin_copy(k, &now, &slot->copy, &why))
        complain(r, &w->stage, &why);
    else
        start_job(r, &w->stage, id, &now);
}

void recovery_follow(recovery *r, workbench *w, double now) {
    if (!r->is_on || (r->job.is_running && !atomic_load(&r->job.is_done)))
        return;
    finish_job(r, &w->stage);
    drop_needless(r, w, false);
    const bool is_wanted = settings_index(&w->stage.settings, SET_RECOVERY);
    const scene_id last = r->job.scene; /* they take turns, so a slow one starves no other */
    for (size_t i = 1; is_wanted && i <= SCENE_COUNT && !r->job.is_running; i++)
        follow_scene(r, w, (scene_id)((last + i) % SCENE_COUNT), now);
}

void recovery_settle(recovery *r, workbench *w, bool discards) {
    finish_job(r, &w->stage);
    drop_needless(r, w, discards);
}

/* Offering */

static const char *name_of(const recovery_copy *copy) {
    return copy->origin.is_demo ? "a demo" : copy->origin.file.text;
}

const char *recovery_offer_name(const recovery *r) {
    return name_of(&r->offer);
}

/* The work on a file that is open comes first, and then the newest. */
static bool is_likelier(const workbench *w, const recovery_copy *a, const recovery_copy *b) {
    const recovery_copy *const both[2] = {a, b};
    struct stat facts[2];
    bool is_open[2] = {false, false};
    for (size_t i = 0; i < 2; i++) {
        if (stat(both[i]->file.text, &facts[i]) != 0)
            return i == 1;
        is_open[i] = file_is_same(both[i]->origin.file.text, w->files[w->current].text);
    }
    return is_open[0] != is_open[1] ? is_open[0] : facts[0].st_mtime > facts[1].st_mtime;
}

static void find_offer(recovery *r, const workbench *w, bool tells) {
    path folder;
    path_list names = {0};
    problem ignored; /* there is then nothing to offer */
    const bool listed =
        state_folder(FOLDER, &folder, &ignored) && folder_list(folder.text, &names, &ignored);
    for (size_t i = 0; listed && i < names.count; i++) {
        const path stem = path_stem(names.items[i].text);
        const path file = path_join(folder.text, stem.text);
        recovery_copy left;
        if (!path_has_extension(names.items[i].text, ORIGIN) || !take_copy(&file, &left))
            continue;
        read_origin(&left);
        if (!file_exists(file.text))
            remove_copy(&left);
        else if (tells)
            notice("Unsaved work on %s was kept, and can be recovered from %s", name_of(&left),
                   file.text);
        const bool is_better = is_likelier(w, &left, &r->offer);
        let_go(is_better ? &r->offer : &left);
        if (is_better)
            r->offer = left;
    }
    sward_free(names.items);
}

void recovery_start(recovery *r, workbench *w) {
    r->is_on = true;
    find_offer(r, w, true);
    if (r->offer.file.text[0])
        notice("In the console, `recover` opens the work on %s, and `discard` deletes it",
               recovery_offer_name(r));
}

bool recovery_accept(recovery *r, workbench *w, problem *why) {
    if (!workbench_recover(w, r->offer.file.text, &r->offer.origin, why))
        return false;
    recovery_slot *slot = &r->slots[w->current];
    keeping now;
    workbench_keeper(w, w->current, &now);
    finish_job(r, &w->stage);
    remove_copy(&slot->copy);
    *slot = (recovery_slot){r->offer, true, .state = now.state};
    r->offer = (recovery_copy){0};
    find_offer(r, w, false);
    return true;
}

void recovery_discard(recovery *r, workbench *w) {
    remove_copy(&r->offer);
    find_offer(r, w, false);
}

void recovery_postpone(recovery *r) {
    let_go(&r->offer);
}

void recovery_destroy(recovery *r) {
    finish_job(r, NULL);
    for (scene_id id = 0; id < SCENE_COUNT; id++)
        let_go(&r->slots[id].copy);
    recovery_postpone(r);
}
