/* Fingers and the mouse on the rig's window. Places are in points. Each takes steps. */
#ifndef TESTS_APP_TOUCH_H
#define TESTS_APP_TOUCH_H

#include "rig.h"
#include "ui/controls.h"

void finger(rig *r, Uint32 type, SDL_FingerID id, float x, float y);
void tap(rig *r, float x, float y);
void swipe(rig *r, float x, float y, float across, float down);
void click_at(rig *r, float x, float y);

/* `name` is a label, or "group:label". Null if the last frame drew none. */
const ui_control *find_control(const rig *r, const char *name);

/* These fail, and print the controls, unless it is there and nothing lies over it. */
ui_control control_named(const rig *r, const char *name);
void tap_control(rig *r, const char *name);
void click_control(rig *r, const char *name);

/* Turns the tray's pages until it is there, and taps it. */
void tap_in_tray(rig *r, const char *name);

#endif
