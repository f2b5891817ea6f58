#include "app/workbench.h"

#include <string.h>

#include "app/setup.h"
#include "core/samplers.h"
#include "core/saving.h"
#include "platform/clock.h"

enum { UNSEEN_WINDOW = 16 }; /* pixels a side */

bool workbench_create(workbench *w, workspace *ws, const options *o, problem *why) {
    *w = (workbench){ws, .context = {ws, &ws->settings, ws->shaders, &w->gfx, &w->jobs,
                                     .viewport = {.width = o->width, .height = o->height},
                                     .scale = 1, .time = o->time}};
    ws->shaders->gfx = &w->gfx;
    for (size_t id = 0; id < scene_count; id++) {
        scene *s = &w->slots[id].scene;
        *s = (scene){scene_types[id], .editor = sward_alloc(1, scene_types[id]->editor->size)};
        if (!s->editor)
            return PROBLEM_MEMORY(why);
    }
    return setup_first_scene(o, &w->current, why);
}

/* The quality follows from the GPU, which is known only once there is a window. */
static bool open_gfx(gfx_device *gfx, settings *all, const options *o, bool is_headless,
                     problem *why) {
    const gfx_options headless = {UNSEEN_WINDOW, UNSEEN_WINDOW, o->es, .is_headless = true,
                                  .api = o->api};
    gfx_options window = {o->width,
                          o->height,
                          o->es,
                          o->is_fullscreen,
                          .wants_multisampling =
                              settings_view(all) != VIEW_ALBEDO && !settings_are_low(all),
                          .api = o->api,
                          .has_size = o->has_size};
    if (!gfx_open(gfx, is_headless ? &headless : &window, why))
        return false;
    settings_suggest(all, &SET_QUALITY,
                     (setting_value){{gfx->caps.is_small ? QUALITY_LOW : QUALITY_HIGH}});
    if (is_headless || !settings_are_low(all) || !window.wants_multisampling || !gfx->caps.samples)
        return true;
    window.wants_multisampling = false;
    gfx_close(gfx);
    return gfx_open(gfx, &window, why);
}

bool workbench_open_device(workbench *w, const options *o, bool is_headless, problem *why) {
    workspace *ws = w->workspace;
    if (!open_gfx(&w->gfx, &ws->settings, o, is_headless, why))
        return false;
    w->context.is_interactive = !is_headless;
    /* A broken shader of the user's is reported now, whichever scene it is for. */
    const bool has_own = argument_of(ws->arguments, &OPT_SHADERS) && !ws->is_web_page;
    for (size_t i = 0; has_own && i < ws->shaders->shaders.count; i++) {
        const shader *each = ws->shaders->shaders.items[i].shader;
        shader_library_program(
            ws->shaders, each,
            shader_variant(each, settings_view(&ws->settings), settings_are_low(&ws->settings), 0));
    }
    return true;
}

void workbench_destroy(workbench *w) {
    for (size_t id = 0; id < scene_count; id++) {
        scene *s = &w->slots[id].scene;
        scene_close(s);
        if (s->editor && s->type->editor->destroy)
            s->type->editor->destroy(s->editor);
        sward_free(s->editor);
        look_destroy(&w->slots[id].plain_look);
    }
    jobs_destroy(&w->jobs);
    scaler_destroy(&w->scaler);
    post_destroy(&w->post);
    gfx_timers_destroy(&w->gfx.timers);
    watcher_destroy(&w->watcher);
    shader_library_release(w->workspace->shaders);
    w->workspace->shaders->gfx = NULL;
    w->workspace->look = NULL;
    gfx_close(&w->gfx);
}

const char *workbench_file(const workbench *w, size_t id) {
    const document *d = w->slots[id].scene.document;
    return d && !d->file.is_demo ? d->file.name.text : "";
}

/* Switching */

/* False if no scene had it. */
static bool park(workbench *w, const setting *live) {
    for (size_t id = 0; id < scene_count; id++) {
        parked_setting *camera = w->slots[id].camera;
        for (size_t i = 0; i < SWARD_COUNT(w->slots[id].camera); i++) {
            if (camera[i].state == IN_USE && scene_types[id]->camera[i] == live->definition) {
                camera[i] = (parked_setting){PARKED, *live};
                return true;
            }
        }
    }
    return false;
}

/* What a document stores is its look's to bring back. */
static void claim(workbench *w, setting *live, parked_setting *own) {
    if (own->state != IN_USE && park(w, live))
        live->is_set = false;
    if (own->state == PARKED) {
        own->setting.document_value = live->document_value;
        own->setting.is_in_document = live->is_in_document;
        *live = own->setting;
    }
    own->state = IN_USE;
}

