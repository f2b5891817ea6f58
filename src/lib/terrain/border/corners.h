/* The quads of corners: the facets by which a strip gets round a sharp one, and corner images.
 *
 * A facet has the plain mapping of a straight edge, so no texel is turned or squeezed. The first
 * and the last carry on from the corner's two edges. A turn too sharp for one mitre has a third. */
#ifndef SWARD_TERRAIN_BORDER_CORNERS_H
#define SWARD_TERRAIN_BORDER_CORNERS_H

#include "lib/terrain/border/strip.h"

typedef struct sward_facets {
    uint32_t edge; /* at whose end the corner is */
    bool has_first, has_last;
    double u, thickness; /* at the corner */
} sward_facets;

void sward_facets_cut(const sward_band *band, const sward_strip *strip, sward_facets which,
                      const sward_quad_sink *sink);
void sward_corner_piece_cut(const sward_band *band, const sward_strip *strip,
                            const sward_quad_sink *sink);

#endif
