/* A world's ground as a 3D scene for Godot 3, with a camera that shows all of it. */
#ifndef SWARD_FORMATS_GODOT_WORLD_SCENE_H
#define SWARD_FORMATS_GODOT_WORLD_SCENE_H

#include "lib/model/model.h"

/* The names of files beside the scene. */
typedef struct sward_godot_tiles {
    const char *shader, *atlas, *probe;
} sward_godot_tiles;

/* Each model ends with sward_model_add_root(), of a node that only moves and scales. */
typedef struct sward_world_scene {
    const sward_model *model, *collision;
    const char *const *texture_files; /* by the first's image, from sward_stex_write_map() */
    sward_godot_tiles tiles;          /* for primitives with material ids; else zeroed */
    sward_vec3 to_sun;
} sward_world_scene;

/* Appends the .tscn to `out`. */
bool sward_world_scene_write(const sward_world_scene *world, sward_buffer *out, sward_error *error);

#endif
