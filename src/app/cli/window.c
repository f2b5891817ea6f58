#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/cli/commands.h"
#include "app/picture.h"
#include "app/window/internal.h"
#include "platform/clock.h"
#include "platform/process.h"

#define UNSEEN_TIME 0.5 /* seconds for which the window waits to appear with its document */

static bool render_instead(workbench *w, const options *o, problem *why) {
    const path output = o->output ? path_of(o->output) : picture_free_name();
    if (!command_save_picture(w, output.text, why))
        return false;
    answer("There is no display, so the picture is in %s", output.text);
    return true;
}

/* Xlib calls exit() when its server goes, and atexit() has no argument to pass. */
static viewer *at_risk;

static void rescue_at_exit(void) {
    problem why;
    if (at_risk && !viewer_put_work_aside(at_risk, &why))
        problem_print(&why);
}

static void guard_work(viewer *v) {
    at_risk = v;
    atexit(rescue_at_exit);
    process_quit_on_hang_up();
}

static bool run_viewer(viewer *v, problem *why) {
    guard_work(v);
    bool goes_on = true;
    while (goes_on && v->is_starting && (goes_on = viewer_step(v)))
        viewer_rest(v);
    if (goes_on)
        command_tell_of_unused(v->bench);
    while (goes_on && viewer_step(v))
        viewer_rest(v);
    /* The last step may have gone on to edit, and a limit on frames asks nobody. */
    const bool is_clean =
        viewer_put_work_aside(v, why) && !v->has_gl_error && !v->has_failed_to_start;
    at_risk = NULL;
    return is_clean;
}

/* The scene that saves files of that name, if there is none yet in a folder that exists. */
static size_t scene_of_new_file(const char *file) {
    const path folder = path_folder(file ? file : "");
    for (size_t id = 0;
         file && !file_exists(file) && file_is_folder(folder.text) && id < scene_count; id++)
        if (scene_types[id]->document->write_blank &&
            path_has_extension(file, scene_types[id]->document->extension))
            return id;
    return ANY_SCENE;
}

/* Last time's or the default, within the screen. Maximising a window that is still hidden would
 * be a fatal error on Weston. */
static void choose_size(const viewer *v, const options *o) {
    enum { LEAST_SIDE = 240, TITLE_BAR = 40 };
    const gfx_device *gfx = &v->bench->gfx;
    const int32_t width = remembered_number(&v->remembered, "window.width", o->width);
    const int32_t height = remembered_number(&v->remembered, "window.height", o->height);
    SDL_Rect screen;
    if (o->has_size || o->is_fullscreen || !gfx->caps.has_display || gfx->console.is_open ||
        width < LEAST_SIDE || height < LEAST_SIDE ||
        SDL_GetDisplayUsableBounds(SDL_GetWindowDisplayIndex(gfx->window), &screen) != 0)
        return;
    SDL_SetWindowSize(gfx->window, SDL_min(width, screen.w), SDL_min(height, screen.h - TITLE_BAR));
    SDL_SetWindowPosition(gfx->window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
}

static bool run_window(workbench *w, const options *o, const char *file, problem *why) {
    loader first;
    watcher_start(&w->watcher);
    if (file && path_is_shader(file) && !file_exists(file)) {
        if (!passes_write_template(w->workspace, file, why))
            return false;
        workspace_tell(w->workspace, false, "%s is new, and starts from a template", file);
    }
    if (!command_begin(w, &first, o, file, false, why))
        return false;
    /* An invisible window is of use only to one who asked for it, to drive from the console. */
    const char *driver = SDL_getenv("SDL_VIDEODRIVER");
    const bool is_wanted =
        w->gfx.caps.has_display || o->frames || (driver && *driver && !o->output);
    if (!is_wanted)
        return loader_wait(&first, w, INFINITY, why) == STEP_DONE && render_instead(w, o, why);

    const size_t new_scene = scene_of_new_file(file);
    if (new_scene != ANY_SCENE) {
        loader_cancel(&first);
        loader_begin_new(&first, w, file, new_scene, LOAD_FIRST);
    }
    viewer v;
    viewer_create(&v, w, o);
    v.keeps_recovery = true;
    if (w->gfx.caps.has_display) /* a script's files are not the user's recent ones */
        remembered_load(&v.remembered, NULL);
    choose_size(&v, o);
    v.controls_file = SDL_getenv("SWARD_CONTROLS");
    viewer_start(&v, &first, file, clock_seconds() + UNSEEN_TIME);
    const bool is_clean = !v.has_failed_to_start && run_viewer(&v, why);
    viewer_destroy(&v);
    return is_clean;
}

bool command_window(workspace *ws, const options *o, const char *const files[2], problem *why) {
    workbench w;
    const bool is_clean = workbench_create(&w, ws, o, why) && run_window(&w, o, files[0], why);
    workbench_destroy(&w);
    return is_clean;
}
