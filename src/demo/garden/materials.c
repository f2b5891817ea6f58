#include "demo/garden/materials.h"

#include <stdio.h>
#include <string.h>

#include "lib/formats/model/model_host.h"
#include "lib/texture/normal_map.h"

#define RELIEF 0.02F /* from the lowest to the highest point of a tile, in its widths */

#define VERGE_CUTOFF 0.75F /* over the alpha of the shadow that is painted under it */

typedef enum surface_kind {
    TILED,
    TURNED, /* repeated round a lathe, but not down it */
    STRIP,  /* cut out, and repeated from side to side */
    CUTOUT, /* seen from the front only, so that its normals can be the lawn's */
    LEAFY,  /* cut out, and seen from both sides */
} surface_kind;

typedef struct recipe {
    const char *name, *picture;
    surface_kind kind;
    float roughness, metal;
    float bump;      /* of a normal map that is made from the picture's alpha */
    float colour[3]; /* where there is no picture */
    float glow[3];   /* leaves have a little, for the light that comes through them */
} recipe;

static const recipe recipes[GARDEN_MATERIALS] = {
    [GARDEN_LAWN] = {"lawn", "tiles/00-grass.png", .roughness = 1},
    [GARDEN_VERGE] = {"verge", "grass.png", STRIP, .roughness = 1},
    [GARDEN_EARTH] = {"earth", "tiles/01-dirt_side.png", .roughness = 1, .bump = 1},
    [GARDEN_BRICK] = {"brick", "garden/bricks.png", .roughness = 0.85F, .bump = 1.6F},
    [GARDEN_STONE] = {"limestone", "garden/limestone.png", .roughness = 0.9F, .bump = 1},
    [GARDEN_GLAZE] = {"glaze", "garden/pot.png", TURNED, .roughness = 0.25F},
    [GARDEN_CHROME] = {"chrome", .metal = 1, .colour = {1, 0.94F, 0.86F}},
    [GARDEN_IRON] = {"iron", .roughness = 0.5F, .colour = {0.03F, 0.032F, 0.045F}},
    [GARDEN_FLAME] = {"lamplight", .roughness = 1, .colour = {0.2F, 0.12F, 0.03F},
                      .glow = {1, 0.62F, 0.16F}},
    [GARDEN_LEAF] = {"split leaf", "garden/leaf.png", LEAFY, .roughness = 0.55F,
                     .glow = {0.2F, 0.12F, 0.03F}},
    [GARDEN_STALK] = {"stalk", .roughness = 0.6F, .colour = {0.16F, 0.36F, 0.06F}},
    [GARDEN_FERN] = {"fern", "garden/fern.png", LEAFY, .roughness = 0.9F,
                     .glow = {0.18F, 0.16F, 0.06F}},
    [GARDEN_IVY] = {"ivy", "garden/ivy.png", LEAFY, .roughness = 0.7F, .glow = {0.1F, 0.1F, 0.05F}},
    [GARDEN_TUFT] = {"tuft", "garden/tuft.png", CUTOUT, .roughness = 1},
    [GARDEN_DAISY] = {"daisy", "garden/daisies.png", CUTOUT, .roughness = 1},
    [GARDEN_LUPIN] = {"lupin", "garden/lupins.png", CUTOUT, .roughness = 1},
    [GARDEN_TOADSTOOL] = {"toadstool", "garden/toadstool.png", TURNED, .roughness = 0.5F},
};

static void warn(void *user, const char *text) {
    workspace_tell(user, true, "%s", text);
}

static bool load_picture(workspace *ws, sward_model *model, const recipe *r, sward_map *map,
                         problem *why) {
    sward_buffer file;
    if (!workspace_read(ws, path_join(ws->assets.text, r->picture).text, &file, why))
        return false;
    *map =
        sward_map_of(sward_model_embed_image(model, &(sward_model_host){.warn = warn, .user = ws},
                                             path_name(r->picture), file.items, file.count));
    sward_buffer_destroy(&file);
    map->wrap[0] = r->kind <= STRIP ? SWARD_WRAP_REPEAT : SWARD_WRAP_CLAMP;
    map->wrap[1] = r->kind == TILED ? SWARD_WRAP_REPEAT : SWARD_WRAP_CLAMP;
    return map->image != SWARD_NONE || PROBLEM_MEMORY(why);
}

static bool make_bumps(sward_model *model, const recipe *r, sward_model_material *m) {
    const sward_image *tile = &model->images.items[m->maps[SWARD_COLOUR_MAP].image].pixels;
    sward_image normals;
    sward_name name;
    snprintf(name.text, sizeof name.text, "%s-normals.png", r->name);
    if (!sward_normal_map_from_alpha(tile, RELIEF, &normals, NULL))
        return false;
    m->bump = r->bump;
    m->maps[SWARD_NORMAL_MAP] = sward_map_of(sward_model_take_image(model, name.text, &normals));
    return m->maps[SWARD_NORMAL_MAP].image != SWARD_NONE;
}

static bool add_material(workspace *ws, sward_model *model, const recipe *r, problem *why) {
    sward_model_material m = sward_model_material_defaults();
    m.name = r->name;
    m.roughness = r->roughness;
    m.metal = r->metal;
    m.alpha_mode = r->kind <= TURNED ? SWARD_OPAQUE : SWARD_MASKED;
    m.is_double_sided = r->kind == LEAFY;
    m.cutoff = r->kind == STRIP ? VERGE_CUTOFF : m.cutoff;
    memcpy(m.emission, r->glow, sizeof r->glow);
    if (!r->picture)
        memcpy(m.colour, r->colour, sizeof r->colour);
    else if (!load_picture(ws, model, r, &m.maps[SWARD_COLOUR_MAP], why))
        return false;
    if (r->kind == LEAFY)
        m.maps[SWARD_EMISSION_MAP] = m.maps[SWARD_COLOUR_MAP];
    return ((r->bump == 0 || make_bumps(model, r, &m)) && SWARD_PUSH(model->materials, m)) ||
           PROBLEM_MEMORY(why);
}

bool garden_load_materials(workspace *ws, sward_model *model, problem *why) {
    for (size_t i = 0; i < GARDEN_MATERIALS; i++)
        if (!add_material(ws, model, &recipes[i], why))
            return false;
    return true;
}
