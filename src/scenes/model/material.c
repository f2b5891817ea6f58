#include "scenes/model/material.h"

#include <float.h>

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
