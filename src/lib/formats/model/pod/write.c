/* A model as a POD scene. A node's kind is its place in the list: first those with a mesh, then the
 * lights', the cameras', and the rest. A node of ours whose mesh makes one POD mesh is a mesh node;
 * one whose mesh makes several is their parent. */
#include <float.h>

#include "lib/formats/model/pod/conventions.h"
#include "lib/formats/model/pod/writer.h"

/* What other readers get for a camera whose view has no end. */
#define FAR_OVER_NEAR 1e5F

/* The POD meshes that one of ours made. */
typedef struct run {
    bool is_used;
    uint32_t first, count;
} run;

/* What becomes of one of our nodes. */
typedef struct seat {
    uint32_t burdens; /* its children, its lights and cameras, and its mesh */
    bool is_aimed;    /* its one burden is a light or a camera, whose node it becomes */
    uint32_t place;   /* in the file */
} seat;

typedef struct writer {
    const sward_model *model;
    const sward_pod_options *options;
    sward_buffer *out;
    sward_buffer meshes;             /* they follow their count, which is known only afterwards */
    SWARD_ARRAY(uint32_t) materials; /* by POD mesh */
    run *runs;                       /* by mesh of the model */
    seat *seats;                     /* by node of the model */
    size_t mesh_node_count, node_count;
} writer;

static bool make_meshes(writer *w) {
    const sward_model *model = w->model;
    for (size_t i = 0; i < model->nodes.count; i++)
        if (model->nodes.items[i].mesh != SWARD_NONE)
            w->runs[model->nodes.items[i].mesh].is_used = true;
    for (size_t i = 0; i < model->meshes.count; i++) {
        const sward_mesh *mesh = &model->meshes.items[i];
        w->runs[i].first = (uint32_t)w->materials.count;
        for (uint32_t k = 0; w->runs[i].is_used && k < mesh->count; k++) {
            const sward_primitive *p = &model->primitives.items[mesh->first + k];
            const uint32_t made = sward_pod_write_meshes(p, &model->materials.items[p->material],
                                                         mesh->name, w->options, &w->meshes);
            if (made == SWARD_NONE || !SWARD_RESERVE(w->materials, w->materials.count + made))
                return false;
            for (uint32_t part = 0; part < made; part++)
                w->materials.items[w->materials.count++] = p->material;
            w->runs[i].count += made;
        }
    }
    return !w->meshes.failed;
}

static run run_of(const writer *w, size_t node) {
    const uint32_t mesh = w->model->nodes.items[node].mesh;
    return mesh == SWARD_NONE ? (run){0} : w->runs[mesh];
}

static bool is_helper(const writer *w, size_t node) {
    return run_of(w, node).count != 1 && !w->seats[node].is_aimed;
}

/* The node of a light or, counting on, of a camera. */
static uint32_t holder_of(const sward_model *model, size_t i) {
    return i < model->lights.count ? model->lights.items[i].node
                                   : model->cameras.items[i - model->lights.count].node;
}

static void place_nodes(writer *w) {
    const sward_model *model = w->model;
    const size_t held = model->lights.count + model->cameras.count;
    for (size_t i = 0; i < model->nodes.count; i++) {
        w->seats[i].place = (uint32_t)w->mesh_node_count;
        w->mesh_node_count += run_of(w, i).count;
        w->seats[i].burdens += run_of(w, i).count > 0;
        if (model->nodes.items[i].parent != SWARD_NONE)
            w->seats[model->nodes.items[i].parent].burdens++;
    }
    for (size_t i = 0; i < held; i++)
        w->seats[holder_of(model, i)].burdens++;
    for (size_t i = 0; i < held; i++)
        w->seats[holder_of(model, i)].is_aimed = w->seats[holder_of(model, i)].burdens == 1;
    w->node_count = w->mesh_node_count + held;
    for (size_t i = 0; i < model->nodes.count; i++)
        if (is_helper(w, i))
            w->seats[i].place = (uint32_t)w->node_count++;
}

/* `object` counts among the meshes, lights or cameras, and `parent` among the model's nodes. */
typedef struct pod_node {
    const char *name;
    uint32_t object, material, parent;
    sward_transform local;
} pod_node;

static void put_node(const writer *w, pod_node node) {
    sward_pod_begin(w->out, POD_NODE, 0);
    sward_pod_put_whole(w->out, POD_OBJECT, node.object);
    sward_pod_put_text(w->out, POD_NODE_NAME, node.name);
    sward_pod_put_whole(w->out, POD_NODE_MATERIAL, node.material);
    sward_pod_put_whole(w->out, POD_PARENT,
                        node.parent == SWARD_NONE ? SWARD_NONE : w->seats[node.parent].place);
    sward_pod_put_whole(w->out, POD_ANIMATED, 0);
    sward_pod_put_matrix(w->out, POD_MATRICES, &node.local);
    sward_pod_end(w->out, POD_NODE);
}

