/* Morph targets and skins, baked into a primitive's vertices. */
#ifndef SWARD_FORMATS_MODEL_GLTF_POSE_H
#define SWARD_FORMATS_MODEL_GLTF_POSE_H

#include "lib/formats/model/gltf/accessor.h"

/* Zeroed changes nothing. */
typedef struct sward_gltf_pose {
    float *weights;          /* by morph target */
    sward_transform *joints; /* each from the mesh as it is stored to the mesh as it is posed */
    uint32_t weight_count, joint_count;
} sward_gltf_pose;

/* Normals and tangents come out at no particular length. */
void sward_gltf_deform(sward_gltf *g, const sward_gltf_pose *pose, const sward_gltf_vertices *v,
                       sward_primitive *p);

#endif
