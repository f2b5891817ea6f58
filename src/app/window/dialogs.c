/* The stack of dialogs, their input, and the plainest kind: a question. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "app/window/internal.h"

#define ROWS_PER_NOTCH 3
#define SAME_PLACE 3.0F /* points */

#define COPY_TEXT(to, from) snprintf(to, sizeof(to), "%s", (from) ? (from) : "")

static dialog *top_dialog(viewer *v) {
    return v->dialogs.count ? &v->dialogs.open[v->dialogs.count - 1] : NULL;
}

/* Of every button and finger, whose release the scene will not see. */
static void take_pointer_from_scene(viewer *v) {
    scene_touch(viewer_scene(v), &v->bench->context, EDIT_RELEASE, false);
    v->fingers = (fingers){0};
    v->held = 0;
    v->dialogs.has_finger = false;
}

dialog *viewer_push_dialog(viewer *v, const dialog_type *type, const char *title,
                           const char *const *buttons) {
    if (v->dialogs.count == MOST_DIALOGS)
        return NULL;
    dialog *d = &v->dialogs.open[v->dialogs.count++];
    *d = (dialog){.type = type};
    COPY_TEXT(d->ui.title, title);
    size_t count = 0;
    for (; buttons && count + 1 < UI_DIALOG_BUTTONS && buttons[count]; count++)
        COPY_TEXT(d->ui.buttons[count].label, buttons[count]);
    snprintf(d->ui.buttons[count].label, sizeof d->ui.buttons[count].label, "Cancel");
    take_pointer_from_scene(v);
    v->dialogs.is_unread = v->wants_frame = true;
    return d;
}

void viewer_pop_dialog(viewer *v) {
    const dialog_type *type = v->dialogs.open[--v->dialogs.count].type;
    if (type->close)
        type->close(v);
    v->dialogs.is_unread = v->wants_frame = true;
}

void viewer_close_dialogs(viewer *v) {
    while (v->dialogs.count)
        viewer_pop_dialog(v);
}

ui_field *viewer_field(viewer *v) {
    dialog *d = top_dialog(v);
    if (!d)
        return panel_field(&v->panel);
    return d->ui.focus.part == UI_ON_FIELD ? &d->ui.field : NULL;
}

void viewer_follow_dialog(viewer *v) {
    dialog *d = top_dialog(v);
    if (d && d->type->follow)
        d->type->follow(v, d);
}

static void get_row(void *user, size_t index, ui_row *row) {
    const dialog *d = top_dialog(user);
    d->type->row(user, d, index, row);
}

void viewer_draw_dialog(viewer *v, float top) {
    viewer_follow_dialog(v);
    if (v->dialogs.count)
        ui_dialog_draw(&top_dialog(v)->ui, &v->canvas, top, get_row, v);
}

/* Input */

static void choose(viewer *v, dialog *d, ui_target target) {
    if (target.part == UI_ON_OUTSIDE ||
        (target.part == UI_ON_BUTTON && target.index + 1 == ui_dialog_count(d->ui.buttons)))
        viewer_pop_dialog(v);
    else if (target.part != UI_ON_NOTHING)
        d->type->choose(v, d, target);
}

/* From pixels to points. The pointer that the overlay draws follows. */
static void move_pointer(viewer *v, dialog *d, float x, float y) {
    const float scale = v->canvas.face ? v->canvas.face->scale : 1;
    v->bench->context.viewport.pointer[0] = x;
    v->bench->context.viewport.pointer[1] = y;
    v->panel.x = x / scale;
    v->panel.y = y / scale;
    ui_dialog_move(&d->ui, &v->canvas, v->panel.x, v->panel.y);
}

/* The second half of a double click must not choose what the first has only just shown. */
static void press(viewer *v, dialog *d, bool is_second) {
    dialogs *all = &v->dialogs;
    const float at[2] = {v->panel.x, v->panel.y};
    if (!is_second || !all->is_unread ||
        hypotf(at[0] - all->clicked[0], at[1] - all->clicked[1]) > SAME_PLACE)
        ui_dialog_press(&d->ui, &v->canvas, at[0], at[1], is_second);
    all->is_unread = false;
    all->clicked[0] = at[0];
    all->clicked[1] = at[1];
}

