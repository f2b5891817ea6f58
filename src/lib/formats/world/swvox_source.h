/* The contents of the .swvox sections that give a world its source. */
#ifndef SWARD_FORMATS_WORLD_SWVOX_SOURCE_H
#define SWARD_FORMATS_WORLD_SWVOX_SOURCE_H

#include "lib/base/bytes.h"
#include "lib/voxel/heightmap.h"
#include "lib/voxel/land.h"

enum { SWARD_LAND_SIZE = 28, SWARD_HEIGHTMAP_SIZE = 40, SWARD_BAND_ROWS = 32 };

void sward_land_write(const sward_world_land *land, sward_buffer *out);
bool sward_land_read(sward_cursor *content, sward_world_land *land, sward_error *error);

/* All but the pixels. */
void sward_heightmap_write(const sward_heightmap *map, sward_buffer *out);
bool sward_heightmap_read(sward_cursor *content, sward_heightmap *map, sward_error *error);

/* A band is some rows of the heights, or after those of the material map. */
size_t sward_band_count(const sward_heightmap *map);
void sward_band_write(const sward_heightmap *map, size_t index, sward_buffer *out);

/* Whether it has bytes enough to hold its rows, which is known without allocating those. */
bool sward_band_check(const sward_cursor *content, size_t index, const sward_heightmap *map,
                      sward_error *error);

/* Gives the images their pixels, as their bands come. */
bool sward_band_read(sward_cursor *content, size_t index, sward_heightmap *map, sward_error *error);

#endif
