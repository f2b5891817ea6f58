/* What takes more than a frame: opening, saving, exporting and quitting. A request is served a step
 * at a time, so that frames go on. */
#include <stdio.h>
#include <string.h>

#include "app/picture.h"
#include "app/window/internal.h"
#include "lib/base/scalar.h"
#include "platform/names.h"

#define PATIENCE 0.3 /* seconds before progress is shown */

static bool is_output(const request *r) {
    return r->kind >= REQUEST_SAVE && r->kind <= REQUEST_SCREENSHOT;
}

static void update_scene(viewer *v) {
    workbench *w = v->bench;
    if (!viewer_has_gl(v))
        return;
    gfx_window_size(&w->gfx, &w->context.viewport.width, &w->context.viewport.height);
    workbench_update(w);
}

static void follow_switch(viewer *v) {
    v->refused.image = path_of(NULL);
    v->panel.scenes = scene_bit(v->bench->current);
    v->settled.count = 0;
    update_scene(v);
    viewer_show_news(v);
}

static void switch_scene(viewer *v, size_t id) {
    scene_touch(viewer_scene(v), &v->bench->context, EDIT_RELEASE, false);
    workbench_show(v->bench, id);
    follow_switch(v);
}

/* True if the request ends here, for the user to be asked about that scene's work, or because the
 * save that they chose has failed. */
static bool is_held_up(viewer *v, const request *r, size_t id) {
    if (!r->asks || id >= scene_count || r->discarded & scene_bit(id) ||
        !document_is_at_risk(v->bench->slots[id].scene.document, v->bench->workspace))
        return false;
    if (!(r->saved & scene_bit(id))) {
        v->held_request = *r;
        v->unsaved_scene = id;
        v->command = COMMAND_ASK_UNSAVED;
    }
    return true;
}

/* Opening */

static bool begin_loading(viewer *v, const request *r, problem *why) {
    workbench *w = v->bench;
    service *now = &v->service;
    const document *d = w->slots[r->kind == REQUEST_OPEN ? w->current : r->scene].scene.document;
    if (r->kind == REQUEST_RECOVER) {
        now->recovered = recovery_take_offer(&v->recovery);
        if (!now->recovered.file.text[0])
            return PROBLEM(why, "sward: no unsaved work is on offer");
    }
    /* A page has no folder in which the user would find work that was put aside. */
    if (r->kind == REQUEST_CLOSE && v->never_quits && !r->discarded && viewer_is_unsaved(v))
        return PROBLEM(why, "sward: save or undo your work first");
    now->file = r->kind == REQUEST_RECOVER       ? now->recovered.file
                : r->kind == REQUEST_RELOAD && d ? d->file.name
                                                 : r->file;
    (r->is_new ? loader_begin_new : loader_begin)(
        &v->loader, w, now->file.text,
        (r->kind == REQUEST_OPEN && !r->has_scene) || r->kind == REQUEST_RECOVER ? ANY_SCENE
                                                                                 : r->scene,
        r->kind == REQUEST_RELOAD ? LOAD_AGAIN
        : r->kind == REQUEST_SHOW ? LOAD_FIRST
                                  : LOAD_OTHER);
    v->loader.discarded = r->discarded;
    return true;
}

static void take_recovered(viewer *v) {
    const path name = path_of(recovery_name(&v->service.recovered));
    recovery_accept(&v->recovery, v->bench, &v->service.recovered);
    follow_switch(v);
    viewer_say(v, "Recovered the work on %s. It is not saved yet.", path_name(name.text));
    answer("recovered %s", name.text);
    fflush(stdout);
}

static void take_first_tool(viewer *v) {
    scene *s = viewer_scene(v);
    const editor_type *editing = s->type->editor;
    for (size_t i = 0; s->is_drawable && i < editing->action_count; i++) {
        if (editing->actions[i].label &&
            !strcmp(editing->actions[i].label, s->document->type->first_tool)) {
            editing->act(s, &v->bench->context, i);
            return;
        }
    }
}

