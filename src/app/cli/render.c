#include <math.h>

#include "app/cli/commands.h"
#include "app/loader.h"
#include "app/picture.h"
#include "scenes/voxel/settings.h"

bool command_begin(workbench *w, loader *l, const options *o, const char *file, bool is_headless,
                   problem *why) {
    if (file && !*file) /* which to the loader would mean a demo */
        return PROBLEM(why, "sward: the file's name is empty");
    loader_begin(l, w, file ? file : "", file && !o->scene ? ANY_SCENE : w->current, LOAD_FIRST);
    if (workbench_open_device(w, o, is_headless, why))
        return true;
    loader_check_file(l, why);
    loader_cancel(l);
    return false;
}

void command_tell_of_unused(workbench *w) {
    const char *material_map = argument_of(w->workspace->arguments, &OPT_MATERIAL_MAP);
    if (material_map &&
        (workbench_scene(w)->type->options != voxel_options || !*workbench_file(w, w->current)))
        notice("%s: not used until a heightmap is opened", material_map);
}

bool command_start(workbench *w, const options *o, const char *file, problem *why) {
    loader l;
    if (!command_begin(w, &l, o, file, true, why) || loader_wait(&l, w, INFINITY, why) != STEP_DONE)
        return false;
    command_tell_of_unused(w);
    workbench_finish(w);
    return !document_failure(workbench_scene(w)->document) && gfx_check(why);
}

bool command_save_picture(workbench *w, const char *output, problem *why) {
    workbench_finish(w);
    scene_job *j = picture_begin(w, output, why);
    if (j && !document_failure(workbench_scene(w)->document) &&
        !shader_library_has_failed(w->workspace->shaders))
        return command_run_job(w->workspace, j, why);
    job_release((job *)j);
    return false;
}

bool command_render(workspace *ws, const options *o, const char *const files[2], problem *why) {
    workbench w;
    const bool saved = workbench_create(&w, ws, o, why) && command_start(&w, o, files[0], why) &&
                       command_save_picture(&w, o->output, why);
    workbench_destroy(&w);
    return saved;
}
