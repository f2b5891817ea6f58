/* Documents for the commands that draw nothing, and so have no device, watcher or frame. */
#include "app/cli/commands.h"
#include "scenes/list.h"

document *command_open(workspace *ws, size_t id, const char *file, const sward_buffer *content,
                       problem *why) {
    const document_file none = {0};
    document *d = document_create(scene_types[id]->document, scene_bit(id));
    if (!(d || PROBLEM_MEMORY(why)) ||
        !document_read(d, file, &none, (document_reading){ws, content, .is_for_export = true},
                       why)) {
        document_destroy(d);
        return NULL;
    }
    document_open_look(d, ws, &none);
    workspace_protect_shaders(ws);
    document_protect(d, ws);
    return d;
}

struct model_document *command_open_model(workspace *ws, const char *file, problem *why) {
    sward_buffer content = {0};
    size_t id = 0;
    document *d =
        scene_named("model", &id, why) && (!file || workspace_read(ws, file, &content, why))
            ? command_open(ws, id, file, file ? &content : NULL, why)
            : NULL;
    sward_buffer_destroy(&content);
    if (d)
        document_suggest(d, &ws->settings);
    return (struct model_document *)d;
}

size_t command_tracing_scene(const options *o, sward_content found) {
    size_t id = 0;
    problem ignored; /* the name has been checked */
    return (found.kind == SWARD_CONTENT_IMAGE || found.kind == SWARD_CONTENT_TEXTURE) && o->scene &&
                   scene_named(o->scene, &id, &ignored) && scene_types[id]->document->traces_images
               ? id
               : scene_count;
}

void command_close(workspace *ws, document *d) {
    for (resource *r = d && ws->read.is_watched ? d->resources : NULL; r; r = r->next)
        dependencies_merge(&ws->read, &r->files);
    ws->look = NULL;
    document_destroy(d);
}

bool command_run_job(workspace *ws, scene_job *j, problem *why) {
    if (!j)
        return PROBLEM_MEMORY(why);
    const bool is_done = job_finish(&j->job);
    *why = j->job.why;
    if (ws->read.is_watched)
        dependencies_merge(&ws->read, &j->workspace.read);
    job_release(&j->job);
    return is_done;
}
