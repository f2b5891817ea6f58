/* Which texture each wall wears. */
#ifndef SWARD_TERRAIN_BORDER_SLOPES_H
#define SWARD_TERRAIN_BORDER_SLOPES_H

#include "lib/terrain/border/walls.h"
#include "lib/terrain/parts.h"

/* Degrees from level ground: a wall stands at 90, and a ceiling at 180. */
typedef struct sward_slopes {
    double rock, roots; /* where each begins */
} sward_slopes;

/* Gives each wall of closed rings grass, rock or roots. A slope is taken over a stretch of about
 * two widths, so that a rough hillside does not flicker between textures. */
void sward_slopes_sort(const sward_walls *walls, double width, sward_slopes slopes, uint8_t *parts);

/* An edge whose author has chosen its part. */
typedef struct sward_override {
    sward_segment edge;
    sward_part part;
} sward_override;

/* Gives its part to the walls that lie along it, which crossings may have cut shorter. */
void sward_override_apply(const sward_walls *walls, const sward_override *override, uint8_t *parts);

#endif
