#include "tweak/catalog.h"

#include <stdio.h>

#define LIT "#define VIEW_LIT 1\n"
#define LOW LIT "#define LOW_QUALITY 1\n"
#define SEPARATE "#define SEPARATE_TILES 1\n"
#define CUTOUT "#define CUTOUT 1\n"
#define TRIPLANAR "#define TRIPLANAR 1\n"

/* In the order of ground_variant. */
static const char *const ground_specials[] = {
    LIT "#define MATERIALS 1\n#define ONLY_LEVEL 1\n",
    LIT "#define MATERIALS 1\n#define ONLY_WALLS 1\n",
    LOW "#define LAYERS 1\n",
    LOW "#define LAYERS 2\n",
    LOW "#define LAYERS 3\n",
    LOW SEPARATE "#define LAYERS 1\n",
    LOW SEPARATE "#define LAYERS 2\n",
    LOW SEPARATE "#define LAYERS 3\n",
    "#define VIEW_ALBEDO 1\n" SEPARATE "#define LAYERS 3\n",
    LOW "#define CURSOR 1\n",
};

enum { GROUND_SPECIALS = sizeof ground_specials / sizeof *ground_specials };

_Static_assert(GROUND_LEVEL + GROUND_SPECIALS == GROUND_VARIANTS, "each needs its defines");
_Static_assert(GROUND_SPECIALS + (VIEW_COUNT * GROUND_LEVEL) <= MAX_FORMS, "they need room");

static const struct {
    const char *file;
    const char *variants[MAX_VARIANTS];
    bool has_views, has_low;
} shaders[SHADER_COUNT] = {
    [SHADER_TERRAIN_SKY] = {"terrain/sky.glsl", {""}, false, true},
    [SHADER_TERRAIN_SCENERY] = {"terrain/scenery.glsl", {""}, false, true},
    [SHADER_TERRAIN_FILL] = {"terrain/fill.glsl", {""}, true, true},
    [SHADER_TERRAIN_BORDER] = {"terrain/border.glsl", {""}, true, true},
    [SHADER_VOXEL_GROUND] = {"voxel/ground.glsl",
                             {"#define MATERIALS 1\n", "#define MATERIALS 3\n"},
                             true,
                             false},
    [SHADER_VOXEL_SKY] = {"voxel/sky.glsl", {""}, false, true},
    [SHADER_VOXEL_SEA] = {"voxel/sea.glsl", {""}, false, true},
    [SHADER_MODEL_SURFACE] = {"model/surface.glsl",
                              {"", CUTOUT, TRIPLANAR, CUTOUT TRIPLANAR},
                              true,
                              true},
    [SHADER_MODEL_SKY] = {"model/sky.glsl", {""}, false, false},
    [SHADER_MODEL_INSET] = {"model/inset.glsl", {""}, false, false},
    [SHADER_STRETCH] = {"ui/stretch.glsl", {""}, false, false},
    [SHADER_OVERLAY] = {"ui/overlay.glsl", {""}, false, false},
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

static int32_t view_count(shader_id id) {
    return shaders[id].has_views ? VIEW_COUNT : 1;
}

static int32_t plain_form_count(shader_id id) {
    return (view_count(id) + shaders[id].has_low) * variant_count(id);
}

int32_t catalog_form_count(shader_id id) {
    return plain_form_count(id) + (id == SHADER_VOXEL_GROUND ? GROUND_SPECIALS : 0);
}

int32_t catalog_form(shader_id id, view_mode view, bool is_low, int32_t variant) {
    if (variant >= variant_count(id))
        return plain_form_count(id) + variant - variant_count(id);
    const int32_t own = shaders[id].has_views ? (int32_t)view : VIEW_LIT;
    const bool is_lowered = own == VIEW_LIT && is_low && shaders[id].has_low;
    return (is_lowered ? view_count(id) : own) * variant_count(id) + variant;
}

shader_defines catalog_defines(shader_id id, int32_t form) {
    static const char *const views[VIEW_COUNT] = {"LIT",       "ALBEDO",  "CHECKER", "UV",
                                                  "WIRE",      "MIP",     "NORMALS", "FACING",
                                                  "MATERIALS", "OVERDRAW"};
    shader_defines out;
    if (form >= plain_form_count(id)) {
        snprintf(out.text, sizeof out.text, "%s", ground_specials[form - plain_form_count(id)]);
        return out;
    }
    const int32_t view = form / variant_count(id);
    const bool is_low = view == view_count(id);
    snprintf(out.text, sizeof out.text, "#define VIEW_%s 1\n%s%s", views[is_low ? VIEW_LIT : view],
             is_low ? "#define LOW_QUALITY 1\n" : "",
             shaders[id].variants[form % variant_count(id)]);
    return out;
}
