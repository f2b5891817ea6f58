/* Which image is which map of which material, by their names and their pixels. */
#ifndef SCENES_VOXEL_TEXTURE_SET_H
#define SCENES_VOXEL_TEXTURE_SET_H

#include "platform/file.h"
#include "scenes/voxel/tile_name.h"

enum { MATERIAL_NAME_SIZE = 32 };

typedef struct tile_files {
    path maps[TILE_MAPS]; /* empty where there is none, which the colour never is */
    bool is_inverted[TILE_MAPS];
    tile_map in_alpha[TILE_MAPS];
} tile_files;

typedef struct material_files {
    char name[MATERIAL_NAME_SIZE];
    tile_files faces[TILE_FACES];
    bool has_own_side; /* or else the faces are the same */
} material_files;

typedef SWARD_ARRAY(material_files) material_list;

/* Adds the materials, in natural order of name, with a notice for each image that is left out.
 * False when memory runs out. */
bool texture_sets_group(const path_list *files, material_list *list);

/* With this for its colour, whatever its name. */
material_files material_of_image(const path *file);

#endif
