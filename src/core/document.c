#include "core/document.h"

#include <string.h>

#include "core/in_place.h"
#include "core/passes.h"
#include "lib/base/scalar.h"
#include "lib/formats/world/height_file.h"

document *document_create(const document_type *type, uint32_t scene) {
    document *d = sward_alloc(1, type->size);
    if (d) {
        d->type = type;
        d->look.scene = scene;
    }
    return d;
}

void document_destroy(document *d) {
    if (!d)
        return;
    resources_destroy(d->resources);
    if (d->type->destroy)
        d->type->destroy(d);
    look_destroy(&d->look);
    sward_free(d);
}

look_opening document_opening(const document *d, const document_file *previous) {
    if (d->file.is_demo)
        return LOOK_OF_DEMO;
    return d->file.is_native && !file_is_same(previous->name.text, d->file.name.text)
               ? LOOK_OF_SAVE
               : LOOK_OF_IMPORT;
}

void document_leave_settings(const document *d, const document_file *previous, settings *all) {
    const char *name = d->file.name.text;
    if (!previous->is_open || !strcmp(name, previous->name.text) ||
        file_is_same(name, previous->name.text))
        return;
    for (setting *each = all->items; each < SWARD_END(*all); each++)
        if (each->flags & SETTING_OF_FILE && each->scenes & d->look.scene)
            each->is_set &= each->is_from_start;
}

bool document_read(document *d, const char *name, const document_file *previous,
                   document_reading reading, problem *why) {
    workspace *ws = reading.workspace;
    const path demo = d->type->demo ? path_join(ws->assets.text, d->type->demo) : path_of(NULL);
    d->file = (document_file){path_of(name), true, !name || file_is_same(name, demo.text),
                              .is_native = false};
    d->look.base = d->file.name;
    document_leave_settings(d, previous, &ws->settings);
    d->was_flipped = settings_flip(&ws->settings);
    reading.is_own_save = name && previous->is_native && file_is_same(name, previous->name.text);
    sward_error error;
    if (!d->type->read(d, &reading, why))
        return false;
    if (!look_check(&d->look, &ws->settings, &error))
        return PROBLEM_IN_FILE(why, d->file.name.text, &error);
    d->file.base = file_base_of(reading.content, document_base_key(d),
                                dependencies_stamp(&ws->read, d->file.name.text));
    d->file.content_key = d->file.base.file_hash;
    resource_adopt(&d->source, &d->resources, 0, ws);
    if (d->type->stores_look)
        look_preview(&d->look, &ws->settings, document_opening(d, previous));
    return true;
}

step_result document_complete(document *d, workspace *ws, problem *why) {
    return d->type->complete ? d->type->complete(d, ws, why) : STEP_DONE;
}

void document_suggest(const document *d, settings *all) {
    if (d->type->suggest)
        d->type->suggest(d, all);
}

/* A toy's uniforms must be known before its values are, and those may name buffers with more. */
void document_open_look(document *d, workspace *ws, const document_file *previous) {
    const look_opening how = document_opening(d, previous);
    if (d->type->is_toy) {
        if (ws->look)
            look_note(ws->look, ws);
        ws->look = NULL;
        passes_open_toy(ws, d->file.is_demo ? "" : d->file.name.text, d->look.scene);
        look_preview(&d->look, &ws->settings, how);
        passes_follow(ws);
    }
    if (d->type->stores_look)
        look_open(&d->look, ws, how);
}

void document_open(document *d, workspace *ws, const document_file *previous) {
    document_leave_settings(d, previous, &ws->settings);
    document_open_look(d, ws, previous);
    document_suggest(d, &ws->settings);
    d->saved_state = document_state(d, ws);
}

uint64_t document_state_from(const document *d, uint64_t content, uint64_t look_key) {
    const bool is_plain_demo =
        d->file.is_demo && !d->file.is_recovered && !d->is_dressed && !content;
    return is_plain_demo ? 0 : sward_mix_key(sward_mix_key(0, content), look_key);
}

uint64_t document_state(document *d, const workspace *ws) {
    look_note(&d->look, ws);
    return document_state_from(d, d->type->revision(d).current, d->look.key);
}

bool document_is_unsaved(document *d, const workspace *ws) {
    return d && document_state(d, ws) != d->saved_state;
}

uint64_t document_base_key(const document *d) {
    return d && d->type->base_key ? d->type->base_key(d) : 0;
}

bool document_was_edited(const document *d) {
    return d->type->revision(d).latest > 0 || d->look.past.count > 0;
}

path document_stem(const document *d) {
    return d->file.is_demo ? path_of(d->type->demo_stem) : path_stem(d->file.name.text);
}

void document_protect(const document *d, workspace *ws) {
    for (const resource *r = d ? d->resources : NULL; r; r = r->next)
        workspace_protect(ws, &r->files);
}

const problem *document_failure(const document *d) {
    for (const resource *r = d->resources; r; r = r->next)
        if (resource_has_failed(r))
            return &r->problem;
    return NULL;
}

sward_content document_sniff(const char *file, const sward_buffer *content) {
    if (sward_raw_sample_sizes(file, content->items, content->count))
        return (sward_content){SWARD_CONTENT_IMAGE, "a heightmap with no header"};
    const sward_content found = sward_sniff(content->items, content->count);
    /* A macro's second line may start as an OBJ's first does. */
    return path_is_shader(file) &&
                   (found.kind <= SWARD_CONTENT_FOREIGN || !strcmp(found.name, "OBJ"))
               ? (sward_content){SWARD_CONTENT_SHADER, "a shader"}
               : found;
}
