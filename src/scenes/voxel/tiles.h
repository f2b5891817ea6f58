/* The materials on the GPU: texture arrays on ES3, flat pyramids and their probe on ES2, or
 * else a texture for each tile. */
#ifndef SCENES_VOXEL_TILES_H
#define SCENES_VOXEL_TILES_H

#include "lib/texture/atlas.h"
#include "lib/voxel/materials.h"
#include "lib/voxel/ranges.h"
#include "scenes/skin.h"
#include "scenes/voxel/tile_folder.h"

enum { MOST_TILES = 256 }; /* the layers that every ES3 array can have */

typedef struct tile_needs {
    bool is_separate;
    bool has_normals; /* never with separate textures */
} tile_needs;

/* Tile n is the top of material n. After the tops come the sides of one run of materials, which
 * covers all those that have their own, so that a shader needs no table. Zeroed is empty. */
typedef struct tile_set {
    int32_t count; /* of materials */
    char names[SWARD_MAX_MATERIALS][MATERIAL_NAME_SIZE];
    bool has_side[SWARD_MAX_MATERIALS];
    int32_t first_sided, side_count;
    sward_atlas_layout layout;
    tile_needs meets;
    gfx_texture colours, normals, probe;
    gfx_texture separate[MOST_TILES];
} tile_set;

/* Reads the folder that tile_folder_of() gives, and leaves any problem on the stage. On failure the
 * set stays as it was. A world's own tile that cannot be read is a checker, and only a warning. */
void tile_set_load(tile_set *set, stage *s, scene_look *look, skin_style style, tile_needs needs);

/* Sets the uniforms of shaders/lib/atlas.glsl and shaders/voxel/tiles.glsl. */
void tile_set_bind(const tile_set *set, const gfx_program *program);

/* Binds the separate textures of shaders/voxel/layers.glsl. */
void tile_set_bind_layers(const tile_set *set, const sward_layer_tile tiles[SWARD_MOST_LAYERS],
                          const gfx_program *program);
void tile_set_destroy(tile_set *set);

#endif
