/* Saving what the scene looks like. */
#ifndef APP_PICTURE_H
#define APP_PICTURE_H

#include "app/workbench.h"

/* Whether a saved picture is multisampled, where the GPU can do that. */
static inline bool picture_is_smoothed(workbench *w) {
    const settings *all = w->context.settings;
    return settings_view(all) == VIEW_LIT && !settings_are_low(all) &&
           !workbench_scene(w)->type->document->is_toy;
}

/* Draws the updated scene, with no overlay, at the viewport's size. The caller owns `image`. */
bool picture_take(workbench *w, sward_image *image, problem *why);

/* Takes a picture, and gives a job that writes it as a PNG; or null with `why` set. */
scene_job *picture_begin(workbench *w, const char *file, problem *why);

/* The first of sward-1.png, sward-2.png, ... that is free, in a folder that can be written. */
path picture_free_name(void);

#endif
