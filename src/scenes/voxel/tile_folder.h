/* Which image in a folder is which map of which material. */
#ifndef SCENES_VOXEL_TILE_FOLDER_H
#define SCENES_VOXEL_TILE_FOLDER_H

#include "scenes/look.h"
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
