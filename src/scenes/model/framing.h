/* Where the camera's home is: as near as it can be, with all of the model in the middle of the
 * view. */
#ifndef SCENES_MODEL_FRAMING_H
#define SCENES_MODEL_FRAMING_H

#include "core/context.h"
#include "lib/model/model.h"

enum { FRAMING_SLICES = 32 };

/* The model cut across the line of sight, as boxes in the axes of the view, about its middle. */
typedef struct framing {
    sward_transform view;
    sward_bounds slices[FRAMING_SLICES];
    float size;
} framing;

/* `from` is the way from the model to the eye. */
void framing_measure(framing *f, const sward_model *model, sward_vec3 from);

/* For the picture's size and field of view. */
void framing_suggest(const framing *f, settings *all, const viewport *picture);

#endif
