/* Lines of code to edit, with a selection and undo. The text is UTF-8, and each line keeps its own
 * ending: LF, CR LF or CR. Places are in bytes, and lines and columns count from 0. */
#ifndef UI_TEXT_BUFFER_H
#define UI_TEXT_BUFFER_H

#include <stdint.h>

#include "lib/base/alloc.h"
#include "lib/base/buffer.h"

enum { TEXT_TAB_WIDTH = 4 };

/* What is selected lies between them. */
typedef struct text_selection {
    size_t cursor, anchor;
} text_selection;

typedef struct text_step {
    size_t at;
    sward_buffer removed, added;
    text_selection before, after;
    bool is_joined; /* it is undone with the one before */
} text_step;

typedef struct text_buffer {
    sward_buffer text;
    SWARD_ARRAY(size_t) lines; /* where each starts; there is always one */
    text_selection selection;
    size_t goal;                  /* 1 + the column that moves up and down aim for; or 0 */
    const char *newline, *indent; /* as the text has them */
    uint64_t revision;            /* grows with each change */

    SWARD_ARRAY(text_step) steps;
    size_t done; /* the rest can be redone */
    enum { TEXT_NO_RUN, TEXT_TYPING, TEXT_ERASING } run;
} text_buffer;

/* False when memory runs out. Destroy it either way. */
bool text_create(text_buffer *b, const char *text);
void text_destroy(text_buffer *b);

/* Places */

size_t text_line_of(const text_buffer *b, size_t at);
size_t text_line_end(const text_buffer *b, size_t line); /* before its ending */
size_t text_column_of(const text_buffer *b, size_t at);

/* The nearest to that column. Past the last line is the last. */
size_t text_place(const text_buffer *b, size_t line, size_t column);

/* Past the character there, which is a whole line ending if it is one. */
size_t text_after(const text_buffer *b, size_t at);

/* The column after a character that starts with this byte. */
static inline size_t text_next_column(size_t column, char first) {
    return first == '\t' ? (column / TEXT_TAB_WIDTH + 1) * TEXT_TAB_WIDTH : column + 1;
}

static inline size_t text_selection_start(const text_buffer *b) {
    return b->selection.cursor < b->selection.anchor ? b->selection.cursor : b->selection.anchor;
}

static inline size_t text_selection_end(const text_buffer *b) {
    return b->selection.cursor + b->selection.anchor - text_selection_start(b);
}

/* Moving. A move that `extends` the selection leaves the anchor. */

typedef enum text_stride {
    TEXT_CHARACTER,
    TEXT_WORD,
    TEXT_LINE, /* to its end; or to its first word, and from there to its start */
    TEXT_WHOLE,
} text_stride;

void text_move_to(text_buffer *b, size_t at, bool extends);
void text_move(text_buffer *b, text_stride stride, bool is_forwards, bool extends);
void text_move_down(text_buffer *b, int64_t lines, bool extends);
void text_select_word(text_buffer *b);

/* Selects the nearest match, in any letter case, that starts at or after `from`, or else before it.
 * It goes round the ends. False if there is none. */
bool text_find(text_buffer *b, const char *wanted, size_t from, bool is_forwards);

/* Editing. Each is false, and changes nothing, when memory runs out or the text would be larger
 * than a shader may be. */

/* These replace the selection. Line endings become the buffer's, and other control characters and
 * bytes that are not UTF-8 are left out. A word that is typed is one step of undo. */
bool text_type(text_buffer *b, const char *text);
bool text_paste(text_buffer *b, const char *text);

/* The new line is indented as its block is. */
bool text_break_line(text_buffer *b);

/* The selection, or else that far from the cursor. */
bool text_erase(text_buffer *b, text_stride stride, bool is_forwards);

/* The selected lines, or the cursor's; but the first only types if less than a line is selected. */
bool text_indent(text_buffer *b);
bool text_outdent(text_buffer *b);
bool text_toggle_comment(text_buffer *b);

/* Takes the text as it is, in a step of undo. The cursor stays by what it was by. */
bool text_replace_all(text_buffer *b, const char *text);

/* With nothing to do they are true. */
bool text_undo(text_buffer *b);
bool text_redo(text_buffer *b);

#endif
