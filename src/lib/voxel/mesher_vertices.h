/* The vertex where the surface crosses an edge. */
#ifndef SWARD_VOXEL_MESHER_VERTICES_H
#define SWARD_VOXEL_MESHER_VERTICES_H

#include "lib/voxel/mesher.h"
#include "lib/voxel/mesher_window.h"

/* An edge with one solid end. */
typedef struct sward_crossing {
    uint16_t voxel; /* its lower end, in the window */
    uint16_t axis;
} sward_crossing;

/* Makes a vertex for each, with the one material of its solid end. Returns whether those differ. */
bool sward_vertices_place(const sward_window *window, const sward_crossing *crossings, size_t count,
                          sward_voxel_vertex *vertices);

#endif
