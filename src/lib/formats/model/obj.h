/* A model as OBJ and MTL: every instance in the world's space, and no cameras or lights. */
#ifndef SWARD_FORMATS_MODEL_OBJ_H
#define SWARD_FORMATS_MODEL_OBJ_H

#include "lib/model/model.h"

/* Starts the comment that holds it. */
#define SWARD_OBJ_COPYRIGHT "# Copyright: "

/* Sets the flag of each image that the MTL names. */
void sward_model_obj_mark_images(const sward_model *model, bool *is_used);

/* Fails if its instances would make too large a file. */
bool sward_model_obj_check_size(const sward_model *model, sward_error *error);

/* Start with the first four fields set, and the rest zeroed. */
typedef struct sward_obj_writer {
    const sward_model *model;
    const char *const *image_names; /* by image, for those marked */
    sward_buffer *out, *mtl;

    SWARD_ARRAY(sward_buffer) names; /* by material */
    sward_lookup taken;
    bool has_colours;               /* readers want them on every vertex or on none */
    size_t node, primitive;         /* the next to write */
    size_t positions, uvs, normals; /* written so far */
} sward_obj_writer;

void sward_obj_write_start(sward_obj_writer *w, const char *mtl_name);

/* Writes the next primitive, and is false if there is none. Between calls the model may gain
 * materials and nodes, and its last mesh primitives. */
bool sward_obj_write_primitive(sward_obj_writer *w);

/* Writes the rest. */
bool sward_obj_write_end(sward_obj_writer *w, sward_error *error);
void sward_obj_writer_destroy(sward_obj_writer *w);

/* Whether one of its maps will repeat, since MTL cannot say how it wraps. */
bool sward_model_obj_loses_wrap(const sward_model_material *material);

/* Adds what else the model has and the files lack. */
void sward_model_obj_list_losses(const sward_model *model, sward_losses *losses);

#endif
