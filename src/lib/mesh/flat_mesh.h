/* 2D terrain as plain textured triangles, which is what the exports hold. */
#ifndef SWARD_MESH_FLAT_MESH_H
#define SWARD_MESH_FLAT_MESH_H

#include "lib/terrain/rings.h"
#include "lib/texture/bleed.h"

typedef struct sward_flat_vertex {
    sward_point position, uv; /* y is down, and v is 0 at the top of the image */
    uint8_t colour[4];        /* an sRGB tint for the texture, and 255 */
} sward_flat_vertex;

/* A fill is opaque, and the rest are blended. */
typedef enum sward_flat_role {
    SWARD_FLAT_FILL,
    SWARD_FLAT_BORDER,
    SWARD_FLAT_DECORATION,
    SWARD_FLAT_BACKDROP
} sward_flat_role;

/* Triangles are clockwise as seen with y down. */
typedef struct sward_flat_batch {
    sward_flat_role role;
    sward_wrap wrap;
    bool is_nearest;
    const char *style, *part; /* their names */
    const char *texture;      /* a file's name */
    bool is_tinted;           /* otherwise every colour is white */
    SWARD_ARRAY(sward_flat_vertex) vertices;
    SWARD_ARRAY(uint32_t) indices;
    uint32_t piece; /* how many batches before it are of the same part, which was split */
    double position_step, uv_step; /* writers round them to this, or finer; 0 keeps them exact */
    double parallax, drift;        /* of a backdrop: a share of the camera's move; units a second */
} sward_flat_batch;

/* Zeroed is empty. Batches are in draw order, and none is empty. It owns no string. */
typedef struct sward_flat_mesh {
    SWARD_ARRAY(sward_flat_batch) batches;
    sward_rings outlines; /* closed, with the ground on their right as seen with y down */
    sward_rings paths;    /* open platforms */
    sward_rings convex;   /* pieces of the ground, which turn as its outlines do; or none */
} sward_flat_mesh;

/* Factors: of the positions, and the powers of ten that make each value whole, or 0. */
typedef struct sward_flat_rounding {
    double scale, position, uv;
} sward_flat_rounding;

sward_flat_rounding sward_flat_rounding_of(const sward_flat_batch *batch, double scale);
sward_flat_vertex sward_flat_as_written(const sward_flat_vertex *vertex,
                                        const sward_flat_rounding *rounding);

/* Of all but the backdrop. An empty mesh is a point at the origin. */
sward_box sward_flat_mesh_bounds(const sward_flat_mesh *mesh);

/* Frees its vertices and indices. */
void sward_flat_batch_empty(sward_flat_batch *batch);
void sward_flat_mesh_destroy(sward_flat_mesh *mesh);

#endif
