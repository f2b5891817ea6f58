/* The shape of a border, before any texture is laid on it: the cell of every edge and corner. */
#ifndef SWARD_TERRAIN_BORDER_BAND_H
#define SWARD_TERRAIN_BORDER_BAND_H

#include "lib/base/progress.h"
#include "lib/terrain/border/cell.h"
#include "lib/terrain/border/marks.h"

enum { SWARD_FAN = SWARD_SIDES, SWARD_CELLS };

/* The furthest that a mitre reaches, in depths: at a turn of 96 degrees. */
#define SWARD_MITRE_LIMIT 1.5

/* How the texture gets round a corner. */
typedef enum sward_joint {
    SWARD_SHARP,  /* it turns through a fan, and on the other side meets as in a picture frame */
    SWARD_MITRED, /* it bends, and one cross-section stands for the whole fan */
    SWARD_EASED,  /* it bends, and the fan, which something cuts short, is spread along the edges */
    SWARD_FACETED, /* it goes straight on from both edges, and meets itself in the fan */
    SWARD_BROKEN,  /* it does not, and there is no fan */
} sward_joint;

/* An edge and the corner at its end. */
typedef struct sward_stretch {
    uint32_t first;               /* in the band's samples */
    uint32_t counts[SWARD_CELLS]; /* of samples, which follow each other in this order */
    double mitre;                 /* tan(turn / 2), positive on convex ground; 0 if sharp */
    double fan_length;            /* along the fan's rim, in the outline's units */
    double deepest;               /* of all its cross-sections, likewise */
    sward_joint joint;
    uint8_t fan_side;
} sward_stretch;

/* Zeroed is empty. */
typedef struct sward_band {
    sward_border_edges edges;
    sward_stretch *stretches; /* by edge */
    sward_offset_samples samples;
    double depths[SWARD_SIDES], width; /* of the deepest material on each side, and their sum */
    sward_corner_mode corners;
} sward_band;

typedef struct sward_band_options {
    const sward_edge_layer *layer;
    const sward_overrides *overrides; /* null for the first material all the way round */
    bool is_open;   /* the rings are paths with two ends, and each takes no notice of the others */
    uint32_t slots; /* a bit for each that any override has, on these edges or not */
    sward_progress progress;
} sward_band_options;

/* These are false when memory runs out. Destroy the band either way. */
bool sward_band_build(sward_band *band, const sward_rings *outline,
                      const sward_band_options *options);

/* The same in steps, for one that needs only some of its cells: make it, give it its edges, mark
 * them, and trace each that is wanted, or restore what was traced before. The rest have no cells.
 */
sward_band sward_band_of(const sward_band_options *options);
bool sward_band_mark(sward_band *band, const sward_band_options *options);
bool sward_band_trace(sward_band *band, uint32_t ring, uint32_t index, sward_nearby *nearby);
bool sward_band_restore(sward_band *band, uint32_t edge, const sward_stretch *stretch,
                        const sward_offset_sample *samples);

void sward_band_destroy(sward_band *band);

static inline size_t sward_stretch_sample_count(const sward_stretch *s) {
    return (size_t)s->counts[0] + s->counts[1] + s->counts[2];
}

static inline double sward_band_depth(const sward_band *band, int32_t side) {
    return band->depths[side];
}

static inline bool sward_band_has_mitres(const sward_band *band) {
    return band->corners == SWARD_MITRE_CORNERS || band->corners == SWARD_SQUARE_CORNERS;
}

/* Edges further apart than this cannot touch each other's cells. */
static inline double sward_band_reach(const sward_band *band) {
    return 2.001 * sward_max(band->depths[SWARD_INSIDE], band->depths[SWARD_OUTSIDE]) *
           (sward_band_has_mitres(band) ? SWARD_MITRE_LIMIT : 1);
}

static inline const sward_offset_sample *sward_band_cell(const sward_band *band, uint32_t edge,
                                                         int32_t cell) {
    const sward_stretch *s = &band->stretches[edge];
    return band->samples.items + s->first + (cell > 0 ? s->counts[0] : 0) +
           (cell > 1 ? s->counts[1] : 0);
}

/* How far one slice of a fan moves the texture on, as a share of the band's depth. */
static inline double sward_slice_length(sward_offset_sample a, sward_offset_sample b) {
    return sward_max(a.depth, b.depth) * 2 * (b.at - a.at) /
           sqrt((1 + a.at * a.at) * (1 + b.at * b.at));
}

#endif
