#include "lib/formats/json_scanner.h"

#include "lib/formats/text.h"

sward_json_scanner sward_json_scan(const char *text, size_t size, sward_error *error) {
    return (sward_json_scanner){text, text, text + size, error};
}

char sward_json_peek(sward_json_scanner *scanner) {
    for (; scanner->at < scanner->end; scanner->at++) {
        const char next = *scanner->at;
        if (next != ' ' && next != '\n' && next != '\r' && next != '\t')
            return next;
    }
    return '\0';
}

bool sward_json_take(sward_json_scanner *scanner, char symbol) {
    const bool found = sward_json_peek(scanner) == symbol;
    scanner->at += found;
    return found;
}

/* For what JavaScript allows, and people therefore type. */
static const char *hint(const sward_json_scanner *scanner) {
    const char *before = scanner->at;
    while (before > scanner->start && (uint8_t)before[-1] <= ' ')
        before--;
    if ((*scanner->at == ']' || *scanner->at == '}') && before > scanner->start &&
        before[-1] == ',')
        return "; JSON has no comma after the last item";
    return *scanner->at == '/' ? "; JSON has no comments" : "";
}

bool sward_json_expected(const sward_json_scanner *scanner, const char *what) {
    const char *at = scanner->at;
    if (at == scanner->end)
        sward_error_set(scanner->error, "the file ends early: expected %s", what);
    else
        sward_error_set(scanner->error, "expected %s, but found '%c'%s", what,
                        *at >= ' ' && *at <= '~' ? *at : '?', hint(scanner));
    sward_json_place(scanner->start, at, scanner->error);
    return false;
}

bool sward_json_end(sward_json_scanner *scanner) {
    sward_json_peek(scanner);
    return scanner->at == scanner->end || sward_json_expected(scanner, "the end of the file");
}

void sward_json_place(const char *start, const char *at, sward_error *error) {
    size_t line = 1;
    const char *line_start = start;
    for (const char *letter = start; letter < at; letter++) {
        if (sward_text_ends_line(letter, at)) {
            line++;
            line_start = letter + 1;
        }
    }
    sward_error_place(error, "%zu:%zu", line, (size_t)(at - line_start) + 1);
}
