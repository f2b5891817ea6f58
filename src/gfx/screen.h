/* How to reach a machine's own screen over ssh.
 *
 * SDL finds the user's own wayland-0, or a bare console, by itself. Any other desktop is only
 * named: nothing here connects to one. */
#ifndef GFX_SCREEN_H
#define GFX_SCREEN_H

#include "platform/problem.h"

/* Folders, any of which may be null or missing. */
typedef struct screen_places {
    const char *wayland_sockets, *x11_sockets, *gpu_devices;
} screen_places;

/* What to do, given that SDL found no display. */
problem screen_advice(const screen_places *places);

/* Prints that for this machine, over ssh, unless the user chose SDL's driver. */
void screen_advise(void);

#endif