/* Of the scenes that can be given an image, only one would get it from its name alone. */
static bool opens_by_name(const request *r, const document *d) {
    return !r->has_scene ||
           d->type->opens((sward_content){SWARD_CONTENT_IMAGE, ""}, &(sward_buffer){0});
}

static void show_loaded(viewer *v, const request *r) {
    document *d = viewer_scene(v)->document;
    if (r->kind != REQUEST_RELOAD)
        v->last_exports[v->bench->current] = path_of(NULL);
    if (r->kind == REQUEST_RECOVER) {
        take_recovered(v);
        return;
    }
    if (r->kind == REQUEST_CLOSE)
        workbench_go_home(v->bench);
    d->file.is_recovered |= r->is_unsaved;
    if (r->is_unsaved)
        d->saved_state = ~document_state(d, v->bench->workspace);
    if (!v->is_starting && r->kind != REQUEST_SHOW && r->kind != REQUEST_RELOAD)
        v->message = (problem){0};
    v->has_failed_to_start = v->is_starting && document_failure(d);
    follow_switch(v);
    if (d->file.is_new)
        take_first_tool(v);
    else if (r->kind == REQUEST_OPEN && !d->file.is_demo && opens_by_name(r, d))
        remember_recent(&v->remembered, d->file.name.text);
}

/* A reload's failure stays on show until the file is mended, as its resource's problem. */
static void tell_of_failure(viewer *v, const request *r, const problem *why) {
    const char *file = r->file.text[0] ? r->file.text : v->service.file.text;
    if (why->text[0])
        v->loader.failure = *why;
    problem_blame(&v->loader.failure, *file ? file : "sward");
    if (why->text[0] && !r->is_quiet)
        problem_print(&v->loader.failure);
    if (!r->is_quiet && r->kind != REQUEST_RELOAD) {
        v->bench->workspace->news = v->loader.failure;
        v->bench->workspace->news_is_bad = true;
    }
    v->without_demo |= r->kind == REQUEST_SHOW ? scene_bit(r->scene) : 0;
    v->has_failed_to_start = v->is_starting;
}

static bool serve_loading(viewer *v, const request *r) {
    problem why;
    if (r->kind == REQUEST_SHOW &&
        (v->bench->slots[r->scene].scene.document || v->without_demo & scene_bit(r->scene))) {
        switch_scene(v, r->scene);
        return true;
    }
    if (is_held_up(v, r,
                   r->kind == REQUEST_OPEN && !r->has_scene ? loader_scene(&v->loader) : r->scene))
        return true;
    const bool has_begun = v->service.has_begun || begin_loading(v, r, &why);
    v->service.has_begun = true;
    const step_result result = has_begun ? loader_step(&v->loader, v->bench, &why) : STEP_FAILED;
    if (result == STEP_DONE)
        show_loaded(v, r);
    else if (result == STEP_FAILED)
        tell_of_failure(v, r, &why);
    return result != STEP_WAITING;
}

/* Writing */

path viewer_usual_export(const viewer *v) {
    const scene *s = viewer_scene(v);
    const char *const *extensions = s->type->exports->extensions;
    const path stem = document_stem(s->document);
    if (v->last_exports[v->bench->current].text[0])
        return v->last_exports[v->bench->current];
    return file_free_name(stem.text,
                          path_has_any_extension("x.glb", extensions) ? ".glb" : extensions[0]);
}

static scene_job *begin_export(const scene *s, const workspace *ws, const path *file,
                               problem *why) {
    if (!scene_check_export(s->type, file->text, why))
        return NULL;
    scene_job *j = s->type->exports->begin(s->document, ws, file->text);
    return j || PROBLEM_MEMORY(why) ? j : NULL;
}

