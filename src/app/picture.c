#include "app/picture.h"

#include "io/names.h"
#include "lib/formats/image_file.h"
#include "scenes/output.h"

bool picture_take(workbench *w, sward_image *image, problem *why) {
    stage *s = &w->stage;
    gfx_target target;
    *image = (sward_image){0};
    if (!gfx_target_create(&s->gfx, s->width, s->height,
                           stage_view(s) == VIEW_LIT && !stage_is_low(s), &target, why))
        return false;
    workbench_finish(w);
    s->shows_cursors = false;
    workbench_draw(w, &target);
    const bool taken = gfx_target_read(&target, image, why) && gfx_check(why);
    gfx_target_destroy(&target);
    if (!taken)
        sward_image_destroy(image);
    return taken;
}

bool picture_save(workbench *w, const sward_image *image, const char *file, problem *why) {
    sward_buffer png = {0};
    const bool saved = sward_png_write(image, &png, NULL) ? output_write(&w->stage, file, &png, why)
                                                          : PROBLEM(why, "%s: out of memory", file);
    sward_buffer_destroy(&png);
    return saved;
}

path picture_free_name(void) {
    return file_numbered_name("sward", ".png");
}
