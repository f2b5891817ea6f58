#include "lib/formats/godot/world_scene.h"

#include "lib/formats/godot/stex.h"
#include "lib/formats/godot/tscn.h"
#include "lib/texture/srgb.h"

#define GROUND "Ground"

typedef struct writer {
    sward_tscn scene;
    const sward_world_scene *world;
    uint32_t tile_material; /* or 0. The model's material n is resource n + 1. */
} writer;

static const sward_transform *root_of(const sward_model *model) {
    return &model->nodes.items[model->nodes.count - 1].local;
}

/* Counting from the root keeps floats fine far from the origin. */
static sward_transform from_root(const sward_model *model, const sward_model_node *node) {
    sward_transform place = SWARD_IDENTITY;
    for (; node->parent != SWARD_NONE; node = &model->nodes.items[node->parent])
        place = sward_transform_product(&node->local, &place);
    return place;
}

static const sward_primitive *primitive_of(const sward_model *model, uint32_t mesh, uint32_t n) {
    return &model->primitives.items[model->meshes.items[mesh].first + n];
}

/* Materials */

static void write_map(sward_buffer *out, const char *name, bool has_switch, const sward_map *map) {
    if (map->image == SWARD_NONE)
        return;
    if (has_switch)
        sward_buffer_format(out, "%s_enabled = true\n", name);
    sward_buffer_format(out, "%s_texture = ExtResource(%lu)\n", name,
                        (unsigned long)map->image + 1);
}

static void add_material(sward_tscn *scene, const sward_model_material *m) {
    sward_buffer *out = scene->out;
    float colour[4] = {[3] = m->colour[3]};
    for (size_t c = 0; c < 3; c++)
        colour[c] = (float)sward_srgb_encode(m->colour[c]);
    sward_tscn_resource(scene, "SpatialMaterial");
    sward_tscn_property(out, "albedo_color", "Color", colour, 4);
    sward_tscn_property(out, "roughness", "", &m->roughness, 1);
    write_map(out, "albedo", false, &m->maps[SWARD_COLOUR_MAP]);
    write_map(out, "normal", true, &m->maps[SWARD_NORMAL_MAP]);
    write_map(out, "ao", true, &m->maps[SWARD_OCCLUSION_MAP]);
    sward_buffer_text(out, "vertex_color_use_as_albedo = true\nvertex_color_is_srgb = true\n");
    sward_buffer_text(out, m->is_matte ? "metallic_specular = 0.0\n" : "");
    sward_buffer_text(out, m->is_unlit ? "flags_unshaded = true\n" : "");
    sward_buffer_text(out, m->is_double_sided ? "params_cull_mode = 2\n" : "");
    if (m->alpha_mode == SWARD_MASKED) {
        sward_buffer_text(out, "params_use_alpha_scissor = true\n");
        sward_tscn_property(out, "params_alpha_scissor_threshold", "", &m->cutoff, 1);
    }
}

static void add_materials(writer *w) {
    sward_tscn *scene = &w->scene;
    const sward_godot_tiles *tiles = &w->world->tiles;
    const unsigned long shader =
        tiles->shader ? sward_tscn_file(scene, "Shader", tiles->shader) : 0;
    if (shader) {
        sward_tscn_file(scene, "StreamTexture", tiles->atlas);
        sward_tscn_file(scene, "StreamTexture", tiles->probe);
    }
    for (size_t i = 0; i < w->world->model->materials.count; i++)
        add_material(scene, &w->world->model->materials.items[i]);
    if (!shader)
        return;
    w->tile_material = sward_tscn_resource(scene, "ShaderMaterial");
    sward_buffer_format(scene->out,
                        "shader = ExtResource(%lu)\nshader_param/atlas = ExtResource(%lu)\n"
                        "shader_param/probe = ExtResource(%lu)\n",
                        shader, shader + 1, shader + 2);
}

/* Meshes */

