/* Voxel ground from a heightmap: a pixel is a column, image x runs along +x and rows along +z. */
#ifndef SWARD_VOXEL_HEIGHTMAP_H
#define SWARD_VOXEL_HEIGHTMAP_H

#include "lib/base/limits.h"
#include "lib/texture/image.h"
#include "lib/voxel/voxelizer.h"

/* Where materials begin. Noise moves each border a little, so that it is not a contour line. */
typedef struct sward_height_rules {
    float rock_slope;                         /* degrees from level */
    float sand_below, rock_above, snow_above; /* shares of the full height */
} sward_height_rules;

sward_height_rules sward_height_rules_defaults(void);

typedef struct sward_heightmap {
    const sward_grey_image *heights;
    float height; /* voxels from black, at y = 0, to white */
    /* Each pixel is a material's number. It is stretched to cover the heightmap. With null,
     * materials follow the rules. */
    const sward_grey_image *materials;
    int32_t material_count; /* how many there are tiles for; at least 1 */
    sward_height_rules rules;
    sward_tasks tasks; /* these allocate */
} sward_heightmap;

/* Fails if it is too large. */
bool sward_heightmap_check(const sward_grey_image *heights, sward_error *error);

/* The map's images must outlive `v`. Destroy that whether or not this succeeds. */
bool sward_heightmap_begin(const sward_heightmap *map, sward_voxelizer *v, sward_error *error);

#endif
