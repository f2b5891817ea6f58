/* Sculpting and painting, one dab at a time. */
#ifndef SWARD_VOXEL_BRUSH_H
#define SWARD_VOXEL_BRUSH_H

#include "lib/texture/image.h"
#include "lib/voxel/journal.h"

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

enum { SWARD_TALLEST = 128 /* chunks, to which a volume may grow */ };

/* Places are in voxels from voxel 0. A stamp is as wide as the dab, and raises the ground by up to
 * twice the radius. A ramp runs from `level` to `centre`, and is as wide as the dab. */
typedef struct sward_dab {
    sward_brush brush;
    float centre[3], radius;
    float strength;            /* 0 to 1; at 1 the ground moves up to radius / 4 */
    float level[3], normal[3]; /* a point of the plane to flatten to, and its unit normal */
    uint8_t material; /* to paint, or for a ramp; other new ground takes that which it grows from */
    const sward_grey_image *stamp;
} sward_dab;

/* The volume grows upwards if it must. Nothing is added in layer 0 of an axis, so a closed surface
 * stays closed. `changed` grows to hold what has changed, even if memory then runs out. */
bool sward_dab_apply(sward_volume *volume, const sward_dab *dab, sward_journal *journal,
                     sward_block *changed, sward_error *error);

#endif
