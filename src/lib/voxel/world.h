/* A voxel world of any size: a source, and the chunks that are stored in place of the source's.
 * Those are the leaves of a persistent octree, so a copy of a world costs nothing, stays as it is,
 * and may go to another thread. Voxels count from the origin, and may be negative. */
#ifndef SWARD_VOXEL_WORLD_H
#define SWARD_VOXEL_WORLD_H

#include "lib/base/look.h"
#include "lib/base/tasks.h"
#include "lib/voxel/source.h"

/* Its octree reaches 2 to the power of this many chunks either way. */
enum { SWARD_TOP_LEVEL = 19 };

/* A subtree. Its blocks count from its own corner. */
typedef struct sward_edits {
    atomic_uint shares;
    uint32_t filling;        /* bits of sward_filling */
    uint64_t key;            /* the same for the same voxels */
    sward_block held, solid; /* the voxels that it stores, and those of them that are ground */
    union {
        struct sward_edits *children[8]; /* x is the lowest bit, then y, then z */
        sward_chunk chunk;               /* at level 0 */
    };
} sward_edits;

/* That of the file which a world was loaded from, for when it is saved again. */
typedef struct sward_shared_look {
    atomic_uint shares;
    sward_look look;
} sward_shared_look;

/* Zeroed is all air. The public functions hand out one that is allocated. */
struct sward_world {
    sward_source *source; /* null for air */
    sward_edits *edits;
    sward_cell origin; /* where voxel 0 is */
    sward_block box;   /* chunks: all that are stored, and a source with edges, at least */
    bool has_sea;
    sward_shared_look *look; /* or null */
};

/* Takes over the source. */
sward_world sward_world_of(sward_source *source);
sward_world sward_world_share(const sward_world *world);
void sward_world_release(sward_world *world);

/* As the public functions that make one. It takes over the source, which is null if memory ran out.
 */
bool sward_world_from_source(sward_source *source, sward_world **world, sward_error *error);

/* Fails unless a point that a caller gave is within reach. */
bool sward_point_check(const double point[3], const char *name, sward_error *error);

/* For level 0, which needs none where there is no source. */
static inline sward_chunk_cache *sward_world_cache(const sward_world *world) {
    return world->source ? world->source->cache : NULL;
}

/* From the world's coordinates to those of its voxels. */
static inline sward_block sward_world_voxels(const sward_world *world, sward_voxel_box box) {
    return sward_block_move(box,
                            (sward_cell){-world->origin.x, -world->origin.y, -world->origin.z});
}

/* Takes a share of the chunk. False when memory runs out, and then the world is as it was. */
bool sward_world_store(sward_world *world, sward_cell at, sward_chunk chunk);

/* The same for a block of chunks that are all this uniform one, in time with the block's sides. It
 * may be left partly filled. */
bool sward_world_fill(sward_world *world, sward_block chunks, sward_chunk uniform);

/* The same for a copy of these voxels. */
bool sward_world_store_voxels(sward_world *world, sward_cell at, const sward_voxels *voxels);

/* What is stored under a chunk of this level, or null. */
const sward_edits *sward_world_edits(const sward_world *world, int32_t level, sward_cell at);

/* Visits each stored chunk, until that gives false. */
typedef bool sward_chunk_visitor(void *user, sward_cell at, const sward_edits *leaf);
bool sward_world_visit(const sward_world *world, sward_chunk_visitor *visit, void *user);

/* Visits each chunk that is not stored alike in both, in time with their number. */
typedef void sward_change_visitor(void *user, sward_cell at);
void sward_world_compare(const sward_world *a, const sward_world *b, sward_change_visitor *visit,
                         void *user);

/* As sward_source_classify(). */
sward_filling sward_world_classify(const sward_world *world, sward_block voxels,
                                   sward_block *surface);

/* The voxels that may be ground. Of an endless world, only their y means anything. */
sward_block sward_world_extent(const sward_world *world);

/* The chunks that stand for the whole: of an endless world, its edits and what is round them. */
sward_block sward_world_subject(const sward_world *world);

/* Stores a source's chunks, so that the world can do without it. This does `count` stacks of its
 * box from `first`. False when memory runs out. */
bool sward_world_bake(sward_world *world, size_t first, size_t count, sward_tasks tasks);

/* The stored chunks whose voxels differ, and the uniform solid ones that face uniform air. Memory
 * and exports grow with these. */
size_t sward_world_count_detail(const sward_world *world);

/* Fails, with no place, if a world may not have that many. */
bool sward_detail_check(size_t count, sward_error *error);

#endif
