/* The folder of a world's tiles, and the number of each material in it. */
#ifndef SCENES_VOXEL_TILE_FOLDER_H
#define SCENES_VOXEL_TILE_FOLDER_H

#include "core/look.h"
#include "scenes/voxel/settings.h"
#include "scenes/voxel/texture_set.h"

/* Adds the materials of any folder, and watches it. */
bool tile_folder_read(workspace *ws, const char *folder, material_list *list, problem *why);

/* The folder that the user has named, or null. */
static inline const char *tile_folder_given(const workspace *ws) {
    return workspace_file(ws, &SET_VOXEL_TILES, &OPT_TILES);
}

/* That, or else the world's own, or else the stock one. */
path tile_folder_of(const workspace *ws, const scene_look *look);

static inline bool tile_folder_is_worlds(const workspace *ws, const scene_look *look) {
    return !settings_at(&ws->settings, &SET_VOXEL_TILES)->is_set && !tile_folder_given(ws) &&
           look->stored.tiles;
}

/* Lists at least one material, with a notice for each image that is left out, and watches the
 * folders. They are in natural order of name, but a world's own keep the numbers that it stored,
 * even if their files are missing. Unless they are the stock ones, the look then names them. Free
 * the list with sward_free(list.items), whether or not this succeeds. */
bool tile_folder_list(workspace *ws, scene_look *look, material_list *list, problem *why);

/* A listing that has been made and not yet used, so that its notices come once. Zeroed is none. */
typedef struct tile_listing {
    material_list materials;
    dependencies folders;
} tile_listing;

/* What a job needs to find a world's tiles. Zeroed is safe to destroy. */
typedef struct tile_source {
    scene_look look; /* a copy of the world's base, folder and materials */
    tile_listing listing;
} tile_source;

/* Takes over the listing. False when memory runs out. */
bool tile_source_create(tile_source *source, const scene_look *look, tile_listing *listing);

/* Fills in its listing, unless it has one. */
bool tile_source_list(tile_source *source, workspace *ws, problem *why);

void tile_listing_destroy(tile_listing *listing);
void tile_source_destroy(tile_source *source);

#endif
