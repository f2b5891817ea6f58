/* A glTF file that is kept after it is read, so that it can be written again. */
#ifndef SWARD_FORMATS_MODEL_GLTF_ORIGINAL_H
#define SWARD_FORMATS_MODEL_GLTF_ORIGINAL_H

#include "lib/formats/model/gltf/document.h"
#include "lib/formats/model/gltf/gltf.h"

/* Nothing changes it, so any thread may read it. */
struct sward_gltf_original {
    sward_gltf file; /* with every buffer loaded. An image's `made` is its serial in the model. */
    char *text;
    uint8_t *binary;
    sward_model_material *materials;   /* the model's, as they were read */
    sward_buffer *side_images;         /* by the file's index: those that the model did not need */
    SWARD_ARRAY(const char *) sources; /* where those were */
};

/* Takes a file whose model is finished, as sward_gltf_read_whole() says. `size` is that of its
 * JSON. False when memory runs out. */
bool sward_gltf_keep(sward_gltf *g, size_t size, sward_gltf_original **original);

/* Null unless the bytes are an image of a kind that glTF or its extensions take. */
const char *sward_gltf_media_type(const sward_buffer *image);

#endif