static void put_mesh_nodes(const writer *w, uint32_t index) {
    const sward_model_node *node = &w->model->nodes.items[index];
    const run meshes = run_of(w, index);
    if (meshes.count == 1) {
        put_node(w, (pod_node){node->name, meshes.first, w->materials.items[meshes.first],
                               node->parent, node->local});
        return;
    }
    sward_buffer name = {0};
    for (uint32_t part = 0; part < meshes.count && !w->out->failed; part++) {
        const uint32_t mesh = meshes.first + part;
        name.count = 0;
        sward_buffer_format(&name, "%s-submesh%lu", node->name, (unsigned long)part);
        w->out->failed = name.failed;
        if (!name.failed)
            put_node(w,
                     (pod_node){name.items, mesh, w->materials.items[mesh], index, SWARD_IDENTITY});
    }
    sward_buffer_destroy(&name);
}

static void put_aimed_node(const writer *w, const char *name, uint32_t object, uint32_t holder) {
    const sward_model_node *node = &w->model->nodes.items[holder];
    pod_node aimed = {name, object, SWARD_NONE, holder, POD_FROM_OUR_AIM};
    if (w->seats[holder].is_aimed) {
        aimed.name = node->name[0] ? node->name : name;
        aimed.parent = node->parent;
        aimed.local = sward_transform_product(&node->local, &POD_FROM_OUR_AIM);
    }
    put_node(w, aimed);
}

static void put_nodes(const writer *w) {
    const sward_model *model = w->model;
    for (uint32_t i = 0; i < model->nodes.count; i++)
        put_mesh_nodes(w, i);
    for (uint32_t i = 0; i < model->lights.count; i++)
        put_aimed_node(w, model->lights.items[i].name, i, model->lights.items[i].node);
    for (uint32_t i = 0; i < model->cameras.count; i++)
        put_aimed_node(w, model->cameras.items[i].name, i, model->cameras.items[i].node);
    for (uint32_t i = 0; i < model->nodes.count; i++) {
        const sward_model_node *node = &model->nodes.items[i];
        if (is_helper(w, i))
            put_node(w, (pod_node){node->name, SWARD_NONE, SWARD_NONE, node->parent, node->local});
    }
}

static void put_camera(const sward_camera *camera, sward_buffer *out) {
    const float endless = fminf(fmaxf(camera->near, 1) * FAR_OVER_NEAR, FLT_MAX);
    sward_pod_begin(out, POD_CAMERA, 0);
    sward_pod_put_whole(out, POD_CAMERA_TARGET, SWARD_NONE);
    sward_pod_put_real(out, POD_FOV, camera->fov > 0 ? camera->fov : POD_USUAL_FOV);
    sward_pod_put_real(out, POD_FAR, camera->far > 0 ? camera->far : endless);
    sward_pod_put_real(out, POD_NEAR, camera->near);
    if (camera->fov == 0)
        sward_pod_put_real(out, POD_OWN_HALF_HEIGHT, camera->half_height);
    if (camera->far == 0)
        sward_pod_put_whole(out, POD_OWN_HAS_NO_FAR, 1);
    sward_pod_put_text(out, POD_OWN_NAME, camera->name);
    sward_pod_end(out, POD_CAMERA);
}

static void put_light(const sward_light *light, sward_buffer *out) {
    static const uint32_t types[] = {[SWARD_SUN] = POD_DIRECTIONAL_LIGHT,
                                     [SWARD_LAMP] = POD_POINT_LIGHT,
                                     [SWARD_SPOT] = POD_SPOT_LIGHT};
    sward_pod_begin(out, POD_LIGHT, 0);
    sward_pod_put_whole(out, POD_LIGHT_TARGET, SWARD_NONE);
    sward_pod_put_colour(out, POD_LIGHT_COLOUR, light->colour);
    sward_pod_put_whole(out, POD_LIGHT_TYPE, types[light->kind]);
    sward_pod_put_real(out, POD_OWN_STRENGTH, light->strength);
    if (light->kind == SWARD_SPOT) {
        sward_pod_put_real(out, POD_CONE_ANGLE, 2 * light->outer);
        sward_pod_put_real(out, POD_OWN_INNER_CONE, 2 * light->inner);
    }
    sward_pod_put_text(out, POD_OWN_NAME, light->name);
    sward_pod_end(out, POD_LIGHT);
}

