/* What the panel shows of the terrain scene. */
#ifndef SCENES_TERRAIN_PANEL_H
#define SCENES_TERRAIN_PANEL_H

#include "core/slots.h"

extern const panel_type terrain_panel;

#endif
