#include "touch.h"

#include <math.h>
#include <string.h>

void finger(rig *r, Uint32 type, SDL_FingerID id, float x, float y) {
    const ui_canvas *c = &r->viewer.canvas;
    send_event(r, (SDL_Event){.tfinger = {.type = type,
                                          .touchId = 1,
                                          .fingerId = id,
                                          .x = x / c->width,
                                          .y = y / c->height}});
}

void tap(rig *r, float x, float y) {
    finger(r, SDL_FINGERDOWN, 1, x, y);
    finger(r, SDL_FINGERUP, 1, x, y);
}

void swipe(rig *r, float x, float y, float across, float down) {
    finger(r, SDL_FINGERDOWN, 1, x, y);
    finger(r, SDL_FINGERMOTION, 1, x + across, y + down);
    finger(r, SDL_FINGERUP, 1, x + across, y + down);
}

void click_at(rig *r, float x, float y) {
    const float scale = r->viewer.canvas.face->scale;
    SDL_Event event = {.button = {.type = SDL_MOUSEBUTTONDOWN,
                                  .button = SDL_BUTTON_LEFT,
                                  .clicks = 1,
                                  .x = (Sint32)lroundf(x * scale),
                                  .y = (Sint32)lroundf(y * scale)}};
    send_event(r, event);
    event.type = SDL_MOUSEBUTTONUP;
    send_event(r, event);
}

const ui_control *find_control(const rig *r, const char *name) {
    const ui_canvas *c = &r->viewer.canvas;
    const ui_control *found = ui_find_control(c, NULL, name);
    const char *colon = strchr(name, ':');
    if (found || !colon)
        return found;
    char group[32];
    snprintf(group, sizeof group, "%.*s", (int)(colon - name), name);
    return ui_find_control(c, group, colon + 1);
}

static sward_point middle_of(ui_rect box) {
    return (sward_point){box.x + box.width / 2, box.y + box.height / 2};
}

ui_control control_named(const rig *r, const char *name) {
    const ui_canvas *c = &r->viewer.canvas;
    const ui_control *found = find_control(r, name);
    const sward_point at = middle_of(found ? found->box : (ui_rect){0});
    if (found && ui_is_reachable(c, found) &&
        ui_control_at(c, (float)at.x, (float)at.y)->layer == found->layer)
        return *found;
    for (size_t i = 0; i < c->control_count; i++)
        print_error("%s\n", ui_describe_control(c, &c->controls[i]).text);
    fail_msg("no control '%s' is in reach", name);
    return (ui_control){0};
}

void tap_control(rig *r, const char *name) {
    const sward_point at = middle_of(control_named(r, name).box);
    r->viewer.fingers.tapped = 0; /* however fast the machine, it is not a double tap */
    tap(r, (float)at.x, (float)at.y);
}

void click_control(rig *r, const char *name) {
    const sward_point at = middle_of(control_named(r, name).box);
    click_at(r, (float)at.x, (float)at.y);
}

void tap_in_tray(rig *r, const char *name) {
    for (size_t i = 1; i < r->viewer.tray.count && !find_control(r, name); i++)
        tap_control(r, "Next page");
    tap_control(r, name);
}
