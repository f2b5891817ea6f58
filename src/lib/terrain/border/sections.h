/* The border's cross-sections, each from the outline to an inner or outer vertex, with shallow
 * corners mitred. */
#ifndef SWARD_TERRAIN_BORDER_SECTIONS_H
#define SWARD_TERRAIN_BORDER_SECTIONS_H

#include "lib/terrain/border/band.h"

typedef struct sward_section {
    sward_point foot, direction; /* a slanting cross-section's direction is longer than 1 */
    double depth;                /* the tip's distance from the outline */
    double walked;               /* how far the texture has moved on since the edge began */
} sward_section;

/* Running out of memory sets `failed`. */
typedef struct sward_sections {
    sward_section *items;
    size_t count, capacity;
    bool failed;
} sward_sections;

static inline sward_point sward_section_tip(const sward_section *section) {
    return sward_along(section->foot, section->direction, section->depth);
}

/* How far the texture moves on along an edge and round its corner: the length of the longest rail.
 */
double sward_stretch_length(const sward_band *band, uint32_t edge);

/* Replaces `sections` with those of an edge and its corner, on a side that has some depth. */
void sward_sections_place(const sward_band *band, uint32_t edge, int32_t side,
                          sward_sections *sections);

#endif
