#include "app/recovery.h"

#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "core/in_place.h"
#include "core/saving.h"
#include "platform/ownership.h"
#include "platform/state.h"

#define FOLDER "recovery"
#define ORIGIN ".origin"
#define SPENT "spent" /* all that such a copy's origin says */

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
        disk_close(copy->lock);
    *copy = (recovery_copy){0};
}

static void remove_copy(recovery_copy *copy) {
    const path origin = origin_name(&copy->file);
    if (copy->file.text[0] && (!disk_remove(copy->file.text) || !file_exists(copy->file.text)))
        disk_remove(origin.text);
    let_go(copy);
}

/* False, with errno set, if it cannot be locked, as when a running program has it. */
static bool take_copy(const path *file, recovery_copy *copy) {
    const path origin = origin_name(file);
    const int lock = state_file_lock(origin.text, false);
    *copy = (recovery_copy){lock < 0 ? path_of(NULL) : *file, .lock = lock};
    return lock >= 0;
}

static bool begin_copy(const document *d, recovery_copy *copy, problem *why) {
    const path whole_stem = document_stem(d);
    const char *stem = path_name(whole_stem.text);
    stem = strlen(stem) <= LONGEST_STEM && *stem != '.' ? stem : d->type->demo_stem;
    path folder;
    if (!state_folder(FOLDER, &folder, why))
        return false;
    for (uint32_t number = 1; !copy->file.text[0]; number++) {
        char name[2 * LONGEST_STEM];
        snprintf(name, sizeof name, "%.*s-%" PRIu32 "%s", LONGEST_STEM, stem, number,
                 d->type->extension);
        const path file = path_join(folder.text, name);
        if (!take_copy(&file, copy) && errno != EWOULDBLOCK)
            return PROBLEM(why, "%s: cannot write: %s", file.text, disk_cause(errno));
        if (file_exists(file.text))
            let_go(copy);
    }
    copy->origin = d->file;
    return true;
}

/* One line: the content's key, 'n' for a native file, 'd' for a demo or 'i', and the whole path. */
static bool write_origin(const recovery_copy *copy, problem *why) {
    const document_file *k = &copy->origin;
    const path folder = path_folder(k->name.text);
    const path real = file_real_name(folder.text);
    const path whole = k->name.text[0] ? path_join(real.text, path_name(k->name.text)) : k->name;
    const char kind = k->is_demo ? 'd' : k->is_native ? 'n' : 'i';
    char line[32 + PATH_SIZE];
    snprintf(line, sizeof line, "%016" PRIx64 " %c %s", k->content_key, kind, whole.text);
    const int fault = state_file_rewrite(copy->lock, line, strlen(line), true);
    return !fault || PROBLEM(why, "%s: cannot write: %s", copy->file.text, disk_cause(fault));
}

static bool mark_spent(const recovery_copy *copy) {
    return !state_file_rewrite(copy->lock, SPENT, strlen(SPENT), false);
}

static bool is_marked_spent(const recovery_copy *copy) {
    char text[sizeof SPENT + 1] = "";
    return disk_read_at(copy->lock, 0, text, sizeof text - 1) > 0 && !strcmp(text, SPENT);
}

/* Work whose origin is damaged is taken to be on a demo, and so is saved under a new name. */
static void read_origin(recovery_copy *copy) {
    enum { KIND = 17, NAME = 19 };
    char text[NAME + PATH_SIZE] = "";
    const bool is_whole = disk_read_at(copy->lock, 0, text, sizeof text - 1) >= NAME;
    const bool is_demo = !is_whole || !strchr("ni", text[KIND]) || !path_root_length(text + NAME);
    copy->origin =
        (document_file){path_of(text + NAME), true, is_demo, !is_demo && text[KIND] == 'n',
                        .content_key = strtoull(text, NULL, 16)};
}

/* Writing */

typedef struct recovery_job {
    job job;
    snapshot document;
    uint64_t state;
    recovery_copy copy; /* none, if the document is only being warmed */
    bool is_first, was_spent;
    sward_buffer content;
    in_place_save in_place;
} recovery_job;

static step_result update_copy(void *data) {
    recovery_job *j = data;
    return in_place_step(&j->in_place, j->document, j->copy.file.text, data);
}

static step_result encode(void *data) {
    recovery_job *j = data;
    return j->in_place.is_done ? STEP_DONE
                               : snapshot_step(j->document, j->copy.file.text, &j->content, data);
}