static scene_job *begin_output(workbench *w, request_kind kind, path *file, problem *why) {
    const scene *s = workbench_scene(w);
    workbench_protect(w);
    if ((!s->document || (kind == REQUEST_SAVE && !s->document->type->extension)) &&
        !PROBLEM(why, "sward: there is nothing to save"))
        return NULL;
    if (kind == REQUEST_SAVE)
        return save_begin(s->document, w->workspace, file, why);
    if (kind == REQUEST_EXPORT)
        return begin_export(s, w->workspace, file, why);
    *file = file->text[0] ? *file : picture_free_name();
    return path_has_extension(file->text, ".png") ||
                   PROBLEM(why, "%s: pictures are written as .png", file->text)
               ? picture_begin(w, file->text, why)
               : NULL;
}

/* If an image was withheld, the user is asked about it. */
static void report_output(viewer *v, const request *r, bool is_written, const problem *why) {
    workspace *ws = v->bench->workspace;
    viewer_report_saved(v, v->service.file.text, is_written, why);
    v->refused = (refused_output){ws->withheld, *r};
    if (ws->withheld.text[0])
        v->message = (problem){0};
    ws->withheld = path_of(NULL);
}

static void end_output(viewer *v, const request *r) {
    workbench *w = v->bench;
    scene_job *j = v->service.job;
    if (j->job.state != JOB_RUNNING) /* as one that has just been cancelled still is */
        workspace_take_news(w->workspace, &j->workspace);
    if (r->kind == REQUEST_SAVE) {
        save_end(j, w->slots[v->service.scene].scene.document, w->workspace);
        recovery_settle(&v->recovery, w, false);
    }
    if (r->kind == REQUEST_SAVE && j->job.state == JOB_DONE)
        remember_recent(&v->remembered, v->service.file.text);
    if (r->kind == REQUEST_EXPORT && !r->is_aside && j->job.state == JOB_DONE)
        v->last_exports[v->service.scene] = v->service.file;
    if (j->job.state == JOB_DONE || j->job.state == JOB_FAILED)
        report_output(v, r, j->job.state == JOB_DONE, &j->job.why);
}

/* It waits for the picture, so that what is written is what the settings ask for. */
static bool serve_output(viewer *v, const request *r) {
    workbench *w = v->bench;
    service *now = &v->service;
    if (!now->has_begun) {
        if (r->kind != REQUEST_EXPORT) /* a picture or a stored camera has no controls over it */
            w->context.viewport.covered = (margins){0};
        update_scene(v);
        now->is_held = v->holds_exports && r->kind != REQUEST_SAVE && !now->is_released &&
                       !w->context.is_building;
        if (now->is_held || w->context.is_building ||
            (r->kind == REQUEST_SCREENSHOT && w->context.is_refining))
            return false;
        problem why;
        *now = (service){true, r->file, .scene = w->current};
        if (r->kind == REQUEST_EXPORT && !r->file.text[0] && viewer_scene(v)->document)
            now->file = viewer_usual_export(v);
        now->job = begin_output(w, r->kind, &now->file, &why);
        w->context.viewport.covered = v->covered;
        if (now->job)
            job_start(&now->job->job, &w->jobs);
        else
            report_output(v, r, false, &why);
    }
    if (now->job && now->job->job.state == JOB_RUNNING)
        return false;
    if (now->job)
        end_output(v, r);
    return true;
}

/* Quitting */

/* Names all of the scenes' work as it is now. Never 0. */
static uint64_t key_of_work(viewer *v) {
    workbench *w = v->bench;
    uint64_t key = shader_files_at_risk(&v->shader_editor.files);
    for (size_t id = 0; id < scene_count; id++) {
        document *d = w->slots[id].scene.document;
        if (document_is_unsaved(d, w->workspace))
            key = sward_mix_key(sward_mix_key(key, d->file.content_key),
                                document_state(d, w->workspace));
    }
    return key | 1;
}

