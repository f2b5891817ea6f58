/* The XML form of a map. */
#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/number.h"
#include "lib/formats/level/tiled/cells.h"
#include "lib/formats/level/tiled/tiled.h"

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

static bool read_pair(const reader *r, uint32_t node, const char *x_name, const char *y_name,
                      sward_point *pair) {
    return node == SWARD_NONE ||
           (read_number(r, node, x_name, &pair->x) && read_number(r, node, y_name, &pair->y));
}

static bool read_gid(const reader *r, uint32_t node, const char *attribute, uint32_t *gid) {
    double number = *gid;
    if (!read_number(r, node, attribute, &number))
        return false;
    *gid = (uint32_t)(int64_t)number;
    return (number >= INT32_MIN && number <= UINT32_MAX) ||
           refuse(r, node, attribute, "the number of a tile");
}

static void read_solidity(const reader *r, uint32_t node, sward_tiled_solidity *solidity) {
    for (uint32_t at = first_named(r, first_named(r, node, "properties"), "property");
         at != SWARD_NONE; at = next_alike(r, at))
        sward_tiled_take_property(text_of(r, at, "name"), text_of(r, at, "value"), solidity);
}

static const char *type_of(const reader *r, uint32_t node) {
    return text_of(r, node, text_of(r, node, "class")[0] ? "class" : "type");
}

static bool is_true(const char *text) {
    return !strcmp(text, "1") || !strcmp(text, "true");
}

