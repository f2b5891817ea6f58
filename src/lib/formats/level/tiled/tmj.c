/* The JSON form of a map. */
#include <stdlib.h>
#include <string.h>

#include "lib/formats/level/tiled/cells.h"
#include "lib/formats/level/tiled/tiled.h"

typedef const sward_json_value value;

typedef struct reader {
    const sward_json_tree *json;
    sward_tiled_map *map;
} reader;

static void blame(const void *tree, uint32_t source, sward_error *error) {
    const sward_json_tree *json = tree;
    (void)error; /* the tree has it */
    sward_json_blame(json, &json->values.items[source]);
}

/* Some exporters write null for what they have none of. */
static value *member(const reader *r, value *object, const char *key) {
    value *found = sward_json_member(r->json, object, key);
    return found && found->kind != SWARD_JSON_NULL ? found : NULL;
}

static bool read_text(const reader *r, value *object, const char *key, const char **text) {
    if (!*text || member(r, object, key))
        *text = sward_json_text(r->json, member(r, object, key));
    return sward_json_is(r->json, member(r, object, key), SWARD_JSON_STRING);
}

static bool read_number(const reader *r, value *object, const char *key, double *number) {
    return sward_json_get_number(r->json, member(r, object, key), -SWARD_COORDINATE_LIMIT,
                                 SWARD_COORDINATE_LIMIT, number);
}

static const char *text_of(const reader *r, value *object, const char *key) {
    return sward_json_text(r->json, member(r, object, key));
}

static bool read_pair(const reader *r, value *object, const char *x_key, const char *y_key,
                      sward_point *pair) {
    return read_number(r, object, x_key, &pair->x) && read_number(r, object, y_key, &pair->y);
}

static bool read_gid(const reader *r, value *object, const char *key, uint32_t *gid) {
    double number = *gid;
    const bool read =
        sward_json_get_number(r->json, member(r, object, key), INT32_MIN, UINT32_MAX, &number);
    *gid = (uint32_t)(int64_t)number;
    return read;
}

static uint32_t source_of(const reader *r, value *object) {
    return (uint32_t)(object - r->json->values.items);
}

static bool fail_at(const reader *r, value *object) {
    sward_json_blame(r->json, object);
    return false;
}

/* Properties are a list of objects or, in older maps, the members of one object. */
static void read_solidity(const reader *r, value *properties, sward_tiled_solidity *solidity) {
    for (value *at = sward_json_first(properties); at; at = sward_json_next(at)) {
        const bool is_listed = properties->kind == SWARD_JSON_LIST;
        value *said = is_listed ? member(r, at, "value") : at;
        const char *text = sward_json_text(r->json, said);
        if (said && said->kind == SWARD_JSON_BOOLEAN)
            text = said->truth ? "true" : "false";
        else if (said && said->kind == SWARD_JSON_NUMBER && said->number == 1)
            text = "1";
        sward_tiled_take_property(is_listed ? text_of(r, at, "name") : sward_json_name(r->json, at),
                                  text, solidity);
    }
}

/* What is absent stays as a template left it. */
static bool read_item(const reader *r, value *object, const char *x_key, const char *y_key,
                      sward_tiled_item *item) {
    bool is_visible = !item->is_hidden;
    const bool read = sward_json_is(r->json, object, SWARD_JSON_OBJECT) &&
                      read_text(r, object, "name", &item->name) &&
                      read_text(r, object, "class", &item->type) &&
                      read_pair(r, object, x_key, y_key, &item->offset) &&
                      sward_json_get_truth(r->json, member(r, object, "visible"), &is_visible);
    item->source = source_of(r, object);
    read_solidity(r, member(r, object, "properties"), &item->solidity);
    item->is_hidden = !is_visible;
    return read;
}

static bool read_points(reader *r, value *list) {
    if (!sward_json_is(r->json, list, SWARD_JSON_LIST))
        return false;
    for (value *item = sward_json_first(list); item; item = sward_json_next(item)) {
        sward_point point = {0, 0};
        if (!member(r, item, "x") || !member(r, item, "y"))
            return SWARD_FAIL_AT_VALUE(r->json, item, "expected a point, with an 'x' and a 'y'");
        if (!read_number(r, item, "x", &point.x) || !read_number(r, item, "y", &point.y))
            return false;
        if (!SWARD_PUSH(r->map->points, point))
            return SWARD_FAIL_MEMORY(r->json->error);
    }
    return true;
}

