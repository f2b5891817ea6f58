/* A POD scene as a model. Its materials belong to nodes and ours to meshes, so one of its meshes
 * becomes one of ours for each material that it is used with. */
#include <stdlib.h>

#include "lib/base/limits.h"
#include "lib/formats/model/pod/pod.h"
#include "lib/formats/model/pod/reader.h"

typedef struct instance {
    uint32_t mesh, material, node;
} instance;

static bool list_objects(pod_file *file, pod_tag tag, pod_tag count_tag, const char *plural,
                         pod_list *list) {
    size_t found = 0;
    for (sward_cursor children = file->scene.content; sward_pod_next(&children, tag).tag;)
        found++;
    const uint32_t claimed = sward_pod_whole(file, &file->scene, count_tag, 0);
    const pod_element claim = sward_pod_find(&file->scene, count_tag);
    if (claimed != found)
        return POD_REFUSE(file, claim.tag ? claim.at : file->scene.at,
                          "the scene claims %lu %s, but has %zu", (unsigned long)claimed, plural,
                          found);
    if (found > SWARD_MODEL_MAX_NODES)
        return POD_REFUSE(file, claim.at, "there are over %d %s", SWARD_MODEL_MAX_NODES, plural);
    list->items = sward_alloc(found, sizeof *list->items);
    if (!list->items)
        return POD_FAIL_MEMORY(file);
    for (sward_cursor children = file->scene.content; list->count < found;)
        list->items[list->count++] = sward_pod_next(&children, tag);
    return !file->failed;
}

static bool list_scene(pod_reader *r) {
    pod_file *f = &r->file;
    return list_objects(f, POD_CAMERA, POD_CAMERA_COUNT, "cameras", &r->cameras) &&
           list_objects(f, POD_LIGHT, POD_LIGHT_COUNT, "lights", &r->lights) &&
           list_objects(f, POD_MESH, POD_MESH_COUNT, "meshes", &r->meshes) &&
           list_objects(f, POD_NODE, POD_NODE_COUNT, "nodes", &r->nodes) &&
           list_objects(f, POD_TEXTURE, POD_TEXTURE_COUNT, "textures", &r->textures) &&
           list_objects(f, POD_MATERIAL, POD_MATERIAL_COUNT, "materials", &r->materials);
}

static int compare_instances(const void *a, const void *b) {
    const instance *x = a;
    const instance *y = b;
    if (x->mesh != y->mesh)
        return x->mesh < y->mesh ? -1 : 1;
    if (x->material != y->material)
        return x->material < y->material ? -1 : 1;
    return (x->node > y->node) - (x->node < y->node);
}

static bool list_instances(pod_reader *r, instance *instances, uint32_t count) {
    for (uint32_t i = 0; i < count; i++) {
        /* Old exporters name material 0 when there are none. */
        const uint32_t material =
            sward_pod_whole(&r->file, &r->nodes.items[i], POD_NODE_MATERIAL, SWARD_NONE);
        instances[i] = (instance){sward_pod_read_object(r, i, &r->meshes, "mesh"),
                                  material < r->materials.count ? material : SWARD_NONE, i};
    }
    qsort(instances, count, sizeof *instances, compare_instances);
    return !r->file.failed;
}

static bool shares_mesh(const instance *instances, uint32_t i) {
    return i && instances[i].mesh == instances[i - 1].mesh &&
           instances[i].material == instances[i - 1].material;
}

/* A small file could otherwise ask for a large mesh once in each of many materials. */
static bool check_copies(pod_reader *r, const instance *instances, uint32_t count) {
    uint64_t copied = 0;
    for (uint32_t i = 1; i < count; i++) {
        const pod_element *mesh = &r->meshes.items[instances[i].mesh];
        if (instances[i].mesh == instances[i - 1].mesh && !shares_mesh(instances, i))
            copied += sward_cursor_left(&mesh->content);
        if (copied > SWARD_MAX_COPIED_BYTES)
            return POD_REFUSE(
                &r->file, mesh->at,
                "this mesh is used with too many materials: its copies come to over %d bytes",
                SWARD_MAX_COPIED_BYTES);
    }
    return true;
}

/* SWARD_NONE if it is empty, or the file fails. */
static uint32_t add_mesh(pod_reader *r, const instance *first) {
    const pod_element *element = &r->meshes.items[first->mesh];
    const bool flips_v =
        first->material == SWARD_NONE ? !r->v_is_down : r->materials_flip_v[first->material];
    const char *name = sward_pod_text(&r->file, element, POD_OWN_NAME);
    sward_primitive p;
    if (!sward_pod_read_mesh(&r->file, element, flips_v, &p) || !p.index_count)
        return SWARD_NONE;
    p.material = first->material;
    const sward_model_node *node = &r->model->nodes.items[r->node_places[first->node]];
    const uint32_t mesh = sward_model_add_mesh(r->model, name[0] ? name : node->name, &p);
    if (mesh == SWARD_NONE)
        (void)POD_FAIL_MEMORY(&r->file);
    return mesh;
}

static bool read_instances(pod_reader *r, uint32_t count) {
    instance *instances = sward_alloc(count, sizeof *instances);
    if (!instances)
        return POD_FAIL_MEMORY(&r->file);
    if (list_instances(r, instances, count) && check_copies(r, instances, count)) {
        uint32_t mesh = SWARD_NONE;
        for (uint32_t i = 0; i < count && !r->file.failed; i++) {
            if (!shares_mesh(instances, i))
                mesh = add_mesh(r, &instances[i]);
            r->model->nodes.items[r->node_places[instances[i].node]].mesh = mesh;
        }
    }
    sward_free(instances);
    return !r->file.failed;
}

