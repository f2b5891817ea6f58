/* The terrain scene's settings and options. */
#ifndef SCENES_TERRAIN_SETTINGS_H
#define SCENES_TERRAIN_SETTINGS_H

#include "core/arguments.h"
#include "core/common_settings.h"
#include "lib/level/theme.h"

extern const setting SET_THEME, SET_THEME_SEED, SET_DECOR_DENSITY, SET_BACKDROP, SET_BORDER_CORNERS;
extern const setting SET_REFERENCE, SET_REFERENCE_ORIGIN, SET_REFERENCE_SCALE,
    SET_REFERENCE_OPACITY;
extern const setting SET_BORDER_WIDTH, SET_BORDER_REPEAT, SET_BORDER_OUTSET, SET_BORDER_BY_SLOPE,
    SET_BORDER_ROCK_FROM, SET_BORDER_ROOTS_FROM, SET_FILL_TILE, SET_FILL_DEPTH, SET_PATH_SKIRT,
    SET_MASK_INVERT, SET_EDIT_BRUSH, SET_EDIT_GRID, SET_CAMERA_CENTER, SET_CAMERA_ZOOM,
    SET_EXPORT_SKEW, SET_EXPORT_SPLIT_REPEATS, SET_EXPORT_EXACT, SET_EXPORT_BACKDROP,
    SET_EXPORT_COLLISION_TOLERANCE, SET_EXPORT_CONVEX, SET_EXPORT_SHOW_COLLISION;
extern const setting_id terrain_settings[];

/* Each gives an image, and they are in the order of sward_texture_slot. */
extern const option *const terrain_options[];

#endif