/* If the work can be kept nowhere, the window stays, until asked again about the same work. */
static bool serve_quit(viewer *v, const request *r) {
    workbench *w = v->bench;
    service *now = &v->service;
    problem why;
    shader_files *shaders = &v->shader_editor.files;
    if (!now->has_begun && r->asks && !(r->discarded & REQUEST_SHADERS) &&
        shader_files_at_risk(shaders)) {
        v->held_request = *r;
        v->command = COMMAND_ASK_SHADERS;
        return true;
    }
    for (size_t i = 0; !now->has_begun && i < scene_count; i++)
        if (is_held_up(v, r, (w->current + i) % scene_count))
            return true;
    for (size_t id = 0; !now->has_begun && id < scene_count; id++)
        if (r->discarded & scene_bit(id))
            document_discard(w->slots[id].scene.document, w->workspace);
    if (!now->has_begun && r->discarded & REQUEST_SHADERS)
        shader_files_discard(shaders);
    now->has_begun = true;
    for (; now->scene < scene_count; now->scene++) {
        const step_result result = rescue_step(&now->rescue, w->slots[now->scene].scene.document,
                                               w->workspace, &w->jobs, &why);
        if (result == STEP_WAITING)
            return false;
        if (result == STEP_FAILED && !now->first_loss.text[0])
            now->first_loss = why;
        now->rescue = (rescue){0};
    }
    if (!shader_files_rescue(shaders, w->workspace, &why) && !now->first_loss.text[0])
        now->first_loss = why;
    v->has_quit = !now->first_loss.text[0];
    if (v->has_quit)
        return true;
    const uint64_t work = key_of_work(v);
    v->has_quit = work == v->warned_work;
    v->warned_work = work;
    problem_set(&why, "%s. Save it elsewhere, or quit again to lose it.", now->first_loss.text);
    if (v->has_quit)
        recovery_settle(&v->recovery, w, true);
    else
        viewer_complain(v, &why);
    return true;
}

/* The queue */

static void drop_request(viewer *v, size_t index) {
    if (index == 0) {
        loader_cancel(&v->loader);
        job_release((job *)v->service.job);
        rescue_destroy(&v->service.rescue);
        recovery_return(&v->recovery, &v->service.recovered);
        v->service = (service){0};
        v->is_starting = false;
    }
    request *r = &v->requests.items[index];
    memmove(r, r + 1, (--v->requests.count - index) * sizeof *r);
    v->wants_frame = true;
}

static void enqueue(viewer *v, request wanted) {
    problem why;
    if (!SWARD_PUSH(v->requests, wanted) && !PROBLEM_MEMORY(&why))
        tell_of_failure(v, &wanted, &why);
}

static void serve_requests(viewer *v) {
    while (v->requests.count && !v->has_quit && !v->has_failed_to_start) {
        const request r = v->requests.items[0];
        const bool has_ended = r.kind == REQUEST_QUIT ? serve_quit(v, &r)
                               : !viewer_has_gl(v)    ? false
                               : is_output(&r)        ? serve_output(v, &r)
                                                      : serve_loading(v, &r);
        if (!has_ended)
            return;
        drop_request(v, 0);
    }
}

static void note_settings(viewer *v) {
    const settings *all = v->bench->context.settings;
    v->settled.count = SWARD_RESERVE(v->settled, all->count) ? all->count : 0;
    for (size_t i = 0; i < v->settled.count; i++)
        v->settled.items[i] =
            (settled_value){all->items[i].value, all->items[i].is_set, all->items[i].is_from_start};
}

