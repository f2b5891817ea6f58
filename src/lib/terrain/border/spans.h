/* Lays textures along a band.
 *
 * A long ring is pinned at edges that are the longest for some way round, and each span between two
 * pins has a whole number of repeats. So u has no seam, and an edit moves the texture only nearby.
 * A strip that ends before the next pin, or has a seam there anyway, is not stretched. */
#ifndef SWARD_TERRAIN_BORDER_SPANS_H
#define SWARD_TERRAIN_BORDER_SPANS_H

#include "lib/terrain/border/strip.h"

/* Zeroed is empty. */
typedef struct sward_spans {
    SWARD_ARRAY(sward_strip) strips;
    double repeats; /* in all the strips together */
} sward_spans;

/* How a layer's images lie on a whole outline. */
typedef struct sward_span_rules {
    double pin_spacing; /* the least; a closed ring that is no longer than twice this has no pins */
    double overlap;     /* how far along the outline the end of a run can matter */
    double period;      /* in repeats, at which u should start again, for half floats */
    bool has_variety;
} sward_span_rules;

sward_span_rules sward_span_rules_of(const sward_edge_layer *materials, double length,
                                     size_t edge_count);

/* It depends only on the edges within `spacing` along the ring. */
bool sward_edge_is_pin(const sward_border_edge *edges, uint32_t edge, double spacing);

/* These add to `spans`, and are false when memory runs out. The first lays all the rings, and the
 * second one, from its first edge. The third lays the one span between two pins, which may be the
 * same, and needs the cells for the rules' overlap on each side of it. */
bool sward_spans_lay(const sward_band *band, const sward_edge_layer *materials, sward_spans *spans);
bool sward_spans_lay_ring(const sward_band *band, const sward_edge_layer *materials,
                          const sward_span_rules *rules, uint32_t first, sward_spans *spans);
bool sward_spans_lay_between(const sward_band *band, const sward_edge_layer *materials,
                             const sward_span_rules *rules, const uint32_t pins[2],
                             sward_spans *spans);

void sward_spans_destroy(sward_spans *spans);

#endif
