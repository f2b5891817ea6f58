#include <math.h>
#include <string.h>

#include "app/window/internal.h"
#include "platform/clock.h"
#include "ui/controls.h"

/* Seconds. */
#define LONGEST_STEP 0.25 /* a stall does not make time or the camera leap */
#define SHORTEST_FRAME 0.004
#define IDLE_REST 0.02
#define MINIMISED_REST 0.1
#define BUSY_FRAME 0.016
#define JOB_SLICE 0.025 /* of each frame, for the jobs' work on this thread */
#define SHORT_JOB \
    0.25 /* a frame waits out its slice for jobs this young, which may be about to end */
#define JOB_PAUSE 0.001

#define SMOOTHING 0.1

enum { SUSPENDED_REST_MS = 50 };

/* While time is paused and only a job goes on. On a slow GPU a frame costs far more than a step. */
enum { STEPS_A_FRAME = 12 };

void viewer_create(viewer *v, workbench *w, const options *o) {
    *v = (viewer){.bench = w,
                  .panel.settings = w->context.settings,
                  .settings_file = path_of(o->settings_file ? o->settings_file : "sward.settings"),
                  .windowed_size = {o->width, o->height},
                  .is_paused = o->has_time,
                  .wants_frame = true,
                  .thread = SDL_ThreadID(),
                  .frame_limit = o->frames,
                  .clip_fps = o->fps > 0 ? o->fps : CLIP_FPS,
                  .last_step = clock_seconds()};
    v->panel.scenes = scene_bit(w->current);
}

void viewer_start(viewer *v, const loader *first, const char *file, double deadline) {
    workbench *w = v->bench;
    if (first)
        v->loader = *first;
    v->is_starting =
        first && SWARD_PUSH(v->requests, (request){REQUEST_OPEN, .file = path_of(file)});
    v->service = (service){v->is_starting, .file = path_of(file)};
    if (!v->is_starting)
        loader_cancel(&v->loader);
    gfx_window_size(&w->gfx, &w->context.viewport.width, &w->context.viewport.height);
    while (v->is_starting && clock_seconds() < deadline) {
        jobs_serve(&w->jobs);
        viewer_serve(v);
    }
    if (v->has_failed_to_start)
        return;
    v->busy_since = v->is_starting ? v->last_step : 0;
    SDL_StopTextInput(); /* keys are commands, and should not open an input method */
    SDL_SetHint("SDL_QUIT_ON_LAST_WINDOW_CLOSE", "0");
    SDL_AddEventWatch(viewer_watch_lifecycle, v);
    viewer_show_news(v);
    viewer_recall_panel(v);
    SDL_ShowWindow(w->gfx.window);
    viewer_look_for_touch_screen(v);
    settings_suggest(w->context.settings, &SET_UI_POINTER,
                     (setting_value){{w->gfx.console.is_open}});
    if (w->gfx.console.lacks_input)
        workspace_tell(w->workspace, true,
                       "sward cannot read the keyboard or the mouse. Press Ctrl+C, run `sudo "
                       "usermod -aG input $USER`, and log in again.");
    viewer_offer_welcome(v);
}

static void apply_steering(viewer *v) {
    const steering *in = &v->steering;
    const float amount = fabsf(in->drag[0]) + fabsf(in->drag[1]) + fabsf(in->slide[0]) +
                         fabsf(in->slide[1]) + fabsf(in->zoom) + fabsf(in->travel[0]) +
                         fabsf(in->travel[1]) + fabsf(in->travel[2]);
    const scene *s = viewer_scene(v);
    if (amount > 0 && s->is_drawable && s->type->view->steer)
        s->type->view->steer(s, &v->bench->context, in);
    v->steering = (steering){0};
}

static void publish_controls(viewer *v) {
    const ui_canvas *c = &v->canvas;
    sward_buffer list = {0};
    problem ignored;
    for (size_t i = 0; i < c->control_count; i++) {
        const ui_control_line line = ui_describe_control(c, &c->controls[i]);
        sward_buffer_format(&list, "%s\n", line.text);
    }
    const uint64_t key = content_hash(&list);
    if (key != v->controls_key && !list.failed && file_write(v->controls_file, &list, &ignored))
        v->controls_key = key;
    sward_buffer_destroy(&list);
}

