/* The outline of what shows in a tile's picture. Stairs of single pixels become slopes, and a slope
 * ends where the next tile's will begin. */
#ifndef SWARD_LEVEL_SILHOUETTE_H
#define SWARD_LEVEL_SILHOUETTE_H

#include <stdbool.h>

#include "sward/error.h"
#include "sward/shape.h"

typedef struct sward_alpha_window {
    const uint8_t *alpha; /* of its top left pixel */
    size_t stride;
    int32_t width, height;
} sward_alpha_window;

/* A pixel shows if it is half as opaque as the most opaque, since a marker tile is often faint.
 * The outline is in pixels, as a fill has it, and may be empty. Destroy it even on failure. */
bool sward_silhouette(sward_alpha_window picture, sward_rings *outline, sward_error *error);

#endif
