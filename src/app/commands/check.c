#include <stdio.h>
#include <string.h>

#include "app/commands/commands.h"
#include "tweak/trial.h"

/* Stops at the first form that fails. `last` keeps one error from being printed twice running. */
static bool check_dialect(stage *s, shader_id id, int32_t es, problem *last) {
    for (int32_t form = 0; form < catalog_form_count(id); form++) {
        gfx_program program;
        problem why;
        if (!trial_build(&s->gfx, &s->shaders.shaders[id].source, es, id, form, &program, &why)) {
            if (strcmp(why.text, last->text) != 0)
                problem_print(&why);
            *last = why;
            return false;
        }
        gfx_program_destroy(&program);
    }
    return true;
}

/* A file in the wrong place replaces nothing, and would pass unnoticed. */
static void report_unused(const watcher *read, const char *folder) {
    path_list names = {0};
    problem ignored;
    folder_list(folder, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        const path file = path_join(folder, names.items[i].text);
        if (file_is_folder(file.text))
            report_unused(read, file.text);
        else if (path_has_extension(file.text, ".glsl") && !watcher_holds(read, file.text))
            notice("%s: not used: it has no stock shader's name, and nothing includes it",
                   file.text);
    }
    sward_free(names.items);
}

bool command_check(workbench *w, const options *o, const char *const files[2], problem *why) {
    (void)files;
    stage *s = &w->stage;
    if (!gfx_open(&s->gfx, &(gfx_options){16, 16, o->es, false, false, true}, why))
        return false;
    bool all_pass = true;
    problem last = {0};
    for (shader_id id = 0; id < SHADER_COUNT; id++) {
        const bool was_read = s->shaders.shaders[id].source.lines.count > 0;
        const char *verdicts[2] = {"skipped", "skipped"};
        for (int32_t es = 2; es <= s->gfx.caps.es; es++) {
            const bool passes = was_read && check_dialect(s, id, es, &last);
            verdicts[es - 2] = passes ? "ok" : "FAILED";
            all_pass &= passes;
        }
        printf("%-22s ES2 %-7s ES3 %s\n", catalog_file(id), verdicts[0], verdicts[1]);
    }
    if (all_pass && o->inputs.shaders)
        report_unused(&s->watcher, o->inputs.shaders);
    return all_pass;
}