static void draw_frame(viewer *v) {
    context *c = &v->bench->context;
    viewer_show_news(v);
    apply_steering(v);
    viewer_capture(v);
    const double start = clock_seconds();
    viewer_inspect_frame(v);
    c->shows_cursors = true;
    v->bench->times_passes = v->shows_readout;
    const gfx_target window = gfx_window_target(c->gfx, c->viewport.width, c->viewport.height);
    workbench_draw(v->bench, &window);
    v->bench->times_passes = false;
    v->stats = c->gfx->stats;
    viewer_draw_overlay(v);
    gfx_present(c->gfx);
    if (v->controls_file)
        publish_controls(v);

    problem why;
    if (!gfx_check(&why) && !v->has_gl_error) {
        v->has_gl_error = true;
        viewer_complain(v, &why);
    }
    const double spent = clock_seconds() - start;
    v->frame_seconds +=
        (spent - v->frame_seconds) * (v->frames < 2 || v->is_paused ? 1 : SMOOTHING);
    v->frames++;
    v->undrawn_steps = 0;
    v->whole_frames += !viewer_is_busy(v);
    v->wants_frame = c->is_animating || viewer_is_recording(v) ||
                     (v->shows_readout && c->gfx->caps.has_timers && !c->gfx->timers.latest_count);
}

/* A uniform that has just been given a hint joins the end of a long list. */
static bool watch_files(viewer *v) {
    const settings *all = v->bench->context.settings;
    const size_t known = all->count;
    const bool is_on_disk = workbench_watch(v->bench);
    const bool has_changed = viewer_follow_shader_editor(v) || is_on_disk;
    const bool is_new = all->count > known && all->items[all->count - 1].scenes & v->panel.scenes;
    v->panel.revealed = is_new ? all->count : v->panel.revealed;
    if (is_new && !v->panel.is_open)
        viewer_say(v, "%s is now a setting. %s shows it.", all->items[all->count - 1].name,
                   v->never_quits || viewer_is_typing_code(v) ? "Settings" : "Tab");
    return has_changed;
}

/* A scene that is about to appear is the one that further input is meant for. */
static bool holds_events(const viewer *v) {
    return v->requests.count && v->requests.items[0].kind == REQUEST_SHOW && viewer_has_gl(v) &&
           viewer_scene(v)->document;
}

/* Never with a keyboard that would cover the editor's own keypad. */
static void listen_for_text(viewer *v) {
    const bool wants_text = viewer_field(v) || viewer_is_typing_code(v) ||
                            (viewer_edit_text(v, "") && !SDL_HasScreenKeyboardSupport());
    if (wants_text != (bool)SDL_IsTextInputActive())
        (wants_text ? SDL_StartTextInput : SDL_StopTextInput)();
}

static void take_input(viewer *v, double elapsed) {
    viewer_run_command(v);
    viewer_follow_bare_console(v);
    SDL_PumpEvents();
    for (SDL_Event event; !holds_events(v) && SDL_PollEvent(&event);) {
        viewer_take_event(v, &event);
        listen_for_text(v);
    }
    listen_for_text(v);
    viewer_take_held_keys(v, elapsed);
    viewer_follow_fingers(v, v->last_step);
    v->bench->is_adjusting = v->panel.gesture == PANEL_SLIDING || v->is_trying_art;
}

/* A scene that is being built has the whole slice too, since its meshes are uploaded here. */
static void run_jobs(viewer *v) {
    job_queue *jobs = &v->bench->jobs;
    const double deadline = clock_seconds() + JOB_SLICE;
    for (viewer_serve(v); viewer_is_busy(v); viewer_serve(v)) {
        v->busy_since = v->busy_since > 0 ? v->busy_since : v->last_step;
        const bool has_ended = jobs_run(jobs, deadline);
        const bool is_worth_waiting = v->last_step - v->busy_since < SHORT_JOB ||
                                      v->loader.fresh.document || v->bench->context.is_building;
        if (clock_seconds() >= deadline || !(has_ended || (jobs->first && is_worth_waiting)))
            return;
        if (!has_ended)
            jobs_wait(jobs, JOB_PAUSE);
    }
    v->busy_since = 0;
}

