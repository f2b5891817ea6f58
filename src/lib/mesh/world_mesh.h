/* The whole surface of a volume, as a model to export. It is always closed: unlike the scene's, it
 * has faces towards layer 0 of each axis too. */
#ifndef SWARD_MESH_WORLD_MESH_H
#define SWARD_MESH_WORLD_MESH_H

#include "lib/model/model.h"
#include "lib/voxel/materials.h"
#include "lib/voxel/mesher.h"

/* Meshes a volume one chunk at a time. */
typedef struct sward_surface_walk {
    const sward_volume *volume;
    size_t done, total; /* chunks */
    sward_mesher *mesher;
    sward_cell corner;     /* of the last chunk, in voxels from voxel 0 */
    sward_chunk_mesh mesh; /* the last chunk's, which may be empty */
    uint64_t triangles;    /* so far */
} sward_surface_walk;

/* These are false when memory runs out. Destroy the walk either way. */
bool sward_surface_walk_begin(sward_surface_walk *walk, const sward_volume *volume);
bool sward_surface_walk_next(sward_surface_walk *walk);
void sward_surface_walk_destroy(sward_surface_walk *walk);

typedef struct sward_surface_extent {
    uint64_t triangles;
    double bounds[6]; /* if it has any: the least x, y and z in the world, then the greatest */
} sward_surface_extent;

bool sward_surface_measure(const sward_volume *volume, sward_surface_extent *extent,
                           sward_error *error);

typedef struct sward_world_mesh_options {
    double scale;                            /* multiplies all positions */
    uint8_t colours[SWARD_MAX_MATERIALS][3]; /* sRGB */
    /* One object in doubles, with a material for each face; or else a node for each chunk, with a
     * colour for each vertex. */
    bool is_one_object;
} sward_world_mesh_options;

/* These fill an empty model: the first once, the second for each chunk of a walk, and the third at
 * its end. They are false when memory runs out. */
bool sward_world_mesh_begin(sward_model *model, const sward_world_mesh_options *options);
bool sward_world_mesh_add(sward_model *model, const sward_world_mesh_options *options,
                          const sward_surface_walk *walk);
bool sward_world_mesh_end(sward_model *model, const sward_world_mesh_options *options,
                          const sward_volume *volume);

#endif
