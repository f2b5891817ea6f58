/* The heights that the Stamp brush raises. */
#ifndef SCENES_VOXEL_STAMP_H
#define SCENES_VOXEL_STAMP_H

#include "core/workspace.h"

/* `name` is a choice of brush.stamp, or any heightmap, whose lowest and highest become black and
 * white. The caller frees the pixels. */
bool stamp_read(workspace *ws, const char *name, sward_grey_image *stamp, problem *why);

#endif
