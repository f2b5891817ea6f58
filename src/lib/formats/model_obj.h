/* A model as OBJ and MTL: every instance in the world's space, and no cameras or lights. */
#ifndef SWARD_FORMATS_MODEL_OBJ_H
#define SWARD_FORMATS_MODEL_OBJ_H

#include "lib/model/model.h"

/* Sets the flag of each image that the MTL names. */
void sward_model_obj_mark_images(const sward_model *model, bool *is_used);

/* Appends a finished model to the two files. `image_names` are by image, for those marked. */
bool sward_model_obj_write(const sward_model *model, const char *mtl_name,
                           const char *const *image_names, sward_buffer *obj, sward_buffer *mtl,
                           sward_error *error);

#endif
