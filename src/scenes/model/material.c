#include "scenes/model/material.h"

#include <float.h>

#include "core/common_settings.h"
#include "lib/model/spot.h"
#include "scenes/model/buffers.h"
#include "scenes/model/texgen.h"

static const struct {
    const char *sampler, *place;
} names[SWARD_MAPS] = {{"u_color_map", "u_color_place"},
                       {"u_normal_map", "u_normal_place"},
                       {"u_emission_map", "u_emission_place"},
                       {"u_surface_map", "u_surface_place"},
                       {"u_occlusion_map", "u_occlusion_place"}};

/* Null if the map is not to be drawn. */
static const map_texture *texture_of(const model_textures *maps, const settings *all,
                                     const sward_model_material *material, const sward_primitive *p,
                                     sward_map_kind kind) {
    const sward_map *map = &material->maps[kind];
    const bool is_drawn =
        texgen_is_live(all)
            ? kind == SWARD_COLOUR_MAP || (kind != SWARD_NORMAL_MAP && !texgen_is_triplanar(all))
            : sward_map_applies(map, p);
    return is_drawn ? textures_find(maps, p->material, kind) : NULL;
}

/* From here up, only the blurred sky is mirrored. shaders/model/light.glsl has the same. */
#define HALF_ROUGH 0.45F

/* The shader's u_chrome changes every finish. */
static bool is_chromed(const settings *all) {
    const setting *chrome = settings_find(all, "u_chrome");
    return chrome && islessgreater(setting_now(chrome)->n[0], 0);
}

static int32_t finish_promises(const settings *all, const sward_model_material *material,
                               bool tells_roughness) {
    if (is_chromed(all))
        return 0;
    return PROMISE_IF(material->metal <= 0, NO_METAL) |
           PROMISE_IF(tells_roughness && material->roughness >= HALF_ROUGH, ROUGH_FINISH) |
           PROMISE_IF(tells_roughness && material->roughness >= 1, MATTE_FINISH);
}

int32_t material_promises(const model_textures *maps, const settings *all, const sward_model *model,
                          const sward_primitive *p) {
    const sward_model_material *material = &model->materials.items[p->material];
    const map_texture *t[SWARD_MAPS];
    bool has_light = false;
    bool has_bytes = false;
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++) {
        t[kind] = texture_of(maps, all, material, p, kind);
        has_light |= t[kind] && t[kind]->light.name;
        has_bytes |= t[kind] && t[kind]->is_srgb && !t[kind]->light.name;
    }
    const map_texture *colours = t[SWARD_COLOUR_MAP];
    const float *glow = material->emission;
    const bool glows = glow[0] > 0 || glow[1] > 0 || glow[2] > 0;
    const bool is_high = !settings_are_low(all); /* or some would only make more programs */
    return PROMISE_IF(!colours, NO_COLOR_MAP) |
           PROMISE_IF(is_high && !t[SWARD_NORMAL_MAP], NO_NORMAL_MAP) |
           PROMISE_IF(!t[SWARD_EMISSION_MAP], NO_EMISSION_MAP) |
           PROMISE_IF(!t[SWARD_SURFACE_MAP], NO_SURFACE_MAP) |
           PROMISE_IF(is_high && !t[SWARD_OCCLUSION_MAP], NO_OCCLUSION_MAP) |
           PROMISE_IF(!glows, NO_EMISSION) |
           PROMISE_IF(!colours || !(colours->is_premultiplied || colours->exact_size[0] > 0),
                      PLAIN_TEXELS) |
           PROMISE_IF(has_light && !has_bytes, LIGHT_TEXELS) |
           PROMISE_IF(!has_light, NO_LIGHT_TEXELS) | PROMISE_IF(!material->is_unlit, NO_UNLIT) |
           finish_promises(all, material, is_high && !t[SWARD_SURFACE_MAP]);
}

/* The columns are the rows of the transform, and then which of the vertex's UV sets it takes.
 */
static void bind_place(const gfx_program *program, const char *name, const sward_map *map,
                       uint32_t slot, bool is_bottom_up) {
    const float *u = map->transform[0];
    const float *v = map->transform[1];
    const float way = is_bottom_up ? -1 : 1;
    GFX_SET(program, name, u[0], u[1], u[2], way * v[0], way * v[1],
            way * v[2] + (float)is_bottom_up, (float)slot);
}

/* Tangents follow the mesh's UVs, so a map that is turned or mirrored has its slopes turned back.
 */
static void bind_bump(const gfx_program *program, const sward_map *map, float strength) {
    const float *u = map->transform[0];
    const float *v = map->transform[1];
    const float across = strength / fmaxf(hypotf(u[0], u[1]), FLT_MIN);
    const float up = strength / fmaxf(hypotf(v[0], v[1]), FLT_MIN);
    GFX_SET(program, "u_bump_axes", across * u[0], -across * u[1], -up * v[0], up * v[1]);
}

static bool bind_light(const model_textures *maps, const map_texture *t, const char *sampler,
                       const gfx_program *program) {
    const bool has_light = t && t->light.name;
    gfx_set_texture(program, sampler, has_light ? &t->light : &maps->white);
    return has_light;
}

void material_bind(const model_textures *maps, const settings *all, const sward_model *model,
                   const sward_primitive *p, const gfx_program *program) {
    const sward_model_material *material = &model->materials.items[p->material];
    const sward_map *colour_map = &material->maps[SWARD_COLOUR_MAP];
    const map_texture *textures[SWARD_MAPS];
    for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++) {
        const sward_map *map = &material->maps[kind];
        const map_texture *t = textures[kind] = texture_of(maps, all, material, p, kind);
        gfx_set_texture(program, names[kind].sampler,
                        t                          ? &t->texture
                        : kind == SWARD_COLOUR_MAP ? &maps->blank
                                                   : &maps->white);
        bind_place(program, names[kind].place, map, buffers_uv_slot(material, kind),
                   t && t->is_bottom_up);
    }
    const map_texture *colours = textures[SWARD_COLOUR_MAP];
    GFX_SET(program, "u_has_light", bind_light(maps, colours, "u_color_light", program));
    GFX_SET(program, "u_has_emission_light",
            bind_light(maps, textures[SWARD_EMISSION_MAP], "u_emission_light", program));
    const view_mode view = settings_view(all);
    const bool is_blended = material->alpha_mode == SWARD_BLENDED;
    bind_bump(program, &material->maps[SWARD_NORMAL_MAP],
              textures[SWARD_NORMAL_MAP] ? material->bump : 0);
    GFX_SET(program, "u_exact", colours ? colours->exact_size[0] : 0,
            colours ? colours->exact_size[1] : 0, (float)colour_map->wrap[0],
            (float)colour_map->wrap[1]);
    if (colours)
        gfx_set_floats(program, "u_extent", colours->extent, 2);
    GFX_SET(program, "u_textured", colours || view == VIEW_CHECKER || view == VIEW_MIP);
    GFX_SET(program, "u_premultiplied", colours && colours->is_premultiplied);
    GFX_SET(program, "u_blended", is_blended);
    GFX_SET(program, "u_material", (float)p->material);
    GFX_SET(program, "u_unlit", material->is_unlit);
    GFX_SET(program, "u_cutoff", material->alpha_mode == SWARD_MASKED ? material->cutoff : 0);
    GFX_SET(program, "u_finish", material->roughness, material->metal, material->occlusion);
    gfx_set_floats(program, "u_base_color", material->colour, 4);
    gfx_set_floats(program, "u_emission", material->emission, 3);
}