/* What is absent stays as a template left it. */
static bool read_item(const reader *r, uint32_t node, const char *x_name, const char *y_name,
                      sward_tiled_item *item) {
    const char *visible = sward_xml_attribute(r->xml, node, "visible");
    const char *name = sward_xml_attribute(r->xml, node, "name");
    const char *type = type_of(r, node);
    read_solidity(r, node, &item->solidity);
    item->name = name || !item->name ? text_of(r, node, "name") : item->name;
    item->type = type[0] || !item->type ? type : item->type;
    item->source = node;
    item->is_hidden = visible ? !is_true(visible) : item->is_hidden;
    if (visible && item->is_hidden && strcmp(visible, "0") != 0 && strcmp(visible, "false") != 0)
        return refuse(r, node, "visible", "0 or 1");
    return read_pair(r, node, x_name, y_name, &item->offset);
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
    if (text_of(r, node, sward_tiled_mark(SWARD_TILED_TILE))[0]) {
        object->kind = SWARD_TILED_TILE;
        object->tileset = NULL;
        if (!read_gid(r, node, "gid", &object->gid))
            return false;
    }
    if (outline != SWARD_NONE) {
        object->first_point = r->map->points.count;
        if (!read_points(r, outline))
            return false;
        object->point_count = r->map->points.count - object->first_point;
    }
    return read_item(r, node, "x", "y", &object->item) &&
           read_pair(r, node, "width", "height", &object->size) &&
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

bool sward_tmx_read_template(const sward_xml *xml, const char *file, sward_tiled_map *map,
                             sward_tiled_object *object, sward_error *error) {
    reader r = {xml, map, error};
    const uint32_t node = first_named(&r, 0, "object");
    const uint32_t tileset = first_named(&r, 0, "tileset");
    double first_gid = 1;
    if (node == SWARD_NONE)
        return SWARD_FAIL_AT_NODE(error, xml, 0, "there is no <object>");
    return read_shape(&r, node, object) &&
           (tileset == SWARD_NONE ||
            (read_number(&r, tileset, "firstgid", &first_gid) &&
             sward_tiled_take_tileset(map,
                                      sward_tiled_locate(map, file, text_of(&r, tileset, "source")),
                                      first_gid, object, error)));
}

static bool fail_at(const reader *r, uint32_t node) {
    blame(r->xml, node, r->error);
    return false;
}

static bool read_tile(reader *r, uint32_t node, sward_tiled_tileset *tileset) {
    sward_tiled_map *map = r->map;
    uint32_t id = 0;
    if (!read_gid(r, node, "id", &id))
        return false;
    sward_tiled_tile *tile = sward_tiled_add_tile(map, tileset, id, r->error);
    if (!tile)
        return fail_at(r, node);
    const uint32_t image = first_named(r, node, "image");
    if (image != SWARD_NONE)
        tile->image = sward_tiled_locate(map, tileset->file, text_of(r, image, "source"));
    tile->is_cropped = text_of(r, node, "width")[0];
    tile->solidity =
        sward_names_other_thing(type_of(r, node)) ? SWARD_TILED_NOT_SOLID : SWARD_TILED_UNSAID;
    read_solidity(r, node, &tile->solidity);
    tile->first_shape = map->tile_shapes.count;
    for (uint32_t at = first_named(r, first_named(r, node, "objectgroup"), "object");
         at != SWARD_NONE; at = next_alike(r, at)) {
        sward_tiled_object shape = {0};
        if (!read_shape(r, at, &shape) ||
            (sward_tiled_is_shape(&shape) &&
             !(SWARD_PUSH(map->tile_shapes, shape) || SWARD_FAIL_MEMORY(r->error))))
            return false;
    }
    tile->shape_count = map->tile_shapes.count - tile->first_shape;
    return read_pair(r, image, "width", "height", &tile->size) &&
           read_pair(r, node, "width", "height", &tile->size) &&
           read_pair(r, node, "x", "y", &tile->corner);
}

static bool read_tileset(reader *r, uint32_t node, sward_tiled_tileset *tileset) {
    const uint32_t image = first_named(r, node, "image");
    if (image != SWARD_NONE)
        tileset->image = sward_tiled_locate(r->map, tileset->file, text_of(r, image, "source"));
    sward_tiled_take_words(
        (const char *const[]){text_of(r, node, "objectalignment"),
                              text_of(r, node, "tilerendersize"), text_of(r, node, "fillmode"),
                              image == SWARD_NONE ? "" : text_of(r, image, "trans")},
        tileset);
    bool read = read_pair(r, node, "tilewidth", "tileheight", &tileset->tile_size) &&
                read_pair(r, first_named(r, node, "tileoffset"), "x", "y", &tileset->offset) &&
                read_number(r, node, "margin", &tileset->margin) &&
                read_number(r, node, "spacing", &tileset->spacing);
    for (uint32_t at = first_named(r, node, "tile"); read && at != SWARD_NONE;
         at = next_alike(r, at))
        read = read_tile(r, at, tileset);
    return read;
}

bool sward_tmx_read_tileset(const sward_xml *xml, sward_tiled_map *map,
                            sward_tiled_tileset *tileset, sward_error *error) {
    reader r = {xml, map, error};
    return strcmp(sward_xml_name(xml, 0), "tileset") == 0
               ? read_tileset(&r, 0, tileset)
               : SWARD_FAIL_AT_NODE(error, xml, 0, "there is no <tileset>");
}

static bool read_tilesets(reader *r) {
    for (uint32_t at = first_named(r, 0, "tileset"); at != SWARD_NONE; at = next_alike(r, at)) {
        uint32_t first_gid = 1;
        sward_tiled_tileset *tileset;
        if (!read_gid(r, at, "firstgid", &first_gid))
            return false;
        if (!sward_tiled_add_tileset(r->map, first_gid ? first_gid : 1, text_of(r, at, "source"),
                                     at, &tileset, r->error))
            return fail_at(r, at);
        if (!tileset->file[0] && !read_tileset(r, at, tileset))
            return false;
    }
    return true;
}

/* `node` is the <data>, or one of its chunks. */
static bool read_block(reader *r, uint32_t data, uint32_t node, sward_point size) {
    const char *encoding = text_of(r, data, "encoding");
    const char *text = r->xml->nodes.items[node].text.items;
    sward_point place = {0, 0};
    sward_tiled_block block;
    if (!read_pair(r, node, "x", "y", &place) || !read_pair(r, node, "width", "height", &size))
        return false;
    bool read = sward_tiled_begin_block(r->map, place, size, &block, r->error) &&
                (!text || sward_tiled_put_text(&block, encoding, text_of(r, data, "compression"),
                                               text, r->error));
    for (uint32_t at = first_named(r, node, "tile"); read && at != SWARD_NONE;
         at = next_alike(r, at)) {
        double gid = 0;
        read = read_number(r, at, "gid", &gid) && sward_tiled_put_cell(&block, gid, r->error);
    }
    return (read && sward_tiled_end_block(&block, r->error)) || fail_at(r, node);
}

static bool read_cells(reader *r, uint32_t node) {
    const uint32_t data = first_named(r, node, "data");
    const uint32_t first = first_named(r, data, "chunk");
    sward_point size = r->map->size;
    if (data == SWARD_NONE || r->map->cell.x <= 0 || r->map->cell.y <= 0)
        return true;
    bool read = first != SWARD_NONE ||
                (read_pair(r, node, "width", "height", &size) && read_block(r, data, data, size));
    for (uint32_t at = first; read && at != SWARD_NONE; at = next_alike(r, at))
        read = read_block(r, data, at, (sward_point){0, 0});
    return read || sward_tiled_defer_fault(r->map, r->error);
}

static bool read_objects(reader *r, uint32_t node, uint32_t layer) {
    for (uint32_t object = first_named(r, node, "object"); object != SWARD_NONE;
         object = next_alike(r, object))
        if (!read_object(r, object, layer))
            return false;
    return true;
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
                                   .kind = layer_kind(sward_xml_name(r->xml, node))};
        sward_point parallax = {1, 1};
        if (layer.kind == SWARD_TILED_LAYER_KINDS)
            continue;
        const uint32_t index = (uint32_t)r->map->layers.count;
        if (!read_item(r, node, "offsetx", "offsety", &layer.item) ||
            !read_pair(r, node, "parallaxx", "parallaxy", &parallax))
            return false;
        layer.has_parallax = parallax.x != 1 || parallax.y != 1;
        if (!(SWARD_PUSH(r->map->layers, layer) || SWARD_FAIL_MEMORY(r->error)) ||
            (layer.kind == SWARD_TILED_GROUP && !read_layers(r, node, index, depth + 1)) ||
            (layer.kind == SWARD_TILED_OBJECTS && !read_objects(r, node, index)) ||
            (layer.kind == SWARD_TILED_TILES && !read_cells(r, node)))
            return false;
    }
    return true;
}

bool sward_tmx_read_map(const sward_xml *xml, sward_tiled_map *map, sward_error *error) {
    map->tree = xml;
    map->blame = blame;
    reader r = {xml, map, error};
    map->orientation = text_of(&r, 0, "orientation");
    map->is_infinite = is_true(text_of(&r, 0, "infinite"));
    return read_pair(&r, 0, "tilewidth", "tileheight", &map->cell) &&
           read_pair(&r, 0, "width", "height", &map->size) && read_tilesets(&r) &&
           read_layers(&r, 0, SWARD_NONE, 0);
}
