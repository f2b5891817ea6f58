#include <math.h>
#include <string.h>

#include "app/viewer/parts.h"
#include "io/clock.h"

/* Seconds. */
#define LONGEST_STEP 0.25 /* a stall does not make time or the camera leap */
#define SHORTEST_FRAME 0.004
#define IDLE_REST 0.015
#define MINIMISED_REST 0.1

#define SMOOTHING 0.1

enum { MOST_GL_ERRORS = 8 }; /* that a driver holds, one of each kind */

void viewer_start(viewer *v, workbench *w, const options *o) {
    *v = (viewer){.bench = w,
                  .panel.settings = &w->stage.settings,
                  .settings_file = path_of(o->settings_file ? o->settings_file : "sward.settings"),
                  .windowed_size = {o->width, o->height},
                  .is_paused = o->has_time,
                  .wants_frame = true,
                  .frame_limit = o->frames,
                  .last_step = clock_seconds()};
    SDL_StopTextInput(); /* keys are commands, and should not open an input method */
    viewer_show_scene(v, workbench_scene(w)->name);
    SDL_ShowWindow(w->stage.gfx.window);
    viewer_look_for_touch_screen(v);
    settings_suggest(&w->stage.settings, SET_UI_POINTER,
                     (setting_value){{!SDL_strcasecmp(w->stage.gfx.caps.video_driver, "KMSDRM")}});
    if (!o->has_time && !settings_index(&w->stage.settings, SET_UI_TOUCH))
        viewer_say(v, "1, 2 and 3 switch scenes. Tab shows the settings, and F1 the keys.");
}

static void apply_steering(viewer *v) {
    const steering *in = &v->steering;
    const float amount = fabsf(in->drag[0]) + fabsf(in->drag[1]) + fabsf(in->slide[0]) +
                         fabsf(in->slide[1]) + fabsf(in->zoom) + fabsf(in->travel[0]) +
                         fabsf(in->travel[1]) + fabsf(in->travel[2]);
    if (amount > 0)
        workbench_scene(v->bench)->steer(v->bench->scenes[v->bench->current], &v->bench->stage, in);
    v->steering = (steering){0};
}

static void draw_frame(viewer *v) {
    stage *s = &v->bench->stage;
    viewer_update_scene(v);
    viewer_follow_stage(v);
    apply_steering(v);
    const double start = clock_seconds();
    s->shows_cursors = true;
    workbench_draw(v->bench, &(gfx_target){.width = s->width, .height = s->height});
    v->stats = s->gfx.stats;
    viewer_draw_overlay(v);
    gfx_present(&s->gfx);

    problem why;
    if (!gfx_check(&why) && !v->has_gl_error) {
        v->has_gl_error = true;
        viewer_complain(v, &why);
    }
    const double spent = clock_seconds() - start;
    v->frame_seconds +=
        (spent - v->frame_seconds) * (v->frames < 2 || v->is_paused ? 1 : SMOOTHING);
    v->frames++;
    v->wants_frame = s->is_working || s->is_animating;
}

/* A uniform that has just been given a hint joins the end of a long list. */
static void reload(viewer *v, uint32_t changed) {
    const settings *all = &v->bench->stage.settings;
    const size_t known = all->count;
    workbench_reload(v->bench, changed);
    if (all->count > known && panel_reveal(&v->panel, all->count - 1) && !v->panel.is_open)
        viewer_say(v, "%s is now a setting. Tab shows it.", all->items[all->count - 1].name);
}

bool viewer_step(viewer *v) {
    stage *s = &v->bench->stage;
    const double now = clock_seconds();
    const double elapsed = fmin(now - v->last_step, LONGEST_STEP);
    v->last_step = now;

    for (SDL_Event event; SDL_PollEvent(&event);)
        viewer_take_event(v, &event);
    viewer_take_held_keys(v, elapsed);
    viewer_follow_fingers(v, now);
    s->is_adjusting = v->panel.gesture == PANEL_SLIDING;
    const uint32_t changed = watcher_poll(&s->watcher, now);
    reload(v, changed);
    if (v->message.text[0] && now > v->message_until) {
        v->message = (problem){0};
        v->wants_frame = true;
    }

    v->wants_frame |= changed || !v->is_paused || v->frame_limit;
    if (v->wants_frame && !v->is_minimised && !v->is_context_lost && !v->has_quit &&
        !v->is_awaited[v->bench->current]) {
        s->time += v->is_paused ? 0 : elapsed;
        draw_frame(v);
    }

    /* One command a step, so that each sees a frame that shows the one before. */
    char line[CONSOLE_LINE_SIZE];
    v->was_busy = console_take_line(&v->console, line);
    if (v->was_busy)
        viewer_obey(v, line);
    recovery_follow(&v->recovery, v->bench, clock_seconds());
    v->wants_frame |= s->news.text[0] != '\0';
    return !v->has_quit && (!v->frame_limit || v->frames < v->frame_limit);
}

void viewer_lose_context(viewer *v) {
    viewer_let_go(v);
    workbench_release(v->bench);
    ui_destroy(&v->canvas);
    v->is_context_lost = true;
}

void viewer_regain_context(viewer *v) {
    problem stale;
    workbench_release(v->bench);
    for (int32_t i = 0; i < MOST_GL_ERRORS && !gfx_check(&stale); i++)
        continue;
    v->is_context_lost = false;
    v->wants_frame = true;
}

void viewer_rest(const viewer *v) {
    if (v->was_busy || (v->frame_limit && !v->is_minimised))
        return;
    const double period = v->is_minimised                   ? MINIMISED_REST
                          : v->is_paused && !v->wants_frame ? IDLE_REST
                                                            : SHORTEST_FRAME;
    watcher_sleep(&v->bench->stage.watcher, v->last_step + period - clock_seconds());
}

void viewer_destroy(viewer *v) {
    recovery_destroy(&v->recovery);
    ui_destroy(&v->canvas);
}
