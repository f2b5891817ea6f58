/* A model as a POD file, with its textures as .pvr files beside it. */
#ifndef APP_POD_EXPORT_H
#define APP_POD_EXPORT_H

#include "app/workbench.h"
#include "lib/model/model.h"

/* If any name is an input's, nothing is written. */
bool pod_export(workbench *w, const sward_model *model, const char *file, problem *why);

#endif
