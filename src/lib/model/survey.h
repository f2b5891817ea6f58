/* What a model is made of, and what is amiss in it. Counts and areas are over all instances. */
#ifndef SWARD_MODEL_SURVEY_H
#define SWARD_MODEL_SURVEY_H

#include "lib/model/model.h"

typedef struct sward_material_survey {
    size_t triangles;
    /* What the triangles with UVs cover: of the main map, with 1 for all of it, and of the world.
     */
    double uv_area, world_area;
} sward_material_survey;

typedef struct sward_survey {
    size_t instances, vertices;
    size_t degenerate_triangles, flipped_faces;
    /* Triangles that show the main map mirrored, that cover none of it, and that lack a UV set
     * which their material reads. */
    size_t flipped_uvs, collapsed_uvs, missing_uvs;
    sward_material_survey *materials;
} sward_survey;

/* The colour map, or else the first that there is, or else an empty one over the first UV set. */
sward_map sward_main_map(const sward_model_material *material);

/* False when memory runs out. Destroy `survey` either way. */
bool sward_survey_model(const sward_model *model, sward_survey *survey);
void sward_survey_destroy(sward_survey *survey);

#endif
