/* Textures. */
#ifndef GFX_TEXTURE_H
#define GFX_TEXTURE_H

#include "gfx/device.h"
#include "lib/texture/texture.h"

/* Zeroed is no texture. */
typedef struct gfx_texture {
    uint32_t name, kind;
    struct gfx_staged_texture *staged; /* waits to be uploaded, if not null */
} gfx_texture;

typedef struct gfx_sampling {
    bool is_nearest; /* within a level */
    bool clamps_u, clamps_v;
    bool mirrors_u, mirrors_v;
    bool snaps_level; /* with is_nearest: reads one level, where it would blend two */
    bool is_light;    /* ES3 only: sRGB texels are made linear, and then filtered */
    bool makes_mips;  /* the GPU makes them from the one level that it is given */
} gfx_sampling;

/* Each of these replaces what `texture` held. `levels` is one image, or a whole chain. */
void gfx_texture_load(gfx_texture *texture, const sward_image *levels, int32_t level_count,
                      gfx_sampling sampling);

void gfx_texture_load_cube(gfx_texture *texture, const sward_mips faces[SWARD_CUBE_FACES]);

/* ES3 only. The layers are all of one size. */
void gfx_texture_load_array(gfx_texture *texture, const sward_mips *layers, int32_t layer_count,
                            gfx_sampling sampling);

/* Loading in two halves. Staging needs no GL, so any thread may do it to an empty texture, and
 * destroy that. It takes over the levels, even when it is false for want of memory. Their sides are
 * powers of two, unless there is one level and the device is ES3. */
bool gfx_texture_stage(gfx_texture *texture, sward_mips *mips, gfx_sampling sampling);

/* Also false, unless it is flat, and compressed in a way that this GPU takes. It must have all its
 * levels, or else one whose sides are powers of two, as on ES2 they always must be. Of an array,
 * the first layer is used. It takes `stored` only when it is true. */
bool gfx_texture_stage_compressed(const gfx_caps *caps, gfx_texture *texture, sward_texture *stored,
                                  gfx_sampling sampling);

/* False if nothing was staged. */
bool gfx_texture_upload(gfx_texture *texture);

/* Changes how the flat texture that was last bound, which has one level, is sampled. */
void gfx_texture_sample_bound(gfx_sampling sampling);

static inline bool gfx_texture_exists(const gfx_texture *texture) {
    return texture->name || texture->staged;
}

void gfx_texture_destroy(gfx_texture *texture);

#endif