static bool is_working(const viewer *v) {
    return viewer_is_busy(v) || v->bench->context.is_refining;
}

bool viewer_step(viewer *v) {
    workbench *w = v->bench;
    const double now = clock_seconds();
    const double elapsed = fmin(now - v->last_step, LONGEST_STEP);
    v->last_step = now;
    if (v->keeps_recovery && !v->is_starting && !v->recovery.is_on) {
        shader_files_recover(w->workspace);
        recovery_start(&v->recovery, w);
    }
    take_input(v, elapsed);
    if (v->is_suspended)
        return !v->has_quit;
    viewer_follow_dialog(v);
    v->wants_frame |= v->panel.gesture == PANEL_PRESSED && !v->panel.is_explaining;
    v->wants_frame |= !v->is_context_lost && thumbnails_collect(&v->thumbnails);
    v->wants_frame |= watch_files(v) || !v->is_paused || v->frame_limit;
    if (v->message.text[0] && now > v->message_until) {
        v->message = (problem){0};
        v->wants_frame = true;
    }
    viewer_follow_welcome(v, elapsed);
    const bool may_draw =
        (v->wants_frame || is_working(v)) && !v->is_minimised && !v->is_context_lost;
    const double step = may_draw ? viewer_time_step(v, elapsed) : 0;
    w->context.time += v->is_paused ? 0 : step;
    if (may_draw)
        viewer_measure_overlay(v);
    if (may_draw || viewer_is_busy(v))
        run_jobs(v);
    if (!viewer_is_busy(v))
        jobs_run(&w->jobs, 0); /* those that nobody waits for */
    viewer_run_command(v);
    v->wants_frame |= may_draw && (!is_working(v) || ++v->undrawn_steps >= STEPS_A_FRAME);
    if (may_draw && v->wants_frame && !v->has_quit && !v->has_failed_to_start)
        draw_frame(v);

    /* One command a step, so that each sees a frame that shows the one before. */
    char line[CONSOLE_LINE_SIZE];
    v->took_command = !viewer_is_busy(v) && !v->has_quit && !v->has_failed_to_start &&
                      v->recovery.is_on == v->keeps_recovery &&
                      console_take_line(&v->console, line);
    if (v->took_command)
        viewer_obey(v, line);
    recovery_follow(&v->recovery, w, clock_seconds());
    v->wants_frame |= w->workspace->news.text[0] != '\0';
    return !v->has_quit && !v->has_failed_to_start &&
           (!v->frame_limit || v->whole_frames < v->frame_limit);
}

void viewer_rest(const viewer *v) {
    if (v->is_suspended) {
        SDL_Delay(SUSPENDED_REST_MS);
        return;
    }
    if (v->took_command || (v->frame_limit && !v->is_minimised && !viewer_is_busy(v)))
        return;
    const double period = viewer_is_busy(v)                                   ? BUSY_FRAME
                          : v->is_minimised                                   ? MINIMISED_REST
                          : v->is_paused && !v->wants_frame && !is_working(v) ? IDLE_REST
                                                                              : SHORTEST_FRAME;
    watcher_sleep(&v->bench->watcher, v->last_step + period - clock_seconds());
}

void viewer_destroy(viewer *v) {
    SDL_DelEventWatch(viewer_watch_lifecycle, v);
    viewer_stop_recording(v);
    viewer_finish_saving(v);
    viewer_close_dialogs(v);
    shader_editor_destroy(&v->shader_editor);
    inspector_release(&v->inspector);
    thumbnails_destroy(&v->thumbnails);
    remembered_save(&v->remembered);
    remembered_destroy(&v->remembered);
    sward_free(v->requests.items);
    sward_free(v->settled.items);
    recovery_destroy(&v->recovery);
    ui_destroy(&v->canvas);
}
