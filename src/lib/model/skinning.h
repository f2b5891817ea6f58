/* Linear blend skinning, done once for a model's first pose. */
#ifndef SWARD_MODEL_SKINNING_H
#define SWARD_MODEL_SKINNING_H

#include "lib/model/model.h"

/* The weighted sum of one vertex's joints. Zeroed, it leaves the vertex where it is. */
typedef struct sward_joint_blend {
    sward_transform sum;
    float weight;
} sward_joint_blend;

void sward_joint_blend_add(sward_joint_blend *blend, const sward_transform *joint, float weight);

/* There is a blend for each vertex. */
void sward_primitive_skin(sward_primitive *p, const sward_joint_blend *blends);

/* That of a clip's first key, unless it shrinks the node to nothing, as a clip that spawns it does.
 */
sward_transform sward_first_pose(const sward_transform *own, const sward_transform *keyed);

#endif
