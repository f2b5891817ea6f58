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
static sward_world_material likeness_of(const char *name) {
    static const struct {
        const char *word;
        sward_world_material material;
    } words[] = {{"snow", SWARD_MATERIAL_SNOW},        {"sandstone", SWARD_MATERIAL_SANDSTONE},
                 {"meadow", SWARD_MATERIAL_MEADOW},    {"flower", SWARD_MATERIAL_MEADOW},
                 {"straw", SWARD_MATERIAL_STRAW},      {"heath", SWARD_MATERIAL_HEATHER},
                 {"grass", SWARD_MATERIAL_GRASS},      {"moss", SWARD_MATERIAL_MOSS},
                 {"forest", SWARD_MATERIAL_MOSS},      {"cobble", SWARD_MATERIAL_COBBLES},
                 {"brick", SWARD_MATERIAL_COBBLES},    {"pav", SWARD_MATERIAL_COBBLES},
                 {"road", SWARD_MATERIAL_COBBLES},     {"asphalt", SWARD_MATERIAL_COBBLES},
                 {"concrete", SWARD_MATERIAL_COBBLES}, {"lava", SWARD_MATERIAL_COBBLES},
                 {"water", SWARD_MATERIAL_ICE},        {"ice", SWARD_MATERIAL_ICE},
                 {"sand", SWARD_MATERIAL_SAND},        {"beach", SWARD_MATERIAL_SAND},
                 {"desert", SWARD_MATERIAL_SAND},      {"gravel", SWARD_MATERIAL_GRAVEL},
                 {"pebble", SWARD_MATERIAL_GRAVEL},    {"basalt", SWARD_MATERIAL_BASALT},
                 {"rock", SWARD_MATERIAL_ROCK},        {"stone", SWARD_MATERIAL_ROCK},
                 {"cliff", SWARD_MATERIAL_ROCK},       {"clay", SWARD_MATERIAL_CLAY},
                 {"mud", SWARD_MATERIAL_MUD},          {"dirt", SWARD_MATERIAL_DIRT},
                 {"soil", SWARD_MATERIAL_DIRT},        {"earth", SWARD_MATERIAL_DIRT}};
    char lower[MATERIAL_NAME_SIZE] = {0};
    for (size_t i = 0; i + 1 < sizeof lower && name[i]; i++)
        lower[i] = (char)tolower((unsigned char)name[i]);
    for (size_t i = 0; i < SWARD_COUNT(words); i++)
        if (strstr(lower, words[i].word))
            return words[i].material;
    return SWARD_MATERIAL_GRASS;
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
