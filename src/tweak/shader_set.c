#include "tweak/shader_set.h"

#include <string.h>

#include "tweak/hints.h"
#include "tweak/trial.h"

typedef struct reading {
    watcher *watcher;
    uint32_t tag;
} reading;

static void watch_file(void *user, const char *name) {
    const reading *r = user;
    watcher_add(r->watcher, name, r->tag);
}

static bool read_shader(const shader_set *set, shader_id id, bool stock_only, gfx_source *source,
                        settings *hints, problem *why) {
    reading r = {set->watcher, 1U << id};
    const path *folder = set->own_folder.text[0] ? &set->own_folder : &set->document_folders[id];
    const gfx_shelf shelf = {
        {stock_only ? NULL : folder->text, set->stock_folder.text}, watch_file, &r};
    return gfx_source_read(&shelf, catalog_file(id), source, why) &&
           hints_read(source, r.tag, hints, why);
}

static bool declare(const shader_set *set, const settings *hints, problem *why) {
    for (size_t i = 0; i < hints->count; i++)
        if (!settings_declare(set->settings, &hints->items[i]))
            return PROBLEM_MEMORY(why);
    return true;
}

static bool compile(const shader_set *set, shader_id id, const gfx_source *source, int32_t form,
                    gfx_program *program, problem *why) {
    return trial_build(set->gfx, source, set->gfx->caps.es, id, form, program, why);
}

/* One broken include breaks several shaders, but is printed once. */
static void report(shader_set *set, shader_id id, const problem *why) {
    bool is_news = true;
    for (size_t other = 0; other < SHADER_COUNT; other++)
        is_news &= strcmp(set->shaders[other].problem.text, why->text) != 0;
    if (is_news)
        problem_print(why);
    set->shaders[id].problem = *why;
}

static void destroy_shader(live_shader *shader) {
    for (size_t form = 0; form < MAX_FORMS; form++)
        gfx_program_destroy(&shader->programs[form]);
    gfx_source_destroy(&shader->source);
    settings_destroy(&shader->hints);
}

/* Compiles the forms that are in use, or the first so that errors show in any scene. */
static bool compile_as_before(const shader_set *set, shader_id id, live_shader *fresh,
                              problem *why) {
    bool any = false;
    for (int32_t form = MAX_FORMS - 1; form >= 0; form--) {
        fresh->is_tried[form] = set->shaders[id].is_tried[form] || (form == 0 && !any);
        any |= fresh->is_tried[form];
        if (fresh->is_tried[form] &&
            !compile(set, id, &fresh->source, form, &fresh->programs[form], why))
            return false;
    }
    return true;
}

static void load(shader_set *set, shader_id id) {
    live_shader fresh = {0};
    problem why;
    watcher_remove(set->watcher, NULL, 1U << id);
    bool loaded = read_shader(set, id, false, &fresh.source, &fresh.hints, &why) &&
                  (!set->gfx->context || compile_as_before(set, id, &fresh, &why));
    if (loaded) {
        settings_withdraw(set->settings, 1U << id);
        const live_shader old = set->shaders[id];
        set->shaders[id] = fresh;
        fresh = old;
        loaded = declare(set, &set->shaders[id].hints, &why);
    }
    if (!loaded)
        report(set, id, &why);
    destroy_shader(&fresh);
}

static void fall_back(shader_set *set, shader_id id, int32_t form) {
    gfx_source stock = {0};
    settings hints = {0};
    problem ignored; /* the user's own problem is the one to show */
    if (read_shader(set, id, true, &stock, &hints, &ignored) && declare(set, &hints, &ignored) &&
        set->gfx->context)
        compile(set, id, &stock, form, &set->shaders[id].programs[form], &ignored);
    gfx_source_destroy(&stock);
    settings_destroy(&hints);
}

static void report_overruled_hints(const shader_set *set, const live_shader *shader) {
    for (size_t i = 0; !shader->problem.text[0] && i < shader->hints.count; i++) {
        const setting *own = &shader->hints.items[i];
        const setting *used = settings_find(set->settings, own->name);
        bool agrees =
            used && used->kind == own->kind && used->min == own->min && used->max == own->max;
        for (size_t k = 0; agrees && k < SWARD_COUNT(own->initial.n); k++)
            agrees = used->initial.n[k] == own->initial.n[k];
        if (!agrees)
            notice("%s: its hint for %s is overruled by a different one for that name; rename one "
                   "of them",
                   shader->source.files.items[0].text, own->name);
    }
}

void shader_set_load(shader_set *set, uint32_t shaders) {
    for (shader_id id = 0; id < SHADER_COUNT; id++)
        if (shaders >> id & 1)
            set->shaders[id].problem = (problem){0};
    for (shader_id id = 0; id < SHADER_COUNT; id++) {
        if (!(shaders >> id & 1))
            continue;
        load(set, id);
        if (!set->shaders[id].source.lines.count && !set->gfx->context)
            fall_back(set, id, 0); /* so that its uniforms can be set */
    }
    for (shader_id id = 0; shaders && id < SHADER_COUNT; id++)
        report_overruled_hints(set, &set->shaders[id]);
}

void shader_set_use_folder(shader_set *set, uint32_t shaders, const char *folder) {
    uint32_t changed = 0;
    for (shader_id id = 0; id < SHADER_COUNT; id++) {
        if (shaders >> id & 1 && strcmp(set->document_folders[id].text, folder) != 0) {
            set->document_folders[id] = path_of(folder);
            changed |= 1U << id;
        }
    }
    shader_set_load(set, set->own_folder.text[0] ? 0 : changed);
}

/* A file is watched even if it is broken. */
bool shader_set_is_customised(const shader_set *set, uint32_t shaders) {
    const path start = path_join(set->own_folder.text, "");
    for (size_t i = 0; start.text[0] && i < set->watcher->files.count; i++) {
        const watched_file *file = &set->watcher->files.items[i];
        if (file->tags & shaders && !strncmp(file->name.text, start.text, strlen(start.text)) &&
            file_exists(file->name.text))
            return true;
    }
    return false;
}

const gfx_program *shader_set_program(shader_set *set, shader_id id, int32_t form) {
    live_shader *shader = &set->shaders[id];
    gfx_program *program = &shader->programs[form];
    if (!shader->is_tried[form]) {
        shader->is_tried[form] = true;
        problem why;
        if (shader->source.lines.count && !compile(set, id, &shader->source, form, program, &why))
            report(set, id, &why);
        if (!program->name)
            fall_back(set, id, form);
    }
    return program->name ? program : NULL;
}

void shader_set_release(shader_set *set) {
    for (size_t id = 0; id < SHADER_COUNT; id++) {
        for (size_t form = 0; form < MAX_FORMS; form++) {
            gfx_program_destroy(&set->shaders[id].programs[form]);
            set->shaders[id].is_tried[form] = false;
        }
    }
}

void shader_set_destroy(shader_set *set) {
    for (size_t id = 0; id < SHADER_COUNT; id++)
        destroy_shader(&set->shaders[id]);
}
