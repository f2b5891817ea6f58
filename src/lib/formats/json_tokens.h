/* JSON as a stream of tokens, from yajl. */
#ifndef SWARD_FORMATS_JSON_TOKENS_H
#define SWARD_FORMATS_JSON_TOKENS_H

#include <stddef.h>

#include "lib/base/fail.h"

typedef enum sward_json_kind {
    SWARD_JSON_NULL,
    SWARD_JSON_BOOLEAN,
    SWARD_JSON_NUMBER,
    SWARD_JSON_STRING,
    SWARD_JSON_LIST,
    SWARD_JSON_OBJECT,
    SWARD_JSON_KEY, /* these two are tokens, but no values */
    SWARD_JSON_END, /* of a list or an object */
} sward_json_kind;

typedef struct sward_json_token {
    sward_json_kind kind;
    const char *at;   /* in the file's text */
    double number;    /* or a boolean's truth; infinite if it is too large for a double */
    const char *text; /* of a string or a key: unescaped, not terminated, and only for this call */
    size_t length;
} sward_json_token;

/* A false stops the reading, and must have set the error's cause. Its place is then the token's. */
typedef bool sward_json_taker(void *user, const sward_json_token *token);

bool sward_json_tokens_read(const char *text, size_t size, sward_json_taker *take, void *user,
                            sward_error *error);

/* Sets the error's place to the LINE:COLUMN of `at`, in text that begins at `start`. */
void sward_json_place(const char *start, const char *at, sward_error *error);

#endif
