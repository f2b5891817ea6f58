/* Material overrides: textures that a model did not come with. */
#ifndef SCENES_MODEL_OVERRIDES_H
#define SCENES_MODEL_OVERRIDES_H

#include "core/workspace.h"
#include "lib/model/model.h"

/* Puts a colour map and a normal or height map on every material. Either may be null. */
bool overrides_apply(sward_model *model, workspace *ws, const char *texture, const char *bump,
                     problem *why);

/* The test grid is for materials that have no colour map. The first adds its image to the model, or
 * gives SWARD_NONE if no material needs it. The second may be for a model derived from that. */
bool overrides_load_grid(sward_model *model, workspace *ws, uint32_t *grid, problem *why);
void overrides_apply_grid(sward_model *model, uint32_t grid);

#endif
