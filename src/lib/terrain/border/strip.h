/* A length of one image along a band, and the quads that it is made of. */
#ifndef SWARD_TERRAIN_BORDER_STRIP_H
#define SWARD_TERRAIN_BORDER_STRIP_H

#include "lib/terrain/border/sections.h"
#include "sward/border.h"

#define SWARD_SAME_WALK 1e-6 /* widths; nearer places differ by rounding alone */

/* How a run of one material ends. Places are distances walked. */
typedef struct sward_run_end {
    double point;              /* where it ends on the outline */
    double taper;              /* how long that is, or 0 */
    double leans[SWARD_SIDES]; /* how far its cut goes on past that, for each unit of depth */
    double corner;             /* past which it goes straight on; infinite for none */
    double trims[SWARD_SIDES]; /* taken off its depth from there on */
} sward_run_end;

/* The image at the corner at the end of an edge. It is a parallelogram, whose first axis runs back
 * along that edge and whose second runs on along the next. */
typedef struct sward_corner_piece {
    double extents[2][2];    /* on each axis */
    float coordinates[2][2]; /* of the image, there */
    bool is_turned;          /* u is on the second axis */
} sward_corner_piece;

typedef enum sward_strip_kind { SWARD_REPEATING, SWARD_ONCE, SWARD_CORNER } sward_strip_kind;

/* Places are distances walked from the start of `edge`. */
typedef struct sward_strip {
    sward_strip_kind kind;
    uint32_t part, edge;
    double width, outset;
    double from, to;
    double u, u_rate; /* at `from`, and for each unit walked */
    union {
        sward_run_end ends[2]; /* which may lie beyond its own */
        sward_corner_piece piece;
    };
} sward_strip;

static inline double sward_strip_depth(const sward_strip *strip, int32_t side) {
    return strip->width * (side == SWARD_INSIDE ? 1 - strip->outset : strip->outset);
}

/* Two cross-sections, each an outer and an inner vertex. Where the strip tapers, the whole texture
 * is squeezed towards the outline: v's distance from there, times the thickness, is what varies
 * evenly over the quad. The thickness varies as u does. */
typedef struct sward_quad {
    sward_border_vertex sections[2][2];
    float thickness[2]; /* 0 to 1 */
} sward_quad;

/* If a strip that ends with the cross-section `last` can go on with the quad's second cross-section
 * alone, the factor for that cross-section's q. Otherwise 0. */
static inline float sward_quad_follows(const sward_border_vertex last[2], const sward_quad *quad) {
    const sward_border_vertex *first = quad->sections[0];
    const double apart = sward_distance(last[0].position, first[0].position) +
                         sward_distance(last[1].position, first[1].position);
    if (last[0].u != first[0].u || last[1].u != first[1].u || last[0].v != first[0].v ||
        apart > 1e-7 * sward_distance(first[0].position, first[1].position))
        return 0;
    const float factor = (last[0].q + last[1].q) / (first[0].q + first[1].q);
    return factor > 0.25F && factor < 4 && fabsf(last[0].q - factor * first[0].q) < 3e-3F ? factor
                                                                                          : 0;
}

/* Zeroed, but for the first three, is ready. Reuse one to reuse its memory. */
typedef struct sward_quad_sink {
    void (*take)(void *user, const sward_quad *quad);
    void *user;
    double period; /* u stays from 0 to this whole number, unless it is 0 */
    sward_sections sections;
} sward_quad_sink;

/* Gives the quads on one side of the outline, in order. False when memory runs out. */
bool sward_strip_cut(const sward_band *band, const sward_strip *strip, int32_t side,
                     sward_quad_sink *sink);

#endif
