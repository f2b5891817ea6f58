/* The stock materials, numbered as their tiles are. */
#ifndef SWARD_VOXEL_MATERIALS_H
#define SWARD_VOXEL_MATERIALS_H

#include "sward/voxel.h"

enum { SWARD_STOCK_MATERIALS = SWARD_MATERIAL_HEATHER + 1, SWARD_MAX_MATERIALS = 256 };

/* The material itself, or the most like it of the first `available`, which is at least 1. */
uint8_t sward_material_among(sward_world_material material, int32_t available);

#endif
