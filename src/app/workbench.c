#include "app/workbench.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "lib/formats/height_file.h"
#include "scenes/output.h"
#include "scenes/skin.h"
#include "tweak/settings_file.h"

static const scene_type *const types[SCENE_COUNT] = {&terrain_scene_type, &voxel_scene_type,
                                                     &model_scene_type};

const char *workbench_scene_name(scene_id id) {
    return types[id]->name;
}

const scene_type *workbench_scene(const workbench *w) {
    return types[w->current];
}

bool workbench_switch(workbench *w, const char *scene_name, problem *why) {
    for (scene_id id = 0; id < SCENE_COUNT; id++) {
        if (!strcmp(scene_name, types[id]->name)) {
            w->current = id;
            return true;
        }
    }
    return PROBLEM(why, "sward: there is no scene '%s'; the scenes are terrain, voxel and model",
                   scene_name);
}

/* What a document stores is its look's to bring back. */
static void claim_camera(workbench *w) {
    if (w->current == SCENE_TERRAIN || w->current == w->camera_owner)
        return;
    for (size_t i = 0; i < SWARD_COUNT(w->parked_camera); i++) {
        setting *live = &w->stage.settings.items[workbench_scene(w)->camera[i]];
        setting parked = w->parked_camera[i];
        parked.document_value = live->document_value;
        parked.is_in_document = live->is_in_document;
        w->parked_camera[i] = *live;
        if (w->camera_owner == SCENE_TERRAIN)
            w->parked_camera[i].is_set = false;
        else
            *live = parked;
    }
    w->camera_owner = w->current;
}

/* Gives the settings to the current scene. */
static void claim_settings(workbench *w) {
    keeping now;
    workbench_keeper(w, w->current, &now);
    look_show(now.look ? now.look : &w->model_look, &w->stage, workbench_scene(w)->shaders);
    claim_camera(w);
}

void workbench_reset_camera(workbench *w) {
    const scene_type *type = workbench_scene(w);
    claim_settings(w);
    for (size_t i = 0; i < SWARD_COUNT(type->camera); i++)
        setting_reset(&w->stage.settings.items[type->camera[i]]);
    if (w->current == SCENE_MODEL)
        setting_reset(&w->stage.settings.items[SET_MODEL_CAMERA]);
    w->is_framed[w->current] = false;
}

void workbench_go_home(workbench *w) {
    const scene_type *type = workbench_scene(w);
    workbench_reset_camera(w);
    for (size_t i = 0; i < SWARD_COUNT(type->camera); i++)
        look_forget(w->stage.look, &w->stage.settings, type->camera[i]);
}

/* A misspelt name is caught now, though only another scene would read it. */
static bool note_input(workbench *w, const char *name, problem *why) {
    if (name && !file_exists(name))
        return PROBLEM(why, "%s: cannot open: %s", name, strerror(errno));
    if (name)
        watcher_add(&w->stage.watcher, name, TAG_INPUT);
    return !name || output_allow(&w->stage, name) || PROBLEM_MEMORY(why);
}

static bool note_inputs(workbench *w, const options *o, problem *why) {
    for (size_t part = 0; part < SWARD_PARTS; part++)
        if (!note_input(w, o->inputs.images[part], why))
            return false;
    for (size_t i = 0; i < o->allowed.count; i++)
        if (!note_input(w, o->allowed.items[i], why))
            return false;
    const stage_inputs *in = &o->inputs;
    const char *const others[] = {in->tiles,  in->material_map, in->texture,     in->bump,
                                  in->skybox, in->mask,         o->settings_file};
    for (size_t i = 0; i < SWARD_COUNT(others); i++)
        if (!note_input(w, others[i], why))
            return false;
    return true;
}

/* With no file, it is the one that the user has brought art for. */
static scene_id first_scene(const stage_inputs *in) {
    if (in->images[SWARD_GRASS] || in->images[SWARD_FILL])
        return SCENE_TERRAIN;
    return in->tiles                               ? SCENE_VOXEL
           : in->texture || in->bump || in->skybox ? SCENE_MODEL
                                                   : SCENE_TERRAIN;
}

static bool assign(settings *all, const char *assignment, problem *why) {
    const size_t length = strcspn(assignment, "=");
    char name[128];
    snprintf(name, sizeof name, "%.*s", (int)length, assignment);
    sward_error error;
    return settings_assign(all, name, assignment + length + 1, &error) ||
           PROBLEM(why, "sward: --set: %s", error.cause);
}