static uint32_t add_mesh(writer *w, uint32_t mesh, const sward_transform *place) {
    const sward_model *model = w->world->model;
    const uint32_t id = sward_tscn_resource(&w->scene, "ArrayMesh");
    for (uint32_t i = 0; i < model->meshes.items[mesh].count; i++) {
        const sward_primitive *p = primitive_of(model, mesh, i);
        const uint32_t material = p->ground.material_ids ? w->tile_material : p->material + 1;
        const sward_map *map = &model->materials.items[p->material].maps[SWARD_COLOUR_MAP];
        sward_tscn_add_surface(
            &w->scene, i, &(sward_tscn_surface){p, *place, material, sward_stex_is_padded(map)});
    }
    return id;
}

/* The tiles' shader projects from the vertices, so those all count from the root. */
static void add_single(writer *w, const sward_model_node *node) {
    const sward_model *model = w->world->model;
    const sward_transform place = from_root(model, node);
    const bool is_tiled = primitive_of(model, node->mesh, 0)->ground.material_ids != NULL;
    const uint32_t mesh = add_mesh(w, node->mesh, is_tiled ? &place : &SWARD_IDENTITY);
    sward_tscn_numbered_node(&w->scene, "MeshInstance", node->name, node->mesh, GROUND);
    if (!is_tiled)
        sward_tscn_transform(&w->scene.nodes, &place);
    sward_buffer_format(&w->scene.nodes, "mesh = SubResource(%lu)\n", (unsigned long)mesh);
}

static void add_instances(writer *w, uint32_t mesh, size_t count) {
    const sward_model *model = w->world->model;
    sward_buffer *out = w->scene.out;
    const uint32_t shape = add_mesh(w, mesh, &SWARD_IDENTITY);
    const uint32_t all = sward_tscn_resource(&w->scene, "MultiMesh");
    sward_buffer_format(out,
                        "transform_format = 1\ninstance_count = %zu\nmesh = SubResource(%lu)\n"
                        "transform_array = PoolVector3Array(",
                        count, (unsigned long)shape);
    for (size_t i = 0; i < model->nodes.count; i++) {
        if (model->nodes.items[i].mesh != mesh)
            continue;
        const sward_transform place = from_root(model, &model->nodes.items[i]);
        sward_tscn_matrix(out, &place);
    }
    sward_buffer_text(out, ")\n");
    sward_tscn_numbered_node(&w->scene, "MultiMeshInstance", model->meshes.items[mesh].name, mesh,
                             GROUND);
    sward_buffer_format(&w->scene.nodes, "multimesh = SubResource(%lu)\n", (unsigned long)all);
}

static void add_meshes(writer *w) {
    const sward_model *model = w->world->model;
    size_t *uses = sward_alloc(model->meshes.count, sizeof *uses);
    w->scene.out->failed |= !uses;
    if (!uses)
        return;
    sward_tscn_node(&w->scene, "Spatial", GROUND, ".");
    sward_tscn_transform(&w->scene.nodes, root_of(model));
    for (size_t i = 0; i < model->nodes.count; i++)
        if (model->nodes.items[i].mesh != SWARD_NONE)
            uses[model->nodes.items[i].mesh]++;
    for (const sward_model_node *node = model->nodes.items; node < SWARD_END(model->nodes); node++)
        if (node->mesh != SWARD_NONE && uses[node->mesh] == 1)
            add_single(w, node);
    for (uint32_t mesh = 0; mesh < model->meshes.count; mesh++)
        if (uses[mesh] > 1)
            add_instances(w, mesh, uses[mesh]);
    sward_free(uses);
}

/* Collision */

