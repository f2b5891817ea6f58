/* A level as a mesh file, or as a .sward file. */
#ifndef APP_LEVEL_EXPORT_H
#define APP_LEVEL_EXPORT_H

#include "app/workbench.h"
#include "scenes/terrain/ground.h"

/* The ground must be up to date. */
bool level_export(workbench *w, ground *g, const char *file, problem *why);

#endif
