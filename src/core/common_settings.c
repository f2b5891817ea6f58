#include "core/common_settings.h"

#include "lib/formats/image/texture_file.h"

const setting SET_VIEW = {"view", A_CHOICE(VIEW_NAMES),
                          .meaning = "The finished picture, or one of the debug views"};

const setting SET_FILTER = {"filter", A_CHOICE("trilinear|nearest"), .flags = SETTING_OF_LOOK,
                            .meaning =
                                "How the ground's textures are sampled; nearest suits pixel art"};

const setting SET_UI_SCALE = {
    "ui.scale", A_NUMBER(1, 3, 1), .flags = SETTING_AUTO | SETTING_COSTLY,
    .meaning = "The size of this panel and all text; by default it suits the screen"};

const setting SET_UI_TOUCH = {"ui.touch", A_TOGGLE(0), .flags = SETTING_AUTO | SETTING_OFF_PANEL,
                              .meaning =
                                  "Controls for fingers; by default, if there is a touch screen"};

const setting SET_UI_POINTER = {
    "ui.pointer", A_TOGGLE(0), .flags = SETTING_AUTO | SETTING_OFF_PANEL,
    .meaning = "Draw the mouse pointer; by default, on the bare console"};

const setting SET_RECOVERY = {"recovery", A_TOGGLE(1), .flags = SETTING_OFF_PANEL,
                              .meaning =
                                  "Keep a copy of unsaved work on the disk, in case of a crash"};

const setting SET_QUALITY = {
    "quality", A_CHOICE("low|high"), .initial = {{QUALITY_HIGH}},
    .flags = SETTING_AUTO | SETTING_COSTLY,
    .meaning = "Low has simpler light and smaller textures; by default it suits the GPU"};

const setting SET_RENDER_SCALE = {
    "render.scale", A_NUMBER(0.25, 1, 1), .flags = SETTING_AUTO,
    .meaning = "Draw the scene this much smaller, and stretch it; at low quality it keeps to 720p"};

const setting SET_POST = {"post", A_FILE("none|bloom|outline|crt|palette", "none"),
                          .meaning = "A shader over the finished picture, after any --post"};

const setting_id display_settings[] = {
    &SET_VIEW,     &SET_FILTER,  &SET_UI_SCALE,     &SET_UI_TOUCH, &SET_UI_POINTER,
    &SET_RECOVERY, &SET_QUALITY, &SET_RENDER_SCALE, &SET_POST,     NULL};

const setting SET_TEXTURE_PREVIEW = {
    "texture.preview", A_CHOICE("off|" SWARD_FORMAT_NAMES), .flags = SETTING_COSTLY,
    .meaning = "Show the textures as they would look in this format, and the bytes saved"};

const setting SET_TEXTURE_FLIP = {
    "texture.flip", A_TOGGLE(0), .flags = SETTING_OF_LOOK | SETTING_OFF_PANEL,
    .meaning = "Take a PVR or KTX that does not state its orientation to be stored upside down"};

const setting SET_ENCODE_QUALITY = {
    "encode.quality", A_CHOICE("fast|best"), .initial = {{ENCODE_BEST}},
    .flags = SETTING_AUTO | SETTING_OFF_PANEL,
    .meaning = "How hard the encoders try; by default best for a file, and fast for a preview"};

const setting SET_ENCODE_MIPS = {"encode.mips", A_TOGGLE(1), .flags = SETTING_OFF_PANEL,
                                 .meaning = "Write a full mip chain in a PVR or KTX"};

const setting SET_ENCODE_DATA = {
    "encode.data", A_TOGGLE(0), .flags = SETTING_OFF_PANEL,
    .meaning = "Filter the mips as plain numbers and not as light, as for a normal map"};

const setting SET_ENCODE_WRAP = {
    "encode.wrap", A_CHOICE("repeat|clamp"), .flags = SETTING_OFF_PANEL,
    .meaning = "Whether a texture's opposite edges are neighbours when its mips are filtered"};

const setting SET_ENCODE_SRGB = {
    "encode.srgb", A_TOGGLE(0), .flags = SETTING_AUTO | SETTING_OFF_PANEL,
    .meaning = "Tag a written texture as sRGB; by default as its source is, or else for colours in "
               "ETC2, ASTC or a KTX 2"};

const setting SET_ENCODE_SUPERCOMPRESSION = {
    "encode.supercompression", A_CHOICE(SWARD_SUPERCOMPRESSION_NAMES),
    .flags = SETTING_AUTO | SETTING_OFF_PANEL,
    .meaning = "What a KTX 2 is packed with; by default as its source is, or else nothing"};

const setting_id texture_settings[] = {&SET_TEXTURE_PREVIEW,
                                       &SET_TEXTURE_FLIP,
                                       &SET_ENCODE_QUALITY,
                                       &SET_ENCODE_MIPS,
                                       &SET_ENCODE_DATA,
                                       &SET_ENCODE_WRAP,
                                       &SET_ENCODE_SRGB,
                                       &SET_ENCODE_SUPERCOMPRESSION,
                                       NULL};

const setting SET_CAMERA_MODE = {
    "camera.mode", A_CHOICE("orbit|fly|walk"), .flags = SETTING_OF_LOOK | SETTING_OF_CAMERA,
    .meaning =
        "Whether dragging circles the target or turns the eye. On voxel ground, walk keeps to it."};

const setting SET_CAMERA_EYE = {
    "camera.eye", A_POINT(3, 1e7),
    .flags = SETTING_OF_LOOK | SETTING_OF_CAMERA | SETTING_AUTO | SETTING_OFF_PANEL,
    .meaning = "Where the camera is, in voxels or the model's units, with y up"};

const setting SET_CAMERA_TARGET = {"camera.target", A_POINT(3, 1e7),
                                   .flags = SETTING_OF_LOOK | SETTING_OF_CAMERA | SETTING_AUTO |
                                            SETTING_OFF_PANEL,
                                   .meaning = "What the camera looks at"};

const setting SET_CAMERA_FOV = {"camera.fov", A_NUMBER(1, 170, 40),
                                .flags = SETTING_OF_LOOK | SETTING_OF_CAMERA,
                                .meaning = "Vertical field of view, in degrees"};

const setting SET_EXPORT_SHADE = {
    "export.shade", A_TOGGLE(1), .flags = SETTING_OF_LOOK | SETTING_OFF_PANEL,
    .meaning = "Whether an export's colours have the lit view's shade, or are the albedo"};

const setting SET_EXPORT_SCALE = {"export.scale", A_NUMBER(1e-9, 1e9, 1),
                                  .flags = SETTING_OF_LOOK | SETTING_OFF_PANEL,
                                  .meaning = "Multiplies every position in an exported mesh"};
