#include "scenes/voxel/panel.h"

#include "scenes/voxel/editor.h"
#include "scenes/voxel/plants/plan.h"
#include "scenes/voxel/view.h"

static const setting_entry entries[] = {
    {"Tool", NULL},
    {"Brush radius", "brush.radius"},
    {"Brush strength", "brush.strength"},
    {"Brush material", "brush.material"},
    {"Stamp shape", "brush.stamp"},

    {"Art", NULL},
    {"Tiles", "voxel.tiles"},
    {"Material map", "heightmap.material_map"},
    {"Your plant", "plants.file"},

    {"Terrain", NULL},
    {"Kind of land", "land"},
    {"Variation", "voxel.seed"},
    {"Height scale", "land.height"},
    {"Width scale", "land.width"},
    {"Roughness", "land.roughness"},
    {"Height", "heightmap.height"},
    {"Encoding", "heightmap.encoding"},
    {"Raw width", "heightmap.width"},
    {"Raw byte order", "heightmap.byte_order"},
    {"Stretch the greys", "heightmap.stretch"},
    {"Rock from slope", "heightmap.rock_from"},
    {"Sand below", "heightmap.sand_below"},
    {"Rock above", "heightmap.rock_above"},
    {"Snow above", "heightmap.snow_above"},

    {"Surface", NULL},
    {"Tile size", "voxel.tile"},
    {"Wander of tiles", "u_wander"},
    {"Patchiness", "u_patchiness"},
    {"Ragged borders", "u_interlock"},
    {"Bumps", "u_bumps"},
    {"Highlight", "u_specular"},
    {"Shininess", "u_shininess"},

    {"Sky and light", NULL},
    {"Sun bearing", "sun.azimuth"},
    {"Sun height", "sun.elevation"},
    {"Shadows", "u_shadows"},
    {"Sunlight", "u_sunlight"},
    {"Skylight", "u_skylight"},
    {"High sky", "u_zenith"},
    {"Horizon", "u_horizon"},
    {"Haze", "u_haze"},

    {"Water", NULL},
    {"Sea", "sea"},
    {"Sea level", "sea.level"},
    {"Waves", "u_chop"},
    {"Shallow water", "u_shallows"},
    {"Deep water", "u_deeps"},

    {"Vegetation", NULL},
    {"Plants", "plants"},
    {"Density", "plants.density"},
    {"Wind strength", "u_wind"},
    {"Gust speed", "u_gusts"},
    {"Size of yours", "plants.size"},
    {"Spacing of yours", "plants.spacing"},
    {"Material under yours", "plants.material"},
    {"Steepest slope", "plants.slope"},

    CAMERA_3D_ENTRIES,
    {"Eye height", "camera.height"},

    {"Detail", NULL},
    {"Coarsest cell", "voxel.detail"},
    {"Memory, in MB", "voxel.memory"},
    {"View distance", "voxel.range"},
    {"Tile textures", "voxel.textures"},

    {"Export", NULL},
    {"Scale", "export.scale"},
    {"Texturing", "export.texturing"},
    {"Simplify by", "export.error"},
    {"Bake the shade", "export.shade"},
    {"Texels to a voxel", "export.resolution"},
    {"Levels of detail", "export.levels"},
    {"Collider error", "export.collider"},
    {"Region from", "export.from"},
    {"Region to", "export.to"},
    {"Most plants", "export.plants"},
    {"Compress", "export.compress"},
    {"Largest atlas", "atlas.max_size"},
    {"Atlas tile size", "atlas.tile_size"},

    DISPLAY_ENTRIES,
    {NULL, NULL},
};

enum { TILES, MATERIAL_MAP, PLANT, STAMP };

static const art_slot slots[] = {
    {"voxel.tiles", "A folder of images, one for each material, in order of name", TAKES_FOLDER,
     TILES},
    {"heightmap.material_map", "Lies over the heightmap; each grey level is a material",
     TAKES_IMAGE, MATERIAL_MAP},
    {"plants.file", NULL, TAKES_IMAGE | TAKES_MODEL, PLANT},
    {"brush.stamp", NULL, TAKES_IMAGE, STAMP},
    {0},
};