static bool write_whole(recovery_job *j, problem *why) {
    const char *file = j->copy.file.text;
    if (!job_commit(&j->job) || (j->is_first && !j->was_spent && !write_origin(&j->copy, why)) ||
        !file_write(file, &j->content, why))
        return false;
    if (j->in_place.key)
        j->in_place.base = file_base_of(&j->content, j->in_place.key, file_stamp_of(file));
    return true;
}

/* A spent copy holds old work, and so must not be offered until it holds the new. */
static step_result write_copy(void *data) {
    recovery_job *j = data;
    problem *why = &j->job.why;
    return step_done_if(!j->copy.file.text[0] || ((j->in_place.is_done || write_whole(j, why)) &&
                                                  (!j->was_spent || write_origin(&j->copy, why))));
}

static void destroy_job(void *data) {
    recovery_job *j = data;
    snapshot_destroy(&j->document);
    sward_buffer_destroy(&j->content);
    in_place_destroy(&j->in_place);
}

/* It is tried again and again, so the user is told once. */
static void complain(recovery *r, workspace *ws, const problem *why) {
    if (!r->has_complained)
        workspace_tell(ws, true, "%s, so a crash now would lose your latest edits", why->text);
    r->has_complained = true;
}

static void finish_job(recovery *r, workspace *ws) {
    recovery_job *j = r->job;
    recovery_slot *slot = &r->slots[r->last_scene];
    if (j && job_finish(&j->job) && j->copy.file.text[0]) {
        slot->is_written = true;
        slot->is_spent = false;
        slot->state = j->state;
        r->has_complained = false;
    } else if (j && j->job.state == JOB_FAILED && j->copy.file.text[0] && ws) {
        complain(r, ws, &j->job.why);
    }
    if (j)
        slot->base = j->in_place.base;
    job_release((job *)j);
    r->job = NULL;
}

static void start_job(recovery *r, workbench *w, size_t id) {
    static const job_type type = {
        sizeof(recovery_job),
        {{ON_WORKER, update_copy}, {ON_WORKER, encode}, {ON_WORKER, write_copy}},
        destroy_job};
    const recovery_slot *slot = &r->slots[id];
    document *d = w->slots[id].scene.document;
    recovery_job *j = job_create(&type);
    problem why;
    if (!j || !d->type->snapshot(d, w->workspace, slot->copy.file.text, true, &j->document)) {
        job_release((job *)j);
        if (!PROBLEM_MEMORY(&why) && slot->copy.file.text[0])
            complain(r, w->workspace, &why);
        return;
    }
    j->job.progress.is_on_terminal = false;
    j->state = document_state(d, w->workspace);
    j->copy = slot->copy;
    j->is_first = !slot->is_written;
    j->was_spent = slot->is_spent;
    j->in_place = (in_place_save){slot->base, document_base_key(d), .is_done = false};
    r->job = j;
    r->last_scene = id;
    job_start(&j->job, &w->jobs);
}

/* With `keeps_base`, the next copy of that document need not write its base again. */
static void drop_copy(recovery *r, workbench *w, size_t id, bool keeps_base) {
    recovery_slot *slot = &r->slots[id];
    if (r->job && r->last_scene == id) {
        job_cancel(&r->job->job);
        finish_job(r, w->workspace);
    }
    if (keeps_base && slot->base.key &&
        slot->base.key == document_base_key(w->slots[id].scene.document) &&
        mark_spent(&slot->copy)) {
        *slot = (recovery_slot){slot->copy, .is_spent = true, .base = slot->base};
        slot->copy.origin = (document_file){0};
    } else {
        remove_copy(&slot->copy);
        *slot = (recovery_slot){0};
    }
}

/* A document that replaces another has seen to that one's rescue. */
static bool is_needed(const recovery_slot *slot, document *d, const workspace *ws) {
    const document_file *origin = &slot->copy.origin;
    if (slot->is_spent && slot->base.key != document_base_key(d))
        return false;
    return !origin->is_open ||
           (document_is_at_risk(d, ws) && origin->content_key == d->file.content_key &&
            !strcmp(origin->name.text, d->file.name.text));
}

void recovery_settle(recovery *r, workbench *w, bool discards) {
    for (size_t id = 0; id < scene_count; id++)
        if (discards || !is_needed(&r->slots[id], w->slots[id].scene.document, w->workspace))
            drop_copy(r, w, id, !discards);
}

static bool is_copy_behind(const recovery *r, workbench *w, size_t id) {
    const recovery_slot *slot = &r->slots[id];
    document *d = w->slots[id].scene.document;
    return document_is_at_risk(d, w->workspace) &&
           !(slot->is_written && slot->state == document_state(d, w->workspace));
}

