/* The voxel scene's document: a saved world, the user's heightmap or the seeded island. No GL here.
 */
#ifndef SCENES_VOXEL_WORLD_H
#define SCENES_VOXEL_WORLD_H

#include "lib/formats/swvox.h"
#include "lib/voxel/journal.h"
#include "scenes/keeper.h"
#include "scenes/voxel/relief.h"

typedef struct world_cache world_cache;

/* Zeroed is the island, not yet built. */
typedef struct world {
    keeper keeper;
    relief heightmap;
    sward_world content;
    sward_journal journal;
    scene_look look;
    uint64_t opened_key;      /* of the look, which is no work while there is no ground */
    bool is_framed_otherwise; /* than it would be if it were saved and opened again */
    world_cache *cache;       /* for snapshots; null until the first */
    uint64_t recipe;          /* names the settings that it was last built with */
} world;

/* Rescues what it holds, and replaces it. On failure it stays as it was. The count is 0 if there
 * are no tiles yet. A null file is the island. */
bool world_open(world *w, stage *s, int32_t material_count, const char *file,
                const sward_buffer *content, problem *why);

/* Whether it must be built, or built again. Once it is sculpted or saved the settings that shaped
 * it no longer do. */
bool world_take_stale(world *w, stage *s, int32_t material_count);

/* On failure it stays as it was, and the problem is on the stage. */
bool world_build(world *w, stage *s, int32_t material_count);

keeping world_keeping(world *w, const stage *s);
void world_destroy(world *w);

/* Whether it is a saved world, which no setting shapes. */
static inline bool world_is_saved(const world *w) {
    return w->keeper.is_native || w->keeper.is_recovered;
}

static inline bool world_is_island(const world *w) {
    return !w->heightmap.field.values && !world_is_saved(w);
}

#endif
