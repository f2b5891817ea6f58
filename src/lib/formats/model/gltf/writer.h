/* A model's GLB in the making. Materials keep their indices. */
#ifndef SWARD_FORMATS_MODEL_GLTF_WRITER_H
#define SWARD_FORMATS_MODEL_GLTF_WRITER_H

#include "lib/formats/model/gltf/container.h"
#include "lib/model/model.h"

/* Running out of memory sets `failed` in one of the GLB's buffers. */
typedef struct sward_gltf_writer {
    const sward_model *model;
    sward_glb glb;
    uint32_t *images;             /* the file's index for each of the model's, or SWARD_NONE */
    SWARD_ARRAY(uint32_t) meshes; /* the same, for those that have been written */
    bool uses_transform, uses_unlit, uses_strength;
} sward_gltf_writer;

/* All SWARD_NONE. Null when memory runs out. */
uint32_t *sward_gltf_make_numbers(size_t count);

/* Destroy it whether or not this succeeds. */
bool sward_gltf_writer_create(sward_gltf_writer *w, const sward_model *model);
void sward_gltf_writer_destroy(sward_gltf_writer *w);

/* As a member of the material that is open, unless it has no such map. */
void sward_gltf_write_map(sward_gltf_writer *w, const sward_model_material *material,
                          sward_map_kind kind, const char *key);
void sward_gltf_write_material(sward_gltf_writer *w, const sward_model_material *material);
/* Gives the accessor. */
size_t sward_gltf_write_indices(sward_glb *glb, const sward_primitive *p);

/* Writes the next mesh, and is false if there is none. The model may gain meshes and nodes between
 * calls, and one that has been written needs its vertices no more. */
bool sward_gltf_write_mesh(sward_gltf_writer *w);

/* Writes the materials and their images, which come before any mesh. */
void sward_gltf_write_start(sward_gltf_writer *w);

/* Writes the rest, and appends the file to `out`. */
bool sward_gltf_write_end(sward_gltf_writer *w, sward_buffer *out, sward_error *error);

#endif
