/* What the example games share: a window with an ES2 context, shaders from files, a fixed time
 * step, and input from a player or a script. docs/examples.md describes the scripts. */
#ifndef GAME_H
#define GAME_H

#include <GLES2/gl2.h>
#include <SDL.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>

/* The build takes this from `pkg-config --variable=pkgdatadir sward`. */
#ifndef SWARD_DATA
#define SWARD_DATA "/usr/local/share/sward"
#endif

enum { GAME_RATE = 60 }; /* steps a second */

/* The mouse's buttons count as keys, after SDL's scancodes. */
enum { GAME_MOUSE_LEFT = SDL_NUM_SCANCODES, GAME_MOUSE_MIDDLE, GAME_MOUSE_RIGHT, GAME_KEYS };

typedef struct game_input {
    bool held[GAME_KEYS];
    bool pressed[GAME_KEYS]; /* went down since the last step */
    float pointer[2];        /* from the middle of the window, in window heights, with y down */
    float motion[2];         /* the mouse's travel since the last step, in pixels */
} game_input;

/* Each function is given `state`, and may call GL. */
typedef struct game_definition {
    const char *title;
    bool captures_mouse; /* hides the pointer and keeps it in the window, for looking around */
    void *state;
    void (*start)(void *state);
    void (*step)(void *state, const game_input *input);
    void (*draw)(void *state, float aspect); /* width over height; the viewport is set */
    void (*print)(void *state);              /* one line of NAME=NUMBER words, for scripts */
    void (*stop)(void *state);
} game_definition;

/* Plays until the window is closed, Escape is pressed or the script ends. Gives the exit status. */
int game_run(const game_definition *game, int argc, char **argv);

/* Unless it holds, prints "subject: cause" and exits. */
#define game_require(holds, subject, cause) ((holds) ? (void)0 : game_fail(subject, cause))
_Noreturn void game_fail(const char *subject, const char *cause);

/* A whole file with a terminator added, to SDL_free(). It is beside the program, or else in sward's
 * installed data, as "assets/grass.png" is. `size` may be null. */
char *game_read(const char *name, size_t *size);

/* Links a file that holds both stages, under `#ifdef VERTEX` and `#ifdef FRAGMENT`. Its
 * `#include "lib/NAME.glsl"` lines bring in sward's installed shaders. `attributes` ends with null,
 * and they get the locations 0, 1, 2 and so on. */
GLuint game_shader(const char *name, const char *const attributes[]);

#endif
