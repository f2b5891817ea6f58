/* A group is all the ground of one style and one order. Its splines merge, and share one fill and
 * one border. */
#ifndef SWARD_LEVEL_STYLE_MESH_H
#define SWARD_LEVEL_STYLE_MESH_H

#include "lib/level/sprite.h"
#include "lib/terrain/border/spans.h"
#include "lib/terrain/depth.h"

/* How images lie on a group. Lengths are in the level's units. A part is one image in one role, and
 * the fill is part 0. */
typedef struct sward_style_params {
    double width; /* of the grass */
    sward_point tile;
    double depth; /* at which the fill is darkest */
    sward_corner_mode corners;
    uint32_t seed;

    sward_edge_material materials[SWARD_MAX_STRIPS]; /* by layer */
    uint32_t material_count;
    uint8_t by_slot[SWARD_CAP]; /* in the first layer */

    sward_sprite sprites[SWARD_MAX_DECORATIONS]; /* in the order that they are drawn */
    uint32_t sprite_count;
    uint32_t sprite_parts[2]; /* behind the strips, and in front */
} sward_style_params;

/* The same for two that are alike. */
uint64_t sward_style_params_key(const sward_style_params *params);

/* The materials of one layer of strips. */
sward_edge_layer sward_style_layer(const sward_style_params *params, uint32_t index);

/* An outline's edges are cut to this, so that an edit to a long one moves only the texture nearby.
 */
double sward_style_longest_edge(const sward_style_params *params, double length, size_t edge_count,
                                sward_box bounds);

/* The most that the program gives a group's shade. */
enum { SWARD_SHADE_CELLS = 1 << 15 };

/* Each layer has one round the ground, and then one along the paths. */
enum { SWARD_ROUND_GROUND, SWARD_ALONG_PATHS, SWARD_BORDERS = 2 * SWARD_MAX_STRIP_LAYERS };

typedef struct sward_style_mesh {
    sward_rings outline; /* as a fill's */
    sward_rings paths;   /* the platforms, each from left to right */
    sward_overrides overrides;

    sward_style_params params;
    sward_band bands[SWARD_BORDERS];
    sward_spans spans[SWARD_BORDERS];
    sward_depth_map depths;
    sward_decorations decorations;
} sward_style_mesh;

enum { SWARD_GROUPS = (2 * SWARD_MAX_ORDER + 1) * SWARD_MAX_STYLES };

static inline uint32_t sward_group_of(uint32_t style, int32_t order) {
    return (uint32_t)(order + SWARD_MAX_ORDER) * SWARD_MAX_STYLES + style;
}

static inline uint32_t sward_group_style(uint32_t group) {
    return group % SWARD_MAX_STYLES;
}

static inline int32_t sward_group_order(uint32_t group) {
    return (int32_t)(group / SWARD_MAX_STYLES) - SWARD_MAX_ORDER;
}

/* A level's groups, in the order that they are drawn. Zeroed is empty. */
typedef struct sward_ground {
    sward_style_mesh *meshes[SWARD_GROUPS]; /* null where there has never been one */
    uint16_t groups[SWARD_GROUPS];          /* the others, in order */
    uint32_t count;
} sward_ground;

static inline sward_style_mesh *sward_ground_mesh(const sward_ground *ground, uint32_t nth) {
    return ground->meshes[ground->groups[nth]];
}

/* Makes the outlines and the paths of the styles that have a bit in `styles`. `skirt` is for the
 * open splines that have none of their own. A group that fails is as it was. */
bool sward_ground_shape(sward_ground *ground, const sward_splines *splines, uint64_t styles,
                        double skirt, sward_error *error);

/* Gives an empty one a copy of what that made. False when memory runs out. */
bool sward_ground_copy_shape(const sward_ground *from, sward_ground *to);

/* Round its outlines and paths; empty if there are none. */
sward_box sward_ground_bounds(const sward_ground *ground);
void sward_ground_destroy(sward_ground *ground);

/* Makes the whole border and the shade, by its params, as an export needs them. With zeroed params
 * it makes nothing. On failure the mesh has no spans and no depths. */
bool sward_style_mesh_lay(sward_style_mesh *mesh, sward_progress progress, sward_error *error);

static inline double sward_spline_skirt(const sward_spline *spline, double usual) {
    return !spline->is_open ? 0 : spline->has_skirt ? spline->skirt : usual;
}

#endif
