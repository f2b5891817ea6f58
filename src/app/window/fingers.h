/* The fingers on a touch screen, and what they are in the middle of. */
#ifndef APP_WINDOW_FINGERS_H
#define APP_WINDOW_FINGERS_H

#include <SDL.h>
#include <stdbool.h>

#include "ui/canvas.h"

/* Zeroed is none. Places are in pixels. */
typedef struct fingers {
    enum {
        FINGERS_NONE,
        FINGERS_WAITING,   /* one is down, and may yet tap, drag, stay, or be joined by another */
        FINGERS_ON_BUTTON, /* it acts when the finger lifts, unless that has slid */
        FINGERS_DRAGGING,
        FINGERS_PINCHING,
        FINGERS_SPENT, /* what is still down does nothing until another joins it */
    } phase;
    size_t count; /* any more than two are ignored */
    SDL_FingerID ids[2];
    float places[2][2];
    float start[2];
    float farthest;         /* from the start, in points */
    ui_rect control;        /* that the first came down on; zeroed for the scene */
    double started, tapped; /* when the first went down, and when the last tap ended */
    bool is_second_tap;
} fingers;

#endif
