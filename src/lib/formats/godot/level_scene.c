#include "lib/formats/godot/level_scene.h"

#include "lib/formats/godot/stex.h"
#include "lib/formats/godot/tscn.h"

/* Godot 3's default window, which the camera fits the level to. */
enum { WINDOW_WIDTH = 1024, WINDOW_HEIGHT = 600 };

/* The root stands at the level's origin, so that a game's coordinates are the level's. */
static void add_mesh(sward_tscn *scene, const sward_model *model, const sward_model_node *node) {
    const sward_primitive *p = &model->primitives.items[model->meshes.items[node->mesh].first];
    if (p->ground.is_lines)
        return;
    const sward_map *map = &model->materials.items[p->material].maps[SWARD_COLOUR_MAP];
    const sward_vec3 centre = model->nodes.items[node->parent].local.origin;
    const uint32_t mesh = sward_tscn_resource(scene, "ArrayMesh");
    sward_tscn_add_surface(scene, 0,
                           &(sward_tscn_surface){p,
                                                 {.x = {1, 0, 0}, .y = {0, -1, 0}},
                                                 .has_padded_texture = sward_stex_is_padded(map)});
    sward_tscn_node(scene, "MeshInstance2D", node->name, ".");
    sward_tscn_property(&scene->nodes, "position", "Vector2", (float[]){centre.x, -centre.y}, 2);
    sward_buffer_format(&scene->nodes, "mesh = SubResource(%lu)\ntexture = ExtResource(%lu)\n",
                        (unsigned long)mesh, (unsigned long)map->image + 1);
}

static void write_point(sward_buffer *out, sward_point point, double scale) {
    sward_tscn_number(out, (float)(point.x * scale));
    sward_tscn_number(out, (float)(point.y * scale));
}

/* Built as segments, since a solid polygon cannot be a cave. */
static void add_outlines(sward_tscn *scene, const sward_rings *rings, double scale) {
    sward_tscn_node(scene, "StaticBody2D", "Ground", ".");
    for (size_t ring = 0; ring < rings->ring_count; ring++) {
        sward_tscn_numbered_node(scene, "CollisionPolygon2D", "Outline", ring + 1, "Ground");
        sward_buffer_text(&scene->nodes, "build_mode = 1\npolygon = PoolVector2Array(");
        for (uint32_t i = sward_ring_start(rings, ring); i < rings->ends[ring]; i++)
            write_point(&scene->nodes, rings->points[i], scale);
        sward_buffer_text(&scene->nodes, ")\n");
    }
}

static void add_platforms(sward_tscn *scene, const sward_rings *paths, double scale) {
    sward_tscn_node(scene, "StaticBody2D", "Platforms", ".");
    for (size_t path = 0; path < paths->ring_count; path++) {
        const uint32_t shape = sward_tscn_resource(scene, "ConcavePolygonShape2D");
        sward_buffer_text(scene->out, "segments = PoolVector2Array(");
        for (uint32_t i = sward_ring_start(paths, path) + 1; i < paths->ends[path]; i++) {
            write_point(scene->out, paths->points[i - 1], scale);
            write_point(scene->out, paths->points[i], scale);
        }
        sward_buffer_text(scene->out, ")\n");
        sward_tscn_numbered_node(scene, "CollisionShape2D", "Platform", path + 1, "Platforms");
        sward_buffer_format(&scene->nodes, "shape = SubResource(%lu)\none_way_collision = true\n",
                            (unsigned long)shape);
    }
}

static void add_camera(sward_tscn *scene, const sward_level_scene *level) {
    const double margin = 1.1;
    const sward_box box =
        sward_box_join(sward_box_round(level->outlines->points, level->outlines->point_count),
                       sward_box_round(level->paths->points, level->paths->point_count));
    sward_tscn_node(scene, "Camera2D", "Camera", ".");
    sward_buffer_text(&scene->nodes, "current = true\n");
    if (box.min.x > box.max.x)
        return;
    const float zoom = (float)(margin * level->scale *
                               sward_max((box.max.x - box.min.x) / WINDOW_WIDTH,
                                         (box.max.y - box.min.y) / WINDOW_HEIGHT));
    sward_tscn_property(&scene->nodes, "zoom", "Vector2", (float[]){zoom, zoom}, 2);
    sward_buffer_text(&scene->nodes, "position = Vector2(");
    write_point(&scene->nodes, sward_between(box.min, box.max, 0.5), level->scale);
    sward_buffer_text(&scene->nodes, ")\n");
}

bool sward_level_scene_write(const sward_level_scene *level, sward_buffer *out,
                             sward_error *error) {
    const sward_model *model = level->model;
    sward_tscn scene = {.out = out};
    sward_tscn_begin(&scene, level->texture_files, model->images.count);
    sward_tscn_node(&scene, "Node2D", "Level", NULL);
    for (const sward_model_node *node = model->nodes.items; node < SWARD_END(model->nodes); node++)
        if (node->mesh != SWARD_NONE)
            add_mesh(&scene, model, node);
    add_outlines(&scene, level->outlines, level->scale);
    add_platforms(&scene, level->paths, level->scale);
    add_camera(&scene, level);
    return sward_tscn_end(&scene, error);
}
