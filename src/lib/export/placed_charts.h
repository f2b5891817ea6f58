/* Some of a region's charts that have been put on one page: their vertices and their texels. */
#ifndef SWARD_EXPORT_PLACED_CHARTS_H
#define SWARD_EXPORT_PLACED_CHARTS_H

#include "lib/export/ground_bake.h"

enum { SWARD_PAGE_COLOUR, SWARD_PAGE_NORMAL, SWARD_PAGE_MAPS };

typedef struct sward_placed_chart {
    const sward_chart *chart;
    float density;
    int32_t size[2], at[2]; /* in texels, with its gutter */
} sward_placed_chart;

typedef struct sward_placed_charts {
    const sward_baking *how;
    const sward_region *region;
    const sward_indices *indices;
    sward_image *maps; /* the page's */
    uint32_t material; /* likewise */
    SWARD_ARRAY(sward_placed_chart) list;
    size_t shaded; /* of those */
    int32_t row;   /* of the next */
} sward_placed_charts;

/* As one primitive, whose UVs are in texels until the page's size is known. False when memory runs
 * out. */
bool sward_placed_charts_add(const sward_placed_charts *all, sward_model *model);

/* Some more rows. */
void sward_placed_charts_shade(sward_placed_charts *all);

#endif
