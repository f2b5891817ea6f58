/* The default scene: a plant to pick through, a chrome shape, and a bumped wall. */
#ifndef SCENES_MODEL_GARDEN_H
#define SCENES_MODEL_GARDEN_H

#include "lib/model/model.h"
#include "scenes/stage.h"

/* Its pictures are in assets/, and are watched for PART_MODEL. `model` is finished, or else zeroed.
 */
bool garden_build(stage *s, sward_model *model, problem *why);

#endif
