#include "app/picture.h"

#include <stdio.h>

#include "lib/formats/image_file.h"

bool picture_take(workbench *w, sward_image *image, problem *why) {
    stage *s = &w->stage;
    gfx_target target;
    *image = (sward_image){0};
    if (!gfx_target_create(&s->gfx, s->width, s->height, stage_view(s) == VIEW_LIT, &target, why))
        return false;
    workbench_draw(w, &target);
    const bool taken = gfx_target_read(&target, image, why) && gfx_check(why);
    gfx_target_destroy(&target);
    if (!taken)
        sward_image_destroy(image);
    return taken;
}

bool output_write(const workbench *w, const char *file, const sward_buffer *content, problem *why) {
    const path folder = path_folder(file);
    const char *tiles = w->stage.inputs.tiles; /* only the voxel scene reads these */
    if (watcher_holds(&w->stage.watcher, file) ||
        (tiles && file_exists(file) && file_is_same(folder.text, tiles)))
        return PROBLEM(why, "%s: will not write over this file, since it is an input", file);
    return file_write(file, content, why);
}

bool picture_save(const workbench *w, const sward_image *image, const char *file, problem *why) {
    sward_buffer png = {0};
    const bool saved =
        sward_png_write(image, &png, NULL) ? output_write(w, file, &png, why) : PROBLEM_MEMORY(why);
    sward_buffer_destroy(&png);
    return saved;
}

path picture_free_name(void) {
    path name;
    uint32_t number = 0;
    do
        snprintf(name.text, sizeof name.text, "sward-%lu.png", (unsigned long)++number);
    while (file_exists(name.text));
    return name;
}
