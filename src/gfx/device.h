/* A window with an OpenGL ES context, or a desktop one in its place. Only this folder calls GL. */
#ifndef GFX_DEVICE_H
#define GFX_DEVICE_H

#include <SDL.h>

#include "gfx/timers.h"
#include "platform/bare_console.h"
#include "platform/problem.h"

typedef enum gfx_api { GFX_ANY_API, GFX_ES, GFX_DESKTOP_GL } gfx_api;

typedef struct gfx_options {
    int32_t width, height; /* in points */
    int32_t es;            /* 2, 3, or 0 for the best there is */
    bool is_fullscreen, wants_multisampling;
    bool is_headless; /* never shown, and needs no display */
    gfx_api api;
    bool has_size; /* the user chose it, so the bare console changes to the nearest mode */
} gfx_options;

typedef struct gfx_caps {
    int32_t es; /* the features in use, which may be fewer than the driver has */
    int32_t max_texture_size, max_cube_size, max_target_samples;
    int32_t samples, colour_bits, depth_bits; /* of the window */
    bool has_depth24, has_depth_texture, has_timers, is_software;
    bool has_etc1, has_etc2, has_astc, has_pvrtc;
    bool has_swizzle;                         /* of a texture's channels */
    bool is_desktop;                          /* OpenGL 3.3 core */
    bool has_float_targets, has_half_targets; /* that can be filtered */
    bool takes_any_size;                      /* of texture, if it is clamped and has no mips */
    bool has_fine_fragments; /* false where fragment shaders have only half floats */
    bool is_small;           /* a Raspberry Pi's GPU, or an old phone's */
    bool is_vc4;             /* Mesa's driver for the Pi 0 to 3 */
    bool has_display;        /* false when SDL draws to nowhere */
    const char *vendor, *renderer, *version, *video_driver;
} gfx_caps;

typedef struct gfx_stats {
    uint64_t draws, triangles;
    uint64_t plant_draws, plant_triangles; /* of those; the voxel scene counts them */
} gfx_stats;

typedef struct gfx_device {
    SDL_Window *window;
    SDL_GLContext context;
    bare_console console;
    gfx_caps caps;
    gfx_stats stats; /* since they were last zeroed */
    gfx_timers timers;
    uint32_t framebuffer, renderbuffer; /* the window's, which are 0 but on iOS */
    uint32_t enabled_slots;             /* a bit for each vertex attribute */
} gfx_device;

/* Settles for less where it must: no multisampling, 16-bit colour and depth, ES2, and then
 * desktop GL. */
bool gfx_open(gfx_device *gfx, const gfx_options *options, problem *why);

/* Safe on a zeroed device. */
void gfx_close(gfx_device *gfx);

/* Of the context that is current. */
bool gfx_is_desktop(void);

/* In pixels, of which a HiDPI screen has more than points. */
void gfx_window_size(const gfx_device *gfx, int32_t *width, int32_t *height);
void gfx_present(gfx_device *gfx);

/* After bare_console_follow() has been true. */
void gfx_regain_display(gfx_device *gfx);

/* Waits until the GPU has drawn everything. */
void gfx_finish(void);

/* False if GL has raised an error since the last call. */
bool gfx_check(problem *why);

#endif
