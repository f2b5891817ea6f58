/* Decides which of a map's layers hold the ground. */
#ifndef SWARD_FORMATS_TILED_CHOICE_H
#define SWARD_FORMATS_TILED_CHOICE_H

#include "lib/formats/tiled/map.h"

/* A layer as its groups and its objects make it. */
typedef struct sward_tiled_verdict {
    sward_point offset; /* from the map's origin */
    bool is_hidden, is_ground, is_other_thing, has_shapes;
    bool is_chosen;
} sward_tiled_verdict;

/* Whether its name or its type says that it is a coin, a trigger or the like. */
bool sward_tiled_is_other_thing(const sward_tiled_item *item);

/* Whether it has an outline or a line. */
bool sward_tiled_is_shape(const sward_tiled_object *object);

/* `verdicts` has a zeroed item for each layer. */
bool sward_tiled_choose(const sward_tiled_map *map, const sward_level_options *options,
                        sward_tiled_verdict *verdicts, sward_error *error);

#endif