static void put_counts(const writer *w) {
    const float black[3] = {0};
    sward_pod_put_colour(w->out, POD_BACKGROUND, black);
    sward_pod_put_colour(w->out, POD_AMBIENT_LIGHT, black);
    sward_pod_put_whole(w->out, POD_CAMERA_COUNT, (uint32_t)w->model->cameras.count);
    sward_pod_put_whole(w->out, POD_LIGHT_COUNT, (uint32_t)w->model->lights.count);
    sward_pod_put_whole(w->out, POD_MESH_COUNT, (uint32_t)w->materials.count);
    sward_pod_put_whole(w->out, POD_NODE_COUNT, (uint32_t)w->node_count);
    sward_pod_put_whole(w->out, POD_MESH_NODE_COUNT, (uint32_t)w->mesh_node_count);
    sward_pod_put_whole(w->out, POD_TEXTURE_COUNT, (uint32_t)w->options->textures.count);
    sward_pod_put_whole(w->out, POD_MATERIAL_COUNT, (uint32_t)w->model->materials.count);
    sward_pod_put_whole(w->out, POD_FRAME_COUNT, 0);
    sward_pod_put_whole(w->out, POD_SCENE_FLAGS, 0);
}

static void put_scene(const writer *w) {
    const sward_model *model = w->model;
    const sward_pod_textures *textures = &w->options->textures;
    sward_pod_begin(w->out, POD_SCENE, 0);
    put_counts(w);
    if (!w->options->flips_v)
        sward_pod_put_whole(w->out, POD_OWN_V_IS_DOWN, 1);
    for (size_t i = 0; i < model->cameras.count; i++)
        put_camera(&model->cameras.items[i], w->out);
    for (size_t i = 0; i < model->lights.count; i++)
        put_light(&model->lights.items[i], w->out);
    for (size_t i = 0; i < model->materials.count; i++)
        sward_pod_write_material(&model->materials.items[i], textures, w->out);
    sward_buffer_add(w->out, w->meshes.items, w->meshes.count);
    put_nodes(w);
    for (size_t i = 0; i < textures->count; i++) {
        sward_pod_begin(w->out, POD_TEXTURE, 0);
        sward_pod_put_text(w->out, POD_TEXTURE_NAME, textures->items[i].name);
        sward_pod_end(w->out, POD_TEXTURE);
    }
    sward_pod_end(w->out, POD_SCENE);
}

static bool write_file(writer *w, sward_error *error) {
    if (!w->runs || !w->seats || !make_meshes(w))
        return SWARD_FAIL_MEMORY(error);
    place_nodes(w);
    if (w->node_count > SWARD_MODEL_MAX_NODES)
        return SWARD_FAIL(
            error, "with one for each material of each instance, there would be over %d nodes",
            SWARD_MODEL_MAX_NODES);
    sward_pod_put_text(w->out, POD_VERSION, POD_VERSION_TEXT);
    put_scene(w);
    return !w->out->failed || SWARD_FAIL_MEMORY(error);
}

bool sward_pod_write(const sward_model *model, const sward_pod_options *options, sward_buffer *out,
                     sward_error *error) {
    writer w = {.model = model,
                .options = options,
                .out = out,
                .runs = sward_alloc(model->meshes.count, sizeof(run)),
                .seats = sward_alloc(model->nodes.count, sizeof(seat))};
    const bool written = write_file(&w, error);
    sward_buffer_destroy(&w.meshes);
    sward_free(w.materials.items);
    sward_free(w.runs);
    sward_free(w.seats);
    return written;
}

void sward_pod_list_losses(const sward_model *model, sward_losses *losses) {
    sward_losses_add_if(losses, model->copyright, "the copyright");
    sward_losses_add_if(losses, sward_model_has_extras(model), "extras");
    for (size_t i = 0; i < model->cameras.count; i++)
        sward_losses_add_if(
            losses, model->cameras.items[i].aspect > 0 || model->cameras.items[i].half_width > 0,
            "the aspect ratios of cameras");
    for (size_t i = 0; i < model->lights.count; i++)
        sward_losses_add_if(losses, model->lights.items[i].range > 0, "the ranges of lights");
    for (size_t i = 0; i < model->primitives.count; i++) {
        const sward_primitive *p = &model->primitives.items[i];
        const sward_model_material *material = &model->materials.items[p->material];
        const pod_uv_plan plan = sward_pod_plan_uvs(material);
        for (sward_map_kind kind = 0; kind < SWARD_MAPS; kind++)
            if (material->maps[kind].image != SWARD_NONE && plan.of_map[kind] == SWARD_NONE)
                sward_losses_add(losses, "%s maps", sward_map_noun(kind));
        sward_losses_add_if(losses, !sward_pod_holds_uvs(p, material), "unused UV sets");
    }
}
