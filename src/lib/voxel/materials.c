#include "lib/voxel/materials.h"

uint8_t sward_material_among(sward_world_material material, int32_t available) {
    static const sward_world_material stand_in[SWARD_STOCK_MATERIALS] = {
        [SWARD_MATERIAL_DIRT] = SWARD_MATERIAL_GRASS,
        [SWARD_MATERIAL_ROCK] = SWARD_MATERIAL_DIRT,
        [SWARD_MATERIAL_SAND] = SWARD_MATERIAL_DIRT,
        [SWARD_MATERIAL_SNOW] = SWARD_MATERIAL_ROCK,
        [SWARD_MATERIAL_MEADOW] = SWARD_MATERIAL_GRASS,
        [SWARD_MATERIAL_STRAW] = SWARD_MATERIAL_GRASS,
        [SWARD_MATERIAL_MOSS] = SWARD_MATERIAL_GRASS,
        [SWARD_MATERIAL_GRAVEL] = SWARD_MATERIAL_DIRT,
        [SWARD_MATERIAL_SANDSTONE] = SWARD_MATERIAL_ROCK,
        [SWARD_MATERIAL_BASALT] = SWARD_MATERIAL_ROCK,
        [SWARD_MATERIAL_CLAY] = SWARD_MATERIAL_DIRT,
        [SWARD_MATERIAL_COBBLES] = SWARD_MATERIAL_GRAVEL,
        [SWARD_MATERIAL_MUD] = SWARD_MATERIAL_DIRT,
        [SWARD_MATERIAL_ICE] = SWARD_MATERIAL_SNOW,
        [SWARD_MATERIAL_HEATHER] = SWARD_MATERIAL_MOSS};
    while ((int32_t)material >= available)
        material = stand_in[material];
    return (uint8_t)material;
}
