/* All that is drawn of one chunk at one level of detail, and the job that makes it. */
#ifndef SWARD_VOXEL_NODE_H
#define SWARD_VOXEL_NODE_H

#include "lib/voxel/pieces.h"
#include "lib/voxel/scatter.h"
#include "lib/voxel/seams.h"
#include "lib/voxel/shoals.h"

typedef struct sward_node_plan {
    float sun[3]; /* a unit vector to it; zero for no baked light */
    sward_sort_plan sorting;
    bool has_sea;
    float sea_level; /* in the world */
    sward_scatter_plan plants;
} sward_node_plan;

/* Zeroed is air. */
typedef struct sward_node_content {
    sward_pieces ground;
    sward_plants plants;
    sward_seams *seams;   /* null if it has no ground */
    sward_shoals *shoals; /* null unless the sea's surface is in it */
    bool is_solid;        /* all through, where it has no seams */
} sward_node_content;

void sward_node_content_destroy(sward_node_content *content);
size_t sward_node_content_bytes(const sward_node_content *content);

/* It shares nothing that changes, so any thread may run it. */
typedef struct sward_node_job {
    sward_world world;
    int32_t level;
    sward_cell at;
    uint64_t ticket;
    float urgency;
    sward_block cells;     /* to be meshed again, as a patch to `mesh`, if that has vertices */
    sward_chunk_mesh mesh; /* lit */
    bool keeps_mesh;

    sward_node_content content;
    bool failed; /* for want of memory */
} sward_node_job;

void sward_node_job_run(sward_node_job *job, const sward_node_plan *plan, sward_chunk_cache *cache,
                        sward_mesher *mesher);
void sward_node_job_destroy(sward_node_job *job);

/* Of a chunk of this level, with those that it shares with the next. */
sward_block sward_node_voxels(int32_t level, sward_cell at);

/* Whether the sea's surface is in it, near enough to the ground to need shoals. */
bool sward_node_has_sea(const sward_world *world, const sward_node_plan *plan, int32_t level,
                        sward_cell at);

#endif
