#include "core/shader_library.h"

#include <string.h>

#include "gfx/toy.h"
#include "lib/base/scalar.h"
#include "platform/ownership.h"
#include "settings/hints.h"

typedef struct toy_shader {
    shader shader;
    path file;
} toy_shader;

bool shader_library_register(shader_library *library, const shader *const *list, uint32_t scenes) {
    for (; *list; list++)
        if (!SWARD_PUSH(library->shaders, (live_shader){*list, scenes, .is_stale = true,
                                                        .files.is_watched = library->is_watched}))
            return false;
    return true;
}

static bool has_device(const shader_library *library) {
    return library->gfx && library->gfx->context;
}

static void add_dependency(void *files, const char *name) {
    dependencies_add(files, name);
}

const char *shader_library_folder(const shader_library *library, const live_shader *live) {
    return library->own_folder.text[0]     ? library->own_folder.text
           : live->document_folder.text[0] ? live->document_folder.text
                                           : library->new_folder.text;
}

path shader_library_stock_name(const shader_library *library, const char *file) {
    const path real = file_real_name(file);
    const path stock = file_real_name(library->stock_folder.text);
    const bool is_stock = file_is_under(file, stock.text) && strlen(real.text) > strlen(stock.text);
    return path_of(is_stock ? real.text + strlen(stock.text) + 1 : NULL);
}

/* A stock toy gives way to the user's copy, even if it was opened by its path. */
static bool read_shader(const shader_library *library, live_shader *live, bool stock_only,
                        gfx_source *source, settings *hints, problem *why) {
    const char *folder = shader_library_folder(library, live);
    const path in_stock = live->shader->is_users
                              ? shader_library_stock_name(library, live->shader->file)
                              : path_of(NULL);
    const bool is_by_path = live->shader->is_users && !in_stock.text[0];
    const gfx_search_path search = {{stock_only ? NULL : folder, library->stock_folder.text},
                                    add_dependency,
                                    &live->files,
                                    stock_only ? (gfx_drafts){0} : library->drafts,
                                    live->shader->is_toy,
                                    is_by_path ? live->shader->file : NULL};
    return gfx_source_read(&search, in_stock.text[0] ? in_stock.text : live->shader->file, source,
                           why) &&
           hints_read(source, live->scenes, hints, why);
}

static bool declare(const shader_library *library, const settings *hints, problem *why) {
    for (size_t i = 0; i < hints->count; i++)
        if (!settings_declare(library->settings, &hints->items[i]))
            return PROBLEM_MEMORY(why);
    return true;
}

static bool compile(const shader_library *library, const live_shader *live,
                    const gfx_source *source, int32_t variant, gfx_program *program, problem *why) {
    return shader_build(library->gfx, source, library->gfx->caps.es, live->shader, variant, program,
                        why);
}

/* One broken include breaks several shaders, but is printed once. */
static void report(const shader_library *library, live_shader *live, const problem *why) {
    bool is_news = !library->drafts.count;
    for (live_shader *other = library->shaders.items; other < SWARD_END(library->shaders); other++)
        is_news &= strcmp(other->problem.text, why->text) != 0;
    if (is_news)
        problem_print(why);
    live->problem = *why;
}

static compiled_variant *find_tried(const shader_version *version, int32_t variant) {
    compiled_variant *each = version->tried;
    while (each && each->variant != (variant & ~version->unheeded))
        each = each->next;
    return each;
}

/* Null when memory runs out. */
static compiled_variant *add_tried(shader_version *version, int32_t variant) {
    compiled_variant *added = sward_alloc(1, sizeof *added);
    if (added) {
        *added = (compiled_variant){version->tried, variant & ~version->unheeded, {0}};
        version->tried = added;
    }
    return added;
}

/* False if it is new, and fails. */
static bool try_variant(const shader_library *library, const live_shader *live,
                        shader_version *version, int32_t variant, problem *why) {
    if (find_tried(version, variant))
        return true;
    compiled_variant *added = add_tried(version, variant);
    if (!added)
        return PROBLEM_MEMORY(why);
    return !version->source.lines.count ||
           compile(library, live, &version->source, added->variant, &added->program, why);
}