void workbench_show(workbench *w, size_t id) {
    scene_slot *slot = &w->slots[id];
    document *d = slot->scene.document;
    w->current = id;
    look_show(d && d->type->stores_look ? &d->look : &slot->plain_look, w->workspace,
              scene_bit(id));
    for (size_t i = 0; d && i < SWARD_COUNT(slot->camera) && scene_types[id]->camera[i]; i++)
        claim(w, settings_at(w->context.settings, scene_types[id]->camera[i]), &slot->camera[i]);
}

void workbench_install(workbench *w, size_t id, scene *fresh) {
    scene *s = &w->slots[id].scene;
    const document_file previous = s->document ? s->document->file : (document_file){0};
    document_open(fresh->document, w->workspace, &previous);
    if (s->document && s->type->editor->forget_document)
        s->type->editor->forget_document(s->editor);
    fresh->editor = s->editor;
    scene_close(s);
    w->context.samplers = NULL;
    *s = *fresh;
    *fresh = (scene){0};
    workbench_show(w, id);
}

void workbench_reset_camera(workbench *w) {
    scene *s = workbench_scene(w);
    for (size_t i = 0; i < SWARD_COUNT(s->type->camera) && s->type->camera[i]; i++)
        setting_reset(settings_at(w->context.settings, s->type->camera[i]));
    s->is_framed = false;
}

void workbench_go_home(workbench *w) {
    const scene_type *type = workbench_scene(w)->type;
    workbench_reset_camera(w);
    for (size_t i = 0; i < SWARD_COUNT(type->camera) && type->camera[i]; i++)
        look_forget(w->workspace->look, w->context.settings, type->camera[i]);
}

/* Frames */

void workbench_update(workbench *w) {
    scene *s = workbench_scene(w);
    context *c = &w->context;
    document *d = s->document;
    c->is_building = c->is_refining = c->is_animating = false;
    if (d && d->type->is_toy) /* whose name changes when it is saved under another */
        passes_open_toy(w->workspace, workbench_file(w, w->current), d->look.scene);
    else
        passes_follow(w->workspace);
    const bool is_drawable = d && scene_update(s, c);
    if (d)
        samplers_update(&s->samplers, scene_bit(w->current) | scene_bit(MOST_SCENES), s, c);
    c->samplers = s->samplers;
    if (!is_drawable || !d->type->stores_look)
        return;
    const revision now = d->type->revision(d);
    look_follow(&d->look, w->workspace, now.current, now.latest, w->is_adjusting);
}

void workbench_finish(workbench *w) {
    for (workbench_update(w); w->context.is_building || w->context.is_refining; workbench_update(w))
        jobs_serve(&w->jobs);
}

void workbench_draw(workbench *w, const gfx_target *target) {
    static const float clear[4] = {0, 0, 0, 0};
    static const float black[4] = {0, 0, 0, 1};
    static const float slate[4] = {0.09F, 0.1F, 0.14F, 1};
    const scene *s = workbench_scene(w);
    context *c = &w->context;
    const view_mode view = settings_view(c->settings);
    passes_follow(w->workspace);
    const gfx_target *scaled = scaler_begin(&w->scaler, c, target);
    c->target = *post_begin(&w->post, c, scaled);
    c->samplers = s->samplers;
    w->gfx.stats = (gfx_stats){0};
    if (w->times_passes && w->gfx.caps.has_timers)
        gfx_timers_start(&w->gfx.timers, w->gfx.caps.is_software);
    const bool is_toy = s->type->document->is_toy; /* which times and clears for itself */
    if (!is_toy)
        gfx_timers_mark(&w->gfx.timers, s->type->name);
    if (!is_toy || !s->is_drawable || c->target.depth_texture)
        gfx_clear(&c->target, view == VIEW_ALBEDO ? clear : view == VIEW_OVERDRAW ? black : slate);
    if (s->is_drawable)
        s->type->view->draw(s, c);
    if (!post_reads_depth(c))
        gfx_drop_depth(c->gfx, &c->target);
    post_end(&w->post, c, scaled);
    const gfx_stats stats = w->gfx.stats;
    scaler_end(&w->scaler, c, target);
    w->gfx.stats = stats;
    gfx_timers_stop(&w->gfx.timers);
}

