/* What the window tells the user: its title, one message at a time, and the log of them all. */
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "app/window/internal.h"
#include "lib/base/name.h"
#include "lib/base/scalar.h"
#include "platform/clock.h"

/* Seconds on the screen. */
#define NOTE_TIME 3.0
#define COMPLAINT_TIME 10.0

static void add_to_log(message_log *log, const char *text, bool is_bad) {
    logged_message fresh = {.is_bad = is_bad};
    memcpy(fresh.text, text, sward_fitting_length(text, sizeof fresh.text - 1));
    if (!log->count || strcmp(log->items[(log->count - 1) % MOST_MESSAGES].text, fresh.text) != 0)
        log->items[log->count++ % MOST_MESSAGES] = fresh;
}

/* Those of files and shaders stay on show until they are mended, and are logged as they appear. */
static void log_problems(viewer *v) {
    uint64_t now[SWARD_COUNT(v->log.standing)] = {0};
    const problem *why = NULL;
    for (size_t i = 0; i < SWARD_COUNT(now) && (why = workbench_problem(v->bench, i)); i++) {
        now[i] = sward_mix_text(0, why->text);
        size_t known = 0;
        while (known < SWARD_COUNT(now) && v->log.standing[known] != now[i])
            known++;
        if (known == SWARD_COUNT(now) && !v->shader_editor.is_focused) /* as each key makes one */
            add_to_log(&v->log, why->text, true);
    }
    memcpy(v->log.standing, now, sizeof now);
}

static void show(viewer *v, bool is_bad) {
    add_to_log(&v->log, v->message.text, is_bad);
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
             *file ? " - " : "", file,
             viewer_is_unsaved(v) || shader_files_at_risk(&v->shader_editor.files) ? " *" : "");
    if (strcmp(title, v->title) != 0) {
        memcpy(v->title, title, sizeof title);
        SDL_SetWindowTitle(w->gfx.window, title);
    }
    log_problems(v);
    if (w->workspace->news.text[0]) {
        v->message = w->workspace->news;
        w->workspace->news.text[0] = '\0';
        show(v, w->workspace->news_is_bad);
        v->message_until = clock_seconds() + COMPLAINT_TIME;
    }
}
