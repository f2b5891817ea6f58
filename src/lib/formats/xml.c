#include "lib/formats/xml.h"

#ifndef XML_DTD
#define XML_DTD /* which declares the limits on entities */
#endif
#include <expat.h>
#include <string.h>

#include "lib/base/limits.h"

enum { FEED_SIZE = 1 << 28 };

typedef struct builder {
    sward_xml *xml;
    XML_Parser parser;
    uint32_t open; /* the element being read */
    uint32_t depth, declarations;
    size_t most_strings;
    sward_error *error;
    bool failed, is_refused;
} builder;

#define ENTITY_EXCESS "entities and default attributes add over %d bytes"

static void place(const builder *b) {
    sward_error_place(b->error, "%zu:%zu", (size_t)XML_GetCurrentLineNumber(b->parser),
                      (size_t)XML_GetCurrentColumnNumber(b->parser) + 1);
}

/* `excess` has a %d for the limit. */
static void refuse(builder *b, const char *excess, int limit) {
    if (b->failed)
        return;
    sward_error_set(b->error, excess, limit);
    place(b);
    b->failed = b->is_refused = true;
    XML_StopParser(b->parser, XML_FALSE);
}

static void add_string(sward_xml *xml, const char *text) {
    sward_buffer_add(&xml->strings, text, strlen(text) + 1);
}

static const char *without_prefix(const char *name) {
    const char *colon = strchr(name, ':');
    return colon ? colon + 1 : name;
}

static void XMLCALL start_element(void *user, const char *name, const char **attributes) {
    builder *b = user;
    sward_xml *xml = b->xml;
    if (++b->depth > SWARD_MAX_XML_DEPTH)
        refuse(b, "elements nest over %d deep", SWARD_MAX_XML_DEPTH);
    if (xml->nodes.count == SWARD_MAX_XML_ELEMENTS)
        refuse(b, "there are over %d elements", SWARD_MAX_XML_ELEMENTS);
    if (xml->strings.count > b->most_strings)
        refuse(b, ENTITY_EXCESS, SWARD_MAX_ENTITY_BYTES);
    sward_xml_node node = {.strings = xml->strings.count,
                           .parent = b->open,
                           .first_child = SWARD_NONE,
                           .next = SWARD_NONE,
                           .offset = (size_t)XML_GetCurrentByteIndex(b->parser),
                           .line = (uint32_t)XML_GetCurrentLineNumber(b->parser),
                           .column = (uint32_t)XML_GetCurrentColumnNumber(b->parser) + 1};
    add_string(xml, without_prefix(name));
    for (; *attributes; attributes += 2, node.attribute_count++) {
        add_string(xml, attributes[0]);
        add_string(xml, attributes[1]);
    }
    const uint32_t id = (uint32_t)xml->nodes.count;
    b->failed = b->failed || xml->strings.failed || !SWARD_PUSH(xml->nodes, node);
    if (b->failed)
        return;
    if (b->open != SWARD_NONE) {
        sward_xml_node *parent = &xml->nodes.items[b->open];
        if (parent->first_child == SWARD_NONE)
            parent->first_child = id;
        else
            xml->nodes.items[parent->last_child].next = id;
        parent->last_child = id;
    }
    b->open = id;
}

static void XMLCALL end_element(void *user, const char *name) {
    builder *b = user;
    (void)name;
    b->depth--;
    if (!b->failed)
        b->open = b->xml->nodes.items[b->open].parent;
}

static void XMLCALL add_text(void *user, const char *text, int length) {
    builder *b = user;
    if (b->failed)
        return;
    sward_buffer *kept = &b->xml->nodes.items[b->open].text;
    for (; !kept->count && length && strchr(" \t\r\n", *text); length--)
        text++;
    if (length)
        sward_buffer_add(kept, text, (size_t)length);
    b->failed = kept->failed;
}

/* Sees each token of a DOCTYPE. Expat expands an entity within an entity by recursion. */
static void XMLCALL count_declaration(void *user, const char *token, int length) {
    builder *b = user;
    if (length > 2 && !strncmp(token, "<!", 2) && strchr("AE", token[2]) &&
        ++b->declarations > SWARD_MAX_XML_DECLARATIONS)
        refuse(b, "the DOCTYPE has over %d declarations", SWARD_MAX_XML_DECLARATIONS);
}

