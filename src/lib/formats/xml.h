/* XML as a tree of elements, through expat. External entities are never fetched. */
#ifndef SWARD_FORMATS_XML_H
#define SWARD_FORMATS_XML_H

#include "lib/base/alloc.h"
#include "lib/base/buffer.h"
#include "lib/base/scalar.h"

typedef struct sward_xml_node {
    size_t strings; /* where its name starts; pairs of attribute name and value follow */
    uint32_t attribute_count;
    uint32_t parent, first_child, last_child, next; /* nodes, or SWARD_NONE */
    uint32_t line, column;
    size_t offset;     /* of its "<" */
    sward_buffer text; /* what it holds directly, unless that is all blank */
} sward_xml_node;

/* Node 0 is the root. */
typedef struct sward_xml {
    SWARD_ARRAY(sward_xml_node) nodes;
    sward_buffer strings;
} sward_xml;

#define SWARD_FAIL_AT_NODE(error, xml, node, ...)                                             \
    SWARD_FAIL_AT_LINE(error, (xml)->nodes.items[node].line, (xml)->nodes.items[node].column, \
                       __VA_ARGS__)

/* The text is UTF-8, whatever it declares. Destroy `xml` whether or not this succeeds. */
bool sward_xml_read(const char *text, size_t size, sward_xml *xml, sward_error *error);
void sward_xml_destroy(sward_xml *xml);

/* The bytes of its name and attributes. */
size_t sward_xml_tag_size(const sward_xml *xml, uint32_t node);

/* Names are without their namespace prefix. An attribute that is absent gives null. */
const char *sward_xml_name(const sward_xml *xml, uint32_t node);
const char *sward_xml_attribute(const sward_xml *xml, uint32_t node, const char *name);

#endif
