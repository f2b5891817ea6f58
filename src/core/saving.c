#include "core/saving.h"

#include <stdio.h>

#include "core/in_place.h"
#include "core/output.h"
#include "platform/names.h"
#include "platform/state.h"

typedef struct save_job {
    scene_job base;
    snapshot copy;
    path file, stem;
    const char *extension;
    sward_buffer content;
    uint64_t revision, look_key; /* of the snapshot */

    bool is_own;          /* the file is the one that the document came from */
    uint64_t content_key; /* of that, as it was last read or saved */
    in_place_save in_place;
    int32_t place; /* of a rescue */
} save_job;

static step_result encode(void *data) {
    save_job *j = data;
    return j->in_place.is_done ? STEP_DONE
                               : snapshot_step(j->copy, j->file.text, &j->content, data);
}

static void destroy(void *data) {
    save_job *j = data;
    snapshot_destroy(&j->copy);
    sward_buffer_destroy(&j->content);
    in_place_destroy(&j->in_place);
}

static bool take_snapshot(save_job *j, document *d, const workspace *ws, const char *file) {
    look_note(&d->look, ws);
    j->file = path_of(file);
    j->stem = document_stem(d);
    j->extension = d->type->extension;
    j->revision = d->type->revision(d).current;
    j->look_key = d->look.key;
    return d->type->snapshot(d, ws, file, false, &j->copy);
}

bool document_write(document *d, const workspace *ws, const char *file, sward_buffer *out,
                    problem *why) {
    static const job_type type = {sizeof(save_job), {{ON_WORKER, encode}}, destroy};
    save_job *j = job_create(&type);
    const bool written = j && take_snapshot(j, d, ws, file)
                             ? job_finish((job *)j) || (*why = j->base.job.why, false)
                             : PROBLEM_MEMORY(why);
    *out = written ? j->content : (sward_buffer){0};
    if (written)
        j->content = (sward_buffer){0};
    job_release((job *)j);
    return written;
}

/* Saving */

/* Another program may have changed the file in a way that could not be read. */
static bool keep_outside_edit(save_job *j, problem *why) {
    sward_buffer content;
    if (!file_read(j->file.text, &content, why))
        return false;
    const path copy = rescue_name(j->stem.text, j->extension, 0);
    const uint64_t hash = content_hash(&content);
    const bool is_changed = hash != j->content_key && hash != j->in_place.base.file_hash;
    const bool kept = !is_changed || file_write(copy.text, &content, why);
    if (is_changed && kept)
        workspace_tell(&j->base.workspace, false,
                       "%s had been changed elsewhere. That version is in %s", j->file.text,
                       copy.text);
    sward_buffer_destroy(&content);
    return kept;
}

static step_result save_in_place(void *data) {
    save_job *j = data;
    const step_result result = in_place_step(&j->in_place, j->copy, j->file.text, data);
    if (j->in_place.has_written)
        dependencies_add_known(&j->base.workspace.read, j->file.text, j->in_place.base.stamp,
                               j->in_place.base.file_hash);
    return result;
}

static step_result write_save(void *data) {
    save_job *j = data;
    if (j->in_place.is_done)
        return STEP_DONE;
    workspace *ws = &j->base.workspace;
    problem *why = &j->base.job.why;
    if (!job_commit(data) || (j->is_own && !keep_outside_edit(j, why)) ||
        !output_save(ws, j->file.text, &j->content, j->is_own, why))
        return STEP_FAILED;
    j->in_place.base = file_base_of(&j->content, j->in_place.key, file_stamp_of(j->file.text));
    dependencies_add(&ws->read, j->file.text);
    return STEP_DONE;
}

scene_job *save_begin(document *d, workspace *ws, path *file, problem *why) {
    static const job_type type = {
        sizeof(save_job),
        {{ON_WORKER, save_in_place}, {ON_WORKER, encode}, {ON_WORKER, write_save}},
        destroy};
    const char *extension = d->type->extension;
    const path stem = document_stem(d);
    if (!file->text[0])
        *file = d->file.is_native ? d->file.name : file_free_name(stem.text, extension);
    const bool is_own = d->file.is_native && file_is_same(file->text, d->file.name.text);
    if (!(is_own || path_has_extension(file->text, extension) ||
          PROBLEM(why, "%s: this scene's work is saved as %s", file->text, extension)) ||
        (!is_own && !output_check(ws, file->text, why)) ||
        (d->type->may_save && !d->type->may_save(d, ws, why)))
        return NULL;
    save_job *j = output_job_create(&type, ws);
    if (!j || !take_snapshot(j, d, ws, file->text)) {
        job_release((job *)j);
        (void)PROBLEM_MEMORY(why);
        return NULL;
    }
    j->is_own = is_own;
    j->content_key = d->file.content_key;
    j->in_place.base = is_own ? d->file.base : (file_base){0};
    j->in_place.key = ws->is_web_page ? 0 : document_base_key(d);
    d->is_being_saved = true;
    return &j->base;
}

