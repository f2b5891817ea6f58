/* Which image in a folder is which material. */
#ifndef SCENES_VOXEL_TILE_FOLDER_H
#define SCENES_VOXEL_TILE_FOLDER_H

#include "io/file.h"

/* Files whose names differ only by these suffixes are one material. */
typedef enum tile_map { MAP_PLAIN, MAP_TOP, MAP_SIDE, MAP_HEIGHT, MAP_NORMAL, MAP_COUNT } tile_map;

typedef struct tile_files {
    path stem;
    path maps[MAP_COUNT]; /* empty where there is none */
} tile_files;

typedef SWARD_ARRAY(tile_files) tile_list;

/* At least one material, in natural order of name. Free the list with sward_free(list.items),
 * whether or not this succeeds. */
bool tile_folder_list(const char *folder, tile_list *list, problem *why);

/* The map that gives a material its colour, or null. */
const char *tile_colour_file(const tile_files *tile);

#endif
