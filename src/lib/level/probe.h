/* The UVs of a plot at a point, as the shaders work them out. */
#ifndef SWARD_LEVEL_PROBE_H
#define SWARD_LEVEL_PROBE_H

#include "lib/level/plot.h"

/* Zeroed is ready. Reuse one to reuse its memory, and free it with sward_free(ribs.items). */
typedef struct sward_probe {
    bool has[SWARD_PARTS]; /* each part lies over the point, though its texel there may be clear */
    sward_point uvs[SWARD_PARTS];
    sward_ribs ribs;
} sward_probe;

void sward_plot_probe(const sward_plot *plot, sward_point point, sward_probe *probe);

#endif
