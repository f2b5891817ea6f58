/* Lays regions' charts out on pages, and shades each texel from the full-detail surface. A page is
 * a material with a colour map and, at half its size, a normal map. */
#ifndef SWARD_EXPORT_GROUND_BAKE_H
#define SWARD_EXPORT_GROUND_BAKE_H

#include "lib/base/tasks.h"
#include "lib/export/charts.h"
#include "lib/export/ground_shader.h"
#include "lib/mesh/world_mesh.h"

enum {
    SWARD_PAGE_SIDE = 2048, /* the most that every GPU takes */
    SWARD_GUTTER = 8,       /* texels between charts, whose corners are multiples of it */
};

typedef struct sward_ground_baker sward_ground_baker;

typedef struct sward_baking {
    const sward_ground_look *look;
    const sward_world_mesh_options *options;
    float density;     /* texels to a voxel, at which the side of a region must fit on a page */
    sward_tasks tasks; /* these allocate */
} sward_baking;

/* It adds to the model. Null when memory runs out. Destroying null is safe. */
sward_ground_baker *sward_ground_baker_create(const sward_baking *how, sward_model *model);
void sward_ground_baker_destroy(sward_ground_baker *baker);

/* The three must last until it has no more steps. */
void sward_ground_baker_begin(sward_ground_baker *baker, const sward_region *region,
                              const sward_indices *indices, const sward_charts *charts);

/* Does a little of that; or with no region, puts a last page away. `is_done` says if there is no
 * more. False when memory runs out. */
bool sward_ground_baker_step(sward_ground_baker *baker, bool *is_done);

#endif
