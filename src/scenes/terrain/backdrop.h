/* The sky, and a theme's layers of scenery, behind the terrain. */
#ifndef SCENES_TERRAIN_BACKDROP_H
#define SCENES_TERRAIN_BACKDROP_H

#include "core/context.h"
#include "scenes/terrain/camera.h"
#include "scenes/terrain/cutout.h"
#include "scenes/terrain/images.h"

/* Lengths are in heights of the window. A ridge's last row is stretched down to the next one. */
typedef struct backdrop_layer {
    gfx_texture picture;
    cutout shape;
    float top, height, width;
    float parallax; /* how much of the camera's movement it follows */
    float drift;    /* a second */
} backdrop_layer;

/* Zeroed is empty. */
typedef struct backdrop {
    gfx_mesh square, grid; /* the sky, which at low quality is coloured at its vertices */
    backdrop_layer layers[SWARD_MAX_BACKDROPS]; /* the furthest first */
    size_t count;
} backdrop;

/* What a job makes one from. Its owner destroys the theme. */
typedef struct backdrop_source {
    sward_theme theme;
    bool is_read;
    size_t next_item;
    int32_t limit; /* a texture's longest side */
    float window_height;
} backdrop_source;

extern const shader terrain_sky_shader, backdrop_shader;

/* Changes when it should be loaded again, as when the window's height has changed much. */
uint64_t backdrop_key(const level_images *images, const context *c);

/* False when memory runs out. */
bool backdrop_prepare(backdrop_source *source, const level_images *images, const context *c);

/* Where an item of the theme goes. It has no picture or shape yet. */
backdrop_layer backdrop_layer_of(const sward_theme *t, const sward_theme_item *item,
                                 const sward_image *image);

/* A step that adds one layer, with no GL. */
step_result backdrop_stage(backdrop *b, backdrop_source *source, scene_job *j);
bool backdrop_upload(backdrop *b, problem *why);

/* Its layers move as the camera leaves `home`. */
void backdrop_draw(const backdrop *b, context *c, camera2d home);
void backdrop_destroy(backdrop *b);

#endif
