#include "lib/formats/json_tree.h"

#include <string.h>

#include "lib/base/limits.h"

typedef struct builder {
    sward_json_tree *tree;
    sward_json_value member; /* its key and offset, from when a key has come until its value does */
    size_t depth;
    uint32_t parents[SWARD_MAX_NESTING + 1], last_children[SWARD_MAX_NESTING + 1];
} builder;

static bool add_string(sward_json_tree *tree, const sward_json_token *token, uint32_t *start) {
    *start = (uint32_t)tree->strings.count;
    sward_buffer_add(&tree->strings, token->text, token->length);
    sward_buffer_add(&tree->strings, "", 1);
    if (memchr(token->text, 0, token->length))
        return SWARD_FAIL(tree->error, "a string cannot hold \\u0000");
    return !tree->strings.failed || SWARD_FAIL_MEMORY(tree->error);
}

static bool add_value(builder *b, sward_json_value value) {
    sward_json_tree *tree = b->tree;
    const uint32_t index = (uint32_t)tree->values.count;
    if (b->depth > SWARD_MAX_NESTING)
        return SWARD_FAIL(tree->error, "values nest over %d deep", SWARD_MAX_NESTING);
    if (index == SWARD_MAX_JSON_VALUES)
        return SWARD_FAIL(tree->error, "there are over %d values", SWARD_MAX_JSON_VALUES);
    if (!SWARD_PUSH(tree->values, value))
        return SWARD_FAIL_MEMORY(tree->error);
    if (b->depth) {
        uint32_t *last = &b->last_children[b->depth - 1];
        if (tree->values.items[b->parents[b->depth - 1]].count++)
            tree->values.items[*last].next = index - *last;
        *last = index;
    }
    if (value.kind >= SWARD_JSON_LIST)
        b->parents[b->depth++] = index;
    return true;
}

static bool take_token(void *user, const sward_json_token *token) {
    builder *b = user;
    sward_json_value value = {
        token->kind, b->member.key ? b->member.offset : (uint32_t)(token->at - b->tree->text),
        .key = b->member.key};
    b->member = (sward_json_value){.offset = value.offset};
    if (token->kind == SWARD_JSON_END)
        return b->depth-- > 0;
    if (token->kind == SWARD_JSON_KEY)
        return add_string(b->tree, token, &b->member.key);
    if (token->kind == SWARD_JSON_NUMBER)
        value.number = token->number;
    else if (token->kind == SWARD_JSON_BOOLEAN)
        value.truth = token->number != 0;
    else
        value.count = 0;
    return (token->kind != SWARD_JSON_STRING || add_string(b->tree, token, &value.string)) &&
           add_value(b, value);
}

bool sward_json_tree_read(const char *text, size_t size, sward_json_tree *tree,
                          sward_error *error) {
    *tree = (sward_json_tree){.text = text, .error = error};
    if (size > INT32_MAX)
        return SWARD_FAIL(error, "JSON of 2 GB or more is not read");
    sward_buffer_add(&tree->strings, "", 1); /* the key of what is no member */
    return (!tree->strings.failed || SWARD_FAIL_MEMORY(error)) &&
           sward_json_tokens_read(text, size, take_token, &(builder){.tree = tree}, error);
}

void sward_json_tree_destroy(sward_json_tree *tree) {
    sward_free(tree->values.items);
    sward_buffer_destroy(&tree->strings);
    *tree = (sward_json_tree){0};
}

const char *sward_json_name(const sward_json_tree *tree, const sward_json_value *value) {
    return tree->strings.items + value->key;
}

const char *sward_json_text(const sward_json_tree *tree, const sward_json_value *value) {
    return value && value->kind == SWARD_JSON_STRING ? tree->strings.items + value->string : "";
}

const sward_json_value *sward_json_member(const sward_json_tree *tree,
                                          const sward_json_value *object, const char *key) {
    for (const sward_json_value *member = sward_json_first(object); member;
         member = sward_json_next(member))
        if (!strcmp(sward_json_name(tree, member), key))
            return member;
    return NULL;
}

static const char *past_string(const char *at) {
    for (at++; *at != '"'; at++)
        at += *at == '\\';
    return at + 1;
}

void sward_json_copy(const sward_json_tree *tree, const sward_json_value *value, bool with_key,
                     sward_buffer *out) {
    const char *at = tree->text + value->offset;
    if (value->key && !with_key)
        for (at = past_string(at); *at++ != ':';)
            continue;
    for (size_t depth = 0; depth || !strchr(",]}", *at);) {
        const char *next = *at == '"' ? past_string(at) : at + 1;
        depth += *at == '[' || *at == '{';
        depth -= *at == ']' || *at == '}';
        if ((uint8_t)*at > ' ')
            sward_buffer_add(out, at, (size_t)(next - at));
        at = next;
    }
}

void sward_json_blame(const sward_json_tree *tree, const sward_json_value *value) {
    sward_json_place(tree->text, tree->text + value->offset, tree->error);
}

bool sward_json_is(const sward_json_tree *tree, const sward_json_value *value,
                   sward_json_kind kind) {
    static const char *const kinds[] = {"null",     "true or false", "a number",
                                        "a string", "a list",        "an object"};
    if (!value || value->kind == kind)
        return true;
    const char *name = sward_json_name(tree, value);
    if (!name[0])
        return SWARD_FAIL_AT_VALUE(tree, value, "expected %s, but found %s", kinds[kind],
                                   kinds[value->kind]);
    return SWARD_FAIL_AT_VALUE(tree, value, "bad '%.64s': expected %s, but found %s", name,
                               kinds[kind], kinds[value->kind]);
}

bool sward_json_get_truth(const sward_json_tree *tree, const sward_json_value *value, bool *truth) {
    if (!sward_json_is(tree, value, SWARD_JSON_BOOLEAN))
        return false;
    if (value)
        *truth = value->truth;
    return true;
}

bool sward_json_get_number(const sward_json_tree *tree, const sward_json_value *value, double least,
                           double most, double *number) {
    if (!value)
        return true;
    if (!sward_json_is(tree, value, SWARD_JSON_NUMBER))
        return false;
    if (value->number >= least && value->number <= most) {
        *number = value->number;
        return true;
    }
    const char *name = sward_json_name(tree, value);
    if (!name[0])
        return SWARD_FAIL_AT_VALUE(tree, value, "expected a number from %g to %g", least, most);
    return SWARD_FAIL_AT_VALUE(tree, value, "bad '%.64s': expected a number from %g to %g", name,
                               least, most);
}
