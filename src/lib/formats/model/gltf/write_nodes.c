/* The model's nodes keep their indices. More follow them where glTF needs two for one: a parent for
 * half of a sheared transform, or a child for a second camera or light. */
#include <float.h>

#include "lib/base/decompose.h"
#include "lib/formats/model/gltf/numbers.h"
#include "lib/formats/model/gltf/writer.h"

typedef struct node {
    const char *name;
    uint32_t parent, mesh, camera, light;
    uint32_t first_child, next_sibling;
    sward_transform local;
    const char *extras;
} node;

/* Its room is reserved. */
typedef struct tree {
    node *items;
    uint32_t count;
} tree;

static node *add_node(tree *t, const char *name, uint32_t parent) {
    t->items[t->count] = (node){name,       parent,     SWARD_NONE, SWARD_NONE,
                                SWARD_NONE, SWARD_NONE, SWARD_NONE, .local = SWARD_IDENTITY};
    return &t->items[t->count++];
}

static void build_tree(const sward_gltf_writer *w, tree *t) {
    const sward_model *model = w->model;
    for (size_t i = 0; i < model->nodes.count; i++) {
        const sward_model_node *own = &model->nodes.items[i];
        node *n = add_node(t, own->name, own->parent);
        n->mesh = own->mesh == SWARD_NONE ? SWARD_NONE : w->meshes.items[own->mesh];
        n->local = own->local;
        n->extras = own->extras;
    }
    for (size_t i = 0; i < model->nodes.count; i++) {
        node *n = &t->items[i];
        sward_transform outer;
        sward_transform inner;
        if (sward_transform_unshear(&n->local, &outer, &inner)) {
            add_node(t, "shear", n->parent)->local = outer;
            n->parent = t->count - 1;
            n->local = inner;
        }
    }
    for (uint32_t i = 0; i < model->cameras.count; i++) {
        const sward_camera *camera = &model->cameras.items[i];
        node *n = &t->items[camera->node];
        (n->camera == SWARD_NONE ? n : add_node(t, camera->name, camera->node))->camera = i;
    }
    for (uint32_t i = 0; i < model->lights.count; i++) {
        const sward_light *light = &model->lights.items[i];
        node *n = &t->items[light->node];
        (n->light == SWARD_NONE ? n : add_node(t, light->name, light->node))->light = i;
    }
    for (uint32_t i = t->count; i--;) {
        node *n = &t->items[i];
        if (n->parent != SWARD_NONE) {
            n->next_sibling = t->items[n->parent].first_child;
            t->items[n->parent].first_child = i;
        }
    }
}

static void write_unless(sward_buffer *out, const char *key, sward_vec3 v, float usual) {
    if (v.x != usual || v.y != usual || v.z != usual)
        sward_glb_numbers(out, key, (float[3]){v.x, v.y, v.z}, 3);
}

static void write_node(sward_glb *glb, const tree *t, const node *n) {
    sward_buffer *out = sward_glb_next_named(glb, SWARD_GLB_NODES, n->name);
    const sward_placement placement = sward_transform_decompose(&n->local);
    write_unless(out, "translation", placement.move, 0);
    if (sward_vec3_length(sward_vec3_of(placement.turn)) > 0)
        sward_glb_numbers(out, "rotation", placement.turn, 4);
    write_unless(out, "scale", placement.scale, 1);
    for (uint32_t i = n->first_child; i != SWARD_NONE; i = t->items[i].next_sibling)
        sward_buffer_format(out, "%s%lu%s", i == n->first_child ? ",\"children\":[" : ",",
                            (unsigned long)i, t->items[i].next_sibling == SWARD_NONE ? "]" : "");
    if (n->mesh != SWARD_NONE)
        sward_buffer_format(out, ",\"mesh\":%lu", (unsigned long)n->mesh);
    if (n->camera != SWARD_NONE)
        sward_buffer_format(out, ",\"camera\":%lu", (unsigned long)n->camera);
    if (n->light != SWARD_NONE)
        sward_buffer_format(out, ",\"extensions\":{\"KHR_lights_punctual\":{\"light\":%lu}}",
                            (unsigned long)n->light);
    sward_glb_extras(out, n->extras);
    sward_buffer_text(out, "}");
}

