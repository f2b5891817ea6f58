/* glTF 2.0, as JSON or as GLB. See docs/models.md. */
#ifndef SWARD_FORMATS_GLTF_GLTF_H
#define SWARD_FORMATS_GLTF_GLTF_H

#include "lib/formats/model_host.h"

/* The model is finished, or else zeroed. */
bool sward_gltf_read(const void *data, size_t size, const sward_model_host *host,
                     sward_model *model, sward_error *error);

/* Appends a finished model to `out`, with its images inside. */
bool sward_model_glb_write(const sward_model *model, sward_buffer *out, sward_error *error);

#endif
