#include "import/assimp_parts.h"

#ifdef SWARD_HAS_ASSIMP

#include <string.h>

#include "import/weld.h"
#include "lib/model/skinning.h"
#include "lib/texture/srgb.h"

/* Puts a mesh where its shape keys and bones have it in the first pose. */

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

/* Moves the vertices, still in assimp's order, as the mesh's shape keys and bones do. False without
 * memory. */
static bool assimp_deform(const importer *in, const struct aiMesh *mesh, const posed_node *holder,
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

/* A mesh for each distinct list of assimp's, which have one material each. */

#define BLENDER_GREY 0.8F

static bool copy_vectors(const struct aiVector3D *from, sward_attribute a, sward_primitive *p) {
    float *to = from ? sward_primitive_add(p, a) : NULL;
    for (size_t i = 0; to && i < p->vertex_count; i++) {
        if (a < SWARD_UV) {
            sward_vec3_store(vec3_of_assimp(from[i]), to + i * 3);
        } else {
            to[i * 2] = isfinite(from[i].x) ? from[i].x : 0;
            to[i * 2 + 1] = isfinite(from[i].y) ? 1 - from[i].y : 0;
        }
    }
    return to || !from;
}

/* These formats keep vertex colours as sRGB, from 0 to 1 or, from some scanners, to 255. */
static bool copy_colours(const struct aiColor4D *from, sward_primitive *p) {
    if (!from)
        return true;
    float least = 1;
    float most = 0;
    for (size_t i = 0; i < p->vertex_count; i++) {
        least = fminf(fminf(least, from[i].a), fminf(from[i].r, fminf(from[i].g, from[i].b)));
        most = fmaxf(most, fmaxf(from[i].r, fmaxf(from[i].g, from[i].b)));
    }
    if (least >= 1 && most <= 1)
        return true;
    const float white = most >= 2 ? UINT8_MAX : 1;
    float *to = sward_primitive_add(p, SWARD_COLOUR);
    for (size_t i = 0; to && i < p->vertex_count; i++) {
        const float srgb[] = {from[i].r, from[i].g, from[i].b};
        for (size_t k = 0; k < 3; k++)
            to[i * 4 + k] = (float)sward_linear_light(
                (uint8_t)lroundf(fminf(fmaxf(srgb[k] / white, 0), 1) * UINT8_MAX));
        to[i * 4 + 3] = fmaxf(fminf(from[i].a, 1), 0);
    }
    return to != NULL;
}

static bool copy_triangles(const importer *in, const struct aiMesh *mesh, sward_primitive *p) {
    p->indices = sward_alloc_raw(mesh->mNumFaces, 3 * sizeof *p->indices);
    if (!p->indices)
        return SWARD_FAIL_MEMORY(in->error);
    for (size_t i = 0; i < mesh->mNumFaces; i++) {
        const struct aiFace *face = &mesh->mFaces[i];
        for (size_t k = 0; face->mNumIndices == 3 && k < 3; k++) {
            if (!mesh->mVertices || face->mIndices[k] >= mesh->mNumVertices)
                return SWARD_FAIL(in->error, "mesh '%s' uses a vertex that it does not have",
                                  sward_name_of(mesh->mName.data).text);
            p->indices[p->index_count++] = face->mIndices[k];
        }
    }
    return true;
}

static bool copy_attributes(const struct aiMesh *mesh, sward_primitive *p) {
    bool copied = copy_vectors(mesh->mVertices, SWARD_POSITION, p) &&
                  copy_vectors(mesh->mNormals, SWARD_NORMAL, p) &&
                  copy_colours(mesh->mColors[0], p);
    for (uint32_t set = 0; copied && set < SWARD_UV_SETS; set++)
        copied = copy_vectors(mesh->mTextureCoords[set], SWARD_UV + set, p);
    return copied;
}

/* Where only some faces came with normals, the others get flat ones. */
static void mend_normals(sward_primitive *p) {
    for (size_t corner = 0; p->attributes[SWARD_NORMAL] && corner < p->index_count; corner++) {
        float *normal = p->attributes[SWARD_NORMAL] + (size_t)p->indices[corner] * 3;
        const float length = sward_vec3_length(sward_vec3_of(normal));
        const bool is_sound = length > 0 && isfinite(length);
        const sward_vec3 mended =
            is_sound ? sward_vec3_of(normal) : sward_primitive_facing(p, corner / 3);
        sward_vec3_store(sward_vec3_unit(mended), normal);
    }
}

static void suit_material(const importer *in, const sward_primitive *p) {
    sward_model_material *material = &in->model->materials.items[p->material];

    /* Exporters that count their UV sets from 1 leave assimp naming one that is not there. */
    for (size_t i = 0; i < SWARD_MAPS; i++)
        if (p->attributes[SWARD_UV] && !p->attributes[SWARD_UV + material->maps[i].uv_set])
            material->maps[i].uv_set = 0;

    /* Vertex colours take the place of Blender's default colour, as a picture does. */
    float *colour = material->colour;
    if (in->is_from_blender && p->attributes[SWARD_COLOUR] &&
        fabsf(colour[0] - BLENDER_GREY) < 1e-6F && colour[0] == colour[1] && colour[1] == colour[2])
        colour[0] = colour[1] = colour[2] = 1;
}

/* assimp gives Collada's geometry the file's first material if it has none. */
static bool has_materials(const importer *in, const posed_node *posed) {
    static const char *const tags[] = {"instance_geometry", "instance_controller"};
    bool is_bound = posed->element == SWARD_NONE;
    for (size_t k = 0; k < SWARD_COUNT(tags); k++)
        for (uint32_t i = collada_child(&in->dae, posed->element, tags[k]); i != SWARD_NONE;
             i = collada_next(&in->dae, i, tags[k]))
            is_bound |= collada_within(&in->dae, i, "instance_material") != SWARD_NONE;
    return is_bound;
}

static bool add_primitive(importer *in, const posed_node *posed, const struct aiMesh *mesh,
                          bool has_material) {
    sward_primitive p = {.vertex_count = mesh->mNumVertices};
    const bool has_triangles = copy_triangles(in, mesh, &p);
    if (!has_triangles || !p.index_count) {
        sward_primitive_destroy(&p);
        return has_triangles;
    }
    p.material = assimp_material(in, has_material ? mesh->mMaterialIndex : SWARD_NONE);
    if (p.material != SWARD_NONE && copy_attributes(mesh, &p) &&
        assimp_deform(in, mesh, posed, &p)) {
        mend_normals(&p);
        suit_material(in, &p);
        if (weld(&p) && SWARD_PUSH(in->model->primitives, p))
            return true;
    }
    sward_primitive_destroy(&p);
    return SWARD_FAIL_MEMORY(in->error);
}

static const char *mesh_name(const importer *in, const posed_node *posed) {
    const char *own = in->scene->mMeshes[posed->source->mMeshes[0]]->mName.data;
    if (in->format == ASSIMP_OBJ || !own[0])
        return in->model->nodes.items[posed->node].name;
    return collada_name(&in->dae, name_index_find(&in->dae.ids, own), own);
}

static bool add_mesh(importer *in, const posed_node *posed) {
    sward_model *model = in->model;
    sward_mesh mesh = {.name = sward_model_string(model, mesh_name(in, posed)),
                       .first = (uint32_t)model->primitives.count};
    const bool has_material = has_materials(in, posed);
    for (size_t i = 0; i < posed->source->mNumMeshes; i++)
        if (!add_primitive(in, posed, in->scene->mMeshes[posed->source->mMeshes[i]], has_material))
            return false;
    mesh.count = (uint32_t)model->primitives.count - mesh.first;
    if (!mesh.count)
        return true;
    model->nodes.items[posed->node].mesh = (uint32_t)model->meshes.count;
    return SWARD_PUSH(model->meshes, mesh) || SWARD_FAIL_MEMORY(in->error);
}

static bool have_same_meshes(const struct aiNode *a, const struct aiNode *b) {
    return a->mNumMeshes == b->mNumMeshes &&
           !memcmp(a->mMeshes, b->mMeshes, a->mNumMeshes * sizeof *a->mMeshes);
}

/* `last_user` is of the node's first mesh. */
static bool give_mesh(importer *in, uint32_t index, uint32_t *last_user) {
    posed_node *posed = &in->posed.items[index];
    sward_model_node *nodes = in->model->nodes.items;
    for (uint32_t i = *last_user; i != SWARD_NONE; i = in->posed.items[i].earlier_user)
        if (have_same_meshes(in->posed.items[i].source, posed->source)) {
            nodes[posed->node].mesh = nodes[in->posed.items[i].node].mesh;
            return true;
        }
    posed->earlier_user = *last_user;
    *last_user = index;
    return add_mesh(in, posed);
}

bool assimp_add_meshes(importer *in) {
    uint32_t *last_users = sward_alloc_raw(in->scene->mNumMeshes, sizeof *last_users);
    if (!last_users)
        return SWARD_FAIL_MEMORY(in->error);
    for (size_t i = 0; i < in->scene->mNumMeshes; i++)
        last_users[i] = SWARD_NONE;
    bool added = true;
    for (uint32_t i = 0; added && i < in->posed.count; i++) {
        const struct aiNode *source = in->posed.items[i].source;
        added = !source->mNumMeshes || give_mesh(in, i, &last_users[source->mMeshes[0]]);
    }
    sward_free(last_users);
    return added;
}

#endif