static bool read_kind(const reader *r, value *object, sward_tiled_object_kind *found) {
    static const sward_json_kind marks[SWARD_TILED_TEMPLATE] = {
        [SWARD_TILED_ELLIPSE] = SWARD_JSON_BOOLEAN, [SWARD_TILED_CAPSULE] = SWARD_JSON_BOOLEAN,
        [SWARD_TILED_POLYGON] = SWARD_JSON_LIST,    [SWARD_TILED_POLYLINE] = SWARD_JSON_LIST,
        [SWARD_TILED_POINT] = SWARD_JSON_BOOLEAN,   [SWARD_TILED_TEXT] = SWARD_JSON_OBJECT,
        [SWARD_TILED_TILE] = SWARD_JSON_NUMBER,
    };
    for (sward_tiled_object_kind kind = SWARD_TILED_ELLIPSE; kind < SWARD_TILED_TEMPLATE; kind++) {
        value *mark = member(r, object, sward_tiled_mark(kind));
        if (!sward_json_is(r->json, mark, marks[kind]))
            return false;
        if (mark && (mark->kind != SWARD_JSON_BOOLEAN || mark->truth))
            *found = kind;
    }
    return true;
}

static bool read_shape(reader *r, value *item, sward_tiled_object *object) {
    if (!read_item(r, item, "x", "y", &object->item) ||
        (!sward_json_text(r->json, member(r, item, "class"))[0] &&
         !read_text(r, item, "type", &object->item.type)) ||
        !read_pair(r, item, "width", "height", &object->size) ||
        !read_gid(r, item, "gid", &object->gid) ||
        !read_number(r, item, "rotation", &object->degrees) || !read_kind(r, item, &object->kind))
        return false;
    object->tileset = member(r, item, "gid") ? NULL : object->tileset;
    const bool has_points =
        object->kind == SWARD_TILED_POLYGON || object->kind == SWARD_TILED_POLYLINE;
    value *outline = has_points ? member(r, item, sward_tiled_mark(object->kind)) : NULL;
    if (!outline)
        return true;
    object->first_point = r->map->points.count;
    const bool read = read_points(r, outline);
    object->point_count = r->map->points.count - object->first_point;
    return read;
}

static bool read_object(reader *r, value *item, uint32_t layer) {
    sward_tiled_object object = {0};
    const char *template = NULL;
    if (!read_text(r, item, "template", &template) ||
        !sward_tiled_inherit(r->map, template, source_of(r, item), &object, r->json->error) ||
        !read_shape(r, item, &object))
        return false;
    object.item.parent = layer;
    return SWARD_PUSH(r->map->objects, object) || SWARD_FAIL_MEMORY(r->json->error);
}

bool sward_tmj_read_template(const sward_json_tree *json, const char *file, sward_tiled_map *map,
                             sward_tiled_object *object) {
    reader r = {json, map};
    value *item = member(&r, json->values.items, "object");
    value *tileset = member(&r, json->values.items, "tileset");
    double first_gid = 1;
    if (!item)
        return SWARD_FAIL_AT_VALUE(json, json->values.items, "there is no 'object'");
    return read_shape(&r, item, object) && read_number(&r, tileset, "firstgid", &first_gid) &&
           sward_tiled_take_tileset(map,
                                    sward_tiled_locate(map, file, text_of(&r, tileset, "source")),
                                    first_gid, object, json->error);
}

/* Older tilesets keep their tiles by id, as the members of an object. Null on failure. */
static sward_tiled_tile *add_tile(reader *r, value *item, sward_tiled_tileset *tileset) {
    uint32_t id = (uint32_t)strtoul(sward_json_name(r->json, item), NULL, 10);
    if (item->key == 0 && !read_gid(r, item, "id", &id))
        return NULL;
    sward_tiled_tile *tile = sward_tiled_add_tile(r->map, tileset, id, r->json->error);
    return tile || fail_at(r, item) ? tile : NULL;
}

