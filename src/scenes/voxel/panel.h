/* What the panel shows of the voxel scene. */
#ifndef SCENES_VOXEL_PANEL_H
#define SCENES_VOXEL_PANEL_H

#include "core/slots.h"

extern const panel_type voxel_panel;

#endif
