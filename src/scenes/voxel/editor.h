#ifndef SCENES_VOXEL_EDITOR_H
#define SCENES_VOXEL_EDITOR_H

#include "core/scene.h"

extern const editor_type voxel_editor;

/* Whether the brush in hand, if there is one, reads that setting. */
bool voxel_brush_uses(const scene *s, setting_id id);

#endif
