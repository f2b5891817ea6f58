/* Joins the keys, the toolbars and the pointer to a scene's editor, and the panel's buttons to
 * their file. */
#include <ctype.h>
#include <stdio.h>

#include "app/window/internal.h"
#include "core/output.h"
#include "core/passes.h"
#include "platform/names.h"
#include "settings/settings_file.h"

/* The viewer's own buttons come after the scene's. */
enum { SAVE_BUTTON, EXPORT_BUTTON, OWN_BUTTONS };

#define ROOM_FOR_TOY 700.0F
#define ROOM_FOR_OWN_BUTTONS 860.0F /* with less, they are left to the menu */

static bool act(viewer *v, size_t action) {
    context *c = &v->bench->context;
    scene *s = viewer_scene(v);
    c->is_shifted = v->is_shifted;
    c->wanted_export = NULL;
    const bool has_acted = s->type->editor->act(s, c, action);
    if (c->wanted_export) {
        const path stem = document_stem(s->document);
        const path file = file_free_name(stem.text, c->wanted_export);
        viewer_request(v, (request){REQUEST_EXPORT, v->bench->current, file, .is_aside = true});
    }
    return has_acted;
}

bool viewer_edit_text(viewer *v, const char *text) {
    scene *s = viewer_scene(v);
    return !viewer_is_locked(v) && s->type->editor->type && s->type->editor->type(s, text);
}

void viewer_take_file(viewer *v, const char *file) {
    scene *s = viewer_scene(v);
    if (viewer_is_locked(v) || !s->type->editor->take_file ||
        !s->type->editor->take_file(s, &v->bench->context, file))
        viewer_open(v, file);
    v->wants_frame = true;
}

static bool is_arrow(SDL_Keycode key) {
    return key == SDLK_LEFT || key == SDLK_RIGHT || key == SDLK_UP || key == SDLK_DOWN;
}

bool viewer_edit_key(viewer *v, const SDL_KeyboardEvent *event) {
    const editor_type *editing = viewer_scene(v)->type->editor;
    const bool has_control = event->keysym.mod & (KMOD_CTRL | KMOD_GUI);
    SDL_Keycode key = event->keysym.sym == SDLK_KP_ENTER ? SDLK_RETURN : event->keysym.sym;
    if (viewer_edit_text(v, "") && key != SDLK_RETURN && key != SDLK_BACKSPACE &&
        key != SDLK_ESCAPE)
        return v->is_chorded = true;
    if (has_control && key == SDLK_z && event->keysym.mod & KMOD_SHIFT)
        key = SDLK_y;
    const bool may_repeat =
        has_control || key == SDLK_LEFTBRACKET || key == SDLK_RIGHTBRACKET || is_arrow(key);
    for (size_t i = 0; key && (may_repeat || !event->repeat) && i < editing->action_count; i++) {
        if (editing->actions[i].key == key && editing->actions[i].needs_control == has_control) {
            const bool has_acted = !viewer_is_locked(v) && act(v, i);
            v->is_chorded |= has_acted && is_arrow(key);
            return has_acted;
        }
    }
    return false;
}

bool viewer_edit_touch(viewer *v, edit_touch touch) {
    return (touch == EDIT_RELEASE || !viewer_is_locked(v)) &&
           scene_touch(viewer_scene(v), &v->bench->context, touch, v->is_shifted);
}

void viewer_press_toolbar(viewer *v, size_t button) {
    const editor_type *editing = viewer_scene(v)->type->editor;
    if (button == UI_PAGER)
        ui_turn_page(&v->tray, true);
    if (button >= UI_PAGER || viewer_is_locked(v))
        return;
    if (button < editing->action_count)
        act(v, button);
    else
        v->command =
            button - editing->action_count == SAVE_BUTTON ? COMMAND_SAVE : COMMAND_EXPORT_AGAIN;
}

/* The bar has the menu's button, one for each scene, and then these. */
enum { HOME_BUTTON, SETTINGS_BUTTON, MOST_IN_BAR = 1 + MOST_SCENES + SETTINGS_BUTTON + 1 };

/* A phone has no room for the toy's, which the menu reaches. */
static size_t scenes_in_bar(const viewer *v) {
    return v->canvas.width < ROOM_FOR_TOY ? toy_scene_id() : scene_count;
}

static size_t fill_bar(const viewer *v, ui_button buttons[MOST_IN_BAR]) {
    size_t count = 0;
    buttons[count++] = (ui_button){.label = "Menu"};
    for (size_t id = 0; id < scenes_in_bar(v); id++) {
        const char *name = scene_types[id]->name;
        ui_button *button = &buttons[count++];
        *button = (ui_button){.is_lit = id == v->bench->current};
        snprintf(button->label, sizeof button->label, "%c%s", toupper(name[0]), name + 1);
    }
    buttons[count++] = (ui_button){.label = "Home"};
    buttons[count++] = (ui_button){"Settings", .is_lit = v->panel.is_open};
    return count;
}

void viewer_draw_scene_bar(viewer *v) {
    ui_button buttons[MOST_IN_BAR];
    ui_bar_draw(&v->scene_bar, &v->canvas, buttons, fill_bar(v, buttons));
}

void viewer_draw_editing(viewer *v, float room) {
    const editor_type *editing = viewer_scene(v)->type->editor;
    context *c = &v->bench->context;
    if (!viewer_scene(v)->is_drawable)
        return;
    const edit_line hint = editing->hint ? editing->hint(viewer_scene(v), c) : (edit_line){""};
    const edit_line pointed =
        editing->decorate ? editing->decorate(viewer_scene(v), c, &v->canvas) : (edit_line){""};
    ui_button buttons[UI_MOST_BUTTONS];
    ui_button bar[MOST_IN_BAR];
    const size_t count = editing->action_count;
    for (size_t i = 0; i < count; i++)
        buttons[i] = editing->button(viewer_scene(v), c, i);
    buttons[count + SAVE_BUTTON] = (ui_button){"Save", .is_dim = !viewer_is_unsaved(v)};
    buttons[count + EXPORT_BUTTON] = (ui_button){.label = "Export"};
    ui_toolbar_draw(&v->toolbar, &v->tray, &v->canvas, room,
                    &(ui_toolbar_content){
                        buttons, count + (room >= ROOM_FOR_OWN_BUTTONS ? OWN_BUTTONS : 0),
                        hint.text, pointed.text, ui_bar_width(&v->canvas, bar, fill_bar(v, bar))});
}

void viewer_press_scene_bar(viewer *v, size_t button) {
    if (button == 0)
        v->command = COMMAND_MENU;
    else if (button <= scenes_in_bar(v))
        viewer_show_scene(v, button - 1);
    else if (button == 1 + scenes_in_bar(v) + HOME_BUTTON)
        workbench_go_home(v->bench);
    else if (button == 1 + scenes_in_bar(v) + SETTINGS_BUTTON)
        v->panel.is_open = !v->panel.is_open;
}

void viewer_save_settings(viewer *v, const char *file) {
    const char *name = file ? file : v->settings_file.text;
    workbench_protect(v->bench);
    problem why;
    const bool saved = (file_is_same(name, v->settings_file.text) ||
                        output_check(v->bench->workspace, name, &why)) &&
                       settings_save(v->bench->context.settings, name, &why);
    viewer_report_saved(v, name, saved, &why);
}

void viewer_load_settings(viewer *v, const char *file) {
    const char *name = file ? file : v->settings_file.text;
    problem why;
    if (passes_load_settings(v->bench->workspace, name, &why))
        viewer_say(v, "Loaded %s", name);
    else
        viewer_complain(v, &why);
}
