/* Cameras and lights: FBX's from assimp, and Collada's from the file. */
#include "import/assimp_parts.h"

#ifdef SWARD_HAS_ASSIMP

#include "import/views.h"

/* FBX's cameras face along +x and its lights along -y, so each gets a node that turns it. */
static uint32_t add_facing_node(importer *in, uint32_t parent, sward_vec3 ahead, sward_vec3 up) {
    sward_model *model = in->model;
    const sward_model_node node = {model->nodes.items[parent].name, parent, SWARD_NONE,
                                   .local = sward_transform_looking((sward_vec3){0}, ahead, up)};
    return SWARD_PUSH(model->nodes, node) ? (uint32_t)model->nodes.count - 1 : SWARD_NONE;
}

static uint32_t node_named(const importer *in, const struct aiString *name) {
    const uint32_t index = name_index_find(&in->posed_by_name, name->data);
    return index == SWARD_NONE ? SWARD_NONE : in->posed.items[index].node;
}

/* The zoom is the frame's longer side: from Blender in metres, and from others in 30 units. */
static float half_side(const importer *in, const struct aiCamera *from, bool is_width) {
    const fbx_object *lens = fbx_orthographic_lens(&in->fbx, from->mName.data);
    const float aspect = from->mAspect > 0 ? from->mAspect : 1;
    const float longer = lens ? lens->zoom * (in->is_from_blender ? 1 : 30 * in->metres) : 0;
    return fmaxf(longer, 0) / 2 * fminf(is_width ? aspect : 1 / aspect, 1);
}

static bool add_fbx_camera(importer *in, const struct aiCamera *from) {
    const uint32_t parent = node_named(in, &from->mName);
    if (parent == SWARD_NONE)
        return true;
    const sward_camera camera = {
        .name = sward_model_string(in->model, from->mName.data),
        .node = add_facing_node(in, parent, (sward_vec3){1, 0, 0}, (sward_vec3){0, 1, 0}),
        .fov = vertical_fov(from->mHorizontalFOV, from->mAspect > 0 ? from->mAspect : 1),
        .half_height = half_side(in, from, false),
        .half_width = half_side(in, from, true),
        .near = from->mClipPlaneNear * in->metres,
        .far = from->mClipPlaneFar * in->metres,
        .aspect = from->mAspect,
    };
    return camera.node != SWARD_NONE && views_add_camera(in->model, camera);
}

static bool add_fbx_light(importer *in, const struct aiLight *from) {
    const uint32_t parent = node_named(in, &from->mName);
    if (parent == SWARD_NONE || from->mType == aiLightSource_AMBIENT)
        return true;
    const sward_light light = {
        .name = sward_model_string(in->model, from->mName.data),
        .node = add_facing_node(in, parent, (sward_vec3){0, -1, 0}, (sward_vec3){0, 0, -1}),
        .kind = from->mType == aiLightSource_DIRECTIONAL ? SWARD_SUN
                : from->mType == aiLightSource_SPOT      ? SWARD_SPOT
                                                         : SWARD_LAMP,
        .colour = {from->mColorDiffuse.r, from->mColorDiffuse.g, from->mColorDiffuse.b},
        .inner = from->mAngleInnerCone / 2,
        .outer = from->mAngleOuterCone / 2,
    };
    return light.node != SWARD_NONE && views_add_light(in->model, light);
}

bool assimp_add_views(importer *in) {
    const bool is_fbx = in->format == ASSIMP_FBX;
    bool added = true;
    for (size_t i = 0; added && is_fbx && i < in->scene->mNumCameras; i++)
        added = add_fbx_camera(in, in->scene->mCameras[i]);
    for (size_t i = 0; added && is_fbx && i < in->scene->mNumLights; i++)
        added = add_fbx_light(in, in->scene->mLights[i]);
    for (size_t i = 0; added && i < in->posed.count; i++) {
        const posed_node *posed = &in->posed.items[i];
        added = posed->node == SWARD_NONE ||
                collada_add_views(&in->dae, posed->element, posed->node, in->model);
    }

    /* Blender gives a lamp's whole power, where glTF gives what goes each way. */
    for (size_t i = 0; in->is_from_blender && i < in->model->lights.count; i++)
        if (in->model->lights.items[i].kind != SWARD_SUN)
            in->model->lights.items[i].strength /= (float)(4 * SWARD_PI);
    return added || SWARD_FAIL_MEMORY(in->error);
}

#endif
