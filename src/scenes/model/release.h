/* Letting a model out in a file: whether its images may go, and telling what does not. */
#ifndef SCENES_MODEL_RELEASE_H
#define SCENES_MODEL_RELEASE_H

#include "lib/model/model.h"
#include "scenes/stage.h"

/* As output_may_include(), for each file that the image was made from. */
bool release_image(stage *s, const sward_model *model, const sward_model_image *image,
                   problem *why);

/* The same for the images whose flags are set, and for the model's other sources. */
bool release_model(stage *s, const sward_model *model, const bool *is_written, problem *why);

/* Says "FILE: left out: this, that", unless there are none. With a null stage it is only printed.
 */
void release_tell_losses(stage *s, const char *file, const sward_losses *losses);

#endif
