/* A level as a mesh file, or as a .sward file. */
#ifndef APP_LEVEL_EXPORT_H
#define APP_LEVEL_EXPORT_H

#include "app/workbench.h"
#include "scenes/terrain/ground.h"

/* Whether its extension is one that a level or a world can be written as. */
bool level_export_check_name(const char *file, problem *why);

/* The ground must be up to date. */
bool level_export(workbench *w, const ground *g, const char *file, problem *why);

#endif
