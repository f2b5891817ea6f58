/* The materials on the GPU: texture arrays on ES3, flat pyramids and their probe on ES2. */
#ifndef SCENES_VOXEL_TILES_H
#define SCENES_VOXEL_TILES_H

#include "lib/texture/atlas.h"
#include "lib/voxel/materials.h"
#include "scenes/skin.h"
#include "scenes/voxel/tile_folder.h"

/* Tile n is the top of material n. After the tops come the sides of one run of materials, which
 * covers all those that have their own, so that a shader needs no table. Zeroed is empty. */
typedef struct tile_set {
    int32_t count; /* of materials */
    char names[SWARD_MAX_MATERIALS][MATERIAL_NAME_SIZE];
    int32_t first_sided, side_count;
    sward_atlas_layout layout;
    gfx_texture colours, normals, probe;
} tile_set;

/* Reads the user's folder, or the stock one. On failure the set stays as it was. */
bool tile_set_load(tile_set *set, stage *s, skin_style style, problem *why);

/* Sets the uniforms of shaders/lib/atlas.glsl and shaders/voxel/tiles.glsl. */
void tile_set_bind(const tile_set *set, const gfx_program *program);
void tile_set_destroy(tile_set *set);

#endif
