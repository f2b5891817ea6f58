#include <stdio.h>

#include "app/commands/commands.h"
#include "app/picture.h"
#include "app/viewer/viewer.h"

static bool render_instead(workbench *w, const options *o, problem *why) {
    const path output = o->output ? path_of(o->output) : picture_free_name();
    if (!command_save_picture(w, output.text, why))
        return false;
    printf("There is no display, so the picture is in %s\n", output.text);
    return true;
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
    while (viewer_step(&v))
        viewer_rest(&v);
    const bool is_clean = !v.has_gl_error;
    viewer_destroy(&v);
    return is_clean;
}
