/* Turns a run of ribs into the vertices of a triangle strip. */
#ifndef SWARD_TERRAIN_STRIP_H
#define SWARD_TERRAIN_STRIP_H

#include "lib/terrain/ribs.h"
#include "sward/border.h"

/* Running out of memory sets `failed`, so a caller checks once, at its end. */
typedef struct sward_strip_writer {
    sward_border_options options;
    SWARD_ARRAY(sward_border_vertex) vertices;
    SWARD_ARRAY(uint32_t) ends;
    sward_rib last;
    double last_u;
    bool has_last, failed;
} sward_strip_writer;

/* `side` is the band's. The rib's direction may be a mitre, which is longer than 1. */
void sward_strip_add(sward_strip_writer *writer, double side, sward_rib rib, double u);
void sward_strip_end(sward_strip_writer *writer);

#endif
