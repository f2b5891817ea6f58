#include "app/picture.h"

#include "core/export.h"
#include "lib/formats/image/image_file.h"
#include "platform/names.h"

bool picture_take(workbench *w, sward_image *image, problem *why) {
    context *c = &w->context;
    const bool is_smoothed = picture_is_smoothed(w);
    gfx_target target;
    *image = (sward_image){0};
    if (!gfx_target_create(c->gfx, c->viewport.width, c->viewport.height, is_smoothed, &target,
                           why))
        return false;
    c->shows_cursors = false;
    workbench_draw(w, &target);
    const bool taken = gfx_target_read(&target, image, why) && gfx_check(why);
    gfx_target_destroy(&target);
    if (!taken)
        sward_image_destroy(image);
    return taken;
}

typedef struct picture_job {
    export_job base;
    sward_image image;
} picture_job;

static step_result encode(void *data) {
    picture_job *j = data;
    return sward_png_write(&j->image, &j->base.content, NULL) ? STEP_DONE
                                                              : export_fail_for_memory(&j->base);
}

static void destroy(void *data) {
    sward_image_destroy(&((picture_job *)data)->image);
    export_destroy(data);
}

scene_job *picture_begin(workbench *w, const char *file, problem *why) {
    static const job_type type = {
        sizeof(picture_job), {{ON_WORKER, encode}, {ON_WORKER, export_write_files}}, destroy};
    workbench_protect(w);
    picture_job *j = export_create(&type, w->workspace, workbench_scene(w)->document, file);
    if (j ? picture_take(w, &j->image, why) : PROBLEM_MEMORY(why))
        return &j->base.base;
    job_release((job *)j);
    return NULL;
}

path picture_free_name(void) {
    return file_numbered_name("sward", ".png");
}
