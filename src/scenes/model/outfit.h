/* Textures that a model wears but did not come with. Their files are watched for PART_MODEL. */
#ifndef SCENES_MODEL_OUTFIT_H
#define SCENES_MODEL_OUTFIT_H

#include "lib/model/model.h"
#include "scenes/stage.h"

/* Puts a colour map and a normal or height map on every material. Either may be null. */
bool outfit_put_on(sward_model *model, stage *s, const char *texture, const char *bump,
                   problem *why);

/* Gives the test grid to those of the wearer's materials that have no colour map. The image goes
 * into `owner`, which is the wearer or the model that it was derived from. */
bool outfit_give_grid(sward_model *wearer, stage *s, sward_model *owner, problem *why);

#endif
