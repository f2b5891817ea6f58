/* What the sea shader knows of the ground: a texel for each column, in the volume's own order. */
#ifndef SCENES_VOXEL_SEA_MAP_H
#define SCENES_VOXEL_SEA_MAP_H

#include "lib/texture/image.h"
#include "lib/voxel/block.h"

/* Red is the depth of water below y = 0, from none to deep. Green is how much sun reaches the
 * surface. The map is square, a power of two, and the caller's. False when memory runs out. */
bool sea_map_create(const sward_volume *volume, sward_image *sea_map);

/* Draws the columns that these voxels may have changed or shaded. A rough map has softer
 * shadows, and is quicker. */
void sea_map_draw(const sward_volume *volume, const float sun[3], sward_block changed,
                  bool is_rough, sward_image *sea_map);

#endif
