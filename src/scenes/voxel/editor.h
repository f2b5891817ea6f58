#ifndef SCENES_VOXEL_EDITOR_H
#define SCENES_VOXEL_EDITOR_H

#include "core/scene.h"

extern const editor_type voxel_editor;

#endif
