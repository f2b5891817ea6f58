#ifndef SCENES_TERRAIN_EXPORT_H
#define SCENES_TERRAIN_EXPORT_H

#include "core/scene.h"

extern const export_type terrain_exports;

#endif
