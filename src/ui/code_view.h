/* A text buffer of GLSL on the screen, under the keys and one pointer. Lengths are in points. */
#ifndef UI_CODE_VIEW_H
#define UI_CODE_VIEW_H

#include <SDL.h>

#include "ui/canvas.h"
#include "ui/text_buffer.h"

/* Zeroed is at the top. */
typedef struct code_view {
    float scroll[2];
    enum { CODE_STAYS, CODE_FOLLOWS_CURSOR, CODE_CENTRES_CURSOR } reveal; /* in the next frame */

    enum { CODE_IDLE, CODE_SELECTING, CODE_TOUCHED, CODE_SWIPING, CODE_ON_SCROLL_BAR } gesture;
    float grip[2]; /* where the pointer last was; on the scroll bar, how far down its thumb */
    bool locks[2]; /* a swipe does not move along these axes */

    /* As it was last drawn. */
    ui_rect box, page; /* the second is the part that the text scrolls in */
    float cell[2];     /* a character's size */
    float overflow[2];

    /* As of a revision of the text. */
    uint64_t revision;
    size_t columns;      /* of the longest line */
    size_t scanned_line; /* and whether that starts in a comment */
    bool is_commented;
} code_view;

typedef struct code_marks {
    bool is_focused;
    size_t error_line;       /* from 1; or 0 */
    const char *error;       /* goes after that line, if there is room */
    const bool *is_left_out; /* for each line, whether an #if leaves it out; or null */
} code_marks;

/* The canvas has its code font. */
void code_view_draw(code_view *view, const text_buffer *b, ui_canvas *c, ui_rect box,
                    const code_marks *marks);

/* It passes over any key that is not one of editing. False if an edit fails. */
bool code_view_key(code_view *view, text_buffer *b, const SDL_Keysym *key);

typedef struct code_press {
    float x, y;
    bool is_finger; /* which scrolls when it is dragged, where a mouse selects */
    bool is_second, extends;
} code_press;

void code_view_press(code_view *view, text_buffer *b, code_press press);
void code_view_move(code_view *view, text_buffer *b, float x, float y);
void code_view_release(code_view *view, text_buffer *b);
void code_view_scroll(code_view *view, float columns, float lines);

#endif
