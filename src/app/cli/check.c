#include <stdio.h>
#include <string.h>

#include "app/cli/commands.h"

/* Stops at the first variant that fails. `last` keeps one error from being printed twice running.
 */
static bool check_dialect(gfx_device *gfx, const live_shader *live, int32_t es, problem *last) {
    for (int32_t variant = 0; variant < shader_variant_count(live->shader); variant++) {
        gfx_program program;
        problem why;
        if (!shader_build(gfx, &live->good.source, es, live->shader, variant, &program, &why)) {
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
static void report_unused(const dependencies *read, const char *folder) {
    path_list names = {0};
    problem ignored;
    folder_list(folder, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        const path file = path_join(folder, names.items[i].text);
        if (file_is_folder(file.text))
            report_unused(read, file.text);
        else if (path_has_extension(file.text, ".glsl") && !dependencies_hold(read, file.text))
            notice("%s: not used: it has no stock shader's name, and nothing includes it",
                   file.text);
    }
    sward_free(names.items);
}

bool command_check(workspace *ws, const options *o, const char *const files[2], problem *why) {
    (void)files;
    gfx_device gfx = {0};
    if (!gfx_open(&gfx, &(gfx_options){16, 16, o->es, false, false, true}, why))
        return false;
    bool all_pass = true;
    problem last = {0};
    for (const live_shader *live = ws->shaders->shaders.items;
         live < SWARD_END(ws->shaders->shaders); live++) {
        const char *verdicts[2] = {"skipped", "skipped"};
        for (int32_t es = 2; es <= gfx.caps.es; es++) {
            const bool passes =
                live->good.source.lines.count && check_dialect(&gfx, live, es, &last);
            verdicts[es - 2] = passes ? "ok" : "FAILED";
            all_pass &= passes;
        }
        printf("%-22s ES2 %-7s ES3 %s\n", live->shader->file, verdicts[0], verdicts[1]);
    }
    gfx_close(&gfx);
    workspace_protect_shaders(ws);
    if (all_pass && ws->shaders->own_folder.text[0])
        report_unused(&ws->in_use, ws->shaders->own_folder.text);
    return all_pass;
}
