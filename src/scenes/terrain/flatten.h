/* A level's ground as plain triangles, for export. */
#ifndef SCENES_TERRAIN_FLATTEN_H
#define SCENES_TERRAIN_FLATTEN_H

#include "lib/mesh/flat_mesh.h"
#include "scenes/terrain/images.h"
#include "sward/fill.h"

/* There is a mesh, with its border laid, for each style. The result points at the styles' and the
 * images' strings. Destroy it whether or not this succeeds. */
bool flatten_level(const sward_style_mesh *meshes, const sward_document *styles,
                   const level_images *images, const settings *all, sward_flat_mesh *mesh,
                   sward_error *error);

/* The union of their outlines. The caller owns `fill`, which is zeroed on failure. */
bool flatten_merge(const sward_style_mesh *meshes, size_t count, sward_fill *fill,
                   sward_error *error);

#endif
