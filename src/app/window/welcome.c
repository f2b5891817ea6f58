/* The hint of what to try, which the first start shows. */
#include "app/window/internal.h"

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

static bool is_showing(const viewer *v) {
    return v->welcome_left > 0 && viewer_scene(v)->is_drawable && !v->is_minimised &&
           !v->dialogs.count && !v->panel.is_open && !v->shows_keys;
}

void viewer_follow_welcome(viewer *v, double seconds) {
    if (!is_showing(v))
        return;
    remember_number(&v->remembered, SEEN, true);
    if (v->welcome_left > SHOWN_AT_WORK && (v->held || v->fingers.count || viewer_is_unsaved(v)))
        v->welcome_left = SHOWN_AT_WORK;
    v->welcome_left -= seconds;
    v->wants_frame |= v->welcome_left <= 0;
}

void viewer_draw_welcome(viewer *v, float room, float *y) {
    static const char *const tips[2][3] = {
        {"Drag to move the view, and turn the wheel to zoom.",
         "Pick a tool below, and use it on the scene. F1 lists the keys.",
         "Drop a level, heightmap or model here, or open the menu."},
        {"Drag to move the view, and pinch to zoom.", "Pick a tool below, and use it on the scene.",
         "The menu opens your own files."}};
    if (is_showing(v) && *y == v->panel.top) /* any other card matters more */
        ui_tips_card(&v->canvas, room, y, "Things to try", tips[v->bench->context.is_touched],
                     SWARD_COUNT(*tips));
}
