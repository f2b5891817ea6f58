/* One finger is the mouse, and held still is its right button. Two pan and pinch. */
#include <math.h>
#include <string.h>

#include "app/window/internal.h"
#include "platform/clock.h"

/* In points. */
#define TAP_SLOP 8.0F
#define SECOND_TAP_SLOP 30.0F

/* In seconds. */
#define LONG_PRESS 0.55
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

static void start_drag(viewer *v) {
    v->fingers.phase = FINGERS_DRAGGING;
    viewer_press(v, SDL_BUTTON_LEFT, v->fingers.is_second_tap);
}

/* Moves the pointer to between the two, and returns how far apart they are. */
static float follow_pair(viewer *v) {
    float(*at)[2] = v->fingers.places;
    viewer_move_pointer(v, (at[0][0] + at[1][0]) / 2, (at[0][1] + at[1][1]) / 2);
    return fmaxf(points_apart(v, at[0], at[1]), TAP_SLOP);
}

static void put_down(viewer *v, SDL_FingerID id, const float place[2]) {
    fingers *f = &v->fingers;
    f->ids[f->count] = id;
    memcpy(f->places[f->count++], place, sizeof *f->places);
    if (f->count == 2) {
        if (f->phase == FINGERS_DRAGGING)
            viewer_release(v, SDL_BUTTON_LEFT);
        follow_pair(v);
        f->phase = FINGERS_PINCHING;
        v->held |= SDL_BUTTON_MMASK;
        return;
    }
    f->started = clock_seconds();
    f->is_second_tap =
        f->started - f->tapped < SECOND_TAP && points_apart(v, place, f->start) < SECOND_TAP_SLOP;
    memcpy(f->start, place, sizeof f->start);
    f->phase = FINGERS_WAITING;
    viewer_move_pointer(v, place[0], place[1]);
    if (viewer_is_over_controls(v))
        start_drag(v);
}

static void move(viewer *v, size_t index, const float place[2]) {
    fingers *f = &v->fingers;
    const float spread = f->phase == FINGERS_PINCHING ? follow_pair(v) : 0;
    memcpy(f->places[index], place, sizeof *f->places);
    if (f->phase == FINGERS_PINCHING)
        v->steering.zoom += logf(follow_pair(v) / spread) / logf(STRETCH_PER_NOTCH);
    if (f->phase == FINGERS_WAITING && points_apart(v, place, f->start) > TAP_SLOP)
        start_drag(v);
    if (f->phase == FINGERS_DRAGGING) {
        viewer_move_pointer(v, place[0], place[1]);
        viewer_edit_touch(v, EDIT_MOVE);
    }
}

static void lift(viewer *v, size_t index) {
    fingers *f = &v->fingers;
    if (f->phase == FINGERS_WAITING) {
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
    size_t index = 0;
    while (index < f->count && f->ids[index] != event->fingerId)
        index++;
    if (index < f->count && event->type == SDL_FINGERUP)
        lift(v, index);
    else if (index < f->count)
        move(v, index, place);
    else if (event->type == SDL_FINGERDOWN && f->count < SWARD_COUNT(f->ids))
        put_down(v, event->fingerId, place);
}

void viewer_follow_fingers(viewer *v, double now) {
    fingers *f = &v->fingers;
    if (f->phase != FINGERS_WAITING || now - f->started < LONG_PRESS)
        return;
    v->wants_frame = true;
    if (viewer_edit_touch(v, EDIT_RIGHT_CLICK))
        f->phase = FINGERS_SPENT;
    else
        start_drag(v);
}
