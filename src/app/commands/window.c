#include <signal.h>
#include <stdio.h>
#include <stdlib.h>

#include "app/commands/commands.h"
#include "app/picture.h"
#include "app/viewer/viewer.h"

static bool render_instead(workbench *w, const options *o, problem *why) {
    const path output = o->output ? path_of(o->output) : picture_free_name();
    if (!command_save_picture(w, output.text, why))
        return false;
    answer("There is no display, so the picture is in %s", output.text);
    return true;
}

/* Xlib calls exit() when its server goes, and atexit() has no argument to pass. */
static viewer *at_risk;

/* Work that cannot be put aside keeps its recovery copy. */
static bool put_work_aside(viewer *v, problem *why) {
    const bool is_safe = workbench_rescue(v->bench, why);
    recovery_settle(&v->recovery, v->bench, false);
    return is_safe;
}

static void rescue_at_exit(void) {
    problem why;
    if (at_risk && !put_work_aside(at_risk, &why))
        problem_print(&why);
}

/* SDL turns this into a request to quit. */
static void hang_up(int signal_number) {
    (void)signal_number;
    raise(SIGTERM); /* NOLINT(bugprone-signal-handler): POSIX allows it */
}

static void guard_work(viewer *v) {
    recovery_start(&v->recovery, v->bench);
    at_risk = v;
    atexit(rescue_at_exit);
    if (signal(SIGHUP, hang_up) == SIG_IGN)
        signal(SIGHUP, SIG_IGN);
}

bool command_window(workbench *w, const options *o, const char *const files[2], problem *why) {
    if (!command_start(w, o, files[0], false, why))
        return false;
    /* An invisible window is of use only to one who asked for it, to drive from the console. */
    const char *driver = SDL_getenv("SDL_VIDEODRIVER");
    const bool is_wanted = o->frames || (driver && *driver && !o->output);
    if (!w->stage.gfx.caps.has_display && !is_wanted)
        return render_instead(w, o, why);

    viewer v;
    viewer_start(&v, w, o);
    guard_work(&v);
    while (viewer_step(&v))
        viewer_rest(&v);
    /* The last step may have gone on to edit, and a limit on frames asks nobody. */
    problem lost;
    const bool is_safe = put_work_aside(&v, &lost);
    if (!is_safe)
        *why = lost;
    const bool is_clean = is_safe && !v.has_gl_error;
    viewer_destroy(&v);
    at_risk = NULL;
    return is_clean;
}
