/* All the ground of one style. Its splines merge, and share one fill and one border. */
#ifndef SWARD_LEVEL_STYLE_MESH_H
#define SWARD_LEVEL_STYLE_MESH_H

#include "lib/level/spline.h"
#include "lib/terrain/border/slopes.h"
#include "lib/terrain/border/spans.h"
#include "lib/terrain/depth.h"

/* How textures lie on a style mesh. Lengths are in the level's units. */
typedef struct sward_style_params {
    double width, outset;
    double lengths[SWARD_TEXTURE_SLOTS]; /* of one repeat of each strip; 0 if there is no cap */
    sward_point tile;
    double depth; /* at which the fill is darkest */
    sward_slopes slopes;
    sward_texture_slot stand_ins[SWARD_TEXTURE_SLOTS]; /* the slot whose image each one uses: its
                                                          own, if it has one */
} sward_style_params;

/* The same for two that are alike. */
uint64_t sward_style_params_key(const sward_style_params *params);

enum { SWARD_ROUND_GROUND, SWARD_ALONG_PATHS, SWARD_BORDERS };

/* Zeroed is empty. */
typedef struct sward_style_mesh {
    sward_rings outline; /* as a fill's */
    sward_rings paths;   /* the platforms, each from left to right */

    SWARD_ARRAY(sward_override) overrides;

    sward_style_params params;
    sward_band bands[SWARD_BORDERS];
    sward_spans spans[SWARD_BORDERS];
    sward_depth_map depths;
} sward_style_mesh;

/* Makes the outline and the paths from the splines of one style. `skirt` is for the open splines
 * that have none of their own. On failure the style mesh is as it was. */
bool sward_style_mesh_shape(sward_style_mesh *mesh, const sward_splines *splines, uint32_t style,
                            double skirt, sward_error *error);

/* Gives an empty mesh a copy of what that made. False when memory runs out. */
bool sward_style_mesh_copy_shape(const sward_style_mesh *from, sward_style_mesh *to);

/* Makes the rest, and traces the border again only near what has changed. On failure the style mesh
 * has no spans and no depths. */
bool sward_style_mesh_lay(sward_style_mesh *mesh, const sward_style_params *params,
                          sward_progress progress, sward_error *error);

void sward_style_mesh_destroy(sward_style_mesh *mesh);

static inline double sward_spline_skirt(const sward_spline *spline, double usual) {
    return !spline->is_open ? 0 : spline->has_skirt ? spline->skirt : usual;
}

#endif
