#include "lib/formats/json_tree.h"

#include <string.h>

#include "lib/formats/json_scanner.h"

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
