/* The materials on the GPU: texture arrays on ES3, flat pyramids and their probe on ES2, or
 * else a texture for each tile. */
#ifndef SCENES_VOXEL_TILES_H
#define SCENES_VOXEL_TILES_H

#include "core/texture.h"
#include "lib/texture/atlas.h"
#include "lib/voxel/materials.h"
#include "lib/voxel/ranges.h"
#include "scenes/voxel/tile_folder.h"
#include "ui/canvas.h"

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
    uint8_t averages[SWARD_MAX_MATERIALS][3]; /* of the tops, even past `count` */
    bool has_side[SWARD_MAX_MATERIALS];
    int32_t first_sided, side_count;
    sward_atlas_layout layout;
    sward_atlas_uniforms uniforms; /* of the flat pyramids */
    tile_needs meets;
    gfx_texture colours, normals, probe;
    gfx_texture swatches; /* for a window */
    gfx_texture separate[MOST_TILES];
} tile_set;

/* A job that loads a set. A world's own tile that cannot be read is a checker, and only a warning.
 */
typedef struct tile_loader {
    scene_job base;
    tile_source source;  /* the caller sets these two, */
    texture_style style; /* and `meets` in the set */
    tile_set set;

    bool makes_swatches;
    bool refuses_missing; /* even a world's own tile */

    preview_tally tally;
    path folder;
    bool has_odd_art;  /* pixel art whose size is no power of two */
    size_t done;       /* tiles, in the phase under way */
    size_t tile_count; /* the length of each of these */
    struct tile_work *works;
    sward_mips *colours, *normals;
} tile_loader;

/* Its phases: four on a worker, and then one on the main thread. */
step_result tile_loader_list(void *data);
step_result tile_loader_decode(void *data);
step_result tile_loader_plan(void *data);
step_result tile_loader_build_mips(void *data);
step_result tile_loader_upload(void *data);
void tile_loader_destroy(void *data);

/* Its colours or its normals, as a flat pyramid. Destroy that even when memory has run out. */
bool tile_loader_pack(const tile_loader *l, const sward_mips *tiles, sward_atlas *atlas);

ui_picture tile_set_swatch(const tile_set *set, int32_t material);

/* Sets the uniforms of shaders/lib/atlas.glsl and shaders/voxel/tiles.glsl. */
void tile_set_bind(const tile_set *set, const gfx_program *program);

/* Binds the separate textures of shaders/voxel/layers.glsl. */
void tile_set_bind_layers(const tile_set *set, const sward_layer_tile tiles[SWARD_MOST_LAYERS],
                          const gfx_program *program);
void tile_set_destroy(tile_set *set);

#endif
