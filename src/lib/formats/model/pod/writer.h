/* What the parts of the POD writer share. */
#ifndef SWARD_FORMATS_MODEL_POD_WRITER_H
#define SWARD_FORMATS_MODEL_POD_WRITER_H

#include "lib/formats/model/pod/marker.h"
#include "lib/formats/model/pod/pod.h"

/* POD has no transforms of maps, so each way in which a material's maps lie is written as a UV set
 * of its own, the colour map's first. */
typedef struct pod_uv_plan {
    uint32_t count;
    sward_map sources[SWARD_UV_SETS]; /* the old set and the transform of each */
    uint32_t of_map[SWARD_MAPS];      /* SWARD_NONE if there is no map, or no room for it */
} pod_uv_plan;

pod_uv_plan sward_pod_plan_uvs(const sward_model_material *material);

void sward_pod_write_material(const sward_model_material *material,
                              const sward_pod_textures *textures, sward_buffer *out);

/* Appends as many meshes as 16-bit indices need, and gives their number, or SWARD_NONE when memory
 * runs out. */
uint32_t sward_pod_write_meshes(const sward_primitive *primitive,
                                const sward_model_material *material, const char *name,
                                const sward_pod_options *options, sward_buffer *out);

/* Whether each of its UV sets is written, in some form. */
bool sward_pod_holds_uvs(const sward_primitive *p, const sward_model_material *material);

#endif
