/* The pointer, and which of the controls, the editor and the camera it works. */
#include <math.h>

#include "app/window/internal.h"

#define CLICK_SLOP 4 /* pixels */
#define PANEL_ROWS_PER_NOTCH 2

float viewer_points_per_pixel(const viewer *v) {
    return v->canvas.face ? 1 / v->canvas.face->scale : 1;
}

bool viewer_is_over_card(const viewer *v) {
    const float x = v->panel.x;
    const float y = v->panel.y;
    return ui_toolbar_covers(&v->answers, x, y) || ui_toolbar_covers(&v->progress_card, x, y) ||
           ui_toolbar_covers(&v->keys_card, x, y) || viewer_inspector_part(v);
}

bool viewer_is_over_controls(const viewer *v) {
    const float x = v->panel.x;
    const float y = v->panel.y;
    return panel_covers(&v->panel, x, y) || ui_toolbar_covers(&v->toolbar, x, y) ||
           ui_toolbar_covers(&v->scene_bar, x, y) || viewer_is_over_card(v) ||
           ui_contains(viewer_shader_editor_frame(v), x, y);
}

void viewer_move_pointer(viewer *v, float x, float y) {
    context *c = &v->bench->context;
    const float now[2] = {x, y};
    float *moved = v->held & SDL_BUTTON_LMASK ? v->steering.drag : v->steering.slide;
    for (size_t i = 0; i < 2; i++) {
        moved[i] += v->held ? now[i] - c->viewport.pointer[i] : 0;
        v->slid += fabsf(now[i] - c->viewport.pointer[i]);
        c->viewport.pointer[i] = now[i];
    }
    panel_move(&v->panel, x * viewer_points_per_pixel(v), y * viewer_points_per_pixel(v));
    c->is_pointing = !viewer_is_over_controls(v);
    viewer_drag_shader_editor(v);
    viewer_drag_inspector(v);
}

static uint32_t mask_of(Uint8 button) {
    return button <= SDL_BUTTON_RIGHT ? 1U << button >> 1 : 0;
}

void viewer_press(viewer *v, Uint8 button, bool is_second) {
    const bool is_main = button == SDL_BUTTON_LEFT;
    const float x = v->panel.x;
    const float y = v->panel.y;
    v->slid = 0;
    v->has_pressed = true;
    if (is_main && ui_toolbar_covers(&v->answers, x, y)) {
        if (!is_second) /* which would answer the next question unread */
            viewer_answer(v, ui_toolbar_button_at(&v->answers, x, y));
        return;
    }
    if (is_main && ui_toolbar_covers(&v->progress_card, x, y)) {
        if (!is_second && ui_toolbar_button_at(&v->progress_card, x, y) == 0)
            viewer_cancel(v);
        return;
    }
    if (is_main && ui_toolbar_covers(&v->keys_card, x, y)) {
        const size_t pressed = ui_toolbar_button_at(&v->keys_card, x, y);
        v->shows_keys = pressed != 0;
        if (pressed == UI_PAGER)
            ui_turn_page(&v->key_pages, true);
        return;
    }
    if (is_main && viewer_press_inspector(v, !viewer_is_over_controls(v)))
        return;
    if (is_main ? panel_press(&v->panel, x, y) : panel_covers(&v->panel, x, y))
        return;
    if (viewer_press_shader_editor(v, is_main, is_second))
        return;
    if (is_main && ui_toolbar_covers(&v->scene_bar, x, y))
        viewer_press_scene_bar(v, ui_toolbar_button_at(&v->scene_bar, x, y));
    else if (is_main && ui_toolbar_covers(&v->toolbar, x, y))
        viewer_press_toolbar(v, ui_toolbar_button_at(&v->toolbar, x, y));
    else if (!is_main || !viewer_edit_touch(v, is_second ? EDIT_SECOND_PRESS : EDIT_PRESS))
        v->held |= mask_of(button);
}

void viewer_release(viewer *v, Uint8 button) {
    if (button == SDL_BUTTON_LEFT) {
        viewer_edit_touch(v, EDIT_RELEASE);
        viewer_release_shader_editor(v);
        v->inspector.held = PART_NONE;
        viewer_release_panel(v);
    } else if (button == SDL_BUTTON_RIGHT && v->held & mask_of(button) && v->slid < CLICK_SLOP) {
        viewer_edit_touch(v, EDIT_RIGHT_CLICK);
    }
    v->held &= ~mask_of(button);
}

static void take_wheel(viewer *v, const SDL_MouseWheelEvent *event) {
    const float notches = event->preciseY != 0 ? event->preciseY : (float)event->y;
    if (panel_covers(&v->panel, v->panel.x, v->panel.y))
        panel_scroll(&v->panel, -PANEL_ROWS_PER_NOTCH * notches);
    else
        v->steering.zoom += notches;
}

/* SDL counts in the window's units, of which each may be several pixels. */
static void move_mouse(viewer *v, int32_t x, int32_t y) {
    const context *c = &v->bench->context;
    int size[2] = {1, 1};
    v->last_input = INPUT_MOUSE;
    SDL_GetWindowSize(c->gfx->window, &size[0], &size[1]);
    viewer_move_pointer(v, (float)x * (float)c->viewport.width / (float)size[0],
                        (float)y * (float)c->viewport.height / (float)size[1]);
}

/* These tell a window nothing of the mouse while it drags a file. */
void viewer_find_mouse(viewer *v) {
    const gfx_device *gfx = &v->bench->gfx;
    if (sward_choice_find("x11|windows|cocoa", gfx->caps.video_driver) < 0)
        return;
    int mouse[2];
    int corner[2];
    SDL_GetGlobalMouseState(&mouse[0], &mouse[1]);
    SDL_GetWindowPosition(gfx->window, &corner[0], &corner[1]);
    move_mouse(v, mouse[0] - corner[0], mouse[1] - corner[1]);
}

/* SDL reports a finger a second time, as a mouse. */
void viewer_take_mouse(viewer *v, const SDL_Event *event) {
    if (event->type == SDL_MOUSEWHEEL) {
        take_wheel(v, &event->wheel);
    } else if (event->type == SDL_MOUSEMOTION && event->motion.which != SDL_TOUCH_MOUSEID) {
        move_mouse(v, event->motion.x, event->motion.y);
        viewer_edit_touch(v, EDIT_MOVE);
    } else if (event->type != SDL_MOUSEMOTION && event->button.which != SDL_TOUCH_MOUSEID) {
        move_mouse(v, event->button.x, event->button.y);
        if (event->type == SDL_MOUSEBUTTONUP)
            viewer_release(v, event->button.button);
        else
            viewer_press(v, event->button.button, event->button.clicks == 2);
    }
}