static void release_version(shader_version *version) {
    while (version->tried) {
        compiled_variant *first = version->tried;
        version->tried = first->next;
        gfx_program_destroy(&first->program);
        sward_free(first);
    }
}

static void destroy_version(shader_version *version) {
    release_version(version);
    gfx_source_destroy(&version->source);
    settings_destroy(&version->hints);
    sward_free(version->samplers.items);
    version->samplers = (sampler_hints){0};
}

bool shader_version_has(const shader_version *version, int32_t variant) {
    for (size_t i = 0; i < version->samplers.count; i++)
        if (version->samplers.items[i].variant == variant)
            return true;
    return !version->source.is_toy || !variant;
}

/* Compiles the variants that are in use, or the first so that errors show in any scene. */
static bool compile_as_before(const shader_library *library, const live_shader *live,
                              shader_version *fresh, problem *why) {
    bool compiled = true;
    for (int32_t variant = shader_variant_count(live->shader); live->toy && variant--;)
        compiled = compiled && (!shader_version_has(fresh, variant) ||
                                try_variant(library, live, fresh, variant, why));
    for (const compiled_variant *old = live->good.tried; old && !live->toy; old = old->next)
        compiled = compiled && try_variant(library, live, fresh, old->variant, why);
    return compiled && (fresh->tried || try_variant(library, live, fresh, 0, why));
}

/* Moves `old` to `before`, unless it is one step in a run of edits, or has the same text. */
static void keep_as_before(const shader_library *library, live_shader *live, shader_version *old) {
    const gfx_source *now = &live->good.source;
    for (size_t i = 0; i < now->files.count; i++)
        live->good.is_draft |= gfx_draft_of(&library->drafts, now->files.items[i].text) != NULL;
    if (!library->is_watched || old->is_draft || !old->source.lines.count ||
        !strcmp(old->source.text.items, now->text.items))
        return;
    for (live_shader *each = library->shaders.items; each < SWARD_END(library->shaders); each++)
        if (!each->is_changing && !each->good.is_draft)
            destroy_version(&each->before);
    live->is_changing = true;
    release_version(old);
    SWARD_SWAP(*old, live->before);
}

static void load(const shader_library *library, live_shader *live) {
    shader_version fresh = {0};
    problem why;
    const sampler_rules rules = {live->shader->samplers, live->scenes, live->scenes == EVERY_SCENE};
    dependencies_clear(&live->files);
    bool loaded = read_shader(library, live, false, &fresh.source, &fresh.hints, &why) &&
                  sampler_hints_read(&fresh.source, rules, &fresh.samplers, &fresh.hints, &why);
    fresh.unheeded = loaded ? ~shader_heeded_bits(live->shader, &fresh.source) : 0;
    loaded = loaded && (!has_device(library) || compile_as_before(library, live, &fresh, &why));
    if (loaded) {
        fresh.discards = live->toy && gfx_source_mentions(&fresh.source, "discard");
        SWARD_SWAP(live->good, fresh);
        keep_as_before(library, live, &fresh);
        settings_destroy(&live->stock_hints);
        loaded = declare(library, &live->good.hints, &why);
    }
    if (!loaded)
        report(library, live, &why);
    destroy_version(&fresh);
}

/* `wanted` is null if there is no device. */
static void fall_back(const shader_library *library, live_shader *live, compiled_variant *wanted) {
    gfx_source stock = {0};
    problem ignored; /* the user's own problem is the one to show */
    settings_destroy(&live->stock_hints);
    if (!live->shader->is_users &&
        read_shader(library, live, true, &stock, &live->stock_hints, &ignored) &&
        declare(library, &live->stock_hints, &ignored) && wanted)
        compile(library, live, &stock, wanted->variant, &wanted->program, &ignored);
    gfx_source_destroy(&stock);
}

static bool is_overruled(const shader_library *library, const setting *own) {
    const setting *used = settings_find(library->settings, own->name);
    bool agrees = used && used->kind == own->kind && used->min == own->min && used->max == own->max;
    for (int32_t k = 0; agrees && k < own->count; k++)
        agrees = used->initial.n[k] == own->initial.n[k];
    return !agrees;
}

