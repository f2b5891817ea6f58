/* The folder of a world's tiles, and the number of each material in it. */
#ifndef SCENES_VOXEL_TILE_FOLDER_H
#define SCENES_VOXEL_TILE_FOLDER_H

#include "scenes/look.h"
#include "scenes/voxel/texture_set.h"

/* Adds the materials of any folder, and watches it. */
bool tile_folder_read(stage *s, const char *folder, material_list *list, problem *why);

/* The command line's, or else the world's own, or else the stock one. */
path tile_folder_of(const stage *s, const scene_look *look);

static inline bool tile_folder_is_worlds(const stage *s, const scene_look *look) {
    return !s->inputs.tiles && look->stored.tiles;
}

/* Lists at least one material, with a notice for each image that is left out, and watches the
 * folders. They are in natural order of name, but a world's own keep the numbers that it stored,
 * even if their files are missing. Unless they are the stock ones, the look then names them. Free
 * the list with sward_free(list.items), whether or not this succeeds. */
bool tile_folder_list(stage *s, scene_look *look, material_list *list, problem *why);

#endif
