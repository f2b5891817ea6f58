/* A volume's surface as Wavefront OBJ, and its materials as MTL. See docs/worlds.md. */
#ifndef SWARD_FORMATS_VOXEL_OBJ_H
#define SWARD_FORMATS_VOXEL_OBJ_H

#include "lib/base/buffer.h"
#include "lib/formats/voxel_surface.h"

/* Appends the files to `obj` and `mtl`. The first refers to the second as `mtl_name`. */
bool sward_voxel_obj_write(const sward_volume *volume, const sward_surface_options *options,
                           const char *mtl_name, sward_buffer *obj, sward_buffer *mtl,
                           sward_error *error);

#endif