/* glTF wants a near plane for a perspective view, and a far one for an orthographic view. */
static void write_camera(sward_glb *glb, const sward_camera *camera) {
    static const float usual_near = 0.01F;
    static const float usual_depth = 1e4F;
    sward_buffer *out = sward_glb_next_named(glb, SWARD_GLB_CAMERAS, camera->name);
    const bool is_flat = camera->fov <= 0;
    const char *kind = is_flat ? "orthographic" : "perspective";
    const float near = camera->near > 0 ? camera->near : is_flat ? 0 : usual_near;
    sward_buffer_format(out, ",\"type\":\"%s\",\"%s\":{", kind, kind);
    if (is_flat) {
        sward_glb_number(out, "xmag",
                         camera->half_width > 0 ? camera->half_width : camera->half_height);
        sward_glb_number(out, "ymag", camera->half_height);
    } else {
        sward_glb_number(out, "yfov", camera->fov);
        if (camera->aspect > 0)
            sward_glb_number(out, "aspectRatio", camera->aspect);
    }
    sward_glb_number(out, "znear", near);
    if (camera->far > near || is_flat)
        sward_glb_number(out, "zfar", camera->far > near ? camera->far : 2 * near + usual_depth);
    sward_glb_extras(out, camera->lens_extras);
    sward_buffer_text(out, "}");
    sward_glb_extras(out, camera->extras);
    sward_buffer_text(out, "}");
}

/* glTF wants a colour of at most 1, and a cone within a hemisphere that is not quite hard. */
static void write_light(sward_glb *glb, const sward_light *light) {
    static const char *const kinds[] = {SWARD_GLTF_LIGHT_KINDS};
    static const float least_angle = 1e-4F;
    sward_buffer *out = sward_glb_next_named(glb, SWARD_GLB_LIGHTS, light->name);
    const float *own = light->colour;
    const float excess = fmaxf(fmaxf(own[0], own[1]), fmaxf(own[2], 1));
    float colour[3];
    for (size_t c = 0; c < 3; c++)
        colour[c] = fmaxf(own[c] / excess, 0);
    sward_buffer_format(out, ",\"type\":\"%s\"", kinds[light->kind]);
    sward_glb_numbers(out, "color", colour, 3);
    sward_glb_number(out, "intensity", sward_clampf(light->strength * excess, 0, FLT_MAX));
    if (light->range > 0 && light->kind != SWARD_SUN)
        sward_glb_number(out, "range", light->range);
    sward_glb_extras(out, light->extras);
    if (light->kind == SWARD_SPOT) {
        const float outer =
            sward_clampf(light->outer, least_angle, (float)(SWARD_PI / 2) - least_angle);
        sward_buffer_text(out, ",\"spot\":{");
        sward_glb_number(out, "innerConeAngle", sward_clampf(light->inner, 0, outer - least_angle));
        sward_glb_number(out, "outerConeAngle", outer);
        sward_glb_extras(out, light->cone_extras);
        sward_buffer_text(out, "}");
    }
    sward_buffer_text(out, "}");
}

void sward_gltf_write_nodes(sward_gltf_writer *w) {
    const sward_model *model = w->model;
    const size_t most = 2 * model->nodes.count + model->cameras.count + model->lights.count;
    tree t = {sward_alloc(most, sizeof *t.items), 0};
    if (!t.items) {
        w->glb.lists[SWARD_GLB_NODES].failed = true;
        return;
    }
    build_tree(w, &t);
    for (uint32_t i = 0; i < t.count; i++) {
        write_node(&w->glb, &t, &t.items[i]);
        if (t.items[i].parent == SWARD_NONE)
            sward_buffer_format(sward_glb_next(&w->glb, SWARD_GLB_ROOTS), "%lu", (unsigned long)i);
    }
    for (size_t i = 0; i < model->cameras.count; i++)
        write_camera(&w->glb, &model->cameras.items[i]);
    for (size_t i = 0; i < model->lights.count; i++)
        write_light(&w->glb, &model->lights.items[i]);
    sward_free(t.items);
}
