/* A transform taken apart, for formats that hold only translation, rotation and scale. */
#ifndef SWARD_BASE_DECOMPOSE_H
#define SWARD_BASE_DECOMPOSE_H

#include "lib/base/space.h"

/* The arguments of sward_transform_compose(). The quaternion is of unit length. */
typedef struct sward_placement {
    sward_vec3 move, scale;
    float turn[4];
} sward_placement;

/* Any shear is lost. */
sward_placement sward_transform_decompose(const sward_transform *a);

/* Gives two transforms with no shear whose product is `a`. False if `a` has none itself, and then
 * `outer` is `a`. */
bool sward_transform_unshear(const sward_transform *a, sward_transform *outer,
                             sward_transform *inner);

#endif
