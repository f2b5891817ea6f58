/* What matters of a Tiled map, the same from its XML form as from its JSON. */
#ifndef SWARD_FORMATS_LEVEL_TILED_MAP_H
#define SWARD_FORMATS_LEVEL_TILED_MAP_H

#include "lib/base/fail.h"
#include "lib/base/lookup.h"
#include "lib/base/name.h"
#include "lib/formats/json_tree.h"
#include "lib/formats/level/layers.h"
#include "lib/formats/level/level_host.h"
#include "lib/formats/xml.h"
#include "lib/level/document.h"
#include "sward/level.h"

/* What a property such as `collides` says. */
typedef enum sward_tiled_solidity {
    SWARD_TILED_UNSAID,
    SWARD_TILED_NOT_SOLID,
    SWARD_TILED_SOLID
} sward_tiled_solidity;

/* What layers and objects both have. */
typedef struct sward_tiled_item {
    const char *name, *type; /* never null; newer maps call the type a class */
    sward_point offset;      /* from its parent's origin */
    uint32_t parent;         /* an earlier layer, or SWARD_NONE */
    uint32_t source;         /* its node in the file's tree */
    bool is_hidden;
    sward_tiled_solidity solidity;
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
    bool has_parallax;
    size_t first_run, run_count, cell_count; /* of the cells that are not empty */
    sward_error *fault;                      /* why they cannot be read, or null */
} sward_tiled_layer;

/* A gid is a tile's number among all of a map's tilesets, with these flips. */
#define SWARD_TILED_HORIZONTAL 0x80000000U
#define SWARD_TILED_VERTICAL 0x40000000U
#define SWARD_TILED_DIAGONAL 0x20000000U
#define SWARD_TILED_NUMBER 0x0fffffffU

typedef struct sward_tiled_run {
    int32_t x, y, length;
    uint32_t gid;
} sward_tiled_run;

/* Files are named from the map's folder. */
typedef struct sward_tiled_tileset {
    uint32_t first_gid; /* 0 if only templates use it */
    const char *file;   /* empty if it is within the map */
    uint32_t source;
    bool is_tried, is_found, is_named; /* the last, among the missing */
    const char *image;                 /* empty if each tile has its own */
    sward_point tile_size, offset;
    sward_point anchor; /* of a tile object, as shares of its size */
    double margin, spacing;
    uint32_t clear_colour;
    bool has_clear_colour, fits_grid, keeps_aspect;
    sward_lookup tiles; /* in the map's, by id */
} sward_tiled_tileset;

typedef enum sward_tiled_form {
    SWARD_TILED_UNSHAPED,
    SWARD_TILED_UNKNOWN, /* so it fills its cell or its object */
    SWARD_TILED_DRAWN,
    SWARD_TILED_TRACED,
} sward_tiled_form;

typedef struct sward_tiled_tile {
    sward_tiled_tileset *tileset;
    uint32_t id;
    const char *image; /* its own, or empty */
    sward_point corner, size;
    bool is_cropped; /* to those, within its own image */
    size_t first_shape, shape_count;
    sward_tiled_solidity solidity;
    sward_tiled_form form;
    sward_rings outline;
} sward_tiled_tile;

typedef struct sward_tiled_picture {
    uint8_t *alpha;
    int32_t width, height;
} sward_tiled_picture;

/* Where an object has the marks of several kinds, the latest here wins. */
typedef enum sward_tiled_object_kind {
    SWARD_TILED_RECTANGLE,
    SWARD_TILED_ELLIPSE,
    SWARD_TILED_CAPSULE,
    SWARD_TILED_POLYGON,
    SWARD_TILED_POLYLINE,
    SWARD_TILED_POINT, /* from here on, they are no shapes */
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
    uint32_t gid;
    sward_tiled_tileset *tileset; /* a template's, in which the gid then counts from 0; or null */
} sward_tiled_object;

/* Whether it has an outline or a line of its own. */
static inline bool sward_tiled_is_shape(const sward_tiled_object *object) {
    if (object->kind <= SWARD_TILED_CAPSULE)
        return object->size.x != 0 && object->size.y != 0;
    return object->kind < SWARD_TILED_POINT && object->point_count >= 2;
}

