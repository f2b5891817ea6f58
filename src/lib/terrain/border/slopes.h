/* Which texture each edge has. */
#ifndef SWARD_TERRAIN_BORDER_SLOPES_H
#define SWARD_TERRAIN_BORDER_SLOPES_H

#include "lib/terrain/border/edges.h"
#include "lib/terrain/texture_slot.h"

/* Degrees from level ground: a wall stands at 90, and a ceiling at 180. */
typedef struct sward_slopes {
    double rock, roots; /* where each begins */
} sward_slopes;

/* Gives each edge of closed rings grass, rock or roots. A slope is taken over a stretch of about
 * two widths, so that a rough hillside does not flicker between textures. */
void sward_slopes_sort(const sward_border_edges *edges, double width, sward_slopes slopes,
                       uint8_t *slots);

/* An edge whose author has chosen its slot. */
typedef struct sward_override {
    sward_segment edge;
    sward_texture_slot slot;
} sward_override;

/* Gives its slot to the edges that lie along it, which crossings may have cut shorter. */
void sward_override_apply(const sward_border_edges *edges, const sward_override *override,
                          uint8_t *slots);

#endif
