/* The whole surface of a volume, as the exports see it. It is always closed: unlike the scene's, it
 * has faces towards layer 0 of each axis too. */
#ifndef SWARD_FORMATS_VOXEL_SURFACE_H
#define SWARD_FORMATS_VOXEL_SURFACE_H

#include "lib/base/progress.h"
#include "lib/voxel/materials.h"
#include "lib/voxel/mesher.h"

typedef struct sward_palette {
    uint8_t colours[SWARD_MAX_MATERIALS][3]; /* sRGB */
} sward_palette;

typedef struct sward_surface_options {
    double scale;                 /* multiplies all positions */
    const sward_palette *palette; /* may be null */
    sward_progress progress;
} sward_surface_options;

/* `corner` is the chunk's, in voxels from voxel 0. False means that memory ran out. */
typedef bool sward_surface_visitor(void *user, sward_cell corner, const sward_chunk_mesh *mesh);

/* Visits the mesh of each chunk that has one. */
bool sward_surface_walk(const sward_volume *volume, sward_progress progress,
                        sward_surface_visitor *visit, void *user, sward_error *error);

typedef struct sward_surface_extent {
    uint64_t triangles;
    double
        bounds[6]; /* the least x, y and z in the world, then the greatest, if it has triangles */
} sward_surface_extent;

bool sward_surface_measure(const sward_volume *volume, sward_surface_extent *extent,
                           sward_error *error);

/* Exact, so that chunks agree along their border. */
void sward_vertex_in_world(const sward_volume *volume, sward_cell corner,
                           const sward_voxel_vertex *vertex, double position[3]);
void sward_vertex_unit_normal(const sward_voxel_vertex *vertex, double normal[3]);

/* Fails if the surface has more triangles than `most`. It keeps none, so a writer starts here. */
bool sward_surface_check(const sward_volume *volume, uint32_t most, sward_error *error);

#endif
