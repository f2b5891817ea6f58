#include "tweak/settings.h"

#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/scalar.h"
#include "lib/formats/height_file.h"
#include "lib/model/shapes.h"
#include "lib/texture/texture.h"
#include "tweak/catalog.h"

#define FAR 1e15
#define TINY 1e-15

#define NUMBER(low, high, start) \
    .kind = SETTING_NUMBER, .count = 1, .min = (low), .max = (high), .initial = {{start}}
#define POINT(size, limit) .kind = SETTING_NUMBER, .count = (size), .min = -(limit), .max = (limit)
#define TOGGLE(start) .kind = SETTING_TOGGLE, .count = 1, .initial = {{start}}
#define CHOICE(names) .kind = SETTING_CHOICE, .count = 1, .choices = {names}
#define TERRAIN .shaders = SHADERS_OF_TERRAIN
#define LEVEL(more) TERRAIN, .flags = SETTING_OF_LOOK | (more)
#define CAMERA (SETTING_OF_LOOK | SETTING_OF_CAMERA)
#define VOXEL .shaders = SHADERS_OF_VOXEL
#define MODEL .shaders = SHADERS_OF_MODEL
#define SPACE .shaders = (SHADERS_OF_VOXEL | SHADERS_OF_MODEL)
#define OF_FILES .shaders = SHADERS_OF_ALL, .flags = SETTING_OFF_PANEL

