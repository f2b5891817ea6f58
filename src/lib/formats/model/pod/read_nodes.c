/* A POD file's node tree at frame 0, and the lights and cameras in it. */
#include "lib/formats/model/pod/conventions.h"
#include "lib/formats/model/pod/reader.h"

/* For a camera that states none, or none that is possible. */
#define USUAL_NEAR 0.1F

/* One part of a node's transform: its values by frame, where each frame starts, and the single
 * value of old files. */
typedef struct track {
    pod_tag frames, table, old;
    uint32_t animated_bit;
    size_t count;
} track;

static const track POSITION = {POD_POSITIONS, POD_POSITION_TABLE, POD_OLD_POSITION,
                               POD_ANIMATES_POSITION, 3};
static const track ROTATION = {POD_ROTATIONS, POD_ROTATION_TABLE, POD_OLD_ROTATION,
                               POD_ANIMATES_ROTATION, 4};
static const track SCALE = {POD_SCALES, POD_SCALE_TABLE, POD_OLD_SCALE, POD_ANIMATES_SCALE, 3};
static const track MATRIX = {POD_MATRICES, POD_MATRIX_TABLE, POD_ABSENT, POD_ANIMATES_MATRIX, 16};

static bool read_first_frame(pod_file *file, const pod_element *node, const track *t,
                             float *values) {
    const bool is_animated = sward_pod_whole(file, node, POD_ANIMATED, 0) & t->animated_bit;
    const uint32_t first = is_animated ? sward_pod_whole(file, node, t->table, 0) : 0;
    return sward_pod_reals(file, node, t->frames, first, values, t->count) ||
           sward_pod_reals(file, node, t->old, 0, values, t->count);
}

static sward_transform read_transform(pod_file *file, const pod_element *node) {
    float matrix[16];
    if (read_first_frame(file, node, &MATRIX, matrix))
        return sward_transform_of(matrix);
    float position[3] = {0, 0, 0};
    float rotation[4] = {0, 0, 0, 1};
    float scale[3] = {1, 1, 1};
    read_first_frame(file, node, &POSITION, position);
    read_first_frame(file, node, &ROTATION, rotation);
    read_first_frame(file, node, &SCALE, scale);
    rotation[3] = -rotation[3]; /* POD keeps the opposite turn */
    return sward_transform_compose(sward_vec3_of(position), rotation, sward_vec3_of(scale));
}

/* The index of the node that a child of `owner` names, or SWARD_NONE. */
static uint32_t read_node_index(pod_reader *r, const pod_element *owner, pod_tag tag) {
    const uint32_t node = sward_pod_whole(&r->file, owner, tag, SWARD_NONE);
    if (node == SWARD_NONE || node < r->nodes.count)
        return node;
    (void)POD_REFUSE(&r->file, sward_pod_find(owner, tag).at, "there is no node %lu of %lu",
                     (unsigned long)node, (unsigned long)r->nodes.count);
    return SWARD_NONE;
}

/* Its parent is already in the model. */
static void place_node(pod_reader *r, uint32_t index) {
    const pod_element *element = &r->nodes.items[index];
    const uint32_t parent = read_node_index(r, element, POD_PARENT);
    sward_model_node *nodes = r->model->nodes.items;
    sward_model_node node = {
        .name = sward_model_string(r->model, sward_pod_text(&r->file, element, POD_NODE_NAME)),
        .parent = parent == SWARD_NONE ? SWARD_NONE : r->node_places[parent],
        .mesh = SWARD_NONE,
        .local = read_transform(&r->file, element),
    };
    node.world = parent == SWARD_NONE
                     ? node.local
                     : sward_transform_product(&nodes[node.parent].world, &node.local);
    r->node_places[index] = (uint32_t)r->model->nodes.count;
    nodes[r->model->nodes.count++] = node;
}

/* `line` has room for every node, so only a cycle overfills it. */
static bool place_with_ancestors(pod_reader *r, uint32_t index, const uint32_t *parents,
                                 uint32_t *line) {
    size_t count = 0;
    for (uint32_t at = index; at != SWARD_NONE && r->node_places[at] == SWARD_NONE;
         at = parents[at]) {
        if (count == r->nodes.count)
            return POD_REFUSE(&r->file, r->nodes.items[at].at, "this node is its own ancestor");
        line[count++] = at;
    }
    while (count)
        place_node(r, line[--count]);
    return true;
}

bool sward_pod_read_nodes(pod_reader *r) {
    const uint32_t count = r->nodes.count;
    uint32_t *parents = sward_alloc(count, sizeof *parents);
    uint32_t *line = sward_alloc(count, sizeof *line);
    r->node_places = sward_alloc(count, sizeof *r->node_places);
    r->nodes_have_children = sward_alloc(count, sizeof *r->nodes_have_children);
    bool read = (parents && line && r->node_places && r->nodes_have_children &&
                 SWARD_RESERVE(r->model->nodes, count)) ||
                POD_FAIL_MEMORY(&r->file);
    for (uint32_t i = 0; read && i < count; i++) {
        parents[i] = read_node_index(r, &r->nodes.items[i], POD_PARENT);
        r->node_places[i] = SWARD_NONE;
        if (parents[i] != SWARD_NONE)
            r->nodes_have_children[parents[i]] = true;
    }
    for (uint32_t i = 0; read && i < count; i++)
        read = place_with_ancestors(r, i, parents, line);
    sward_free(parents);
    sward_free(line);
    return !r->file.failed;
}

