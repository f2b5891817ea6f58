#include "scenes/voxel/settings.h"

#include <math.h>

#include "lib/base/limits.h"
#include "lib/base/scalar.h"
#include "lib/formats/world/height_file.h"
#include "lib/voxel/land.h"

const setting SET_VOXEL_TILE = {"voxel.tile", A_NUMBER(0.25, 256, 16), .flags = SETTING_OF_LOOK,
                                .meaning = "Voxels across one repeat of a material's tile"};

const setting SET_VOXEL_TILES = {
    "voxel.tiles", A_FILE("stock", "stock"), .flags = SETTING_OF_LOOK | SETTING_UNSTORED,
    .meaning = "A folder of images for the materials, in place of the world's own and --tiles"};

const setting SET_VOXEL_TEXTURES = {
    "voxel.textures", A_CHOICE("atlas|separate"), .flags = SETTING_AUTO | SETTING_COSTLY,
    .meaning = "Separate gives each tile a texture of its own, for GPUs "
               "whose fragment shaders have only half floats"};

const setting SET_VOXEL_SEED = {"voxel.seed", AN_INTEGER(0, 9999, 1), .flags = SETTING_COSTLY,
                                .meaning = "Which land of its kind is generated"};

const setting SET_VOXEL_DETAIL = {
    "voxel.detail", A_NUMBER(0, 32, 4), .flags = SETTING_AUTO,
    .meaning = "The most pixels across a cell of coarse ground; 0 draws every voxel, at any cost"};

const setting SET_VOXEL_MEMORY = {
    "voxel.memory", AN_INTEGER(16, 2047, 384), .flags = SETTING_AUTO,
    .meaning = "Megabytes for the ground's meshes; it has less detail where they would take more"};

const setting SET_VOXEL_RANGE = {"voxel.range", A_NUMBER(256, 65536, 4096),
                                 .flags = SETTING_OF_LOOK,
                                 .meaning = "Voxels to the horizon of an endless world"};

const setting SET_LAND = {"land", A_CHOICE("island|" SWARD_LAND_KINDS), .flags = SETTING_COSTLY,
                          .meaning = "What is generated: the one island, or land with no edge"};

const setting SET_LAND_HEIGHT = {
    "land.height", A_NUMBER(SWARD_LAND_LEAST_SCALE, SWARD_LAND_MOST_SCALE, 1),
    .flags = SETTING_COSTLY, .meaning = "Scales the heights of endless land"};

const setting SET_LAND_WIDTH = {
    "land.width", A_NUMBER(SWARD_LAND_LEAST_SCALE, SWARD_LAND_MOST_SCALE, 1),
    .flags = SETTING_COSTLY, .meaning = "Scales its islands, ranges and canyons on the map"};

const setting SET_LAND_ROUGHNESS = {"land.roughness", A_NUMBER(0, 1, 0.5), .flags = SETTING_COSTLY,
                                    .meaning = "How craggy it is"};

const setting SET_HEIGHTMAP_HEIGHT = {
    "heightmap.height", A_NUMBER(0, 1024, 64), .flags = SETTING_AUTO | SETTING_COSTLY,
    .meaning = "Voxels from black to white in a heightmap; by default less for a small one"};

const setting SET_HEIGHTMAP_ENCODING = {"heightmap.encoding", A_CHOICE(SWARD_HEIGHT_ENCODINGS),
                                        .flags = SETTING_COSTLY,
                                        .meaning = "How a heightmap's channels hold its heights"};

const setting SET_HEIGHTMAP_WIDTH = {
    "heightmap.width", AN_INTEGER(0, SWARD_HEIGHTMAP_MAX_SIDE, 0), .flags = SETTING_COSTLY,
    .meaning = "The width of a heightmap with no header; 0 if it is square"};

const setting SET_HEIGHTMAP_BYTE_ORDER = {
    "heightmap.byte_order", A_CHOICE(SWARD_BYTE_ORDERS), .flags = SETTING_COSTLY,
    .meaning = "Of a heightmap with no header; auto takes the one that gives smoother ground"};

