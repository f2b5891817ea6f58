/* The codecs of compressed glTF, which the library has none of. */
#ifndef SWARD_FORMATS_MODEL_MESH_CODECS_H
#define SWARD_FORMATS_MODEL_MESH_CODECS_H

#include <stdint.h>

#include "lib/base/buffer.h"

/* The types of an accessor's components. */
enum {
    SWARD_GLTF_BYTE = 5120,
    SWARD_GLTF_UNSIGNED_BYTE = 5121,
    SWARD_GLTF_SHORT = 5122,
    SWARD_GLTF_UNSIGNED_SHORT = 5123,
    SWARD_GLTF_UNSIGNED_INT = 5125,
    SWARD_GLTF_FLOAT = 5126,
};

#define SWARD_MESHOPT_MODES "ATTRIBUTES", "TRIANGLES", "INDICES", NULL
#define SWARD_MESHOPT_FILTERS "NONE", "OCTAHEDRAL", "QUATERNION", "EXPONENTIAL", NULL
enum { SWARD_MESHOPT_VERTICES, SWARD_MESHOPT_TRIANGLES, SWARD_MESHOPT_INDICES };
enum {
    SWARD_MESHOPT_PLAIN,
    SWARD_MESHOPT_OCTAHEDRAL,
    SWARD_MESHOPT_QUATERNION,
    SWARD_MESHOPT_EXPONENTIAL
};

/* Its numbers suit each other, as the extension requires. */
typedef struct sward_meshopt_stream {
    uint32_t mode, filter, count, stride;
} sward_meshopt_stream;

/* Appends the packed stream to `out`. */
typedef void sward_meshopt_encoder(const void *data, const sward_meshopt_stream *stream,
                                   sward_buffer *out);

/* An attribute of a Draco mesh, or its indices. */
typedef struct sward_draco_array {
    uint32_t id;          /* UINT32_MAX for the indices */
    uint32_t type, width; /* as its accessor has them */
    sward_buffer values;  /* the result, which the caller owns */
} sward_draco_array;

/* Either may be null. */
typedef struct sward_mesh_codecs {
    bool (*meshopt)(const void *data, size_t size, const sward_meshopt_stream *stream, void *out);
    /* It refuses to give more than `most` bytes in all. */
    bool (*draco)(const void *data, size_t size, uint64_t most, sward_draco_array *arrays,
                  size_t count, sward_error *error);
} sward_mesh_codecs;

#endif
