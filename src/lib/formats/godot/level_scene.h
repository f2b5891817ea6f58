/* A level as a 2D scene for Godot 3, with y down. */
#ifndef SWARD_FORMATS_GODOT_LEVEL_SCENE_H
#define SWARD_FORMATS_GODOT_LEVEL_SCENE_H

#include "lib/mesh/flat_mesh.h"
#include "lib/model/model.h"

typedef struct sward_level_scene {
    const sward_model *model;         /* from sward_level_mesh_fill(), with floats */
    const char *const *texture_files; /* by its image, from sward_stex_write_map() */
    const sward_rings *outlines, *paths;
    double scale; /* of those two; the model has it already */
} sward_level_scene;

/* Appends the .tscn to `out`. */
bool sward_level_scene_write(const sward_level_scene *level, sward_buffer *out, sward_error *error);

#endif