static const setting fixed[SET_FIXED_COUNT] = {
    [SET_VIEW] = {"view", CHOICE(VIEW_NAMES), .shaders = SHADERS_OF_ALL,
                  .meaning = "The finished picture, or one of the debug views"},
    [SET_FILTER] = {"filter", CHOICE("trilinear|nearest"), .shaders = SHADERS_OF_ALL,
                    .flags = SETTING_OF_LOOK,
                    .meaning = "How the ground's textures are sampled; nearest suits pixel art"},
    [SET_UI_SCALE] = {"ui.scale", NUMBER(1, 3, 1), .shaders = SHADERS_OF_ALL,
                      .flags = SETTING_AUTO | SETTING_COSTLY,
                      .meaning =
                          "The size of this panel and all text; by default it suits the screen"},

    [SET_UI_TOUCH] = {"ui.touch", TOGGLE(0), .shaders = SHADERS_OF_ALL,
                      .flags = SETTING_AUTO | SETTING_OFF_PANEL,
                      .meaning = "Controls for fingers; by default, if there is a touch screen"},
    [SET_UI_POINTER] = {"ui.pointer", TOGGLE(0), .shaders = SHADERS_OF_ALL,
                        .flags = SETTING_AUTO | SETTING_OFF_PANEL,
                        .meaning = "Draw the mouse pointer; by default, on the bare console"},
    [SET_RECOVERY] = {"recovery", TOGGLE(1), OF_FILES,
                      .meaning = "Keep a copy of unsaved work on the disk, in case of a crash"},
    [SET_QUALITY] = {"quality", CHOICE("low|high"), .initial = {{QUALITY_HIGH}},
                     .shaders = SHADERS_OF_ALL, .flags = SETTING_AUTO | SETTING_COSTLY,
                     .meaning =
                         "Low has simpler light and smaller textures; by default it suits the GPU"},
    [SET_RENDER_SCALE] =
        {"render.scale", NUMBER(0.25, 1, 1), .shaders = SHADERS_OF_ALL, .flags = SETTING_AUTO,
         .meaning =
             "Draw the scene this much smaller, and stretch it; at low quality it keeps to 720p"},

    [SET_BORDER_WIDTH] = {"border.width", NUMBER(TINY, FAR, 16),
                          LEVEL(SETTING_AUTO | SETTING_FITTED),
                          .meaning =
                              "Depth of the border, in level units; by default it suits the level"},
    [SET_BORDER_REPEAT] =
        {"border.repeat", NUMBER(TINY, FAR, 64), LEVEL(SETTING_AUTO),
         .meaning = "Length of one repeat of the grass; by default it keeps the image's aspect"},
    [SET_BORDER_OUTSET] = {"border.outset", NUMBER(0, 1, 0.4), LEVEL(0),
                           .meaning = "The part of the width that lies outside the outline"},
    [SET_BORDER_BY_SLOPE] =
        {"border.by_slope", TOGGLE(1), LEVEL(0),
         .meaning = "Grass on top, rock on walls and roots beneath; false gives grass all round"},
    [SET_BORDER_ROCK_FROM] = {"border.rock_from", NUMBER(0, 180, 56), LEVEL(0),
                              .meaning =
                                  "The slope, in degrees, past which grass gives way to rock"},
    [SET_BORDER_ROOTS_FROM] =
        {"border.roots_from", NUMBER(0, 180, 122), LEVEL(0),
         .meaning = "The slope past which roots begin; a wall is 90 degrees, and a ceiling 180"},
    [SET_FILL_TILE] = {"fill.tile", NUMBER(TINY, FAR, 128), LEVEL(SETTING_AUTO | SETTING_FITTED),
                       .meaning = "Width of one repeat of the fill, in level units; its height "
                                  "keeps the image's aspect"},
    [SET_FILL_DEPTH] = {"fill.depth", NUMBER(TINY, FAR, 64), LEVEL(SETTING_AUTO | SETTING_FITTED),
                        .meaning = "How far in the fill is at its darkest, in level units"},
    [SET_PATH_SKIRT] =
        {"path.skirt", NUMBER(0, FAR, 0), LEVEL(SETTING_OFF_PANEL),
         .meaning = "How far solid ground goes below each open path; 0 makes them platforms"},
    [SET_EDIT_BRUSH] = {"edit.brush", NUMBER(TINY, FAR, 16), TERRAIN, .flags = SETTING_AUTO,
                        .meaning = "The radius of the brush that digs and adds, in level units"},
    [SET_EDIT_GRID] = {"edit.grid", NUMBER(TINY, FAR, 8), TERRAIN, .flags = SETTING_AUTO,
                       .meaning = "The step that points snap to, in level units"},
    [SET_CAMERA_CENTER] = {"camera.center", POINT(2, FAR), TERRAIN,
                           .flags = CAMERA | SETTING_AUTO | SETTING_OFF_PANEL,
                           .meaning = "The point of the level in the middle of the picture"},
    [SET_CAMERA_ZOOM] = {"camera.zoom", NUMBER(TINY, FAR, 1), TERRAIN,
                         .flags = CAMERA | SETTING_AUTO | SETTING_OFF_PANEL,
                         .meaning = "Pixels to a level unit"},
    [SET_EXPORT_SCALE] = {"export.scale", NUMBER(1e-9, 1e9, 1), LEVEL(SETTING_OFF_PANEL),
                          .meaning = "Multiplies every position in an exported mesh"},
    [SET_EXPORT_SKEW] =
        {"export.skew", NUMBER(0, 1000, 0.5), LEVEL(SETTING_OFF_PANEL),
         .meaning =
             "Texels by which an export's plain UVs may displace the border; 0 does not subdivide"},
    [SET_EXPORT_SPLIT_REPEATS] =
        {"export.split_repeats", TOGGLE(0), LEVEL(SETTING_OFF_PANEL),
         .meaning = "Cut an export at each repeat, so that its UVs stay from 0 to 1"},
    [SET_EXPORT_SHADE] = {"export.shade", TOGGLE(1), LEVEL(SETTING_OFF_PANEL),
                          .meaning = "Tint an export's vertices as the lit view does"},

    [SET_CAMERA_MODE] = {"camera.mode", CHOICE("orbit|fly"), SPACE, .flags = CAMERA,
                         .meaning = "Whether dragging circles the target or turns the eye"},
    [SET_CAMERA_EYE] = {"camera.eye", POINT(3, 1e7), SPACE,
                        .flags = CAMERA | SETTING_AUTO | SETTING_OFF_PANEL,
                        .meaning =
                            "Where the camera is, in voxels or the model's units, with y up"},
    [SET_CAMERA_TARGET] = {"camera.target", POINT(3, 1e7), SPACE,
                           .flags = CAMERA | SETTING_AUTO | SETTING_OFF_PANEL,
                           .meaning = "What the camera looks at"},
    [SET_CAMERA_FOV] = {"camera.fov", NUMBER(1, 170, 40), SPACE, .flags = CAMERA,
                        .meaning = "Vertical field of view, in degrees"},
    [SET_VOXEL_TILE] = {"voxel.tile", NUMBER(0.25, 256, 16), VOXEL, .flags = SETTING_OF_LOOK,
                        .meaning = "Voxels across one repeat of a material's tile"},
    [SET_VOXEL_TEXTURES] = {"voxel.textures", CHOICE("atlas|separate"), VOXEL,
                            .flags = SETTING_AUTO | SETTING_COSTLY,
                            .meaning = "Separate gives each tile a texture of its own, for GPUs "
                                       "whose fragment shaders have only half floats"},
    [SET_VOXEL_SEED] = {"voxel.seed", .kind = SETTING_INTEGER, .count = 1, .min = 0, .max = 9999,
                        .initial = {{1}}, VOXEL, .flags = SETTING_COSTLY,
                        .meaning = "Which island is generated"},
    [SET_HEIGHTMAP_HEIGHT] =
        {"heightmap.height", NUMBER(0, 1024, 64), VOXEL, .flags = SETTING_AUTO | SETTING_COSTLY,
         .meaning = "Voxels from black to white in a heightmap; by default less for a small one"},
    [SET_HEIGHTMAP_ENCODING] = {"heightmap.encoding", CHOICE(SWARD_HEIGHT_ENCODINGS), VOXEL,
                                .flags = SETTING_COSTLY,
                                .meaning = "How a heightmap's channels hold its heights"},
    [SET_HEIGHTMAP_WIDTH] = {"heightmap.width", .kind = SETTING_INTEGER, .count = 1, .min = 0,
                             .max = SWARD_HEIGHTMAP_MAX_SIDE, VOXEL,
                             .flags = SETTING_COSTLY | SETTING_OFF_PANEL,
                             .meaning =
                                 "The width of a heightmap with no header; 0 if it is square"},
    [SET_HEIGHTMAP_BYTE_ORDER] =
        {"heightmap.byte_order", CHOICE(SWARD_BYTE_ORDERS), VOXEL,
         .flags = SETTING_COSTLY | SETTING_OFF_PANEL,
         .meaning = "Of a heightmap with no header; auto takes the one that gives smoother ground"},
    [SET_HEIGHTMAP_STRETCH] =
        {"heightmap.stretch", TOGGLE(0), VOXEL, .flags = SETTING_COSTLY,
         .meaning = "Take a heightmap's darkest grey as black, and its lightest as white"},
    [SET_HEIGHTMAP_ROCK_FROM] = {"heightmap.rock_from", NUMBER(0, 90, 47), VOXEL,
                                 .flags = SETTING_COSTLY,
                                 .meaning =
                                     "The slope, in degrees, past which a heightmap is rock"},
    [SET_HEIGHTMAP_SAND_BELOW] = {"heightmap.sand_below", NUMBER(0, 1, 0.07), VOXEL,
                                  .flags = SETTING_COSTLY,
                                  .meaning =
                                      "The share of its height below which a heightmap is sand"},
    [SET_HEIGHTMAP_ROCK_ABOVE] = {"heightmap.rock_above", NUMBER(0, 1.1, 0.72), VOXEL,
                                  .flags = SETTING_COSTLY,
                                  .meaning =
                                      "The share of its height above which a heightmap is rock"},
    [SET_HEIGHTMAP_SNOW_ABOVE] =
        {"heightmap.snow_above", NUMBER(0, 1.1, 0.8), VOXEL, .flags = SETTING_COSTLY,
         .meaning = "The share of its height above which snow lies on a heightmap"},
    [SET_BRUSH_RADIUS] = {"brush.radius", NUMBER(1.5, 32, 8), VOXEL,
                          .meaning = "The sculpting brush's radius, in voxels"},
    [SET_BRUSH_STRENGTH] = {"brush.strength", NUMBER(0.1, 1, 0.5), VOXEL,
                            .meaning =
                                "How far each dab moves the ground, or how solidly it paints"},
    [SET_BRUSH_MATERIAL] = {"brush.material", .kind = SETTING_INTEGER, .count = 1, .min = 0,
                            .max = 255, .initial = {{3}}, VOXEL, .flags = SETTING_OFF_PANEL,
                            .meaning = "The material that the brush paints"},
    [SET_SUN_AZIMUTH] = {"sun.azimuth", NUMBER(0, 360, 245), VOXEL,
                         .flags = SETTING_OF_LOOK | SETTING_COSTLY,
                         .meaning = "The sun's compass bearing, in degrees: 0 is -z and 90 is +x"},
    [SET_SUN_ELEVATION] = {"sun.elevation", NUMBER(5, 90, 27), VOXEL,
                           .flags = SETTING_OF_LOOK | SETTING_COSTLY,
                           .meaning = "The sun's height above the horizon, in degrees"},

    [SET_ATLAS_MAX_SIZE] = {"atlas.max_size", .kind = SETTING_INTEGER, .count = 1, .min = 8,
                            .max = 8192, .initial = {{2048}}, VOXEL, .flags = SETTING_OFF_PANEL,
                            .meaning = "The longest side that `sward atlas` may write, in pixels"},
    [SET_ATLAS_TILE_SIZE] = {"atlas.tile_size", .kind = SETTING_INTEGER, .count = 1, .min = 0,
                             .max = 4096, VOXEL, .flags = SETTING_OFF_PANEL,
                             .meaning = "A tile's side in `sward atlas`, a power of two; 0 takes "
                                        "the least that holds every tile"},

    [SET_MODEL_SHAPE] =
        {"model.shape", CHOICE("garden|" SWARD_SOLID_NAMES), MODEL, .flags = SETTING_AUTO,
         .meaning = "What to show when no model is open; a texture goes on the cube by default"},
    [SET_MODEL_CAMERA] =
        {"model.camera", .kind = SETTING_INTEGER, .count = 1, .min = 0, .max = 9999, MODEL,
         .flags = SETTING_OFF_PANEL,
         .meaning =
             "Look through the file's first camera, its second, and so on; 0 is the free camera"},
    [SET_MODEL_LIGHTS] = {"model.lights", TOGGLE(1), MODEL,
                          .meaning = "Use the file's lights, if it has any, instead of the sun"},
    [SET_MODEL_REFLECTION] =
        {"model.reflection", CHOICE("cube|sphere"), MODEL,
         .meaning =
             "Reflect the sky from a cube map, or from a sphere map, which turns with the eye"},
    [SET_TEXGEN] =
        {"texgen",
         CHOICE(
             "mesh|object|eye|sphere|reflection|normal|cylindrical|spherical|projector|triplanar"),
         MODEL,
         .meaning = "Where texture coordinates come from: the file, or one of the generators"},
    [SET_TEXGEN_S] =
        {"texgen.s", POINT(4, 1e9), .initial = {{1, 0, 0, 0}}, MODEL, .flags = SETTING_OFF_PANEL,
         .meaning = "The plane that gives s, across the picture, in the object and eye modes"},
    [SET_TEXGEN_T] = {"texgen.t", POINT(4, 1e9), .initial = {{0, 1, 0, 0}}, MODEL,
                      .flags = SETTING_OFF_PANEL,
                      .meaning = "The plane that gives t, up the picture"},
    [SET_TEXGEN_AXIS] = {"texgen.axis", CHOICE("x|y|z"), .initial = {{1}}, MODEL,
                         .meaning = "The axis that a cylindrical or spherical wrap goes round"},
    [SET_TEXGEN_TILE] = {"texgen.tile", NUMBER(TINY, FAR, 1), MODEL, .flags = SETTING_AUTO,
                         .meaning = "The width of one triplanar repeat, in the model's units"},
    [SET_TEXGEN_REBOX] =
        {"texgen.rebox", TOGGLE(0), MODEL,
         .meaning =
             "Stretch each mesh's coordinates onto texgen.range: for mesh, object and the wraps"},
    [SET_TEXGEN_RANGE] = {"texgen.range", POINT(4, 1e6), .initial = {{0, 0, 1, 1}}, MODEL,
                          .flags = SETTING_OFF_PANEL,
                          .meaning = "The least s and t, and then the greatest, after re-boxing"},
    [SET_PROJECTOR_EYE] =
        {"projector.eye", POINT(3, 1e7), MODEL, .flags = SETTING_AUTO | SETTING_OFF_PANEL,
         .meaning = "Where the projector stands; by default its picture covers the model"},
    [SET_PROJECTOR_TARGET] = {"projector.target", POINT(3, 1e7), MODEL,
                              .flags = SETTING_AUTO | SETTING_OFF_PANEL,
                              .meaning = "What the projector points at"},
    [SET_PROJECTOR_FOV] = {"projector.fov", NUMBER(1, 170, 30), MODEL,
                           .meaning = "The width and height of the projector's beam, in degrees"},
    [SET_STAMP_SIZE] = {"stamp.size", NUMBER(0.01, 0.5, 0.1), MODEL,
                        .meaning = "A damage mark's width, as a share of the texture's"},
    [SET_LAYOUT_UV_SET] = {"layout.uv_set", .kind = SETTING_INTEGER, .count = 1, .min = 0,
                           .max = SWARD_UV_SETS - 1, MODEL,
                           .flags = SETTING_AUTO | SETTING_OFF_PANEL,
                           .meaning = "The UV set that `sward layout` draws; by default the colour "
                                      "map's, with its transform"},
    [SET_LAYOUT_TEXTURE] = {"layout.texture", TOGGLE(0), MODEL, .flags = SETTING_OFF_PANEL,
                            .meaning =
                                "Draw the layout over the colour map, instead of over nothing"},

    [SET_TEXTURE_PREVIEW] =
        {"texture.preview", CHOICE("off|" SWARD_FORMAT_NAMES), .shaders = SHADERS_OF_ALL,
         .flags = SETTING_COSTLY,
         .meaning = "Show the textures as they would look in this format, and the bytes saved"},
    [SET_TEXTURE_FLIP] =
        {"texture.flip", TOGGLE(0), .shaders = SHADERS_OF_ALL,
         .flags = SETTING_OF_LOOK | SETTING_OFF_PANEL,
         .meaning =
             "Take a PVR or KTX that does not state its orientation to be stored upside down"},
    [SET_ENCODE_QUALITY] =
        {"encode.quality", CHOICE("fast|best"), .initial = {{ENCODE_BEST}},
         .shaders = SHADERS_OF_ALL, .flags = SETTING_AUTO | SETTING_OFF_PANEL,
         .meaning =
             "How hard PVRTC and ETC1 try; by default best for a file, and fast for a preview"},
    [SET_ENCODE_MIPS] = {"encode.mips", TOGGLE(1), OF_FILES,
                         .meaning = "Write a full mip chain in a PVR or KTX"},
    [SET_ENCODE_DATA] =
        {"encode.data", TOGGLE(0), OF_FILES,
         .meaning = "Filter the mips as plain numbers and not as light, as for a normal map"},
    [SET_ENCODE_WRAP] =
        {"encode.wrap", CHOICE("repeat|clamp"), OF_FILES,
         .meaning = "Whether a texture's opposite edges are neighbours when its mips are filtered"},
    [SET_POD_FLIP_V] = {"pod.flip_v", TOGGLE(1), MODEL, .flags = SETTING_OFF_PANEL,
                        .meaning = "Write a POD with v = 0 at the bottom, and its textures bottom "
                                   "row first, as GL has them"},
};