/* Its strings are in the tree that it was read from, or in its pool. */
typedef struct sward_tiled_map {
    SWARD_ARRAY(sward_tiled_layer) layers;
    SWARD_ARRAY(sward_tiled_object) objects;
    SWARD_ARRAY(sward_point) points;
    SWARD_ARRAY(sward_tiled_run) runs;
    sward_point cell, size; /* in pixels, and in cells */
    bool is_infinite;
    const char *orientation;

    SWARD_ARRAY(sward_tiled_tileset *) tilesets;
    sward_tiled_tileset no_tileset; /* for a gid that has none */
    SWARD_ARRAY(sward_tiled_tile *) tiles;
    SWARD_ARRAY(sward_tiled_object) tile_shapes, templates;
    SWARD_ARRAY(sward_tiled_picture) pictures;
    sward_lookup gids, template_names, picture_names;
    sward_string_pool strings;
    sward_name_list missing_templates, missing_art;
    size_t side_bytes, tile_points; /* these four are held to the limits */
    uint64_t cell_count, pixel_count;

    sward_level_host host;
    const void *tree;
    /* Sets the error's place to a node of the tree. Node 0 is the root. */
    void (*blame)(const void *tree, uint32_t source, sward_error *error);

    /* Reads a template or a tileset, in either form, into the one of the two that is not null. */
    bool (*parse)(struct sward_tiled_map *map, const char *name, sward_buffer *file,
                  sward_tiled_object *object, sward_tiled_tileset *tileset, sward_error *error);
} sward_tiled_map;

/* Makes `object` a copy of the template of this name, if the name is not empty. The node `source`
 * is blamed for a bad one. */
bool sward_tiled_inherit(sward_tiled_map *map, const char *name, uint32_t source,
                         sward_tiled_object *object, sward_error *error);

/* A name in another file, as the map would give it. The pool's failure is for the caller to find.
 */
const char *sward_tiled_locate(sward_tiled_map *map, const char *file, const char *name);
/* With a `first_gid` of 0, one that has this file already will do. The error has no place. */
bool sward_tiled_add_tileset(sward_tiled_map *map, uint32_t first_gid, const char *file,
                             uint32_t source, sward_tiled_tileset **added, sward_error *error);
/* Reads its file, unless that has been tried. */
bool sward_tiled_load_tileset(sward_tiled_map *map, sward_tiled_tileset *tileset,
                              sward_error *error);
/* Gives the one that is there already, if any. Null on failure, with no place. */
sward_tiled_tile *sward_tiled_add_tile(sward_tiled_map *map, sward_tiled_tileset *tileset,
                                       uint32_t id, sward_error *error);

/* A template's strings are left in the tree. */
bool sward_tmx_read_map(const sward_xml *xml, sward_tiled_map *map, sward_error *error);
bool sward_tmj_read_map(const sward_json_tree *json, sward_tiled_map *map);
bool sward_tmx_read_template(const sward_xml *xml, const char *file, sward_tiled_map *map,
                             sward_tiled_object *object, sward_error *error);
bool sward_tmj_read_template(const sward_json_tree *json, const char *file, sward_tiled_map *map,
                             sward_tiled_object *object);
bool sward_tmx_read_tileset(const sward_xml *xml, sward_tiled_map *map,
                            sward_tiled_tileset *tileset, sward_error *error);
bool sward_tmj_read_tileset(const sward_json_tree *json, sward_tiled_map *map,
                            sward_tiled_tileset *tileset);

/* What both forms spell alike. The first takes each property in turn, and the second a tileset's
 * `objectalignment`, `tilerendersize`, `fillmode` and clear colour. */
void sward_tiled_take_property(const char *name, const char *value, sward_tiled_solidity *solidity);
void sward_tiled_take_words(const char *const words[4], sward_tiled_tileset *tileset);
/* Gives a template's object its tileset. The error has no place. */
bool sward_tiled_take_tileset(sward_tiled_map *map, const char *file, double first_gid,
                              sward_tiled_object *object, sward_error *error);
/* Is false. An error that has no place yet gets this node's. */
bool sward_tiled_place_fault(const sward_tiled_map *map, uint32_t source, sward_error *error);

/* Adds figures and layers to `document`, even if it fails. */
bool sward_tiled_import(sward_tiled_map *map, const sward_level_options *options,
                        sward_document *document, sward_error *error);

void sward_tiled_map_destroy(sward_tiled_map *map);

#endif
