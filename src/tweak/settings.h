/* Every setting: the fixed table, and then the uniforms that shaders offer. It drives --set, the
 * panel, the console, settings files and `sward settings`. */
#ifndef TWEAK_SETTINGS_H
#define TWEAK_SETTINGS_H

#include "io/spelling.h"
#include "lib/base/alloc.h"
#include "tweak/setting.h"

typedef enum setting_id {
    SET_VIEW,
    SET_FILTER,
    SET_UI_SCALE,
    SET_UI_TOUCH,
    SET_UI_POINTER,
    SET_RECOVERY,
    SET_QUALITY,
    SET_RENDER_SCALE,
    SET_BORDER_WIDTH,
    SET_BORDER_REPEAT,
    SET_BORDER_OUTSET,
    SET_BORDER_BY_SLOPE,
    SET_BORDER_ROCK_FROM,
    SET_BORDER_ROOTS_FROM,
    SET_FILL_TILE,
    SET_FILL_DEPTH,
    SET_PATH_SKIRT,
    SET_EDIT_BRUSH,
    SET_EDIT_GRID,
    SET_CAMERA_CENTER,
    SET_CAMERA_ZOOM,
    SET_EXPORT_SCALE,
    SET_EXPORT_SKEW,
    SET_EXPORT_SPLIT_REPEATS,
    SET_EXPORT_SHADE,
    SET_CAMERA_MODE,
    SET_CAMERA_EYE,
    SET_CAMERA_TARGET,
    SET_CAMERA_FOV,
    SET_VOXEL_TILE,
    SET_VOXEL_TEXTURES,
    SET_VOXEL_SEED,
    SET_HEIGHTMAP_HEIGHT,
    SET_HEIGHTMAP_ENCODING,
    SET_HEIGHTMAP_WIDTH,
    SET_HEIGHTMAP_BYTE_ORDER,
    SET_HEIGHTMAP_STRETCH,
    SET_HEIGHTMAP_ROCK_FROM,
    SET_HEIGHTMAP_SAND_BELOW,
    SET_HEIGHTMAP_ROCK_ABOVE,
    SET_HEIGHTMAP_SNOW_ABOVE,
    SET_BRUSH_RADIUS,
    SET_BRUSH_STRENGTH,
    SET_BRUSH_MATERIAL,
    SET_SUN_AZIMUTH,
    SET_SUN_ELEVATION,
    SET_ATLAS_MAX_SIZE,
    SET_ATLAS_TILE_SIZE,
    SET_MODEL_SHAPE,
    SET_MODEL_CAMERA,
    SET_MODEL_LIGHTS,
    SET_MODEL_REFLECTION,
    SET_TEXGEN,
    SET_TEXGEN_S,
    SET_TEXGEN_T,
    SET_TEXGEN_AXIS,
    SET_TEXGEN_TILE,
    SET_TEXGEN_REBOX,
    SET_TEXGEN_RANGE,
    SET_PROJECTOR_EYE,
    SET_PROJECTOR_TARGET,
    SET_PROJECTOR_FOV,
    SET_STAMP_SIZE,
    SET_LAYOUT_UV_SET,
    SET_LAYOUT_TEXTURE,
    SET_TEXTURE_PREVIEW,
    SET_TEXTURE_FLIP,
    SET_ENCODE_QUALITY,
    SET_ENCODE_MIPS,
    SET_ENCODE_DATA,
    SET_ENCODE_WRAP,
    SET_POD_FLIP_V,
    SET_FIXED_COUNT,
} setting_id;

enum { FILTER_TRILINEAR, FILTER_NEAREST };
enum { CAMERA_ORBIT, CAMERA_FLY };
enum { REFLECTION_CUBE, REFLECTION_SPHERE };
enum { QUALITY_LOW, QUALITY_HIGH };
enum { TEXTURES_ATLAS, TEXTURES_SEPARATE };
enum { ENCODE_FAST, ENCODE_BEST };
enum { WRAP_REPEAT, WRAP_CLAMP };

/* The first are in the order of setting_id. Declaring a uniform may move them all. */
typedef SWARD_ARRAY(setting) settings;

/* False when memory runs out. */
bool settings_create(settings *all);
void settings_destroy(settings *all);

/* Null if there is none. A uniform that no shader declares any more is not found. */
setting *settings_find(const settings *all, const char *name);
spelling settings_spell(const settings *all, const char *name);

/* The text "default" resets it, as does "auto" where the scene works the default out. */
bool settings_assign(settings *all, const char *name, const char *text, sward_error *error);

/* Adds a uniform, or updates it and keeps the user's value, held within its new range. */
bool settings_declare(settings *all, const setting *uniform);

/* These shaders no longer declare their uniforms. The values are kept, in case they return. */
void settings_withdraw(settings *all, uint32_t shaders);

/* Resets those that belong to any of these shaders' scenes. */
void settings_reset(settings *all, uint32_t shaders);

static inline setting_value settings_value(const settings *all, setting_id id) {
    return setting_get(&all->items[id]);
}

static inline double settings_number(const settings *all, setting_id id) {
    return settings_value(all, id).n[0];
}

static inline int32_t settings_index(const settings *all, setting_id id) {
    return (int32_t)settings_number(all, id);
}

/* Sets a value as the user would, but held within its range. */
void settings_put(settings *all, setting_id id, setting_value value);

/* For a scene to give the default of an automatic setting. */
void settings_suggest(settings *all, setting_id id, setting_value value);

#endif