bool settings_create(settings *all) {
    *all = (settings){0};
    if (!SWARD_RESERVE(*all, SWARD_COUNT(fixed)))
        return false;
    memcpy(all->items, fixed, sizeof fixed);
    all->count = SWARD_COUNT(fixed);
    return true;
}

void settings_destroy(settings *all) {
    sward_free(all->items);
    *all = (settings){0};
}

static setting *find_even_if_withdrawn(const settings *all, const char *name) {
    for (size_t i = 0; i < all->count; i++)
        if (!strcmp(all->items[i].name, name))
            return &all->items[i];
    return NULL;
}

setting *settings_find(const settings *all, const char *name) {
    setting *found = find_even_if_withdrawn(all, name);
    return found && found->shaders ? found : NULL;
}

spelling settings_spell(const settings *all, const char *name) {
    spelling meant = spelling_of(name, strlen(name));
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].shaders)
            spelling_try(&meant, all->items[i].name);
    return meant;
}

bool settings_assign(settings *all, const char *name, const char *text, sward_error *error) {
    setting *s = settings_find(all, name);
    if (!s) {
        const spelling meant = settings_spell(all, name);
        return SWARD_FAIL(error, "there is no setting '%s'%s; `sward settings` lists them", name,
                          meant.advice);
    }
    setting_value value;
    if (setting_parse(s, text, &value, error))
        setting_put(s, value);
    else if (!strcmp(text, "default") || (s->flags & SETTING_AUTO && !strcmp(text, "auto")))
        setting_reset(s);
    else
        return false;
    return true;
}

