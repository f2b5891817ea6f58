/* The terrain mesh as JSON, for any engine to load. docs/export.md gives the format. */
#ifndef SWARD_FORMATS_LEVEL_MESH_JSON_H
#define SWARD_FORMATS_LEVEL_MESH_JSON_H

#include "lib/base/buffer.h"
#include "lib/mesh/flat_mesh.h"

/* Appends one part of the file to `out`, which may be emptied between parts. There is one for each
 * batch, and then one more. `scale` multiplies all positions. */
bool sward_mesh_json_write_part(const sward_flat_mesh *mesh, size_t part, double scale,
                                sward_buffer *out, sward_error *error);

#endif
