/* The terrain scene's document, and the border that the settings give it. No GL here. */
#ifndef SCENES_TERRAIN_GROUND_H
#define SCENES_TERRAIN_GROUND_H

#include "lib/terrain/plane.h"
#include "scenes/stage.h"
#include "sward/border.h"
#include "sward/fill.h"

/* Zeroed is no ground. */
typedef struct ground {
    path file;
    size_t shape_count;
    sward_fill fill;
    sward_box bounds;
    double fitting_width, fitting_tile; /* of a border and a fill that suit it */
} ground;

/* `g` is untouched on failure, and replaced on success. */
bool ground_open(ground *g, const stage *s, const char *file, const sward_buffer *content,
                 problem *why);
void ground_destroy(ground *g);

/* The user's image, or the stock one. */
path ground_grass_file(const stage *s);
path ground_fill_file(const stage *s);

typedef struct ground_mapping {
    sward_border_options border;
    sward_point tile;
} ground_mapping;

/* Gives the automatic settings their defaults, and reads them. Aspects are width over height. */
ground_mapping ground_map(const ground *g, settings *all, double grass_aspect, double fill_aspect);

/* The caller owns `border`, which is zeroed on failure. */
bool ground_border(const ground *g, const sward_border_options *options, sward_border *border,
                   problem *why);

#endif
