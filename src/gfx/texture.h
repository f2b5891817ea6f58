/* Textures, with every level given by the CPU. */
#ifndef GFX_TEXTURE_H
#define GFX_TEXTURE_H

#include "gfx/device.h"
#include "lib/texture/texture.h"

/* Zeroed is no texture. */
typedef struct gfx_texture {
    uint32_t name, kind;
} gfx_texture;

typedef struct gfx_sampling {
    bool is_nearest; /* within a level */
    bool clamps_u, clamps_v;
    bool mirrors_u, mirrors_v;
    bool snaps_level; /* with is_nearest: reads one level, where it would blend two */
    bool is_light;    /* ES3 only: sRGB texels are made linear, and then filtered */
} gfx_sampling;

/* Each of these replaces what `texture` held. `levels` is one image, or a whole chain. */
void gfx_texture_load(gfx_texture *texture, const sward_image *levels, int32_t level_count,
                      gfx_sampling sampling);

/* ES3 only: one level, of any size. */
void gfx_texture_load_any_size(const gfx_device *gfx, gfx_texture *texture,
                               const sward_image *image, gfx_sampling sampling);

/* False, with nothing changed, unless it is compressed in a way that this GPU takes, and is flat,
 * of a size that ES2 can repeat, and has one level or all of them. */
bool gfx_texture_load_compressed(const gfx_device *gfx, gfx_texture *texture,
                                 const sward_texture *stored, gfx_sampling sampling);

void gfx_texture_load_cube(gfx_texture *texture, const sward_mips faces[SWARD_CUBE_FACES]);

/* ES3 only. The layers are all of one size. */
void gfx_texture_load_array(const gfx_device *gfx, gfx_texture *texture, const sward_mips *layers,
                            int32_t layer_count, gfx_sampling sampling);

void gfx_texture_destroy(gfx_texture *texture);

#endif
