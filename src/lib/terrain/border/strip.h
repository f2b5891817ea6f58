/* A length of one texture along a band, and the quads that it is made of. */
#ifndef SWARD_TERRAIN_BORDER_STRIP_H
#define SWARD_TERRAIN_BORDER_STRIP_H

#include "lib/terrain/border/sections.h"
#include "lib/terrain/texture_slot.h"
#include "sward/border.h"

/* Places are distances walked from the start of `edge`. */
typedef struct sward_strip {
    sward_texture_slot slot;
    uint32_t edge;
    double from, to;
    double u, u_rate; /* at `from`, and for each unit walked */
    double points[2]; /* where it has tapered to nothing, which may be beyond its ends */
    double tapers[2]; /* how long each taper is, or 0 */
} sward_strip;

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
    if (last[0].u != first[0].u ||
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

/* Gives the quads on one side of the outline, in order. Each begins where the last ended, or
 * touches it at the outline. False when memory runs out. */
bool sward_strip_cut(const sward_band *band, const sward_strip *strip, int32_t side,
                     sward_quad_sink *sink);

#endif