/* Physics engines dislike a scaled shape, so its points take the scale. */
static void add_shape(sward_tscn *scene, const sward_model *model, const sward_model_node *node,
                      sward_bounds *bounds) {
    const sward_transform *root = root_of(model);
    const sward_transform place = from_root(model, node);
    const uint32_t shape = sward_tscn_resource(scene, "ConcavePolygonShape");
    sward_buffer_text(scene->out, "data = PoolVector3Array(");
    for (uint32_t n = 0; n < model->meshes.items[node->mesh].count; n++) {
        const sward_primitive *p = primitive_of(model, node->mesh, n);
        for (size_t i = 0; i < p->index_count; i++) {
            const float *corner = sward_primitive_corner(p, SWARD_POSITION, sward_tscn_corner(i));
            const sward_vec3 at =
                sward_transform_vector(root, sward_transform_point(&place, sward_vec3_of(corner)));
            sward_tscn_vector(scene->out, at);
            *bounds = sward_bounds_with(*bounds, sward_vec3_add(at, root->origin));
        }
    }
    sward_buffer_text(scene->out, ")\n");
    sward_tscn_node(scene, "CollisionShape", node->name, "Collision");
    sward_buffer_format(&scene->nodes, "shape = SubResource(%lu)\n", (unsigned long)shape);
}

static sward_bounds add_collision(sward_tscn *scene, const sward_model *model) {
    sward_bounds bounds = SWARD_NO_BOUNDS;
    sward_transform place = SWARD_IDENTITY;
    place.origin = root_of(model)->origin;
    sward_tscn_node(scene, "StaticBody", "Collision", ".");
    sward_tscn_transform(&scene->nodes, &place);
    for (const sward_model_node *node = model->nodes.items; node < SWARD_END(model->nodes); node++)
        if (node->mesh != SWARD_NONE)
            add_shape(scene, model, node, &bounds);
    return bounds;
}

/* The view */

static void add_camera(sward_tscn *scene, sward_bounds bounds) {
    const sward_vec3 back = {-0.25F, 0.47F, 0.85F};
    const bool is_empty = sward_bounds_are_empty(bounds);
    const float size = is_empty ? 1 : sward_bounds_size(bounds);
    const sward_vec3 target = is_empty ? (sward_vec3){0} : sward_bounds_centre(bounds);
    const sward_transform place = sward_transform_looking(
        sward_vec3_add(target, sward_vec3_scale(back, size)), target, (sward_vec3){0, 1, 0});
    const uint32_t air = sward_tscn_resource(scene, "Environment");
    sward_buffer_text(scene->out, "background_mode = 1\n"
                                  "background_color = Color(0.62, 0.76, 0.92, 1)\n"
                                  "ambient_light_color = Color(0.5, 0.54, 0.62, 1)\n");
    sward_tscn_node(scene, "Camera", "Camera", ".");
    sward_tscn_transform(&scene->nodes, &place);
    sward_tscn_property(&scene->nodes, "near", "", &(float){size / 1000}, 1);
    sward_tscn_property(&scene->nodes, "far", "", &(float){size * 8}, 1);
    sward_buffer_format(&scene->nodes,
                        "fov = 50.0\ncurrent = true\nenvironment = SubResource(%lu)\n",
                        (unsigned long)air);
}

/* Its y may be along any level line but the sun's own, which can be straight overhead. */
static void add_sun(sward_tscn *scene, sward_vec3 to_sun) {
    const sward_vec3 up = to_sun.y > 0.9F ? (sward_vec3){0, 0, -1} : (sward_vec3){0, 1, 0};
    const sward_transform place = sward_transform_looking(to_sun, (sward_vec3){0}, up);
    sward_tscn_node(scene, "DirectionalLight", "Sun", ".");
    sward_tscn_transform(&scene->nodes, &place);
    sward_buffer_text(&scene->nodes, "light_color = Color(1, 0.93, 0.8, 1)\nlight_energy = 0.8\n");
}

bool sward_world_scene_write(const sward_world_scene *world, sward_buffer *out,
                             sward_error *error) {
    writer w = {{.out = out}, world, 0};
    sward_tscn_begin(&w.scene, world->texture_files, world->model->images.count);
    sward_tscn_node(&w.scene, "Spatial", "World", NULL);
    add_materials(&w);
    add_meshes(&w);
    add_camera(&w.scene, add_collision(&w.scene, world->collision));
    add_sun(&w.scene, world->to_sun);
    return sward_tscn_end(&w.scene, error);
}
