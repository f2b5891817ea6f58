/* What the parts of the POD writer share. */
#ifndef SWARD_FORMATS_MODEL_POD_WRITER_H
#define SWARD_FORMATS_MODEL_POD_WRITER_H

#include "lib/formats/model/pod/marker.h"
#include "lib/formats/model/pod/pod.h"

/* POD has no transforms of maps, so each way in which a material's maps lie is written as a UV set
 * of its own, the colour map's first. */
typedef struct pod_uv_plan {
    uint32_t count;
    sward_map sources[SWARD_UV_SETS]; /* the old set and the transform of each */
    uint32_t of_map[SWARD_MAPS];      /* SWARD_NONE if there is no map, or no room for it */
} pod_uv_plan;

#endif
