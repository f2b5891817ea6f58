/* A volume's surface as binary glTF 2.0, a node for each chunk. See docs/worlds.md. */
#ifndef SWARD_FORMATS_VOXEL_GLB_H
#define SWARD_FORMATS_VOXEL_GLB_H

#include "lib/base/buffer.h"
#include "lib/formats/voxel_surface.h"

/* Appends the file to `out`. */
bool sward_voxel_glb_write(const sward_volume *volume, const sward_surface_options *options,
                           sward_buffer *out, sward_error *error);

#endif
