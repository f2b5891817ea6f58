/* 2D ground: textured borders round a tiled fill. */
#ifndef SCENES_TERRAIN_SCENE_H
#define SCENES_TERRAIN_SCENE_H

#include "scenes/terrain/chunks.h"
#include "scenes/terrain/editor/editor.h"
#include "scenes/terrain/scenery.h"

typedef struct terrain_scene {
    ground ground;
    editor editor;
    sward_box subject; /* what the camera frames, with a rim for the grass */
    double rim;
    bool fills_window;

    scenery scenery;
    bool as_wire;
    terrain_chunks chunks[SWARD_MAX_STYLES];
} terrain_scene;

#endif
