/* 2D ground: textured borders round a tiled fill, in front of a backdrop. */
#ifndef SCENES_TERRAIN_VIEW_H
#define SCENES_TERRAIN_VIEW_H

#include "core/scene.h"
#include "scenes/terrain/backdrop.h"
#include "scenes/terrain/batches.h"
#include "scenes/terrain/document.h"
#include "scenes/terrain/layer_import.h"
#include "scenes/terrain/reference.h"
#include "scenes/terrain/swatches.h"

typedef struct image_textures {
    gfx_texture mipmapped;
    gfx_texture crisp; /* only for pixel art */
} image_textures;

/* Zeroed is none. */
typedef struct level_textures {
    level_images *images;
    image_textures *list; /* one for each of those */
} level_textures;

/* What the camera frames, with a rim for the grass and the decorations. */
typedef struct level_framing {
    sward_box subject, whole; /* the second with its decorations */
    sward_point rim;
    bool fills_window;
    bool is_stale;       /* the level has other layers now */
    bool is_of_stand_in; /* for a theme that had not arrived */
} level_framing;

typedef struct terrain_view {
    resource textures_resource, mesh_resource, backdrop_resource;
    level_textures textures, next_textures; /* those wait for the mesh that they belong with */
    backdrop backdrop;
    level_framing framing;
    camera2d bare_home; /* with no controls, so that a screenshot has the window's backdrop */
    swatches swatches;
    reference_image reference;
    layer_import layers;

    terrain_batches batches;
    bool is_built;
    uint64_t edited_meanwhile; /* since the mesh's job took its snapshot */
    bool as_wire;
} terrain_view;

extern const view_type terrain_view_type;

/* draw.c */
extern const shader *const terrain_shaders[];
void terrain_view_draw(const scene *s, context *c);

#endif
