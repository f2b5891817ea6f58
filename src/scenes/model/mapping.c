#include "scenes/model/mapping.h"

#include <cglm/cglm.h>

#define TILES_ACROSS 3 /* the model, by default */

/* The choices of the setting are `mesh`, and then the library's modes. */
static sward_texgen_mode mode_of(const stage *s) {
    return (sward_texgen_mode)(settings_index(&s->settings, SET_TEXGEN) - 1);
}

bool mapping_generates(const stage *s) {
    return settings_index(&s->settings, SET_TEXGEN) > 0;
}

bool mapping_is_projected(const stage *s) {
    return mapping_generates(s) && mode_of(s) == SWARD_TEXGEN_PROJECTOR;
}

bool mapping_is_triplanar(const stage *s) {
    return mapping_generates(s) && mode_of(s) == SWARD_TEXGEN_TRIPLANAR;
}

static bool needs_view(const stage *s) {
    return mapping_generates(s) && mode_of(s) >= SWARD_TEXGEN_EYE &&
           mode_of(s) <= SWARD_TEXGEN_NORMAL;
}

bool mapping_is_live(const stage *s) {
    return needs_view(s) || mapping_is_projected(s) || mapping_is_triplanar(s);
}

static float projector_spread(const stage *s) {
    return tanf(glm_rad((float)settings_number(&s->settings, SET_PROJECTOR_FOV)) / 2);
}

/* From the world less `origin`, to clip space. Depth is of no use, and is left at 0. */
static void find_projector(const stage *s, sward_vec3 origin, float matrix[16]) {
    const sward_transform pose = sward_transform_looking(
        sward_vec3_sub(lens_point(s, SET_PROJECTOR_EYE), origin),
        sward_vec3_sub(lens_point(s, SET_PROJECTOR_TARGET), origin), (sward_vec3){0, 1, 0});
    sward_transform inverse = SWARD_IDENTITY;
    sward_transform_invert(&pose, &inverse);
    sward_transform_store(&inverse, matrix);
    for (float *column = matrix; column < matrix + 16; column += 4) {
        column[0] /= projector_spread(s);
        column[1] /= projector_spread(s);
        column[3] = -column[2];
        column[2] = 0;
    }
}

sward_texgen mapping_texgen(const stage *s, const lens *view) {
    sward_texgen texgen =
        sward_texgen_defaults(mapping_generates(s) ? mode_of(s) : SWARD_TEXGEN_OBJECT);
    for (size_t i = 0; i < 4; i++) {
        texgen.planes[0][i] = (float)settings_value(&s->settings, SET_TEXGEN_S).n[i];
        texgen.planes[1][i] = (float)settings_value(&s->settings, SET_TEXGEN_T).n[i];
    }
    const float repeats = (float)(1 / settings_number(&s->settings, SET_TEXGEN_TILE));
    sward_transform into = SWARD_IDENTITY;
    if (needs_view(s))
        sward_transform_invert(&view->pose, &into);
    else if (texgen.mode == SWARD_TEXGEN_TRIPLANAR)
        into.x.x = into.y.y = into.z.z = repeats;
    sward_transform_store(&into, texgen.matrix);
    if (texgen.mode == SWARD_TEXGEN_PROJECTOR)
        find_projector(s, (sward_vec3){0, 0, 0}, texgen.matrix);
    return texgen;
}

void mapping_suggest(stage *s, sward_bounds bounds) {
    const sward_vec3 middle = sward_bounds_centre(bounds);
    const sward_vec3 half = sward_vec3_sub(bounds.max, middle);
    const float reach = fmaxf(half.x, half.y) > 0 ? fmaxf(half.x, half.y) : half.z;
    const float back = half.z + reach / projector_spread(s);
    settings_suggest(&s->settings, SET_PROJECTOR_TARGET,
                     (setting_value){{middle.x, middle.y, middle.z}});
    settings_suggest(&s->settings, SET_PROJECTOR_EYE,
                     (setting_value){{middle.x, middle.y, middle.z + back}});
    settings_suggest(&s->settings, SET_TEXGEN_TILE,
                     (setting_value){{sward_bounds_size(bounds) / TILES_ACROSS}});
}

uint64_t mapping_key(const stage *s) {
    static const setting_id baked[] = {SET_TEXGEN,      SET_TEXGEN_S,     SET_TEXGEN_T,
                                       SET_TEXGEN_AXIS, SET_TEXGEN_REBOX, SET_TEXGEN_RANGE};
    uint64_t key = 1;
    for (size_t i = 0; !mapping_is_live(s) && i < SWARD_COUNT(baked); i++)
        for (size_t k = 0; k < 4; k++)
            key = sward_mix_number(key, settings_value(&s->settings, baked[i]).n[k]);
    return key;
}

sward_bake_options mapping_options(const stage *s) {
    if (needs_view(s))
        return (sward_bake_options){0};
    const setting_value range = settings_value(&s->settings, SET_TEXGEN_RANGE);
    return (sward_bake_options){mapping_generates(s),
                                mapping_texgen(s, NULL),
                                (uint32_t)settings_index(&s->settings, SET_TEXGEN_AXIS),
                                settings_index(&s->settings, SET_TEXGEN_REBOX) &&
                                    !mapping_is_live(s),
                                {(float)range.n[0], (float)range.n[1]},
                                {(float)range.n[2], (float)range.n[3]}};
}

bool mapping_bake(stage *s, sward_model *model, problem *why) {
    const setting *mode = &s->settings.items[SET_TEXGEN];
    if (needs_view(s))
        return PROBLEM(why,
                       "sward: texgen=%s changes with the view, so it cannot be baked; object, "
                       "cylindrical, spherical, projector and triplanar can",
                       setting_format(mode, setting_get(mode)).text);
    mapping_suggest(s, lens_subject(model));
    const sward_bake_options how = mapping_options(s);
    sward_error error;
    return !(how.generates || how.reboxes) || sward_model_bake(model, &how, &error) ||
           PROBLEM_IN_FILE(why, "sward", &error);
}

void mapping_bind(const stage *s, const lens *view, const gfx_program *program) {
    const sward_texgen texgen = mapping_texgen(s, view);
    const double tile = settings_number(&s->settings, SET_TEXGEN_TILE);
    const sward_vec3 eye = view->pose.origin;
    float projector[16];
    find_projector(s, eye, projector);
    GFX_SET(program, "u_texgen",
            mapping_is_live(s) ? (float)settings_index(&s->settings, SET_TEXGEN) : 0);
    gfx_set_floats(program, "u_s_plane", texgen.planes[0], 4);
    gfx_set_floats(program, "u_t_plane", texgen.planes[1], 4);
    gfx_set_floats(program, "u_projector", projector, 16);
    GFX_SET(program, "u_tiling", (float)(eye.x / tile), (float)(eye.y / tile),
            (float)(eye.z / tile), (float)(1 / tile));
}
