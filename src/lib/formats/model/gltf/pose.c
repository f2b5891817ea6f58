#include "lib/formats/model/gltf/pose.h"

#include <stdio.h>

#include "lib/formats/model/gltf/numbers.h"

#include "lib/model/skinning.h"

enum { JOINTS_IN_A_SET = 4 };

static void morph(sward_gltf *g, const sward_gltf_vertices *v, sward_gltf_value target,
                  float weight, sward_primitive *p) {
    for (sward_attribute a = 0; a < SWARD_ATTRIBUTES; a++) {
        const uint32_t width = (uint32_t)sward_attribute_width(a);
        sward_gltf_accessor moves;
        if (!p->attributes[a] ||
            !sward_gltf_open_accessor(g, target, sward_gltf_attribute_name(a),
                                      width == 4 ? 3 : width, width, &moves) ||
            !sward_gltf_holds_enough(g, &moves, v->count) ||
            !sward_gltf_spend(g, target, p->vertex_count))
            continue;
        for (size_t i = 0; i < p->vertex_count; i++) {
            float move[4];
            sward_gltf_get_floats(&moves, v->sources[i], move);
            for (size_t c = 0; c < moves.width; c++)
                p->attributes[a][i * width + c] += weight * move[c];
        }
    }
}

static bool open_set(sward_gltf *g, const sward_gltf_vertices *v, const char *stem, size_t set,
                     sward_gltf_accessor *accessor) {
    char key[32];
    snprintf(key, sizeof key, "%s_%zu", stem, set);
    return sward_gltf_open_accessor(g, v->attributes, key, JOINTS_IN_A_SET, JOINTS_IN_A_SET,
                                    accessor) &&
           sward_gltf_holds_enough(g, accessor, v->count);
}

/* False if there is no such set, too. */
static bool add_set(sward_gltf *g, const sward_gltf_pose *pose, const sward_gltf_vertices *v,
                    size_t set, sward_joint_blend *blends, size_t count) {
    sward_gltf_accessor joints;
    sward_gltf_accessor weights;
    if (!open_set(g, v, "JOINTS", set, &joints) || !open_set(g, v, "WEIGHTS", set, &weights) ||
        !sward_gltf_holds_wholes(g, &joints) ||
        !sward_gltf_spend(g, v->attributes, (uint64_t)count * JOINTS_IN_A_SET))
        return false;
    for (size_t i = 0; i < count; i++) {
        uint32_t joint[JOINTS_IN_A_SET];
        float weight[JOINTS_IN_A_SET];
        sward_gltf_get_wholes(&joints, v->sources[i], joint);
        sward_gltf_get_floats(&weights, v->sources[i], weight);
        for (size_t k = 0; k < JOINTS_IN_A_SET; k++) {
            if (weight[k] == 0)
                continue;
            if (joint[k] >= pose->joint_count)
                return SWARD_GLTF_FAIL(g, joints.json, "it uses joint %lu, but the skin has %lu",
                                       (unsigned long)joint[k], (unsigned long)pose->joint_count);
            sward_joint_blend_add(&blends[i], &pose->joints[joint[k]], weight[k]);
        }
    }
    return true;
}

static void skin(sward_gltf *g, const sward_gltf_pose *pose, const sward_gltf_vertices *v,
                 sward_primitive *p) {
    sward_joint_blend *blends = sward_alloc(p->vertex_count, sizeof *blends);
    if (!blends) {
        sward_gltf_blame(g, NULL, "out of memory");
        return;
    }
    for (size_t set = 0; add_set(g, pose, v, set, blends, p->vertex_count);)
        set++;
    sward_primitive_skin(p, blends);
    sward_free(blends);
}

void sward_gltf_deform(sward_gltf *g, const sward_gltf_pose *pose, const sward_gltf_vertices *v,
                       sward_primitive *p) {
    sward_gltf_value target = sward_gltf_first(g, v->primitive, "targets");
    for (uint32_t i = 0; target && i < pose->weight_count; i++, target = sward_json_next(target))
        if (pose->weights[i] != 0)
            morph(g, v, target, pose->weights[i], p);
    if (pose->joints && !g->failed)
        skin(g, pose, v, p);
}
