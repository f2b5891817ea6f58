/* What can be laid along an outline: strips for ranges of slope, with their caps and corners.
 * Lengths are in the outline's units. */
#ifndef SWARD_TERRAIN_BORDER_MATERIAL_H
#define SWARD_TERRAIN_BORDER_MATERIAL_H

#include <stdbool.h>

#include "lib/base/limits.h"
#include "lib/terrain/texture_slot.h"

enum { SWARD_INSIDE, SWARD_OUTSIDE, SWARD_SIDES };
enum { SWARD_HEAD, SWARD_TAIL }; /* of ground that is walked from left to right along its top */
enum { SWARD_CONVEX, SWARD_CONCAVE };
enum { SWARD_NO_MATERIAL = UINT8_MAX };
enum { SWARD_MAX_STRIPS = SWARD_MAX_THEME_STRIPS + 4 }; /* with those that a style may add */

#define SWARD_CORNER_NAMES "round|mitre|square"

typedef enum sward_corner_mode {
    SWARD_ROUND_CORNERS,
    SWARD_MITRE_CORNERS,
    SWARD_SQUARE_CORNERS,
    SWARD_FAN_CORNERS, /* the texture turns round every one, so u has no seam on that side */
} sward_corner_mode;

/* One image, as it is laid. Zeroed is none. */
typedef struct sward_edge_image {
    uint32_t part; /* the caller's name for it; parts are drawn in order */
    bool is_mirrored;
    double length;
    double clear; /* of a cap: how much of that is clear at its end, on the outline */
} sward_edge_image;

typedef struct sward_edge_material {
    double slopes[2]; /* degrees from level ground: a wall stands at 90, and a ceiling at 180 */
    int32_t facing;   /* -1 only on ground that faces left, 1 right, and 0 both */
    uint32_t layer;
    double width, outset;
    double solid[SWARD_SIDES]; /* how far from the outline its image is mostly opaque */

    sward_edge_image variants[SWARD_MAX_VARIANTS];
    uint32_t variant_count;      /* at least 1 */
    sward_edge_image caps[2];    /* by head and tail */
    sward_edge_image corners[2]; /* by convex and concave, as at the strip's right-hand end */
} sward_edge_material;

/* Materials that share an outline out between them. Where two meet, the later lies on top. */
typedef struct sward_edge_layer {
    const sward_edge_material *materials;
    uint32_t count;
    uint8_t by_slot[SWARD_CAP]; /* for an edge that its author has given a slot, and for paths */
    sward_corner_mode corners;
    uint32_t seed;
} sward_edge_layer;

static inline double sward_material_depth(const sward_edge_material *m, int32_t side) {
    return m->width * (side == SWARD_INSIDE ? 1 - m->outset : m->outset);
}

#endif