static bool read_scene(pod_reader *r) {
    pod_file *file = &r->file;
    const uint32_t mesh_nodes = sward_pod_whole(file, &file->scene, POD_MESH_NODE_COUNT, 0);
    r->v_is_down = sward_pod_whole(file, &file->scene, POD_OWN_V_IS_DOWN, 0);
    if (!list_scene(r))
        return false;
    if ((uint64_t)mesh_nodes + r->lights.count + r->cameras.count > r->nodes.count)
        return POD_REFUSE(
            file, sward_pod_find(&file->scene, POD_MESH_NODE_COUNT).at,
            "%lu mesh nodes, the lights and the cameras need more than the scene's %lu nodes",
            (unsigned long)mesh_nodes, (unsigned long)r->nodes.count);
    return sward_pod_read_nodes(r) && sward_pod_read_lights_and_cameras(r, mesh_nodes) &&
           sward_pod_read_materials(r) && read_instances(r, mesh_nodes);
}

/* Of a child, whose bytes need not make sense, since it is not read. `unset` is its usual word. */
static bool is_set(const pod_element *parent, pod_tag tag, uint32_t unset) {
    sward_cursor words = sward_pod_find(parent, tag).content;
    while (sward_cursor_left(&words) >= POD_WORD)
        if (sward_cursor_u32(&words) != unset)
            return true;
    return false;
}

static void list_material_losses(const pod_reader *r, const pod_element *material) {
    static const pod_tag unread[] = {POD_AMBIENT_TEXTURE,        POD_SPECULAR_COLOUR_TEXTURE,
                                     POD_SPECULAR_LEVEL_TEXTURE, POD_GLOSS_TEXTURE,
                                     POD_REFLECTION_TEXTURE,     POD_REFRACTION_TEXTURE};
    static const char *const nouns[] = {"ambient", "specular",   "specular",
                                        "gloss",   "reflection", "refraction"};
    sward_losses *losses = &r->model->left_out;
    for (size_t i = 0; i < SWARD_COUNT(unread); i++) {
        sward_cursor index = sward_pod_find(material, unread[i]).content;
        if (sward_cursor_u32(&index) < r->textures.count && !index.overran)
            sward_losses_add(losses, "%s maps", nouns[i]);
    }
    sward_losses_add_if(losses, is_set(material, POD_EFFECT_FILE, 0), "effect files");
    sward_losses_add_if(losses, is_set(material, POD_MATERIAL_USER_DATA, 0), "user data");
}

static void list_losses(const pod_reader *r) {
    sward_losses *losses = &r->model->left_out;
    const pod_element *scene = &r->file.scene;
    for (const pod_element *node = r->nodes.items; node < SWARD_END(r->nodes); node++) {
        sward_losses_add_if(losses, is_set(node, POD_ANIMATED, 0), "animations");
        sward_losses_add_if(losses, is_set(node, POD_NODE_USER_DATA, 0), "user data");
    }
    for (uint32_t i = 0; i < r->meshes.count; i++) {
        const pod_element bones = sward_pod_find(&r->meshes.items[i], POD_BONE_INDEX_DATA);
        sward_losses_add_if(losses, is_set(&bones, POD_DATA_COMPONENTS, 0), "skins");
        sward_cursor count = sward_pod_find(&r->meshes.items[i], POD_UV_SET_COUNT).content;
        sward_losses_add_if(losses, sward_cursor_u32(&count) > SWARD_UV_SETS,
                            "UV sets after the fourth");
    }
    for (uint32_t i = 0; i < r->materials.count; i++)
        list_material_losses(r, &r->materials.items[i]);
    for (uint32_t i = 0; i < r->cameras.count; i++) {
        const sward_cursor fovs = sward_pod_find(&r->cameras.items[i], POD_FOVS).content;
        sward_losses_add_if(losses, sward_cursor_left(&fovs) > POD_WORD, "animations");
    }
    for (uint32_t i = 0; i < r->lights.count; i++)
        sward_losses_add_if(losses, is_set(&r->lights.items[i], POD_LINEAR_ATTENUATION, 0),
                            "the attenuation of lights");
    sward_losses_add_if(losses, is_set(scene, POD_AMBIENT_LIGHT, 0), "ambient light");
    sward_losses_add_if(losses, is_set(scene, POD_BACKGROUND, 0), "the background colour");
    sward_losses_add_if(losses, is_set(scene, POD_SCENE_USER_DATA, 0), "user data");
}

bool sward_pod_read(const void *data, size_t size, const sward_model_host *host, sward_model *model,
                    sward_error *error) {
    *model = (sward_model){0};
    pod_reader r = {.host = host, .model = model};
    bool read = sward_pod_open(data, size, error, &r.file) && read_scene(&r);
    if (read)
        list_losses(&r);
    read = read && sward_model_finish(model, error);
    sward_free(r.cameras.items);
    sward_free(r.lights.items);
    sward_free(r.meshes.items);
    sward_free(r.nodes.items);
    sward_free(r.textures.items);
    sward_free(r.materials.items);
    sward_free(r.materials_flip_v);
    sward_free(r.node_places);
    sward_free(r.nodes_have_children);
    if (!read)
        sward_model_destroy(model);
    return read;
}
