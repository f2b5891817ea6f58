/* Scatters decorations over ground whose borders have been laid.
 *
 * Each kind has a grid of its own through the origin, and the seed picks a line across each cell.
 * One stands wherever the outline crosses such a line and has room for it. So it depends on nothing
 * but the ground nearby. */
#ifndef SWARD_LEVEL_DECORATIONS_H
#define SWARD_LEVEL_DECORATIONS_H

#include "lib/level/style_mesh.h"

/* Scatters a group's again as far as a change within `changed` can reach, or all over if the
 * placements have changed. Sets `differs` if they are not as they were. False when memory runs out.
 */
bool sward_ground_decorate(sward_ground *ground, uint32_t group, const sward_placements *placements,
                           sward_box changed, bool *differs);

/* Where a placement would stand, on the nearest ground that has such a decoration. SWARD_NONE if
 * there is none, or no room; otherwise its group. */
uint32_t sward_ground_seat(const sward_ground *ground, const sward_placement *placement,
                           sward_decoration *seated);

/* They are drawn in batches, each a range of x. Gives the end of the one that starts at `first`. */
size_t sward_decorations_batch(const sward_style_mesh *mesh, size_t first);

/* Gives the quads of one part of a batch, in the order that they are drawn. */
void sward_decorations_cut(const sward_style_mesh *mesh, size_t first, size_t end, bool is_in_front,
                           const sward_quad_sink *sink);

sward_quad sward_decoration_quad(const sward_style_mesh *mesh, const sward_decoration *decoration);
uint64_t sward_decorations_key(const sward_decorations *all, size_t first, size_t end);

#endif
