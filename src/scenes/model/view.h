/* A model under a sky box, to pick texels on and to generate UVs for. */
#ifndef SCENES_MODEL_VIEW_H
#define SCENES_MODEL_VIEW_H

#include "core/scene.h"
#include "scenes/model/buffers.h"
#include "scenes/model/inset.h"
#include "scenes/model/lighting.h"
#include "scenes/model/render_model.h"
#include "scenes/model/textures.h"

typedef struct model_draw {
    uint32_t node, primitive;
    sward_alpha_mode alpha_mode;
    float depth;
} model_draw;

/* All that depends on the model's vertices. Zeroed is none. */
typedef struct model_geometry {
    render_model model;
    uint64_t key; /* of the settings that it was made with */
    model_buffers buffers;
    SWARD_ARRAY(model_draw) draws;
    size_t solid_count; /* they come first */
    gfx_mesh square;
} model_geometry;

typedef struct model_view {
    resource shape_resource, mask_resource, model_resource, camera_resource, sky_resource;
    model_geometry geometry;
    model_textures textures;
    uint64_t textures_key; /* of their style */
    sky_box sky;
    sward_image mask;
    framing home;
    inset inset;
} model_view;

extern const view_type model_view_type;

/* draw.c: solid primitives by material, the sky, and then blended ones from afar. */
extern const shader *const model_shaders[];
void model_view_draw(const scene *s, context *c);

/* Lists the draws of its model. False when memory runs out. */
bool model_list_draws(model_geometry *g);

#endif
