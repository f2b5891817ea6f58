/* Voxel ground under the triplanar atlas shader, with its sky and its sea. */
#ifndef SCENES_VOXEL_VIEW_H
#define SCENES_VOXEL_VIEW_H

#include "core/scene.h"
#include "scenes/voxel/camera.h"
#include "scenes/voxel/document.h"
#include "scenes/voxel/plants.h"
#include "scenes/voxel/sky.h"
#include "scenes/voxel/surface.h"
#include "scenes/voxel/tiles.h"
#include "scenes/voxel/walking.h"

/* The editor keeps this up to date. */
typedef struct brush_cursor {
    bool is_on_ground, is_held;
    double centre[3];
    float colour[3];
} brush_cursor;

typedef struct voxel_view {
    resource tiles_resource, ground_resource, sky_resource, stamp_resource;
    tile_set tiles;
    tile_set earlier_tiles; /* for as long as the surface is sorted to suit those */
    surface *surface;       /* null until it is first made */
    voxel_sky sky;
    voxel_plants plants;
    sward_grey_image stamp; /* empty until the editor asks for it */

    uint64_t asked_builder_key; /* by the settings, in the last update */
    uint32_t map_changes;       /* how often the material map has changed */

    voxel_home home;
    brush_cursor cursor;
    walking walking;
} voxel_view;

extern const view_type voxel_view_type;

void voxel_view_update_stamp(scene *s, context *c);

/* draw.c, whose functions all need a surface. */
extern const shader *const voxel_shaders[];
void voxel_view_draw(const scene *s, context *c);

/* Compiles what it will be drawn with, so that this is done while the ground is being built. */
void voxel_view_compile(context *c, sward_sorting by);

#endif
