/* A world's tiles for other engines: an atlas, and the shaders of assets/engines with this export's
 * numbers filled in. */
#ifndef SCENES_VOXEL_EXPORT_TILE_SHADERS_H
#define SCENES_VOXEL_EXPORT_TILE_SHADERS_H

#include "lib/formats/godot/world_scene.h"
#include "scenes/voxel/export/job.h"
#include "scenes/voxel/tiles.h"

/* Zeroed is ready. The loader is the view's, so that the two number and filter the tiles alike. */
typedef struct tile_shaders {
    tile_loader loader;
    size_t phase;
    sward_godot_tiles for_godot; /* if the export is a scene */
} tile_shaders;

/* Takes over the job's listing of tiles, and in the end puts the files beside the export. */
step_result tile_shaders_step(tile_shaders *shaders, world_export *j);
void tile_shaders_destroy(tile_shaders *shaders);

#endif
