/* One finger is the mouse, but a button acts when it lifts. Two pan and pinch. */
#include <math.h>
#include <string.h>

#include "app/window/internal.h"
#include "platform/clock.h"
#include "ui/controls.h"

/* In points. */
#define TAP_SLOP 8.0F
#define SECOND_TAP_SLOP 30.0F
#define BUTTON_SLOP 22.0F
#define PINCH_SLOP 64.0F /* that the first finger may slide before the second lands */

/* In seconds. */
#define REST 0.55      /* after which a still finger presses, so that a brush works in one place */
#define PINCH_LAG 0.25 /* within which it may slide any distance */
#define SECOND_TAP 0.35

#define STRETCH_PER_NOTCH 1.2F /* so that a level stays under the fingers */

static float points_apart(const viewer *v, const float a[2], const float b[2]) {
    return hypotf(a[0] - b[0], a[1] - b[1]) * viewer_points_per_pixel(v);
}

/* A laptop's touchpad reports fingers too. */
static bool is_screen(SDL_TouchID device) {
    const SDL_TouchDeviceType type = SDL_GetTouchDeviceType(device);
    return device != SDL_MOUSE_TOUCHID && type != SDL_TOUCH_DEVICE_INDIRECT_ABSOLUTE &&
           type != SDL_TOUCH_DEVICE_INDIRECT_RELATIVE;
}

static void suggest_touch(viewer *v) {
    settings_suggest(v->bench->context.settings, &SET_UI_TOUCH, (setting_value){{true}});
}

void viewer_look_for_touch_screen(viewer *v) {
    for (int i = 0; i < SDL_GetNumTouchDevices(); i++)
        if (is_screen(SDL_GetTouchDevice(i)))
            suggest_touch(v);
}

static ui_rect control_under(const viewer *v) {
    const ui_control *found = ui_control_at(&v->canvas, v->panel.x, v->panel.y);
    if (!viewer_is_over_controls(v))
        return (ui_rect){0};
    return found ? found->box : (ui_rect){v->panel.x, v->panel.y, 1, 1};
}

/* What has come under the finger since it went down is not pressed. */
static void start_drag(viewer *v) {
    fingers *f = &v->fingers;
    const ui_rect now = control_under(v);
    const bool is_same =
        now.x == f->control.x && now.y == f->control.y && now.width == f->control.width;
    f->phase = is_same ? FINGERS_DRAGGING : FINGERS_SPENT;
    if (is_same)
        viewer_press(v, SDL_BUTTON_LEFT, f->is_second_tap);
}

/* Moves the pointer to between the two, and returns how far apart they are. */
static float follow_pair(viewer *v) {
    float(*at)[2] = v->fingers.places;
    viewer_move_pointer(v, (at[0][0] + at[1][0]) / 2, (at[0][1] + at[1][1]) / 2);
    return fmaxf(points_apart(v, at[0], at[1]), TAP_SLOP);
}

static void start_pinch(viewer *v) {
    fingers *f = &v->fingers;
    const bool was_stroke = f->farthest > PINCH_SLOP && clock_seconds() - f->started > PINCH_LAG;
    if (f->phase == FINGERS_DRAGGING && !was_stroke)
        viewer_edit_touch(v, EDIT_CANCEL);
    if (f->phase == FINGERS_DRAGGING)
        viewer_release(v, SDL_BUTTON_LEFT);
    follow_pair(v);
    f->phase = FINGERS_PINCHING;
    v->held |= SDL_BUTTON_MMASK;
}

/* The sliders; and the panel and the code, which tell a swipe from a tap themselves. */
static bool is_dragged_at_once(const viewer *v) {
    const inspector_part part = viewer_inspector_part(v);
    return part == PART_TRACK || part == PART_DIVIDER ||
           ((panel_covers(&v->panel, v->panel.x, v->panel.y) || viewer_is_over_code(v)) &&
            !viewer_is_over_card(v));
}

