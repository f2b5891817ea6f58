/* frames_timer [OPTION...] starts as `sward bench` does, draws the whole scene, and prints the
 * renderer's name. It draws and prints again for each line of stdin, as frames_bare does. */
#include <stdio.h>

#include "../tools/program.h"
#include "app/workbench.h"

static bool draw_on_demand(workbench *w, const options *o, problem *why) {
    gfx_target target;
    if (!command_start(w, o, o->words[0], why) ||
        !gfx_target_create(&w->gfx, o->width, o->height, false, &target, why))
        return false;
    bool drew = false;
    do {
        workbench_update(w);
        workbench_draw(w, &target);
        gfx_finish();
        drew = gfx_check(why) && !workbench_problem(w, 0);
    } while (drew && puts(w->gfx.caps.renderer) >= 0 && !fflush(stdout) && getchar() != EOF);
    gfx_target_destroy(&target);
    return drew;
}

static bool run(workspace *ws, const options *o, const char *const files[2], problem *why) {
    (void)files;
    workbench w;
    const bool is_done = workbench_create(&w, ws, o, why) && draw_on_demand(&w, o, why);
    workbench_destroy(&w);
    return is_done;
}

int main(int argc, char **argv) {
    return run_as_command(argc, argv, false, run);
}
