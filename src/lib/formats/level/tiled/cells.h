/* The cells of a tile layer, from any of their encodings. Errors here have no place. */
#ifndef SWARD_FORMATS_LEVEL_TILED_CELLS_H
#define SWARD_FORMATS_LEVEL_TILED_CELLS_H

#include "lib/formats/level/tiled/map.h"

/* A finite layer, or a chunk of an infinite one, as its cells arrive row by row. */
typedef struct sward_tiled_block {
    sward_tiled_map *map;
    int32_t x, y;
    uint32_t width, height;
    uint64_t count;
} sward_tiled_block;

/* Its cells go to the map's last layer. `place` and `size` are in cells. */
bool sward_tiled_begin_block(sward_tiled_map *map, sward_point place, sward_point size,
                             sward_tiled_block *block, sward_error *error);
bool sward_tiled_put_cell(sward_tiled_block *block, double gid, sward_error *error);
/* `encoding` is "csv" or "base64", and `compression` may be empty. */
bool sward_tiled_put_text(sward_tiled_block *block, const char *encoding, const char *compression,
                          const char *text, sward_error *error);
bool sward_tiled_end_block(const sward_tiled_block *block, sward_error *error);

/* A layer that cannot be read matters only if it is taken, so this keeps the error with the map's
 * last layer. False if memory has run out, now or in the fault. */
bool sward_tiled_defer_fault(sward_tiled_map *map, sward_error *error);

#endif
