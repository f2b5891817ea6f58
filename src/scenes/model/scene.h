/* A model under a sky box, to pick texels on and to generate UVs for. */
#ifndef SCENES_MODEL_SCENE_H
#define SCENES_MODEL_SCENE_H

#include "scenes/model/buffers.h"
#include "scenes/model/exhibit.h"
#include "scenes/model/inset.h"
#include "scenes/model/lighting.h"
#include "scenes/model/maps.h"

typedef struct model_draw {
    uint32_t node, primitive;
    sward_alpha_mode alpha_mode;
    float depth;
} model_draw;

typedef struct model_scene {
    exhibit exhibit;

    uint32_t opening, edition; /* of the exhibit, as the GPU has it */
    bool is_loaded;
    model_buffers buffers;
    model_maps maps;
    SWARD_ARRAY(model_draw) draws;
    size_t solid_count; /* they come first */
    sky_box sky;
    gfx_mesh square;

    inset inset;
    bool is_stamping, hides_inset;
} model_scene;

extern const scene_editing model_editing;

/* What is under the pointer, in a line, which is empty if nothing is. */
edit_line model_read_out(model_scene *m, const stage *s);

#endif