/* Gives a node that faces as the file's node `index` does, or at the target that `object` names. If
 * the file's has children it is a new one, so that they keep their places. */
static uint32_t aim_node(pod_reader *r, uint32_t index, const pod_element *object,
                         pod_tag target_tag) {
    const uint32_t target = read_node_index(r, object, target_tag);
    const uint32_t place = r->node_places[index];
    sward_model_node *nodes = r->model->nodes.items;
    sward_model_node aim = nodes[place];
    if (target != SWARD_NONE && target != index) {
        aim.parent = SWARD_NONE;
        aim.local =
            sward_transform_looking(aim.world.origin, nodes[r->node_places[target]].world.origin,
                                    sward_vec3_scale(aim.world.z, -1));
    } else {
        aim.local = sward_transform_product(&aim.local, &POD_TO_OUR_AIM);
    }
    if (!r->nodes_have_children[index]) {
        nodes[place] = aim;
        return place;
    }
    if (!SWARD_PUSH(r->model->nodes, aim))
        (void)POD_FAIL_MEMORY(&r->file);
    return (uint32_t)r->model->nodes.count - 1;
}

/* A light's or a camera's, which in POD is its node's. */
static const char *read_name(pod_reader *r, uint32_t index, const pod_element *object) {
    const char *own = sward_pod_text(&r->file, object, POD_OWN_NAME);
    return own[0] ? sward_model_string(r->model, own)
                  : r->model->nodes.items[r->node_places[index]].name;
}

static bool read_light(pod_reader *r, uint32_t index, const pod_element *object) {
    pod_file *file = &r->file;
    const uint32_t type = sward_pod_whole(file, object, POD_LIGHT_TYPE, POD_POINT_LIGHT);
    const float cone = sward_pod_real(file, object, POD_CONE_ANGLE, (float)SWARD_PI);
    sward_light light = {
        .name = read_name(r, index, object),
        .kind = type == POD_DIRECTIONAL_LIGHT ? SWARD_SUN
                : type == POD_SPOT_LIGHT      ? SWARD_SPOT
                                              : SWARD_LAMP,
        .colour = {1, 1, 1},
        .strength = fmaxf(sward_pod_real(file, object, POD_OWN_STRENGTH, 1), 0),
        .outer = sward_clampf(cone, 0, (float)SWARD_PI) / 2,
    };
    light.inner =
        sward_clampf(sward_pod_real(file, object, POD_OWN_INNER_CONE, 0) / 2, 0, light.outer);
    sward_pod_read_colour(file, object, POD_LIGHT_COLOUR, light.colour);
    light.node = aim_node(r, index, object, POD_LIGHT_TARGET);
    return !file->failed && (SWARD_PUSH(r->model->lights, light) || POD_FAIL_MEMORY(file));
}

static bool read_camera(pod_reader *r, uint32_t index, const pod_element *object) {
    pod_file *file = &r->file;
    const float fov =
        sward_pod_real(file, object, POD_FOVS, sward_pod_real(file, object, POD_FOV, 0));
    sward_camera camera = {
        .name = read_name(r, index, object),
        .half_height = fmaxf(sward_pod_real(file, object, POD_OWN_HALF_HEIGHT, 0), 0),
        .near = sward_pod_real(file, object, POD_NEAR, 0),
        .far = sward_pod_real(file, object, POD_FAR, 0),
    };
    if (camera.half_height == 0) {
        camera.fov = fov > 0 && fov < SWARD_PI ? fov : POD_USUAL_FOV;
        camera.near = camera.near > 0 ? camera.near : USUAL_NEAR;
    }
    if (camera.far <= camera.near || sward_pod_whole(file, object, POD_OWN_HAS_NO_FAR, 0))
        camera.far = 0;
    camera.node = aim_node(r, index, object, POD_CAMERA_TARGET);
    return !file->failed && (SWARD_PUSH(r->model->cameras, camera) || POD_FAIL_MEMORY(file));
}

bool sward_pod_read_lights_and_cameras(pod_reader *r, uint32_t mesh_node_count) {
    for (uint32_t i = 0; i < r->lights.count + r->cameras.count; i++) {
        const bool is_light = i < r->lights.count;
        const pod_list *list = is_light ? &r->lights : &r->cameras;
        const uint32_t index = mesh_node_count + i;
        const uint32_t object =
            sward_pod_read_object(r, index, list, is_light ? "light" : "camera");
        if (object == SWARD_NONE ||
            !(is_light ? read_light : read_camera)(r, index, &list->items[object]))
            return false;
    }
    return true;
}

uint32_t sward_pod_read_object(pod_reader *r, uint32_t node, const pod_list *list,
                               const char *kind) {
    const pod_element *element = &r->nodes.items[node];
    const uint32_t object = sward_pod_whole(&r->file, element, POD_OBJECT, SWARD_NONE);
    if (object < list->count)
        return object;
    (void)POD_REFUSE(&r->file, element->at, "this node is of %s %ld, but there are %lu", kind,
                     object == SWARD_NONE ? -1 : (long)object, (unsigned long)list->count);
    return SWARD_NONE;
}
