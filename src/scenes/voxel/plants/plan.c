#include "scenes/voxel/plants/plan.h"

#include <ctype.h>
#include <math.h>
#include <string.h>

#include "lib/base/scalar.h"
#include "scenes/voxel/settings.h"

bool plants_are_shown(const settings *all) {
    return settings_index(all, &SET_PLANTS) && settings_view(all) == VIEW_LIT;
}

const char *plants_own_file(const settings *all) {
    const char *name = settings_text(all, &SET_PLANTS_FILE);
    return setting_names_path(&SET_PLANTS_FILE, name) ? name : NULL;
}

/* Where it looks small, or before there are too many in view. */
float plants_own_range(const settings *all) {
    return (float)sward_min(64 * settings_number(all, &SET_PLANTS_SIZE),
                            56 * settings_number(all, &SET_PLANTS_SPACING));
}

/* The first word that a name holds decides, so "sandstone" comes before "sand" and "stone". */
static sward_material likeness_of(const char *name) {
    static const struct {
        const char *word;
        sward_material material;
    } words[] = {{"snow", SWARD_TILE_SNOW},        {"sandstone", SWARD_TILE_SANDSTONE},
                 {"meadow", SWARD_TILE_MEADOW},    {"flower", SWARD_TILE_MEADOW},
                 {"straw", SWARD_TILE_STRAW},      {"heath", SWARD_TILE_HEATHER},
                 {"grass", SWARD_TILE_GRASS},      {"moss", SWARD_TILE_MOSS},
                 {"forest", SWARD_TILE_MOSS},      {"cobble", SWARD_TILE_COBBLES},
                 {"brick", SWARD_TILE_COBBLES},    {"pav", SWARD_TILE_COBBLES},
                 {"road", SWARD_TILE_COBBLES},     {"asphalt", SWARD_TILE_COBBLES},
                 {"concrete", SWARD_TILE_COBBLES}, {"lava", SWARD_TILE_COBBLES},
                 {"water", SWARD_TILE_ICE},        {"ice", SWARD_TILE_ICE},
                 {"sand", SWARD_TILE_SAND},        {"beach", SWARD_TILE_SAND},
                 {"desert", SWARD_TILE_SAND},      {"gravel", SWARD_TILE_GRAVEL},
                 {"pebble", SWARD_TILE_GRAVEL},    {"basalt", SWARD_TILE_BASALT},
                 {"rock", SWARD_TILE_ROCK},        {"stone", SWARD_TILE_ROCK},
                 {"cliff", SWARD_TILE_ROCK},       {"clay", SWARD_TILE_CLAY},
                 {"mud", SWARD_TILE_MUD},          {"dirt", SWARD_TILE_DIRT},
                 {"soil", SWARD_TILE_DIRT},        {"earth", SWARD_TILE_DIRT}};
    char lower[MATERIAL_NAME_SIZE] = {0};
    for (size_t i = 0; i + 1 < sizeof lower && name[i]; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    for (size_t i = 0; i < SWARD_COUNT(words); i++)
        if (strstr(lower, words[i].word))
            return words[i].material;
    return SWARD_TILE_GRASS;
}

sward_scatter_plan plants_plan(const settings *all, const char (*names)[MATERIAL_NAME_SIZE],
                               int32_t count) {
    count = names ? count : SWARD_STOCK_MATERIALS;
    if (!settings_index(all, &SET_PLANTS) || !count)
        return (sward_scatter_plan){0};
    sward_scatter_plan plan = {(float)settings_number(all, &SET_PLANTS_DENSITY),
                               .cover = settings_are_low(all) ? 0.4F : 1,
                               .has_sea = settings_index(all, &SET_SEA),
                               .sea_level = (float)settings_number(all, &SET_SEA_LEVEL)};
    for (int32_t i = 0; i < SWARD_MAX_MATERIALS; i++)
        plan.likeness[i] = i >= count ? plan.likeness[i % count]
                           : names    ? (uint8_t)likeness_of(names[i])
                                      : (uint8_t)i;
    if (!plants_own_file(all))
        return plan;
    plan.own.spacing = (float)settings_number(all, &SET_PLANTS_SPACING);
    plan.own.range = plants_own_range(all);
    plan.own.least_up = (float)cos(settings_number(all, &SET_PLANTS_SLOPE) * SWARD_PI / 180);
    const int32_t material = settings_index(all, &SET_PLANTS_MATERIAL);
    for (int32_t i = 0; i < SWARD_MAX_MATERIALS; i++)
        plan.own.grows_on[i] = material < 0 || i % count == material;
    return plan;
}
