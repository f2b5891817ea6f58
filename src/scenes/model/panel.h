/* What the panel shows of the model scene. */
#ifndef SCENES_MODEL_PANEL_H
#define SCENES_MODEL_PANEL_H

#include "core/slots.h"

extern const panel_type model_panel;

#endif
