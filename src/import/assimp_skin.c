/* Linear blend skinning, done once for the first pose. */
#include "import/assimp_parts.h"

#ifdef SWARD_HAS_ASSIMP

typedef struct blend {
    sward_transform sum;
    float weight;
} blend;

static void add_weighted(blend *to, const sward_transform *a, float weight) {
    to->sum.x = sward_vec3_add(to->sum.x, sward_vec3_scale(a->x, weight));
    to->sum.y = sward_vec3_add(to->sum.y, sward_vec3_scale(a->y, weight));
    to->sum.z = sward_vec3_add(to->sum.z, sward_vec3_scale(a->z, weight));
    to->sum.origin = sward_vec3_add(to->sum.origin, sward_vec3_scale(a->origin, weight));
    to->weight += weight;
}

static void add_bone(const importer *in, const struct aiBone *bone, const sward_transform *to_own,
                     blend *blends, size_t count) {
    const uint32_t joint = name_index_find(&in->posed_by_name, bone->mName.data);
    if (joint == SWARD_NONE)
        return;
    const sward_transform to_joint = transform_of_assimp(&bone->mOffsetMatrix);
    const sward_transform to_world =
        sward_transform_product(&in->posed.items[joint].world, &to_joint);
    const sward_transform moved = sward_transform_product(to_own, &to_world);
    for (size_t i = 0; bone->mWeights && i < bone->mNumWeights; i++)
        if (bone->mWeights[i].mVertexId < count)
            add_weighted(&blends[bone->mWeights[i].mVertexId], &moved, bone->mWeights[i].mWeight);
}

static void move_vertex(sward_primitive *p, size_t vertex, const blend *by) {
    float *position = p->attributes[SWARD_POSITION] + vertex * 3;
    const sward_vec3 sum = sward_transform_point(&by->sum, sward_vec3_of(position));
    sward_vec3_store(sward_vec3_scale(sum, 1 / by->weight), position);
    if (p->attributes[SWARD_NORMAL]) {
        float *normal = p->attributes[SWARD_NORMAL] + vertex * 3;
        const sward_transform turn = sward_transform_for_normals(&by->sum);
        sward_vec3_store(sward_transform_vector(&turn, sward_vec3_of(normal)), normal);
    }
}

bool assimp_skin(const importer *in, const struct aiMesh *mesh, const posed_node *holder,
                 sward_primitive *p) {
    sward_transform to_own;
    if (!mesh->mNumBones || !sward_transform_invert(&holder->world, &to_own))
        return true;
    blend *blends = sward_alloc(p->vertex_count, sizeof *blends);
    if (!blends)
        return false;
    for (size_t i = 0; i < mesh->mNumBones; i++)
        add_bone(in, mesh->mBones[i], &to_own, blends, p->vertex_count);
    for (size_t i = 0; i < p->vertex_count; i++)
        if (blends[i].weight > 0)
            move_vertex(p, i, &blends[i]);
    sward_free(blends);
    return true;
}

#endif
