/* Builds the tree of json_tree.h, by the grammar of RFC 8259. */
#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/number.h"
#include "lib/base/utf8.h"
#include "lib/formats/json_scanner.h"
#include "lib/formats/json_tree.h"

typedef struct parser {
    sward_json_scanner text;
    sward_json_tree *tree;
} parser;

static bool parse_value(parser *p, bool is_member, uint32_t depth);

static bool take_word(sward_json_scanner *text, const char *word) {
    const size_t length = strlen(word);
    const bool found = (size_t)(text->end - text->at) >= length && !memcmp(text->at, word, length);
    text->at += found ? length : 0;
    return found;
}

/* Where the next character is in `set`, or -1 if it is not there. It is taken if it is. */
static int32_t take_one_of(sward_json_scanner *text, const char *set) {
    const char *found = text->at < text->end && *text->at ? strchr(set, *text->at) : NULL;
    text->at += found != NULL;
    return found ? (int32_t)(found - set) : -1;
}

static bool parse_hex(sward_json_scanner *text, uint32_t *code) {
    *code = 0;
    for (int32_t i = 0; i < 4; i++) {
        const int32_t digit = take_one_of(text, "0123456789abcdefABCDEF");
        if (digit < 0)
            return sward_json_expected(text, "four hexadecimal digits after \\u");
        *code = *code * 16 + (uint32_t)(digit < 16 ? digit : digit - 6);
    }
    return true;
}

static bool parse_code_point(parser *p) {
    const sward_json_scanner start = p->text;
    uint32_t code = 0;
    uint32_t low = 0;
    if (!parse_hex(&p->text, &code))
        return false;
    const bool is_pair =
        code - SWARD_HIGH_SURROGATE < SWARD_SURROGATES && take_word(&p->text, "\\u");
    if (is_pair && !parse_hex(&p->text, &low))
        return false;
    code = is_pair ? sward_surrogates_join(code, low) : code;
    if (!code || !sward_is_character(code))
        return sward_json_expected(&start, "a character other than zero or half a surrogate pair");
    sward_utf8_add(&p->tree->strings, code);
    return true;
}

static bool parse_escape(parser *p) {
    static const char meanings[] = "\"\\/\b\f\n\r\t";
    if (take_word(&p->text, "u"))
        return parse_code_point(p);
    const int32_t escape = take_one_of(&p->text, "\"\\/bfnrt");
    if (escape < 0)
        return sward_json_expected(&p->text, "an escape (a backslash is written \\\\)");
    sward_buffer_add(&p->tree->strings, &meanings[escape], 1);
    return true;
}

/* Starts after the opening quote. */
static bool parse_string(parser *p, uint32_t *string) {
    sward_json_scanner *text = &p->text;
    sward_buffer *strings = &p->tree->strings;
    *string = (uint32_t)strings->count;
    while (!take_word(text, "\"")) {
        const char *run = text->at;
        while (text->at < text->end && (uint8_t)*text->at >= ' ' && *text->at != '"' &&
               *text->at != '\\')
            text->at++;
        if (text->at > run)
            sward_buffer_add(strings, run, (size_t)(text->at - run));
        else if (!take_word(text, "\\"))
            return sward_json_expected(text, "'\"' to end the string");
        else if (!parse_escape(p))
            return false;
    }
    sward_buffer_add(strings, "", 1);
    return !strings->failed || SWARD_FAIL_MEMORY(text->error);
}

static bool parse_key(parser *p, uint32_t *key) {
    if (!sward_json_take(&p->text, '"'))
        return sward_json_expected(&p->text, "a key in double quotes");
    return parse_string(p, key) &&
           (sward_json_take(&p->text, ':') || sward_json_expected(&p->text, "':' after the key"));
}

/* Fills the list or object that is the last value so far. */
static bool parse_children(parser *p, bool are_members, uint32_t depth) {
    const size_t parent = p->tree->values.count - 1;
    const char closing = are_members ? '}' : ']';
    if (sward_json_take(&p->text, closing))
        return true;
    size_t before = parent;
    do {
        const size_t child = p->tree->values.count;
        if (!parse_value(p, are_members, depth))
            return false;
        if (p->tree->values.items[parent].count++)
            p->tree->values.items[before].next = (uint32_t)(child - before);
        before = child;
    } while (sward_json_take(&p->text, ','));
    return sward_json_take(&p->text, closing) ||
           sward_json_expected(&p->text, are_members ? "',' or '}'" : "',' or ']'");
}

/* A whole scalar, or the opening of a list or an object. */
static bool parse_token(parser *p, sward_json_value *value) {
    sward_json_scanner *text = &p->text;
    const char first = sward_json_peek(text);
    if (sward_json_take(text, '"')) {
        value->kind = SWARD_JSON_STRING;
        return parse_string(p, &value->string);
    }
    if (sward_number_read(&text->at, text->end, &value->number)) {
        value->kind = SWARD_JSON_NUMBER;
    } else if (take_one_of(text, "[{") >= 0) {
        value->kind = first == '[' ? SWARD_JSON_LIST : SWARD_JSON_OBJECT;
        value->count = 0;
    } else if (take_word(text, "true") || take_word(text, "false")) {
        value->kind = SWARD_JSON_BOOLEAN;
        value->truth = first == 't';
    } else if (!take_word(text, "null")) {
        return sward_json_expected(text, "a value");
    }
    return true;
}

static bool parse_value(parser *p, bool is_member, uint32_t depth) {
    sward_json_peek(&p->text);
    sward_json_value value = {.kind = SWARD_JSON_NULL,
                              .offset = (uint32_t)(p->text.at - p->text.start)};
    if (depth > SWARD_MAX_NESTING)
        return SWARD_FAIL_AT_VALUE(p->tree, &value, "values nest over %d deep", SWARD_MAX_NESTING);
    if (p->tree->values.count == SWARD_MAX_JSON_VALUES)
        return SWARD_FAIL_AT_VALUE(p->tree, &value, "there are over %d values",
                                   SWARD_MAX_JSON_VALUES);
    if ((is_member && !parse_key(p, &value.key)) || !parse_token(p, &value))
        return false;
    if (!SWARD_PUSH(p->tree->values, value))
        return SWARD_FAIL_MEMORY(p->text.error);
    return value.kind < SWARD_JSON_LIST ||
           parse_children(p, value.kind == SWARD_JSON_OBJECT, depth + 1);
}

bool sward_json_tree_read(const char *text, size_t size, sward_json_tree *tree,
                          sward_error *error) {
    parser p = {sward_json_scan(text, size, error), tree};
    *tree = (sward_json_tree){.text = p.text.start, .error = error};
    if (size >= UINT32_MAX)
        return SWARD_FAIL(error, "JSON of 4 GB or more is not read");
    sward_buffer_add(&tree->strings, "", 1); /* the key of what is no member */
    if (tree->strings.failed)
        return SWARD_FAIL_MEMORY(error);
    return parse_value(&p, false, 0) && sward_json_end(&p.text);
}
