/* Writing a terrain mesh and its textures, as mesh JSON, OBJ or GLB. */
#ifndef APP_EXPORT_H
#define APP_EXPORT_H

#include "app/workbench.h"
#include "lib/mesh/flat_mesh.h"

typedef struct export_options {
    double scale;      /* multiplies all positions */
    bool is_nearest;   /* the filter, which only GLB records */
    const char *level; /* the file that names the images */
} export_options;

bool export_is_mesh_name(const char *file);

/* Each batch's texture is the path of its image. The extension of `file` picks the format, and what
 * that format cannot hold is written beside it. If any name is an input's, nothing is written. */
bool export_mesh(workbench *w, const sward_flat_mesh *mesh, const export_options *how,
                 const char *file, problem *why);

#endif
