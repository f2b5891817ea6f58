#include "scenes/terrain/reference.h"

#include "scenes/terrain/view.h"

typedef struct reference_job {
    scene_job base;
    texture_style style;
    gfx_texture texture;
    sward_point size;
} reference_job;

static bool prepare_reference(void *data, scene *s, const context *c) {
    (void)s;
    ((reference_job *)data)->style = texture_style_plain(c);
    return true;
}

/* The level is no worse without it. */
static step_result read_reference(void *data) {
    reference_job *j = data;
    const char *file = settings_text(&j->base.workspace.settings, &SET_REFERENCE);
    sward_image image = {0};
    if (setting_names_path(&SET_REFERENCE, file) &&
        workspace_read_image(&j->base.workspace, file, &image, &j->base.warning))
        texture_stage(&image, TEXTURE_SPRITE, j->style, &j->texture, &j->base.warning);
    j->size = (sward_point){image.width, image.height};
    sward_image_destroy(&image);
    return STEP_DONE;
}

static void destroy_reference_job(void *data) {
    gfx_texture_destroy(&((reference_job *)data)->texture);
}

static bool install_reference(void *data, scene *s, context *c) {
    reference_job *j = data;
    reference_image *image = &((terrain_view *)s->view)->reference;
    (void)c;
    gfx_texture_upload(&j->texture);
    SWARD_SWAP(image->texture, j->texture);
    image->size = j->size;
    return true;
}

void reference_update(reference_image *image, scene *s, context *c) {
    static const resource_type type = {
        "Loading the reference",
        {sizeof(reference_job), {{ON_WORKER, read_reference}}, destroy_reference_job},
        prepare_reference,
        install_reference};
    const char *file = settings_text(c->settings, &SET_REFERENCE);
    if (image->resource.is_listed || setting_names_path(&SET_REFERENCE, file))
        resource_update(&image->resource, &type, sward_mix_text(0, file), s, c);
}
