#include "lib/voxel/materials.h"

uint8_t sward_material_among(sward_material material, int32_t available) {
    static const sward_material stand_in[SWARD_STOCK_MATERIALS] = {
        [SWARD_TILE_DIRT] = SWARD_TILE_GRASS,     [SWARD_TILE_ROCK] = SWARD_TILE_DIRT,
        [SWARD_TILE_SAND] = SWARD_TILE_DIRT,      [SWARD_TILE_SNOW] = SWARD_TILE_ROCK,
        [SWARD_TILE_MEADOW] = SWARD_TILE_GRASS,   [SWARD_TILE_STRAW] = SWARD_TILE_GRASS,
        [SWARD_TILE_MOSS] = SWARD_TILE_GRASS,     [SWARD_TILE_GRAVEL] = SWARD_TILE_DIRT,
        [SWARD_TILE_SANDSTONE] = SWARD_TILE_ROCK, [SWARD_TILE_BASALT] = SWARD_TILE_ROCK,
        [SWARD_TILE_CLAY] = SWARD_TILE_DIRT,      [SWARD_TILE_COBBLES] = SWARD_TILE_GRAVEL,
        [SWARD_TILE_MUD] = SWARD_TILE_DIRT,       [SWARD_TILE_ICE] = SWARD_TILE_SNOW,
        [SWARD_TILE_HEATHER] = SWARD_TILE_MOSS};
    while ((int32_t)material >= available)
        material = stand_in[material];
    return (uint8_t)material;
}
