/* What a ray meets in a model, down to the texel, as it is drawn. */
#ifndef SWARD_MODEL_PICK_H
#define SWARD_MODEL_PICK_H

#include "lib/model/bvh.h"
#include "lib/model/spot.h"

/* Zeroed but for `model` is ready. The model's shape must not change while it is in use. */
typedef struct sward_picker {
    const sward_model *model; /* every primitive has normals */
    sward_bvh **trees;        /* by primitive; each is built when a ray first needs it */
} sward_picker;

typedef struct sward_pick {
    uint32_t node, primitive;
    uint32_t triangle; /* in the node's mesh */
    sward_bvh_hit hit; /* in the primitive */
    sward_spot spot;
} sward_pick;

typedef SWARD_ARRAY(sward_pick) sward_picks;

static inline const sward_model_material *sward_pick_material(const sward_model *model,
                                                              const sward_pick *pick) {
    return &model->materials.items[model->primitives.items[pick->primitive].material];
}

/* Replaces `picks` with the nearest, or with all, nearest first. A ray passes culled faces and
 * clear texels. `texgen` is as for sward_spot_at(). False when memory runs out. */
bool sward_pick_cast(sward_picker *picker, const sward_ray *ray, const sward_texgen *texgen,
                     bool wants_all, sward_picks *picks);

/* Builds one primitive's tree ahead of any ray. False when memory runs out. */
bool sward_picker_prepare(sward_picker *picker, uint32_t primitive);

void sward_picker_destroy(sward_picker *picker);

#endif
