/* Recording a clip in the window. The scene's clock then moves by whole frames of the clip, so one
 * from a slow machine is as smooth as any. */
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "app/window/internal.h"
#include "platform/names.h"

#define LONGEST_GIF 60.0 /* seconds; it is kept in memory */

static bool has_outgrown(const viewer *v) {
    const viewport *now = &v->bench->context.viewport;
    const clip *film = &v->recording;
    return now->width != film->width || now->height != film->height ||
           (film->gif && film->count >= LONGEST_GIF * film->fps);
}

void viewer_stop_recording(viewer *v) {
    clip *film = &v->recording;
    problem why;
    if (film->count)
        viewer_report_saved(v, film->name.text, clip_end(film, v->bench, &why), &why);
    clip_destroy(film);
}

void viewer_record(viewer *v, const char *file) {
    const bool only_stops = file ? !strcmp(file, "stop") : viewer_is_recording(v);
    viewer_stop_recording(v);
    if (only_stops)
        return;
    const path name = file ? path_of(file) : file_numbered_name("sward", ".gif");
    problem why;
    if ((clip_is_name(name.text) ||
         PROBLEM(&why, "%s: a clip is a .gif, or numbered files such as f%%03d.png", name.text)) &&
        clip_begin(&v->recording, v->bench, name.text, v->clip_fps, 1, &why)) {
        v->next_capture = 0;
        return;
    }
    clip_destroy(&v->recording);
    viewer_complain(v, &why);
}

double viewer_time_step(viewer *v, double elapsed) {
    if (!viewer_is_recording(v))
        return elapsed;
    const double period = 1 / v->recording.fps;
    v->captures = v->last_step >= v->next_capture && viewer_scene(v)->is_drawable;
    if (v->captures)
        v->next_capture = fmax(v->next_capture + period, v->last_step + period / 2);
    return v->captures ? period : 0;
}

void viewer_capture(viewer *v) {
    if (!viewer_is_recording(v) || !v->captures)
        return;
    v->captures = false;
    problem why;
    if (!v->recording.count) {
        v->recording.width = v->bench->context.viewport.width;
        v->recording.height = v->bench->context.viewport.height;
    }
    if (has_outgrown(v)) {
        viewer_stop_recording(v);
    } else if (!clip_add(&v->recording, v->bench, &why)) {
        viewer_stop_recording(v);
        viewer_complain(v, &why);
    }
}

void viewer_draw_recording(viewer *v, float room, float *y) {
    const clip *film = &v->recording;
    char text[320];
    if (!viewer_is_recording(v))
        return;
    snprintf(text, sizeof text, "Recording %.200s: %.0f s. %s stops it.",
             path_name(film->name.text), floor(film->count / film->fps),
             v->bench->context.is_touched ? "Record a clip, in the menu," : "F9");
    ui_note_card(&v->canvas, room, y, text);
}
