/* A style mesh's fill as triangles with plain UVs. */
#ifndef SWARD_MESH_FLAT_FILL_H
#define SWARD_MESH_FLAT_FILL_H

#include "lib/level/style_mesh.h"
#include "lib/mesh/flat_mesh.h"

typedef struct sward_flat_fill_options {
    bool splits_repeats; /* keeps UVs from 0 to 1 */
    /* Colours a vertex by its depth, from 0 to 1. Null leaves it white. */
    void (*tint)(void *user, float depth, uint8_t rgba[4]);
    void *user;
} sward_flat_fill_options;

/* It is diced only as far as the options need. On failure the batch is fit only to be destroyed. */
bool sward_flat_add_fill(sward_flat_batch *batch, const sward_style_mesh *mesh,
                         const sward_flat_fill_options *options, sward_error *error);

#endif
