/* Vertex and index buffers. Indices have 16 bits, which is all that ES2 promises. */
#ifndef GFX_MESH_H
#define GFX_MESH_H

#include "gfx/device.h"

/* A shader names these a_position, a_uv, a_normal, a_color, a_data and a_more_uv. */
typedef enum gfx_slot {
    GFX_POSITION,
    GFX_UV,
    GFX_NORMAL,
    GFX_COLOR,
    GFX_DATA,
    GFX_MORE_UV,
    GFX_SLOTS
} gfx_slot;

/* GFX_FRACTION is a byte that arrives as 0 to 1; the others arrive as they are. */
typedef enum gfx_scalar { GFX_FLOAT, GFX_UINT16, GFX_INT8, GFX_UINT8, GFX_FRACTION } gfx_scalar;

typedef struct gfx_layout {
    size_t stride;
    struct {
        int32_t count; /* 0 when the slot is unused */
        gfx_scalar type;
        size_t offset;
    } slots[GFX_SLOTS];
} gfx_layout;

typedef enum gfx_primitive { GFX_TRIANGLES, GFX_TRIANGLE_STRIP, GFX_LINES } gfx_primitive;

typedef struct gfx_geometry {
    const gfx_layout *layout; /* must outlive the mesh */
    gfx_primitive primitive;
    const void *vertices;
    const uint16_t *indices;
    size_t vertex_count, index_count;
    bool as_wire; /* keep the triangles' edges instead */
} gfx_geometry;

/* Zeroed is no mesh. */
typedef struct gfx_mesh {
    uint32_t buffers[2];
    const gfx_layout *layout;
    gfx_primitive primitive;
    int32_t index_count;
    gfx_geometry *staged; /* a copy that waits to be uploaded, or null */
} gfx_mesh;

/* Replaces what `mesh` held. */
bool gfx_mesh_load(gfx_mesh *mesh, const gfx_geometry *geometry, problem *why);

/* The same in two halves. The first needs no GL, so any thread may call it on an empty mesh, and
 * destroy that. The second is false if nothing was staged. */
bool gfx_mesh_stage(gfx_mesh *mesh, const gfx_geometry *geometry, problem *why);
bool gfx_mesh_upload(gfx_mesh *mesh);

/* A square from (-1, -1) to (1, 1), in a_position. */
bool gfx_mesh_load_square(gfx_mesh *mesh, problem *why);

/* For the overlay alone: new vertices, of which the first `index_count` indices are drawn. */
void gfx_mesh_stream(gfx_mesh *mesh, const void *vertices, size_t vertex_count, size_t index_count);

void gfx_mesh_draw(gfx_device *gfx, const gfx_mesh *mesh);
void gfx_mesh_draw_part(gfx_device *gfx, const gfx_mesh *mesh, int32_t first, int32_t count);
void gfx_mesh_destroy(gfx_mesh *mesh);

#endif
