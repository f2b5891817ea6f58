/* A model as it is drawn and picked: with its normals, tangents and generated UVs. No GL. */
#ifndef SCENES_MODEL_RENDER_MODEL_H
#define SCENES_MODEL_RENDER_MODEL_H

#include "lib/model/picker.h"
#include "scenes/model/camera.h"
#include "scenes/model/document.h"
#include "scenes/model/framing.h"

/* Zeroed is none. */
typedef struct render_model {
    model_asset *asset; /* once it is attached */
    sward_model shown;  /* derived from that */
    framing framing;
    sward_picker picker;
    sward_model_picks picks; /* the last that were asked for */
} render_model;

/* It is made in three steps, of which the second suits a job. The first gives the asset the test
 * grid, if the settings call for it. `source` is the asset's model, or a share of it. */
bool render_model_find_grid(model_asset *asset, workspace *ws, uint32_t *grid, problem *why);
bool render_model_build(render_model *r, const sward_model *source, uint32_t grid, bool is_garden,
                        settings *all, problem *why);
void render_model_attach(render_model *r, model_asset *asset);

/* All three, for a command. */
bool render_model_of(render_model *r, const model_document *m, workspace *ws, problem *why);

static inline bool model_is_garden(const model_document *m) {
    return m->was_built_in && m->shape == SHAPE_GARDEN;
}

/* Gives the camera and the texgen their defaults. */
void render_model_suggest(const render_model *r, const framing *home, settings *all,
                          const viewport *picture);

/* Fails if model.camera asks for one that it lacks. */
bool render_model_check_camera(const render_model *r, const settings *all, problem *why);

/* These fill in `picks`. The second takes pixels from the top left corner. */
bool render_model_pick(render_model *r, const settings *all, const viewport *picture,
                       const sward_ray *ray, bool wants_all, problem *why);
bool render_model_pick_at(render_model *r, const settings *all, const viewport *picture, float x,
                          float y, bool wants_all, problem *why);

void render_model_destroy(render_model *r);

#endif
