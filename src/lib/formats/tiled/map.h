/* What matters of a Tiled map, the same from its XML form as from its JSON. */
#ifndef SWARD_FORMATS_TILED_MAP_H
#define SWARD_FORMATS_TILED_MAP_H

#include "lib/base/fail.h"
#include "lib/base/lookup.h"
#include "lib/formats/json_tree.h"
#include "lib/formats/layers.h"
#include "lib/formats/level_host.h"
#include "lib/formats/xml.h"
#include "lib/level/document.h"
#include "sward/level.h"

/* What layers and objects both have. */
typedef struct sward_tiled_item {
    const char *name, *type; /* never null; newer maps call the type a class */
    sward_point offset;      /* from its parent's origin */
    uint32_t parent;         /* an earlier layer, or SWARD_NONE */
    uint32_t source;         /* its node in the file's tree */
    bool is_hidden;
} sward_tiled_item;

typedef enum sward_tiled_layer_kind {
    SWARD_TILED_GROUP,
    SWARD_TILED_OBJECTS,
    SWARD_TILED_TILES,
    SWARD_TILED_IMAGE,
    SWARD_TILED_LAYER_KINDS,
} sward_tiled_layer_kind;

typedef struct sward_tiled_layer {
    sward_tiled_item item;
    sward_tiled_layer_kind kind;
    bool is_collidable;
} sward_tiled_layer;

/* Where an object has the marks of several kinds, the latest here wins. */
typedef enum sward_tiled_object_kind {
    SWARD_TILED_RECTANGLE,
    SWARD_TILED_ELLIPSE,
    SWARD_TILED_CAPSULE,
    SWARD_TILED_POLYGON,
    SWARD_TILED_POLYLINE,
    SWARD_TILED_POINT, /* from here on, they have no outline */
    SWARD_TILED_TEXT,
    SWARD_TILED_TILE,
    SWARD_TILED_TEMPLATE, /* whose file was not found */
    SWARD_TILED_OBJECT_KINDS,
} sward_tiled_object_kind;

/* The key, attribute or child element that makes an object of this kind. */
static inline const char *sward_tiled_mark(sward_tiled_object_kind kind) {
    static const char *const marks[SWARD_TILED_TEMPLATE] = {
        "", "ellipse", "capsule", "polygon", "polyline", "point", "text", "gid"};
    return marks[kind];
}

typedef struct sward_tiled_object {
    sward_tiled_item item;
    sward_tiled_object_kind kind;
    sward_point size;
    double degrees; /* clockwise, about its origin */
    size_t first_point, point_count;
} sward_tiled_object;

/* Its strings are in the tree that it was read from, or in its templates. */
typedef struct sward_tiled_map {
    SWARD_ARRAY(sward_tiled_layer) layers;
    SWARD_ARRAY(sward_tiled_object) objects;
    SWARD_ARRAY(sward_point) points;
    sward_level_host host;
    SWARD_ARRAY(void *) templates; /* each its own block, since objects point into it */
    sward_lookup template_names;
    size_t template_bytes;
    sward_name_list missing_templates;
    const char *orientation;
    const void *tree;
    /* Sets the error's place to a node of the tree. Node 0 is the root. */
    void (*blame)(const void *tree, uint32_t source, sward_error *error);
} sward_tiled_map;

/* Makes `object` a copy of the template of this name, if the name is not empty. The node `source`
 * is blamed for a bad one. */
bool sward_tiled_inherit(sward_tiled_map *map, const char *name, uint32_t source,
                         sward_tiled_object *object, sward_error *error);

/* These add the points of a template's object to the map. Its strings are in the tree. */
bool sward_tmx_read_template(const sward_xml *xml, sward_tiled_map *map, sward_tiled_object *object,
                             sward_error *error);
bool sward_tmj_read_template(const sward_json_tree *json, sward_tiled_map *map,
                             sward_tiled_object *object);

/* Adds figures and layers to `document`, even if it fails. */
bool sward_tiled_import(const sward_tiled_map *map, const sward_level_options *options,
                        sward_document *document, sward_error *error);

void sward_tiled_map_destroy(sward_tiled_map *map);

#endif
