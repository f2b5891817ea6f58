#include "lib/formats/model/gltf/nodes.h"

#include <string.h>

#include "lib/model/skinning.h"

static const char *const channel_names[SWARD_GLTF_CHANNELS] = {"translation", "rotation", "scale",
                                                               "weights"};

static sward_gltf_value json_of(const sward_gltf *g, uint32_t node) {
    return g->lists[SWARD_GLTF_NODES].items[node].json;
}

static void find_parents(sward_gltf *g, sward_gltf_nodes *nodes) {
    for (uint32_t i = 0; i < nodes->count; i++)
        nodes->items[i].parent = SWARD_NONE;
    for (uint32_t i = 0; i < nodes->count; i++) {
        for (sward_gltf_value at = sward_gltf_first(g, json_of(g, i), "children"); at;
             at = sward_json_next(at)) {
            const sward_gltf_item *child = sward_gltf_as_item(g, at, SWARD_GLTF_NODES);
            if (!child)
                return;
            uint32_t *parent = &nodes->items[child->index].parent;
            if (*parent != SWARD_NONE)
                sward_gltf_blame(g, at, "node %lu has two parents, or is in a cycle",
                                 (unsigned long)child->index);
            *parent = i;
        }
    }
}

/* Keeps the file's order where it can. Each node's unplaced ancestors are counted, and then placed
 * from the top down; a line of more of them than there are nodes is a cycle. */
static void sort_parents_first(sward_gltf *g, sward_gltf_nodes *nodes) {
    bool *is_placed = sward_gltf_alloc(g, g->root, nodes->count, sizeof *is_placed);
    uint32_t placed = 0;
    for (uint32_t i = 0; is_placed && !g->failed && i < nodes->count; i++) {
        uint32_t line = 0;
        uint32_t at = i;
        for (; at != SWARD_NONE && !is_placed[at] && line <= nodes->count; line++)
            at = nodes->items[at].parent;
        if (line > nodes->count) {
            sward_gltf_blame(g, json_of(g, at), "the node is its own ancestor, in a cycle");
            break;
        }
        placed += line;
        at = i;
        for (uint32_t k = 1; k <= line; k++, at = nodes->items[at].parent) {
            nodes->order[placed - k] = at;
            is_placed[at] = true;
        }
    }
    sward_free(is_placed);
}

/* Null if the channel has none. */
static sward_gltf_node *node_of(sward_gltf *g, sward_gltf_value channel,
                                const sward_gltf_nodes *nodes) {
    const sward_gltf_item *item =
        sward_gltf_follow(g, sward_gltf_object(g, channel, "target"), "node", SWARD_GLTF_NODES);
    return item ? &nodes->items[item->index] : NULL;
}

static bool moves_posed_node(sward_gltf *g, sward_gltf_value animation,
                             const sward_gltf_nodes *nodes) {
    for (sward_gltf_value at = sward_gltf_first(g, animation, "channels"); at;
         at = sward_json_next(at)) {
        const sward_gltf_node *node = node_of(g, at, nodes);
        for (size_t channel = 0; node && channel < SWARD_GLTF_CHANNELS; channel++)
            if (node->samplers[channel])
                return true;
    }
    return false;
}

static void take_animation(sward_gltf *g, sward_gltf_value animation, sward_gltf_nodes *nodes) {
    sward_gltf_value list = sward_gltf_member(g, animation, "samplers", SWARD_JSON_LIST);
    sward_gltf_value *samplers =
        list ? sward_gltf_alloc(g, list, list->count, sizeof(sward_gltf_value)) : NULL;
    uint32_t count = 0;
    for (sward_gltf_value at = sward_json_first(list); samplers && at; at = sward_json_next(at))
        samplers[count++] = sward_gltf_as(g, at, SWARD_JSON_OBJECT);
    for (sward_gltf_value at = sward_gltf_first(g, animation, "channels"); at;
         at = sward_json_next(at)) {
        const char *path = sward_gltf_text(g, sward_gltf_object(g, at, "target"), "path");
        const uint32_t sampler = sward_gltf_whole(g, at, "sampler", 0);
        sward_gltf_node *node = node_of(g, at, nodes);
        if (sampler >= count) {
            sward_gltf_blame(g, at, "there is no sampler %lu", (unsigned long)sampler);
            break;
        }
        for (size_t channel = 0; node && channel < SWARD_GLTF_CHANNELS; channel++)
            if (!strcmp(path, channel_names[channel]))
                node->samplers[channel] = samplers[sampler];
    }
    sward_free((void *)samplers);
}

