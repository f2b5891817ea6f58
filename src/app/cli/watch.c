/* convert --watch. Each round starts from nothing, as the plain command does, so the two always
 * write the same. */
#include <stdio.h>

#include "app/cli/commands.h"
#include "app/setup.h"
#include "platform/clock.h"
#include "platform/process.h"

#define LONGEST_SLEEP 0.04 /* seconds */

/* These count even if the round fails before it reads them. */
static dependencies named_inputs(const options *o, const char *input) {
    dependencies named = {.is_watched = true};
    dependencies_add(&named, input);
    if (o->settings_file)
        dependencies_add(&named, o->settings_file);
    for (const option_value *each = o->arguments.items; each < SWARD_END(o->arguments); each++)
        if (each->option->flags & OPTION_IS_INPUT)
            dependencies_add(&named, each->value);
    return named;
}

/* Writing changes the output's folder, which may be an input too, such as a theme's. */
static void forgive_output(dependencies *inputs, const char *output) {
    const path folder = path_folder(output);
    dependencies now = {.is_watched = true};
    for (size_t i = 0; i < inputs->files.count; i++)
        if (file_is_same(inputs->files.items[i].name.text, folder.text))
            dependencies_add(&now, inputs->files.items[i].name.text);
    dependencies_merge(inputs, &now);
}

/* Of two sights of a file the earlier is kept, so that a save during the round starts another. */
static int run_round(const options *o, const char *const files[2], dependencies *inputs,
                     problem *why) {
    dependencies named = named_inputs(o, files[0]);
    workspace ws;
    int status = setup_workspace(&ws, o, true, why);
    if (status == EXIT_DONE && !command_convert(&ws, o, files, why))
        status = EXIT_FAILED;
    *inputs = workspace_take_files(&ws);
    if (ws.shaders)
        workspace_protect_shaders(&ws);
    dependencies_merge(inputs, &ws.in_use);
    dependencies_merge(inputs, &named);
    forgive_output(inputs, files[1]);
    setup_destroy(&ws);
    return status;
}

static void wait_for_change(dependencies *inputs) {
    watcher w = {0};
    watcher_start(&w);
    while (!watcher_is_due(&w, clock_seconds()) || !watcher_check(&w, inputs, clock_seconds()))
        watcher_sleep(&w, LONGEST_SLEEP);
    watcher_destroy(&w);
}

int command_convert_watch(const options *o, const char *const files[2], problem *why) {
    process_exit_on_interrupt();
    for (bool is_first = true;; is_first = false) {
        dependencies inputs;
        *why = (problem){0};
        const int status = run_round(o, files, &inputs, why);
        if (is_first && (status == EXIT_USAGE || !file_exists(files[0]))) {
            dependencies_clear(&inputs);
            return status;
        }
        if (status == EXIT_DONE)
            answer("saved %s", files[1]);
        else if (why->text[0])
            problem_print(why);
        fflush(stdout);
        if (is_first)
            notice("Watching %s and what it uses. Ctrl+C stops.", files[0]);
        wait_for_change(&inputs);
        dependencies_clear(&inputs);
    }
}
