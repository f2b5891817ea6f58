#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "app/picture.h"
#include "app/viewer/parts.h"
#include "io/clock.h"
#include "scenes/output.h"
#include "tweak/settings_file.h"

/* Seconds on the screen. */
#define NOTE_TIME 3.0
#define COMPLAINT_TIME 10.0

static void show(viewer *v, bool is_bad) {
    v->message_is_bad = is_bad;
    v->message_until = clock_seconds() + (is_bad ? COMPLAINT_TIME : NOTE_TIME);
    v->wants_frame = true;
}

void viewer_say(viewer *v, const char *format, ...) {
    v->message = (problem){0};
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(v->message.text, sizeof v->message.text, format, arguments);
    va_end(arguments);
    show(v, false);
}

void viewer_complain(viewer *v, const problem *why) {
    problem_print(why);
    v->message = *why;
    show(v, true);
}

void viewer_update_scene(viewer *v) {
    int32_t width = 0;
    int32_t height = 0;
    if (v->is_context_lost)
        return;
    gfx_window_size(&v->bench->stage.gfx, &width, &height);
    workbench_update(v->bench, width, height);
}

void viewer_follow_stage(viewer *v) {
    workbench *w = v->bench;
    const char *file = path_name(w->files[w->current].text);
    char title[sizeof v->title];
    snprintf(title, sizeof title, "sward - %s%s%s%s", workbench_scene(w)->name, *file ? " - " : "",
             file, viewer_is_unsaved(v) ? " *" : "");
    if (strcmp(title, v->title) != 0) {
        memcpy(v->title, title, sizeof title);
        SDL_SetWindowTitle(w->stage.gfx.window, title);
    }
    if (w->stage.news.text[0]) {
        v->message = w->stage.news;
        w->stage.news.text[0] = '\0';
        show(v, w->stage.news_is_bad);
        v->message_until = clock_seconds() + COMPLAINT_TIME;
    }
}

void viewer_show_scene(viewer *v, const char *name) {
    workbench *w = v->bench;
    problem why;
    viewer_edit_touch(v, EDIT_RELEASE);
    if (!workbench_switch(w, name, &why)) {
        viewer_complain(v, &why);
        return;
    }
    viewer_follow_stage(v);
    v->refused.retry = NULL;
    v->panel.shaders = workbench_scene(w)->shaders;
    v->wants_frame = true;
}

void viewer_show_opened(viewer *v, scene_id before) {
    v->message = (problem){0};
    workbench_reset_camera(v->bench);
    viewer_update_scene(v);
    /* Nothing may have come of it, as with a bad material map. */
    if (!v->bench->is_framed[v->bench->current] && !v->is_context_lost)
        v->bench->current = before;
    viewer_show_scene(v, workbench_scene(v->bench)->name);
}

void viewer_open(viewer *v, const char *file) {
    const scene_id before = v->bench->current;
    problem why;
    viewer_edit_touch(v, EDIT_RELEASE);
    if (workbench_open(v->bench, file, false, &why))
        viewer_show_opened(v, before);
    else
        viewer_complain(v, &why);
}

void viewer_close(viewer *v, const char *nothing) {
    problem why;
    (void)nothing;
    viewer_edit_touch(v, EDIT_RELEASE);
    /* A page has no folder in which the user would find work that was put aside. */
    const bool may_close = !v->never_quits || !viewer_is_unsaved(v) ||
                           PROBLEM(&why, "sward: save or undo your work first");
    if (!may_close || !workbench_close(v->bench, &why)) {
        viewer_complain(v, &why);
        return;
    }
    v->message = (problem){0};
    v->refused.retry = NULL;
    viewer_update_scene(v);
    viewer_follow_stage(v);
    v->wants_frame = true;
}

void viewer_report_saved(viewer *v, const char *file, bool saved, const problem *why) {
    if (!saved) {
        problem named = *why;
        problem_blame(&named, file);
        viewer_complain(v, &named);
        return;
    }
    viewer_say(v, "Saved %s", file);
    answer("saved %s", file);
    fflush(stdout);
}

void viewer_screenshot(viewer *v, const char *file) {
    const path name = file ? path_of(file) : picture_free_name();
    sward_image image = {0};
    problem why;
    viewer_update_scene(v);
    const bool saved = (path_has_extension(name.text, ".png") ||
                        PROBLEM(&why, "%s: pictures are written as .png", name.text)) &&
                       picture_take(v->bench, &image, &why) &&
                       picture_save(v->bench, &image, name.text, &why);
    sward_image_destroy(&image);
    viewer_report_saved(v, name.text, saved, &why);
}

void viewer_save_settings(viewer *v, const char *file) {
    const char *name = file ? file : v->settings_file.text;
    const stage *s = &v->bench->stage;
    problem why;
    const bool saved = (file_is_same(name, v->settings_file.text) || output_check(s, name, &why)) &&
                       settings_save(&s->settings, name, &why);
    viewer_report_saved(v, name, saved, &why);
}

void viewer_load_settings(viewer *v, const char *file) {
    const char *name = file ? file : v->settings_file.text;
    problem why;
    if (settings_load(&v->bench->stage.settings, name, &why))
        viewer_say(v, "Loaded %s", name);
    else
        viewer_complain(v, &why);
}
