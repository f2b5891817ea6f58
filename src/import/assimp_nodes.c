#include "import/assimp_parts.h"

#ifdef SWARD_HAS_ASSIMP

#include <string.h>

#include "import/views.h"
#include "lib/model/skinning.h"

/* Cameras and lights: FBX's from assimp, and Collada's from the file. */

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

/* The node tree in its first pose, in metres and with y up. */

#define FBX_PIVOT_MARK "_$AssimpFbx$_"
#define UNNAMED_OBJECT "defaultobject"
#define CENTIMETRE 0.01

static sward_vec3 fbx_axis(const struct aiScene *scene, const char *key, const char *sign_key,
                           int32_t usual) {
    const int32_t *axis = assimp_fact(scene, key, AI_INT32);
    const int32_t *sign = assimp_fact(scene, sign_key, AI_INT32);
    float xyz[3] = {0};
    xyz[axis && *axis >= 0 && *axis < 3 ? *axis : usual] = sign && *sign < 0 ? -1 : 1;
    return sward_vec3_of(xyz);
}

static float fbx_metres(const struct aiScene *scene) {
    const float *single = assimp_fact(scene, "UnitScaleFactor", AI_FLOAT);
    const double *twofold = assimp_fact(scene, "UnitScaleFactor", AI_DOUBLE);
    const double centimetres = single ? *single : twofold ? *twofold : 1;
    return (float)((centimetres > 0 ? centimetres : 1) * CENTIMETRE);
}

/* Only some versions of assimp apply an FBX file's axes and unit, so this replaces their root. */
static sward_transform fbx_root(const struct aiScene *scene, float metres) {
    const sward_transform axes = {
        sward_vec3_scale(fbx_axis(scene, "CoordAxis", "CoordAxisSign", 0), 1 / metres),
        sward_vec3_scale(fbx_axis(scene, "UpAxis", "UpAxisSign", 1), 1 / metres),
        sward_vec3_scale(fbx_axis(scene, "FrontAxis", "FrontAxisSign", 2), 1 / metres),
        {0, 0, 0}};
    sward_transform root;
    return sward_transform_invert(&axes, &root) ? root : SWARD_IDENTITY;
}

/* assimp keeps the order of a node's children, and puts those that are instances last. */
static uint32_t next_element(const collada *dae, uint32_t parent, uint32_t previous) {
    const char *tag = previous == SWARD_NONE ? "node" : sward_xml_name(&dae->xml, previous);
    const uint32_t next =
        previous == SWARD_NONE ? collada_child(dae, parent, tag) : collada_next(dae, previous, tag);
    return next == SWARD_NONE && !strcmp(tag, "node") ? collada_child(dae, parent, "instance_node")
                                                      : next;
}

static bool list_tree(importer *in, const struct aiNode *source, uint32_t element,
                      uint32_t parent) {
    const uint32_t index = (uint32_t)in->posed.count;
    if (index >= SWARD_MODEL_MAX_NODES)
        return SWARD_FAIL(in->error, "there are over %d nodes", SWARD_MODEL_MAX_NODES);
    const posed_node posed = {source, element, parent,
                              .local = transform_of_assimp(&source->mTransformation)};
    if (!SWARD_PUSH(in->posed, posed) ||
        !SWARD_PUSH(in->posed_by_name, (named_number){source->mName.data, index}))
        return SWARD_FAIL_MEMORY(in->error);
    uint32_t child = next_element(&in->dae, element, SWARD_NONE);
    for (size_t i = 0; i < source->mNumChildren; i++) {
        const bool is_instance =
            child != SWARD_NONE && !strcmp(sward_xml_name(&in->dae.xml, child), "instance_node");
        if (!list_tree(in, source->mChildren[i],
                       is_instance ? collada_target(&in->dae, child) : child, index))
            return false;
        if (child != SWARD_NONE)
            child = next_element(&in->dae, element, child);
    }
    return true;
}

