#include "app/commands/commands.h"
#include "app/picture.h"

enum { UNSEEN_WINDOW = 16 }; /* pixels a side */

/* The quality follows from the GPU, which is known only once there is a window. */
static bool open_device(stage *s, const options *o, bool is_headless, problem *why) {
    const gfx_options headless = {UNSEEN_WINDOW, UNSEEN_WINDOW, o->es, false, false, true};
    gfx_options window = {o->width,
                          o->height,
                          o->es,
                          o->is_fullscreen,
                          stage_view(s) != VIEW_ALBEDO && !stage_is_low(s),
                          false};
    if (!gfx_open(&s->gfx, is_headless ? &headless : &window, why))
        return false;
    settings_suggest(&s->settings, SET_QUALITY,
                     (setting_value){{s->gfx.caps.is_small ? QUALITY_LOW : QUALITY_HIGH}});
    if (is_headless || !stage_is_low(s) || !window.wants_multisampling || !s->gfx.caps.samples)
        return true;
    window.wants_multisampling = false;
    gfx_close(&s->gfx);
    return gfx_open(&s->gfx, &window, why);
}

bool command_start(workbench *w, const options *o, const char *file, bool is_headless,
                   problem *why) {
    stage *s = &w->stage;
    if ((file && !workbench_open(w, file, o->scene != NULL, why)) ||
        !open_device(s, o, is_headless, why))
        return false;
    /* A broken shader of the user's is reported now, whichever scene it is for. */
    for (shader_id id = 0; o->inputs.shaders && id < SHADER_COUNT; id++)
        shader_set_program(&s->shaders, id, catalog_form(id, stage_view(s), stage_is_low(s), 0));
    if (o->inputs.material_map && !w->files[SCENE_VOXEL].text[0])
        notice("%s: not used until a heightmap is opened", o->inputs.material_map);
    workbench_update(w, o->width, o->height);
    *why = (problem){0};
    return !stage_has_failed(s, false) && gfx_check(why);
}

bool command_save_picture(workbench *w, const char *output, problem *why) {
    sward_image image;
    const bool saved = picture_take(w, &image, why) && !stage_has_failed(&w->stage, true) &&
                       picture_save(w, &image, output, why);
    sward_image_destroy(&image);
    return saved;
}

bool command_render(workbench *w, const options *o, const char *const files[2], problem *why) {
    return command_start(w, o, files[0], true, why) && command_save_picture(w, o->output, why);
}
