/* What is drawn over the scene. */
#include <math.h>
#include <stdio.h>

#include "app/window/internal.h"
#include "ui/controls.h"

enum { MOST_PROBLEMS = 3, TALL_SCREEN = 1800 };

#define REST 3.0 /* seconds */
#define NARROWEST_CARD 280.0F
#define MOST_COVERED                                             \
    0.75F /* a smaller window has its subject under the controls \
           */

readout viewer_readout(const viewer *v) {
    readout out;
    snprintf(out.text, sizeof out.text, "%.1f ms, %llu draws, %llu triangles",
             v->frame_seconds * 1000, (unsigned long long)v->stats.draws,
             (unsigned long long)v->stats.triangles);
    return out;
}

problem viewer_pass_times(const viewer *v, const char *joint) {
    const gfx_timers *timers = &v->bench->gfx.timers;
    problem text = {0};
    for (size_t i = 0; i < timers->latest_count; i++)
        problem_append(&text, "%s%s %.2f ms", i ? joint : "", timers->latest[i].name,
                       timers->latest[i].seconds * 1000);
    return text;
}

/* X11 and the bare console have no points, so there a very tall screen is the only sign. */
static double natural_scale(const context *c) {
    int width = 1;
    SDL_DisplayMode screen = {0};
    SDL_GetWindowSize(c->gfx->window, &width, NULL);
    SDL_GetDesktopDisplayMode(SDL_GetWindowDisplayIndex(c->gfx->window), &screen);
    return fmax((double)c->viewport.width / width, screen.h >= TALL_SCREEN ? 2 : 1);
}

static void draw_cards(viewer *v, float room) {
    ui_canvas *c = &v->canvas;
    float y = v->panel.top;
    viewer_draw_inspector_cards(v, room, &y);
    ui_set_group(c, "card", UI_LAYER_NOTICE);
    viewer_draw_question(v, room, &y);
    v->progress_card = (ui_toolbar){0};
    const ui_progress progress = viewer_progress(v);
    if (viewer_is_waiting(v) && progress.title[0])
        ui_progress_card(c, room, &y, &progress, v->last_step - v->busy_since, &v->progress_card);
    if (v->shows_readout) {
        const readout numbers = viewer_readout(v);
        problem times = viewer_pass_times(v, ", ");
        ui_note_card(c, room, &y, numbers.text);
        problem_append(&times, "%s", times.text[0] ? " on the GPU" : "");
        if (times.text[0])
            ui_note_card(c, room, &y, times.text);
    }
    viewer_draw_recording(v, room, &y);
    const problem *why = NULL;
    for (size_t i = 0; i < MOST_PROBLEMS && (why = workbench_problem(v->bench, i)); i++)
        if (!viewer_shader_editor_tells(v, why))
            ui_problem_card(c, room, &y, why);
    if (v->message.text[0] && v->message_is_bad)
        ui_problem_card(c, room, &y, &v->message);
    else if (v->message.text[0])
        ui_note_card(c, room, &y, v->message.text);
    viewer_draw_welcome(v, room, &y);
    ui_key keys[MOST_KEYS];
    v->keys_card = (ui_toolbar){0};
    if (v->shows_keys)
        ui_keys_card(c, room, &y, keys, viewer_keys(v, keys), &v->key_pages, &v->keys_card);
}

/* On the bare console SDL's own pointer needs a cursor plane, which not every driver offers. */
static void draw_pointer(viewer *v, bool is_wanted) {
    const bool is_ours = settings_index(v->bench->context.settings, &SET_UI_POINTER);
    if (SDL_ShowCursor(SDL_QUERY) == is_ours)
        SDL_ShowCursor(!is_ours);
    if (is_ours && is_wanted)
        ui_pointer(&v->canvas, v->panel.x, v->panel.y);
}

/* The shader editor, which lies to the left of the panel; or else that. Zeroed for neither. */
static ui_rect side_frame(const viewer *v) {
    const ui_rect editor = viewer_shader_editor_frame(v);
    return editor.width > 0 ? editor : panel_frame(&v->panel);
}

/* The width that they leave; 0 if one lies across the foot. */
static float beside_panel(const viewer *v) {
    return side_frame(v).width > 0 ? side_frame(v).x : v->canvas.width;
}

/* What the bars and those leave of the scene. */
static ui_rect find_clear(const viewer *v) {
    const ui_canvas *c = &v->canvas;
    const float room = beside_panel(v);
    const float foot = ui_toolbar_height(c, room);
    const float top = foot > 0 ? ui_top_height(c, room) : ui_bar_height(c);
    const float bottom = room > 0 ? foot : side_frame(v).height;
    return (ui_rect){0, top, room > 0 ? room : c->width, c->height - top - bottom};
}

