#include "lib/voxel/habitat.h"

#include <math.h>
#include <stddef.h>

#include "lib/base/noise.h"
#include "lib/base/scalar.h"

enum { WOODS, FIRS, LUSHNESS, DRIFTS, HUES, SCREE }; /* seeds of noise */

#define NOTHING ((sward_growth){SWARD_SPECIES, 0})

typedef enum climate { GREEN, DRY, COLD } climate;

/* The percentage of each layer's seeds that take, where all else suits them. */
static const struct {
    uint8_t odds[SWARD_LAYER_OWN]; /* trees, shrubs, stones, flowers, grass */
    climate climate;
} soils[SWARD_STOCK_MATERIALS] = {
    [SWARD_MATERIAL_GRASS] = {{80, 30, 5, 22, 62}, GREEN},
    [SWARD_MATERIAL_MEADOW] = {{80, 20, 4, 80, 62}, GREEN},
    [SWARD_MATERIAL_STRAW] = {{45, 14, 8, 10, 62}, GREEN},
    [SWARD_MATERIAL_MOSS] = {{80, 60, 18, 0, 36}, GREEN},
    [SWARD_MATERIAL_HEATHER] = {{80, 30, 20, 60, 36}, GREEN},
    [SWARD_MATERIAL_DIRT] = {{0, 12, 22, 0, 3}, DRY},
    [SWARD_MATERIAL_MUD] = {{0, 0, 8, 0, 6}, GREEN},
    [SWARD_MATERIAL_SAND] = {{5, 5, 4, 0, 2}, DRY},
    [SWARD_MATERIAL_SANDSTONE] = {{7, 16, 20, 0, 1}, DRY},
    [SWARD_MATERIAL_CLAY] = {{12, 24, 14, 0, 2}, DRY},
    [SWARD_MATERIAL_ROCK] = {{0, 0, 32, 0, 0}, COLD},
    [SWARD_MATERIAL_GRAVEL] = {{0, 0, 50, 0, 0}, COLD},
    [SWARD_MATERIAL_BASALT] = {{0, 0, 28, 0, 0}, COLD},
    [SWARD_MATERIAL_SNOW] = {{0, 0, 0, 0, 0}, COLD},
};

/* The least that each layer needs of a site. */
static const struct {
    float up, sky, above_sea;
} needs[SWARD_PLANT_LAYERS] = {
    [SWARD_LAYER_TREES] = {0.74F, 0.58F, 2.5F}, [SWARD_LAYER_SHRUBS] = {0.72F, 0.55F, 1.5F},
    [SWARD_LAYER_STONES] = {0.74F, 0.4F, 0},    [SWARD_LAYER_FLOWERS] = {0.72F, 0.55F, 1},
    [SWARD_LAYER_GRASS] = {0.66F, 0.45F, 0.9F}, [SWARD_LAYER_OWN] = {0, 0.4F, 0},
};

uint64_t sward_scatter_plan_key(const sward_scatter_plan *plan) {
    const float numbers[] = {plan->density,   plan->cover,        plan->own.spacing,
                             plan->own.range, plan->own.least_up, plan->sea_level};
    uint64_t key = plan->has_sea;
    for (size_t i = 0; i < sizeof numbers / sizeof *numbers; i++)
        key = sward_mix_number(key, numbers[i]);
    for (size_t i = 0; i < SWARD_MAX_MATERIALS; i++)
        key = sward_mix_key(key, 2U * plan->likeness[i] + plan->own.grows_on[i]);
    return key;
}

/* One of the site's four random numbers, from 0 to 1. */
static float roll(const sward_site *site, uint32_t which) {
    return ((float)(site->random >> 8 * which & UINT8_MAX) + 0.5F) / (UINT8_MAX + 1);
}

static float noise_at(const sward_site *site, float size, uint32_t seed) {
    return sward_noise2(site->x / size, site->z / size, 0, 0, 700 + seed);
}

/* Over 0 in a wood. */
static float woodland(const sward_site *site) {
    return noise_at(site, 61, WOODS) + 0.6F * noise_at(site, 270, WOODS) - 0.05F;
}

/* A site, with what its ground makes of it. */
typedef struct plot {
    const sward_site *site;
    sward_world_material soil;
    float altitude; /* over the sea */
    float luck;     /* a seed takes if the site suits it by more than this */
    float size;
} plot;

