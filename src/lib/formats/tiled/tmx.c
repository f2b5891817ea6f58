/* The XML form of a map. */
#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/number.h"
#include "lib/formats/tiled/map.h"
#include "lib/formats/tiled/tiled.h"

#define BLANKS " \t\r\n"

typedef struct reader {
    const sward_xml *xml;
    sward_tiled_map *map;
    sward_error *error;
} reader;

static void blame(const void *tree, uint32_t source, sward_error *error) {
    const sward_xml_node *node = &((const sward_xml *)tree)->nodes.items[source];
    sward_error_place(error, "%zu:%zu", (size_t)node->line, (size_t)node->column);
}

static bool refuse(const reader *r, uint32_t node, const char *attribute, const char *wanted) {
    return SWARD_FAIL_AT_NODE(r->error, r->xml, node, "bad '%s' in <%s>: expected %s", attribute,
                              sward_xml_name(r->xml, node), wanted);
}

static const char *text_of(const reader *r, uint32_t node, const char *attribute) {
    const char *text = sward_xml_attribute(r->xml, node, attribute);
    return text ? text : "";
}

/* The first element of this name among `node` and its later siblings, or SWARD_NONE. */
static uint32_t find_from(const reader *r, uint32_t node, const char *name) {
    while (node != SWARD_NONE && strcmp(sward_xml_name(r->xml, node), name) != 0)
        node = r->xml->nodes.items[node].next;
    return node;
}

static uint32_t first_named(const reader *r, uint32_t parent, const char *name) {
    return parent == SWARD_NONE ? parent
                                : find_from(r, r->xml->nodes.items[parent].first_child, name);
}

static uint32_t next_alike(const reader *r, uint32_t node) {
    return find_from(r, r->xml->nodes.items[node].next, sward_xml_name(r->xml, node));
}

/* Takes the blanks on both sides too. */
static bool take_number(const char **at, const char *end, double *value) {
    *at += strspn(*at, BLANKS);
    const bool taken = sward_number_read(at, end, value) && fabs(*value) <= SWARD_COORDINATE_LIMIT;
    *at += strspn(*at, BLANKS);
    return taken;
}

static bool read_number(const reader *r, uint32_t node, const char *attribute, double *value) {
    const char *at = sward_xml_attribute(r->xml, node, attribute);
    return !at || (take_number(&at, at + strlen(at), value) && !*at) ||
           refuse(r, node, attribute, "a number within 1e15 of zero");
}

static bool is_true(const char *text) {
    return !strcmp(text, "1") || !strcmp(text, "true");
}

/* What is absent stays as a template left it. */
static bool read_item(const reader *r, uint32_t node, const char *x_name, const char *y_name,
                      sward_tiled_item *item) {
    const char *visible = sward_xml_attribute(r->xml, node, "visible");
    const char *name = sward_xml_attribute(r->xml, node, "name");
    const char *type = text_of(r, node, text_of(r, node, "class")[0] ? "class" : "type");
    item->name = name || !item->name ? text_of(r, node, "name") : item->name;
    item->type = type[0] || !item->type ? type : item->type;
    item->source = node;
    item->is_hidden = visible ? !is_true(visible) : item->is_hidden;
    if (visible && item->is_hidden && strcmp(visible, "0") != 0 && strcmp(visible, "false") != 0)
        return refuse(r, node, "visible", "0 or 1");
    return read_number(r, node, x_name, &item->offset.x) &&
           read_number(r, node, y_name, &item->offset.y);
}

static bool read_points(reader *r, uint32_t node) {
    const char *at = text_of(r, node, "points");
    for (const char *end = at + strlen(at); at < end;) {
        sward_point point;
        if (!take_number(&at, end, &point.x) || *at++ != ',' || !take_number(&at, end, &point.y))
            return refuse(r, node, "points", "pairs such as 10,20, within 1e15 of zero");
        if (r->map->points.count == SWARD_MAX_POINTS)
            return SWARD_FAIL_AT_NODE(r->error, r->xml, node, "the map has over %d points",
                                      SWARD_MAX_POINTS);
        if (!SWARD_PUSH(r->map->points, point))
            return SWARD_FAIL_MEMORY(r->error);
    }
    return true;
}

