#include "scenes/terrain/layer_import.h"

#include <string.h>

#include "scenes/terrain/view.h"

typedef struct import_job {
    scene_job base;
    path file;
    layer_state state; /* that it leads to */
    bool is_read;
    problem failure;
    sward_document fresh;
} import_job;

/* Names each ticked layer that lies in no other. False if they do not fit. */
static bool name_layers(const sward_document *content, const bool *ticks, chosen_layers *out) {
    size_t used = 0;
    out->count = 0;
    for (size_t i = 0; i < content->layers.count; i = ticks[i] ? layer_end(content, i) : i + 1) {
        const char *name = content->layers.items[i].name;
        const size_t size = strlen(name) + 1;
        if (!ticks[i])
            continue;
        if (used + size > sizeof out->names)
            return false;
        memcpy(out->names + used, name, size);
        used += size;
        out->count++;
    }
    return true;
}

/* A name takes every layer that has it, and all that is in those. */
static void turn_over(const sward_document *content, size_t layer, bool *ticks) {
    const bool is_ticked = !ticks[layer];
    for (size_t i = 0; i < content->layers.count; i++)
        if (!strcmp(content->layers.items[i].name, content->layers.items[layer].name))
            for (size_t inner = layer_end(content, i); inner-- > i;)
                ticks[inner] = is_ticked;
    for (size_t i = layer, depth = content->layers.items[i].depth; is_ticked && depth; i--) {
        if (content->layers.items[i - 1].depth < depth) {
            ticks[i - 1] = true;
            depth--;
        }
    }
    layers_settle(content, ticks);
}

static bool prepare(void *data, scene *s, const context *c) {
    import_job *j = data;
    const level *l = (const level *)s->document;
    (void)c;
    j->file = l->layers.file;
    j->state.ticks = sward_alloc_copy(layer_history_at(&l->layers, l->history.revision)->ticks,
                                      l->content.layers.count, sizeof *j->state.ticks);
    if (!j->state.ticks)
        return false;
    turn_over(&l->content, ((const terrain_view *)s->view)->layers.waiting[0], j->state.ticks);
    if (!name_layers(&l->content, j->state.ticks, &j->base.workspace.layers))
        problem_set(&j->failure, "%s: too many layers are ticked", j->file.text);
    return true;
}

/* A failure is told once, and leaves the level as it was. */
static step_result read_layers(void *data) {
    import_job *j = data;
    workspace *ws = &j->base.workspace;
    if (j->failure.text[0])
        return STEP_DONE;
    const size_t count = ws->layers.count;
    const char **names = (const char **)sward_alloc(count + 1, sizeof *names);
    for (size_t i = 0; names && i < count; i++)
        names[i] = i ? names[i - 1] + strlen(names[i - 1]) + 1 : ws->layers.names;
    sward_buffer content = {0};
    j->is_read =
        (names || PROBLEM_MEMORY(&j->failure)) &&
        (!count || (file_read(j->file.text, &content, &j->failure) &&
                    level_parse(j->file.text, &content, names, ws, &j->fresh, &j->failure))) &&
        (shape_keys_of(&j->fresh, &j->state.given) || PROBLEM_MEMORY(&j->failure));
    sward_buffer_destroy(&content);
    sward_free((void *)names);
    dependencies_clear(&ws->read); /* the document watches them */
    return STEP_DONE;
}

static void destroy(void *data) {
    import_job *j = data;
    layer_state_destroy(&j->state);
    sward_document_destroy(&j->fresh);
}

/* What the file gave and the level lacks, the user has changed or deleted. */
static bool find_edited(const layer_state *before, const shape_keys *present, shape_keys *edited) {
    if (!SWARD_RESERVE(*edited, before->given.count + before->edited.count))
        return false;
    for (size_t i = 0; i < before->edited.count; i++)
        if (!shape_keys_hold(&before->given, before->edited.items[i]))
            edited->items[edited->count++] = before->edited.items[i];
    for (size_t i = 0; i < before->given.count; i++)
        if (!shape_keys_hold(present, before->given.items[i]))
            edited->items[edited->count++] = before->given.items[i];
    shape_keys_sort(edited);
    return true;
}