static sward_growth grow_tree(const plot *p) {
    const float LONE = 0.035F;
    if (soils[p->soil].climate == DRY)
        return p->altitude > 7 && p->site->up > 0.95F ? (sward_growth){SWARD_CACTUS, p->size}
                                                      : NOTHING;
    const float wood = sward_ease(0, 0.3F, woodland(p->site));
    if (p->luck > LONE + wood)
        return NOTHING;
    const float chill = (p->altitude - 30) / 45 + noise_at(p->site, 130, FIRS);
    const bool is_fir = chill + 0.3F * roll(p->site, 2) > 0.15F;
    return (sward_growth){is_fir ? SWARD_CONIFER : SWARD_BROADLEAF,
                          p->size * (0.88F + 0.16F * wood)};
}

/* They crowd the edge of a wood, and ferns its floor. */
static sward_growth grow_shrub(const plot *p) {
    if (soils[p->soil].climate == DRY)
        return p->altitude > 4 ? (sward_growth){SWARD_SAGEBRUSH, p->size} : NOTHING;
    const float wood = woodland(p->site);
    if (p->luck > 0.12F + 1.6F * sward_ease(-0.25F, 0.1F, wood))
        return NOTHING;
    return (sward_growth){wood > 0.3F * roll(p->site, 2) ? SWARD_FERN : SWARD_BUSH, p->size};
}

static sward_growth grow_stone(const plot *p) {
    const float share = roll(p->site, 1);
    return p->luck > 0.6F + noise_at(p->site, 19, SCREE)
               ? NOTHING
               : (sward_growth){SWARD_STONE, 0.35F + 1.5F * share * share * share};
}

static sward_growth grow_flower(const plot *p) {
    static const sward_species hues[] = {SWARD_LUPIN, SWARD_DAISY, SWARD_BUTTERCUP, SWARD_POPPY};
    if (p->luck > 0.06F + sward_ease(-0.1F, 0.45F, noise_at(p->site, 13, DRIFTS)))
        return NOTHING;
    const float hue = 1.6F + 2.6F * noise_at(p->site, 29, HUES) + roll(p->site, 2);
    return (sward_growth){
        p->soil == SWARD_MATERIAL_HEATHER ? SWARD_LUPIN : hues[sward_clampi((int32_t)hue, 0, 3)],
        p->size};
}

static sward_growth grow_grass(const plot *p) {
    const float lushness = noise_at(p->site, 9, LUSHNESS);
    if (soils[p->soil].climate == DRY || p->soil == SWARD_MATERIAL_MUD)
        return lushness > 0.1F ? (sward_growth){SWARD_TALL_GRASS, p->size} : NOTHING;
    const bool is_tall =
        roll(p->site, 2) < lushness * (p->soil == SWARD_MATERIAL_STRAW ? 0.6F : 0.12F);
    return (sward_growth){is_tall ? SWARD_TALL_GRASS : SWARD_GRASS,
                          p->size * (1 + 0.45F * lushness)};
}

sward_growth sward_habitat_grow(const sward_scatter_plan *plan, sward_plant_layer layer,
                                const sward_site *site) {
    static sward_growth (*const growers[SWARD_LAYER_OWN])(const plot *) = {
        grow_tree, grow_shrub, grow_stone, grow_flower, grow_grass};
    plot p = {site, (sward_world_material)plan->likeness[site->material],
              site->y - (plan->has_sea ? plan->sea_level : 0), .size = 0.75F + roll(site, 1) / 2};
    if (site->up < needs[layer].up || site->sky < needs[layer].sky ||
        (plan->has_sea && p.altitude < needs[layer].above_sea))
        return NOTHING;
    if (layer == SWARD_LAYER_OWN)
        return plan->own.grows_on[site->material] && site->up >= plan->own.least_up
                   ? (sward_growth){SWARD_OWN_PLANT, p.size}
                   : NOTHING;
    const float odds = (float)soils[p.soil].odds[layer] / 100 * plan->density *
                       (layer == SWARD_LAYER_GRASS ? plan->cover : 1);
    if (roll(site, 0) >= odds)
        return NOTHING;
    p.luck = roll(site, 0) / odds;
    return growers[layer](&p);
}
