/* Decides which of a map's layers hold the ground. */
#ifndef SWARD_FORMATS_LEVEL_TILED_CHOICE_H
#define SWARD_FORMATS_LEVEL_TILED_CHOICE_H

#include "lib/formats/level/tiled/map.h"

/* A layer as its groups and its content make it. */
typedef struct sward_tiled_verdict {
    sward_point offset; /* from the map's origin */
    sward_layer_role role;
    bool is_hidden, is_far;
    /* Of what could be ground. The first is for objects that are neither tiles nor other things. */
    bool has_shapes, has_tiles, has_marked;
    double area; /* roughly */
    int32_t rank;

    bool is_chosen;
    bool takes_marked; /* only the tiles or objects that say that they are solid */
    bool takes_tiles;  /* of its objects */
} sward_tiled_verdict;

/* Whether its name, its type or a property says that it is a coin, a trigger or the like. */
bool sward_tiled_is_other_thing(const sward_tiled_item *item);
/* Whether one of those says that it is ground. */
bool sward_tiled_is_marked(const sward_tiled_item *item);

/* `verdicts` has a zeroed item for each layer. */
bool sward_tiled_choose(sward_tiled_map *map, const sward_level_options *options,
                        sward_tiled_verdict *verdicts, sward_error *error);

#endif
