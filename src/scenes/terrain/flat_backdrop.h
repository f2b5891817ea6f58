/* The backdrop as quads, for export: as the home view of a 16:9 window shows it. */
#ifndef SCENES_TERRAIN_FLAT_BACKDROP_H
#define SCENES_TERRAIN_FLAT_BACKDROP_H

#include "scenes/terrain/backdrop.h"
#include "scenes/terrain/flatten.h"

/* Zeroed is empty. */
typedef struct flat_backdrop {
    level_image images[1 + SWARD_MAX_BACKDROPS]; /* the sky, and then the layers */
    size_t count;
} flat_backdrop;

/* Puts its batches before the mesh's own, and their names point into `b`. Destroy that either way.
 */
bool flat_backdrop_add(flat_backdrop *b, const sward_theme *level_theme, workspace *ws,
                       sward_flat_mesh *mesh, flat_names *names, problem *why);
void flat_backdrop_destroy(flat_backdrop *b);

#endif
