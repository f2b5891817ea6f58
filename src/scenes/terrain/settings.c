#include "scenes/terrain/settings.h"

#include "lib/level/art_layout.h"

#define RANGED(kind, range) kind(range)

const setting SET_THEME = {"theme", A_FILE(SWARD_STOCK_THEMES, SWARD_DEFAULT_THEME),
                           .flags = SETTING_OF_LOOK,
                           .meaning = "The level's art: a stock theme, or a folder of your own"};

const setting SET_THEME_SEED = {
    "theme.seed", RANGED(AN_INTEGER, SWARD_SEED_RANGE), .flags = SETTING_OF_LOOK,
    .meaning = "Chooses the strips' variants, and where decorations go"};

const setting SET_DECOR_DENSITY = {
    "decor.density", RANGED(A_NUMBER, SWARD_DENSITY_RANGE), .flags = SETTING_OF_LOOK,
    .meaning = "How many decorations are scattered, over the theme's own number; 0 for none"};

const setting SET_BACKDROP = {
    "backdrop", A_FILE("theme|none|" SWARD_STOCK_THEMES, "theme"), .flags = SETTING_OF_LOOK,
    .meaning = "What lies behind the level: a theme's, only the sky, an image or a folder of them"};

const setting SET_BORDER_CORNERS = {
    "border.corners", A_CHOICE(SWARD_CORNER_NAMES), .flags = SETTING_OF_LOOK | SETTING_AUTO,
    .meaning =
        "How strips meet at a sharp corner; by default pixel art is mitred, and other art round"};

const setting SET_BORDER_WIDTH = {
    "border.width", RANGED(A_NUMBER, SWARD_WIDTH_RANGE),
    .flags = SETTING_OF_LOOK | SETTING_AUTO | SETTING_FITTED,
    .meaning = "Depth of the border, in level units; by default it suits the level"};

const setting SET_BORDER_REPEAT = {
    "border.repeat", RANGED(A_NUMBER, SWARD_REPEAT_RANGE), .flags = SETTING_OF_LOOK | SETTING_AUTO,
    .meaning = "Length of one repeat of the grass; by default it keeps the image's aspect"};

const setting SET_BORDER_OUTSET = {
    "border.outset", RANGED(A_NUMBER, SWARD_OUTSET_RANGE), .flags = SETTING_OF_LOOK,
    .meaning = "The part of the width that lies outside the outline"};

const setting SET_BORDER_BY_SLOPE = {
    "border.by_slope", A_TOGGLE(1), .flags = SETTING_OF_LOOK,
    .meaning = "Grass on top, rock on walls and roots beneath; false gives grass all round"};

const setting SET_BORDER_ROCK_FROM = {
    "border.rock_from", RANGED(A_NUMBER, SWARD_ROCK_FROM_RANGE), .flags = SETTING_OF_LOOK,
    .meaning = "The slope, in degrees, past which grass gives way to rock"};

const setting SET_BORDER_ROOTS_FROM = {
    "border.roots_from", RANGED(A_NUMBER, SWARD_ROOTS_FROM_RANGE), .flags = SETTING_OF_LOOK,
    .meaning = "The slope past which roots begin; a wall is 90 degrees, and a ceiling 180"};

const setting SET_FILL_TILE = {"fill.tile", RANGED(A_NUMBER, SWARD_TILE_RANGE),
                               .flags = SETTING_OF_LOOK | SETTING_AUTO | SETTING_FITTED,
                               .meaning =
                                   "Width of one repeat of the fill, in level units; its height "
                                   "keeps the image's aspect"};

const setting SET_FILL_DEPTH = {"fill.depth", RANGED(A_NUMBER, SWARD_DEPTH_RANGE),
                                .flags = SETTING_OF_LOOK | SETTING_AUTO | SETTING_FITTED,
                                .meaning = "How far in the fill is at its darkest, in level units"};

const setting SET_PATH_SKIRT = {
    "path.skirt", A_NUMBER(0, SETTING_FAR, 0), .flags = SETTING_OF_LOOK | SETTING_OFF_PANEL,
    .meaning = "How far solid ground goes below each open path; 0 makes them platforms"};

const setting SET_MASK_INVERT = {"mask.invert", A_TOGGLE(0),
                                 .meaning =
                                     "Take a painted mask's light or clear part as the ground"};

const setting SET_EDIT_BRUSH = {
    "edit.brush", A_NUMBER(SETTING_TINY, SETTING_FAR, 16), .flags = SETTING_AUTO,
    .meaning = "The radius of the brush that digs and adds, in level units"};

const setting SET_EDIT_GRID = {"edit.grid", A_NUMBER(SETTING_TINY, SETTING_FAR, 8),
                               .flags = SETTING_AUTO,
                               .meaning = "The step that points snap to, in level units"};

const setting SET_REFERENCE = {"reference", A_FILE("none", "none"), .flags = SETTING_OF_LOOK,
                               .meaning = "An image to trace over, which only the window shows"};

const setting SET_REFERENCE_ORIGIN = {"reference.origin", A_POINT(2, SETTING_FAR),
                                      .flags = SETTING_OF_LOOK | SETTING_OFF_PANEL,
                                      .meaning = "Where its top left corner lies in the level"};

const setting SET_REFERENCE_SCALE = {"reference.scale", A_NUMBER(SETTING_TINY, SETTING_FAR, 1),
                                     .flags = SETTING_OF_LOOK,
                                     .meaning = "Level units to one of its pixels"};

