/* What a level or a world stores about its picture, besides the ground. The library keeps it for
 * the program, and acts on none of it. */
#ifndef SWARD_BASE_LOOK_H
#define SWARD_BASE_LOOK_H

#include "lib/base/alloc.h"

enum { SWARD_SETTING_NAME_SIZE = 64, SWARD_SETTING_VALUE_SIZE = 400 };

typedef struct sward_look_setting {
    char name[SWARD_SETTING_NAME_SIZE], value[SWARD_SETTING_VALUE_SIZE];
} sward_look_setting;

/* Zeroed is the stock look. It owns its text. */
typedef struct sward_look {
    SWARD_ARRAY(sward_look_setting) settings;
    char *shaders, *tiles;         /* folders, as the document names them; null for the stock */
    SWARD_ARRAY(char *) materials; /* each one's colour image, from the tiles' folder */
} sward_look;

/* A setting's text, or null. */
const char *sward_look_find(const sward_look *look, const char *name);

/* These copy the name, and are false when memory runs out. A null name clears the folder. */
bool sward_look_set_folder(char **folder, const char *name);
bool sward_look_add_material(sward_look *look, const char *name);

/* Gives `to` the same folder of tiles and materials. */
bool sward_look_copy_tiles(const sward_look *from, sward_look *to);

void sward_look_clear_materials(sward_look *look);
void sward_look_destroy(sward_look *look);

#endif
