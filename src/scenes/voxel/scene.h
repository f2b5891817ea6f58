/* Voxel ground under the triplanar atlas shader. */
#ifndef SCENES_VOXEL_SCENE_H
#define SCENES_VOXEL_SCENE_H

#include "scenes/voxel/sculptor.h"
#include "scenes/voxel/surface.h"
#include "scenes/voxel/tiles.h"
#include "scenes/voxel/weather.h"
#include "scenes/voxel/world.h"

struct voxel_scene {
    world world;
    sculptor sculptor;
    vec3 subject[2]; /* what the camera frames */
    bool frames_island;

    skin_style style;
    tile_needs tiles_asked; /* when they were last loaded, whether or not that worked */
    tile_set tiles;
    weather weather;
    surface surface;
};

/* This frame's view. Returns the size of the world. */
float voxel_scene_view(const voxel_scene *v, const stage *s, space_view *view);

/* The range beyond which the ground is drawn coarser, or 0 if it never is. */
float voxel_scene_coarse_from(const voxel_scene *v, const stage *s, space_view *view);

/* The scene's `draw`. */
void voxel_scene_draw(const void *scene, stage *s);

#endif
