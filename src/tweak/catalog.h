/* The shaders that the program draws with, and the ways in which each is compiled. */
#ifndef TWEAK_CATALOG_H
#define TWEAK_CATALOG_H

#include <stdbool.h>
#include <stdint.h>

typedef enum shader_id {
    SHADER_TERRAIN_SKY,
    SHADER_TERRAIN_SCENERY,
    SHADER_TERRAIN_FILL,
    SHADER_TERRAIN_BORDER,
    SHADER_VOXEL_GROUND,
    SHADER_VOXEL_SKY,
    SHADER_VOXEL_SEA,
    SHADER_MODEL_SURFACE,
    SHADER_MODEL_SKY,
    SHADER_MODEL_INSET,
    SHADER_OVERLAY,
    SHADER_STRETCH,
    SHADER_COUNT,
} shader_id;

/* Sets of shaders, a bit each. */
enum {
    SHADERS_OF_TERRAIN = (1 << SHADER_VOXEL_GROUND) - 1,
    SHADERS_OF_VOXEL = (1 << SHADER_MODEL_SURFACE) - (1 << SHADER_VOXEL_GROUND),
    SHADERS_OF_MODEL = (1 << SHADER_OVERLAY) - (1 << SHADER_MODEL_SURFACE),
    SHADERS_OF_ALL = (1 << SHADER_COUNT) - 1,
};

#define VIEW_NAMES "lit|albedo|checker|uv|wire|mip|normals|facing|materials|overdraw"

typedef enum view_mode {
    VIEW_LIT,
    VIEW_ALBEDO,
    VIEW_CHECKER,
    VIEW_UV,
    VIEW_WIRE,
    VIEW_MIP,
    VIEW_NORMALS,
    VIEW_FACING,
    VIEW_MATERIALS,
    VIEW_OVERDRAW,
    VIEW_COUNT,
} view_mode;

/* A shader's variants are in every view. Its special forms follow them, and are in one each. */
typedef enum ground_variant {
    GROUND_PURE,
    GROUND_MIXED,
    GROUND_LEVEL, /* the first of the special forms */
    GROUND_WALLS,
    GROUND_LAYERS,                       /* one, two and three from the atlas */
    GROUND_SEPARATE = GROUND_LAYERS + 3, /* the same from textures of their own */
    GROUND_SEPARATE_ALBEDO = GROUND_SEPARATE + 3,
    GROUND_CURSOR,
    GROUND_VARIANTS,
} ground_variant;

enum { MAX_VARIANTS = 4, MAX_FORMS = (VIEW_COUNT + 1) * MAX_VARIANTS };

const char *catalog_file(shader_id id);

/* A form is one view with one variant. Forms count from 0, which is the lit view. At low
 * quality that view has forms of its own, in the shaders that heed LOW_QUALITY. */
int32_t catalog_form_count(shader_id id);
int32_t catalog_form(shader_id id, view_mode view, bool is_low, int32_t variant);

typedef struct shader_defines {
    char text[128];
} shader_defines;

shader_defines catalog_defines(shader_id id, int32_t form);

#endif
