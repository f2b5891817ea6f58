/* The terrain mesh as binary glTF 2.0: unlit, with y up and facing +z. */
#ifndef SWARD_FORMATS_GLB_WRITE_H
#define SWARD_FORMATS_GLB_WRITE_H

#include "lib/base/buffer.h"
#include "lib/mesh/flat_mesh.h"

typedef struct sward_named_png {
    const char *name;
    sward_buffer content;
} sward_named_png;

typedef struct sward_glb_options {
    double scale; /* multiplies all positions */
    bool is_nearest;
    const sward_named_png *images; /* each batch's texture names one of them */
    size_t image_count;
} sward_glb_options;

/* Appends the file to `out`. */
bool sward_glb_write(const sward_flat_mesh *mesh, const sward_glb_options *options,
                     sward_buffer *out, sward_error *error);

#endif
