/* A model as it was read, which jobs share with its document. Only its images' pixels ever change,
 * and those are copied first if a job is reading them. All of this is for the main thread. */
#ifndef SCENES_MODEL_ASSET_H
#define SCENES_MODEL_ASSET_H

#include "lib/formats/model/gltf/gltf.h"

/* An image as it was last compressed for a recovery copy. */
typedef struct ready_png {
    sward_buffer png;
    uint32_t last_mark;
} ready_png;

typedef struct model_asset {
    sward_model model;
    sward_gltf_original *original; /* if it came from one */
    SWARD_ARRAY(ready_png) pngs;   /* by image; for one recovery copy at a time */

    int32_t holders, readers;
    SWARD_ARRAY(uint32_t) unshared; /* images that no reader has */
    SWARD_ARRAY(uint8_t *) retired; /* pixels that only readers have */
} model_asset;

/* Empty, and held once. Null when memory runs out. */
model_asset *asset_create(void);
model_asset *asset_hold(model_asset *asset);
void asset_release(model_asset *asset); /* which may be null */

/* Call before changing an image's pixels. False when memory runs out. */
bool asset_unshare_image(model_asset *asset, uint32_t image);

/* The model as it is now, for a job to read. Zeroed is none. */
typedef struct model_share {
    model_asset *asset;
    sward_model model; /* with an array of images of its own */
} model_share;

/* False when memory runs out. End it either way. */
bool model_share_begin(model_share *share, model_asset *asset);
void model_share_end(model_share *share);

#endif
