/* What the workbench asks of a view besides sward/voxel.h: chunks that are cut up by the shader
 * that draws them, and the plants and the sea that go with each node. */
#ifndef SWARD_VOXEL_VIEW_H
#define SWARD_VOXEL_VIEW_H

#include "lib/voxel/lod.h"

/* Before its first update. The sun stays that of its options. */
void sward_view_set_plan(sward_world_view *view, const sward_node_plan *plan);

/* Its nodes are those of the last frame, if that was a good one. */
const sward_lod *sward_view_lod(const sward_world_view *view);

/* Of this chunk of the last frame. */
const sward_piece *sward_view_piece(const sward_world_view *view, size_t chunk);

#endif
