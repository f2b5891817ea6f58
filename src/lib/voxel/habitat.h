/* What grows on a spot of ground: by its material, slope and light, and by woods and drifts. */
#ifndef SWARD_VOXEL_HABITAT_H
#define SWARD_VOXEL_HABITAT_H

#include <stdbool.h>

#include "lib/voxel/materials.h"

typedef enum sward_species {
    SWARD_GRASS,
    SWARD_TALL_GRASS,
    SWARD_DAISY,
    SWARD_BUTTERCUP,
    SWARD_POPPY,
    SWARD_LUPIN,
    SWARD_FERN,
    SWARD_BUSH,
    SWARD_SAGEBRUSH,
    SWARD_STONE,
    SWARD_BROADLEAF,
    SWARD_CONIFER,
    SWARD_CACTUS,
    SWARD_OWN_PLANT,
    SWARD_SPECIES, /* and so, none */
} sward_species;

/* Plants of one layer keep apart. */
typedef enum sward_plant_layer {
    SWARD_LAYER_TREES,
    SWARD_LAYER_SHRUBS,
    SWARD_LAYER_STONES,
    SWARD_LAYER_FLOWERS,
    SWARD_LAYER_GRASS,
    SWARD_LAYER_OWN,
    SWARD_PLANT_LAYERS,
} sward_plant_layer;

/* Zeroed grows nothing. */
typedef struct sward_scatter_plan {
    float density; /* of the stock plants; 1 is usual, and more only adds to those */
    float cover;   /* a further factor, for grass, whose overdraw is the plants' chief cost */
    bool has_sea;
    float sea_level;
    uint8_t likeness[SWARD_MAX_MATERIALS]; /* the sward_world_material that each is taken for */
    struct {
        float spacing; /* voxels, at least 0.5; or 0 for none */
        float range;   /* at which they start to thin */
        float least_up;
        bool grows_on[SWARD_MAX_MATERIALS];
    } own;
} sward_scatter_plan;

uint64_t sward_scatter_plan_key(const sward_scatter_plan *plan);

typedef struct sward_site {
    float x, y, z; /* in the world */
    float up;      /* the y of the ground's normal */
    float sky;     /* the share of it that is seen */
    uint8_t material;
    uint32_t random;
} sward_site;

typedef struct sward_growth {
    sward_species species;
    float size; /* under 2; 1 is the species' own */
} sward_growth;

sward_growth sward_habitat_grow(const sward_scatter_plan *plan, sward_plant_layer layer,
                                const sward_site *site);

#endif
