/* A map's tiles and their shapes. A tileset's file and its images are read when a tile needs them.
 */
#ifndef SWARD_FORMATS_LEVEL_TILED_TILES_H
#define SWARD_FORMATS_LEVEL_TILED_TILES_H

#include "lib/formats/level/tiled/map.h"
#include "lib/level/pen.h"

/* The tile of a cell or an object, which stays where it is until the map is destroyed. With no
 * tileset, the gid picks one of the map's. Null on failure. */
sward_tiled_tile *sward_tiled_find_tile(sward_tiled_map *map, sward_tiled_tileset *tileset,
                                        uint32_t gid, sward_error *error);
/* Fills in the tile's form, size and outline: from its collision shapes, or else its image. */
bool sward_tiled_shape_tile(sward_tiled_map *map, sward_tiled_tile *tile, sward_error *error);

/* Draws an object that is a shape, in its own coordinates. */
void sward_tiled_draw_object(const sward_tiled_map *map, const sward_tiled_object *object,
                             sward_pen *pen);

#endif
