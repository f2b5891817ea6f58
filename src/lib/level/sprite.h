/* A decoration's image and habits, and one that stands in a level. Lengths are in level units. */
#ifndef SWARD_LEVEL_SPRITE_H
#define SWARD_LEVEL_SPRITE_H

#include "lib/level/document.h"
#include "sward/art.h"

#define SWARD_POSE_NAMES "stands|hangs|tilts"

/* A decoration's variants follow each other, and have the same habits. */
typedef struct sward_sprite {
    char name[SWARD_NAME_SIZE];
    uint32_t variant_count; /* 0 for any but the first */
    sward_pose pose;
    bool is_in_front; /* of the strips */
    double slopes[2]; /* degrees */
    double spacing;   /* on average; 0 if it is only placed by hand */
    double sink;      /* the share of its height that is in the ground */
    double variety;   /* the share by which each may be smaller */

    sward_box uv;
    sward_point size;
    double foot[2]; /* where it touches the ground, as shares of its width */
} sward_sprite;

typedef struct sward_decoration {
    sward_point root;     /* on the outline */
    sward_point base, up; /* the middle of its foot, and the unit direction in which it grows */
    float scale;
    bool is_flipped;
    uint32_t sprite;
    uint32_t placement; /* or SWARD_NONE if it was scattered */
} sward_decoration;

/* In order of their roots' x. */
typedef SWARD_ARRAY(sward_decoration) sward_decorations;

#endif
