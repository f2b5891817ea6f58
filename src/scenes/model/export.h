#ifndef SCENES_MODEL_EXPORT_H
#define SCENES_MODEL_EXPORT_H

#include "core/scene.h"

extern const export_type model_exports;

#endif
