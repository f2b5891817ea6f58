#include "lib/model/skinning.h"

void sward_joint_blend_add(sward_joint_blend *blend, const sward_transform *joint, float weight) {
    sward_transform *sum = &blend->sum;
    sum->x = sward_vec3_add(sum->x, sward_vec3_scale(joint->x, weight));
    sum->y = sward_vec3_add(sum->y, sward_vec3_scale(joint->y, weight));
    sum->z = sward_vec3_add(sum->z, sward_vec3_scale(joint->z, weight));
    sum->origin = sward_vec3_add(sum->origin, sward_vec3_scale(joint->origin, weight));
    blend->weight += weight;
}

static void turn(const sward_transform *by, float *direction) {
    sward_vec3_store(sward_transform_vector(by, sward_vec3_of(direction)), direction);
}

static void move_vertex(sward_primitive *p, size_t vertex, const sward_joint_blend *by) {
    float *position = p->attributes[SWARD_POSITION] + 3 * vertex;
    const sward_vec3 sum = sward_transform_point(&by->sum, sward_vec3_of(position));
    sward_vec3_store(sward_vec3_scale(sum, 1 / by->weight), position);
    if (p->attributes[SWARD_NORMAL]) {
        const sward_transform for_normals = sward_transform_for_normals(&by->sum);
        turn(&for_normals, p->attributes[SWARD_NORMAL] + 3 * vertex);
    }
    if (p->attributes[SWARD_TANGENT])
        turn(&by->sum, p->attributes[SWARD_TANGENT] + 4 * vertex);
}

void sward_primitive_skin(sward_primitive *p, const sward_joint_blend *blends) {
    for (size_t i = 0; i < p->vertex_count; i++)
        if (blends[i].weight > 0)
            move_vertex(p, i, &blends[i]);
}

sward_transform sward_first_pose(const sward_transform *own, const sward_transform *keyed) {
    static const float least = 0.02F;
    const bool hides = sward_vec3_length(keyed->x) < least * sward_vec3_length(own->x) ||
                       sward_vec3_length(keyed->y) < least * sward_vec3_length(own->y) ||
                       sward_vec3_length(keyed->z) < least * sward_vec3_length(own->z);
    return hides ? *own : *keyed;
}
