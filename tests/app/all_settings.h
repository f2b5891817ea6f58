#ifndef TESTS_APP_ALL_SETTINGS_H
#define TESTS_APP_ALL_SETTINGS_H

#include "scenes/list.h"
#include "scenes/model/settings.h"
#include "scenes/terrain/settings.h"
#include "scenes/voxel/settings.h"

/* The stock scenes, in the order of their list. The count is of those that have ground to edit. */
enum { SCENE_TERRAIN, SCENE_VOXEL, SCENE_MODEL, SCENE_COUNT, SCENE_TOY = SCENE_COUNT };

/* Every scene's, with no uniforms. */
static inline bool register_settings(settings *all) {
    *all = (settings){0};
    return scenes_register_settings(all);
}

#endif
