/* An original on its way out again. Its objects keep their indices, and new ones follow them. */
#ifndef SWARD_FORMATS_MODEL_GLTF_REWRITER_H
#define SWARD_FORMATS_MODEL_GLTF_REWRITER_H

#include "lib/formats/model/gltf/original.h"
#include "lib/formats/model/gltf/writer.h"

typedef struct sward_gltf_rewriter {
    const sward_gltf_original *original;
    sward_gltf g; /* a view of its file, with faults of its own */
    sward_gltf_writer w;
    uint32_t plain_material; /* for primitives that had none, or SWARD_NONE if they need none */
} sward_gltf_rewriter;

/* Appends the object's members to one that is open, but for those that a list names. */
#define SWARD_GLTF_COPY_EXCEPT(r, object, out, ...) \
    sward_gltf_copy_members(r, object, (const char *const[]){__VA_ARGS__, NULL}, out)
void sward_gltf_copy_members(sward_gltf_rewriter *r, sward_gltf_value object,
                             const char *const *except, sward_buffer *out);

/* And the nodes, whose meshes may now be their own. */
void sward_gltf_rewrite_meshes(sward_gltf_rewriter *r);

#endif
