/* A model as GLB, OBJ or POD, with whatever goes beside it. */
#ifndef APP_MODEL_EXPORT_H
#define APP_MODEL_EXPORT_H

#include "app/workbench.h"
#include "lib/model/model.h"

/* The extension picks the format. If any name is an input's, nothing is written, nor if an image
 * may not be included. What is left out is told. */
bool model_export(workbench *w, const sward_model *model, const char *file, problem *why);

#endif
