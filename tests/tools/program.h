/* The start of a tool that takes sward's own command line, less the command. */
#ifndef TESTS_TOOLS_PROGRAM_H
#define TESTS_TOOLS_PROGRAM_H

#include "app/cli/commands.h"
#include "app/setup.h"

/* Gives the exit status. */
static inline int run_as_command(int argc, char **argv, bool is_watched, command *run) {
    options o;
    workspace ws = {0};
    problem why = {0};
    const bool is_done = options_parse(argc, argv, &o, &why) &&
                         setup_workspace(&ws, &o, is_watched, &why) == EXIT_DONE &&
                         run(&ws, &o, o.words, &why);
    if (!is_done)
        problem_print(&why);
    setup_destroy(&ws);
    options_destroy(&o);
    SDL_Quit();
    return is_done ? EXIT_DONE : EXIT_FAILED;
}

#endif
