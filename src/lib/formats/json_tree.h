/* JSON as a tree of values that know their places. A value takes 24 bytes, besides its text. */
#ifndef SWARD_FORMATS_JSON_TREE_H
#define SWARD_FORMATS_JSON_TREE_H

#include <stdint.h>

#include "lib/base/alloc.h"
#include "lib/base/buffer.h"
#include "lib/formats/json_tokens.h"

/* What a list or an object holds comes straight after it. */
typedef struct sward_json_value {
    sward_json_kind kind;
    uint32_t offset; /* in the file's text; for a member of an object, that of its key */
    uint32_t key;    /* in `strings` */
    uint32_t next;   /* how many values further on its next sibling is, or 0 */
    union {
        bool truth;
        double number;   /* infinite if it is too large for a double */
        uint32_t string; /* in `strings` */
        uint32_t count;  /* of a list's items or an object's members */
    };
} sward_json_value;

/* Value 0 is the root. The tree points into the text, and reports bad values through `error`. */
typedef struct sward_json_tree {
    SWARD_ARRAY(sward_json_value) values;
    sward_buffer strings;
    const char *text;
    sward_error *error;
} sward_json_tree;

/* Destroy `tree` whether or not this succeeds. */
bool sward_json_tree_read(const char *text, size_t size, sward_json_tree *tree, sward_error *error);
void sward_json_tree_destroy(sward_json_tree *tree);

/* Null if `parent` is null or holds nothing. */
static inline const sward_json_value *sward_json_first(const sward_json_value *parent) {
    return parent && parent->kind >= SWARD_JSON_LIST && parent->count ? parent + 1 : NULL;
}

static inline const sward_json_value *sward_json_next(const sward_json_value *value) {
    return value->next ? value + value->next : NULL;
}

/* A member's key, or "" for any other value. */
const char *sward_json_name(const sward_json_tree *tree, const sward_json_value *value);

/* A string's text, or "" for null or any other value. */
const char *sward_json_text(const sward_json_tree *tree, const sward_json_value *value);

/* The first member with this key, or null. */
const sward_json_value *sward_json_member(const sward_json_tree *tree,
                                          const sward_json_value *object, const char *key);

/* Appends a value other than the root as the text spells it, less the white space. `with_key` is
 * for a member. */
void sward_json_copy(const sward_json_tree *tree, const sward_json_value *value, bool with_key,
                     sward_buffer *out);

#define SWARD_FAIL_AT_VALUE(tree, value, ...) \
    (sward_error_set((tree)->error, __VA_ARGS__), sward_json_blame(tree, value), false)

/* Sets the error's place. */
void sward_json_blame(const sward_json_tree *tree, const sward_json_value *value);

/* These refuse a value that is not as asked. One that is absent, and so null, passes and leaves the
 * result alone. */
bool sward_json_is(const sward_json_tree *tree, const sward_json_value *value,
                   sward_json_kind kind);
bool sward_json_get_truth(const sward_json_tree *tree, const sward_json_value *value, bool *truth);
bool sward_json_get_number(const sward_json_tree *tree, const sward_json_value *value, double least,
                           double most, double *number);

#endif
