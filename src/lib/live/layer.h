/* One group of a live level: its outline, and what has happened to it since the last update. */
#ifndef SWARD_LIVE_LAYER_H
#define SWARD_LIVE_LAYER_H

#include "lib/level/decorations.h"
#include "lib/terrain/splice.h"

typedef SWARD_ARRAY(sward_box) sward_boxes;

/* Joins it to the last if they are near. There must be room for it. */
void sward_boxes_add(sward_boxes *boxes, sward_box box);

/* All that depends on the size of the whole. If it changes, the layer is meshed again. */
typedef struct sward_layer_scale {
    sward_point cell;  /* of the shade */
    sward_point facet; /* in which the fill is diced: that, or a power of two less */
    double square;     /* at the roots of the colliders' quadtrees */
    sward_span_rules rules[SWARD_BORDERS];
    uint64_t kinds[2]; /* of decorations */
} sward_layer_scale;

/* An edge's cells in one band, kept so that only those near an edit are traced again. */
typedef struct sward_traced_edge {
    sward_stretch stretch;
    sward_edge_mark mark; /* that it had then */
    bool is_stale;
    sward_offset_sample samples[];
} sward_traced_edge;

typedef SWARD_ARRAY(sward_traced_edge *) sward_traced_edges;

typedef struct sward_live_layer {
    uint32_t group;
    const sward_terrain_options *options;
    const sward_style_params *params; /* null if it has no art */
    sward_outline outlines[2];        /* round the ground, and along the paths in their order */
    uint32_t slots;                   /* a bit for each that an edge has been given */
    bool is_edited[2];                /* each of those, since it was loaded */

    sward_layer_scale scale;
    sward_depth_map depths;
    sward_traced_edges traced[SWARD_MAX_STRIP_LAYERS]; /* by edge; null for one that is new */

    size_t traced_count; /* ever */

    /* Since the last update: */
    bool is_stale; /* all of it, and then the log is not read */
    bool has_new_paths;
    sward_segments log;   /* edges that have come, and the reverses of those that have gone */
    sward_edge_list ends; /* of each edit in that */
    size_t shaded;        /* the edits that the depths have */
    sward_boxes changed;  /* round the outline's changes, and the ends of every edge in the log */
    sward_boxes reshaded;
    sward_boxes disturbed; /* round its changes and its paths', for all layers' decorations */
} sward_live_layer;

static inline sward_terrain_layer sward_layer_name(const sward_live_layer *layer) {
    return (sward_terrain_layer){sward_group_style(layer->group), sward_group_order(layer->group)};
}

static inline sward_box sward_layer_bounds(const sward_live_layer *layer, size_t which) {
    return sward_dynamic_tree_bounds(&layer->outlines[which].tree);
}

/* Replaces its ground, which is a fill's outline, and its paths. False when memory runs out, and
 * then it is as it was. */
bool sward_layer_set(sward_live_layer *layer, const sward_rings *ground, const sward_rings *paths,
                     const sward_overrides *overrides);

/* To which the edges of an edit with this brush are cut. */
double sward_layer_longest_edge(const sward_live_layer *layer, const sward_rings *brush);

/* The first makes room, and is false when memory runs out. The second logs the splice and keeps it.
 * Nothing has moved outside the box. */
bool sward_layer_reserve(sward_live_layer *layer, const sward_splice *splice);
void sward_layer_keep(sward_live_layer *layer, sward_splice *splice, sward_box box);

/* An update starts with the first, which makes the scale and the shade current, and is false when
 * memory runs out. If it succeeds, it ends with the second. */
bool sward_layer_prepare(sward_live_layer *layer);
void sward_layer_settle(sward_live_layer *layer);

void sward_layer_destroy(sward_live_layer *layer);

#endif