/* Its file has changed, but not from outside. That may now hold either world, so no state of the
 * document counts as saved. */
static void note_failed_update(scene_job *base, document *d, workspace *ws) {
    d->file.base = ((const save_job *)base)->in_place.base;
    d->saved_state = ~document_state(d, ws);
    resource_adopt(&d->source, &d->resources, 0, &base->workspace);
}

void save_end(scene_job *base, document *d, workspace *ws) {
    const save_job *j = (const save_job *)base;
    d->is_being_saved = false;
    if (base->job.state == JOB_FAILED && j->in_place.has_written)
        note_failed_update(base, d, ws);
    if (base->job.state != JOB_DONE)
        return;
    for (size_t i = 0; !d->file.is_native && i < d->source.files.files.count; i++)
        dependencies_add(&ws->inputs, d->source.files.files.items[i].name.text);
    d->file = (document_file){j->file, true, .is_native = true,
                              .content_key = j->in_place.base.file_hash, .base = j->in_place.base};
    d->saved_state = document_state_from(d, j->revision, j->look_key);
    d->was_rescued = false;
    resource_adopt(&d->source, &d->resources, 0, &base->workspace);
    resource_settle(&d->source, true, NULL);
}

/* Rescuing */

static bool is_rescued(document *d, const workspace *ws) {
    return d->was_rescued && d->rescued_state == document_state(d, ws);
}

bool document_is_at_risk(document *d, const workspace *ws) {
    return document_is_unsaved(d, ws) && !is_rescued(d, ws);
}

void document_discard(document *d, const workspace *ws) {
    d->was_rescued = true;
    d->rescued_state = document_state(d, ws);
}

static bool needs_rescue(document *d, const workspace *ws) {
    const bool is_only_copy = d->file.is_native && !d->file.is_new && document_was_edited(d) &&
                              !file_exists(d->file.name.text);
    return (is_only_copy || document_is_unsaved(d, ws)) && !is_rescued(d, ws);
}

/* Work that holds an image from elsewhere must not lie among files that may be passed on. */
static path rescue_stem(const document *d, workspace *ws) {
    const path stem = document_stem(d);
    const path withheld = ws->withheld;
    problem ignored;
    path folder;
    const bool is_private = d->type->may_save && !d->type->may_save(d, ws, &ignored) &&
                            state_folder("unsaved", &folder, &ignored);
    ws->withheld = withheld;
    return is_private ? path_join(folder.text, path_name(stem.text)) : stem;
}

static step_result write_rescue(void *data) {
    save_job *j = data;
    return step_done_if(job_commit(data) &&
                        (rescue_find(j->stem.text, j->extension, j->place, &j->content, &j->file) ||
                         file_write(j->file.text, &j->content, &j->base.job.why)));
}

static void note_failure(rescue *r, const char *file, problem why) {
    problem_blame(&why, file);
    if (r->place++ == 0)
        r->cause = why;
    rescue_destroy(r);
}

static void begin_rescue(rescue *r, document *d, workspace *ws, job_queue *queue) {
    static const job_type type = {
        sizeof(save_job), {{ON_WORKER, encode}, {ON_WORKER, write_rescue}}, destroy};
    const path stem = rescue_stem(d, ws);
    const path file = rescue_name(stem.text, d->type->extension, r->place);
    save_job *j = job_create(&type);
    r->job = (scene_job *)j;
    if (!j || !take_snapshot(j, d, ws, file.text)) {
        note_failure(r, file.text, (problem){.text = "sward: " SWARD_NO_MEMORY});
        return;
    }
    j->stem = stem;
    j->place = r->place;
    snprintf(j->base.job.title, sizeof j->base.job.title, "Putting your work aside");
    if (queue)
        job_start((job *)j, queue);
    else
        job_finish((job *)j);
}

step_result rescue_step(rescue *r, document *d, workspace *ws, job_queue *queue, problem *why) {
    for (;;) {
        const save_job *j = (const save_job *)r->job;
        if (j && j->base.job.state == JOB_RUNNING)
            return STEP_WAITING;
        if (j && j->base.job.state == JOB_DONE) {
            d->was_rescued = true;
            d->rescued_state = document_state_from(d, j->revision, j->look_key);
            workspace_tell(ws, false, "Your unsaved work is in %s", j->file.text);
            rescue_destroy(r);
        } else if (j) {
            note_failure(r, j->file.text, j->base.job.why);
        }
        if (!d || !needs_rescue(d, ws))
            return STEP_DONE;
        if (r->place == RESCUE_PLACES)
            return step_done_if(
                PROBLEM(why, "%s, so the unsaved work could not be put aside", r->cause.text));
        begin_rescue(r, d, ws, queue);
    }
}

void rescue_destroy(rescue *r) {
    job_release((job *)r->job);
    r->job = NULL;
}
