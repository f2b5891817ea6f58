#include "scenes/model/editor.h"
#include "scenes/model/export.h"
#include "scenes/model/panel.h"
#include "scenes/model/view.h"

const scene_type model_scene = {
    .name = "model",
    .settings = model_settings,
    .camera = {&SET_CAMERA_EYE, &SET_CAMERA_TARGET, &SET_MODEL_CAMERA},
    .options = model_options,
    .shaders = model_shaders,
    .document = &model_document_type,
    .view = &model_view_type,
    .editor = &model_editor_type,
    .exports = &model_exports,
    .panel = &model_panel,
};
