/* A place in JSON text, and the small steps that its readers share. */
#ifndef SWARD_FORMATS_JSON_SCANNER_H
#define SWARD_FORMATS_JSON_SCANNER_H

#include "lib/base/fail.h"

typedef struct sward_json_scanner {
    const char *start, *at, *end;
    sward_error *error;
} sward_json_scanner;

sward_json_scanner sward_json_scan(const char *text, size_t size, sward_error *error);

/* Skips blanks and gives the next character, or '\0' at the end. */
char sward_json_peek(sward_json_scanner *scanner);

/* Skips blanks, and then `symbol` if it is next. */
bool sward_json_take(sward_json_scanner *scanner, char symbol);

/* Reports that `what` is not next. Always false. */
bool sward_json_expected(const sward_json_scanner *scanner, const char *what);

/* Refuses anything more than blanks. */
bool sward_json_end(sward_json_scanner *scanner);

/* Sets the error's place to the LINE:COLUMN of `at`, in text that begins at `start`. */
void sward_json_place(const char *start, const char *at, sward_error *error);

#endif
