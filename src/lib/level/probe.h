/* The UVs of a group at a point, as the shaders work them out. */
#ifndef SWARD_LEVEL_PROBE_H
#define SWARD_LEVEL_PROBE_H

#include "lib/level/style_mesh.h"

/* A part that lies over the point, though its texel there may be clear. */
typedef struct sward_probe_hit {
    uint32_t part;
    sward_point uv;
    const sward_decoration *decoration; /* or null */
} sward_probe_hit;

/* Zeroed is ready. Reuse one to reuse its memory. */
typedef struct sward_probe {
    SWARD_ARRAY(sward_probe_hit) hits; /* in the order that they are drawn */
    sward_sections sections;
} sward_probe;

/* A hit that there is no memory for is left out. */
void sward_style_mesh_probe(const sward_style_mesh *mesh, sward_point point, sward_probe *probe);
void sward_probe_destroy(sward_probe *probe);

#endif
