#include "tweak/trial.h"

#include <string.h>

enum { STRIDE = GFX_TRIAL_STRIDE };

static const gfx_layout square = {STRIDE, {[GFX_POSITION] = {2, GFX_FLOAT, 0}}};
static const gfx_layout terrain = {STRIDE,
                                   {[GFX_POSITION] = {2, GFX_FLOAT, 0},
                                    [GFX_UV] = {2, GFX_FLOAT, 0},
                                    [GFX_NORMAL] = {2, GFX_FLOAT, 0},
                                    [GFX_DATA] = {2, GFX_FLOAT, 0}}};
static const gfx_layout voxel = {STRIDE,
                                 {[GFX_POSITION] = {3, GFX_UINT16, 0},
                                  [GFX_COLOR] = {4, GFX_FRACTION, 0},
                                  [GFX_NORMAL] = {4, GFX_INT8, 0},
                                  [GFX_DATA] = {4, GFX_UINT8, 0}}};
static const gfx_layout model = {STRIDE,
                                 {[GFX_POSITION] = {3, GFX_FLOAT, 0},
                                  [GFX_UV] = {4, GFX_FLOAT, 0},
                                  [GFX_NORMAL] = {3, GFX_FLOAT, 0},
                                  [GFX_COLOR] = {4, GFX_FLOAT, 0},
                                  [GFX_DATA] = {4, GFX_FLOAT, 0}}};
static const gfx_layout overlay = {STRIDE,
                                   {[GFX_POSITION] = {2, GFX_FLOAT, 0},
                                    [GFX_UV] = {2, GFX_FLOAT, 0},
                                    [GFX_COLOR] = {4, GFX_FRACTION, 0}}};

/* As the scenes draw. vc4 blends, and unpacks attributes, in the shader's own code.
 * A shader with no row here is drawn as an opaque square. */
static const struct {
    const gfx_layout *layout;
    gfx_state state;
} uses[SHADER_COUNT] = {
    [SHADER_TERRAIN_SKY] = {&square, {.tests_depth = true}},
    [SHADER_TERRAIN_SCENERY] =
        {&square, {.blend = GFX_PREMULTIPLIED, .tests_depth = true, .writes_depth = true}},
    [SHADER_TERRAIN_FILL] = {&terrain, {.tests_depth = true, .writes_depth = true}},
    [SHADER_TERRAIN_BORDER] = {&terrain, {.blend = GFX_PREMULTIPLIED, .tests_depth = true}},
    [SHADER_VOXEL_GROUND] = {&voxel, {.tests_depth = true, .writes_depth = true}},
    [SHADER_VOXEL_SKY] = {&square, {.tests_depth = true}},
    [SHADER_VOXEL_SEA] = {&square, {.blend = GFX_PREMULTIPLIED, .tests_depth = true}},
    [SHADER_MODEL_SURFACE] = {&model, {.tests_depth = true, .writes_depth = true}},
    [SHADER_MODEL_SKY] = {&square, {.tests_depth = true}},
    [SHADER_MODEL_INSET] = {&square, {.blend = GFX_PREMULTIPLIED}},
    [SHADER_OVERLAY] = {&overlay, {.blend = GFX_PREMULTIPLIED}},
};

gfx_trial trial_of(shader_id id, int32_t form) {
    const shader_defines defines = catalog_defines(id, form);
    gfx_trial trial = {uses[id].layout ? uses[id].layout : &square, uses[id].state,
                       strstr(defines.text, "VIEW_WIRE") != NULL};
    if (strstr(defines.text, "VIEW_OVERDRAW"))
        trial.state.blend = GFX_ADD;
    if (strstr(defines.text, "CURSOR"))
        trial.state.blend = GFX_PREMULTIPLIED;
    return trial;
}

bool trial_build(gfx_device *gfx, const gfx_source *source, int32_t es, shader_id id, int32_t form,
                 gfx_program *program, problem *why) {
    const shader_defines defines = catalog_defines(id, form);
    if (!gfx_program_build(source, es, defines.text, program, why))
        return false;
    if (!gfx->caps.is_vc4 || gfx_trial_allocates(gfx, program, trial_of(id, form)))
        return true;
    gfx_program_destroy(program);
    return PROBLEM(why,
                   "%s: this GPU has too few registers for it; keep fewer values alive at once, or "
                   "move work to the vertex shader",
                   source->files.items[0].text);
}