static bool read_shape(reader *r, uint32_t node, sward_tiled_object *object) {
    uint32_t outline = SWARD_NONE;
    for (sward_tiled_object_kind kind = SWARD_TILED_ELLIPSE; kind < SWARD_TILED_TILE; kind++) {
        const uint32_t mark = first_named(r, node, sward_tiled_mark(kind));
        if (mark == SWARD_NONE)
            continue;
        object->kind = kind;
        outline = kind == SWARD_TILED_POLYGON || kind == SWARD_TILED_POLYLINE ? mark : SWARD_NONE;
    }
    if (text_of(r, node, sward_tiled_mark(SWARD_TILED_TILE))[0])
        object->kind = SWARD_TILED_TILE;
    if (outline != SWARD_NONE) {
        object->first_point = r->map->points.count;
        if (!read_points(r, outline))
            return false;
        object->point_count = r->map->points.count - object->first_point;
    }
    return read_item(r, node, "x", "y", &object->item) &&
           read_number(r, node, "width", &object->size.x) &&
           read_number(r, node, "height", &object->size.y) &&
           read_number(r, node, "rotation", &object->degrees);
}

static bool read_object(reader *r, uint32_t node, uint32_t layer) {
    sward_tiled_object object = {0};
    if (!sward_tiled_inherit(r->map, text_of(r, node, "template"), node, &object, r->error) ||
        !read_shape(r, node, &object))
        return false;
    object.item.parent = layer;
    return SWARD_PUSH(r->map->objects, object) || SWARD_FAIL_MEMORY(r->error);
}

bool sward_tmx_read_template(const sward_xml *xml, sward_tiled_map *map, sward_tiled_object *object,
                             sward_error *error) {
    reader r = {xml, map, error};
    const uint32_t node = first_named(&r, 0, "object");
    return node == SWARD_NONE ? SWARD_FAIL_AT_NODE(error, xml, 0, "there is no <object>")
                              : read_shape(&r, node, object);
}

static bool read_objects(reader *r, uint32_t node, uint32_t layer) {
    for (uint32_t object = first_named(r, node, "object"); object != SWARD_NONE;
         object = next_alike(r, object))
        if (!read_object(r, object, layer))
            return false;
    return true;
}

static bool is_collidable(const reader *r, uint32_t node) {
    for (uint32_t property = first_named(r, first_named(r, node, "properties"), "property");
         property != SWARD_NONE; property = next_alike(r, property))
        if (!strcmp(text_of(r, property, "name"), "collidable"))
            return is_true(text_of(r, property, "value"));
    return false;
}

static sward_tiled_layer_kind layer_kind(const char *element) {
    static const char *const names[] = {"group", "objectgroup", "layer", "imagelayer"};
    sward_tiled_layer_kind kind = 0;
    while (kind < SWARD_TILED_LAYER_KINDS && strcmp(element, names[kind]) != 0)
        kind++;
    return kind;
}

static bool read_layers(reader *r, uint32_t holder, uint32_t parent, uint32_t depth) {
    if (depth > SWARD_MAX_NESTING)
        return SWARD_FAIL_AT_NODE(r->error, r->xml, holder, "groups nest over %d deep",
                                  SWARD_MAX_NESTING);
    for (uint32_t node = r->xml->nodes.items[holder].first_child; node != SWARD_NONE;
         node = r->xml->nodes.items[node].next) {
        sward_tiled_layer layer = {.item.parent = parent,
                                   .kind = layer_kind(sward_xml_name(r->xml, node)),
                                   .is_collidable = is_collidable(r, node)};
        if (layer.kind == SWARD_TILED_LAYER_KINDS)
            continue;
        const uint32_t index = (uint32_t)r->map->layers.count;
        if (!read_item(r, node, "offsetx", "offsety", &layer.item) ||
            !(SWARD_PUSH(r->map->layers, layer) || SWARD_FAIL_MEMORY(r->error)) ||
            (layer.kind == SWARD_TILED_GROUP && !read_layers(r, node, index, depth + 1)) ||
            (layer.kind == SWARD_TILED_OBJECTS && !read_objects(r, node, index)))
            return false;
    }
    return true;
}

bool sward_tmx_read(const sward_xml *xml, const sward_level_options *options, sward_level_host host,
                    sward_document *document, sward_error *error) {
    sward_tiled_map map = {.host = host, .tree = xml, .blame = blame};
    reader r = {xml, &map, error};
    map.orientation = text_of(&r, 0, "orientation");
    const bool read =
        read_layers(&r, 0, SWARD_NONE, 0) && sward_tiled_import(&map, options, document, error);
    sward_tiled_map_destroy(&map);
    return read;
}