static void take_mouse(viewer *v, dialog *d, const SDL_Event *event) {
    const context *c = &v->bench->context;
    const bool is_motion = event->type == SDL_MOUSEMOTION;
    int size[2] = {1, 1};
    if ((is_motion ? event->motion.which : event->button.which) == SDL_TOUCH_MOUSEID)
        return;
    SDL_GetWindowSize(c->gfx->window, &size[0], &size[1]);
    move_pointer(v, d,
                 (float)(is_motion ? event->motion.x : event->button.x) * (float)c->viewport.width /
                     (float)size[0],
                 (float)(is_motion ? event->motion.y : event->button.y) *
                     (float)c->viewport.height / (float)size[1]);
    if (is_motion || event->button.button != SDL_BUTTON_LEFT)
        return;
    if (event->type == SDL_MOUSEBUTTONDOWN)
        press(v, d, event->button.clicks == 2);
    else
        choose(v, d, ui_dialog_release(&d->ui, v->panel.x, v->panel.y));
}

/* Only the last to land counts, and none on a laptop's touchpad. */
static void take_finger(viewer *v, dialog *d, const SDL_TouchFingerEvent *event) {
    const viewport *view = &v->bench->context.viewport;
    dialogs *all = &v->dialogs;
    if (event->touchId == SDL_MOUSE_TOUCHID ||
        SDL_GetTouchDeviceType(event->touchId) > SDL_TOUCH_DEVICE_DIRECT ||
        (event->type != SDL_FINGERDOWN && !(all->has_finger && all->finger == event->fingerId)))
        return;
    all->has_finger = event->type != SDL_FINGERUP;
    all->finger = event->fingerId;
    if (event->type == SDL_FINGERDOWN)
        d->ui.pressed = (ui_target){0};
    move_pointer(v, d, event->x * (float)view->width, event->y * (float)view->height);
    if (event->type == SDL_FINGERDOWN) {
        press(v, d, false);
    } else if (event->type == SDL_FINGERUP) {
        d->ui.hover = (ui_target){0};
        choose(v, d, ui_dialog_release(&d->ui, v->panel.x, v->panel.y));
    }
}

bool viewer_give_dialog(viewer *v, const SDL_Event *event) {
    dialog *d = top_dialog(v);
    switch (d ? event->type : SDL_FIRSTEVENT) {
    case SDL_KEYDOWN:
        v->is_chorded = true;
        choose(v, d, ui_dialog_key(&d->ui, &event->key));
        break;
    case SDL_TEXTINPUT:
        if (d->ui.field_label && (viewer_field(v) || event->text.text[0] != ' ')) {
            d->ui.focus = (ui_target){UI_ON_FIELD, 0};
            d->ui.row = UI_NO_ROW;
            ui_field_type(&d->ui.field, event->text.text);
        }
        break;
    case SDL_MOUSEWHEEL:
        ui_dialog_scroll(&d->ui,
                         -ROWS_PER_NOTCH * (event->wheel.preciseY != 0 ? event->wheel.preciseY
                                                                       : (float)event->wheel.y));
        break;
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_mouse(v, d, event);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        take_finger(v, d, &event->tfinger);
        break;
    default:
        return false;
    }
    viewer_follow_dialog(v);
    return true;
}

/* Questions */

static void question_row(viewer *v, const dialog *d, size_t index, ui_row *row) {
    (void)v;
    snprintf(row->label, sizeof row->label, "%s", d->choices[index].label);
    snprintf(row->detail, sizeof row->detail, "%s", d->choices[index].detail);
    row->is_lit = d->choices[index].is_in_use;
}

static void answer_question(viewer *v, dialog *d, ui_target target) {
    const dialog asked = *d;
    viewer_pop_dialog(v);
    asked.answer(v, &(reply){target.index + (target.part == UI_ON_ROW ? 0 : asked.ui.row_count),
                             asked.ui.field.text, asked.tag, asked.file.text});
}

void viewer_ask(viewer *v, const question *q) {
    static const dialog_type type = {question_row, .choose = answer_question};
    dialog *d = viewer_push_dialog(v, &type, q->title, q->buttons);
    if (!d)
        return;
    COPY_TEXT(d->ui.text, q->text);
    for (size_t i = 0; i < MOST_CHOICES && q->choices[i]; d->ui.row_count = ++i) {
        COPY_TEXT(d->choices[i].label, q->choices[i]);
        COPY_TEXT(d->choices[i].detail, q->details[i]);
        d->choices[i].is_in_use = q->in_use && !strcmp(q->choices[i], q->in_use);
    }
    d->ui.field_label = q->field;
    ui_field_set(&d->ui.field, q->typed ? q->typed : "");
    d->answer = q->answer;
    d->tag = q->tag;
    d->file = path_of(q->file);
    ui_dialog_open(&d->ui);
}
