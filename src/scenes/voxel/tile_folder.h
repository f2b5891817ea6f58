/* Which image in a folder is which map of which material. */
#ifndef SCENES_VOXEL_TILE_FOLDER_H
#define SCENES_VOXEL_TILE_FOLDER_H

#include "scenes/stage.h"
#include "scenes/voxel/tile_name.h"

enum { MATERIAL_NAME_SIZE = 32 };

typedef struct tile_files {
    path maps[TILE_MAPS]; /* empty where there is none, which the colour never is */
    bool is_directx;      /* the normal map's green points down */
} tile_files;

typedef struct material_files {
    char name[MATERIAL_NAME_SIZE];
    tile_files faces[TILE_FACES];
    bool has_own_side; /* or else the faces are the same */
} material_files;

typedef SWARD_ARRAY(material_files) material_list;

/* The user's, or the stock one. */
path tile_folder_of(const stage *s);

/* At least one material, in natural order of name, with a notice for each image that is left out.
 * Watches the folders. Free the list with sward_free(list.items), whether or not this succeeds. */
bool tile_folder_list(stage *s, const char *folder, material_list *list, problem *why);

#endif
