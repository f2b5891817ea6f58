/* Keeps the chunks on the GPU, and the sea round them, in step with a volume that is being edited.
 */
#ifndef SCENES_VOXEL_SURFACE_H
#define SCENES_VOXEL_SURFACE_H

#include "lib/voxel/block.h"
#include "scenes/voxel/chunks.h"
#include "scenes/voxel/remesher.h"
#include "scenes/voxel/sea_map.h"

/* Zeroed is empty. */
typedef struct surface {
    remesher remesher;
    voxel_chunks chunks;
    bool is_rough, as_wire;
    sea_map sea_map;
    gfx_texture sea_texture;
    sward_block unlit;    /* voxels that have changed since the light round them was baked */
    sward_block expected; /* the chunks that were last made ready for the brush */
    size_t filled;        /* chunks, while it is being made */
    bool failed;
} surface;

typedef struct surface_plan {
    float sun[3];
    sward_sort_plan sorting;
    bool is_rough; /* level 0 is made only where surface_refine() asks */
    bool as_wire;
    bool has_sea;
    float sea_level;
} surface_plan;

uint64_t surface_plan_key(const surface_plan *plan);

/* An empty surface is made in these steps. The first starts to mesh a snapshot on other threads.
 * The second needs no GL, and is for a world with a sea. The third uploads, and is called until it
 * is done. The last moves it to the live volume, in which these voxels have changed since. */
bool surface_begin(surface *f, const sward_volume *volume, const surface_plan *plan, problem *why);
bool surface_draw_sea(surface *f, float level, problem *why);
step_result surface_fill(surface *f, sward_progress progress, problem *why);
void surface_attach(surface *f, const sward_volume *volume, sward_block changed);

/* Asks for level 0 of the chunks that are close to the eye. */
void surface_refine(surface *f, camera3d *view, float coarse_from);

/* The volume may change only between these. `changed` holds the voxels that did. */
void surface_hold(surface *f);
void surface_release(surface *f, sward_block changed);

/* Gets ready for these voxels to change, so that even the first dab needs only patches. */
void surface_expect(surface *f, sward_block voxels);

/* Uploads what is ready, and with `relights` sees to the shade that the changes cast further off.
 * False, once, if something could not be made. */
bool surface_follow(surface *f, bool relights, problem *why);
void surface_destroy(surface *f);

#endif