const setting SET_HEIGHTMAP_STRETCH = {
    "heightmap.stretch", A_TOGGLE(0), .flags = SETTING_COSTLY,
    .meaning = "Take a heightmap's darkest grey as black, and its lightest as white"};

const setting SET_HEIGHTMAP_MATERIAL_MAP = {
    "heightmap.material_map", A_FILE("none", "none"), .flags = SETTING_OF_FILE,
    .meaning = "An image whose grey levels are a heightmap's materials, as --material-map"};

const setting SET_HEIGHTMAP_ROCK_FROM = {
    "heightmap.rock_from", A_NUMBER(0, 90, 47), .flags = SETTING_COSTLY,
    .meaning = "The slope, in degrees, past which a heightmap is rock"};

const setting SET_HEIGHTMAP_SAND_BELOW = {
    "heightmap.sand_below", A_NUMBER(0, 1, 0.07), .flags = SETTING_COSTLY,
    .meaning = "The share of its height below which a heightmap is sand"};

const setting SET_HEIGHTMAP_ROCK_ABOVE = {
    "heightmap.rock_above", A_NUMBER(0, 1.1, 0.72), .flags = SETTING_COSTLY,
    .meaning = "The share of its height above which a heightmap is rock"};

const setting SET_HEIGHTMAP_SNOW_ABOVE = {
    "heightmap.snow_above", A_NUMBER(0, 1.1, 0.8), .flags = SETTING_COSTLY,
    .meaning = "The share of its height above which snow lies on a heightmap"};

const setting SET_BRUSH_RADIUS = {"brush.radius", A_NUMBER(1.5, 32, 8),
                                  .meaning = "The sculpting brush's radius, in voxels"};

const setting SET_BRUSH_STRENGTH = {
    "brush.strength", A_NUMBER(0.1, 1, 0.5),
    .meaning = "How far each dab moves the ground, or how solidly it paints"};

const setting SET_BRUSH_MATERIAL = {"brush.material", AN_INTEGER(0, 255, 3),
                                    .flags = SETTING_OFF_PANEL,
                                    .meaning = "The material that the brush paints"};

const setting SET_BRUSH_STAMP = {"brush.stamp", A_FILE("peak|crater|mesa", "peak"),
                                 .meaning =
                                     "What the Stamp brush raises: a stock shape, or a heightmap"};

const setting SET_CAMERA_HEIGHT = {"camera.height", A_NUMBER(1, 32, 4),
                                   .flags = SETTING_OF_LOOK | SETTING_OF_CAMERA,
                                   .meaning = "Voxels from the ground to the eye, when it walks"};

const setting SET_SEA = {"sea", A_TOGGLE(0),
                         .flags = SETTING_OF_LOOK | SETTING_AUTO | SETTING_COSTLY,
                         .meaning = "Whether there is a sea; by default only round generated land"};

const setting SET_SEA_LEVEL = {"sea.level", A_NUMBER(-32, 1024, 0),
                               .flags = SETTING_OF_LOOK | SETTING_COSTLY,
                               .meaning = "The height of its surface, in voxels"};

const setting SET_PLANTS = {
    "plants", A_TOGGLE(0), .flags = SETTING_OF_LOOK | SETTING_AUTO | SETTING_COSTLY,
    .meaning = "Whether plants grow; by default on generated land with the stock tiles, or with "
               "plants.file"};

const setting SET_PLANTS_DENSITY = {
    "plants.density", A_NUMBER(0, 2, 1), .flags = SETTING_OF_LOOK | SETTING_COSTLY,
    .meaning = "How thickly the stock plants grow; 0 leaves only your own"};

const setting SET_PLANTS_FILE = {"plants.file", A_FILE("none", "none"), .flags = SETTING_OF_LOOK,
                                 .meaning = "A plant of your own: a model, or a cut-out image"};

