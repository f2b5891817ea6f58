#include "lib/formats/model/gltf/scene.h"

#include "lib/formats/model/gltf/meshes.h"
#include "lib/formats/model/gltf/nodes.h"
#include "lib/formats/model/gltf/numbers.h"

static float read_size(sward_gltf *g, sward_gltf_value json, const char *key) {
    sward_gltf_require(g, json, key);
    const float size = fabsf(sward_gltf_number(g, json, key, 1));
    if (size == 0)
        sward_gltf_blame(g, json, "'%s' cannot be 0", key);
    return size;
}

static void add_camera(sward_gltf *g, sward_gltf_item *item, uint32_t node) {
    static const char *const kinds[] = {"perspective", "orthographic", NULL};
    static const float widest = 3.1F;
    const uint32_t kind = sward_gltf_choice(g, item->json, "type", kinds);
    sward_gltf_require(g, item->json, kinds[kind]);
    sward_gltf_value lens = sward_gltf_object(g, item->json, kinds[kind]);
    sward_camera camera = {.name = sward_gltf_name(g, item, "camera"), .node = node};
    if (kind == 0) {
        camera.fov = fminf(read_size(g, lens, "yfov"), widest);
        camera.aspect = sward_gltf_number(g, lens, "aspectRatio", 0);
    } else {
        camera.half_height = read_size(g, lens, "ymag");
        camera.half_width = fabsf(sward_gltf_number(g, lens, "xmag", 0));
    }
    camera.extras = sward_gltf_extras(g, item->json);
    camera.lens_extras = sward_gltf_extras(g, lens);
    camera.near = fmaxf(sward_gltf_number(g, lens, "znear", 0), 0);
    camera.far = fmaxf(sward_gltf_number(g, lens, "zfar", 0), 0);
    item->made = (uint32_t)g->model->cameras.count;
    if (!SWARD_PUSH(g->model->cameras, camera))
        sward_gltf_blame(g, NULL, "out of memory");
}

/* A lamp's candelas over the square of the distance are lux, which is a sun's unit. */
static void add_light(sward_gltf *g, sward_gltf_item *item, uint32_t node) {
    static const char *const kinds[] = {SWARD_GLTF_LIGHT_KINDS};
    sward_light light = {
        .name = sward_gltf_name(g, item, "light"), .node = node, .colour = {1, 1, 1}};
    sward_gltf_require(g, item->json, "type");
    light.kind = (sward_light_kind)sward_gltf_choice(g, item->json, "type", kinds);
    light.strength = fmaxf(sward_gltf_number(g, item->json, "intensity", 1), 0);
    sward_gltf_numbers(g, item->json, "color", light.colour, 3);
    light.range = sward_gltf_number(g, item->json, "range", 0);
    light.extras = sward_gltf_extras(g, item->json);
    if (light.kind == SWARD_SPOT) {
        sward_gltf_value cone = sward_gltf_object(g, item->json, "spot");
        light.cone_extras = sward_gltf_extras(g, cone);
        light.inner = sward_gltf_number(g, cone, "innerConeAngle", 0);
        light.outer = sward_gltf_number(g, cone, "outerConeAngle", (float)(SWARD_PI / 4));
        light.outer = sward_clampf(light.outer, 0, (float)(SWARD_PI / 2));
        light.inner = sward_clampf(light.inner, 0, light.outer);
    }
    item->made = (uint32_t)g->model->lights.count;
    if (!SWARD_PUSH(g->model->lights, light))
        sward_gltf_blame(g, NULL, "out of memory");
}

static bool push_node(sward_gltf *g, const sward_model_node *node) {
    return SWARD_PUSH(g->model->nodes, *node) || SWARD_GLTF_FAIL_MEMORY(g);
}

/* Only its joints place a skinned mesh, so the pose undoes its node's transform. Where that cannot
 * be undone, a new root holds the mesh. */
static uint32_t find_skin_holder(sward_gltf *g, const sward_gltf_item *item,
                                 const sward_transform *world, sward_transform *to_mesh) {
    if (sward_transform_invert(world, to_mesh))
        return item->made;
    const sward_model_node root = {sward_gltf_name(g, item, "node"), SWARD_NONE, SWARD_NONE,
                                   .local = SWARD_IDENTITY};
    *to_mesh = SWARD_IDENTITY;
    push_node(g, &root);
    return (uint32_t)g->model->nodes.count - 1;
}

/* Gives the node a child for each instance, and returns the first. With none it returns the node.
 */
