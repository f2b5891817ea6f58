/* Writing JSON values, the same in every locale. */
#ifndef SWARD_FORMATS_JSON_TEXT_H
#define SWARD_FORMATS_JSON_TEXT_H

#include "lib/base/buffer.h"

/* Reads back exactly. A number that is not finite is written as null. */
void sward_json_number(sward_buffer *out, double value);
void sward_json_string(sward_buffer *out, const char *text);

/* A string with no comma before it, for writers that lay out their own text. */
void sward_json_quote(sward_buffer *out, const char *text);

/* A comma, unless a list, an object or a member's value has just begun. */
void sward_json_comma(sward_buffer *out);
void sward_json_key(sward_buffer *out, const char *key);

#endif
