/* The whole program, stepped by hand on SDL's offscreen driver, in a window of 640x360. */
#ifndef TESTS_APP_RIG_H
#define TESTS_APP_RIG_H

#include "all_settings.h"
#include "app/window/internal.h"
#include "scratch.h"

typedef struct rig {
    ledger counts;
    options options;
    option_value given[16];
    workspace workspace;
    workbench bench;
    viewer viewer;
} rig;

rig *start(const char *file);
rig *start_sized(const char *file, int32_t width, int32_t height);

/* Checks that there was no GL error, and that nothing leaked. */
void finish(rig *r);

/* Runs the jobs until all that was asked for is done. It draws nothing. */
void settle(rig *r);

/* The scene, once it has all its detail. The caller destroys it. The first is framed as a
 * screenshot is, and the second among the window's controls. */
sward_image frame_of(rig *r, int32_t width, int32_t height);
sward_image scene_in_window(rig *r);

/* As if it had been on the command line. */
void give_option(rig *r, const option *o, const char *value);

/* Whether it opens, with the camera left where it is. */
bool reopen(rig *r, const char *file);

/* Each of these takes steps, until the window is no longer busy. */
void send_event(rig *r, SDL_Event event);
void press(rig *r, SDL_Keycode key);
void drop(rig *r, const char *file);
void obey(rig *r, const char *command_line);

int32_t live_gl_objects(void);

#endif
