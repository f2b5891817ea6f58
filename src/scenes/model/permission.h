/* Whether a model's images may go into a file, and telling what that file leaves out. */
#ifndef SCENES_MODEL_PERMISSION_H
#define SCENES_MODEL_PERMISSION_H

#include "core/workspace.h"
#include "lib/model/model.h"

/* As output_may_include(), for each file that the image was made from. */
bool permission_for_image(workspace *ws, const sward_model *model, const sward_model_image *image,
                          problem *why);

/* The same for the images whose flags are set, and for the model's other sources. */
bool permission_for_model(workspace *ws, const sward_model *model, const bool *is_written,
                          problem *why);

/* Says "FILE: left out: this, that", unless there are none. With a null workspace it is only
 * printed.
 */
void tell_of_losses(workspace *ws, const char *file, const sward_losses *losses);

#endif
