#include <stdio.h>
#include <string.h>

#include "app/cli/commands.h"
#include "core/passes.h"
#include "scenes/list.h"

/* Stops at the first variant that fails. */
static bool compiles(gfx_device *gfx, const live_shader *live, int32_t es, problem *why) {
    for (int32_t variant = 0; variant < shader_variant_count(live->shader); variant++) {
        gfx_program program;
        if (!shader_version_has(&live->good, variant))
            continue;
        if (!shader_build(gfx, &live->good.source, es, live->shader, variant, &program, why))
            return false;
        gfx_program_destroy(&program);
    }
    return true;
}

/* A toy of the user's is not broken for needing ES3. `last` keeps one error from being printed
 * twice running. */
static bool check_shader(gfx_device *gfx, const live_shader *live, problem *last) {
    const char *verdicts[2] = {"skipped", "skipped"};
    bool is_sound[2] = {true, true};
    for (int32_t i = 0; i + 2 <= gfx->caps.es; i++) {
        problem why = *last;
        is_sound[i] = live->good.source.lines.count && compiles(gfx, live, i + 2, &why);
        verdicts[i] = is_sound[i] ? "ok" : "FAILED";
        const size_t place = strcspn(why.text, " ");
        if (strcmp(why.text, last->text) != 0 &&
            !(i && live->toy && !strncmp(why.text, last->text, place)))
            problem_print(&why);
        *last = why;
    }
    const bool needs_es3 =
        !is_sound[0] && is_sound[1] && gfx->caps.es >= 3 && live->shader->is_users;
    printf("%-22s ES2 %-7s ES3 %s\n", live->shader->file, needs_es3 ? "no" : verdicts[0],
           needs_es3 ? "ok: it needs ES3" : verdicts[1]);
    return (is_sound[0] || needs_es3) && is_sound[1] && !live->problem.text[0];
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

/* With no file it checks every shader, and with one only that toy and what else was named. */
bool command_check(workspace *ws, const options *o, const char *const files[2], problem *why) {
    shader_library *library = ws->shaders;
    if (files[0])
        passes_open_toy(ws, files[0], scene_bit(toy_scene_id()));
    else if (!passes_want_examples(ws, scene_bit(toy_scene_id())))
        return PROBLEM_MEMORY(why);
    gfx_device gfx = {0};
    if (!gfx_open(&gfx, &(gfx_options){16, 16, o->es, .is_headless = true, .api = o->api}, why))
        return false;
    bool all_pass = true;
    problem last = {0};
    for (const live_shader *live = library->shaders.items; live < SWARD_END(library->shaders);
         live++)
        if (!files[0] || live->toy || library->own_folder.text[0])
            all_pass &= check_shader(&gfx, live, &last);
    gfx_close(&gfx);
    workspace_protect_shaders(ws);
    if (all_pass && library->own_folder.text[0] && !files[0])
        report_unused(&ws->in_use, library->own_folder.text);
    return all_pass;
}
