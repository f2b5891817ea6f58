/* The vertex where the surface crosses an edge. */
#ifndef SWARD_VOXEL_MESHER_VERTICES_H
#define SWARD_VOXEL_MESHER_VERTICES_H

#include "lib/voxel/mesher.h"
#include "lib/voxel/mesher_window.h"

/* An edge is numbered SWARD_EDGE_SLOTS * the window's index of its lower end + its axis. */
enum { SWARD_EDGE_SLOTS = 4, SWARD_VERTEX_BATCH = 32 };

/* Makes a vertex on each edge, with the one material of its solid end. Returns whether those
 * materials differ. The work is done in whole batches: `count` is not 0, the edges are followed by
 * SWARD_VERTEX_BATCH repeats of any of them, and the vertices by room for as many. */
bool sward_vertices_place(const sward_window *window, const uint32_t *edges, size_t count,
                          sward_packed_vertex *vertices);

#endif
