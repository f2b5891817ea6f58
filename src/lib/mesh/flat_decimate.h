/* Removes the vertices of a border that its picture can do without. */
#ifndef SWARD_MESH_FLAT_DECIMATE_H
#define SWARD_MESH_FLAT_DECIMATE_H

#include "lib/mesh/flat_mesh.h"

typedef struct sward_vertex_leeway {
    float thickness; /* of the strip there, which squeezes v */
    bool is_on_rim;  /* nothing abuts the strip there, so its edge may move */
} sward_vertex_leeway;

/* For the end of a batch, whose triangles use none of the earlier vertices. */
typedef struct sward_decimation {
    size_t first_vertex, first_index;
    const sward_vertex_leeway *leeways; /* by vertex, from the first */
    float *skews;       /* in texels, by triangle, from the first; they are used up */
    sward_point texels; /* the image's size */
    double texel;       /* the height of one on the ground */
    double most_skew;
} sward_decimation;

/* False when memory runs out, and then nothing has changed. */
bool sward_flat_decimate(sward_flat_batch *batch, const sward_decimation *options);

#endif
