#include "lib/formats/model/gltf/document.h"

#include <float.h>
#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "lib/base/limits.h"

enum { ALLOWANCE_PER_BYTE = 32 };

bool sward_gltf_parse(sward_gltf *g, const char *text, size_t size, sward_error *error) {
    g->allowance += SWARD_MAX_COPIED_BYTES;
    if (!sward_json_tree_read(text, size, &g->tree, error))
        return false;
    g->root = sward_gltf_as(g, g->tree.values.items, SWARD_JSON_OBJECT);
    return !g->failed;
}

static sward_gltf_value holder_of(sward_gltf *g, sward_gltf_list list) {
    if (list == SWARD_GLTF_LIGHTS)
        return sward_gltf_extension(g, g->root, "KHR_lights_punctual");
    return g->root;
}

static const char *key_of(sward_gltf_list list) {
    static const char *const keys[SWARD_GLTF_LISTS] = {
        "accessors", "buffers", "bufferViews", "cameras", "images", "lights",  "materials",
        "meshes",    "nodes",   "samplers",    "scenes",  "skins",  "textures"};
    return keys[list];
}

bool sward_gltf_find_lists(sward_gltf *g) {
    for (sward_gltf_list list = 0; list < SWARD_GLTF_LISTS; list++) {
        sward_gltf_value json =
            sward_gltf_member(g, holder_of(g, list), key_of(list), SWARD_JSON_LIST);
        if (!json)
            continue;
        sward_gltf_item *items = sward_gltf_alloc(g, json, json->count, sizeof *items);
        g->lists[list].items = items;
        for (sward_gltf_value at = sward_json_first(json); items && at; at = sward_json_next(at)) {
            const uint32_t index = g->lists[list].count++;
            items[index] = (sward_gltf_item){at, index, SWARD_NONE};
        }
    }
    return !g->failed;
}

void sward_gltf_destroy(sward_gltf *g) {
    for (size_t i = 0; i < SWARD_GLTF_LISTS; i++)
        sward_free(g->lists[i].items);
    for (size_t i = 0; i < g->files.count; i++)
        sward_buffer_destroy(&g->files.items[i]);
    sward_free(g->files.items);
    sward_lookup_destroy(&g->unpacked);
    sward_lookup_destroy(&g->conversions);
    sward_free(g->renumbering.items);
    for (size_t i = 0; i < g->primitives.count; i++)
        sward_free(g->primitives.items[i].sources);
    sward_free(g->primitives.items);
    sward_free(g->instances.items);
    sward_json_tree_destroy(&g->tree);
    *g = (sward_gltf){0};
}

/* Values lie in the order of the text, so each step is to the last child not past the goal. */
static sward_name path_to(const sward_gltf *g, sward_gltf_value goal) {
    char path[sizeof(sward_name)] = "";
    for (sward_gltf_value at = g->tree.values.items; at != goal;) {
        const bool is_list = at->kind == SWARD_JSON_LIST;
        const size_t used = strlen(path);
        size_t index = 0;
        for (at++; at->next && at + at->next <= goal; at += at->next)
            index++;
        if (is_list)
            snprintf(path + used, sizeof path - used, "[%zu]", index);
        else
            snprintf(path + used, sizeof path - used, "%s%s", used ? "." : "",
                     sward_json_name(&g->tree, at));
    }
    return sward_name_of(path);
}

void sward_gltf_blame(sward_gltf *g, sward_gltf_value value, const char *format, ...) {
    if (g->failed)
        return;
    g->failed = true;
    char cause[sizeof g->tree.error->cause];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(cause, sizeof cause, format, arguments);
    va_end(arguments);
    const sward_name path = value ? path_to(g, value) : sward_name_of(NULL);
    sward_error_set(g->tree.error, "%s%s%s", path.text, path.text[0] ? ": " : "", cause);
    if (value)
        sward_json_blame(&g->tree, value);
}

void sward_gltf_earn(sward_gltf *g, size_t input_size) {
    g->allowance += (uint64_t)input_size * ALLOWANCE_PER_BYTE;
}

