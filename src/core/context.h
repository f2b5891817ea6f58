/* What a view and an editor work with in one frame. */
#ifndef CORE_CONTEXT_H
#define CORE_CONTEXT_H

#include "core/workspace.h"

/* Pixels along the window's edges that its controls take. */
typedef struct margins {
    float top, right, bottom;
} margins;

typedef struct viewport {
    int32_t width, height; /* pixels */
    float pointer[2];      /* pixels from the top left */
    margins covered;       /* a camera's home has its subject in the rest */
} viewport;

/* That rest, as shares of the viewport's width and height. */
typedef struct free_area {
    float size[2];
    float shift[2]; /* of its middle from the viewport's, right and down */
} free_area;

/* All of it if only one of the camera's two settings is given: the other's default must then be
 * the subject's own, as it is in `sward render`. */
free_area viewport_free_area(const viewport *picture, const settings *all, setting_id a,
                             setting_id b);

/* What the user did to the camera in one frame. */
typedef struct steering {
    float drag[2], slide[2]; /* pixels moved with the main button held, and with another */
    float zoom;              /* wheel notches, towards the subject */
    float travel[3];         /* seconds for which keys were held: right, up and forward */
} steering;

typedef struct context {
    workspace *workspace;
    settings *settings; /* the workspace's */
    shader_library *shaders;
    gfx_device *gfx;
    job_queue *jobs;

    viewport viewport;
    float scale;       /* of the picture being drawn, which may then be stretched to the viewport */
    double time;       /* seconds */
    double time_step;  /* from one frame of a clip to the next, or 0 */
    float click[4];    /* Shadertoy's iMouse, in the viewport's pixels */
    gfx_target target; /* that the scene is being drawn in */
    const struct sampler_image *samplers; /* that scene's */
    bool is_interactive;                  /* there is a window, and so a pointer */
    bool shows_cursors;                   /* false in a saved picture */

    bool is_touched;  /* the input in use is a finger, and hints should say so */
    bool is_pointing; /* the pointer is on the scene, and not on a control */

    bool is_shifted;           /* as of the key in hand */
    const char *wanted_export; /* an editor's action sets it to an extension, for the window */

    /* An update sets these. */
    bool is_building;  /* a resource's job is under way */
    bool is_refining;  /* the picture is usable, but later updates will add to it */
    bool is_animating; /* it wants another update soon, even if time is paused */
    bool needs_update; /* at once */
} context;

/* What the window draws over every scene. */
extern const shader overlay_shader;
extern const shader stretch_shader;

/* The shader's program for the current view. Null if it cannot be compiled. */
const gfx_program *context_program(context *c, const shader *s, int32_t mode);

/* Binds that, with its settings and the uniforms that all share.
 * Null if it cannot be compiled, and then there is nothing to draw. */
const gfx_program *context_use(context *c, const shader *s, int32_t mode);

/* Draws a target's picture over all of the one that is bound. `square` is gfx_mesh_load_square()'s.
 */
void context_stretch(context *c, const gfx_mesh *square, const gfx_target *from, bool is_nearest,
                     gfx_blend blend);

/* `usual`, as the current view changes it. */
gfx_state context_state(const context *c, gfx_state usual);

#endif
