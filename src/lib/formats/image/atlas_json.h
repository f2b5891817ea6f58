/* The layout of an atlas as JSON, for other engines. docs/atlas.md describes the format. */
#ifndef SWARD_FORMATS_IMAGE_ATLAS_JSON_H
#define SWARD_FORMATS_IMAGE_ATLAS_JSON_H

#include "lib/base/buffer.h"
#include "lib/texture/atlas.h"

typedef struct sward_atlas_names {
    const char *image;        /* the PNG, relative to the JSON */
    const char *const *tiles; /* by index */
    int32_t tile_count;
} sward_atlas_names;

/* Appends the file to `out`. */
bool sward_atlas_json_write(const sward_atlas_layout *layout, const sward_atlas_names *names,
                            sward_buffer *out, sward_error *error);

#endif
