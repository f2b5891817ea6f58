/* Puts a mesh where its bones are in the first pose. */
#include "import/assimp_parts.h"
#include "lib/model/skinning.h"

#ifdef SWARD_HAS_ASSIMP

static void add_bone(const importer *in, const struct aiBone *bone, const sward_transform *to_own,
                     sward_joint_blend *blends, size_t count) {
    const uint32_t joint = name_index_find(&in->posed_by_name, bone->mName.data);
    if (joint == SWARD_NONE)
        return;
    const sward_transform to_joint = transform_of_assimp(&bone->mOffsetMatrix);
    const sward_transform to_world =
        sward_transform_product(&in->posed.items[joint].world, &to_joint);
    const sward_transform moved = sward_transform_product(to_own, &to_world);
    for (size_t i = 0; bone->mWeights && i < bone->mNumWeights; i++)
        if (bone->mWeights[i].mVertexId < count)
            sward_joint_blend_add(&blends[bone->mWeights[i].mVertexId], &moved,
                                  bone->mWeights[i].mWeight);
}

bool assimp_skin(const importer *in, const struct aiMesh *mesh, const posed_node *holder,
                 sward_primitive *p) {
    sward_transform to_own;
    if (!mesh->mNumBones || !sward_transform_invert(&holder->world, &to_own))
        return true;
    sward_joint_blend *blends = sward_alloc(p->vertex_count, sizeof *blends);
    if (!blends)
        return false;
    for (size_t i = 0; i < mesh->mNumBones; i++)
        add_bone(in, mesh->mBones[i], &to_own, blends, p->vertex_count);
    sward_primitive_skin(p, blends);
    sward_free(blends);
    return true;
}

#endif