const setting SET_PLANTS_SIZE = {"plants.size", A_NUMBER(0.25, 48, 6),
                                 .flags = SETTING_OF_LOOK | SETTING_COSTLY,
                                 .meaning = "Voxels along your plant's longest side"};

const setting SET_PLANTS_SPACING = {"plants.spacing", A_NUMBER(0.5, 128, 10),
                                    .flags = SETTING_OF_LOOK | SETTING_COSTLY,
                                    .meaning = "Voxels from one of your plants to the next"};

const setting SET_PLANTS_MATERIAL = {
    "plants.material", AN_INTEGER(-1, 255, -1), .flags = SETTING_OF_LOOK | SETTING_COSTLY,
    .meaning = "The material that your plant grows on; -1 for any"};

const setting SET_PLANTS_SLOPE = {
    "plants.slope", A_NUMBER(0, 90, 35), .flags = SETTING_OF_LOOK | SETTING_COSTLY,
    .meaning = "The steepest ground that your plant grows on, in degrees"};

const setting SET_SUN_AZIMUTH = {
    "sun.azimuth", A_NUMBER(0, 360, 245), .flags = SETTING_OF_LOOK | SETTING_COSTLY,
    .meaning = "The sun's compass bearing, in degrees: 0 is -z and 90 is +x"};

const setting SET_SUN_ELEVATION = {"sun.elevation", A_NUMBER(5, 90, 27),
                                   .flags = SETTING_OF_LOOK | SETTING_COSTLY,
                                   .meaning = "The sun's height above the horizon, in degrees"};

#define OF_EXPORT (SETTING_OF_LOOK | SETTING_OFF_PANEL)

const setting SET_EXPORT_TEXTURING = {
    "export.texturing", A_CHOICE("baked|tiles"), .flags = OF_EXPORT,
    .meaning = "Whether a world's mesh has textures of its own, or material ids for its tiles"};

const setting SET_EXPORT_ERROR = {
    "export.error", A_NUMBER(0, 16, 0.25), .flags = OF_EXPORT,
    .meaning = "Voxels by which simplifying may move a world's surface; 0 keeps every triangle"};

const setting SET_EXPORT_RESOLUTION = {
    "export.resolution", A_NUMBER(0, 60, 0), .flags = OF_EXPORT,
    .meaning = "Baked texels to a voxel; 0 chooses by the world's size and its tiles"};

const setting SET_EXPORT_LEVELS = {
    "export.levels", AN_INTEGER(0, 4, 0), .flags = OF_EXPORT,
    .meaning = "How many coarser levels of detail are written beside a world's mesh"};

const setting SET_EXPORT_COLLIDER = {
    "export.collider", A_NUMBER(0, 16, 0), .flags = OF_EXPORT,
    .meaning = "The error, in voxels, of a collision mesh beside a world's; 0 for none"};

const setting SET_EXPORT_FROM = {
    "export.from", A_POINT(3, 1e7), .flags = OF_EXPORT | SETTING_AUTO,
    .meaning = "The least x, y and z of the part of a world that is exported"};

const setting SET_EXPORT_TO = {"export.to", A_POINT(3, 1e7), .flags = OF_EXPORT | SETTING_AUTO,
                               .meaning = "The greatest x, y and z of that part"};

const setting SET_EXPORT_PLANTS = {
    "export.plants", AN_INTEGER(0, 500000, 3000), .flags = OF_EXPORT,
    .meaning = "The most plants in a world's export; those that are seen from furthest come first"};

const setting SET_EXPORT_COMPRESS = {"export.compress", A_TOGGLE(0), .flags = OF_EXPORT,
                                     .meaning = "Pack a world's GLB with EXT_meshopt_compression"};

const setting SET_ATLAS_MAX_SIZE = {
    "atlas.max_size", AN_INTEGER(8, 8192, 2048), .flags = SETTING_OFF_PANEL,
    .meaning = "The longest side of an atlas that is written, in pixels"};

