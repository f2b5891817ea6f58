/* Sculpting and painting, one dab at a time. */
#ifndef SWARD_VOXEL_BRUSH_H
#define SWARD_VOXEL_BRUSH_H

#include "lib/texture/image.h"
#include "lib/voxel/journal.h"
#include "lib/voxel/sampler.h"

typedef enum sward_brush {
    SWARD_RAISE,
    SWARD_DIG,
    SWARD_SMOOTH,
    SWARD_FLATTEN,
    SWARD_PAINT,
    SWARD_ROUGHEN,
    SWARD_STAMP,
    SWARD_RAMP,
    SWARD_BRUSHES
} sward_brush;

/* Places are in voxels from the anchor. A stamp is as wide as the dab, and raises the ground by up
 * to twice the radius. A ramp runs from `level` to `centre`, and is as wide as the dab. */
typedef struct sward_dab {
    sward_brush brush;
    float centre[3], radius;
    float strength;            /* 0 to 1; at 1 the ground moves up to radius / 4 */
    float level[3], normal[3]; /* a point of the plane to flatten to, and its unit normal */
    uint8_t material; /* to paint, or for a ramp; other new ground takes that which it grows from */
    const sward_grey_image *stamp;
    sward_cell anchor; /* a voxel at the corner of a chunk */
    bool is_in_air;    /* so raising makes a ball of `material` */
} sward_dab;

/* The world grows as it must, to the limit of its origin. `changed` grows to hold the voxels that
 * have changed, even if memory then runs out. */
bool sward_dab_apply(sward_world *world, sward_sampler *sampler, const sward_dab *dab,
                     sward_journal *journal, sward_block *changed, sward_error *error);

#endif
