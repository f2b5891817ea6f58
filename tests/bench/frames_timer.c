/* frames_timer [OPTION...] starts as `sward bench` does, draws the whole scene, and prints the
 * renderer's name. It draws and prints again for each line of stdin, as frames_bare does. */
#include <stdio.h>

#include "app/commands/commands.h"

static bool draw_on_demand(workbench *w, const options *o, problem *why) {
    gfx_target target;
    if (!command_start(w, o, o->words[0], true, why) ||
        !gfx_target_create(&w->stage.gfx, o->width, o->height, false, &target, why))
        return false;
    workbench_finish(w);
    bool drew = false;
    do {
        workbench_update(w, target.width, target.height);
        workbench_draw(w, &target);
        gfx_finish();
        drew = gfx_check(why) && !stage_problem(&w->stage, 0, true);
    } while (drew && puts(w->stage.gfx.caps.renderer) >= 0 && !fflush(stdout) && getchar() != EOF);
    gfx_target_destroy(&target);
    return drew;
}

int main(int argc, char **argv) {
    options o;
    workbench w = {0};
    problem why = {0};
    const bool drew = options_parse(argc, argv, &o, &why) &&
                      workbench_create(&w, &o, false, &why) == EXIT_DONE &&
                      draw_on_demand(&w, &o, &why);
    if (!drew)
        problem_print(&why);
    workbench_destroy(&w);
    options_destroy(&o);
    SDL_Quit();
    return drew ? EXIT_DONE : EXIT_FAILED;
}
