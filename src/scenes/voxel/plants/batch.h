/* The plants of one square of the world, written out as vertices, since ES2 has no instancing. They
 * are in order of falling range, so that from further off a shorter run of them is drawn. */
#ifndef SCENES_VOXEL_PLANTS_BATCH_H
#define SCENES_VOXEL_PLANTS_BATCH_H

#include "gfx/mesh.h"
#include "scenes/voxel/plants/model.h"

extern const gfx_layout plant_layout;

/* Those of one node. */
typedef struct plant_source {
    const sward_plants *plants;
} plant_source;

typedef struct plant_square {
    int32_t x, z, side; /* in the world */
} plant_square;

typedef struct plant_run {
    gfx_mesh mesh;
    uint8_t texture;
    uint32_t seen_beyond[UINT8_MAX + 1]; /* the indices that are, by class of range */
    struct plant_run *next; /* for another texture, or for more vertices than one draw takes */
} plant_run;

/* Zeroed is empty. */
typedef struct plant_batch {
    plant_run first;
    sward_cell origin; /* in the world */
    float step;        /* voxels to a unit of a pivot */
} plant_batch;

typedef struct plant_batch_plan {
    const plant_models *models;
    const uint8_t (*ground_colours)[3]; /* by material */
    const plant_source *sources;        /* some of whose plants may lie outside the square */
    size_t source_count;
    plant_square square;
    sward_cell low, high; /* round the roots */
    uint8_t nearest;      /* the class of range that it will never be seen from within */
} plant_batch_plan;

/* Memory that is kept from one batch to the next. It starts with room for any usual one, so that a
 * moving camera allocates nothing here. Zeroed is empty. */
typedef struct plant_scratch {
    SWARD_ARRAY(struct plant_piece) pieces;
    SWARD_ARRAY(uint32_t) order;
    SWARD_ARRAY(struct plant_vertex) vertices;
    SWARD_ARRAY(uint16_t) indices;
} plant_scratch;

/* Replaces what it held. It is empty when memory runs out. */
bool plant_batch_build(plant_batch *batch, const plant_batch_plan *plan, plant_scratch *scratch,
                       problem *why);
void plant_batch_destroy(plant_batch *batch);
void plant_scratch_destroy(plant_scratch *scratch);

#endif