/* Blender writes an animation for each object, and they play together. But one that moves a node
 * of an earlier one is another clip. */
static void find_samplers(sward_gltf *g, sward_gltf_nodes *nodes) {
    for (sward_gltf_value at = sward_gltf_first(g, g->root, "animations"); at;
         at = sward_json_next(at))
        if (!moves_posed_node(g, at, nodes))
            take_animation(g, at, nodes);
}

/* The first key is `count` elements of an accessor, from `first`. */
typedef struct first_key {
    sward_gltf_accessor values;
    uint32_t first, count;
} first_key;

static bool find_first_key(sward_gltf *g, sward_gltf_value sampler, uint32_t width,
                           first_key *key) {
    sward_gltf_accessor times;
    if (!sampler || !sward_gltf_require(g, sampler, "input") ||
        !sward_gltf_require(g, sampler, "output") ||
        !sward_gltf_open_accessor(g, sampler, "input", 1, 1, &times) ||
        !sward_gltf_open_accessor(g, sampler, "output", width, width, &key->values) || !times.count)
        return false;
    /* A cubic key has a tangent on each side of its value. */
    const bool is_cubic = !strcmp(sward_gltf_text(g, sampler, "interpolation"), "CUBICSPLINE");
    const uint32_t parts = is_cubic ? 3 : 1;
    key->count = key->values.count / times.count / parts;
    key->first = is_cubic ? key->count : 0;
    return key->count || sward_gltf_holds_enough(g, &key->values, (size_t)times.count * parts);
}

static sward_transform compose(float parts[SWARD_GLTF_WEIGHTS][4]) {
    return sward_transform_compose(sward_vec3_of(parts[SWARD_GLTF_TRANSLATION]),
                                   parts[SWARD_GLTF_ROTATION],
                                   sward_vec3_of(parts[SWARD_GLTF_SCALE]));
}

