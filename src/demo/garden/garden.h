/* The default scene: a plant to pick through, a chrome shape, and a bumped wall. */
#ifndef DEMO_GARDEN_GARDEN_H
#define DEMO_GARDEN_GARDEN_H

#include "core/workspace.h"
#include "lib/model/model.h"

/* Its pictures are in assets/. `model` is finished, or else zeroed.
 */
bool garden_build(workspace *ws, sward_model *model, problem *why);

#endif
