#ifndef SCENES_MODEL_EDITOR_H
#define SCENES_MODEL_EDITOR_H

#include "core/scene.h"

extern const editor_type model_editor_type;

#endif
