/* A level's triangles as a model to export: unlit, with y up and facing +z. */
#ifndef SWARD_MESH_LEVEL_MESH_H
#define SWARD_MESH_LEVEL_MESH_H

#include "lib/mesh/flat_mesh.h"
#include "lib/model/model.h"

typedef enum sward_collision_lines {
    SWARD_PLAIN_LINES,
    SWARD_INVISIBLE_LINES,
    SWARD_NO_LINES
} sward_collision_lines;

typedef struct sward_level_mesh_options {
    double scale;       /* multiplies all positions */
    bool keeps_doubles; /* or else it has floats, which count from the level's centre */
    sward_collision_lines lines;
} sward_level_mesh_options;

/* Fills a model that has only images so far, one of which each batch's texture names. The batches
 * are emptied as it goes, so that memory holds them once. False when memory runs out. */
bool sward_level_mesh_fill(sward_model *model, sward_flat_mesh *mesh,
                           const sward_level_mesh_options *options);

#endif
