#include "app/loader.h"

#include <assert.h>
#include <stdio.h>

#include "platform/clock.h"
#include "platform/names.h"

typedef struct read_job {
    scene_job base;
    path file;
    size_t id;
    bool is_new, is_untitled;
    document_file previous[MOST_SCENES];
    bool (*link_files)(const document *d, const workspace *ws);
    document *document;
} read_job;

static bool parse(read_job *j, const sward_buffer *content) {
    problem *why = &j->base.job.why;
    assert(j->id < MOST_SCENES);
    j->document = document_create(scene_types[j->id]->document, scene_bit(j->id));
    return (j->document || PROBLEM_MEMORY(why)) &&
           document_read(j->document, content ? j->file.text : NULL, &j->previous[j->id],
                         (document_reading){&j->base.workspace, .content = content}, why);
}

static step_result read_file(void *data) {
    read_job *j = data;
    workspace *ws = &j->base.workspace;
    problem *why = &j->base.job.why;
    const char *file = j->file.text;
    sward_buffer content = {0};
    progress_step(ws->progress, "Reading");
    const bool is_read =
        (j->is_new ? scene_types[j->id]->document->write_blank(&content) || PROBLEM_MEMORY(why)
                   : !*file || workspace_read(ws, file, &content, why)) &&
        (j->id < scene_count ||
         scene_for_file(file, document_sniff(file, &content), &content, &j->id, why)) &&
        parse(j, *file ? &content : NULL);
    sward_buffer_destroy(&content);
    if (is_read) {
        j->document->file.is_new = j->is_new;
        j->document->file.is_untitled = j->is_untitled;
    }
    if (!is_read || !j->link_files || !j->link_files(j->document, ws))
        return step_done_if(is_read);
    document_destroy(j->document);
    j->document = NULL;
    return STEP_AGAIN;
}

static step_result complete(void *data) {
    read_job *j = data;
    return document_complete(j->document, &j->base.workspace, &j->base.job.why);
}

static void destroy(void *data) {
    document_destroy(((read_job *)data)->document);
}

static document_file file_of(const workbench *w, size_t id) {
    const document *d = w->slots[id].scene.document;
    return d ? d->file : (document_file){0};
}

static void begin(loader *l, workbench *w, const char *file, size_t id, load_kind kind,
                  bool is_new) {
    static const job_type type = {
        sizeof(read_job), {{ON_WORKER, read_file}, {ON_WORKER, complete}}, destroy};
    read_job *j = scene_job_create(&type, w->workspace);
    *l = (loader){kind, id, .job = j};
    if (!j)
        return;
    const document_type *unnamed = *file ? NULL : scene_types[id]->document;
    j->file = unnamed && is_new          ? file_free_name("untitled", unnamed->extension)
              : unnamed && unnamed->demo ? path_join(w->workspace->assets.text, unnamed->demo)
                                         : path_of(file);
    j->is_new = is_new;
    j->is_untitled = is_new && unnamed;
    j->id = id;
    j->link_files = w->link_files;
    for (size_t i = 0; i < scene_count; i++)
        j->previous[i] = file_of(w, i);
    snprintf(j->base.job.title, sizeof j->base.job.title, "Reading");
    job_start(&j->base.job, &w->jobs);
}

void loader_begin(loader *l, workbench *w, const char *file, size_t id, load_kind kind) {
    begin(l, w, file, id, kind, false);
}

void loader_begin_new(loader *l, workbench *w, const char *file, size_t id, load_kind kind) {
    begin(l, w, file, id, kind, true);
}

size_t loader_scene(const loader *l) {
    return l->job && l->job->base.job.state == JOB_DONE ? l->job->id : ANY_SCENE;
}

static bool blame_file(const read_job *j, problem *why) {
    *why = j->base.job.why;
    return problem_blame(why, j->file.text[0] ? j->file.text : "sward");
}

