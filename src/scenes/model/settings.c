#include "scenes/model/settings.h"

#include <string.h>

#include "lib/model/shapes.h"

const setting SET_MODEL_SHAPE = {
    "model.shape", A_CHOICE("garden|" SWARD_SOLID_NAMES), .flags = SETTING_AUTO,
    .meaning = "What to show when no model is open; a texture goes on the cube by default"};

const setting SET_MODEL_TEXTURE = {
    "model.texture", A_FILE("none", "none"), .flags = SETTING_OF_FILE,
    .meaning = "An image to replace the model's colour maps, as --texture"};

const setting SET_MODEL_BUMP = {
    "model.bump", A_FILE("none", "none"), .flags = SETTING_OF_FILE,
    .meaning = "A normal map, or a grey height map, to replace the model's, as --bump"};

const setting SET_MODEL_SKYBOX = {
    "model.skybox", A_FILE("stock", "stock"),
    .meaning = "A cross, a panorama, a cube texture, or a folder of six images, as --skybox"};

const setting SET_MODEL_MASK = {
    "model.mask", A_FILE("none", "none"), .flags = SETTING_OF_FILE,
    .meaning = "An image that lies as the colour map does, whose colour a pick tells, as --mask"};

const setting SET_MODEL_CAMERA = {
    "model.camera", AN_INTEGER(0, 9999, 0), .flags = SETTING_OFF_PANEL,
    .meaning = "Look through the file's first camera, its second, and so on; 0 is the free camera"};

const setting SET_MODEL_LIGHTS = {"model.lights", A_TOGGLE(1),
                                  .meaning =
                                      "Use the file's lights, if it has any, instead of the sun"};

const setting SET_MODEL_REFLECTION = {
    "model.reflection", A_CHOICE("cube|sphere"),
    .meaning = "Reflect the sky from a cube map, or from a sphere map, which turns with the eye"};

const setting SET_TEXGEN = {
    "texgen",
    A_CHOICE("mesh|object|eye|sphere|reflection|normal|cylindrical|spherical|projector|triplanar"),
    .meaning = "Where texture coordinates come from: the file, or one of the generators"};

const setting SET_TEXGEN_S = {
    "texgen.s", A_POINT(4, 1e9), .initial = {{1, 0, 0, 0}}, .flags = SETTING_OFF_PANEL,
    .meaning = "The plane that gives s, across the picture, in the object and eye modes"};

const setting SET_TEXGEN_T = {"texgen.t", A_POINT(4, 1e9), .initial = {{0, 1, 0, 0}},
                              .flags = SETTING_OFF_PANEL,
                              .meaning = "The plane that gives t, up the picture"};

const setting SET_TEXGEN_AXIS = {"texgen.axis", A_CHOICE("x|y|z"), .initial = {{1}},
                                 .meaning =
                                     "The axis that a cylindrical or spherical wrap goes round"};

const setting SET_TEXGEN_TILE = {
    "texgen.tile", A_NUMBER(SETTING_TINY, SETTING_FAR, 1), .flags = SETTING_AUTO,
    .meaning = "The width of one triplanar repeat, in the model's units"};

const setting SET_TEXGEN_REBOX = {
    "texgen.rebox", A_TOGGLE(0),
    .meaning = "Stretch each mesh's coordinates onto texgen.range: for mesh, object and the wraps"};

const setting SET_TEXGEN_RANGE = {
    "texgen.range", A_POINT(4, 1e6), .initial = {{0, 0, 1, 1}}, .flags = SETTING_OFF_PANEL,
    .meaning = "The least s and t, and then the greatest, after re-boxing"};

const setting SET_PROJECTOR_EYE = {
    "projector.eye", A_POINT(3, 1e7), .flags = SETTING_AUTO | SETTING_OFF_PANEL,
    .meaning = "Where the projector stands; by default its picture covers the model"};

const setting SET_PROJECTOR_TARGET = {"projector.target", A_POINT(3, 1e7),
                                      .flags = SETTING_AUTO | SETTING_OFF_PANEL,
                                      .meaning = "What the projector points at"};

const setting SET_PROJECTOR_FOV = {"projector.fov", A_NUMBER(1, 170, 30),
                                   .meaning =
                                       "The width and height of the projector's beam, in degrees"};

const setting SET_STAMP_SIZE = {"stamp.size", A_NUMBER(0.01, 0.5, 0.1),
                                .meaning = "A damage mark's width, as a share of the texture's"};

const setting SET_LAYOUT_UV_SET = {
    "layout.uv_set", AN_INTEGER(0, SWARD_UV_SETS - 1, 0), .flags = SETTING_AUTO | SETTING_OFF_PANEL,
    .meaning = "The UV set that `sward layout` draws; by default the colour "
               "map's, with its transform"};

const setting SET_LAYOUT_TEXTURE = {
    "layout.texture", A_TOGGLE(0), .flags = SETTING_OFF_PANEL,
    .meaning = "Draw the layout over the colour map, instead of over nothing"};

const setting SET_POD_FLIP_V = {"pod.flip_v", A_TOGGLE(1), .flags = SETTING_OFF_PANEL,
                                .meaning =
                                    "Write a POD with v = 0 at the bottom, and its textures bottom "
                                    "row first, as GL has them"};

const setting_id model_settings[] = {&SET_CAMERA_MODE,    &SET_CAMERA_EYE,    &SET_CAMERA_TARGET,
                                     &SET_CAMERA_FOV,     &SET_MODEL_SHAPE,   &SET_MODEL_TEXTURE,
                                     &SET_MODEL_BUMP,     &SET_MODEL_SKYBOX,  &SET_MODEL_MASK,
                                     &SET_MODEL_CAMERA,   &SET_MODEL_LIGHTS,  &SET_MODEL_REFLECTION,
                                     &SET_TEXGEN,         &SET_TEXGEN_S,      &SET_TEXGEN_T,
                                     &SET_TEXGEN_AXIS,    &SET_TEXGEN_TILE,   &SET_TEXGEN_REBOX,
                                     &SET_TEXGEN_RANGE,   &SET_PROJECTOR_EYE, &SET_PROJECTOR_TARGET,
                                     &SET_PROJECTOR_FOV,  &SET_STAMP_SIZE,    &SET_LAYOUT_UV_SET,
                                     &SET_LAYOUT_TEXTURE, &SET_POD_FLIP_V,    NULL};

static bool is_region(const char *text) {
    const char *colour = strrchr(text, '=');
    return colour && colour != text && colour[1] == '#' && strlen(colour + 2) == 6 &&
           strspn(colour + 2, "0123456789abcdefABCDEF") == 6;
}

enum { ART = OPTION_IS_INPUT | OPTION_PICKS_SCENE };

const option OPT_TEXTURE = {"--texture", "IMAGE",
                            "the colour map of a model, or of a built-in shape", .flags = ART};
const option OPT_BUMP = {"--bump", "IMAGE", "its normal map, or a grey height map", .flags = ART};
const option OPT_SKYBOX = {"--skybox", "FILE",
                           "a cross, a panorama, a cube texture, or a folder of six images",
                           .flags = ART};
const option OPT_MASK = {"--mask", "IMAGE",
                         "lies as the colour map does; a pick tells its colour there",
                         .flags = OPTION_IS_INPUT};
const option OPT_REGION = {"--region", "NAME=#RRGGBB", "names a colour of the mask; repeatable",
                           .is_valid = is_region};

const option *const model_options[] = {&OPT_TEXTURE, &OPT_BUMP,   &OPT_SKYBOX,
                                       &OPT_MASK,    &OPT_REGION, NULL};
