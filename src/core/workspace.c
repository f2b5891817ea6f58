#include "core/workspace.h"

#include <stdarg.h>
#include <stdio.h>

#include "lib/formats/image/image_file.h"
#include "lib/formats/image/texture_file.h"

bool workspace_copy(const workspace *ws, workspace *copy) {
    *copy = (workspace){.arguments = ws->arguments,
                        .layers = ws->layers,
                        .assets = ws->assets,
                        .read.is_watched = ws->read.is_watched,
                        .is_web_page = ws->is_web_page};
    for (size_t i = 0; i < ws->allowed.count; i++)
        if (!SWARD_PUSH(copy->allowed, ws->allowed.items[i]))
            return false;
    return settings_copy(&ws->settings, &copy->settings);
}

void workspace_take_news(workspace *ws, const workspace *copy) {
    if (copy->withheld.text[0])
        ws->withheld = copy->withheld;
    if (!copy->news.text[0])
        return;
    ws->news = copy->news;
    ws->news_is_bad = copy->news_is_bad;
}

void workspace_destroy(workspace *ws) {
    settings_destroy(&ws->settings);
    dependencies_clear(&ws->read);
    dependencies_clear(&ws->inputs);
    dependencies_clear(&ws->in_use);
    sward_free(ws->allowed.items);
    *ws = (workspace){0};
}

void workspace_tell(workspace *ws, bool is_bad, const char *format, ...) {
    va_list values;
    va_start(values, format);
    vsnprintf(ws->news.text, sizeof ws->news.text, format, values);
    va_end(values);
    ws->news_is_bad = is_bad;
    problem_print(&ws->news);
}

const char *workspace_file(const workspace *ws, setting_id id, const option *o) {
    const setting *s = settings_at(&ws->settings, id);
    if (!s->is_set)
        return argument_of(ws->arguments, o);
    return setting_names_path(s, s->value.text) ? s->value.text : NULL;
}

void workspace_remark_on_texture(workspace *ws, const char *name, const sward_buffer *content,
                                 bool uses_one_layer) {
    sward_remark remark;
    if (sward_texture_remark(content->items, content->count, !settings_know_flip(&ws->settings),
                             uses_one_layer, &remark))
        workspace_tell(ws, false, "%s: %s", name, remark.text);
}

bool workspace_read_quietly(workspace *ws, const char *name, sward_buffer *content, problem *why) {
    dependencies_add(&ws->read, name);
    return file_read(name, content, why);
}

bool workspace_read(workspace *ws, const char *name, sward_buffer *content, problem *why) {
    const size_t known = ws->read.files.count;
    if (!workspace_read_quietly(ws, name, content, why))
        return false;
    if (ws->read.files.count > known)
        workspace_remark_on_texture(ws, name, content, true);
    return true;
}

static bool read_image(workspace *ws, const char *name, sward_purpose purpose, sward_image *image,
                       problem *why) {
    sward_buffer content;
    sward_error error;
    *image = (sward_image){0};
    if (!workspace_read(ws, name, &content, why))
        return false;
    const bool read = sward_image_read_for(purpose, content.items, content.count,
                                           settings_flip(&ws->settings), image, &error);
    sward_buffer_destroy(&content);
    return read || PROBLEM_IN_FILE(why, name, &error);
}

bool workspace_read_image(workspace *ws, const char *name, sward_image *image, problem *why) {
    return read_image(ws, name, SWARD_FOR_COLOUR, image, why);
}

bool workspace_read_data(workspace *ws, const char *name, sward_image *image, problem *why) {
    return read_image(ws, name, SWARD_FOR_DATA, image, why);
}

dependencies workspace_take_files(workspace *ws) {
    const dependencies files = ws->read;
    ws->read = (dependencies){.is_watched = files.is_watched};
    return files;
}

/* A name may come twice, since looking for it would take longer than checking it. */
static void append(dependencies *to, const dependencies *from) {
    to->has_missed |=
        from->has_missed || !SWARD_RESERVE(to->files, to->files.count + from->files.count);
    for (size_t i = 0; !to->has_missed && i < from->files.count; i++)
        to->files.items[to->files.count++] = from->files.items[i];
}

void workspace_protect_shaders(workspace *ws) {
    ws->in_use.files.count = 0;
    ws->in_use.has_missed = false;
    for (size_t i = 0; i < ws->shaders->shaders.count; i++)
        append(&ws->in_use, &ws->shaders->shaders.items[i].files);
}

void workspace_protect(workspace *ws, const dependencies *files) {
    append(&ws->in_use, files);
}

static void destroy_scene_job(job *j) {
    workspace_destroy(&((scene_job *)j)->workspace);
}

void *scene_job_create(const job_type *type, const workspace *ws) {
    scene_job *j = job_create(type);
    if (!j)
        return NULL;
    j->job.destroy_base = destroy_scene_job;
    if (!workspace_copy(ws, &j->workspace)) {
        job_release(&j->job);
        return NULL;
    }
    j->workspace.progress = &j->job.progress;
    return j;
}

void *output_job_create(const job_type *type, const workspace *ws) {
    scene_job *j = scene_job_create(type, ws);
    if (j) {
        append(&j->workspace.inputs, &ws->inputs);
        append(&j->workspace.inputs, &ws->in_use);
        append(&j->workspace.inputs, &ws->read);
    }
    return j;
}
