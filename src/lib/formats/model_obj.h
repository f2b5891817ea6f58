/* A model as OBJ and MTL: every instance in the world's space, and no cameras or lights. */
#ifndef SWARD_FORMATS_MODEL_OBJ_H
#define SWARD_FORMATS_MODEL_OBJ_H

#include "lib/model/model.h"

/* Starts the comment that holds it. */
#define SWARD_OBJ_COPYRIGHT "# Copyright: "

/* Sets the flag of each image that the MTL names. */
void sward_model_obj_mark_images(const sward_model *model, bool *is_used);

/* Appends a finished model to the two files. `image_names` are by image, for those marked. */
bool sward_model_obj_write(const sward_model *model, const char *mtl_name,
                           const char *const *image_names, sward_buffer *obj, sward_buffer *mtl,
                           sward_error *error);

/* Whether one of its maps will repeat, since MTL cannot say how it wraps. */
bool sward_model_obj_loses_wrap(const sward_model_material *material);

/* Adds what else the model has and the files lack. */
void sward_model_obj_list_losses(const sward_model *model, sward_losses *losses);

#endif
