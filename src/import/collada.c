#include "import/collada.h"

#include <stdlib.h>
#include <string.h>

#include "import/words.h"
#include "lib/base/limits.h"

static uint32_t first_from(const collada *c, uint32_t element, const char *tag) {
    while (element != SWARD_NONE && strcmp(sward_xml_name(&c->xml, element), tag) != 0)
        element = c->xml.nodes.items[element].next;
    return element;
}

uint32_t collada_child(const collada *c, uint32_t element, const char *tag) {
    return element == SWARD_NONE ? SWARD_NONE
                                 : first_from(c, c->xml.nodes.items[element].first_child, tag);
}

uint32_t collada_next(const collada *c, uint32_t element, const char *tag) {
    return element == SWARD_NONE ? SWARD_NONE
                                 : first_from(c, c->xml.nodes.items[element].next, tag);
}

/* Elements are numbered in the file's order, so the descendants of one follow it in a run. */
uint32_t collada_within(const collada *c, uint32_t element, const char *tag) {
    if (element == SWARD_NONE)
        return SWARD_NONE;
    for (uint32_t i = element + 1;
         i < c->xml.nodes.count && c->xml.nodes.items[i].parent >= element; i++)
        if (!strcmp(sward_xml_name(&c->xml, i), tag))
            return i;
    return SWARD_NONE;
}

uint32_t collada_target(const collada *c, uint32_t instance) {
    const char *url = instance == SWARD_NONE ? NULL : sward_xml_attribute(&c->xml, instance, "url");
    return url && url[0] == '#' ? name_index_find(&c->ids, url + 1) : SWARD_NONE;
}

const char *collada_attribute(const collada *c, uint32_t element, const char *name) {
    const char *value = element == SWARD_NONE ? NULL : sward_xml_attribute(&c->xml, element, name);
    return value ? value : "";
}

const char *collada_name(const collada *c, uint32_t element, const char *otherwise) {
    const char *name = element == SWARD_NONE ? NULL : sward_xml_attribute(&c->xml, element, "name");
    return name && name[0] ? name : otherwise;
}

void collada_numbers(const collada *c, uint32_t element, const char *tag, float *values,
                     size_t count) {
    const uint32_t found = collada_within(c, element, tag);
    if (found == SWARD_NONE || !c->xml.nodes.items[found].text.count)
        return;
    const sward_buffer *text = &c->xml.nodes.items[found].text;
    span rest = {text->items, SWARD_END(*text)};
    for (size_t i = 0; i < count; i++)
        span_take_number(&rest, &values[i]);
}

/* assimp also lets an instance refer to a node by its name. */
static uint32_t instanced_node(const collada *c, uint32_t instance) {
    const uint32_t target = collada_target(c, instance);
    const char *url = sward_xml_attribute(&c->xml, instance, "url");
    if (!url || !url[0] || (target != SWARD_NONE && first_from(c, target, "node") == target))
        return target;
    const uint32_t named = name_index_find(&c->nodes, url + 1);
    return named == SWARD_NONE ? target : named;
}

static bool check_tree(const collada *c, uint32_t element, size_t depth, size_t *total,
                       sward_error *error) {
    if (depth > SWARD_MAX_XML_DEPTH)
        return SWARD_FAIL_AT_NODE(error, &c->xml, element,
                                  "a node holds itself, or lies over %d deep", SWARD_MAX_XML_DEPTH);
    if (++*total > SWARD_MODEL_MAX_NODES)
        return SWARD_FAIL_AT_NODE(error, &c->xml, element,
                                  "there are over %d nodes, counting every instance",
                                  SWARD_MODEL_MAX_NODES);
    for (uint32_t i = c->xml.nodes.items[element].first_child; i != SWARD_NONE;
         i = c->xml.nodes.items[i].next) {
        const char *tag = sward_xml_name(&c->xml, i);
        const uint32_t child = !strcmp(tag, "node")            ? i
                               : !strcmp(tag, "instance_node") ? instanced_node(c, i)
                                                               : SWARD_NONE;
        if (child != SWARD_NONE && !check_tree(c, child, depth + 1, total, error))
            return false;
    }
    return true;
}

static bool check_count(const collada *c, uint32_t element, size_t file_size, sward_error *error) {
    const char *count = sward_xml_attribute(&c->xml, element, "count");
    return !count || strtoull(count, NULL, 10) <= file_size ||
           SWARD_FAIL_AT_NODE(error, &c->xml, element,
                              "<%s> has a count of %.24s, which is more than the file can hold",
                              sward_xml_name(&c->xml, element), count);
}

/* Only short texts are read from here, and assimp is about to make its own copy of the long. */
static void drop_bulk(collada *c, uint32_t element) {
    const char *tag = sward_xml_name(&c->xml, element);
    if (!strcmp(tag, "float_array") || !strcmp(tag, "p"))
        sward_buffer_destroy(&c->xml.nodes.items[element].text);
}

