/* The terrain mesh as JSON, for any engine to load. docs/terrain.md gives the format. */
#ifndef SWARD_FORMATS_MESH_JSON_H
#define SWARD_FORMATS_MESH_JSON_H

#include "lib/base/buffer.h"
#include "sward/border.h"
#include "sward/fill.h"

typedef struct sward_terrain_mesh {
    const sward_fill *fill;
    const sward_border *border;
    sward_point tile; /* the size of one repeat of the fill's texture */
    const char *fill_texture, *border_texture;
} sward_terrain_mesh;

bool sward_mesh_json_write(const sward_terrain_mesh *mesh, sward_buffer *out, sward_error *error);

#endif