bool workbench_time_passes(workbench *w, const gfx_target *target) {
    if (!w->gfx.caps.has_timers)
        return false;
    gfx_finish();
    w->times_passes = true;
    workbench_draw(w, target);
    w->times_passes = false;
    gfx_finish();
    gfx_timers_collect(&w->gfx.timers);
    return true;
}

void workbench_release(workbench *w) {
    for (size_t id = 0; id < scene_count; id++)
        scene_release(&w->slots[id].scene);
    scaler_destroy(&w->scaler);
    post_destroy(&w->post);
    gfx_timers_destroy(&w->gfx.timers);
    shader_library_release(w->workspace->shaders);
    w->gfx.enabled_slots = 0;
}

/* Files */

static resource *resources_of(const workbench *w, size_t id) {
    const document *d = w->slots[id].scene.document;
    return d ? d->resources : NULL;
}

bool workbench_mark_changes(workbench *w, bool (*has_changed)(void *user, dependencies *files),
                            void *user) {
    workspace *ws = w->workspace;
    for (live_shader *live = ws->shaders->shaders.items; live < SWARD_END(ws->shaders->shaders);
         live++)
        live->is_stale |= has_changed(user, &live->files);
    bool any = shader_library_load(ws->shaders);
    if (any && ws->look)
        look_apply(ws->look, &ws->settings);
    for (size_t id = 0; id < scene_count; id++) {
        for (resource *r = resources_of(w, id); r; r = r->next) {
            if (has_changed(user, &r->files)) {
                resource_invalidate(r);
                any = true;
            }
        }
    }
    return any;
}

static bool is_seen_to_change(void *user, dependencies *files) {
    return watcher_check(user, files, clock_seconds());
}

bool workbench_watch(workbench *w) {
    return watcher_is_due(&w->watcher, clock_seconds()) &&
           workbench_mark_changes(w, is_seen_to_change, &w->watcher);
}

static bool is_any(void *user, dependencies *files) {
    (void)user, (void)files;
    return true;
}

void workbench_reload(workbench *w) {
    workbench_mark_changes(w, is_any, NULL);
    for (size_t id = 0; id < scene_count; id++)
        w->slots[id].must_reload = w->slots[id].scene.document != NULL;
}

/* Files that are as they were read cost nobody their undo. */
bool workbench_take_stale_source(workbench *w) {
    scene_slot *slot = &w->slots[w->current];
    document *d = slot->scene.document;
    if (!d || d->file.is_new)
        return false;
    const bool flips = settings_flip(w->context.settings);
    const bool is_flipped = d->type->follows_flip && d->was_flipped != flips;
    if (d->source.is_built && !is_flipped)
        return false;
    const bool is_stale =
        is_flipped || (!d->type->is_toy && dependencies_differ(&d->source.files)) ||
        (slot->must_reload && !document_was_edited(d) && !document_is_unsaved(d, w->workspace));
    d->was_flipped = flips;
    d->source.is_built = true;
    slot->must_reload = false;
    if (!is_stale)
        resource_settle(&d->source, true, NULL);
    return is_stale;
}

void workbench_protect(workbench *w) {
    workspace_protect_shaders(w->workspace);
    for (size_t id = 0; id < scene_count; id++)
        document_protect(w->slots[id].scene.document, w->workspace);
}

bool workbench_rescue(workbench *w, problem *why) {
    bool is_safe = true;
    for (size_t id = 0; id < scene_count; id++) {
        problem ignored; /* the first is the one to tell */
        is_safe &= rescue_step(&(rescue){0}, w->slots[id].scene.document, w->workspace, NULL,
                               is_safe ? why : &ignored) == STEP_DONE;
    }
    return is_safe;
}

/* Problems */

/* Each resource's and then each shader's, empty or not. Null past the last. */
static const problem *problem_at(const workbench *w, size_t index) {
    const shader_library *library = w->workspace->shaders;
    for (size_t id = 0; id < scene_count; id++)
        for (const resource *r = resources_of(w, id); r; r = r->next)
            if (index-- == 0)
                return &r->problem;
    return index < library->shaders.count ? &library->shaders.items[index].problem : NULL;
}

const problem *workbench_problem(const workbench *w, size_t n) {
    const problem *candidate = NULL;
    for (size_t i = 0; (candidate = problem_at(w, i)); i++) {
        bool is_new = candidate->text[0] != '\0';
        for (size_t before = 0; is_new && before < i; before++)
            is_new = strcmp(problem_at(w, before)->text, candidate->text) != 0;
        if (is_new && n-- == 0)
            break;
    }
    return candidate;
}
