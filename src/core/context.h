/* What a view and an editor work with in one frame. */
#ifndef CORE_CONTEXT_H
#define CORE_CONTEXT_H

#include "core/workspace.h"

typedef struct viewport {
    int32_t width, height; /* pixels */
    float pointer[2];      /* pixels from the top left */
} viewport;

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
    float scale; /* of the picture being drawn, which may then be stretched to the viewport */
    double time; /* seconds */
    bool is_interactive; /* there is a window, and so a pointer */
    bool shows_cursors;  /* false in a saved picture */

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

/* The shader's program for the current view. Null if it cannot be compiled. */
const gfx_program *context_program(context *c, const shader *s, int32_t mode);

/* Binds that, with its settings and the uniforms that all share.
 * Null if it cannot be compiled, and then there is nothing to draw. */
const gfx_program *context_use(context *c, const shader *s, int32_t mode);

/* `usual`, as the current view changes it. */
gfx_state context_state(const context *c, gfx_state usual);

#endif
