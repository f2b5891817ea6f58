/* glTF 2.0, as JSON or as GLB. See docs/models.md. */
#ifndef SWARD_FORMATS_MODEL_GLTF_GLTF_H
#define SWARD_FORMATS_MODEL_GLTF_GLTF_H

#include "lib/formats/model/model_host.h"

/* The model is finished, or else zeroed. */
bool sward_gltf_read(const void *data, size_t size, const sward_model_host *host,
                     sward_model *model, sward_error *error);

/* A file as it was read, with all that its model leaves out. It holds strings of that model's. */
typedef struct sward_gltf_original sward_gltf_original;

/* The same, and unless `original` is null, keeps the file there. That is set to null if the file
 * refers to data that cannot be had. */
bool sward_gltf_read_whole(const void *data, size_t size, const sward_model_host *host,
                           sward_model *model, sward_gltf_original **original, sward_error *error);
/* The nth of the side files that it holds and its model does not, or null. */
const char *sward_gltf_original_source(const sward_gltf_original *original, size_t n);
void sward_gltf_original_destroy(sward_gltf_original *original);

/* Appends a finished model to `out`, with its images inside. */
bool sward_model_glb_write(const sward_model *model, sward_buffer *out, sward_error *error);
/* Adds what the model has and the file lacks. */
void sward_model_glb_list_losses(const sward_model *model, sward_losses *losses);

/* Appends the original as a GLB. `model` is its own or is derived from that, and gives only what
 * has changed: images, the maps that materials use, and the UVs of primitives that track their
 * origins. It fails if a part that the model's reader passed over is broken. */
bool sward_gltf_rewrite(const sward_gltf_original *original, const sward_model *model,
                        sward_buffer *out, sward_error *error);

/* A GLB may end with this chunk, which other programs pass over. It has the model's `sources`, each
 * with its terminator. */
#define SWARD_GLB_SOURCES_CHUNK "SWRD"

#endif
