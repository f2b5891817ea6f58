/* All the ground that wears one style. Its figures merge, and share one fill and one border. */
#ifndef SWARD_LEVEL_PLOT_H
#define SWARD_LEVEL_PLOT_H

#include "lib/level/figure.h"
#include "lib/terrain/border/slopes.h"
#include "lib/terrain/border/spans.h"
#include "lib/terrain/depth.h"

/* How textures lie on a plot. Lengths are in the level's units. */
typedef struct sward_dress {
    double width, outset;
    double lengths[SWARD_PARTS]; /* of one repeat of each strip; 0 if there is no cap */
    sward_point tile;
    double depth; /* at which the fill is darkest */
    sward_slopes slopes;
    sward_part wears[SWARD_PARTS]; /* what stands in for each part: itself, if it has an image */
} sward_dress;

/* The same for two that are alike. */
uint64_t sward_dress_key(const sward_dress *dress);

enum { SWARD_ROUND_GROUND, SWARD_ALONG_PATHS, SWARD_BORDERS };

/* Zeroed is empty. */
typedef struct sward_plot {
    sward_rings outline; /* as a fill's */
    sward_rings paths;   /* the platforms, each from left to right */

    SWARD_ARRAY(sward_override) overrides;

    sward_dress dress;
    sward_band bands[SWARD_BORDERS];
    sward_spans spans[SWARD_BORDERS];
    sward_depth_map depths;
} sward_plot;

/* Makes the outline and the paths from the figures of one style. `skirt` is for the open figures
 * that have none of their own. On failure the plot is as it was. */
bool sward_plot_shape(sward_plot *plot, const sward_figures *figures, uint32_t style, double skirt,
                      sward_error *error);

/* Gives an empty mesh a copy of what that made. False when memory runs out. */
bool sward_plot_copy_shape(const sward_plot *from, sward_plot *to);

/* Makes the rest, and traces the border again only near what has changed. On failure the plot has
 * no spans and no depths. */
bool sward_plot_dress(sward_plot *plot, const sward_dress *dress, sward_progress progress,
                      sward_error *error);

void sward_plot_destroy(sward_plot *plot);

static inline double sward_figure_skirt(const sward_figure *figure, double usual) {
    return !figure->is_open ? 0 : figure->has_skirt ? figure->skirt : usual;
}

#endif
