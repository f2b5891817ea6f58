/* Keeps the chunks on the GPU, and the sea round them, in step with a volume that is being edited.
 */
#ifndef SCENES_VOXEL_SURFACE_H
#define SCENES_VOXEL_SURFACE_H

#include "lib/formats/swvox.h"
#include "lib/voxel/block.h"
#include "scenes/voxel/chunks.h"
#include "scenes/voxel/remesher.h"
#include "scenes/voxel/sea_chart.h"

/* Zeroed is empty. */
typedef struct surface {
    remesher remesher;
    voxel_chunks chunks;
    bool is_rough, as_wire;
    sward_image chart; /* empty if there is no sea */
    gfx_texture chart_texture;
    sward_block unlit;    /* voxels that have changed since the light round them was baked */
    sward_block expected; /* the chunks that were last made ready for the brush */
    bool failed;
} surface;

typedef struct surface_plan {
    float sun[3];
    sward_sort_plan sorting;
    bool is_rough; /* level 0 is made only where surface_refine() asks */
    bool as_wire;
} surface_plan;

bool surface_has_plan(const surface *f, const surface_plan *plan);

/* The first starts to mesh everything, on other threads, and the second waits for it. */
bool surface_begin(surface *f, const sward_world *content, const surface_plan *plan, problem *why);
bool surface_finish(surface *f, const sward_world *content, problem *why);

/* Asks for level 0 of the chunks that are close to the eye. */
void surface_refine(surface *f, space_view *view, float coarse_from);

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
