#include "core/resource.h"

#include <stdio.h>
#include <string.h>

#include "core/scene.h"

/* Seconds for which a job that is out of date may still finish, so that a slider shows as it moves.
 */
#define PATIENCE 0.25

void resource_list(resource *r, resource **list) {
    if (r->is_listed)
        return;
    while (*list)
        list = &(*list)->next;
    *list = r;
    r->is_listed = true;
}

static void take_files(resource *r, workspace *ws) {
    dependencies_clear(&r->files);
    r->files = workspace_take_files(ws);
}

void resource_adopt(resource *r, resource **list, uint64_t key, workspace *ws) {
    resource_list(r, list);
    take_files(r, ws);
    r->built_key = r->asked_key = key;
    r->is_built = r->is_asked = true;
}

void resource_invalidate(resource *r) {
    r->is_built = r->is_asked = false;
}

void resource_cancel(resource *r) {
    job_release((job *)r->job);
    r->job = NULL;
}

bool resource_settle(resource *r, bool succeeded, const problem *why) {
    r->problem = succeeded ? (problem){0} : *why;
    r->is_warning = false;
    if (!succeeded)
        problem_print(why);
    return succeeded;
}

void resource_warn(resource *r, const problem *why) {
    if (why->text[0] && strcmp(r->problem.text, why->text) != 0)
        problem_print(why);
    r->problem = *why;
    r->is_warning = true;
}

static void take_result(resource *r, const resource_type *type, scene *s, context *c) {
    scene_job *j = r->job;
    workspace_take_news(c->workspace, &j->workspace);
    if (j->job.state == JOB_FAILED) {
        resource_settle(r, false, &j->job.why);
        dependencies_merge(&r->files, &j->workspace.read);
    } else if (j->job.state == JOB_DONE && type->install(j, s, c)) {
        resource_warn(r, &j->warning);
        take_files(r, &j->workspace);
        r->built_key = r->asked_key;
        r->is_built = r->is_asked;
    } else if (j->job.state == JOB_DONE) {
        r->is_asked = false;
    }
    resource_cancel(r);
}

static void start(resource *r, const resource_type *type, scene *s, const context *c) {
    problem why;
    r->job = scene_job_create(&type->job, c->workspace);
    if (r->job)
        r->job->resource = r;
    if (r->job && (!type->prepare || type->prepare(r->job, s, c))) {
        snprintf(r->job->job.title, sizeof r->job->job.title, "%s", type->title);
        job_start(&r->job->job, c->jobs);
    } else {
        resource_cancel(r);
        resource_settle(r, PROBLEM_MEMORY(&why), &why);
    }
}

void resource_update(resource *r, const resource_type *type, uint64_t key, scene *s, context *c) {
    resource_list(r, &s->document->resources);
    if (r->job && r->job->job.state != JOB_RUNNING) {
        take_result(r, type, s, c);
        c->needs_update = true; /* the caller's keys may count on what has changed */
        return;
    }
    const bool is_as_built = r->is_built && key == r->built_key;
    const bool waits = !is_as_built && r->job && job_age(&r->job->job) < PATIENCE;
    if ((!r->is_asked || key != r->asked_key) && !waits) {
        resource_cancel(r);
        r->asked_key = key;
        r->is_asked = true;
        if (!is_as_built)
            start(r, type, s, c);
        else if (resource_has_failed(r))
            resource_settle(r, true, NULL);
    }
    c->is_building |= r->job != NULL;
}

void resources_destroy(resource *first) {
    for (resource *r = first; r; r = r->next) {
        resource_cancel(r);
        dependencies_clear(&r->files);
    }
}
