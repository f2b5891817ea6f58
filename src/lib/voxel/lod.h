/* Which chunks of which levels to draw: an octree that is split near the eye. A node stays on the
 * screen until all that replace it are ready, and once everything is, the choice depends on the
 * view alone. The caller runs the jobs that it asks for. */
#ifndef SWARD_VOXEL_LOD_H
#define SWARD_VOXEL_LOD_H

#include "lib/voxel/node.h"

typedef struct sward_lod_view {
    sward_cell anchor; /* a voxel near the eye, from which the rest counts */
    float eye[3];
    float planes[4][4]; /* the sides of the frustum, facing inwards */
    float near_range;   /* to which level 0 is wanted; each level goes twice as far as the last */
    float range;        /* beyond which nothing is drawn */
    int32_t coarsest;   /* level */
    size_t budget;      /* bytes, which it keeps to by shortening the near range */
    /* It may move, so there is always ground all round, and coarse levels stand in for finer. */
    bool is_live;
} sward_lod_view;

typedef struct sward_lod_node {
    int32_t level;
    sward_cell at;
    sward_filling filling;
    bool needs_job;                  /* it may have surface, or sea */
    sward_block box;                 /* the voxels that those may be in */
    struct sward_lod_node *children; /* eight, or null */
    bool is_split, is_shown;

    bool has_content;
    bool is_edited; /* so it keeps its mesh, for patching */
    bool is_urgent; /* an edit has yet to be asked for */
    sward_node_content content;
    sward_block stale; /* cells that have changed since it was last asked for */
    sward_chunk_mesh kept;
    uint64_t ticket; /* of its job, or 0 */

    sward_pieces caps;
    uint64_t seam_key;  /* names what the caps were made for */
    uint64_t version;   /* changes when the content or the caps do, and is no other node's */
    uint32_t listed[2]; /* for lib/voxel/frame.h: where its ground and its caps last were */
} sward_lod_node;

typedef struct sward_lod_request {
    sward_lod_node *node;
    float urgency;
    size_t order;
} sward_lod_request;

/* Zeroed, with a plan, is ready. */
typedef struct sward_lod {
    sward_node_plan plan;
    SWARD_ARRAY(sward_lod_node *) shown; /* those with anything to draw, until the next update */
    bool has_changed;                    /* those, in the last update */
    float near_range;                    /* as the budget left it */
    size_t bytes;                        /* of the nodes' content */
    size_t under_way;                    /* jobs */

    sward_lod_node roots[8];
    SWARD_ARRAY(sward_lod_request) wanted; /* the most urgent last */
    sward_lod_view view;
    int32_t shortenings; /* of the near range, for the triangles that were in sight */
    uint64_t serial, shown_key;
    bool has_roots, is_current;
} sward_lod;

/* Chooses what is shown, closes its seams, and finds what is wanted. The world keeps one source.
 * False when memory runs out. */
bool sward_lod_update(sward_lod *lod, const sward_world *world, const sward_lod_view *view);

/* The most urgent job that the last update found, if that is over `least_urgency`. It must come
 * back through sward_lod_finish(), or else be destroyed along with the octree. */
bool sward_lod_next_job(sward_lod *lod, const sward_world *world, float least_urgency,
                        sward_node_job *job);

/* A job for an edit has more urgency than this, and no other does. */
#define SWARD_EDIT_URGENCY 1000.0F

/* Takes the result, and destroys the job. One that has failed will be asked for again. Update
 * before drawing again. */
void sward_lod_finish(sward_lod *lod, sward_node_job *job);

static inline bool sward_lod_is_busy(const sward_lod *lod) {
    return !lod->is_current || lod->wanted.count || lod->under_way;
}

/* These voxels of the world have changed. The first has their meshes made again; the second, which
 * can wait for the end of a stroke, all that they may shade. */
void sward_lod_reshape(sward_lod *lod, const sward_world *world, sward_block changed);
void sward_lod_relight(sward_lod *lod, sward_block changed);

/* Forgets all that it has made. The jobs that are under way must still come back. */
void sward_lod_clear(sward_lod *lod);
void sward_lod_destroy(sward_lod *lod);

#endif
