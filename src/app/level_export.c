#include "app/level_export.h"

#include "app/export.h"
#include "scenes/output.h"

#include "scenes/terrain/flatten.h"
#include "scenes/terrain/level_file.h"

static bool check_name(const char *file, problem *why) {
    return export_is_mesh_name(file) || path_has_extension(file, LEVEL_EXTENSION) ||
           PROBLEM(why,
                   "%s: a level is written as " LEVEL_EXTENSION
                   ", and its mesh as .json, .obj or .glb",
                   file);
}

bool level_export(workbench *w, ground *g, const char *file, problem *why) {
    const settings *all = &w->stage.settings;
    if (!check_name(file, why))
        return false;
    for (stage_part part = PART_LEVEL; part <= PART_PLOTS; part++)
        if (w->stage.problems[part].text[0] && !(w->stage.warned & stage_tag(part)))
            return PROBLEM(why, "%s: not written, because of %s", file,
                           w->stage.problems[part].text);
    if (!export_is_mesh_name(file)) {
        sward_buffer text = {0};
        const bool written = level_keeping(g, &w->stage).write(g, &w->stage, file, &text, why) &&
                             output_write(&w->stage, file, &text, why);
        sward_buffer_destroy(&text);
        return written;
    }
    const export_options how = {settings_number(all, SET_EXPORT_SCALE),
                                settings_index(all, SET_FILTER) == FILTER_NEAREST,
                                g->keeper.file.text};
    sward_flat_mesh mesh = {0};
    sward_error error;
    const bool exported = ground_flatten(g, all, &mesh, &error)
                              ? export_mesh(w, &mesh, &how, file, why)
                              : PROBLEM_IN_FILE(why, g->keeper.file.text, &error);
    sward_flat_mesh_destroy(&mesh);
    return exported;
}
