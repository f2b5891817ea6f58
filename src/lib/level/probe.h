/* The UVs of a style mesh at a point, as the shaders work them out. */
#ifndef SWARD_LEVEL_PROBE_H
#define SWARD_LEVEL_PROBE_H

#include "lib/level/style_mesh.h"

/* Zeroed is ready. Reuse one to reuse its memory, and free it with
 * sward_free(cross-sections.items). */
typedef struct sward_probe {
    bool has[SWARD_TEXTURE_SLOTS]; /* each slot lies over the point, though its texel there may be
                                      clear */
    sward_point uvs[SWARD_TEXTURE_SLOTS];
    sward_sections sections;
} sward_probe;

void sward_style_mesh_probe(const sward_style_mesh *mesh, sward_point point, sward_probe *probe);

#endif
