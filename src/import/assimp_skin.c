/* Puts a mesh where its shape keys and bones have it in the first pose. */
#include "import/assimp_parts.h"
#include "lib/model/skinning.h"

#ifdef SWARD_HAS_ASSIMP

#include <string.h>

/* assimp names such a channel for its node, with "*0" after that. */
static const struct aiMeshMorphKey *first_morph_key(const importer *in,
                                                    const struct aiString *node) {
    for (size_t i = 0; i < in->scene->mNumAnimations; i++) {
        const struct aiAnimation *animation = in->scene->mAnimations[i];
        for (size_t k = 0; k < animation->mNumMorphMeshChannels; k++) {
            const struct aiMeshMorphAnim *channel = animation->mMorphMeshChannels[k];
            if (channel->mNumKeys && !strncmp(channel->mName.data, node->data, node->length) &&
                channel->mName.data[node->length] == '*')
                return channel->mKeys;
        }
    }
    return NULL;
}

static float weight_of(const importer *in, const struct aiMesh *mesh, const posed_node *holder,
                       uint32_t shape) {
    const struct aiMeshMorphKey *keyed = first_morph_key(in, &holder->source->mName);
    for (size_t i = 0; keyed && i < keyed->mNumValuesAndWeights; i++)
        if (keyed->mValues[i] == shape)
            return (float)keyed->mWeights[i];
    const fbx_object *key =
        fbx_shape_key(&in->fbx, holder->source->mName.data, mesh->mAnimMeshes[shape]->mName.data);
    return key ? key->percent / 100 : 0;
}

static void morph(const struct aiVector3D *base, const struct aiVector3D *target, float weight,
                  size_t count, float *values) {
    for (size_t i = 0; base && target && weight != 0 && i < count; i++) {
        const sward_vec3 move = sward_vec3_sub(vec3_of_assimp(target[i]), vec3_of_assimp(base[i]));
        sward_vec3_store(
            sward_vec3_add(sward_vec3_of(values + 3 * i), sward_vec3_scale(move, weight)),
            values + 3 * i);
    }
}

/* Since 2.80, Blender's Collada binds a skin where it lies in its parent, and not in the world.
 * This is what the vertices need first, to make up for that. */
static sward_transform mend_bind_shape(const importer *in, const posed_node *holder) {
    const struct aiString *maker = assimp_fact(in->scene, "SourceAsset_Generator", AI_AISTRING);
    const char *version = maker ? strstr(maker->data, "Blender ") : NULL;
    const uint32_t controller =
        collada_target(&in->dae, collada_child(&in->dae, holder->element, "instance_controller"));
    if (!version || strcmp(version, "Blender 2.80") < 0 || controller == SWARD_NONE)
        return SWARD_IDENTITY;
    float rows[16] = {1, [5] = 1, [10] = 1, [15] = 1};
    collada_numbers(&in->dae, controller, "bind_shape_matrix", rows, SWARD_COUNT(rows));
    struct aiMatrix4x4 matrix;
    memcpy(&matrix, rows, sizeof matrix);
    sward_transform bound = transform_of_assimp(&matrix);
    sward_transform unbind;
    if (!sward_transform_invert(&bound, &unbind))
        return SWARD_IDENTITY;
    for (const struct aiNode *node = holder->source->mParent; node && node->mParent;
         node = node->mParent) {
        const sward_transform local = transform_of_assimp(&node->mTransformation);
        bound = sward_transform_product(&local, &bound);
    }
    return sward_transform_product(&unbind, &bound);
}

static void add_bone(const importer *in, const struct aiBone *bone, const sward_transform *first,
                     const sward_transform *to_own, sward_joint_blend *blends, size_t count) {
    const uint32_t joint = name_index_find(&in->posed_by_name, bone->mName.data);
    if (joint == SWARD_NONE)
        return;
    const sward_transform offset = transform_of_assimp(&bone->mOffsetMatrix);
    const sward_transform to_joint = sward_transform_product(&offset, first);
    const sward_transform to_world =
        sward_transform_product(&in->posed.items[joint].world, &to_joint);
    const sward_transform moved = sward_transform_product(to_own, &to_world);
    for (size_t i = 0; bone->mWeights && i < bone->mNumWeights; i++)
        if (bone->mWeights[i].mVertexId < count)
            sward_joint_blend_add(&blends[bone->mWeights[i].mVertexId], &moved,
                                  bone->mWeights[i].mWeight);
}

bool assimp_deform(const importer *in, const struct aiMesh *mesh, const posed_node *holder,
                   sward_primitive *p) {
    for (uint32_t i = 0; in->format == ASSIMP_FBX && i < mesh->mNumAnimMeshes; i++) {
        const struct aiAnimMesh *shape = mesh->mAnimMeshes[i];
        const float weight =
            shape->mNumVertices == p->vertex_count ? weight_of(in, mesh, holder, i) : 0;
        morph(mesh->mVertices, shape->mVertices, weight, p->vertex_count,
              p->attributes[SWARD_POSITION]);
        morph(mesh->mNormals, shape->mNormals, weight, p->vertex_count,
              p->attributes[SWARD_NORMAL]);
    }
    sward_transform to_own;
    if (!mesh->mNumBones || !sward_transform_invert(&holder->world, &to_own))
        return true;
    sward_joint_blend *blends = sward_alloc(p->vertex_count, sizeof *blends);
    if (!blends)
        return false;
    const sward_transform first = mend_bind_shape(in, holder);
    for (size_t i = 0; i < mesh->mNumBones; i++)
        add_bone(in, mesh->mBones[i], &first, &to_own, blends, p->vertex_count);
    sward_primitive_skin(p, blends);
    sward_free(blends);
    return true;
}

#endif