static void put_down(viewer *v, SDL_FingerID id, const float place[2]) {
    fingers *f = &v->fingers;
    context *c = &v->bench->context;
    f->ids[f->count] = id;
    memcpy(f->places[f->count++], place, sizeof *f->places);
    if (f->count == 2) {
        start_pinch(v);
        return;
    }
    f->started = clock_seconds();
    f->is_second_tap =
        f->started - f->tapped < SECOND_TAP && points_apart(v, place, f->start) < SECOND_TAP_SLOP;
    memcpy(f->start, place, sizeof f->start);
    f->farthest = 0;
    const viewport before = c->viewport;
    const bool was_pointing = c->is_pointing;
    viewer_move_pointer(v, place[0], place[1]);
    f->control = control_under(v);
    f->phase = f->control.width > 0 ? FINGERS_ON_BUTTON : FINGERS_WAITING;
    if (is_dragged_at_once(v)) {
        start_drag(v);
    } else if (f->phase == FINGERS_ON_BUTTON) { /* the brush and the pick stay in sight */
        c->viewport = before;
        c->is_pointing = was_pointing;
    }
}

static void slide_off_button(viewer *v, const float place[2]) {
    fingers *f = &v->fingers;
    const float across = place[0] - f->start[0];
    f->phase = FINGERS_SPENT;
    if (fabsf(across) > fabsf(place[1] - f->start[1]) &&
        ui_toolbar_covers(&v->toolbar, v->panel.x, v->panel.y))
        ui_turn_page(&v->tray, across < 0);
}

static void move(viewer *v, size_t index, const float place[2]) {
    fingers *f = &v->fingers;
    const float spread = f->phase == FINGERS_PINCHING ? follow_pair(v) : 0;
    memcpy(f->places[index], place, sizeof *f->places);
    if (f->phase == FINGERS_PINCHING)
        v->steering.zoom += logf(follow_pair(v) / spread) / logf(STRETCH_PER_NOTCH);
    f->farthest = fmaxf(f->farthest, points_apart(v, place, f->start));
    if (f->phase == FINGERS_ON_BUTTON && f->farthest > BUTTON_SLOP)
        slide_off_button(v, place);
    if (f->phase == FINGERS_WAITING && f->farthest > TAP_SLOP)
        start_drag(v);
    if (f->phase == FINGERS_DRAGGING) {
        viewer_move_pointer(v, place[0], place[1]);
        viewer_edit_touch(v, EDIT_MOVE);
    }
}

static void lift(viewer *v, size_t index) {
    fingers *f = &v->fingers;
    if (f->phase == FINGERS_WAITING || f->phase == FINGERS_ON_BUTTON) {
        f->tapped = f->is_second_tap ? 0 : clock_seconds();
        start_drag(v);
    }
    if (f->phase == FINGERS_DRAGGING || f->phase == FINGERS_PINCHING)
        viewer_release(v, f->phase == FINGERS_DRAGGING ? SDL_BUTTON_LEFT : SDL_BUTTON_MIDDLE);
    if (!f->count) /* the release opened a dialog, which takes the fingers */
        return;
    f->count--;
    f->ids[index] = f->ids[f->count];
    memmove(f->places[index], f->places[f->count], sizeof *f->places);
    f->phase = f->count ? FINGERS_SPENT : FINGERS_NONE;
}

void viewer_take_finger(viewer *v, const SDL_TouchFingerEvent *event) {
    const context *c = &v->bench->context;
    const fingers *f = &v->fingers;
    const float place[2] = {event->x * (float)c->viewport.width,
                            event->y * (float)c->viewport.height};
    if (!is_screen(event->touchId))
        return;
    suggest_touch(v);
    v->last_input = INPUT_FINGER;
    size_t index = 0;
    while (index < f->count && f->ids[index] != event->fingerId)
        index++;
    if (index < f->count && event->type == SDL_FINGERUP)
        lift(v, index);
    else if (index < f->count)
        move(v, index, place);
    else if (event->type == SDL_FINGERDOWN &&
             f->count < (f->control.width > 0 ? 1 : SWARD_COUNT(f->ids)))
        put_down(v, event->fingerId, place);
}

void viewer_follow_fingers(viewer *v, double now) {
    fingers *f = &v->fingers;
    if (f->phase != FINGERS_WAITING || now - f->started < REST)
        return;
    v->wants_frame = true;
    start_drag(v);
}