/* The same for every tool and selection, so that the scene stays put. */
static margins find_covered(const viewer *v) {
    const ui_canvas *c = &v->canvas;
    const ui_rect clear = find_clear(v);
    const float top = clear.y;
    const float bottom = c->height - top - clear.height;
    const float right = c->width - clear.width;
    const bool leaves_enough =
        top + bottom < MOST_COVERED * c->height && right < MOST_COVERED * c->width;
    const float scale = leaves_enough ? c->face->scale : 0;
    return (margins){scale * top, scale * right, scale * bottom};
}

/* A camera that has left home is not framed again. On a phone, where the panel takes half of the
 * window, the view slides aside for it instead. */
static void make_way_for_panel(viewer *v, margins covered) {
    const settings *all = v->bench->context.settings;
    const setting_id *camera = viewer_scene(v)->type->camera;
    const setting *mode = settings_at(all, &SET_CAMERA_MODE);
    const bool is_free = mode->scenes & v->panel.scenes && setting_get(mode).n[0] != CAMERA_ORBIT;
    const bool is_placed = camera[0] && settings_is_given(all, camera[0]) &&
                           settings_is_given(all, camera[1]) &&
                           !(camera[2] && settings_is_given(all, camera[2]));
    if (v->was_panel_open != v->panel.is_open && v->canvas.is_for_fingers && is_placed &&
        !is_free) {
        v->steering.slide[0] -= (covered.right - v->covered.right) / 2;
        v->steering.slide[1] +=
            (covered.top - covered.bottom - v->covered.top + v->covered.bottom) / 2;
    }
    v->was_panel_open = v->panel.is_open;
}

bool viewer_measure_overlay(viewer *v) {
    context *c = &v->bench->context;
    settings_suggest(c->settings, &SET_UI_SCALE, (setting_value){{natural_scale(c)}});
    problem ignored; /* with no memory for the overlay, the picture is still worth showing */
    if (!ui_begin(&v->canvas, c->viewport.width, c->viewport.height,
                  (float)settings_number(c->settings, &SET_UI_SCALE), &ignored))
        return false;
    v->canvas.is_for_fingers = v->panel.is_for_fingers = settings_index(c->settings, &SET_UI_TOUCH);
    c->is_touched = v->last_input ? v->last_input == INPUT_FINGER : v->canvas.is_for_fingers;
    v->panel.window_width = v->canvas.width;
    v->panel.window_height = v->canvas.height;
    v->panel.top = ui_bar_height(&v->canvas);
    c->viewport.covered = find_covered(v);
    make_way_for_panel(v, c->viewport.covered);
    v->covered = c->viewport.covered;
    return true;
}

/* A toy that is playing gets the whole window, as a video does. Never under a finger, which would
 * land on controls that it could not see. */
static bool are_controls_away(const viewer *v) {
    return viewer_scene(v)->type->document->is_toy && v->last_step - v->last_event > REST &&
           !v->is_paused && !v->canvas.is_for_fingers && !v->bench->workspace->is_web_page &&
           !v->dialogs.count && side_frame(v).width <= 0 && v->welcome_left <= 0 &&
           (v->last_input != INPUT_MOUSE || v->bench->context.is_pointing);
}

bool viewer_lay_out_overlay(viewer *v) {
    if (!viewer_measure_overlay(v))
        return false;
    const float room = beside_panel(v);
    v->canvas.kept_quads = v->shader_editor.quad_count;
    viewer_draw_inspector_marks(v, find_clear(v));
    const bool has_bars = !are_controls_away(v);
    v->toolbar = v->scene_bar = (ui_toolbar){0};
    if (has_bars && ui_toolbar_height(&v->canvas, room) > 0)
        viewer_draw_editing(v, room);
    if (has_bars)
        viewer_draw_scene_bar(v);
    viewer_draw_shader_editor(v);
    viewer_draw_panel(v);
    draw_cards(v, room > NARROWEST_CARD ? room : v->canvas.width);
    viewer_draw_dialog(v, v->panel.top);
    draw_pointer(v, has_bars);
    return true;
}

void viewer_draw_overlay(viewer *v) {
    context *c = &v->bench->context;
    if (!viewer_lay_out_overlay(v))
        return;
    const gfx_program *program = v->canvas.quad_count ? context_use(c, &overlay_shader, 0) : NULL;
    if (program)
        ui_end(&v->canvas, c->gfx, program);
}
