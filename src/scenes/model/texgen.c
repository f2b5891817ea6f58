#include "scenes/model/texgen.h"

#include <cglm/cglm.h>

#define TILES_ACROSS 3 /* the model, by default */

/* The choices of the setting are `mesh`, and then the library's modes. */
static sward_texgen_mode mode_of(const settings *all) {
    return (sward_texgen_mode)(settings_index(all, &SET_TEXGEN) - 1);
}

bool texgen_generates(const settings *all) {
    return settings_index(all, &SET_TEXGEN) > 0;
}

bool texgen_is_projected(const settings *all) {
    return texgen_generates(all) && mode_of(all) == SWARD_TEXGEN_PROJECTOR;
}

bool texgen_is_triplanar(const settings *all) {
    return texgen_generates(all) && mode_of(all) == SWARD_TEXGEN_TRIPLANAR;
}

static bool needs_view(const settings *all) {
    return texgen_generates(all) && mode_of(all) >= SWARD_TEXGEN_EYE &&
           mode_of(all) <= SWARD_TEXGEN_NORMAL;
}

bool texgen_is_live(const settings *all) {
    return needs_view(all) || texgen_is_projected(all) || texgen_is_triplanar(all);
}

static float projector_spread(const settings *all) {
    return tanf(glm_rad((float)settings_number(all, &SET_PROJECTOR_FOV)) / 2);
}

/* From the world less `origin`, to clip space. Depth is of no use, and is left at 0. */
static void find_projector(const settings *all, sward_vec3 origin, float matrix[16]) {
    const sward_transform pose = sward_transform_looking(
        sward_vec3_sub(camera_point(all, &SET_PROJECTOR_EYE), origin),
        sward_vec3_sub(camera_point(all, &SET_PROJECTOR_TARGET), origin), (sward_vec3){0, 1, 0});
    sward_transform inverse = SWARD_IDENTITY;
    sward_transform_invert(&pose, &inverse);
    sward_transform_store(&inverse, matrix);
    for (float *column = matrix; column < matrix + 16; column += 4) {
        column[0] /= projector_spread(all);
        column[1] /= projector_spread(all);
        column[3] = -column[2];
        column[2] = 0;
    }
}

sward_texgen texgen_of(const settings *all, const model_camera *view) {
    sward_texgen texgen =
        sward_texgen_defaults(texgen_generates(all) ? mode_of(all) : SWARD_TEXGEN_OBJECT);
    for (size_t i = 0; i < 4; i++) {
        texgen.planes[0][i] = (float)settings_value(all, &SET_TEXGEN_S).n[i];
        texgen.planes[1][i] = (float)settings_value(all, &SET_TEXGEN_T).n[i];
    }
    const float repeats = (float)(1 / settings_number(all, &SET_TEXGEN_TILE));
    sward_transform into = SWARD_IDENTITY;
    if (needs_view(all))
        sward_transform_invert(&view->pose, &into);
    else if (texgen.mode == SWARD_TEXGEN_TRIPLANAR)
        into.x.x = into.y.y = into.z.z = repeats;
    sward_transform_store(&into, texgen.matrix);
    if (texgen.mode == SWARD_TEXGEN_PROJECTOR)
        find_projector(all, (sward_vec3){0, 0, 0}, texgen.matrix);
    return texgen;
}

void texgen_suggest(settings *all, sward_bounds bounds) {
    const sward_vec3 middle = sward_bounds_centre(bounds);
    const sward_vec3 half = sward_vec3_sub(bounds.max, middle);
    const float reach = fmaxf(half.x, half.y) > 0 ? fmaxf(half.x, half.y) : half.z;
    const float back = half.z + reach / projector_spread(all);
    settings_suggest(all, &SET_PROJECTOR_TARGET, (setting_value){{middle.x, middle.y, middle.z}});
    settings_suggest(all, &SET_PROJECTOR_EYE,
                     (setting_value){{middle.x, middle.y, middle.z + back}});
    settings_suggest(all, &SET_TEXGEN_TILE,
                     (setting_value){{sward_bounds_size(bounds) / TILES_ACROSS}});
}

uint64_t texgen_key(const settings *all) {
    static const setting_id baked[] = {
        &SET_TEXGEN,       &SET_TEXGEN_S,     &SET_TEXGEN_T, &SET_TEXGEN_AXIS,
        &SET_TEXGEN_REBOX, &SET_TEXGEN_RANGE, NULL};
    return texgen_is_live(all) ? 1 : settings_key(all, baked, 1);
}

sward_bake_options texgen_bake_options(const settings *all) {
    if (needs_view(all))
        return (sward_bake_options){0};
    const setting_value range = settings_value(all, &SET_TEXGEN_RANGE);
    return (sward_bake_options){texgen_generates(all),
                                texgen_of(all, NULL),
                                (uint32_t)settings_index(all, &SET_TEXGEN_AXIS),
                                settings_index(all, &SET_TEXGEN_REBOX) && !texgen_is_live(all),
                                {(float)range.n[0], (float)range.n[1]},
                                {(float)range.n[2], (float)range.n[3]}};
}

bool texgen_bake(settings *all, sward_model *model, problem *why) {
    const setting *mode = settings_at(all, &SET_TEXGEN);
    if (needs_view(all))
        return PROBLEM(why,
                       "sward: texgen=%s changes with the view, so it cannot be baked; object, "
                       "cylindrical, spherical, projector and triplanar can",
                       setting_format(mode, setting_get(mode)).text);
    texgen_suggest(all, camera_subject(model));
    const sward_bake_options how = texgen_bake_options(all);
    sward_error error;
    return !(how.generates || how.reboxes) || sward_model_bake(model, &how, &error) ||
           PROBLEM_IN_FILE(why, "sward", &error);
}

void texgen_bind(const settings *all, const model_camera *view, const gfx_program *program) {
    const sward_texgen texgen = texgen_of(all, view);
    const double tile = settings_number(all, &SET_TEXGEN_TILE);
    const sward_vec3 eye = view->pose.origin;
    float projector[16];
    find_projector(all, eye, projector);
    GFX_SET(program, "u_texgen", texgen_is_live(all) ? (float)settings_index(all, &SET_TEXGEN) : 0);
    gfx_set_floats(program, "u_s_plane", texgen.planes[0], 4);
    gfx_set_floats(program, "u_t_plane", texgen.planes[1], 4);
    gfx_set_floats(program, "u_projector", projector, 16);
    GFX_SET(program, "u_tiling", (float)(eye.x / tile), (float)(eye.y / tile),
            (float)(eye.z / tile), (float)(1 / tile));
}
