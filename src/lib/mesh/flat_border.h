/* A strip as triangles with plain UVs, for engines that interpolate nothing else. */
#ifndef SWARD_MESH_FLAT_BORDER_H
#define SWARD_MESH_FLAT_BORDER_H

#include "lib/base/limits.h"
#include "lib/level/style_mesh.h"
#include "lib/mesh/flat_mesh.h"

typedef struct sward_flat_options {
    sward_point texels; /* the image's size */
    /* How far the texture may be from where the border shader puts it, in texels; 0 for no limit.
     * Where texels shrink to nothing, at the hub of a fan and across a taper, it is measured on the
     * ground, in texels of full size. Over 1, vertices that it allows are removed too. */
    double skew;
    bool splits_repeats; /* keeps u from 0 to 1 */
    /* Colours a vertex by the unit direction out of the ground. Null leaves it white. */
    void (*tint)(void *user, sward_point normal, uint8_t rgba[4]);
    void *user;
} sward_flat_options;

/* Appends both sides of the strip. It fails when memory runs out or the batch would have too many
 * triangles, and then the batch is fit only to be destroyed. */
bool sward_flat_add_strip(sward_flat_batch *batch, const sward_band *band, const sward_strip *strip,
                          const sward_flat_options *options, sward_error *error);

/* Adds a low estimate of what the strip would add to a batch, and fails as that would, in a time
 * that does not grow with the triangles. */
bool sward_flat_foresee_strip(double *triangles, const sward_band *band, const sward_strip *strip,
                              const sward_flat_options *options, sward_error *error);

/* Appends those behind the strips, or those in front. It fails when memory runs out. */
bool sward_flat_add_decorations(sward_flat_batch *batch, const sward_style_mesh *mesh,
                                bool is_in_front, const sward_flat_options *options,
                                sward_error *error);

#endif
