/* PowerVR's POD scenes. See docs/pod.md. */
#ifndef SWARD_FORMATS_MODEL_POD_POD_H
#define SWARD_FORMATS_MODEL_POD_POD_H

#include "lib/formats/model/model_host.h"

/* The model is finished, or else zeroed. */
bool sward_pod_read(const void *data, size_t size, const sward_model_host *host, sward_model *model,
                    sward_error *error);

/* One image makes a different texture for each of these that it is used as. */
typedef enum sward_pod_use {
    SWARD_POD_OPAQUE_COLOUR, /* its alpha means nothing */
    SWARD_POD_COLOUR_AND_ALPHA,
    SWARD_POD_DATA,
} sward_pod_use;

typedef struct sward_pod_texture {
    uint32_t image;
    sward_pod_use use;
    sward_wrap_mode wrap[2]; /* of the first map that uses it */
    const char *name;        /* for the file to give it; at first the image's own */
} sward_pod_texture;

typedef SWARD_ARRAY(sward_pod_texture) sward_pod_textures;

/* Fills an empty list with those that the materials need. False when memory runs out. Free it
 * either way with sward_free(textures.items). */
bool sward_pod_list_textures(const sward_model *model, sward_pod_textures *textures);

typedef struct sward_pod_options {
    bool flips_v;                /* so that v = 0 is the bottom */
    sward_pod_textures textures; /* as listed for this model */

    /* May be null. Rewrites the indices to suit a GPU's vertex cache; false when memory runs out.
     */
    bool (*order)(sward_primitive *primitive);
} sward_pod_options;

/* Appends the file to `out`. */
bool sward_pod_write(const sward_model *model, const sward_pod_options *options, sward_buffer *out,
                     sward_error *error);

/* Adds what the model has and the file lacks. */
void sward_pod_list_losses(const sward_model *model, sward_losses *losses);

#endif
