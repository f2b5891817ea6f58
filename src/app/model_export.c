#include "app/model_export.h"

#include "app/bundle.h"
#include "app/pod_export.h"
#include "lib/formats/gltf/gltf.h"
#include "lib/formats/model_image.h"
#include "lib/formats/model_obj.h"
#include "lib/formats/pod/pod.h"
#include "scenes/model/release.h"

static bool add_png(bundle *b, const sward_model_image *image, const char **name,
                    sward_error *error) {
    bundle_part *png = bundle_add(b, image->name, ".png");
    if (!png)
        return SWARD_FAIL_MEMORY(error);
    *name = png->name;
    return sward_model_image_png(image, &png->content, error);
}

static bool make_obj(const sward_model *model, const bool *is_used, bundle *b, sward_error *error) {
    const char **names = sward_alloc(model->images.count, sizeof *names);
    bool made = names || SWARD_FAIL_MEMORY(error);
    for (size_t i = 0; made && i < model->images.count; i++)
        made = !is_used[i] || add_png(b, &model->images.items[i], &names[i], error);
    bundle_part *mtl = made ? bundle_add(b, NULL, ".mtl") : NULL;
    made = made && (mtl || SWARD_FAIL_MEMORY(error)) &&
           sward_model_obj_write(model, mtl->name, names, &b->content, &mtl->content, error);
    sward_free(names);
    return made;
}

static void tell_of_lost_wrap(stage *s, const sward_model *model, const char *file) {
    for (size_t i = 0; i < model->materials.count; i++) {
        const sward_model_material *material = &model->materials.items[i];
        if (sward_model_obj_loses_wrap(material)) {
            stage_tell(s, false,
                       "%s: OBJ cannot mirror a texture or clamp it one way, so such textures "
                       "repeat, as in the material '%s'",
                       file, sward_name_of(material->name).text);
            return;
        }
    }
}

static bool write_obj_or_glb(workbench *w, const sward_model *model, bool is_obj, const char *file,
                             problem *why) {
    bool *is_used = sward_alloc(model->images.count, sizeof *is_used);
    if (!is_used)
        return PROBLEM_MEMORY(why);
    (is_obj ? sward_model_obj_mark_images : sward_model_mark_used_images)(model, is_used);
    bundle b = {.file = file};
    sward_error error;
    const bool written = release_model(&w->stage, model, is_used, why) &&
                         ((is_obj ? make_obj(model, is_used, &b, &error)
                                  : sward_model_glb_write(model, &b.content, &error)) ||
                          PROBLEM_IN_FILE(why, file, &error)) &&
                         bundle_write(w, &b, why);
    if (written && is_obj)
        tell_of_lost_wrap(&w->stage, model, file);
    bundle_destroy(&b);
    sward_free(is_used);
    return written;
}

bool model_export(workbench *w, const sward_model *model, const char *file, problem *why) {
    const bool is_pod = path_has_extension(file, ".pod");
    const bool is_obj = path_has_extension(file, ".obj");
    if (!is_pod && !is_obj && !path_has_extension(file, ".glb"))
        return PROBLEM(why, "%s: a model is written as .glb, .obj or .pod", file);
    sward_losses losses = {0};
    sward_losses_add_all(&losses, &model->left_out);
    (is_pod   ? sward_pod_list_losses
     : is_obj ? sward_model_obj_list_losses
              : sward_model_glb_list_losses)(model, &losses);
    const bool written =
        (!losses.phrases.failed || PROBLEM_MEMORY(why)) &&
        (is_pod ? pod_export(w, model, file, why) : write_obj_or_glb(w, model, is_obj, file, why));
    if (written)
        release_tell_losses(&w->stage, file, &losses);
    sward_losses_destroy(&losses);
    return written;
}
