/* The window. Its loop is a step function, so that a browser could drive it too. */
#ifndef APP_WINDOW_VIEWER_H
#define APP_WINDOW_VIEWER_H

#include "app/clip.h"
#include "app/loader.h"
#include "app/recovery.h"
#include "app/remembered.h"
#include "app/window/dialogs.h"
#include "app/window/fingers.h"
#include "app/window/inspector.h"
#include "app/window/shader_editor.h"
#include "app/window/thumbnails.h"
#include "platform/console.h"
#include "ui/panel.h"

/* What takes more than a frame. They are served one at a time, in order. */
typedef enum request_kind {
    REQUEST_OPEN,
    REQUEST_SHOW, /* a scene, with its demo if it has nothing yet */
    REQUEST_CLOSE,
    REQUEST_RELOAD,
    REQUEST_RECOVER,
    REQUEST_SAVE,
    REQUEST_EXPORT,
    REQUEST_SCREENSHOT,
    REQUEST_QUIT,
} request_kind;

typedef struct request {
    request_kind kind;
    size_t scene;
    path file;       /* empty for the usual one */
    bool is_quiet;   /* the page tells of its failure */
    bool is_unsaved; /* it opens work that the page kept */
    bool is_aside;   /* an export that is not of the document, and so is never repeated */
    bool has_scene;  /* it opens the file in `scene`, whatever its content would pick */
    bool is_new;     /* it opens an empty document there */

    /* One from the window asks before it closes unsaved work. These have a bit for each scene that
     * it has had an answer for. */
    bool asks;
    uint32_t discarded, saved;
} request;

#define REQUEST_SHADERS (UINT32_C(1) << MOST_SCENES) /* in `discarded`, the editor's files */

/* What the menu, a key or a button asks of menu.c. */
typedef enum viewer_command {
    COMMAND_NONE,
    COMMAND_MENU,
    COMMAND_SHADER_TOOLS,
    COMMAND_NEW,
    COMMAND_NEW_TOY,
    COMMAND_OPEN,
    COMMAND_OPEN_FOLDER,
    COMMAND_RECENT,
    COMMAND_TRACE,
    COMMAND_IMPORT,
    COMMAND_SAVE,
    COMMAND_SAVE_AS,
    COMMAND_EXPORT,
    COMMAND_EXPORT_AGAIN,
    COMMAND_SCREENSHOT,
    COMMAND_RECORD,
    COMMAND_EDIT_SHADER,
    COMMAND_SCRUBBER, /* these three are in the order of the aids */
    COMMAND_PROBE,
    COMMAND_SPLIT,
    COMMAND_KEYS,
    COMMAND_CLOSE,
    COMMAND_QUIT,
    COMMAND_ASK_UNSAVED, /* these two, about the held request */
    COMMAND_ASK_SHADERS,
} viewer_command;

/* The state of the first request. Zeroed has not begun. */
typedef struct service {
    bool has_begun;
    path file; /* its real name */
    scene_job *job;
    recovery_copy recovered;
    rescue rescue;
    size_t scene; /* that is being saved, or put aside */
    problem first_loss;
    bool is_held, is_released; /* an export, where the viewer holds them */
} service;

/* A setting, as of the last picture that was whole. */
typedef struct settled_value {
    setting_value value;
    bool is_set, is_from_start;
} settled_value;

/* A save or an export that waits for a yes to one of its images. */
typedef struct refused_output {
    path image; /* empty for none */
    request request;
} refused_output;

enum { MOST_MESSAGES = 100 };

typedef struct logged_message {
    char text[400];
    bool is_bad;
} logged_message;

/* A ring of the latest. */
typedef struct message_log {
    logged_message items[MOST_MESSAGES];
    size_t count;         /* ever */
    uint64_t standing[8]; /* keys of the problems that are on show */
} message_log;

typedef struct viewer {
    workbench *bench;
    console console;
    ui_canvas canvas;
    panel panel;
    ui_toolbar toolbar, scene_bar, answers, progress_card, keys_card;
    ui_pages tray, key_pages;
    margins covered;     /* by the controls */
    bool was_panel_open; /* when that was measured */
    dialogs dialogs;
    shader_editor shader_editor;
    inspector inspector;
    thumbnails thumbnails;
    remembered remembered;
    char title[PATH_SIZE + 32];
    const char *controls_file; /* kept up to date with the list of controls, for tests; or null */
    uint64_t controls_key;
    path settings_file;
    int windowed_size[2]; /* what leaving the full screen returns to */

    fingers fingers;
    enum { INPUT_UNKNOWN, INPUT_MOUSE, INPUT_FINGER } last_input;
    steering steering; /* gathered since the last frame */
    uint32_t held;     /* a bit for each mouse button that is moving the camera */
    float slid;        /* pixels, since the right button went down */
    bool is_shifted;   /* as of the event in hand; SDL's own state has run ahead of the queue */
    bool is_chorded; /* the last key was a chord or the editor's, so it does not move the camera */

    SWARD_ARRAY(request) requests;
    service service;
    viewer_command command; /* is run once the event in hand has been dealt with */
    request held_request;
    size_t unsaved_scene; /* that holds it up */
    loader loader;
    SWARD_ARRAY(settled_value) settled;
    double busy_since;     /* or 0 */
    uint32_t without_demo; /* a bit for each scene whose demo has failed, or is not wanted */
    bool is_trying_art;    /* a slot has been filled since they settled, with nothing else amiss */
    bool is_starting, has_failed_to_start;

    bool keeps_recovery; /* once it has started */
    recovery recovery;
    refused_output refused;
    path last_exports[MOST_SCENES]; /* of each scene's document; empty for none */
    uint64_t warned_work;           /* what the user was last told that quitting would lose, or 0 */

    clip recording;
    double clip_fps, next_capture; /* which is by the clock on the wall */

    problem message; /* shown for a while */
    message_log log;
    double message_until;
    double welcome_left; /* seconds for which the first start's hint has yet to show */
    bool message_is_bad;
    bool shows_keys, shows_readout;
    bool has_pressed; /* a button or the scene, since the start */

    bool is_paused, is_minimised, wants_frame, has_quit, has_gl_error;
    bool is_context_lost;
    bool is_suspended; /* in a phone's background, or behind another terminal */
    SDL_threadID thread;
    bool captures;      /* the frame in hand is one of the clip's */
    bool never_quits;   /* as a web page, which is left by closing it */
    bool holds_exports; /* each waits to be released, since a web page must fetch its art */
    bool took_command;  /* in the last step, so the next should follow at once */
    int64_t frames, whole_frames, frame_limit, undrawn_steps;
    double last_step, last_event;
    double frame_seconds; /* smoothed */
    gfx_stats stats;      /* of the scene alone */
} viewer;

/* For a workbench that has a device. */
void viewer_create(viewer *v, workbench *w, const options *o);

/* Takes over the opening of the first document, if there is one. The window appears when that is
 * ready or the clock reaches `deadline`, and not at all if it has failed by then. */
void viewer_start(viewer *v, const loader *first, const char *file, double deadline);

/* Takes input, reloads what has changed, and draws if there is cause. Never waits, but for the
 * display. False when it is time to quit. */
bool viewer_step(viewer *v);

/* Sleeps for as long as the next step can wait. */
void viewer_rest(const viewer *v);
void viewer_destroy(viewer *v);

#endif
