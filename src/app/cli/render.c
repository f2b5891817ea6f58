#include <math.h>

#include "app/cli/commands.h"
#include "app/clip.h"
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

/* If not, the problem has been printed. */
static bool is_whole(workbench *w) {
    return !document_failure(workbench_scene(w)->document) &&
           !shader_library_has_failed(w->workspace->shaders);
}

bool command_save_picture(workbench *w, const char *output, problem *why) {
    workbench_finish(w);
    scene_job *j = picture_begin(w, output, why);
    if (j && is_whole(w))
        return command_run_job(w->workspace, j, why);
    job_release((job *)j);
    return false;
}

/* Clips */

typedef struct turntable {
    setting_value eye, target;
} turntable;

static void turn(const turntable *from, double share, settings *all) {
    const double angle = 2 * M_PI * share;
    const double x = from->eye.n[0] - from->target.n[0];
    const double z = from->eye.n[2] - from->target.n[2];
    settings_put(all, &SET_CAMERA_TARGET, from->target);
    settings_put(
        all, &SET_CAMERA_EYE,
        (setting_value){{from->target.n[0] + x * cos(angle) + z * sin(angle), from->eye.n[1],
                         from->target.n[2] + z * cos(angle) - x * sin(angle)}});
}

/* A frame that is not kept is drawn for the sake of buffers. */
static bool draw_unseen(workbench *w, problem *why) {
    sward_image picture;
    const bool is_drawn = picture_take(w, &picture, why);
    sward_image_destroy(&picture);
    return is_drawn;
}

/* With no clip, only the last frame is kept. */
static bool render_frames(workbench *w, const options *o, clip *film, problem *why) {
    context *c = &w->context;
    const turntable start = {settings_value(c->settings, &SET_CAMERA_EYE),
                             settings_value(c->settings, &SET_CAMERA_TARGET)};
    progress_meter meter;
    progress_start(&meter);
    const sward_progress progress = progress_step(&meter, "Drawing frames");
    bool goes_on = draw_unseen(w, why); /* so that a broken shader is found before any is written */
    for (int32_t i = 0; goes_on && is_whole(w) && i < o->frames; i++) {
        c->time = o->time + i * c->time_step;
        if (o->wants_turntable)
            turn(&start, (double)i / o->frames, c->settings);
        workbench_finish(w);
        goes_on = film ? clip_add(film, w, why) : draw_unseen(w, why);
        sward_progress_report(progress, (size_t)i, (size_t)o->frames);
    }
    progress_end(&meter);
    return goes_on && is_whole(w);
}

static bool render_clip(workbench *w, const options *o, problem *why) {
    const double fps = o->fps > 0 ? o->fps : CLIP_FPS;
    if (o->wants_turntable &&
        !(settings_at(w->context.settings, &SET_CAMERA_EYE)->scenes & scene_bit(w->current)))
        return PROBLEM(why, "sward: --turntable is for a 3D scene, and the %s scene is flat",
                       workbench_scene(w)->type->name);
    w->context.time_step = 1 / fps;
    if (!clip_is_name(o->output))
        return render_frames(w, o, NULL, why) && command_save_picture(w, o->output, why);
    clip film;
    const bool is_written = clip_begin(&film, w, o->output, fps, o->frames, why) &&
                            render_frames(w, o, &film, why) && clip_end(&film, w, why);
    clip_destroy(&film);
    return is_written;
}

bool command_render(workspace *ws, const options *o, const char *const files[2], problem *why) {
    workbench w;
    const bool saved =
        workbench_create(&w, ws, o, why) && command_start(&w, o, files[0], why) &&
        (o->frames ? render_clip(&w, o, why) : command_save_picture(&w, o->output, why));
    workbench_destroy(&w);
    return saved;
}