static step_result take_document(loader *l, workbench *w, problem *why) {
    read_job *j = l->job;
    if (!j)
        return step_done_if(PROBLEM_MEMORY(why));
    if (j->base.job.state != JOB_DONE)
        return j->base.job.state == JOB_RUNNING ? STEP_WAITING : step_done_if(blame_file(j, why));
    l->id = j->id;
    const scene *old = &w->slots[l->id].scene;
    const bool has_room = scene_create(&l->fresh, old->type, j->document);
    j->document = NULL;
    if (has_room && l->kind == LOAD_AGAIN && old->is_framed && old->type->view->keep_framing) {
        old->type->view->keep_framing(l->fresh.view, old->view);
        l->fresh.is_framed = true;
    }
    return step_done_if(has_room || PROBLEM_MEMORY(why));
}

/* With the settings as they will be once it is shown. */
static step_result build(loader *l, workbench *w, problem *why) {
    document *d = l->fresh.document;
    const document_file previous = file_of(w, l->id);
    workspace preview;
    context c = w->context;
    c.workspace = &preview;
    c.settings = &preview.settings;
    const bool has_room = workspace_copy(w->workspace, &preview);
    if (has_room) {
        document_leave_settings(d, &previous, c.settings);
        look_preview(&d->look, c.settings, document_opening(d, &previous));
        scene_update(&l->fresh, &c);
        workspace_take_news(&l->job->base.workspace, &preview);
    }
    workspace_destroy(&preview);
    if (!has_room)
        return step_done_if(PROBLEM_MEMORY(why));
    return c.is_building ? STEP_WAITING : step_done_if(l->fresh.is_drawable);
}

static step_result advance(loader *l, workbench *w, problem *why) {
    step_result result = l->fresh.document ? STEP_DONE : take_document(l, w, why);
    if (result == STEP_DONE && !l->is_built)
        result = build(l, w, why);
    if (result != STEP_DONE)
        return result;
    if (!l->is_built && (l->kind != LOAD_AGAIN || l->id == w->current))
        scene_touch(workbench_scene(w), &w->context, EDIT_RELEASE, false);
    l->is_built = true;
    if (l->discarded & scene_bit(l->id))
        return STEP_DONE;
    return rescue_step(&l->rescue, w->slots[l->id].scene.document, w->workspace, &w->jobs, why);
}

/* It is tried again when any file changes that this reading asked for. */
static void keep_failure(const loader *l, resource *source, const problem *cause) {
    document *fresh = l->fresh.document ? l->fresh.document : l->job ? l->job->document : NULL;
    source->problem = *cause;
    source->is_warning = false;
    for (resource *r = fresh ? fresh->resources : NULL; r; r = r->next)
        dependencies_merge(&source->files, &r->files);
    if (l->job)
        dependencies_merge(&source->files, &l->job->base.workspace.read);
}

static void install(loader *l, workbench *w) {
    workspace *ws = w->workspace;
    if (!ws->news.text[0] || l->job->base.workspace.news_is_bad)
        workspace_take_news(ws, &l->job->base.workspace);
    const size_t shown = w->current;
    workbench_install(w, l->id, &l->fresh);
    if (l->kind == LOAD_AGAIN)
        workbench_show(w, shown);
    if (l->kind == LOAD_OTHER)
        workbench_reset_camera(w);
}

step_result loader_step(loader *l, workbench *w, problem *why) {
    *why = (problem){0};
    const step_result result = advance(l, w, why);
    if (result == STEP_WAITING)
        return result;
    if (result == STEP_DONE) {
        install(l, w);
    } else {
        const problem *printed =
            why->text[0] || !l->fresh.document ? NULL : document_failure(l->fresh.document);
        l->failure = printed ? *printed : *why;
        if (l->kind == LOAD_AGAIN)
            keep_failure(l, &w->slots[l->id].scene.document->source, &l->failure);
    }
    loader_cancel(l);
    return result;
}

step_result loader_wait(loader *l, workbench *w, double deadline, problem *why) {
    step_result result = STEP_WAITING;
    while ((result = loader_step(l, w, why)) == STEP_WAITING && clock_seconds() < deadline)
        jobs_serve(&w->jobs);
    return result;
}

bool loader_check_file(loader *l, problem *why) {
    return !l->job || job_finish(&l->job->base.job) || blame_file(l->job, why);
}

void loader_cancel(loader *l) {
    job_release((job *)l->job);
    rescue_destroy(&l->rescue);
    scene_close(&l->fresh);
    *l = (loader){.failure = l->failure};
}
