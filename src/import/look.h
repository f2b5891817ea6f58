/* A material as the older formats have it, with a separate picture for each thing. */
#ifndef IMPORT_LOOK_H
#define IMPORT_LOOK_H

#include "lib/formats/model/model_host.h"

typedef enum look_layer {
    LOOK_COLOUR,
    LOOK_OPACITY,
    LOOK_BUMP, /* normals or heights */
    LOOK_EMISSION,
    LOOK_ROUGHNESS,
    LOOK_METAL,
    LOOK_OCCLUSION,
    LOOK_LAYERS,
} look_layer;

typedef struct look {
    sward_model_material material; /* but for its maps and its alpha mode */
    sward_map layers[LOOK_LAYERS]; /* their images are the model's */
} look;

/* White and two-sided, as Blender shows a face with no material. */
look look_defaults(void);

/* Sets a map's transform from one that has v = 0 at the bottom: it scales, turns anticlockwise
 * about the middle of the picture, and then moves. */
void look_place_map(sward_map *map, const float scale[2], float turn, const float move[2]);

/* Gives a layer its image from a side file. Only a colour gets a checker for one that is missing.
 * False when memory runs out. */
bool look_load(look *to, look_layer layer, const char *name, const sward_model_host *host,
               sward_model *model);

/* Gives the index of the model's new material, or SWARD_NONE when memory runs out. */
uint32_t look_add(const look *from, sward_model *model);

#endif