bool sward_gltf_spend(sward_gltf *g, sward_gltf_value spender, uint64_t bytes) {
    if (bytes > g->allowance)
        return SWARD_GLTF_FAIL(g, spender,
                               "the model needs too much memory for a file this small: over %d "
                               "bytes, and %d for each of its own",
                               SWARD_MAX_COPIED_BYTES, ALLOWANCE_PER_BYTE);
    g->allowance -= bytes;
    return !g->failed;
}

void *sward_gltf_alloc(sward_gltf *g, sward_gltf_value spender, size_t count, size_t item_size) {
    if (!sward_gltf_spend(g, spender, (uint64_t)count * item_size))
        return NULL;
    void *room = sward_alloc(count, item_size);
    if (!room)
        sward_gltf_blame(g, NULL, "out of memory");
    return room;
}

uint32_t sward_gltf_add_file(sward_gltf *g, sward_buffer *content) {
    if (!g->failed && (SWARD_PUSH(g->files, *content) || SWARD_GLTF_FAIL_MEMORY(g)))
        return (uint32_t)g->files.count - 1;
    sward_buffer_destroy(content);
    return SWARD_NONE;
}

sward_gltf_value sward_gltf_as(sward_gltf *g, sward_gltf_value value, sward_json_kind kind) {
    static const char *const kinds[] = {"null",     "true or false", "a number",
                                        "a string", "a list",        "an object"};
    if (value && value->kind != kind)
        sward_gltf_blame(g, value, "expected %s, but found %s", kinds[kind], kinds[value->kind]);
    else if (value && kind >= SWARD_JSON_LIST)
        sward_gltf_spend(g, value, value->count);
    return g->failed ? NULL : value;
}

/* Some exporters write null for what they should leave out. */
static sward_gltf_value find(sward_gltf *g, sward_gltf_value object, const char *key) {
    sward_gltf_value found =
        sward_json_member(&g->tree, sward_gltf_as(g, object, SWARD_JSON_OBJECT), key);
    return found && found->kind != SWARD_JSON_NULL ? found : NULL;
}

sward_gltf_value sward_gltf_member(sward_gltf *g, sward_gltf_value object, const char *key,
                                   sward_json_kind kind) {
    return sward_gltf_as(g, find(g, object, key), kind);
}

sward_gltf_value sward_gltf_object(sward_gltf *g, sward_gltf_value object, const char *key) {
    return sward_gltf_member(g, object, key, SWARD_JSON_OBJECT);
}

sward_gltf_value sward_gltf_extension(sward_gltf *g, sward_gltf_value object, const char *name) {
    return sward_gltf_object(g, sward_gltf_object(g, object, "extensions"), name);
}

sward_gltf_value sward_gltf_first(sward_gltf *g, sward_gltf_value object, const char *key) {
    return sward_json_first(sward_gltf_member(g, object, key, SWARD_JSON_LIST));
}

const char *sward_gltf_text(sward_gltf *g, sward_gltf_value object, const char *key) {
    return sward_json_text(&g->tree, sward_gltf_member(g, object, key, SWARD_JSON_STRING));
}

bool sward_gltf_truth(sward_gltf *g, sward_gltf_value object, const char *key) {
    sward_gltf_value value = sward_gltf_member(g, object, key, SWARD_JSON_BOOLEAN);
    return value && value->truth;
}

static uint32_t as_whole(sward_gltf *g, sward_gltf_value value, uint32_t fallback) {
    if (!sward_gltf_as(g, value, SWARD_JSON_NUMBER))
        return fallback;
    if (value->number >= 0 && value->number < SWARD_NONE && value->number == floor(value->number))
        return (uint32_t)value->number;
    sward_gltf_blame(g, value, "expected a whole number from 0 to %lu", SWARD_NONE - 1UL);
    return fallback;
}

uint32_t sward_gltf_whole(sward_gltf *g, sward_gltf_value object, const char *key,
                          uint32_t fallback) {
    return as_whole(g, find(g, object, key), fallback);
}

