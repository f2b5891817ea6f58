/* The plants on a world's ground: which grow, their models and textures, and drawing them. */
#ifndef SCENES_VOXEL_PLANTS_H
#define SCENES_VOXEL_PLANTS_H

#include "core/scene.h"
#include "lib/base/limits.h"
#include "lib/voxel/lod.h"
#include "scenes/voxel/plants/plan.h"
#include "scenes/voxel/plants/quadtree.h"
#include "scenes/voxel/tiles.h"

extern const shader plants_shader;

typedef struct plant_art {
    plant_models models;
    gfx_texture textures[1 + SWARD_PLANT_MAX_MATERIALS]; /* the atlas, and the user's own */
} plant_art;

/* Zeroed is empty. */
typedef struct voxel_plants {
    resource art_resource;
    plant_art art;
    uint64_t art_changes;
    plant_quadtree tree;
    float reach; /* what every range is multiplied by */
} voxel_plants;

/* Has the models and textures made, if any plants are shown. */
void plants_update_art(scene *s, context *c);

/* Batches those of the nodes that are shown, for this camera. */
void plants_follow(voxel_plants *p, const context *c, const sward_lod *lod, const tile_set *tiles,
                   camera3d camera);

static inline bool plants_are_in_view(const voxel_plants *p) {
    return p->tree.shown > 0;
}

/* `program` is plants_shader's, in use with the uniforms of shaders/voxel/view.glsl. */
void plants_draw(const voxel_plants *p, context *c, const gfx_program *program,
                 const camera3d *camera);

/* The next update makes it all again. */
void plants_release(voxel_plants *p);

#endif
