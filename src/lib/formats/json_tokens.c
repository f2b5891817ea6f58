#include "lib/formats/json_tokens.h"

#include <setjmp.h>
#include <string.h>
#include <yajl/yajl_parse.h>

#include "lib/base/alloc.h"
#include "lib/base/number.h"
#include "lib/formats/text.h"

enum { MOST_BLOCKS = 16 }; /* yajl holds eight at most */

typedef struct reader {
    const char *start, *end;
    const char *at; /* past the last token */
    sward_json_taker *take;
    void *user;
    sward_error *error;

    /* yajl takes it that no allocation fails, so one that does leaves it by a jump. */
    yajl_handle parser;
    void *blocks[MOST_BLOCKS];
    jmp_buf out_of_memory;
} reader;

static void **find_block(reader *r, const void *block) {
    void **place = r->blocks;
    while (*place != block && place + 1 < r->blocks + MOST_BLOCKS)
        place++;
    return place;
}

static void *reallocate(void *user, void *block, size_t size) {
    reader *r = user;
    void **place = find_block(r, block);
    void *moved = *place == block ? sward_realloc(block, size) : NULL;
    if (!moved)
        longjmp(r->out_of_memory, 1);
    return *place = moved;
}

static void *allocate(void *user, size_t size) {
    return reallocate(user, NULL, size);
}

static void release(void *user, void *block) {
    if (block)
        *find_block(user, block) = NULL;
    sward_free(block);
}

static const char *past_blanks(const char *at, const char *end) {
    while (at < end && (*at == ' ' || (*at >= '\t' && *at <= '\r')))
        at++;
    return at;
}

static const char *next_token(const reader *r) {
    const char *at = past_blanks(r->at, r->end);
    return at < r->end && (*at == ',' || *at == ':') ? past_blanks(at + 1, r->end) : at;
}

static int pass_on(void *user, sward_json_token token) {
    reader *r = user;
    token.at = next_token(r);
    if (!r->take(r->user, &token))
        return false;
    r->at = r->start + yajl_get_bytes_consumed(r->parser);
    return true;
}

static int take_null(void *r) {
    return pass_on(r, (sward_json_token){.kind = SWARD_JSON_NULL});
}

static int take_truth(void *r, int truth) {
    return pass_on(r, (sward_json_token){SWARD_JSON_BOOLEAN, .number = truth});
}

/* yajl's own reading of numbers depends on the locale. */
static int take_number(void *r, const char *digits, size_t length) {
    sward_json_token token = {.kind = SWARD_JSON_NUMBER};
    sward_number_read(&digits, digits + length, &token.number);
    return pass_on(r, token);
}

static int take_string(void *r, const unsigned char *text, size_t length) {
    return pass_on(
        r, (sward_json_token){SWARD_JSON_STRING, .text = (const char *)text, .length = length});
}

static int take_key(void *r, const unsigned char *text, size_t length) {
    return pass_on(
        r, (sward_json_token){SWARD_JSON_KEY, .text = (const char *)text, .length = length});
}

static int take_object(void *r) {
    return pass_on(r, (sward_json_token){.kind = SWARD_JSON_OBJECT});
}

static int take_list(void *r) {
    return pass_on(r, (sward_json_token){.kind = SWARD_JSON_LIST});
}

static int take_end(void *r) {
    return pass_on(r, (sward_json_token){.kind = SWARD_JSON_END});
}

/* Its messages are like "parse error: trailing garbage\n". */
static void explain(reader *r, bool is_at_end) {
    const char *message = (const char *)yajl_get_error(r->parser, false, NULL, 0);
    const char *cause = strstr(message, ": ") ? strstr(message, ": ") + 2 : message;
    const char *next = next_token(r);
    const bool is_last_comma = !is_at_end && next < r->end && (*next == ']' || *next == '}') &&
                               *past_blanks(r->at, r->end) == ',';
    if (is_at_end)
        sward_error_set(r->error, "the file ends early");
    else if (is_last_comma)
        sward_error_set(r->error, "bad JSON: it has no comma after the last item");
    else
        sward_error_set(r->error, "bad JSON: %.*s", (int)strcspn(cause, "\n"), cause);
    sward_json_place(r->start, is_at_end ? r->end : next, r->error);
}

static bool parse(reader *r) {
    static const yajl_callbacks callbacks = {take_null,   take_truth,  NULL,        NULL,
                                             take_number, take_string, take_object, take_key,
                                             take_end,    take_list,   take_end};
    if (setjmp(r->out_of_memory))
        return SWARD_FAIL_MEMORY(r->error);
    r->parser = yajl_alloc(&callbacks, &(yajl_alloc_funcs){allocate, reallocate, release, r}, r);
    yajl_config(r->parser, yajl_dont_validate_strings, 1);
    const yajl_status of_text =
        yajl_parse(r->parser, (const unsigned char *)r->start, (size_t)(r->end - r->start));
    const yajl_status status = of_text == yajl_status_ok ? yajl_complete_parse(r->parser) : of_text;
    if (status == yajl_status_error)
        explain(r, of_text == yajl_status_ok);
    else if (status != yajl_status_ok && r->error && strcmp(r->error->cause, SWARD_NO_MEMORY) != 0)
        sward_json_place(r->start, next_token(r), r->error);
    return status == yajl_status_ok;
}

bool sward_json_tokens_read(const char *text, size_t size, sward_json_taker *take, void *user,
                            sward_error *error) {
    reader r = {text, text + size, text, take, user, .error = error};
    const bool is_read = parse(&r);
    for (size_t i = 0; i < MOST_BLOCKS; i++)
        sward_free(r.blocks[i]);
    return is_read;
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