static bool read_tile(reader *r, value *item, sward_tiled_tileset *tileset) {
    sward_tiled_map *map = r->map;
    sward_tiled_tile *tile = add_tile(r, item, tileset);
    if (!tile)
        return false;
    tile->image = sward_tiled_locate(map, tileset->file, text_of(r, item, "image"));
    tile->is_cropped = member(r, item, "width");
    if (sward_names_other_thing(text_of(r, item, "type")) ||
        sward_names_other_thing(text_of(r, item, "class")))
        tile->solidity = SWARD_TILED_NOT_SOLID;
    read_solidity(r, member(r, item, "properties"), &tile->solidity);
    tile->first_shape = map->tile_shapes.count;
    for (value *at = sward_json_first(member(r, member(r, item, "objectgroup"), "objects")); at;
         at = sward_json_next(at)) {
        sward_tiled_object shape = {0};
        if (!read_shape(r, at, &shape) ||
            (sward_tiled_is_shape(&shape) &&
             !(SWARD_PUSH(map->tile_shapes, shape) || SWARD_FAIL_MEMORY(r->json->error))))
            return false;
    }
    tile->shape_count = map->tile_shapes.count - tile->first_shape;
    return read_pair(r, item, "imagewidth", "imageheight", &tile->size) &&
           read_pair(r, item, "width", "height", &tile->size) &&
           read_pair(r, item, "x", "y", &tile->corner);
}

static bool read_tileset(reader *r, value *item, sward_tiled_tileset *tileset) {
    tileset->image = sward_tiled_locate(r->map, tileset->file, text_of(r, item, "image"));
    sward_tiled_take_words((const char *const[]){text_of(r, item, "objectalignment"),
                                                 text_of(r, item, "tilerendersize"),
                                                 text_of(r, item, "fillmode"),
                                                 text_of(r, item, "transparentcolor")},
                           tileset);
    bool read = sward_json_is(r->json, item, SWARD_JSON_OBJECT) &&
                read_pair(r, item, "tilewidth", "tileheight", &tileset->tile_size) &&
                read_pair(r, member(r, item, "tileoffset"), "x", "y", &tileset->offset) &&
                read_number(r, item, "margin", &tileset->margin) &&
                read_number(r, item, "spacing", &tileset->spacing);
    for (value *at = sward_json_first(member(r, item, "tiles")); read && at;
         at = sward_json_next(at))
        read = read_tile(r, at, tileset);
    for (value *at = sward_json_first(member(r, item, "tileproperties")); read && at;
         at = sward_json_next(at)) {
        sward_tiled_tile *tile = add_tile(r, at, tileset);
        if ((read = tile != NULL))
            read_solidity(r, at, &tile->solidity);
    }
    return read;
}

bool sward_tmj_read_tileset(const sward_json_tree *json, sward_tiled_map *map,
                            sward_tiled_tileset *tileset) {
    reader r = {json, map};
    return read_tileset(&r, json->values.items, tileset);
}

static bool read_tilesets(reader *r, value *list) {
    for (value *at = sward_json_first(list); at; at = sward_json_next(at)) {
        uint32_t first_gid = 1;
        sward_tiled_tileset *tileset;
        if (!read_gid(r, at, "firstgid", &first_gid))
            return false;
        if (!sward_tiled_add_tileset(r->map, first_gid ? first_gid : 1, text_of(r, at, "source"),
                                     source_of(r, at), &tileset, r->json->error))
            return fail_at(r, at);
        if (!tileset->file[0] && !read_tileset(r, at, tileset))
            return false;
    }
    return true;
}