/* Blender's FBX has every action on every animated object, as "Cube|LampAction". */
static bool is_anothers_action(const importer *in, const char *name) {
    const char *bar = strchr(name, '|');
    const char *suffix = bar ? strstr(bar, "Action") : NULL;
    if (!in->is_from_blender || !suffix)
        return false;
    const path owner = span_name((span){name, bar});
    const path maker = span_name((span){bar + 1, suffix});
    return strcmp(owner.text, maker.text) != 0 &&
           name_index_find(&in->posed_by_name, maker.text) != SWARD_NONE;
}

static void take_first_keys(importer *in, const struct aiNodeAnim *channel) {
    const uint32_t index = name_index_find(&in->posed_by_name, channel->mNodeName.data);
    if (index == SWARD_NONE || !channel->mNumPositionKeys || !channel->mNumRotationKeys ||
        !channel->mNumScalingKeys)
        return;
    const struct aiQuaternion turn = channel->mRotationKeys[0].mValue;
    const sward_transform own =
        transform_of_assimp(&in->posed.items[index].source->mTransformation);
    const sward_transform keyed = sward_transform_compose(
        vec3_of_assimp(channel->mPositionKeys[0].mValue), (float[]){turn.x, turn.y, turn.z, turn.w},
        vec3_of_assimp(channel->mScalingKeys[0].mValue));
    in->posed.items[index].local = sward_first_pose(&own, &keyed);
}

/* Backwards, so that the first animation to move a node has the last word. */
static void take_first_pose(importer *in) {
    for (size_t i = in->scene->mNumAnimations; i-- > 0;) {
        const struct aiAnimation *animation = in->scene->mAnimations[i];
        if (!is_anothers_action(in, animation->mName.data))
            for (size_t k = 0; k < animation->mNumChannels; k++)
                take_first_keys(in, animation->mChannels[k]);
    }
}

/* The root and FBX's pivots are assimp's own, so their transforms pass to their children. */
static bool is_folded(const importer *in, const posed_node *posed) {
    const struct aiNode *source = posed->source;
    return !source->mNumMeshes &&
           (posed == in->posed.items ||
            (in->format == ASSIMP_FBX && strstr(source->mName.data, FBX_PIVOT_MARK)));
}

/* As in Blender, an OBJ file's faces that are in no object take the file's name. */
static const char *name_of(const importer *in, const posed_node *posed) {
    const char *name = collada_name(&in->dae, posed->element, posed->source->mName.data);
    const bool is_unnamed = in->format == ASSIMP_OBJ && !strcmp(name, UNNAMED_OBJECT);
    return sward_model_string(in->model, is_unnamed ? path_stem(path_name(in->file)).text : name);
}

static bool place(importer *in, posed_node *posed) {
    const posed_node *parent = posed->parent == SWARD_NONE ? NULL : &in->posed.items[posed->parent];
    posed->world = parent ? sward_transform_product(&parent->world, &posed->local) : posed->local;
    if (parent && is_folded(in, parent))
        posed->local = sward_transform_product(&parent->local, &posed->local);
    posed->node = parent ? parent->node : SWARD_NONE;
    if (is_folded(in, posed))
        return true;
    const sward_model_node node = {name_of(in, posed), posed->node, SWARD_NONE,
                                   .local = posed->local};
    posed->node = (uint32_t)in->model->nodes.count;
    return SWARD_PUSH(in->model->nodes, node) || SWARD_FAIL_MEMORY(in->error);
}

bool assimp_add_nodes(importer *in) {
    if (!in->scene->mRootNode)
        return true;
    if (!list_tree(in, in->scene->mRootNode,
                   in->format == ASSIMP_COLLADA ? in->dae.scene : SWARD_NONE, SWARD_NONE))
        return false;
    name_index_sort(&in->posed_by_name);
    take_first_pose(in);
    if (in->format == ASSIMP_FBX) {
        in->metres = fbx_metres(in->scene);
        in->posed.items[0].local = fbx_root(in->scene, in->metres);
    }
    for (size_t i = 0; i < in->posed.count; i++)
        if (!place(in, &in->posed.items[i]))
            return false;
    return true;
}

#endif
