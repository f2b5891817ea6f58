/* Makes a light model of a part of a world, region by region, so that only a few are ever in memory
 * at full detail. */
#ifndef SWARD_EXPORT_GROUND_EXPORT_H
#define SWARD_EXPORT_GROUND_EXPORT_H

#include "lib/export/ground_bake.h"

typedef struct sward_ground_export {
    sward_world_part part;
    const sward_world_mesh_options *options;
    sward_simplifying simplifying;
    const sward_ground_look *look; /* null for material ids and weights */
    float density;                 /* texels to a voxel, with a look */
    bool is_bare;                  /* positions alone, as for collision */
    const sward_node_plan *light;  /* or null */
    size_t most_plants;            /* those with the longest ranges are kept */
    sward_tasks tasks;             /* these allocate */
    size_t workers;                /* that those have */
} sward_ground_export;

typedef struct sward_placed_plant {
    sward_plant plant;
    sward_cell corner; /* of its chunk, in the world */
} sward_placed_plant;

enum { SWARD_MOST_REGIONS_AT_ONCE = 4 };

/* Set the first two fields, and zero the rest. The model must have been begun, and is not ended. */
typedef struct sward_ground_exporter {
    sward_ground_export how;
    sward_model *model;
    SWARD_ARRAY(sward_placed_plant) plants;
    size_t plants_found;
    size_t done, total; /* regions */

    int32_t counts[3]; /* of regions */
    sward_ground_baker *baker;
    struct sward_prepared_region {
        sward_region region;
        sward_indices indices;
        sward_charts charts;
        bool failed;
    } prepared[SWARD_MOST_REGIONS_AT_ONCE];
    size_t first_prepared, end_prepared;
    bool has_begun, is_baking;
} sward_ground_exporter;

/* Texels to a voxel for a surface of this area, in square voxels: at most `most`, and such that
 * whole regions pack well. */
float sward_ground_density(const sward_world_part *part, double area, float most);

/* False when memory runs out. */
bool sward_ground_export_step(sward_ground_exporter *e, bool *is_done);
void sward_ground_exporter_destroy(sward_ground_exporter *e);

#endif
