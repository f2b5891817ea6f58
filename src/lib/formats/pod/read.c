/* A POD scene as a model. Its materials belong to nodes and ours to meshes, so one of its meshes
 * becomes one of ours for each material that it is used with. */
#include <stdlib.h>

#include "lib/base/limits.h"
#include "lib/formats/pod/pod.h"
#include "lib/formats/pod/reader.h"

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
    const char *name = sward_pod_text(&r->file, element, POD_OWN_MESH_NAME);
    sward_primitive p;
    if (!sward_pod_read_mesh(&r->file, element, flips_v, &p) || !p.index_count)
        return SWARD_NONE;
    p.material = first->material;
    const sward_model_node *node = &r->model->nodes.items[r->node_places[first->node]];
    const uint32_t mesh = sward_model_add_mesh(r->model, name[0] ? name : node->name.text, &p);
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

bool sward_pod_read(const void *data, size_t size, const sward_model_host *host, sward_model *model,
                    sward_error *error) {
    *model = (sward_model){0};
    pod_reader r = {.host = host, .model = model};
    const bool read = sward_pod_open(data, size, error, &r.file) && read_scene(&r) &&
                      sward_model_finish(model, error);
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