float sward_gltf_as_number(sward_gltf *g, sward_gltf_value value, float fallback) {
    if (!sward_gltf_as(g, value, SWARD_JSON_NUMBER))
        return fallback;
    if (isfinite(value->number))
        return (float)sward_clamp(value->number, -FLT_MAX, FLT_MAX);
    sward_gltf_blame(g, value, "the number is too large");
    return fallback;
}

float sward_gltf_number(sward_gltf *g, sward_gltf_value object, const char *key, float fallback) {
    return sward_gltf_as_number(g, find(g, object, key), fallback);
}

bool sward_gltf_numbers(sward_gltf *g, sward_gltf_value object, const char *key, float *numbers,
                        uint32_t count) {
    sward_gltf_value list = sward_gltf_member(g, object, key, SWARD_JSON_LIST);
    if (list && list->count != count)
        return SWARD_GLTF_FAIL(g, list, "expected %lu numbers, but found %lu", (unsigned long)count,
                               (unsigned long)list->count);
    for (sward_gltf_value at = sward_json_first(list); at; at = sward_json_next(at))
        *numbers++ = sward_gltf_as_number(g, at, 0);
    return list != NULL;
}

bool sward_gltf_is_among(const char *word, const char *const *words) {
    while (*words && strcmp(*words, word) != 0)
        words++;
    return *words != NULL;
}

uint32_t sward_gltf_choice(sward_gltf *g, sward_gltf_value object, const char *key,
                           const char *const *words) {
    sward_gltf_value value = sward_gltf_member(g, object, key, SWARD_JSON_STRING);
    const char *word = sward_json_text(&g->tree, value);
    for (uint32_t i = 0; words[i]; i++)
        if (!strcmp(words[i], word))
            return i;
    if (value)
        sward_gltf_blame(g, value, "expected a word such as '%s', but found '%s'", words[0],
                         sward_name_of(word).text);
    return 0;
}

sward_gltf_item *sward_gltf_as_item(sward_gltf *g, sward_gltf_value index, sward_gltf_list list) {
    const uint32_t at = as_whole(g, index, SWARD_NONE);
    if (at < g->lists[list].count)
        return &g->lists[list].items[at];
    if (index)
        sward_gltf_blame(g, index, "there is no %s[%lu]", key_of(list), (unsigned long)at);
    return NULL;
}

sward_gltf_item *sward_gltf_follow(sward_gltf *g, sward_gltf_value object, const char *key,
                                   sward_gltf_list list) {
    return sward_gltf_as_item(g, find(g, object, key), list);
}

bool sward_gltf_require(sward_gltf *g, sward_gltf_value object, const char *key) {
    return find(g, object, key) || SWARD_GLTF_FAIL(g, object, "'%s' is missing", key);
}

static const char *keep(sward_gltf *g, sward_gltf_value spender, const char *text) {
    return sward_gltf_spend(g, spender, strlen(text)) ? sward_model_string(g->model, text) : "";
}

const char *sward_gltf_name(sward_gltf *g, const sward_gltf_item *item, const char *noun) {
    const char *own = sward_gltf_text(g, item->json, "name");
    sward_name numbered;
    snprintf(numbered.text, sizeof numbered.text, "%s %lu", noun, (unsigned long)item->index);
    return keep(g, item->json, own[0] ? own : numbered.text);
}

const char *sward_gltf_extras(sward_gltf *g, sward_gltf_value object) {
    sward_gltf_value extras = find(g, object, "extras");
    if (!extras)
        return NULL;
    sward_buffer text = {0};
    sward_json_copy(&g->tree, extras, false, &text);
    const char *kept =
        !text.failed || SWARD_GLTF_FAIL_MEMORY(g) ? keep(g, extras, text.items) : NULL;
    sward_buffer_destroy(&text);
    return kept;
}

sward_label sward_gltf_label(sward_gltf *g, const sward_gltf_item *item) {
    if (!item)
        return (sward_label){0};
    const char *name = sward_json_text(&g->tree, find(g, item->json, "name"));
    return (sward_label){name[0] ? keep(g, item->json, name) : NULL,
                         sward_gltf_extras(g, item->json)};
}
