/* The hint of what to try, which the first start shows. */
#include <math.h>

#include "app/window/internal.h"
#include "ui/controls.h"

#define TITLE "Things to try"
#define SEEN "hint.seen"

/* Seconds. */
#define SHOWN_FOR 20.0
#define SHOWN_AT_WORK 3.0 /* once the user has begun */

/* A run with a fixed time or number of frames is a script's. With nowhere to remember it, the hint
 * would show every time. */
void viewer_offer_welcome(viewer *v) {
    if (!v->is_paused && !v->frame_limit && v->remembered.file.text[0] &&
        !remembered_number(&v->remembered, SEEN, false))
        v->welcome_left = SHOWN_FOR;
}

/* Only the time for which it is in sight counts. */
void viewer_follow_welcome(viewer *v, double seconds) {
    if (v->welcome_left <= 0 || v->is_minimised || !ui_find_control(&v->canvas, "card", TITLE))
        return;
    remember_number(&v->remembered, SEEN, true);
    v->welcome_left = fmin(v->welcome_left, v->has_pressed ? SHOWN_AT_WORK : SHOWN_FOR) - seconds;
    v->wants_frame |= v->welcome_left <= 0;
}

void viewer_draw_welcome(viewer *v, float room, float *y) {
    const char *own_files = "The menu opens your own files.";
    const char *const tips[2][3] = {
        {"Drag to move the view, and turn the wheel to zoom.",
         "Pick a tool below, and use it on the scene. F1 lists the keys.",
         v->bench->gfx.console.is_open
             ? own_files
             : "Drop a level, heightmap or model here, or open the menu."},
        {"Drag to move the view, and pinch to zoom.", "Pick a tool below, and use it on the scene.",
         own_files}};
    const bool gives_way =
        *y > v->panel.top || v->dialogs.count || v->panel.is_open || v->shows_keys;
    if (v->welcome_left > 0 && viewer_scene(v)->is_drawable && !gives_way)
        ui_tips_card(&v->canvas, room, y, TITLE, tips[v->bench->context.is_touched],
                     SWARD_COUNT(*tips));
}
