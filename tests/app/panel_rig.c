#include "panel_rig.h"

#include <stdio.h>

static void redraw(rig *r) {
    send_event(r, (SDL_Event){.type = SDL_USEREVENT});
}

static label_text in_panel(const char *label) {
    label_text name;
    snprintf(name.text, sizeof name.text, "panel:%s", label);
    return name;
}

static bool is_in_sight(const rig *r, const char *label) {
    const ui_control *found = ui_find_control(&r->viewer.canvas, "panel", label);
    return found && !found->is_partial;
}

ui_control reach(rig *r, const char *label) {
    panel *p = &r->viewer.panel;
    if (!p->is_open || !is_in_sight(r, label)) {
        p->is_open = true;
        p->scroll = 0;
        redraw(r);
    }
    while (!is_in_sight(r, label) && p->scroll < p->most_scroll) {
        panel_scroll(p, 2);
        redraw(r);
    }
    return control_named(r, in_panel(label).text);
}

void use(rig *r, const char *label) {
    reach(r, label);
    (r->viewer.panel.is_for_fingers ? tap_control : click_control)(r, in_panel(label).text);
}

void type_text(rig *r, const char *text) {
    SDL_Event event = {.text.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    viewer_take_event(&r->viewer, &event);
    redraw(r);
}

void drop_on(rig *r, const char *label, const char *file) {
    const ui_rect box = reach(r, label).box;
    const float scale = r->viewer.canvas.face->scale;
    viewer_move_pointer(&r->viewer, scale * (box.x + box.width / 2),
                        scale * (box.y + box.height / 2));
    drop(r, file);
}
