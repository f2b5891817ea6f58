/* The ground as plain triangles, for export. */
#ifndef SCENES_TERRAIN_FLATTEN_H
#define SCENES_TERRAIN_FLATTEN_H

#include "lib/mesh/flat_mesh.h"
#include "scenes/terrain/ground.h"
#include "sward/fill.h"

/* The mesh points at the ground's strings. Destroy it whether or not this succeeds. */
bool ground_flatten(const ground *g, const settings *all, sward_flat_mesh *mesh,
                    sward_error *error);

/* The union of all styles. The caller owns `fill`, which is zeroed on failure. */
bool ground_merge(const ground *g, sward_fill *fill, sward_error *error);

#endif