static sward_transform read_local(sward_gltf *g, const sward_gltf_node *node,
                                  sward_gltf_value json) {
    float parts[SWARD_GLTF_WEIGHTS][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
    for (size_t channel = 0; channel < SWARD_COUNT(parts); channel++)
        sward_gltf_numbers(g, json, channel_names[channel], parts[channel],
                           channel == SWARD_GLTF_ROTATION ? 4 : 3);
    float matrix[16];
    const sward_transform own = sward_gltf_numbers(g, json, "matrix", matrix, 16)
                                    ? sward_transform_of(matrix)
                                    : compose(parts);
    bool is_animated = false;
    for (size_t channel = 0; channel < SWARD_COUNT(parts); channel++) {
        first_key key;
        if (find_first_key(g, node->samplers[channel], channel == SWARD_GLTF_ROTATION ? 4 : 3,
                           &key)) {
            sward_gltf_get_floats(&key.values, key.first, parts[channel]);
            is_animated = true;
        }
    }
    const sward_transform keyed = compose(parts);
    return is_animated ? sward_first_pose(&own, &keyed) : own;
}

const sward_gltf_item *sward_gltf_shown_scene(sward_gltf *g) {
    const sward_gltf_item *scene = sward_gltf_follow(g, g->root, "scene", SWARD_GLTF_SCENES);
    return scene || !g->lists[SWARD_GLTF_SCENES].count ? scene : g->lists[SWARD_GLTF_SCENES].items;
}

static void show_roots(sward_gltf *g, sward_gltf_nodes *nodes) {
    const sward_gltf_item *scene = sward_gltf_shown_scene(g);
    for (uint32_t i = 0; !scene && i < nodes->count; i++)
        nodes->items[i].is_shown = true;
    for (sward_gltf_value at = scene ? sward_gltf_first(g, scene->json, "nodes") : NULL; at;
         at = sward_json_next(at)) {
        const sward_gltf_item *root = sward_gltf_as_item(g, at, SWARD_GLTF_NODES);
        if (root)
            nodes->items[root->index].is_shown = true;
    }
}

bool sward_gltf_read_nodes(sward_gltf *g, sward_gltf_nodes *nodes) {
    *nodes = (sward_gltf_nodes){.count = g->lists[SWARD_GLTF_NODES].count};
    if (nodes->count > SWARD_MODEL_MAX_NODES)
        return SWARD_GLTF_FAIL(g, json_of(g, SWARD_MODEL_MAX_NODES), "there are over %d nodes",
                               SWARD_MODEL_MAX_NODES);
    nodes->items = sward_gltf_alloc(g, g->root, nodes->count, sizeof *nodes->items);
    nodes->order = sward_gltf_alloc(g, g->root, nodes->count, sizeof *nodes->order);
    if (!nodes->items || !nodes->order)
        return false;
    find_parents(g, nodes);
    sort_parents_first(g, nodes);
    find_samplers(g, nodes);
    show_roots(g, nodes);
    for (uint32_t i = 0; !g->failed && i < nodes->count; i++) {
        sward_gltf_node *node = &nodes->items[nodes->order[i]];
        node->world = node->local = read_local(g, node, json_of(g, nodes->order[i]));
        if (node->parent != SWARD_NONE) {
            node->world = sward_transform_product(&nodes->items[node->parent].world, &node->local);
            node->is_shown |= nodes->items[node->parent].is_shown;
        }
    }
    return !g->failed;
}

static bool make_weights(sward_gltf *g, sward_gltf_value json, uint32_t count,
                         sward_gltf_pose *pose) {
    pose->weights = sward_gltf_alloc(g, json, count, sizeof *pose->weights);
    pose->weight_count = pose->weights ? count : 0;
    return pose->weights != NULL;
}

void sward_gltf_read_weights(sward_gltf *g, sward_gltf_value json, sward_gltf_value sampler,
                             sward_gltf_pose *pose) {
    sward_gltf_value list = sward_gltf_member(g, json, "weights", SWARD_JSON_LIST);
    first_key key;
    if (find_first_key(g, sampler, 1, &key) && make_weights(g, sampler, key.count, pose))
        for (uint32_t i = 0; i < key.count; i++)
            sward_gltf_get_floats(&key.values, key.first + i, &pose->weights[i]);
    else if (list && make_weights(g, list, list->count, pose))
        sward_gltf_numbers(g, json, "weights", pose->weights, list->count);
}

void sward_gltf_read_joints(sward_gltf *g, const sward_gltf_nodes *nodes, sward_gltf_value skin,
                            const sward_transform *to_mesh, sward_gltf_pose *pose) {
    sward_gltf_require(g, skin, "joints");
    sward_gltf_value list = sward_gltf_member(g, skin, "joints", SWARD_JSON_LIST);
    if (!list)
        return;
    sward_gltf_accessor binds;
    const bool has_binds =
        sward_gltf_open_accessor(g, skin, "inverseBindMatrices", 16, 16, &binds) &&
        sward_gltf_holds_enough(g, &binds, list->count);
    pose->joints = sward_gltf_alloc(g, list, list->count, sizeof *pose->joints);
    for (sward_gltf_value at = sward_json_first(list); at && pose->joints;
         at = sward_json_next(at)) {
        const sward_gltf_item *node = sward_gltf_as_item(g, at, SWARD_GLTF_NODES);
        if (!node)
            return;
        sward_transform joint = sward_transform_product(to_mesh, &nodes->items[node->index].world);
        if (has_binds) {
            float matrix[16];
            sward_gltf_get_floats(&binds, pose->joint_count, matrix);
            const sward_transform bind = sward_transform_of(matrix);
            joint = sward_transform_product(&joint, &bind);
        }
        pose->joints[pose->joint_count++] = joint;
    }
}