/* Art that cannot be read would otherwise stay chosen, and keep other files from opening. */
static void end_art_trial(viewer *v) {
    workspace *ws = v->bench->workspace;
    const document *d = viewer_scene(v)->document;
    const problem *why = d ? document_failure(d) : NULL;
    if (why) {
        ws->news = *why;
        ws->news_is_bad = true;
    }
    for (size_t i = 0; why && i < v->settled.count; i++) {
        setting *each = &ws->settings.items[i];
        if (each->kind == SETTING_FILE) {
            each->value = v->settled.items[i].value;
            each->is_set = v->settled.items[i].is_set;
        }
    }
    v->is_trying_art = v->bench->is_adjusting = false; /* only now is it a step of undo */
    update_scene(v);
}

void viewer_serve(viewer *v) {
    workbench *w = v->bench;
    serve_requests(v);
    if (!v->requests.count && !v->has_quit && !v->has_failed_to_start) {
        if (!viewer_scene(v)->document && !(v->without_demo & scene_bit(w->current)))
            enqueue(v, (request){REQUEST_SHOW, .scene = w->current});
        else if (workbench_take_stale_source(w))
            enqueue(v, (request){REQUEST_RELOAD, .scene = w->current});
        serve_requests(v);
    }
    update_scene(v);
    if (v->is_trying_art && !w->context.is_building && !v->is_context_lost)
        end_art_trial(v);
    if (!w->context.is_building)
        note_settings(v);
}

void viewer_request(viewer *v, request wanted) {
    v->wants_frame = true;
    enqueue(v, wanted);
    if (v->requests.count == 1)
        serve_requests(v);
}

/* An output that has yet to begin is of the scene on show, so the switch waits behind it. */
void viewer_show_scene(viewer *v, size_t id) {
    bool must_wait = !v->bench->slots[id].scene.document;
    for (size_t i = 0; i < v->requests.count; i++)
        must_wait |= v->requests.items[i].kind == REQUEST_SHOW ||
                     (is_output(&v->requests.items[i]) && (i || !v->service.has_begun));
    v->wants_frame = true;
    if (must_wait)
        viewer_request(v, (request){REQUEST_SHOW, .scene = id});
    else
        switch_scene(v, id);
}

static void ask_for(viewer *v, request_kind kind, const char *file) {
    viewer_request(v, (request){kind, v->bench->current, .file = path_of(file)});
}

void viewer_open(viewer *v, const char *file) {
    ask_for(v, REQUEST_OPEN, file);
}

void viewer_close(viewer *v, const char *nothing) {
    ask_for(v, REQUEST_CLOSE, nothing);
}

void viewer_save_work(viewer *v, const char *file) {
    ask_for(v, REQUEST_SAVE, file);
}

void viewer_export(viewer *v, const char *file) {
    ask_for(v, REQUEST_EXPORT, file);
}

void viewer_screenshot(viewer *v, const char *file) {
    ask_for(v, REQUEST_SCREENSHOT, file);
}

bool viewer_is_waiting(const viewer *v) {
    return viewer_is_busy(v) && v->busy_since > 0 && v->last_step - v->busy_since > PATIENCE;
}

bool viewer_is_locked(const viewer *v) {
    return !viewer_scene(v)->is_drawable || v->loader.is_built || v->service.rescue.job;
}

/* Cancelling */

/* The camera and the uniforms rebuild nothing, so they stay. */
static void restore_settings(viewer *v) {
    const settings *all = v->bench->context.settings;
    for (size_t i = 0; i < v->settled.count; i++) {
        setting *each = &all->items[i];
        const settled_value *was = &v->settled.items[i];
        if (!each->definition || each->flags & SETTING_OF_CAMERA)
            continue;
        each->value = was->value;
        each->is_set = was->is_set;
        each->is_from_start = was->is_from_start;
    }
}

