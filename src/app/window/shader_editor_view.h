/* What the shader editor and its drawing share. */
#ifndef APP_WINDOW_SHADER_EDITOR_VIEW_H
#define APP_WINDOW_SHADER_EDITOR_VIEW_H

#include "app/window/internal.h"

/* A constant, so that the page, which has an editor of its own, is linked without this one. */
#ifdef __EMSCRIPTEN__
#define IS_BUILT_IN false
#define CODE_FACES NULL
#else
#define IS_BUILT_IN true
#define CODE_FACES ui_code_faces
#endif

/* Points. */
#define MARGIN 10.0F
#define RIM 5.0F
#define NARROW_WINDOW 620.0F

typedef struct shader_error {
    const live_shader *live; /* null for none */
    path file;
    size_t line; /* 0 if it has no place */
    const char *cause;
} shader_error;

/* One in the file on show, or else the first in a shader that is in use. */
shader_error shader_editor_error(const viewer *v);

/* Whether it is in the file on show. */
bool shader_editor_shows(const viewer *v, const shader_error *error);

#endif
