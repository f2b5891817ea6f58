/* Gives the corners of each triangle the same materials, copying vertices where materials meet. */
#ifndef SWARD_VOXEL_MESHER_BORDERS_H
#define SWARD_VOXEL_MESHER_BORDERS_H

#include "lib/voxel/mesher.h"

/* Scratch space: for each vertex, the next copy of it. */
typedef SWARD_ARRAY(uint32_t) sward_vertex_links;

/* The mesh comes with one material a vertex, and all its triangles under SWARD_PURE. False when
 * memory runs out. */
bool sward_split_materials(sward_chunk_mesh *mesh, sward_vertex_links *links);

#endif
