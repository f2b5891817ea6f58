/* Keeps the ground on the GPU, and the sea round it, in step with the camera and with a world that
 * is being edited. */
#ifndef SCENES_VOXEL_SURFACE_H
#define SCENES_VOXEL_SURFACE_H

#include "scenes/voxel/batches.h"
#include "scenes/voxel/sea_map.h"
#include "scenes/voxel/streamer.h"

typedef struct surface_plan {
    sward_node_plan nodes;
    bool is_low, as_wire;
} surface_plan;

/* Zeroed is empty. It must not move once it has begun. */
typedef struct surface {
    sward_lod lod;
    streamer streamer;
    voxel_batches batches;
    sea_map sea_map;
    sward_block unlit;  /* voxels that have changed since the light round them was baked */
    double followed_at; /* by the clock */
    bool is_uploaded;
} surface;

uint64_t surface_plan_key(const surface_plan *plan);
bool surface_begin(surface *f, const surface_plan *plan, problem *why);

/* Takes what the workers have made, and asks for what the view needs next. A view that is not live
 * is uploaded only when it is complete. With `relights` it sees to the shade that changes cast. */
bool surface_follow(surface *f, const sward_world *world, const sward_lod_view *view, bool relights,
                    problem *why);
bool surface_is_busy(const surface *f);

/* These voxels of the world have changed. */
void surface_reshape(surface *f, const sward_world *world, sward_block changed);
void surface_destroy(surface *f);

#endif
