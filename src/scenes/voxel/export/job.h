/* The start of every job that exports a part of a world. */
#ifndef SCENES_VOXEL_EXPORT_JOB_H
#define SCENES_VOXEL_EXPORT_JOB_H

#include "core/export.h"
#include "lib/mesh/world_part.h"
#include "scenes/voxel/document.h"

typedef struct world_export {
    export_job base;
    sward_world content;
    sward_world_part part;
    tile_source tiles;
    bool has_stock_tiles;
} world_export;

/* Null when memory runs out. The type's destroy ends with the second. */
scene_job *world_export_create(const job_type *type, world *w, const workspace *ws,
                               const char *file);
void world_export_destroy(void *data);

/* The first phase: it lists the tiles, and finds the part that the settings ask for. */
step_result world_export_begin(void *data);

/* The jobs, each of which is null when memory runs out. */
scene_job *mesh_export_create(world *w, const workspace *ws, const char *file);
scene_job *maps_export_create(world *w, const workspace *ws, const char *file);

#endif
