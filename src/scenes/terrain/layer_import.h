/* Ticking a layer of an imported level on or off. A job reads the file again, and only the shapes
 * that are as it gave them come and go, as one step of undo. */
#ifndef SCENES_TERRAIN_LAYER_IMPORT_H
#define SCENES_TERRAIN_LAYER_IMPORT_H

#include "core/scene.h"

enum { MOST_WAITING_TICKS = 16 };

/* Zeroed is idle. */
typedef struct layer_import {
    resource resource;
    size_t waiting[MOST_WAITING_TICKS]; /* layers to turn over, in order */
    size_t waiting_count;
    uint64_t served; /* how many have been */
} layer_import;

void layer_import_ask(layer_import *import, size_t layer);
void layer_import_update(layer_import *import, scene *s, context *c);

#endif
