/* Names for parts of a texture: the colours of --mask, as --region names them. */
#ifndef SCENES_MODEL_REGIONS_H
#define SCENES_MODEL_REGIONS_H

#include "lib/model/picker.h"
#include "scenes/model/settings.h"

/* Empty if there is no mask, or it is clear at the pick. A colour that is near none that has a name
 * is given as #rrggbb. */
sward_name region_at(const arguments *given, const sward_image *mask, const sward_model *model,
                     const sward_model_pick *pick);

#endif
