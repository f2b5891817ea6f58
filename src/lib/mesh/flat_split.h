/* Cuts a large batch into ones that 16-bit indices can draw. */
#ifndef SWARD_MESH_FLAT_SPLIT_H
#define SWARD_MESH_FLAT_SPLIT_H

#include "lib/mesh/flat_mesh.h"

/* Appends copies of its triangles to the mesh, in order. Vertices that are written alike at this
 * scale become one, and a triangle that the rounding leaves no area is dropped. False when memory
 * runs out. */
bool sward_flat_split(const sward_flat_batch *whole, double scale, sward_flat_mesh *mesh);

#endif
