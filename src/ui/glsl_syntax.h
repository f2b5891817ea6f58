/* Telling GLSL's words, numbers and comments apart, to colour them. */
#ifndef UI_GLSL_SYNTAX_H
#define UI_GLSL_SYNTAX_H

#include <stdbool.h>
#include <stddef.h>

typedef enum glsl_kind {
    GLSL_SIGN, /* or a blank */
    GLSL_NAME,
    GLSL_KEYWORD,
    GLSL_TYPE,
    GLSL_FUNCTION,
    GLSL_INPUT, /* gl_FragCoord, u_time, iTime and their like */
    GLSL_NUMBER,
    GLSL_DIRECTIVE,
    GLSL_STRING,
    GLSL_COMMENT,
    GLSL_KINDS,
} glsl_kind;

typedef struct glsl_token {
    glsl_kind kind;
    size_t length; /* in bytes; 0 at the end of the line */
} glsl_token;

/* The first in `text`, which is terminated. `in_comment` is whether that starts inside a block
 * comment, and is brought up to date. */
glsl_token glsl_next_token(const char *text, bool *in_comment);

/* The same, for all of a line. */
bool glsl_ends_in_comment(const char *line, bool in_comment);

#endif
