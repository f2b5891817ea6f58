#include "scenes/voxel/editor.h"
#include "scenes/voxel/export.h"
#include "scenes/voxel/panel.h"
#include "scenes/voxel/view.h"

const scene_type voxel_scene = {
    .name = "voxel",
    .settings = voxel_settings,
    .camera = {&SET_CAMERA_EYE, &SET_CAMERA_TARGET},
    .options = voxel_options,
    .shaders = voxel_shaders,
    .document = &world_document,
    .view = &voxel_view_type,
    .editor = &voxel_editor,
    .exports = &voxel_exports,
    .panel = &voxel_panel,
};
