/* Lays textures along a band.
 *
 * A long ring is pinned at edges that are the longest for some way round, and each span between two
 * pins has a whole number of repeats. So u has no seam, and an edit moves the texture only nearby.
 * A strip that ends before the next pin, or has a seam there anyway, is not stretched. */
#ifndef SWARD_TERRAIN_BORDER_SPANS_H
#define SWARD_TERRAIN_BORDER_SPANS_H

#include "lib/terrain/border/strip.h"

typedef struct sward_span {
    uint64_t key; /* two spans of one band that have the same key have the same quads */
    sward_box bounds;
    size_t first_strip, end_strip;
} sward_span;

/* Zeroed is empty. */
typedef struct sward_spans {
    SWARD_ARRAY(sward_span) spans;
    SWARD_ARRAY(sward_strip) strips;
    double repeats; /* in all the strips together */
} sward_spans;

/* Replaces `spans`. False when memory runs out. */
bool sward_spans_lay(const sward_band *band, const sward_edge_layer *materials, sward_spans *spans);
void sward_spans_destroy(sward_spans *spans);

#endif