static void *allocate(size_t size) {
    return sward_realloc(NULL, size);
}

static bool explain(const builder *b, sward_error *error) {
    const enum XML_Error code = XML_GetErrorCode(b->parser);
    if (b->is_refused)
        return false;
    if (code == XML_ERROR_AMPLIFICATION_LIMIT_BREACH) {
        sward_error_set(error, ENTITY_EXCESS, SWARD_MAX_ENTITY_BYTES);
        place(b);
        return false;
    }
    if (b->failed || code == XML_ERROR_NO_MEMORY)
        return SWARD_FAIL_MEMORY(error);
    const bool is_cut = code == XML_ERROR_NO_ELEMENTS || code == XML_ERROR_UNCLOSED_TOKEN ||
                        code == XML_ERROR_PARTIAL_CHAR || code == XML_ERROR_UNCLOSED_CDATA_SECTION;
    return SWARD_FAIL_AT_LINE(
        error, XML_GetCurrentLineNumber(b->parser), XML_GetCurrentColumnNumber(b->parser) + 1,
        "%s: %s", is_cut ? "the file ends early" : "bad XML",
        code == XML_ERROR_NO_ELEMENTS ? "its root element is not closed" : XML_ErrorString(code));
}

bool sward_xml_read(const char *text, size_t size, sward_xml *xml, sward_error *error) {
    *xml = (sward_xml){0};
    const XML_Memory_Handling_Suite memory = {allocate, sward_realloc, sward_free};
    builder b = {.xml = xml,
                 .parser = XML_ParserCreate_MM("UTF-8", &memory, NULL),
                 .open = SWARD_NONE,
                 .most_strings = size + SWARD_MAX_ENTITY_BYTES,
                 .error = error};
    if (!b.parser)
        return SWARD_FAIL_MEMORY(error);
    XML_SetUserData(b.parser, &b);
    XML_SetElementHandler(b.parser, start_element, end_element);
    XML_SetCharacterDataHandler(b.parser, add_text);
    XML_SetDefaultHandlerExpand(b.parser, count_declaration);
    XML_SetBillionLaughsAttackProtectionActivationThreshold(b.parser,
                                                            size + SWARD_MAX_ENTITY_BYTES);
    XML_SetBillionLaughsAttackProtectionMaximumAmplification(b.parser, 1);
    bool read = true;
    size_t at = 0;
    do {
        const size_t piece = size - at < FEED_SIZE ? size - at : FEED_SIZE;
        read = XML_Parse(b.parser, text + at, (int)piece, at + piece == size) == XML_STATUS_OK;
        at += piece;
    } while (read && at < size);
    read = (read && !b.failed) || explain(&b, error);
    XML_ParserFree(b.parser);
    return read;
}

void sward_xml_destroy(sward_xml *xml) {
    for (size_t i = 0; i < xml->nodes.count; i++)
        sward_buffer_destroy(&xml->nodes.items[i].text);
    sward_free(xml->nodes.items);
    sward_buffer_destroy(&xml->strings);
    *xml = (sward_xml){0};
}

size_t sward_xml_tag_size(const sward_xml *xml, uint32_t node) {
    const size_t end =
        node + 1 < xml->nodes.count ? xml->nodes.items[node + 1].strings : xml->strings.count;
    return end - xml->nodes.items[node].strings;
}

const char *sward_xml_name(const sward_xml *xml, uint32_t node) {
    return xml->strings.items + xml->nodes.items[node].strings;
}

const char *sward_xml_attribute(const sward_xml *xml, uint32_t node, const char *name) {
    const char *value = sward_xml_name(xml, node);
    const char *prefixed = NULL;
    for (uint32_t i = 0; i < xml->nodes.items[node].attribute_count; i++) {
        const char *key = value + strlen(value) + 1;
        value = key + strlen(key) + 1;
        if (!strcmp(key, name))
            return value;
        /* Editors add their own, such as sodipodi:cx, which must not pass for geometry. */
        if (!strcmp(without_prefix(key), name) && (!strcmp(name, "href") || !strcmp(name, "label")))
            prefixed = value;
    }
    return prefixed;
}
