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
    sward_world_view *view;
    sward_world_frame frame; /* its last */
    streamer streamer;
    voxel_batches batches;
    sea_map sea_map;
    double followed_at; /* by the clock */
    bool is_uploaded;
} surface;

uint64_t surface_plan_key(const surface_plan *plan);
bool surface_begin(surface *f, const surface_plan *plan, problem *why);

static inline const sward_node_plan *surface_nodes(const surface *f) {
    return &sward_view_lod(f->view)->plan;
}

/* Takes what the workers have made, and asks for what the camera needs next. For a still one it
 * uploads only when it is complete. */
bool surface_follow(surface *f, const sward_world *world, const sward_world_camera *camera,
                    problem *why);
bool surface_is_busy(const surface *f);
void surface_destroy(surface *f);

#endif
