/* Where a frame is drawn, and how it is blended there. */
#ifndef GFX_TARGET_H
#define GFX_TARGET_H

#include "gfx/device.h"
#include "gfx/texture.h"

/* An RGBA picture with depth. One with no `framebuffer` is the window. */
typedef struct gfx_target {
    uint32_t framebuffer, texture, depth;
    uint32_t sampled_framebuffer, sampled_colour; /* drawn to first, if multisampled */
    int32_t width, height;
    int32_t stored_width, stored_height; /* of its texture, in whose corner the picture lies */
    uint32_t depth_texture;              /* or 0 */
    uint32_t window_framebuffer;         /* if it is the window */
} gfx_target;

static inline gfx_target gfx_window_target(const gfx_device *gfx, int32_t width, int32_t height) {
    return (gfx_target){.width = width, .height = height, .window_framebuffer = gfx->framebuffer};
}

/* Wishes, which are granted where the GPU can. */
enum {
    GFX_MULTISAMPLED = 1,
    GFX_FLOATS = 2, /* its colours have no limits */
    GFX_NO_DEPTH = 4,
    GFX_READABLE_DEPTH = 8, /* only if the picture fills its texture */
};

bool gfx_target_create_as(gfx_device *gfx, int32_t width, int32_t height, uint32_t wishes,
                          gfx_target *target, problem *why);

/* ES2 cannot multisample a target, so there the wish is ignored. */
bool gfx_target_create(gfx_device *gfx, int32_t width, int32_t height, bool wants_multisampling,
                       gfx_target *target, problem *why);
void gfx_target_destroy(gfx_target *target);

/* What was drawn, to sample; a multisampled one must be resolved first. Its depth may be none. */
void gfx_target_resolve(const gfx_target *target);
gfx_texture gfx_target_texture(const gfx_target *target);
gfx_texture gfx_target_depth(const gfx_target *target);

/* The caller owns `image`, which has straight alpha. */
bool gfx_target_read(const gfx_target *target, sward_image *image, problem *why);

/* One pixel of that, counted from the bottom left. */
void gfx_target_read_pixel(const gfx_target *target, int32_t x, int32_t y, uint8_t rgba[4]);

/* An opaque copy of what has been drawn in the window so far, in a corner of the texture. */
typedef struct gfx_window_copy {
    gfx_texture texture;
    int32_t width, height; /* of that */
} gfx_window_copy;

/* `copy` is zeroed, or an earlier one. False if the window is larger than a texture can be. */
bool gfx_copy_window(const gfx_device *gfx, int32_t width, int32_t height, gfx_window_copy *copy);

/* Each has what follows drawn there. */
void gfx_clear(const gfx_target *target, const float rgba[4]);
void gfx_clear_colour(const gfx_target *target, const float rgba[4]);
void gfx_bind(const gfx_target *target);

/* Says that the depth of the target in use is finished with. A GPU that draws in tiles then never
 * writes it to memory. */
void gfx_drop_depth(const gfx_device *gfx, const gfx_target *target);

typedef enum gfx_blend { GFX_OPAQUE, GFX_PREMULTIPLIED, GFX_ADD } gfx_blend;

typedef struct gfx_state {
    gfx_blend blend;
    bool tests_depth, writes_depth;
    bool culls_back, culls_front; /* not both */
    bool is_mirrored;             /* so that it is the front that is clockwise on the screen */
} gfx_state;

void gfx_set_state(gfx_state state);

#endif
