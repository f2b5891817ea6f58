/* The stock materials, numbered as their tiles are. */
#ifndef SWARD_VOXEL_MATERIALS_H
#define SWARD_VOXEL_MATERIALS_H

#include <stdint.h>

typedef enum sward_material {
    SWARD_TILE_GRASS,
    SWARD_TILE_DIRT,
    SWARD_TILE_ROCK,
    SWARD_TILE_SAND,
    SWARD_TILE_SNOW,
    SWARD_TILE_MEADOW,
    SWARD_TILE_STRAW,
    SWARD_TILE_MOSS,
    SWARD_TILE_GRAVEL,
    SWARD_TILE_SANDSTONE,
    SWARD_TILE_BASALT,
    SWARD_TILE_CLAY,
    SWARD_TILE_COBBLES,
    SWARD_TILE_MUD,
    SWARD_TILE_ICE,
    SWARD_TILE_HEATHER,
    SWARD_STOCK_MATERIALS,
} sward_material;

enum { SWARD_MAX_MATERIALS = 256 };

/* The material itself, or the most like it of the first `available`, which is at least 1. */
uint8_t sward_material_among(sward_material material, int32_t available);

#endif
