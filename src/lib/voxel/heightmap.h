/* Voxel ground from a heightmap: a pixel is a column, image x runs along +x and rows along +z. */
#ifndef SWARD_VOXEL_HEIGHTMAP_H
#define SWARD_VOXEL_HEIGHTMAP_H

#include "lib/base/limits.h"
#include "lib/texture/image.h"
#include "lib/voxel/source.h"

enum { SWARD_HEIGHTMAP_TALLEST = 1024 }; /* voxels */

/* Where materials begin. Noise moves each border a little, so that it is not a contour line. */
typedef struct sward_height_rules {
    float rock_up;                            /* the y of a normal, under which it is rock */
    float sand_below, rock_above, snow_above; /* shares of the full height */
} sward_height_rules;

typedef struct sward_heightmap {
    sward_grey_image heights;
    float height; /* voxels from black, at y = 0, to white */
    /* Each pixel is a material's number. It is stretched to cover the heightmap. With no pixels,
     * materials follow the rules. */
    sward_grey_image materials;
    int32_t material_count; /* how many there are tiles for; at least 1 */
    sward_height_rules rules;
} sward_heightmap;

/* Fails if it is too large. */
bool sward_heightmap_check(const sward_grey_image *heights, sward_error *error);

/* Takes over the images, and zeroes them in `map`. Null when memory runs out. */
sward_source *sward_heightmap_source(sward_heightmap *map);

/* Null if the source is null, or of another kind. */
const sward_heightmap *sward_heightmap_of(const sward_source *source);

/* The same for the same heightmap. 0 only where that function gives null. */
uint64_t sward_heightmap_key(const sward_source *source);

#endif
