#include "import/words.h"

#include <SDL_stdinc.h>
#include <ctype.h>
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/number.h"

static bool ends_line(char c) {
    return c == '\n' || c == '\r';
}

static bool is_blank(const char *at, const char *end) {
    return (unsigned char)*at <= ' ' || (*at == '\\' && at + 1 < end && ends_line(at[1]));
}

line_reader lines_of(const sward_buffer *text) {
    return (line_reader){.rest = {text->items, SWARD_END(*text)}};
}

bool lines_next(line_reader *reader, span *line) {
    span *rest = &reader->rest;
    if (rest->at == rest->end)
        return false;
    reader->start = line->at = rest->at;
    reader->number = reader->passed + 1;
    for (bool goes_on = true; goes_on; reader->passed++) {
        while (rest->at < rest->end && !ends_line(*rest->at))
            rest->at++;
        line->end = rest->at;
        goes_on = span_length(*line) && line->end[-1] == '\\' && *line->at != '#';
        rest->at += rest->at < rest->end && *rest->at == '\r';
        rest->at += rest->at < rest->end && *rest->at == '\n';
        goes_on &= rest->at < rest->end;
    }
    return true;
}

static void skip_blanks(span *s) {
    while (s->at < s->end && is_blank(s->at, s->end))
        s->at++;
}

span span_take_word(span *line) {
    skip_blanks(line);
    const char *start = line->at;
    while (line->at < line->end && !is_blank(line->at, line->end))
        line->at++;
    return (span){start, line->at};
}

const char *span_decimal_comma(span word) {
    const char *comma = memchr(word.at, ',', span_length(word));
    return comma && comma + 1 < word.end && isdigit((unsigned char)comma[1]) ? comma : NULL;
}

bool span_take_number(span *line, float *value) {
    span rest = *line;
    span word = span_take_word(&rest);
    const char *comma = span_decimal_comma(word);
    char pointed[64];
    if (comma && span_length(word) <= sizeof pointed) {
        memcpy(pointed, word.at, span_length(word));
        pointed[comma - word.at] = '.';
        word = (span){pointed, pointed + span_length(word)};
    }
    double number = 0;
    if (!sward_number_read(&word.at, word.end, &number) || span_length(word) ||
        fabs(number) > FLT_MAX)
        return false;
    *value = (float)number;
    *line = rest;
    return true;
}

bool span_is(span word, const char *text) {
    return span_length(word) == strlen(text) && !SDL_strncasecmp(word.at, text, span_length(word));
}

path span_name(span s) {
    skip_blanks(&s);
    while (span_length(s) && is_blank(s.end - 1, s.end))
        s.end--;
    if (span_length(s) >= 2 && *s.at == '"' && s.end[-1] == '"')
        s = (span){s.at + 1, s.end - 1};
    path name;
    snprintf(name.text, sizeof name.text, "%.*s", (int)span_length(s), s.at);
    return name;
}
