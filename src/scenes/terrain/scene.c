#include "scenes/terrain/editor/editor.h"
#include "scenes/terrain/export.h"
#include "scenes/terrain/panel.h"
#include "scenes/terrain/view.h"

const scene_type terrain_scene = {
    .name = "terrain",
    .settings = terrain_settings,
    .camera = {&SET_CAMERA_CENTER, &SET_CAMERA_ZOOM},
    .options = terrain_options,
    .shaders = terrain_shaders,
    .document = &level_document,
    .view = &terrain_view_type,
    .editor = &terrain_editor,
    .exports = &terrain_exports,
    .panel = &terrain_panel,
};
