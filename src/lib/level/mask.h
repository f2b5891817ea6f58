/* Traces a painted mask into shapes, by marching squares. Units are pixels. */
#ifndef SWARD_LEVEL_MASK_H
#define SWARD_LEVEL_MASK_H

#include "lib/level/spline.h"
#include "lib/texture/raster.h"

/* How much of each pixel is ground, from 0 to 255. Zeroed is none. */
typedef struct sward_mask {
    uint8_t *cover;
    int32_t width, height;
    bool is_from_alpha;
} sward_mask;

/* From its alpha, or if it has next to none that is clear, from how dark it is against its lightest
 * broad colour. It may take the picture's samples. False when memory runs out. */
bool sward_mask_create(sward_raster *picture, sward_mask *mask);
void sward_mask_destroy(sward_mask *mask);

/* Whether it is solid along its top and empty along its foot. */
bool sward_mask_is_upside_down(const sward_mask *mask);

typedef struct sward_trace_options {
    bool keeps_steps; /* or else the outline is smoothed, to a fraction of a pixel */
    bool is_inverted;
} sward_trace_options;

/* Gives an empty list a shape for each island, with its holes. Destroy it either way. */
bool sward_mask_trace(const sward_mask *mask, sward_trace_options options, sward_splines *splines,
                      sward_error *error);

#endif