/* Once, and again only if they change. */
static void report_overruled_hints(const shader_library *library, live_shader *live) {
    const setting *hints = live->good.hints.items;
    const size_t count = live->problem.text[0] ? 0 : live->good.hints.count;
    uint64_t key = 0;
    for (size_t i = 0; i < count; i++)
        if (is_overruled(library, &hints[i]))
            key = sward_mix_text(key, hints[i].name);
    for (size_t i = 0; key && key != live->overruled_key && i < count; i++)
        if (is_overruled(library, &hints[i]))
            notice("%s: its hint for %s is overruled by a different one for that name; rename one "
                   "of them",
                   live->good.source.files.items[0].text, hints[i].name);
    live->overruled_key = key;
}

static void list_uniforms(const shader_library *library) {
    settings_withdraw_uniforms(library->settings);
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++) {
        settings_restore_uniforms(library->settings, &live->good.hints);
        settings_restore_uniforms(library->settings, &live->stock_hints);
    }
}

bool shader_library_load(shader_library *library) {
    bool any = false;
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++) {
        any |= live->is_stale;
        live->is_changing = false;
        live->problem = live->is_stale ? (problem){0} : live->problem;
    }
    if (!any)
        return false;
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++) {
        if (live->is_stale)
            load(library, live);
        if (live->is_stale && !live->good.source.lines.count && !has_device(library))
            fall_back(library, live, NULL); /* so that its uniforms can be set */
        live->is_stale = false;
    }
    list_uniforms(library);
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++)
        report_overruled_hints(library, live);
    return true;
}

static void destroy_live(live_shader *live) {
    destroy_version(&live->good);
    destroy_version(&live->before);
    settings_destroy(&live->stock_hints);
    dependencies_clear(&live->files);
    sward_free(live->toy);
}

/* It is called on every frame, so the disk is asked only if no name matches. */
static live_shader *find_toy(const shader_library *library, const char *file, bool is_users,
                             uint32_t scenes) {
    for (int32_t asks_disk = 0; asks_disk <= is_users; asks_disk++)
        for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++)
            if (live->toy && live->scenes == scenes &&
                (asks_disk
                     ? file_is_same(live->shader->is_users || !live->good.source.files.count
                                        ? live->shader->file
                                        : live->good.source.files.items[0].text,
                                    file)
                     : live->shader->is_users == is_users && !strcmp(live->shader->file, file)))
                return live;
    return NULL;
}

const shader *shader_library_want_toy(shader_library *library, const char *file, bool is_users,
                                      uint32_t scenes) {
    live_shader *live = find_toy(library, file, is_users, scenes);
    if (live) {
        live->is_wanted = true;
        return live->shader;
    }
    toy_shader *toy = sward_alloc(1, sizeof *toy);
    if (!toy ||
        !shader_library_register(library, (const shader *const[]){&toy->shader, NULL}, scenes)) {
        sward_free(toy);
        return NULL;
    }
    *toy = (toy_shader){shader_for_toy(scenes == EVERY_SCENE), path_of(file)};
    toy->shader.file = toy->file.text;
    toy->shader.is_users = is_users;
    live = &library->shaders.items[library->shaders.count - 1];
    live->toy = toy;
    live->is_wanted = true;
    shader_library_load(library);
    return &toy->shader;
}

/* A hint that a toy had overruled holds again. */
void shader_library_sweep(shader_library *library) {
    live_shader *kept = library->shaders.items;
    for (live_shader *live = kept; live < SWARD_END(library->shaders); live++) {
        if (live->toy && !live->is_wanted) {
            destroy_live(live);
            continue;
        }
        live->is_wanted = false;
        if (kept++ != live)
            kept[-1] = *live;
    }
    if (kept == SWARD_END(library->shaders))
        return;
    library->shaders.count = (size_t)(kept - library->shaders.items);
    problem ignored; /* they all have their places already */
    for (size_t i = 0; i < library->shaders.count; i++)
        declare(library, &library->shaders.items[i].good.hints, &ignored);
    list_uniforms(library);
}

live_shader *shader_library_live(const shader_library *library, const shader *s) {
    live_shader *live = library->shaders.items;
    while (live->shader != s)
        live++;
    return live;
}

void shader_library_blame(const shader_library *library, const shader *s, const problem *why) {
    report(library, shader_library_live(library, s), why);
}

