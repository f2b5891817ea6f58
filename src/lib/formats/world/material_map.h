/* Which material each column of a heightmap has: by grey level, by palette index, or by the
 * strongest channel of a splat map. */
#ifndef SWARD_FORMATS_WORLD_MATERIAL_MAP_H
#define SWARD_FORMATS_WORLD_MATERIAL_MAP_H

#include "lib/texture/image.h"

/* Each pixel is a material's number, under `count`. Destroy `map` whether or not this succeeds. */
bool sward_material_map_read(const void *data, size_t size, bool flips, int32_t count,
                             sward_grey_image *map, sward_error *error);

#endif
