/* The lines and words of an OBJ or MTL file. */
#ifndef IMPORT_WORDS_H
#define IMPORT_WORDS_H

#include "lib/base/buffer.h"
#include "platform/path.h"

typedef struct span {
    const char *at, *end;
} span;

typedef struct line_reader {
    span rest;
    const char *start; /* of the latest line */
    size_t number;     /* of the latest line, from 1 */
    size_t passed;
} line_reader;

/* The text is UTF-8. */
line_reader lines_of(const sward_buffer *text);

/* A backslash at the end of a line joins the next to it. False at the end. */
bool lines_next(line_reader *reader, span *line);

/* Where a number has a comma for its point, as exporters write in many countries, or null. */
const char *span_decimal_comma(span word);

/* These take from the start of `line`. At its end a word is empty. */
span span_take_word(span *line);
bool span_take_number(span *line, float *value);

static inline size_t span_length(span s) {
    return (size_t)(s.end - s.at);
}

/* In any letter case. */
bool span_is(span word, const char *text);

/* Without the blanks or quotes round it. */
path span_name(span s);

#endif
