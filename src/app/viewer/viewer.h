/* The window. Its loop is a step function, so that a browser could drive it too. */
#ifndef APP_VIEWER_H
#define APP_VIEWER_H

#include "app/recovery.h"
#include "app/viewer/fingers.h"
#include "tweak/console.h"
#include "ui/panel.h"

struct viewer;

/* A save or an export that waits for a yes to one of its images. */
typedef struct refused_output {
    void (*retry)(struct viewer *v, const char *file); /* null for none */
    path image, file;
} refused_output;

typedef struct viewer {
    workbench *bench;
    console console;
    ui_canvas canvas;
    panel panel;
    ui_toolbar toolbar, scene_bar, answers;
    char title[PATH_SIZE + 32];
    path settings_file;
    int windowed_size[2]; /* what leaving the full screen returns to */

    fingers fingers;
    steering steering; /* gathered since the last frame */
    uint32_t held;     /* a bit for each mouse button that is moving the camera */
    float slid;        /* pixels, since the right button went down */
    bool is_shifted;   /* as of the event in hand; SDL's own state has run ahead of the queue */
    bool is_chorded; /* the last key went down with Ctrl, so holding it does not move the camera */

    recovery recovery; /* off, until its owner starts it */
    refused_output refused;
    uint64_t warned_work; /* what the user was last told that quitting would lose, or 0 */

    problem message; /* shown for a while */
    bool message_is_bad;
    double message_until;
    bool shows_keys, shows_readout;

    bool is_paused, is_minimised, wants_frame, has_quit, has_gl_error;
    bool is_context_lost;
    bool is_awaited[SCENE_COUNT]; /* its document is about to be opened, so its demo is not built */
    bool never_quits;             /* as a web page, which is left by closing it */
    bool was_busy;                /* in the last step, so the next should follow at once */
    int64_t frames, frame_limit;
    double last_step;
    double frame_seconds; /* smoothed */
    gfx_stats stats;      /* of the scene alone */
} viewer;

/* Shows the window of a workbench that has been started. */
void viewer_start(viewer *v, workbench *w, const options *o);

/* Takes input, reloads what has changed, and draws if there is cause. Never waits, but for the
 * display. False when it is time to quit. */
bool viewer_step(viewer *v);

/* Call the first when the GL context is lost, and before there is a new one; and the second once
 * there is. Nothing is drawn in between. */
void viewer_lose_context(viewer *v);
void viewer_regain_context(viewer *v);

/* Sleeps for as long as the next step can wait. */
void viewer_rest(const viewer *v);
void viewer_destroy(viewer *v);

#endif
