/* Joins the keys, the toolbar and the pointer to a scene's editor, and saves its work. */
#include <stdio.h>

#include "app/level_export.h"
#include "app/model_export.h"
#include "app/viewer/parts.h"
#include "app/world_export.h"
#include "io/names.h"
#include "lib/base/scalar.h"
#include "scenes/model/mapping.h"
#include "scenes/model/scene.h"
#include "scenes/terrain/scene.h"
#include "scenes/voxel/scene.h"

/* The viewer's own buttons come after the scene's. */
enum { SAVE_BUTTON, EXPORT_BUTTON, OWN_BUTTONS };

static const scene_editing *editing_of(const viewer *v) {
    return workbench_scene(v->bench)->editing;
}

static void *scene_of(const viewer *v) {
    return v->bench->scenes[v->bench->current];
}

bool viewer_is_unsaved(const viewer *v) {
    keeping now;
    const keeper *k = workbench_keeper(v->bench, v->bench->current, &now);
    return keeper_is_unsaved(k, now.state);
}

bool viewer_edit_key(viewer *v, const SDL_KeyboardEvent *event) {
    const scene_editing *editing = editing_of(v);
    const bool has_control = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    SDL_Keycode key = event->keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : event->keysym.sym;
    if (has_control && key == SDLK_z && event->keysym.mod & KMOD_SHIFT)
        key = SDLK_y;
    if (has_control && !event->repeat && (key == SDLK_s || key == SDLK_e)) {
        (key == SDLK_s ? viewer_save_work : viewer_export)(v, NULL);
        return true;
    }
    if (has_control && !event->repeat && key == SDLK_w) {
        viewer_close(v, NULL);
        return true;
    }
    const bool may_repeat = has_control || key == SDLK_LEFTBRACKET || key == SDLK_RIGHTBRACKET;
    for (size_t i = 0; (may_repeat || !event->repeat) && i < editing->action_count; i++)
        if (editing->actions[i].key == key && editing->actions[i].needs_control == has_control)
            return editing->act(scene_of(v), &v->bench->stage, i);
    return false;
}

bool viewer_edit_touch(viewer *v, edit_touch touch) {
    return editing_of(v)->touch(scene_of(v), &v->bench->stage, touch, v->is_shifted);
}

void viewer_press_toolbar(viewer *v, size_t button) {
    const scene_editing *editing = editing_of(v);
    if (button == UI_MOST_BUTTONS)
        return;
    if (button < editing->action_count)
        editing->act(scene_of(v), &v->bench->stage, button);
    else
        (button - editing->action_count == SAVE_BUTTON ? viewer_save_work : viewer_export)(v, NULL);
}

void viewer_draw_editing(viewer *v, float room) {
    const scene_editing *editing = editing_of(v);
    stage *s = &v->bench->stage;
    const edit_line line = editing->decorate(scene_of(v), s, &v->canvas);
    ui_button buttons[UI_MOST_BUTTONS];
    const size_t count = editing->action_count;
    for (size_t i = 0; i < count; i++)
        buttons[i] = editing->button(scene_of(v), s, i);
    buttons[count + SAVE_BUTTON] = (ui_button){"Save", .is_dim = !viewer_is_unsaved(v)};
    buttons[count + EXPORT_BUTTON] = (ui_button){.label = "Export"};
    ui_toolbar_draw(&v->toolbar, &v->canvas, room, buttons, count + OWN_BUTTONS, line.text);
}

void viewer_save_work(viewer *v, const char *file) {
    path name = path_of(file);
    problem why;
    viewer_update_scene(v);
    const bool saved = workbench_save(v->bench, &name, &why);
    recovery_settle(&v->recovery, v->bench, false);
    viewer_report_saved(v, name.text, saved, &why);
    viewer_ask_of_image(v, viewer_save_work, file);
}

static bool export_level(viewer *v, const char *file, problem *why) {
    ground *level = &((terrain_scene *)scene_of(v))->ground;
    ground_retrace(level);
    viewer_update_scene(v);
    return level_export(v->bench, level, file, why);
}

static bool export_world(viewer *v, const char *file, problem *why) {
    return world_export(v->bench, &((voxel_scene *)scene_of(v))->world, file, why);
}

static bool export_model(viewer *v, const char *file, problem *why) {
    const sward_model *source = &((model_scene *)scene_of(v))->exhibit.subject.model;
    sward_model baked;
    const bool exported = (sward_model_derive(source, &baked, NULL) || PROBLEM_MEMORY(why)) &&
                          mapping_bake(&v->bench->stage, &baked, why) &&
                          model_export(v->bench, &baked, file, why);
    sward_model_destroy(&baked);
    return exported;
}

void viewer_export(viewer *v, const char *file) {
    static bool (*const exporters[SCENE_COUNT])(viewer *, const char *, problem *) = {
        [SCENE_TERRAIN] = export_level, [SCENE_VOXEL] = export_world, [SCENE_MODEL] = export_model};
    workbench *w = v->bench;
    viewer_update_scene(v);
    keeping now;
    const path stem = keeper_stem(workbench_keeper(w, w->current, &now), &now);
    const path name = file ? path_of(file) : file_free_name(stem.text, ".glb");
    problem why;
    viewer_report_saved(v, name.text, exporters[w->current](v, name.text, &why), &why);
    viewer_ask_of_image(v, viewer_export, file);
}

/* Names all of the scenes' work as it is now. Never 0. */
static uint64_t key_of_work(workbench *w) {
    uint64_t key = 0;
    for (scene_id id = 0; id < SCENE_COUNT; id++) {
        keeping now;
        const keeper *k = workbench_keeper(w, id, &now);
        key = sward_mix_key(sward_mix_key(key, k->content_key), now.state);
    }
    return key | 1;
}

/* If the work can be kept nowhere, the window stays, until asked again about the same work. */
void viewer_quit(viewer *v) {
    if (v->never_quits)
        return;
    problem why;
    v->has_quit = workbench_rescue(v->bench, &why);
    if (v->has_quit)
        return;
    const uint64_t work = key_of_work(v->bench);
    v->has_quit = work == v->warned_work;
    v->warned_work = work;
    if (v->has_quit) {
        recovery_settle(&v->recovery, v->bench, true);
    } else {
        const problem cause = why;
        problem_set(&why, "%s. Save it elsewhere, or quit again to lose it.", cause.text);
        viewer_complain(v, &why);
    }
}
