/* The whole program, stepped by hand on SDL's offscreen driver, in a window of 640x360. */
#ifndef TESTS_APP_RIG_H
#define TESTS_APP_RIG_H

#include "app/viewer/parts.h"
#include "scratch.h"

typedef struct rig {
    ledger counts;
    options options;
    workbench bench;
    viewer viewer;
} rig;

rig *start(const char *file);
rig *start_sized(const char *file, int32_t width, int32_t height);

/* Checks that there was no GL error, and that nothing leaked. */
void finish(rig *r);

/* Each of these takes a step. */
void send_event(rig *r, SDL_Event event);
void press(rig *r, SDL_Keycode key);
void drop(rig *r, const char *file);
void obey(rig *r, const char *command_line);

int32_t live_gl_objects(void);

#endif