static bool index_element(collada *c, uint32_t element) {
    const char *tag = sward_xml_name(&c->xml, element);
    const char *id = sward_xml_attribute(&c->xml, element, "id");
    const char *target = sward_xml_attribute(&c->xml, element, "target");
    if (target && target[0] == '#' && !strcmp(tag, "instance_material"))
        return SWARD_PUSH(c->material_uses, (named_number){target + 1, element});
    if (id && !strcmp(tag, "material") && !SWARD_PUSH(c->materials, (named_number){id, element}))
        return false;
    if (!strcmp(tag, "node") &&
        !SWARD_PUSH(c->nodes, (named_number){collada_name(c, element, ""), element}))
        return false;
    return !id || SWARD_PUSH(c->ids, (named_number){id, element});
}

bool collada_read(const sward_buffer *text, collada *c, sward_error *error) {
    *c = (collada){0};
    if (!sward_xml_read(text->items, text->count, &c->xml, error))
        return false;
    for (uint32_t i = 0; i < c->xml.nodes.count; i++) {
        if (!index_element(c, i))
            return SWARD_FAIL_MEMORY(error);
        if (!check_count(c, i, text->count, error))
            return false;
        drop_bulk(c, i);
    }
    name_index_sort(&c->ids);
    name_index_sort(&c->nodes);
    name_index_sort(&c->materials);
    name_index_sort(&c->material_uses);
    c->scene =
        collada_target(c, collada_child(c, collada_child(c, 0, "scene"), "instance_visual_scene"));
    size_t total = 0;
    return c->scene == SWARD_NONE
               ? SWARD_FAIL_AT_NODE(error, &c->xml, 0, "there is no <scene> with a visual scene")
               : check_tree(c, c->scene, 0, &total, error);
}

static bool agree(const collada *c, uint32_t a, uint32_t b, const char *name) {
    return !strcmp(collada_attribute(c, a, name), collada_attribute(c, b, name));
}

/* assimp joins the values of two inputs for one thing, as when a mesh's <vertices> and its faces
 * both have UVs. Gives the one of the two that can go, if this input of the faces repeats another.
 */
static uint32_t find_spare(const collada *c, uint32_t input) {
    enum { MOST_INPUTS = 16 };
    const uint32_t faces = c->xml.nodes.items[input].parent;
    const uint32_t mesh = c->xml.nodes.items[faces].parent;
    const uint32_t first = collada_child(c, faces, "input");
    const char *source = collada_attribute(c, first, "source");
    const uint32_t vertices =
        source[0] && mesh != SWARD_NONE ? name_index_find(&c->ids, source + 1) : SWARD_NONE;
    uint32_t other = vertices != faces && first_from(c, vertices, "vertices") == vertices
                         ? collada_child(c, vertices, "input")
                         : SWARD_NONE;
    for (size_t i = 0; other != SWARD_NONE && i < MOST_INPUTS;
         i++, other = collada_next(c, other, "input")) {
        if (!agree(c, input, other, "semantic"))
            continue;
        if (agree(c, input, other, "source") && agree(c, input, first, "offset"))
            return input;
        if (strtol(collada_attribute(c, input, "set"), NULL, 10) ==
            strtol(collada_attribute(c, other, "set"), NULL, 10))
            return other;
    }
    return SWARD_NONE;
}

/* assimp passes over an input whose semantic it does not know. */
static void spoil_spare_inputs(const collada *c, char *text) {
    for (uint32_t i = 1; i < c->xml.nodes.count; i++) {
        const uint32_t spare =
            !strcmp(sward_xml_name(&c->xml, i), "input") ? find_spare(c, i) : SWARD_NONE;
        char *semantic = spare == SWARD_NONE || !collada_attribute(c, spare, "semantic")[0]
                             ? NULL
                             : strstr(text + c->xml.nodes.items[spare].offset, "semantic");
        char *quote = semantic ? strpbrk(semantic, "\"'") : NULL;
        if (quote && quote[1])
            quote[1] = '_';
    }
}

bool collada_tidy(const collada *c, const sward_buffer *original, sward_buffer *tidy,
                  sward_error *error) {
    sward_buffer copy = {0};
    const sward_buffer *text = &copy;
    sward_buffer_add(&copy, original->items, original->count);
    if (copy.failed)
        return SWARD_FAIL_MEMORY(error);
    spoil_spare_inputs(c, copy.items);
    /* The declaration may name the encoding that the text had before it was decoded. */
    const char *declared = strncmp(text->items, "<?xml", 5) ? NULL : strstr(text->items, "?>");
    const char *at = declared ? declared + 2 : text->items;
    for (const char *close; (close = strchr(at, '>'));) {
        const char *next = close + 1 + strspn(close + 1, " \t\r\n");
        next = *next && strchr("0123456789+-.", *next) ? next : close + 1;
        sward_buffer_add(tidy, at, (size_t)(close + 1 - at));
        at = next;
    }
    sward_buffer_add(tidy, at, (size_t)(text->items + text->count - at));
    sward_buffer_destroy(&copy);
    return !tidy->failed || SWARD_FAIL_MEMORY(error);
}

void collada_destroy(collada *c) {
    sward_xml_destroy(&c->xml);
    sward_free(c->ids.items);
    sward_free(c->nodes.items);
    sward_free(c->materials.items);
    sward_free(c->material_uses.items);
    *c = (collada){0};
}
