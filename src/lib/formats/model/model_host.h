/* What the reader of a model asks of the program round it, and the images that it finds so. */
#ifndef SWARD_FORMATS_MODEL_MODEL_HOST_H
#define SWARD_FORMATS_MODEL_MODEL_HOST_H

#include "lib/formats/model/mesh_codecs.h"
#include "lib/model/model.h"

typedef enum sward_side_kind {
    SWARD_SIDE_IMAGE,
    SWARD_SIDE_MATERIALS,
    SWARD_SIDE_BUFFER, /* any bytes pass for one, so it must lie in the model's folder or below */
} sward_side_kind;

typedef struct sward_side_file {
    sward_buffer content;
    const char *path; /* where it is, until the next is read; may be null */
    bool is_outside;  /* a buffer that was found, but may not be read */
} sward_side_file;

/* Either function may be null. */
typedef struct sward_model_host {
    /* Finds a file by the name that the model gives it. The caller then owns its content. */
    bool (*read)(void *user, const char *name, sward_side_kind kind, sward_side_file *file);
    void (*warn)(void *user, const char *text);
    void *user;
    bool flips_textures; /* as for sward_image_read_flipped() */
    sward_mesh_codecs codecs;
} sward_model_host;

void sward_host_warn(const sward_model_host *host, const char *format, ...) SWARD_PRINTF(2);

/* False if there is none, and then `file` has no content. */
bool sward_host_read(const sward_model_host *host, const char *name, sward_side_kind kind,
                     sward_side_file *file);

/* These give the index of an image, or SWARD_NONE when memory runs out. One that is missing or
 * broken gives a warning, and a checker. */

/* From a side file, which is read once however often it is asked for. */
uint32_t sward_model_load_image(sward_model *model, const sward_model_host *host, const char *name);

/* From a file within the model's own. */
uint32_t sward_model_embed_image(sward_model *model, const sward_model_host *host, const char *name,
                                 const void *data, size_t size);

/* From pixels, which it takes even if it fails. */
uint32_t sward_model_take_image(sward_model *model, const char *name, sward_image *pixels);

/* The same, for pixels made from one or two of the model's images. Either may be SWARD_NONE. */
uint32_t sward_model_take_derived_image(sward_model *model, const char *name, sward_image *pixels,
                                        uint32_t first, uint32_t second);

/* Once the materials say what each image is for, heeds the tags of those that are PVR or KTX. */
void sward_model_adapt_images(sward_model *model);

/* A normal map for an image that is either one already, or a grey height map. */
uint32_t sward_model_bump_image(sward_model *model, uint32_t image);

#endif
