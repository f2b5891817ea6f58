/* The JSON form of a map. */
#include <string.h>

#include "lib/formats/tiled/map.h"
#include "lib/formats/tiled/tiled.h"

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

/* What is absent stays as a template left it. */
static bool read_item(const reader *r, value *object, const char *x_key, const char *y_key,
                      sward_tiled_item *item) {
    bool is_visible = !item->is_hidden;
    const bool read = sward_json_is(r->json, object, SWARD_JSON_OBJECT) &&
                      read_text(r, object, "name", &item->name) &&
                      read_text(r, object, "class", &item->type) &&
                      read_number(r, object, x_key, &item->offset.x) &&
                      read_number(r, object, y_key, &item->offset.y) &&
                      sward_json_get_truth(r->json, member(r, object, "visible"), &is_visible);
    item->source = (uint32_t)(object - r->json->values.items);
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
        !read_number(r, item, "width", &object->size.x) ||
        !read_number(r, item, "height", &object->size.y) ||
        !read_number(r, item, "rotation", &object->degrees) || !read_kind(r, item, &object->kind))
        return false;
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
        !sward_tiled_inherit(r->map, template, (uint32_t)(item - r->json->values.items), &object,
                             r->json->error) ||
        !read_shape(r, item, &object))
        return false;
    object.item.parent = layer;
    return SWARD_PUSH(r->map->objects, object) || SWARD_FAIL_MEMORY(r->json->error);
}

bool sward_tmj_read_template(const sward_json_tree *json, sward_tiled_map *map,
                             sward_tiled_object *object) {
    reader r = {json, map};
    value *item = member(&r, json->values.items, "object");
    return item ? read_shape(&r, item, object)
                : SWARD_FAIL_AT_VALUE(json, json->values.items, "there is no 'object'");
}

static bool read_objects(reader *r, value *list, uint32_t layer) {
    bool read = sward_json_is(r->json, list, SWARD_JSON_LIST);
    for (value *item = sward_json_first(list); item; item = sward_json_next(item))
        read = read && read_object(r, item, layer);
    return read;
}

/* Properties are a list of objects or, in older maps, the members of one object. */
static bool is_collidable(const reader *r, value *layer) {
    value *properties = member(r, layer, "properties");
    value *found = member(r, properties, "collidable");
    for (value *property = sward_json_first(properties); property;
         property = sward_json_next(property))
        if (!strcmp(sward_json_text(r->json, member(r, property, "name")), "collidable"))
            found = member(r, property, "value");
    if (found && found->kind == SWARD_JSON_BOOLEAN)
        return found->truth;
    return !strcmp(sward_json_text(r->json, found), "true");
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
        sward_tiled_layer layer = {.item.parent = parent, .is_collidable = is_collidable(r, item)};
        const uint32_t index = (uint32_t)r->map->layers.count;
        if (!read_item(r, item, "offsetx", "offsety", &layer.item) ||
            !read_layer_kind(r, item, &layer.kind) ||
            !(SWARD_PUSH(r->map->layers, layer) || SWARD_FAIL_MEMORY(r->json->error)) ||
            (layer.kind == SWARD_TILED_GROUP &&
             !read_layers(r, member(r, item, "layers"), index)) ||
            (layer.kind == SWARD_TILED_OBJECTS &&
             !read_objects(r, member(r, item, "objects"), index)))
            return false;
    }
    return true;
}

bool sward_tmj_read(const sward_json_tree *json, const sward_level_options *options,
                    sward_level_host host, sward_document *document) {
    sward_tiled_map map = {.host = host, .tree = json, .blame = blame};
    reader r = {json, &map};
    value *root = json->values.items;
    const bool read = read_text(&r, root, "orientation", &map.orientation) &&
                      read_layers(&r, member(&r, root, "layers"), SWARD_NONE) &&
                      sward_tiled_import(&map, options, document, json->error);
    sward_tiled_map_destroy(&map);
    return read;
}
