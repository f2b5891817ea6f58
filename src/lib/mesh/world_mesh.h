/* The surface of a part of a world, as a model to export. Its positions count from a corner, where
 * floats hold them exactly, and its nodes carry the rest. */
#ifndef SWARD_MESH_WORLD_MESH_H
#define SWARD_MESH_WORLD_MESH_H

#include "lib/mesh/world_part.h"
#include "lib/model/model.h"
#include "lib/voxel/pieces.h"

/* Meshes it one chunk at a time. */
typedef struct sward_surface_walk {
    sward_world_part part;
    size_t done, total; /* chunks */
    sward_chunk_cache *cache;
    sward_mesher *mesher;
    sward_cell corner;     /* of the last chunk, in voxels from voxel 0 */
    sward_chunk_mesh mesh; /* the last chunk's, which may be empty */
    uint64_t triangles, undersides,
        solid_voxels; /* so far; the second of the first face straight down */
} sward_surface_walk;

/* These are false when memory runs out. Destroy the walk either way. */
bool sward_surface_walk_begin(sward_surface_walk *walk, sward_world_part part);
bool sward_surface_walk_next(sward_surface_walk *walk);
void sward_surface_walk_destroy(sward_surface_walk *walk);

typedef struct sward_surface_extent {
    uint64_t triangles, solid_voxels;
    double bounds[6]; /* if it has any: the least x, y and z in the world, then the greatest */
} sward_surface_extent;

bool sward_surface_measure(const sward_world *world, sward_surface_extent *extent,
                           sward_error *error);

typedef struct sward_world_mesh_options {
    sward_cell origin;                       /* the world's */
    double scale;                            /* multiplies all positions */
    uint8_t colours[SWARD_MAX_MATERIALS][3]; /* sRGB */
    /* One object in doubles, with a material for each face; or else a node for each part, with a
     * colour for each vertex. */
    bool is_one_object;
} sward_world_mesh_options;

/* Some triangles, whose positions count from the corner, which is in voxels from voxel 0. */
typedef struct sward_surface_mesh {
    const sward_voxel_vertex *vertices;
    const uint32_t *indices;
    size_t vertex_count, index_count;
    sward_cell corner;
} sward_surface_mesh;

/* These fill an empty model, and are false when memory runs out. The first comes first, and adds
 * a plain material as number 0 if it is asked to; the last comes last. */
bool sward_world_mesh_begin(sward_model *model, const sward_world_mesh_options *options,
                            bool has_plain_material);

/* With material ids and weights. The second takes the last chunk of a walk. */
bool sward_world_mesh_add(sward_model *model, const sward_world_mesh_options *options,
                          const sward_surface_mesh *mesh);
bool sward_world_mesh_add_chunk(sward_model *model, const sward_world_mesh_options *options,
                                const sward_surface_walk *walk);

/* Takes a primitive whose positions are in voxels from the corner, even if it fails. */
bool sward_world_mesh_place(sward_model *model, const sward_world_mesh_options *options,
                            sward_cell corner, sward_primitive *p);
bool sward_world_mesh_end(sward_model *model, const sward_world_mesh_options *options);

#endif
