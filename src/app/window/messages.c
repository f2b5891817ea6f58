/* What the window tells the user: its title, and one message at a time. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "app/window/internal.h"
#include "platform/clock.h"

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
    va_list values;
    va_start(values, format);
    vsnprintf(v->message.text, sizeof v->message.text, format, values);
    va_end(values);
    show(v, false);
}

void viewer_complain(viewer *v, const problem *why) {
    problem_print(why);
    v->message = *why;
    show(v, true);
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

void viewer_show_news(viewer *v) {
    workbench *w = v->bench;
    const char *file = path_name(workbench_file(w, w->current));
    char title[sizeof v->title];
    snprintf(title, sizeof title, "sward - %s%s%s%s", workbench_scene(w)->type->name,
             *file ? " - " : "", file, viewer_is_unsaved(v) ? " *" : "");
    if (strcmp(title, v->title) != 0) {
        memcpy(v->title, title, sizeof title);
        SDL_SetWindowTitle(w->gfx.window, title);
    }
    if (w->workspace->news.text[0]) {
        v->message = w->workspace->news;
        w->workspace->news.text[0] = '\0';
        show(v, w->workspace->news_is_bad);
        v->message_until = clock_seconds() + COMPLAINT_TIME;
    }
}
