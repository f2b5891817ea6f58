/* The surface of a world at full detail, as a model to export. It is always closed: an endless
 * world is cut off round its subject. */
#ifndef SWARD_MESH_WORLD_MESH_H
#define SWARD_MESH_WORLD_MESH_H

#include "lib/model/model.h"
#include "lib/voxel/materials.h"
#include "lib/voxel/mesher.h"
#include "lib/voxel/sampler.h"

/* Meshes a world one chunk at a time. */
typedef struct sward_surface_walk {
    const sward_world *world;
    sward_block subject;
    sward_sampler *sampler;
    size_t done, total; /* chunks */
    sward_mesher *mesher;
    sward_cell corner;     /* of the last chunk, in voxels from voxel 0 */
    sward_chunk_mesh mesh; /* the last chunk's, which may be empty */
    uint64_t triangles;    /* so far */
    uint64_t solid_voxels;
} sward_surface_walk;

/* Fails if it is too large to walk. */
bool sward_surface_check(const sward_world *world, sward_error *error);

/* These are false when memory runs out. Destroy the walk either way. */
bool sward_surface_walk_begin(sward_surface_walk *walk, const sward_world *world);
bool sward_surface_walk_next(sward_surface_walk *walk);
void sward_surface_walk_destroy(sward_surface_walk *walk);

typedef struct sward_surface_extent {
    uint64_t triangles, solid_voxels;
    double bounds[6]; /* if it has any: the least x, y and z in the world, then the greatest */
} sward_surface_extent;

bool sward_surface_measure(const sward_world *world, sward_surface_extent *extent,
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
                          const sward_world *world);

#endif
