/* GLSL as tokens, and the globals that it declares. Macros are not expanded. */
#ifndef GFX_TOKENS_H
#define GFX_TOKENS_H

#include "gfx/conditions.h"

#define GFX_NAME_LETTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

typedef struct gfx_line {
    uint32_t file, number;
    size_t start;      /* in the text */
    bool is_commented; /* it starts inside a block comment */
    bool is_directive; /* one that is not for the compiler, and has been made a comment */
    gfx_presence presence;
} gfx_line;

/* A name, a number or one mark. It points into the text, and has no length past the end. */
typedef struct gfx_token {
    const char *text;
    uint32_t length, line;
} gfx_token;

bool gfx_token_is(gfx_token token, const char *word);

/* The words have spaces between them. */
bool gfx_token_in(gfx_token token, const char *words);

/* Start with the text and its lines, each of which ends with a newline. */
typedef struct gfx_lexer {
    const char *at;
    const gfx_line *lines;
    uint32_t line;
    bool in_directive; /* as of the last token */
} gfx_lexer;

/* Passes over comments, and the lines that are absent. */
gfx_token gfx_next_token(gfx_lexer *lexer);

typedef enum gfx_storage {
    GFX_GLOBAL,
    GFX_CONSTANT,
    GFX_UNIFORM,
    GFX_INPUT,
    GFX_OUTPUT,
    GFX_FUNCTION,
    GFX_PRECISION, /* whose name is the type's */
} gfx_storage;

/* One name. Those of one statement have the same start and end. */
typedef struct gfx_declaration {
    gfx_storage storage;
    gfx_token type, name;
    const char *start, *end; /* which is past the ';', or past a function's '(' */
    bool is_array, has_value;
    uint32_t length; /* of an array, if that is written as a number */
} gfx_declaration;

typedef SWARD_ARRAY(gfx_declaration) gfx_declarations;

/* Appends them in order, up to one past SWARD_SHADER_MAX_GLOBALS. False when memory runs out. */
bool gfx_find_declarations(gfx_lexer lexer, gfx_declarations *found);

#endif
