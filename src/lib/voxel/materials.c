#include "lib/voxel/materials.h"

uint8_t sward_material_among(sward_material material, int32_t available) {
    static const sward_material stand_in[SWARD_STOCK_MATERIALS] = {
        [SWARD_DIRT] = SWARD_GRASS,  [SWARD_ROCK] = SWARD_DIRT,    [SWARD_SAND] = SWARD_DIRT,
        [SWARD_SNOW] = SWARD_ROCK,   [SWARD_MEADOW] = SWARD_GRASS, [SWARD_STRAW] = SWARD_GRASS,
        [SWARD_MOSS] = SWARD_GRASS,  [SWARD_GRAVEL] = SWARD_DIRT,  [SWARD_SANDSTONE] = SWARD_ROCK,
        [SWARD_BASALT] = SWARD_ROCK, [SWARD_CLAY] = SWARD_DIRT,    [SWARD_COBBLES] = SWARD_GRAVEL,
        [SWARD_MUD] = SWARD_DIRT,    [SWARD_ICE] = SWARD_SNOW,     [SWARD_HEATHER] = SWARD_MOSS};
    while ((int32_t)material >= available)
        material = stand_in[material];
    return (uint8_t)material;
}
