#include "scenes/model/render_model.h"

#include "lib/model/tangents.h"
#include "scenes/model/overrides.h"
#include "scenes/model/texgen.h"

/* Where the camera looks from. */
#define GARDEN_FROM ((sward_vec3){-0.3F, 0.35F, 1})
#define USUAL_FROM ((sward_vec3){-0.5F, 0.48F, 1})

static bool add_normals_and_tangents(sward_model *model) {
    for (size_t i = 0; i < model->primitives.count; i++) {
        sward_primitive *p = &model->primitives.items[i];
        const sward_map *bumps = &model->materials.items[p->material].maps[SWARD_NORMAL_MAP];
        if (!sward_primitive_give_normals(p) ||
            (sward_map_applies(bumps, p) && !p->attributes[SWARD_TANGENT] &&
             !sward_primitive_make_tangents(p, bumps->uv_set)))
            return false;
    }
    return true;
}

bool render_model_find_grid(model_asset *asset, workspace *ws, uint32_t *grid, problem *why) {
    *grid = SWARD_NONE;
    return !texgen_generates(&ws->settings) || overrides_load_grid(&asset->model, ws, grid, why);
}

bool render_model_build(render_model *r, const sward_model *source, uint32_t grid, bool is_garden,
                        settings *all, problem *why) {
    if (!sward_model_derive(source, &r->shown, NULL))
        return PROBLEM_MEMORY(why);
    overrides_apply_grid(&r->shown, grid);
    if (!(texgen_is_live(all) || texgen_bake(all, &r->shown, why)) ||
        !(add_normals_and_tangents(&r->shown) || PROBLEM_MEMORY(why)))
        return false;
    framing_measure(&r->framing, &r->shown, is_garden ? GARDEN_FROM : USUAL_FROM);
    return true;
}

void render_model_attach(render_model *r, model_asset *asset) {
    if (!r->asset)
        r->asset = asset_hold(asset);
    r->shown.images = asset->model.images;
    r->shown.image_names = asset->model.image_names;
    r->picker.model = &r->shown;
}

bool render_model_of(render_model *r, const model_document *m, workspace *ws, problem *why) {
    uint32_t grid = SWARD_NONE;
    if (!render_model_find_grid(m->asset, ws, &grid, why) ||
        !render_model_build(r, &m->asset->model, grid, model_is_garden(m), &ws->settings, why))
        return false;
    render_model_attach(r, m->asset);
    return true;
}

void render_model_suggest(const render_model *r, const framing *home, settings *all,
                          const viewport *picture) {
    framing_suggest(home, all, picture);
    texgen_suggest(all, camera_subject(&r->shown));
}

bool render_model_check_camera(const render_model *r, const settings *all, problem *why) {
    const int32_t wanted = settings_index(all, &SET_MODEL_CAMERA);
    return !wanted || camera_of_file(all, &r->shown) ||
           PROBLEM(why, "sward: model.camera is %d, but this model's cameras number %zu",
                   (int)wanted, r->shown.cameras.count);
}

bool render_model_pick(render_model *r, const settings *all, const viewport *picture,
                       const sward_ray *ray, bool wants_all, problem *why) {
    r->picks.count = 0;
    if (!r->asset)
        return true;
    const model_camera camera = camera_of(all, picture, &r->shown);
    const sward_texgen texgen = texgen_of(all, &camera);
    return sward_picker_cast(&r->picker, ray, texgen_is_live(all) ? &texgen : NULL, wants_all,
                             &r->picks) ||
           PROBLEM_MEMORY(why);
}

bool render_model_pick_at(render_model *r, const settings *all, const viewport *picture, float x,
                          float y, bool wants_all, problem *why) {
    const model_camera camera = camera_of(all, picture, &r->shown);
    const sward_ray ray = camera_ray(&camera, x, y);
    return render_model_pick(r, all, picture, &ray, wants_all, why);
}

void render_model_destroy(render_model *r) {
    r->picker.model = &r->shown;
    sward_picker_destroy(&r->picker);
    sward_model_destroy(&r->shown);
    sward_free(r->picks.items);
    asset_release(r->asset);
    *r = (render_model){0};
}