static setting_value within_range(const setting *s, setting_value value) {
    for (int32_t i = 0; s->min < s->max && i < s->count; i++)
        value.n[i] = sward_clamp(value.n[i], s->min, s->max);
    return value;
}

/* As the new declaration takes a value of the old one, if it can. */
static bool carry_over(const setting *old, setting_value value, const setting *fresh,
                       setting_value *out) {
    const setting_text text =
        setting_format(old, old->kind == SETTING_CHOICE ? value : within_range(fresh, value));
    return setting_parse(fresh, text.text, out, NULL);
}

bool settings_declare(settings *all, const setting *uniform) {
    setting *old = find_even_if_withdrawn(all, uniform->name);
    setting fresh = *uniform;
    fresh.flags |= SETTING_OF_LOOK;
    if (!old)
        return SWARD_PUSH(*all, fresh);
    fresh.shaders |= old->shaders;
    fresh.was_reset = old->was_reset;
    fresh.is_from_start = old->is_from_start;
    fresh.is_set = old->is_set && carry_over(old, old->value, &fresh, &fresh.value);
    fresh.is_in_document =
        old->is_in_document && carry_over(old, old->document_value, &fresh, &fresh.document_value);
    *old = fresh;
    return true;
}

void settings_withdraw(settings *all, uint32_t shaders) {
    for (size_t i = SET_FIXED_COUNT; i < all->count; i++)
        all->items[i].shaders &= ~shaders;
}

void settings_reset(settings *all, uint32_t shaders) {
    for (size_t i = 0; i < all->count; i++)
        if (all->items[i].shaders & shaders)
            setting_reset(&all->items[i]);
}

void settings_put(settings *all, setting_id id, setting_value value) {
    setting_put(&all->items[id], within_range(&all->items[id], value));
}

void settings_suggest(settings *all, setting_id id, setting_value value) {
    all->items[id].initial = within_range(&all->items[id], value);
}