static void start_copy(recovery *r, workbench *w, size_t id, bool is_behind) {
    recovery_slot *slot = &r->slots[id];
    const document *d = w->slots[id].scene.document;
    if (slot->is_spent)
        slot->copy.origin = d->file;
    problem why;
    if (is_behind && !slot->copy.file.text[0] && !begin_copy(d, &slot->copy, &why))
        complain(r, w->workspace, &why);
    else
        start_job(r, w, id);
}

static void follow_scene(recovery *r, workbench *w, size_t id, double time) {
    recovery_slot *slot = &r->slots[id];
    document *d = w->slots[id].scene.document;
    const bool is_behind = is_copy_behind(r, w, id);
    slot->behind_since = !is_behind ? 0 : slot->behind_since > 0 ? slot->behind_since : time;
    const bool is_due =
        is_behind ? time >= slot->behind_since + FIRST_WAIT
                  : d && d->type->is_cold && d->type->is_cold(d) && !slot->copy.file.text[0];
    if (!is_due || time < slot->next_start)
        return;
    slot->next_start = is_behind ? time + PERIOD : time;
    start_copy(r, w, id, is_behind);
}

void recovery_follow(recovery *r, workbench *w, double now) {
    if (!r->is_on || (r->job && r->job->job.state == JOB_RUNNING))
        return;
    finish_job(r, w->workspace);
    recovery_settle(r, w, false);
    const bool is_wanted = settings_index(w->context.settings, &SET_RECOVERY);
    const size_t last = r->last_scene; /* they take turns, so a slow one starves no other */
    for (size_t i = 1; is_wanted && i <= scene_count && !r->job; i++)
        follow_scene(r, w, (last + i) % scene_count, now);
}

void recovery_flush(recovery *r, workbench *w) {
    if (!r->is_on)
        return;
    finish_job(r, w->workspace);
    recovery_settle(r, w, false);
    for (size_t id = 0; id < scene_count; id++) {
        if (is_copy_behind(r, w, id))
            start_copy(r, w, id, true);
        finish_job(r, w->workspace);
    }
}

/* Offering */

const char *recovery_name(const recovery_copy *copy) {
    return copy->origin.is_demo ? "a demo" : copy->origin.name.text;
}

/* The work on a file that is open comes first, and then the newest. */
static bool is_likelier(const workbench *w, const recovery_copy *a, const recovery_copy *b) {
    const recovery_copy *const both[2] = {a, b};
    disk_facts found[2];
    bool is_open[2] = {false, false};
    for (size_t i = 0; i < 2; i++) {
        if (disk_facts_of(both[i]->file.text, &found[i]))
            return i == 1;
        is_open[i] = file_is_same(both[i]->origin.name.text, workbench_file(w, w->current));
    }
    return is_open[0] != is_open[1] ? is_open[0]
                                    : found[0].stamp.modified > found[1].stamp.modified;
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
        if (!file_exists(file.text) || is_marked_spent(&left))
            remove_copy(&left);
        else if (tells)
            notice("Unsaved work on %s was kept, and can be recovered from %s",
                   recovery_name(&left), file.text);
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
               recovery_name(&r->offer));
}

recovery_copy recovery_take_offer(recovery *r) {
    const recovery_copy taken = r->offer;
    r->offer = (recovery_copy){0};
    return taken;
}

void recovery_accept(recovery *r, workbench *w, recovery_copy *copy) {
    document *d = workbench_scene(w)->document;
    workspace *ws = w->workspace;
    const file_base base = d->file.base;
    d->file = copy->origin;
    d->file.is_recovered = true;
    if (d->file.name.text[0])
        dependencies_add(&ws->read, d->file.name.text);
    resource_adopt(&d->source, &d->resources, 0, ws);
    const uint64_t state = document_state(d, ws);
    d->saved_state = ~state;
    drop_copy(r, w, w->current, false);
    r->slots[w->current] = (recovery_slot){*copy, true, .base = base, .state = state};
    *copy = (recovery_copy){0};
    find_offer(r, w, false);
}

void recovery_return(recovery *r, recovery_copy *copy) {
    if (copy->file.text[0])
        SWARD_SWAP(r->offer, *copy);
    let_go(copy);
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
    for (size_t id = 0; id < scene_count; id++)
        (r->slots[id].is_spent ? remove_copy : let_go)(&r->slots[id].copy);
    recovery_postpone(r);
}