/* `item` is the layer, or one of its chunks. */
static bool read_block(reader *r, value *layer, value *item, sward_point size) {
    sward_error *error = r->json->error;
    value *data = member(r, item, "data");
    sward_point place = {0, 0};
    sward_tiled_block block;
    if ((item != layer && !read_pair(r, item, "x", "y", &place)) ||
        !read_pair(r, item, "width", "height", &size))
        return false;
    const bool is_text = data && data->kind == SWARD_JSON_STRING;
    const char *encoding = text_of(r, layer, "encoding");
    bool read = sward_tiled_begin_block(r->map, place, size, &block, error) &&
                (is_text ? sward_tiled_put_text(&block, encoding[0] ? encoding : "base64",
                                                text_of(r, layer, "compression"),
                                                sward_json_text(r->json, data), error)
                         : sward_json_is(r->json, data, SWARD_JSON_LIST));
    for (value *at = sward_json_first(data); read && at; at = sward_json_next(at))
        read =
            sward_tiled_put_cell(&block, at->kind == SWARD_JSON_NUMBER ? at->number : NAN, error);
    return (read && sward_tiled_end_block(&block, error)) || fail_at(r, data ? data : item);
}

static bool read_cells(reader *r, value *layer) {
    if (r->map->cell.x <= 0 || r->map->cell.y <= 0)
        return true;
    bool read = !member(r, layer, "data") || read_block(r, layer, layer, r->map->size);
    for (value *at = sward_json_first(member(r, layer, "chunks")); read && at;
         at = sward_json_next(at))
        read = read_block(r, layer, at, (sward_point){0, 0});
    return read || sward_tiled_defer_fault(r->map, r->json->error);
}

static bool read_objects(reader *r, value *list, uint32_t layer) {
    bool read = sward_json_is(r->json, list, SWARD_JSON_LIST);
    for (value *item = sward_json_first(list); item; item = sward_json_next(item))
        read = read && read_object(r, item, layer);
    return read;
}

static bool read_layer_kind(const reader *r, value *layer, sward_tiled_layer_kind *kind) {
    static const char *const types[] = {"group", "objectgroup", "tilelayer", "imagelayer"};
    const char *type = sward_json_text(r->json, member(r, layer, "type"));
    for (*kind = 0; *kind < SWARD_TILED_LAYER_KINDS; ++*kind)
        if (!strcmp(type, types[*kind]))
            return true;
    return SWARD_FAIL_AT_VALUE(r->json, layer,
                               "expected a Tiled layer, whose 'type' is objectgroup, group, "
                               "tilelayer or imagelayer");
}

static bool read_layers(reader *r, value *list, uint32_t parent) {
    if (!sward_json_is(r->json, list, SWARD_JSON_LIST))
        return false;
    for (value *item = sward_json_first(list); item; item = sward_json_next(item)) {
        sward_tiled_layer layer = {.item.parent = parent};
        sward_point parallax = {1, 1};
        const uint32_t index = (uint32_t)r->map->layers.count;
        if (!read_item(r, item, "offsetx", "offsety", &layer.item) ||
            !read_layer_kind(r, item, &layer.kind) ||
            !read_pair(r, item, "parallaxx", "parallaxy", &parallax))
            return false;
        layer.has_parallax = parallax.x != 1 || parallax.y != 1;
        if (!(SWARD_PUSH(r->map->layers, layer) || SWARD_FAIL_MEMORY(r->json->error)) ||
            (layer.kind == SWARD_TILED_GROUP &&
             !read_layers(r, member(r, item, "layers"), index)) ||
            (layer.kind == SWARD_TILED_OBJECTS &&
             !read_objects(r, member(r, item, "objects"), index)) ||
            (layer.kind == SWARD_TILED_TILES && !read_cells(r, item)))
            return false;
    }
    return true;
}

bool sward_tmj_read_map(const sward_json_tree *json, sward_tiled_map *map) {
    map->tree = json;
    map->blame = blame;
    reader r = {json, map};
    value *root = json->values.items;
    value *infinite = member(&r, root, "infinite");
    map->is_infinite = infinite && infinite->kind == SWARD_JSON_BOOLEAN && infinite->truth;
    return read_text(&r, root, "orientation", &map->orientation) &&
           read_pair(&r, root, "tilewidth", "tileheight", &map->cell) &&
           read_pair(&r, root, "width", "height", &map->size) &&
           read_tilesets(&r, member(&r, root, "tilesets")) &&
           read_layers(&r, member(&r, root, "layers"), SWARD_NONE);
}