static uint32_t add_copies(sward_gltf *g, sward_gltf_value json, uint32_t holder, uint32_t mesh) {
    static const char *const keys[] = {"TRANSLATION", "ROTATION", "SCALE"};
    sward_gltf_value attributes = sward_gltf_object(
        g, sward_gltf_extension(g, json, "EXT_mesh_gpu_instancing"), "attributes");
    sward_gltf_accessor parts[SWARD_COUNT(keys)] = {0};
    uint32_t count = 0;
    for (size_t k = 0; k < SWARD_COUNT(keys); k++) {
        const uint32_t width = k == SWARD_GLTF_ROTATION ? 4 : 3;
        if (sward_gltf_open_accessor(g, attributes, keys[k], width, width, &parts[k]) &&
            sward_gltf_holds_enough(g, &parts[k], count))
            count = count ? count : parts[k].count;
    }
    const uint32_t first = (uint32_t)g->model->nodes.count;
    if (count && (uint64_t)first + count > SWARD_MODEL_MAX_NODES)
        sward_gltf_blame(g, attributes, "there are over %d nodes, counting every instance",
                         SWARD_MODEL_MAX_NODES);
    for (uint32_t i = 0; !g->failed && i < count; i++) {
        float values[SWARD_COUNT(keys)][4] = {{0, 0, 0}, {0, 0, 0, 1}, {1, 1, 1}};
        for (size_t k = 0; k < SWARD_COUNT(keys); k++)
            if (parts[k].count)
                sward_gltf_get_floats(&parts[k], i, values[k]);
        push_node(g, &(sward_model_node){g->model->nodes.items[holder].name, holder, mesh,
                                         .local = sward_transform_compose(
                                             sward_vec3_of(values[SWARD_GLTF_TRANSLATION]),
                                             values[SWARD_GLTF_ROTATION],
                                             sward_vec3_of(values[SWARD_GLTF_SCALE]))});
    }
    return count && !g->failed ? first : holder;
}

static void add_instance(sward_gltf *g, const sward_gltf_nodes *nodes, const sward_gltf_item *item,
                         sward_gltf_item *mesh) {
    const sward_gltf_node *node = &nodes->items[item->index];
    const sward_gltf_item *skin = sward_gltf_follow(g, item->json, "skin", SWARD_GLTF_SKINS);
    uint32_t holder = item->made;
    sward_gltf_pose pose = {0};
    sward_gltf_read_weights(g, item->json, node->samplers[SWARD_GLTF_WEIGHTS], &pose);
    const bool is_shared = !pose.weights && !skin;
    if (!pose.weights)
        sward_gltf_read_weights(g, mesh->json, NULL, &pose);
    if (skin) {
        sward_transform to_mesh;
        holder = find_skin_holder(g, item, &node->world, &to_mesh);
        sward_gltf_read_joints(g, nodes, skin->json, &to_mesh, &pose);
    }
    if (is_shared && mesh->made == SWARD_NONE)
        mesh->made = sward_gltf_add_mesh(g, mesh, &pose);
    const uint32_t made = is_shared ? mesh->made : sward_gltf_add_mesh(g, mesh, &pose);
    holder = add_copies(g, item->json, holder, made);
    g->model->nodes.items[holder].mesh = made;
    if (made != SWARD_NONE &&
        !SWARD_PUSH(g->instances, (sward_gltf_instance){item->index, mesh->index, holder,
                                                        g->model->meshes.items[made].first}))
        sward_gltf_blame(g, NULL, "out of memory");
    sward_free(pose.weights);
    sward_free(pose.joints);
}

static void add_node(sward_gltf *g, const sward_gltf_nodes *nodes, uint32_t index) {
    sward_gltf_item *items = g->lists[SWARD_GLTF_NODES].items;
    sward_gltf_item *item = &items[index];
    const sward_gltf_node *node = &nodes->items[index];
    const uint32_t parent = node->parent == SWARD_NONE ? SWARD_NONE : items[node->parent].made;
    const sward_model_node made = {sward_gltf_name(g, item, "node"),
                                   parent,
                                   SWARD_NONE,
                                   parent == SWARD_NONE ? node->world : node->local,
                                   node->world,
                                   sward_gltf_extras(g, item->json)};
    item->made = (uint32_t)g->model->nodes.count;
    if (!push_node(g, &made))
        return;
    sward_gltf_item *mesh = sward_gltf_follow(g, item->json, "mesh", SWARD_GLTF_MESHES);
    sward_gltf_item *camera = sward_gltf_follow(g, item->json, "camera", SWARD_GLTF_CAMERAS);
    sward_gltf_item *light = sward_gltf_follow(
        g, sward_gltf_extension(g, item->json, "KHR_lights_punctual"), "light", SWARD_GLTF_LIGHTS);
    if (mesh)
        add_instance(g, nodes, item, mesh);
    if (camera)
        add_camera(g, camera, item->made);
    if (light)
        add_light(g, light, item->made);
}

static void read_notes(sward_gltf *g) {
    sward_model *model = g->model;
    sward_gltf_value asset = sward_gltf_object(g, g->root, "asset");
    const char *copyright =
        sward_json_text(&g->tree, sward_json_member(&g->tree, asset, "copyright"));
    model->copyright = copyright[0] ? sward_model_string(model, copyright) : NULL;
    model->extras = sward_gltf_extras(g, g->root);
    model->asset_extras = sward_gltf_extras(g, asset);
    model->scene = sward_gltf_label(g, sward_gltf_shown_scene(g));
}

bool sward_gltf_read_scene(sward_gltf *g) {
    read_notes(g);
    sward_gltf_nodes nodes;
    if (sward_gltf_read_nodes(g, &nodes))
        for (uint32_t i = 0; !g->failed && i < nodes.count; i++)
            if (nodes.items[nodes.order[i]].is_shown)
                add_node(g, &nodes, nodes.order[i]);
    sward_free(nodes.items);
    sward_free(nodes.order);
    return !g->failed;
}
