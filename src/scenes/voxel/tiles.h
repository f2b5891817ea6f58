/* The materials on the GPU: a texture array on ES3, a flat pyramid and its probe on ES2. */
#ifndef SCENES_VOXEL_TILES_H
#define SCENES_VOXEL_TILES_H

#include "lib/texture/atlas.h"
#include "scenes/skin.h"

/* Zeroed is empty. */
typedef struct tile_set {
    int32_t count;
    char names[256][32];
    sward_atlas_layout layout;
    gfx_texture tiles, probe;
} tile_set;

/* Reads the user's folder, or the stock one. On failure the set stays as it was. */
bool tile_set_load(tile_set *set, stage *s, skin_style style, problem *why);

/* Sets the uniforms of shaders/lib/atlas.glsl. */
void tile_set_bind(const tile_set *set, const gfx_program *program);
void tile_set_destroy(tile_set *set);

#endif