int workbench_create(workbench *w, const options *o, bool watches, problem *why) {
    *w = (workbench){.current = first_scene(&o->inputs)};
    if (o->scene && !workbench_switch(w, o->scene, why))
        return EXIT_USAGE;
    stage *s = &w->stage;
    if (!stage_create(s, &o->inputs, watches, why) || !note_inputs(w, o, why) ||
        (o->settings_file && !settings_load(&s->settings, o->settings_file, why)))
        return EXIT_FAILED;
    for (size_t i = 0; i < o->assignments.count; i++)
        if (!assign(&s->settings, o->assignments.items[i], why))
            return EXIT_USAGE;
    for (size_t i = 0; i < s->settings.count; i++)
        s->settings.items[i].is_from_start = true;
    s->time = o->time;
    w->flipped = stage_flips(s);
    for (scene_id id = 0; id < SCENE_COUNT; id++) {
        w->scenes[id] = sward_alloc(1, types[id]->size);
        if (!w->scenes[id] && !PROBLEM_MEMORY(why))
            return EXIT_FAILED;
    }
    return EXIT_DONE;
}

void workbench_destroy(workbench *w) {
    for (scene_id id = 0; id < SCENE_COUNT; id++) {
        if (w->scenes[id])
            types[id]->destroy(w->scenes[id]);
        sward_free(w->scenes[id]);
    }
    look_destroy(&w->model_look);
    scaler_destroy(&w->scaler);
    stage_destroy(&w->stage);
}

sward_content workbench_sniff(const char *file, const sward_buffer *content) {
    if (sward_raw_sample_sizes(file, content->items, content->count))
        return (sward_content){SWARD_CONTENT_IMAGE, "a heightmap with no header"};
    return sward_sniff(content->items, content->count);
}

static bool choose_scene(const char *file, const sward_buffer *content, scene_id *id,
                         problem *why) {
    const sward_content found = workbench_sniff(file, content);
    const sward_content_kind kind = found.kind;
    *id = kind == SWARD_CONTENT_IMAGE || kind == SWARD_CONTENT_WORLD     ? SCENE_VOXEL
          : kind == SWARD_CONTENT_MODEL || kind == SWARD_CONTENT_TEXTURE ? SCENE_MODEL
                                                                         : SCENE_TERRAIN;
    if (*id != SCENE_TERRAIN || kind == SWARD_CONTENT_XML || kind == SWARD_CONTENT_JSON ||
        kind == SWARD_CONTENT_GZIP)
        return true;
    sward_error error;
    sward_refuse_content(found,
                         "a level (SVG, Tiled, JSON rings or .sward), a heightmap image, a world, "
                         "a model or a texture",
                         &error);
    return PROBLEM_IN_FILE(why, file, &error);
}

bool workbench_knows(const char *file, const sward_buffer *content, problem *why) {
    scene_id ignored;
    return choose_scene(file, content, &ignored, why);
}

static void adopt(workbench *w, scene_id id, const char *file) {
    stage *s = &w->stage;
    const stage_part part = types[id]->document;
    watcher_remove(&s->watcher, NULL, stage_tag(part));
    if (file)
        watcher_add(&s->watcher, file, stage_tag(part));
    stage_take_stale(s, part);
    stage_settle(s, part, true, NULL);
    w->files[id] = path_of(file);
}

bool workbench_open(workbench *w, const char *file, bool in_current, problem *why) {
    stage *s = &w->stage;
    const uint32_t tag_opening = TAG_INPUT >> 1;
    scene_id id = w->current;
    sward_buffer content;
    watcher_add(&s->watcher, file, tag_opening);
    const bool opened = file_read(file, &content, why) &&
                        (in_current || choose_scene(file, &content, &id, why)) &&
                        types[id]->open(w->scenes[id], s, file, &content, why);
    sward_buffer_destroy(&content);
    if (opened) {
        adopt(w, id, file);
        w->is_framed[id] = false;
        w->current = id;
    }
    watcher_remove(&s->watcher, file, tag_opening);
    return opened || problem_blame(why, file);
}

bool workbench_recover(workbench *w, const char *copy, const keeper *origin, problem *why) {
    if (!workbench_open(w, copy, false, why))
        return false;
    keeping now;
    keeper *k = workbench_keeper(w, w->current, &now);
    *k = *origin;
    k->is_recovered = true;
    workbench_keeper(w, w->current, &now);
    k->saved_state = ~now.state;
    adopt(w, w->current, k->file.text[0] ? k->file.text : NULL);
    if (k->is_demo)
        w->files[w->current] = path_of(NULL);
    return true;
}

