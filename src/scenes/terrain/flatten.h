/* A level's ground as plain triangles, for export. */
#ifndef SCENES_TERRAIN_FLATTEN_H
#define SCENES_TERRAIN_FLATTEN_H

#include "scenes/terrain/layout.h"
#include "sward/fill.h"

/* What a batch's strings point at. Zeroed is empty. */
typedef struct flat_names {
    sward_string_pool parts;
    SWARD_ARRAY(const level_image *) images; /* by batch */
} flat_names;

/* The ground has been laid and decorated. Destroy the mesh and the names whether or not this
 * succeeds. */
bool flatten_level(const sward_ground *ground, const sward_document *styles,
                   const level_images *images, const settings *all, sward_flat_mesh *mesh,
                   flat_names *names, sward_error *error);

/* Takes the batch, unless memory runs out. */
bool flatten_add(sward_flat_mesh *mesh, flat_names *names, sward_flat_batch batch,
                 const level_image *image);

/* The user's own shaders may not have the uniform. */
setting_value flatten_uniform(const settings *all, const char *name, double otherwise);

/* The union of its outlines. The caller owns `fill`, which is zeroed on failure. */
bool flatten_merge(const sward_ground *ground, sward_fill *fill, sward_error *error);

#endif
