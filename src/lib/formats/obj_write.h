/* The terrain mesh as Wavefront OBJ, with y up and facing +z, and its materials as MTL. */
#ifndef SWARD_FORMATS_OBJ_WRITE_H
#define SWARD_FORMATS_OBJ_WRITE_H

#include "lib/base/buffer.h"
#include "lib/mesh/flat_mesh.h"

/* These append the file to `out`. Neither format can quote, so a character of a name that would be
 * syntax becomes '_'. `scale` multiplies all positions. */
bool sward_obj_write(const sward_flat_mesh *mesh, double scale, const char *mtl_name,
                     sward_buffer *out, sward_error *error);
bool sward_mtl_write(const sward_flat_mesh *mesh, sward_buffer *out, sward_error *error);

#endif