bool workbench_close(workbench *w, problem *why) {
    stage *s = &w->stage;
    const scene_type *type = workbench_scene(w);
    const path demo = type->demo ? path_join(s->assets.text, type->demo) : path_of(NULL);
    const char *file = type->demo ? demo.text : NULL;
    sward_buffer content = {0};
    const bool closed = (!file || file_read(file, &content, why)) &&
                        type->open(w->scenes[w->current], s, file, file ? &content : NULL, why);
    sward_buffer_destroy(&content);
    if (!closed)
        return false;
    adopt(w, w->current, file);
    w->files[w->current] = path_of(NULL);
    workbench_go_home(w);
    return true;
}

keeper *workbench_keeper(workbench *w, scene_id id, keeping *now) {
    return types[id]->editing->keeper(w->scenes[id], &w->stage, now);
}

bool workbench_save(workbench *w, path *file, problem *why) {
    keeping now;
    keeper *k = workbench_keeper(w, w->current, &now);
    const path source = k->is_native ? path_of(NULL) : k->file;
    if (!keeper_save(k, &now, &w->stage, file, why))
        return false;
    workbench_keeper(w, w->current, &now); /* a saved document may count more as its own */
    k->saved_state = now.state;
    if (source.text[0])
        watcher_add(&w->stage.watcher, source.text, TAG_INPUT);
    adopt(w, w->current, file->text);
    return true;
}

bool workbench_rescue(workbench *w, problem *why) {
    bool is_safe = true;
    for (scene_id id = 0; id < SCENE_COUNT; id++) {
        keeping now;
        keeper *k = workbench_keeper(w, id, &now);
        problem ignored; /* the first is the one to tell */
        is_safe &= keeper_rescue(k, &now, &w->stage, is_safe ? why : &ignored);
    }
    return is_safe;
}

void workbench_release(workbench *w) {
    for (scene_id id = 0; id < SCENE_COUNT; id++)
        types[id]->release(w->scenes[id], &w->stage);
    scaler_destroy(&w->scaler);
    shader_set_release(&w->stage.shaders);
    w->stage.gfx.enabled_slots = 0;
}

void workbench_reload(workbench *w, uint32_t tags) {
    shader_set_load(&w->stage.shaders, tags & SHADERS_OF_ALL);
    if (tags & SHADERS_OF_ALL && w->stage.look)
        look_apply(w->stage.look, &w->stage.settings);
    w->stage.stale |= tags;
}

void workbench_update(workbench *w, int32_t width, int32_t height) {
    stage *s = &w->stage;
    const scene_type *type = workbench_scene(w);
    const bool is_demo = !w->files[w->current].text[0];
    claim_settings(w);
    if (w->flipped != stage_flips(s))
        s->stale |= stage_tag(PART_SKINS) | stage_tag(PART_TILES) | stage_tag(PART_MODEL) |
                    stage_tag(PART_MASK) | stage_tag(PART_SKY);
    w->flipped = stage_flips(s);
    s->width = width;
    s->height = height;
    s->is_working = s->is_animating = false;
    if (stage_take_stale(s, type->document) && (!is_demo || type->demo)) {
        const path file = is_demo ? path_join(s->assets.text, type->demo) : w->files[w->current];
        sward_buffer content;
        problem why;
        keeping now;
        const bool opened = stage_read(s, type->document, file.text, &content, &why) &&
                            (keeper_has_seen(workbench_keeper(w, w->current, &now), &content) ||
                             type->open(w->scenes[w->current], s, file.text, &content, &why));
        stage_settle(s, type->document, opened, &why);
        sward_buffer_destroy(&content);
    }
    w->is_framed[w->current] |= type->update(w->scenes[w->current], s, !w->is_framed[w->current]);
    skin_report_preview(s);
}

void workbench_finish(workbench *w) {
    while (w->stage.is_working) {
        SDL_Delay(1);
        workbench_update(w, w->stage.width, w->stage.height);
    }
}

void workbench_draw(workbench *w, const gfx_target *target) {
    static const float clear[4] = {0, 0, 0, 0};
    static const float black[4] = {0, 0, 0, 1};
    static const float slate[4] = {0.09F, 0.1F, 0.14F, 1};
    const view_mode view = stage_view(&w->stage);
    gfx_clear(&w->stage.gfx, scaler_begin(&w->scaler, &w->stage, target),
              view == VIEW_ALBEDO     ? clear
              : view == VIEW_OVERDRAW ? black
                                      : slate);
    workbench_scene(w)->draw(w->scenes[w->current], &w->stage);
    scaler_end(&w->scaler, &w->stage, target);
}
