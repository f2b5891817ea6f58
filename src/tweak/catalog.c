#include "tweak/catalog.h"

#include <stdio.h>

static const struct {
    const char *file;
    bool has_views;
    const char *variants[MAX_VARIANTS];
} shaders[SHADER_COUNT] = {
    [SHADER_TERRAIN_SKY] = {"terrain/sky.glsl", false, {""}},
    [SHADER_TERRAIN_SCENERY] = {"terrain/scenery.glsl", false, {""}},
    [SHADER_TERRAIN_FILL] = {"terrain/fill.glsl", true, {""}},
    [SHADER_TERRAIN_BORDER] = {"terrain/border.glsl", true, {""}},
    [SHADER_VOXEL_GROUND] = {"voxel/ground.glsl",
                             true,
                             {"#define MATERIALS 1\n", "#define MATERIALS 3\n"}},
    [SHADER_VOXEL_SKY] = {"voxel/sky.glsl", false, {""}},
    [SHADER_VOXEL_SEA] = {"voxel/sea.glsl", false, {""}},
    [SHADER_MODEL_SURFACE] = {"model/surface.glsl",
                              true,
                              {"", "#define CUTOUT 1\n",
                               "#define CUTOUT 1\n#define TRIPLANAR 1\n"}},
    [SHADER_MODEL_SKY] = {"model/sky.glsl", false, {""}},
    [SHADER_MODEL_INSET] = {"model/inset.glsl", false, {""}},
    [SHADER_OVERLAY] = {"ui/overlay.glsl", false, {""}},
};

const char *catalog_file(shader_id id) {
    return shaders[id].file;
}

static int32_t variant_count(shader_id id) {
    int32_t count = 1;
    while (count < MAX_VARIANTS && shaders[id].variants[count])
        count++;
    return count;
}

int32_t catalog_form_count(shader_id id) {
    return (shaders[id].has_views ? VIEW_COUNT : 1) * variant_count(id);
}

int32_t catalog_form(shader_id id, view_mode view, int32_t variant) {
    return (shaders[id].has_views ? (int32_t)view : 0) * variant_count(id) + variant;
}

shader_defines catalog_defines(shader_id id, int32_t form) {
    static const char *const views[VIEW_COUNT] = {"LIT",       "ALBEDO",  "CHECKER", "UV",
                                                  "WIRE",      "MIP",     "NORMALS", "FACING",
                                                  "MATERIALS", "OVERDRAW"};
    shader_defines out;
    snprintf(out.text, sizeof out.text, "#define VIEW_%s 1\n%s", views[form / variant_count(id)],
             shaders[id].variants[form % variant_count(id)]);
    return out;
}