bool viewer_cancel(viewer *v) {
    const request *first = v->requests.count ? v->requests.items : NULL;
    scene_job *writing = v->service.job;
    if (!viewer_is_busy(v))
        return false;
    if (writing && !job_cancel(&writing->job))
        return true; /* its files are being written, and it is all but done */
    if (writing)
        end_output(v, first);
    if (first) {
        const bool was_all = first->kind == REQUEST_SHOW && !viewer_scene(v)->document;
        v->without_demo |= was_all ? scene_bit(first->scene) : 0;
        problem_set(&v->loader.failure, "It was cancelled");
        drop_request(v, 0);
    } else {
        restore_settings(v);
        update_scene(v);
        scene_cancel(viewer_scene(v));
    }
    viewer_say(v, "Cancelled");
    notice("Cancelled");
    return true;
}

/* What was being opened is of no more use. Asked twice, it does not wait for an export either. */
static void quit(viewer *v, bool asks) {
    v->has_quit |= v->is_suspended; /* no job runs, so the work is put aside after the last step */
    if (v->never_quits || v->is_suspended)
        return;
    bool is_asked_again = false;
    for (size_t i = v->requests.count; i-- > 0;) {
        request *r = &v->requests.items[i];
        r->asks &= asks;
        is_asked_again |= r->kind == REQUEST_QUIT;
        if (r->kind < REQUEST_SAVE &&
            (i + 1 == v->requests.count || v->requests.items[i + 1].kind == REQUEST_QUIT))
            drop_request(v, i);
    }
    if (!is_asked_again)
        viewer_request(v, (request){REQUEST_QUIT, .asks = asks});
    else if (v->requests.items[0].kind == REQUEST_EXPORT)
        viewer_cancel(v);
}

void viewer_quit(viewer *v) {
    quit(v, false);
}

void viewer_ask_to_quit(viewer *v) {
    quit(v, true);
}

void viewer_finish_save(viewer *v) {
    if (v->service.job && v->requests.items[0].kind == REQUEST_SAVE) {
        job_finish(&v->service.job->job);
        end_output(v, v->requests.items);
        drop_request(v, 0);
    }
}

void viewer_finish_saving(viewer *v) {
    viewer_finish_save(v);
    while (v->requests.count)
        drop_request(v, 0);
}

bool viewer_put_work_aside(viewer *v, problem *why) {
    viewer_finish_saving(v);
    const bool are_shaders_safe =
        shader_files_rescue(&v->shader_editor.files, v->bench->workspace, why);
    const bool is_safe = workbench_rescue(v->bench, why) && are_shaders_safe;
    recovery_settle(&v->recovery, v->bench, false);
    return is_safe;
}

ui_progress viewer_progress(const viewer *v) {
    static const char *const verbs[] = {
        [REQUEST_OPEN] = "Opening",           [REQUEST_SHOW] = "Opening the demo",
        [REQUEST_CLOSE] = "Opening the demo", [REQUEST_RELOAD] = "Reloading",
        [REQUEST_RECOVER] = "Recovering",     [REQUEST_SAVE] = "Saving",
        [REQUEST_EXPORT] = "Exporting",       [REQUEST_SCREENSHOT] = "Saving",
        [REQUEST_QUIT] = "Quitting"};
    ui_progress shown = {.percent = PROGRESS_UNKNOWN};
    job *j = (job *)v->service.job;
    for (job *each = v->bench->jobs.first; each && !v->service.job; each = each->next)
        if (each->title[0] && !each->is_released && (!j || !atomic_load(&j->progress.step)))
            j = each;
    if (j) {
        shown.step = atomic_load(&j->progress.step);
        shown.step = shown.step || !v->service.has_begun ? shown.step : j->title;
        shown.percent = atomic_load(&j->progress.percent);
    }
    if (v->service.has_begun)
        snprintf(shown.title, sizeof shown.title, "%s %.200s", verbs[v->requests.items[0].kind],
                 path_name(v->service.file.text));
    else if (v->service.is_held && v->requests.items[0].kind == REQUEST_EXPORT)
        snprintf(shown.title, sizeof shown.title, "Fetching the lossless art");
    else if (j)
        snprintf(shown.title, sizeof shown.title, "%s", j->title);
    return shown;
}