const setting SET_ATLAS_TILE_SIZE = {
    "atlas.tile_size", AN_INTEGER(0, 4096, 0), .flags = SETTING_OFF_PANEL,
    .meaning = "A tile's side in `sward atlas`, a power of two; 0 takes "
               "the least that holds every tile"};

const setting_id voxel_settings[] = {&SET_EXPORT_SCALE,
                                     &SET_EXPORT_TEXTURING,
                                     &SET_EXPORT_ERROR,
                                     &SET_EXPORT_SHADE,
                                     &SET_EXPORT_RESOLUTION,
                                     &SET_EXPORT_LEVELS,
                                     &SET_EXPORT_COLLIDER,
                                     &SET_EXPORT_FROM,
                                     &SET_EXPORT_TO,
                                     &SET_EXPORT_PLANTS,
                                     &SET_EXPORT_COMPRESS,
                                     &SET_CAMERA_MODE,
                                     &SET_CAMERA_EYE,
                                     &SET_CAMERA_TARGET,
                                     &SET_CAMERA_FOV,
                                     &SET_VOXEL_TILE,
                                     &SET_VOXEL_TILES,
                                     &SET_VOXEL_TEXTURES,
                                     &SET_VOXEL_DETAIL,
                                     &SET_VOXEL_MEMORY,
                                     &SET_VOXEL_RANGE,
                                     &SET_VOXEL_SEED,
                                     &SET_LAND,
                                     &SET_LAND_HEIGHT,
                                     &SET_LAND_WIDTH,
                                     &SET_LAND_ROUGHNESS,
                                     &SET_HEIGHTMAP_HEIGHT,
                                     &SET_HEIGHTMAP_ENCODING,
                                     &SET_HEIGHTMAP_WIDTH,
                                     &SET_HEIGHTMAP_BYTE_ORDER,
                                     &SET_HEIGHTMAP_STRETCH,
                                     &SET_HEIGHTMAP_MATERIAL_MAP,
                                     &SET_HEIGHTMAP_ROCK_FROM,
                                     &SET_HEIGHTMAP_SAND_BELOW,
                                     &SET_HEIGHTMAP_ROCK_ABOVE,
                                     &SET_HEIGHTMAP_SNOW_ABOVE,
                                     &SET_BRUSH_RADIUS,
                                     &SET_BRUSH_STRENGTH,
                                     &SET_BRUSH_MATERIAL,
                                     &SET_BRUSH_STAMP,
                                     &SET_CAMERA_HEIGHT,
                                     &SET_SEA,
                                     &SET_SEA_LEVEL,
                                     &SET_SUN_AZIMUTH,
                                     &SET_SUN_ELEVATION,
                                     &SET_PLANTS,
                                     &SET_PLANTS_DENSITY,
                                     &SET_PLANTS_FILE,
                                     &SET_PLANTS_SIZE,
                                     &SET_PLANTS_SPACING,
                                     &SET_PLANTS_MATERIAL,
                                     &SET_PLANTS_SLOPE,
                                     &SET_ATLAS_MAX_SIZE,
                                     &SET_ATLAS_TILE_SIZE,
                                     NULL};

const option OPT_TILES = {"--tiles", "DIR", "voxel materials 0, 1, ... in natural order of name",
                          .flags = OPTION_IS_INPUT | OPTION_HOLDS_INPUTS | OPTION_PICKS_SCENE};
const option OPT_MATERIAL_MAP = {"--material-map", "IMAGE",
                                 "with a heightmap: each grey level is a material",
                                 .flags = OPTION_IS_INPUT};

const option *const voxel_options[] = {&OPT_TILES, &OPT_MATERIAL_MAP, NULL};

void voxel_sun_of(const settings *all, float sun[3]) {
    const float bearing = (float)(settings_number(all, &SET_SUN_AZIMUTH) * SWARD_PI / 180);
    const float height = (float)(settings_number(all, &SET_SUN_ELEVATION) * SWARD_PI / 180);
    sun[0] = sinf(bearing) * cosf(height);
    sun[1] = sinf(height);
    sun[2] = -cosf(bearing) * cosf(height);
}
