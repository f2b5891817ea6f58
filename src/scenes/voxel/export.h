#ifndef SCENES_VOXEL_EXPORT_H
#define SCENES_VOXEL_EXPORT_H

#include "core/scene.h"

extern const export_type voxel_exports;

#endif