const setting SET_REFERENCE_OPACITY = {"reference.opacity", A_NUMBER(0, 1, 0.5),
                                       .flags = SETTING_OF_LOOK,
                                       .meaning = "How much it hides the level"};

const setting SET_CAMERA_CENTER = {
    "camera.center", A_POINT(2, SETTING_FAR),
    .flags = SETTING_OF_LOOK | SETTING_OF_CAMERA | SETTING_AUTO | SETTING_OFF_PANEL,
    .meaning = "The point of the level in the middle of the picture"};

const setting SET_CAMERA_ZOOM = {"camera.zoom", A_NUMBER(SETTING_TINY, SETTING_FAR, 1),
                                 .flags = SETTING_OF_LOOK | SETTING_OF_CAMERA | SETTING_AUTO |
                                          SETTING_OFF_PANEL,
                                 .meaning = "Pixels to a level unit"};

const setting SET_EXPORT_SKEW = {
    "export.skew", A_NUMBER(0, 1000, 5),
    .flags = SETTING_OF_LOOK | SETTING_OFF_PANEL | SETTING_AUTO,
    .meaning = "Texels by which an export's plain UVs may displace the border; by default 1/48 of "
               "its height, and 0 does not subdivide"};

const setting SET_EXPORT_EXACT = {
    "export.exact", A_TOGGLE(0), .flags = SETTING_OF_LOOK | SETTING_OFF_PANEL,
    .meaning = "Do not round the numbers of a level whose batches had to be split"};

const setting SET_EXPORT_BACKDROP = {"export.backdrop", A_TOGGLE(0),
                                     .flags = SETTING_OF_LOOK | SETTING_OFF_PANEL,
                                     .meaning = "Export the sky and the backdrop too"};

const setting SET_EXPORT_COLLISION_TOLERANCE = {
    "export.collision_tolerance", A_NUMBER(0, SETTING_FAR, 0),
    .flags = SETTING_OF_LOOK | SETTING_OFF_PANEL,
    .meaning = "How far simplified collision outlines may stray, in level units; 0 keeps them"};

const setting SET_EXPORT_CONVEX = {
    "export.convex", A_TOGGLE(0), .flags = SETTING_OF_LOOK | SETTING_OFF_PANEL,
    .meaning = "Also export the ground as convex pieces of at most 8 points"};

const setting SET_EXPORT_SHOW_COLLISION = {
    "export.show_collision", A_TOGGLE(0), .flags = SETTING_OF_LOOK | SETTING_OFF_PANEL,
    .meaning = "Make collision outlines visible in a GLB, and put them in the OBJ itself"};

const setting SET_EXPORT_SPLIT_REPEATS = {
    "export.split_repeats", A_TOGGLE(0), .flags = SETTING_OF_LOOK | SETTING_OFF_PANEL,
    .meaning = "Cut an export at each repeat, so that its UVs stay from 0 to 1"};

const setting_id terrain_settings[] = {&SET_THEME,
                                       &SET_THEME_SEED,
                                       &SET_DECOR_DENSITY,
                                       &SET_BACKDROP,
                                       &SET_BORDER_CORNERS,
                                       &SET_BORDER_WIDTH,
                                       &SET_BORDER_REPEAT,
                                       &SET_BORDER_OUTSET,
                                       &SET_BORDER_BY_SLOPE,
                                       &SET_BORDER_ROCK_FROM,
                                       &SET_BORDER_ROOTS_FROM,
                                       &SET_FILL_TILE,
                                       &SET_FILL_DEPTH,
                                       &SET_PATH_SKIRT,
                                       &SET_MASK_INVERT,
                                       &SET_EDIT_BRUSH,
                                       &SET_EDIT_GRID,
                                       &SET_REFERENCE,
                                       &SET_REFERENCE_ORIGIN,
                                       &SET_REFERENCE_SCALE,
                                       &SET_REFERENCE_OPACITY,
                                       &SET_CAMERA_CENTER,
                                       &SET_CAMERA_ZOOM,
                                       &SET_EXPORT_SCALE,
                                       &SET_EXPORT_SKEW,
                                       &SET_EXPORT_SPLIT_REPEATS,
                                       &SET_EXPORT_SHADE,
                                       &SET_EXPORT_EXACT,
                                       &SET_EXPORT_BACKDROP,
                                       &SET_EXPORT_COLLISION_TOLERANCE,
                                       &SET_EXPORT_CONVEX,
                                       &SET_EXPORT_SHOW_COLLISION,
                                       NULL};

#define IMAGE(name, meaning, more)                                \
    &(const option) {                                             \
        name, "IMAGE", meaning, .flags = OPTION_IS_INPUT | (more) \
    }

const option *const terrain_options[] = {
    IMAGE("--fill", "the fill's texture", OPTION_PICKS_SCENE),
    IMAGE("--roots", "the border of undersides", 0),
    IMAGE("--rock", "the border of walls", 0),
    IMAGE("--grass", "the border on top; alone, it goes all the way round", OPTION_PICKS_SCENE),
    IMAGE("--platform", "the strip along open paths", 0),
    IMAGE("--cap", "the right-hand end of grass and platforms", 0),
    IMAGE("--cap-left", "their left-hand end; by default the right-hand one, mirrored", 0),
    IMAGE("--outer", "the grass's convex corner", 0),
    IMAGE("--inner", "its concave corner", 0),
    NULL,
};
