/* What a ray meets in a model, as it is drawn: a scene of sward/pick.h, with an instance for each
 * primitive of each node. */
#ifndef SWARD_MODEL_PICKER_H
#define SWARD_MODEL_PICKER_H

#include "lib/model/spot.h"
#include "sward/pick.h"

typedef struct sward_picker_instance {
    uint32_t node, primitive;
    uint32_t first_triangle; /* in the node's mesh */
} sward_picker_instance;

/* Zeroed but for `model` is ready. The model's shape must not change while it is in use. */
typedef struct sward_picker {
    const sward_model *model; /* every primitive has normals */
    sward_pick_mesh **meshes; /* by primitive; each is built when it is first needed */
    sward_pick_scene *scene;  /* likewise */
    SWARD_ARRAY(sward_picker_instance) instances;
    sward_pick_hits hits;
} sward_picker;

typedef struct sward_model_pick {
    uint32_t node, primitive;
    uint32_t triangle;  /* in the node's mesh */
    sward_pick_hit hit; /* in the primitive */
    sward_spot spot;
} sward_model_pick;

typedef SWARD_ARRAY(sward_model_pick) sward_model_picks;

static inline const sward_model_material *sward_picked_material(const sward_model *model,
                                                                const sward_model_pick *pick) {
    return &model->materials.items[model->primitives.items[pick->primitive].material];
}

/* Replaces `picks` with the nearest, or with all, nearest first. A ray passes culled faces and
 * clear texels. `texgen` is as for sward_spot_at(). False when memory runs out. */
bool sward_picker_cast(sward_picker *picker, const sward_ray *ray, const sward_texgen *texgen,
                       bool wants_all, sward_model_picks *picks);

/* Builds one primitive's mesh ahead of any ray, and with the last one the scene. False when memory
 * runs out. */
bool sward_picker_prepare(sward_picker *picker, uint32_t primitive);

void sward_picker_destroy(sward_picker *picker);

#endif
