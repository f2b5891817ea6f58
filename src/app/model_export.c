#include "app/model_export.h"

#include "app/bundle.h"
#include "app/pod_export.h"
#include "lib/formats/gltf/gltf.h"
#include "lib/formats/model_image.h"
#include "lib/formats/model_obj.h"

static bool add_png(bundle *b, const sward_model_image *image, const char **name,
                    sward_error *error) {
    bundle_part *png = bundle_add(b, image->name, ".png");
    if (!png)
        return SWARD_FAIL_MEMORY(error);
    *name = png->name;
    return sward_model_image_png(image, &png->content, error);
}

static bool make_obj(const sward_model *model, bundle *b, sward_error *error) {
    bool *is_used = sward_alloc(model->images.count, sizeof *is_used);
    const char **names = sward_alloc(model->images.count, sizeof *names);
    bool made = (is_used && names) || SWARD_FAIL_MEMORY(error);
    if (made)
        sward_model_obj_mark_images(model, is_used);
    for (size_t i = 0; made && i < model->images.count; i++)
        made = !is_used[i] || add_png(b, &model->images.items[i], &names[i], error);
    bundle_part *mtl = made ? bundle_add(b, NULL, ".mtl") : NULL;
    made = made && (mtl || SWARD_FAIL_MEMORY(error)) &&
           sward_model_obj_write(model, mtl->name, names, &b->content, &mtl->content, error);
    sward_free(is_used);
    sward_free(names);
    return made;
}

static void tell_of_lost_wrap(stage *s, const sward_model *model, const char *file) {
    for (size_t i = 0; i < model->materials.count; i++) {
        const sward_model_material *material = &model->materials.items[i];
        const sward_map *map = &material->maps[SWARD_COLOUR_MAP];
        if (map->image != SWARD_NONE &&
            (map->wrap[0] != map->wrap[1] || map->wrap[0] == SWARD_WRAP_MIRROR)) {
            stage_tell(s, false,
                       "%s: OBJ cannot mirror a texture or clamp it one way, so such textures "
                       "repeat, as in the material '%s'",
                       file, material->name.text);
            return;
        }
    }
}

bool model_export(workbench *w, const sward_model *model, const char *file, problem *why) {
    if (path_has_extension(file, ".pod"))
        return pod_export(w, model, file, why);
    const bool is_obj = path_has_extension(file, ".obj");
    if (!is_obj && !path_has_extension(file, ".glb"))
        return PROBLEM(why, "%s: a model is written as .glb, .obj or .pod", file);
    bundle b = {.file = file};
    sward_error error;
    const bool made =
        is_obj ? make_obj(model, &b, &error) : sward_model_glb_write(model, &b.content, &error);
    const bool written = (made || PROBLEM_IN_FILE(why, file, &error)) && bundle_write(w, &b, why);
    if (written && is_obj)
        tell_of_lost_wrap(&w->stage, model, file);
    bundle_destroy(&b);
    return written;
}
