/* Checks an OBJ file and writes it out plainly. Left to itself, assimp silently drops the vertices
 * that it cannot read, mixes up colours that only some vertices have, and names no line. */
#ifndef IMPORT_OBJ_TIDY_H
#define IMPORT_OBJ_TIDY_H

#include "lib/base/buffer.h"

/* Appends the geometry, the groups and the choices of material to `tidy`. */
bool obj_tidy(const sward_buffer *text, sward_buffer *tidy, sward_error *error);

#endif
