/* The ground that tiles make, whether they are cells or objects. */
#ifndef SWARD_FORMATS_LEVEL_TILED_TILE_GROUND_H
#define SWARD_FORMATS_LEVEL_TILED_TILE_GROUND_H

#include "lib/formats/level/tiled/choice.h"
#include "lib/level/cell_union.h"

/* Zeroed is none, but for the first two. */
typedef struct sward_tile_ground {
    sward_tiled_map *map;
    bool is_guess; /* so tiles that are marked as no ground are left out */
    sward_cell_union merged;
    bool has_traced;
    size_t other_things; /* cells that were left out so */
} sward_tile_ground;

bool sward_tile_ground_add_layer(sward_tile_ground *ground, const sward_tiled_layer *layer,
                                 const sward_tiled_verdict *verdict, sward_error *error);
bool sward_tile_ground_add_object(sward_tile_ground *ground, const sward_tiled_object *object,
                                  sward_point layer_offset, sward_error *error);
/* Merges all into figures, and leaves it with none. */
bool sward_tile_ground_draw(sward_tile_ground *ground, sward_pen *pen, sward_error *error);

#endif
