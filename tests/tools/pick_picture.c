/* Takes the arguments of `sward render`, and makes the picture by picking each pixel, with no GL.
 * A miss is clear, and a hit with no texel has an alpha of 1. */
#include <string.h>

#include "app/picture.h"
#include "scenes/model/scene.h"

static bool pick_all(exhibit *e, const stage *s, sward_image *image, problem *why) {
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            if (!exhibit_pick_at(e, s, (float)x + 0.5F, (float)y + 0.5F, false, why))
                return false;
            const sward_spot *spot = e->picks.count ? &e->picks.items->spot : NULL;
            if (spot)
                memcpy(sward_image_at(image, x, y),
                       spot->has_texel ? spot->rgba : (uint8_t[4]){0, 0, 0, 1}, 4);
        }
    }
    return true;
}

static bool run(workbench *w, const options *o, problem *why) {
    exhibit *e = &((model_scene *)w->scenes[SCENE_MODEL])->exhibit;
    sward_image image = {0};
    w->stage.width = o->width;
    w->stage.height = o->height;
    w->current = SCENE_MODEL;
    const bool done = (!o->word_count || workbench_open(w, o->words[0], true, why)) &&
                      exhibit_update(e, &w->stage, true) &&
                      sward_image_create(o->width, o->height, &image, NULL) &&
                      pick_all(e, &w->stage, &image, why) &&
                      picture_save(w, &image, o->output, why);
    sward_image_destroy(&image);
    return done;
}

int main(int argc, char **argv) {
    options o;
    workbench w = {0};
    problem why = {0};
    const bool done = options_parse(argc, argv, &o, &why) &&
                      workbench_create(&w, &o, false, &why) == EXIT_DONE && run(&w, &o, &why);
    if (!done)
        problem_print(&why);
    workbench_destroy(&w);
    options_destroy(&o);
    return !done;
}