void shader_library_use_folder(shader_library *library, uint32_t scene, const char *folder) {
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++) {
        if (live->scenes == scene && strcmp(live->document_folder.text, folder) != 0) {
            live->document_folder = path_of(folder);
            live->is_stale |= !library->own_folder.text[0];
        }
    }
    shader_library_load(library);
}

static bool looks_for(const live_shader *live, const char *file) {
    for (size_t i = 0; i < live->files.files.count; i++)
        if (!strcmp(live->files.files.items[i].name.text, file))
            return true;
    return dependencies_hold(&live->files, file);
}

bool shader_library_set_draft(shader_library *library, const char *file, const char *text) {
    gfx_drafts *drafts = &library->drafts;
    gfx_draft fresh = {.file = path_of(file)};
    if (text)
        sward_buffer_text(&fresh.text, text);
    if (fresh.text.failed || (text && !SWARD_RESERVE(*drafts, drafts->count + 1))) {
        sward_buffer_destroy(&fresh.text);
        return false;
    }
    gfx_draft *old = gfx_draft_of(drafts, file);
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++)
        live->is_stale |= (old || text) && looks_for(live, file);
    if (old) {
        sward_buffer_destroy(&old->text);
        *old = drafts->items[--drafts->count];
    }
    if (text)
        drafts->items[drafts->count++] = fresh;
    return true;
}

/* A file is listed even if it is broken. */
bool shader_library_is_customised(const shader_library *library, uint32_t scene) {
    const path start = path_join(
        library->own_folder.text[0] ? library->own_folder.text : library->new_folder.text, "");
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++) {
        for (size_t i = 0; start.text[0] && live->scenes == scene && i < live->files.files.count;
             i++) {
            const char *file = live->files.files.items[i].name.text;
            if (!strncmp(file, start.text, strlen(start.text)) && file_exists(file))
                return true;
        }
    }
    return false;
}

bool shader_library_has_failed(const shader_library *library) {
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++)
        if (live->problem.text[0])
            return true;
    return false;
}

static const gfx_program *program_of(const shader_version *version, int32_t variant) {
    const compiled_variant *found = find_tried(version, variant);
    return found && found->program.name ? &found->program : NULL;
}

const gfx_program *shader_library_program(shader_library *library, const shader *s,
                                          int32_t variant) {
    live_shader *live = shader_library_live(library, s);
    problem why;
    if (library->shows_before && live->before.source.lines.count) {
        try_variant(library, live, &live->before, variant, &why); /* or else the present one */
        if (program_of(&live->before, variant))
            return program_of(&live->before, variant);
    }
    if (!find_tried(&live->good, variant)) {
        if (!try_variant(library, live, &live->good, variant, &why))
            report(library, live, &why);
        compiled_variant *added = find_tried(&live->good, variant);
        if (added && !added->program.name)
            fall_back(library, live, added);
    }
    return program_of(&live->good, variant);
}

static void set_old_uniforms(const shader_library *library, const settings *hints,
                             const gfx_program *program) {
    for (const setting *old = hints->items; old < SWARD_END(*hints); old++) {
        const setting *now = settings_find(library->settings, old->name);
        const double *n = old->initial.n;
        if (old->kind != SETTING_FILE && !(now && (setting_is_given(now) || now->has_preset)))
            GFX_SET(program, old->name, (float)n[0], (float)n[1], (float)n[2], (float)n[3]);
    }
}

void shader_library_set_old_uniforms(const shader_library *library, const gfx_program *program) {
    for (size_t i = 0; library->shows_before && i < library->shaders.count; i++) {
        const shader_version *before = &library->shaders.items[i].before;
        for (const compiled_variant *each = before->tried; each; each = each->next)
            if (program == &each->program)
                set_old_uniforms(library, &before->hints, program);
    }
}

void shader_library_release_before(shader_library *library) {
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++)
        release_version(&live->before);
}

void shader_library_release(shader_library *library) {
    shader_library_release_before(library);
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++)
        release_version(&live->good);
}

void shader_library_destroy(shader_library *library) {
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++)
        destroy_live(live);
    for (size_t i = 0; i < library->drafts.count; i++)
        sward_buffer_destroy(&library->drafts.items[i].text);
    sward_free(library->drafts.items);
    sward_free(library->shaders.items);
    *library = (shader_library){0};
}
