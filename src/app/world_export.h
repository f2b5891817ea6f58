/* A voxel world as a .swvox file, or its surface as OBJ or GLB. */
#ifndef APP_WORLD_EXPORT_H
#define APP_WORLD_EXPORT_H

#include "app/workbench.h"
#include "scenes/voxel/world.h"

/* Whether its extension is one that can be written. */
bool world_export_check_name(const char *file, problem *why);

/* An OBJ has its MTL beside it. If either name is an input's, nothing is written. */
bool world_export(workbench *w, world *source, const char *file, problem *why);

#endif
