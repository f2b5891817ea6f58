/* Scatters decorations over ground.
 *
 * Each kind has a grid of its own through the origin, and the seed picks a line across each cell.
 * One stands wherever the outline crosses such a line and has room for it. So it depends on nothing
 * but the ground nearby. */
#ifndef SWARD_LEVEL_DECORATIONS_H
#define SWARD_LEVEL_DECORATIONS_H

#include "lib/level/style_mesh.h"
#include "lib/terrain/outline.h"

/* What decorations know of a group: its edges round the ground and along the paths, which need no
 * links, and need be only those nearby. */
typedef struct sward_turf {
    const sward_style_params *params;
    const sward_border_edges *edges[2];
    uint64_t kinds[2];            /* that are scattered on those */
    const sward_outline *outline; /* all of it; null if the edges are all there */
    bool has_paths;
} sward_turf;

/* A level's groups, in the order that they are drawn. */
typedef struct sward_turfs {
    const sward_turf *items;
    uint32_t count;
} sward_turfs;

/* A bit for each kind that would not be specks on edges of this length. */
uint64_t sward_decoration_kinds(const sward_style_params *params, double length, sward_box bounds);

/* How far off the ground can matter to where one stands, and another to whether it stays. */
typedef struct sward_decoration_reach {
    double ground;
    sward_point crowd;
} sward_decoration_reach;

/* `largest` is the greatest scale of any placement, or 0 if there are none. */
sward_decoration_reach sward_decoration_reach_of(const sward_style_params *params, double largest);

/* Gives an empty list those of one group that are rooted in the box. It reads the edges for both
 * reaches round that. False when memory runs out; free the list either way. */
bool sward_decorations_scatter(sward_turfs turfs, uint32_t nth, const sward_placements *placements,
                               sward_box box, sward_decorations *found);
void sward_decorations_sort(sward_decorations *all);

/* Where a placement would stand, on the nearest ground that has such a decoration. SWARD_NONE if
 * there is none, or no room; otherwise which of the turfs. */
uint32_t sward_decoration_seat(sward_turfs turfs, const sward_placement *placement,
                               sward_decoration *seated);

/* Scatters all of them, on ground that has been laid. False when memory runs out. */
bool sward_ground_decorate(sward_ground *ground, const sward_placements *placements);

/* They are drawn in batches, by squares. This counts those along one axis. */
double sward_decoration_square(const sward_style_params *params, double coordinate);

/* Gives the quads of one part of a batch, in the order that they are drawn. */
void sward_decorations_cut(const sward_style_params *params, const sward_decoration *all,
                           size_t count, bool is_in_front, const sward_quad_sink *sink);

sward_quad sward_decoration_quad(const sward_style_params *params, const sward_decoration *d);

#endif