static bool is_one_of(const char *name, const char *const *names) {
    while (*names && strcmp(name, *names) != 0)
        names++;
    return *names != NULL;
}

static bool shapes_ground(const world *w, const settings *all, const char *name) {
    const bool is_heightmap = w->heightmap.name.text[0] != '\0';
    if (!world_follows_settings(w) || is_heightmap != name_starts(name, "heightmap."))
        return false;
    if (!strcmp(name, SET_HEIGHTMAP_WIDTH.name) || !strcmp(name, SET_HEIGHTMAP_BYTE_ORDER.name))
        return w->heightmap.asked.raw.sample_sizes != 0;
    return !name_starts(name, "land.") || settings_index(all, &SET_LAND) != LAND_ISLAND;
}

static bool applies(const scene *s, const context *c, const char *name) {
    static const char *const of_sea[] = {"sea.level", "u_chop", "u_shallows", "u_deeps", NULL};
    static const char *const of_plants[] = {"plants.density", "u_wind", "u_gusts", NULL};
    const settings *all = c->settings;
    const world *w = (const world *)s->document;
    const art_slot *slot = slot_named(&voxel_panel, name);
    if (name_starts(name, "brush."))
        return voxel_brush_uses(s, settings_find(all, name)->definition);
    if (slot)
        return slot->index != MATERIAL_MAP || w->heightmap.name.text[0];
    if (name_starts(name, "land") || name_starts(name, "heightmap.") ||
        !strcmp(name, SET_VOXEL_SEED.name))
        return shapes_ground(w, all, name);
    if (is_one_of(name, of_sea))
        return settings_index(all, &SET_SEA);
    if (is_one_of(name, of_plants) || name_starts(name, "plants."))
        return settings_index(all, &SET_PLANTS) &&
               (is_one_of(name, of_plants) || plants_own_file(all));
    return strcmp(name, SET_CAMERA_HEIGHT.name) != 0 ||
           settings_index(all, &SET_CAMERA_MODE) == CAMERA_WALK;
}

static slot_content show_slot(const scene *s, const context *c, const art_slot *slot) {
    static const option *const options[] = {&OPT_TILES, &OPT_MATERIAL_MAP, NULL, NULL};
    const world *w = (const world *)s->document;
    slot_content shown = slot_show_setting(c->workspace, slot, options[slot->index]);
    if (slot->index == TILES && tile_folder_is_worlds(c->workspace, &w->base.look))
        shown = (slot_content){w->base.look.stored.tiles, .can_clear = true};
    if (slot->index == TILES)
        shown.image = slot_first_image(&((const voxel_view *)s->view)->tiles_resource);
    if (slot->index == MATERIAL_MAP && !w->heightmap.name.text[0])
        shown.obstacle = "A material map needs a heightmap to lie on";
    else if (slot->index == MATERIAL_MAP && !world_follows_settings(w))
        shown.obstacle = "The ground has been sculpted or saved, so it keeps its materials";
    return shown;
}

/* So that a wrong folder changes nothing. */
static bool check_tiles(const workspace *ws, const char *folder, problem *why) {
    workspace reader;
    material_list list = {0};
    const bool is_sound =
        (workspace_copy(ws, &reader) || PROBLEM_MEMORY(why)) &&
        tile_folder_read(&reader, folder, &list, why) &&
        (list.count || PROBLEM(why, "%s: there are no images here to make tiles of", folder));
    sward_free(list.items);
    workspace_destroy(&reader);
    return is_sound;
}

static bool fill_slot(scene *s, context *c, const art_slot *slot, const char *value, problem *why) {
    (void)s;
    const bool is_tile_folder =
        slot->index == TILES && value && setting_names_path(&SET_VOXEL_TILES, value);
    return (!is_tile_folder || check_tiles(c->workspace, value, why)) &&
           slot_fill_setting(c->workspace, slot, value, why);
}

const panel_type voxel_panel = {entries, slots, applies, show_slot, fill_slot, NULL, NULL};
