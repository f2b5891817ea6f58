/* What the sea shader knows of the ground: a texel for each few columns, in the volume's own order.
 */
#ifndef SCENES_VOXEL_SEA_MAP_H
#define SCENES_VOXEL_SEA_MAP_H

#include "lib/texture/image.h"
#include "lib/voxel/block.h"

/* Zeroed is no sea. */
typedef struct sea_map {
    /* Red is the depth of water, from none to deep. Green is how much sun reaches the surface. It
     * is square, and a power of two. */
    sward_image image;
    int32_t step; /* voxels to a texel */
    float level;  /* in the world */
} sea_map;

/* The caller owns the image. False when memory runs out. */
bool sea_map_create(const sward_volume *volume, float level, sea_map *map);

/* Draws the columns that these voxels may have changed or shaded. A rough map has softer
 * shadows, and is quicker. */
void sea_map_draw(const sward_volume *volume, const float sun[3], sward_block changed,
                  bool is_rough, const sea_map *map);

#endif
