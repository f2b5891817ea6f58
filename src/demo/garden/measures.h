/* The garden's plan, and what its pictures must agree with. The lawn is at y = 0. */
#ifndef DEMO_GARDEN_MEASURES_H
#define DEMO_GARDEN_MEASURES_H

enum { BRICKS_A_TILE = 4, COURSES_A_TILE = 6 };

/* How far down its picture a split leaf's stalk joins it. */
#define LEAF_STALK_V 0.76F

/* Things that follow each other by this much of a turn spread evenly, as leaves do on a stem. */
#define GOLDEN_TURN 0.381966F

#define WALL_Z (-0.52F)
#define WALL_THICKNESS 0.22F
#define WALL_MIRROR_X (-0.96F) /* at a joint; the picture is mirrored to the right of it */
#define ARCH_X 0.32F
#define ARCH_RADIUS 0.4F
#define ARCH_SPRING 0.9F /* the height at which it starts to curve */

#define POT_X 1.42F
#define POT_Z 0.26F
#define POT_SOIL_Y 0.5F

#define PEDESTAL_X (-1.52F)
#define PEDESTAL_Z 0.4F

#endif
