/* The public mesher, which holds one for chunks. */
#ifndef SWARD_VOXEL_GRID_MESHER_H
#define SWARD_VOXEL_GRID_MESHER_H

#include "lib/voxel/mesher.h"

sward_mesher *sward_mesher_of(const sward_voxel_mesher *mesher);

#endif