/* Copies those of its shapes that the list lacks, in the level's styles of the same names. */
static bool add_shapes(const sward_document *from, const shape_keys *left_out,
                       sward_document *content, sward_splines *merged) {
    for (const sward_spline *each = from->splines.items; each < SWARD_END(from->splines); each++) {
        if (shape_keys_hold(left_out, shape_key(from, each)))
            continue;
        sward_spline copy;
        if (!sward_spline_copy(each, &copy))
            return false;
        copy.style = sward_document_style(content, from->styles.items[each->style].name);
        if (copy.style == SWARD_NONE || !SWARD_PUSH(*merged, copy)) {
            sward_spline_destroy(&copy);
            return false;
        }
    }
    return true;
}

/* The file's shapes, in its order, and then the user's. */
static bool merge(const import_job *j, const layer_state *before, sward_document *content,
                  sward_splines *merged) {
    return add_shapes(&j->fresh, &j->state.edited, content, merged) &&
           add_shapes(content, &before->given, content, merged);
}

static bool apply(import_job *j, scene *s, context *c) {
    level *l = (level *)s->document;
    if (!SWARD_RESERVE(l->layers.states, l->layers.states.count + 1))
        return false;
    const layer_state *before = layer_history_at(&l->layers, l->history.revision);
    shape_keys present = {0};
    sward_splines merged = {0};
    const bool is_merged =
        shape_keys_of(&l->content, &present) && find_edited(before, &present, &j->state.edited) &&
        level_begin_change(l, c->workspace) && merge(j, before, &l->content, &merged);
    if (is_merged) {
        const bool is_untouched = !j->state.edited.count && merged.count == j->fresh.splines.count;
        SWARD_SWAP(l->content.splines, merged);
        level_changed(l, EVERY_STYLE);
        j->state.revision = l->history.revision;
        l->layers.states.items[l->layers.states.count++] = j->state;
        j->state = (layer_state){0};
        s->type->editor->forget_document(s->editor);
        level_update_outlines(l, c->settings);
        sward_level_fit fit;
        if (is_untouched && !l->was_demo && l->content.splines.count &&
            sward_fit_measure(&l->ground, &fit)) {
            l->fit = fit;
            ((terrain_view *)s->view)->framing.is_stale = true;
        }
    }
    sward_splines_destroy(&merged);
    sward_free(present.items);
    return is_merged;
}

static void take_next(layer_import *import) {
    import->served++;
    memmove(import->waiting, import->waiting + 1, --import->waiting_count * sizeof(size_t));
}

static bool install(void *data, scene *s, context *c) {
    import_job *j = data;
    take_next(&((terrain_view *)s->view)->layers);
    if (!j->is_read || !(apply(j, s, c) || PROBLEM_MEMORY(&j->failure)))
        workspace_tell(c->workspace, true, "%s", j->failure.text);
    return true;
}

void layer_import_ask(layer_import *import, size_t layer) {
    if (import->waiting_count < MOST_WAITING_TICKS)
        import->waiting[import->waiting_count++] = layer;
}

/* So that reading the file again takes the same layers. */
static void note_ticks(const level *l, workspace *ws) {
    const layer_state *now = layer_history_at(&l->layers, l->history.revision);
    if (!now)
        return;
    const bool is_ticked = now->revision || l->layers.began_ticked;
    ws->layers.file = l->layers.file;
    if (!is_ticked || !name_layers(&l->content, now->ticks, &ws->layers))
        ws->layers.count = 0;
}

void layer_import_update(layer_import *import, scene *s, context *c) {
    static const resource_type type = {"Reading the layers",
                                       {sizeof(import_job), {{ON_WORKER, read_layers}}, destroy},
                                       prepare,
                                       install};
    note_ticks((const level *)s->document, c->workspace);
    if (!import->waiting_count)
        return;
    const uint64_t served = import->served;
    resource_update(&import->resource, &type, served, s, c);
    if (!import->resource.job && import->served == served) { /* it was cancelled */
        import->served++;
        import->waiting_count = 0;
    }
}
