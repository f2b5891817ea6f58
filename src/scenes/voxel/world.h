/* The voxel scene's document: the user's heightmap or the seeded island, as a volume. No GL here.
 */
#ifndef SCENES_VOXEL_WORLD_H
#define SCENES_VOXEL_WORLD_H

#include "lib/voxel/volume.h"
#include "scenes/stage.h"

/* Zeroed is the island, not yet built. */
typedef struct world {
    path file;
    sward_grey_image heightmap;
    sward_volume volume;
    double recipe; /* the seed or height that the volume was last built with */
    int32_t material_count;
} world;

/* On failure the world stays as it was. */
bool world_open(world *w, const char *file, const sward_buffer *content, problem *why);

/* Rebuilds the volume if it is stale, and says whether it did. */
bool world_update(world *w, stage *s, int32_t material_count);
void world_destroy(world *w);

static inline bool world_is_island(const world *w) {
    return !w->heightmap.pixels;
}

#endif
