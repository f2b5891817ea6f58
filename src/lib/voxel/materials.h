/* The stock materials, numbered as their tiles are. */
#ifndef SWARD_VOXEL_MATERIALS_H
#define SWARD_VOXEL_MATERIALS_H

#include <stdint.h>

typedef enum sward_material {
    SWARD_GRASS,
    SWARD_DIRT,
    SWARD_ROCK,
    SWARD_SAND,
    SWARD_SNOW,
    SWARD_MEADOW,
    SWARD_STRAW,
    SWARD_MOSS,
    SWARD_GRAVEL,
    SWARD_SANDSTONE,
    SWARD_BASALT,
    SWARD_CLAY,
    SWARD_COBBLES,
    SWARD_MUD,
    SWARD_ICE,
    SWARD_HEATHER,
    SWARD_STOCK_MATERIALS,
} sward_material;

enum { SWARD_MAX_MATERIALS = 256 };

/* The material itself, or the most like it of the first `available`, which is at least 1. */
uint8_t sward_material_among(sward_material material, int32_t available);

#endif
