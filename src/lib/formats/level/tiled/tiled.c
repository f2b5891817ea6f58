#include "lib/formats/level/tiled/tiled.h"

#include "lib/formats/level/tiled/map.h"
#include "lib/formats/sniff.h"
#include "lib/formats/text.h"

static bool parse(sward_tiled_map *map, const char *name, sward_buffer *file,
                  sward_tiled_object *object, sward_tiled_tileset *tileset, sward_error *error) {
    map->side_bytes += file->count;
    if (map->side_bytes > SWARD_MAX_COPIED_BYTES)
        return SWARD_FAIL(error, "the templates and tilesets come to over %d bytes",
                          SWARD_MAX_COPIED_BYTES);
    if (file->failed || !sward_text_decode_in_place(file))
        return SWARD_FAIL_MEMORY(error);
    const sward_content content = sward_sniff(file->items, file->count);
    sward_xml xml = {0};
    sward_json_tree json = {0};
    bool read = false;
    if (content.kind == SWARD_CONTENT_XML)
        read = sward_xml_read(file->items, file->count, &xml, error) &&
               (object ? sward_tmx_read_template(&xml, name, map, object, error)
                       : sward_tmx_read_tileset(&xml, map, tileset, error));
    else if (content.kind == SWARD_CONTENT_JSON)
        read = sward_json_tree_read(file->items, file->count, &json, error) &&
               (object ? sward_tmj_read_template(&json, name, map, object)
                       : sward_tmj_read_tileset(&json, map, tileset));
    else
        sward_refuse_content(content, "XML or JSON", error);
    if (read && object) {
        object->item.name = sward_pool_add(&map->strings, object->item.name);
        object->item.type = sward_pool_add(&map->strings, object->item.type);
    }
    sward_xml_destroy(&xml);
    sward_json_tree_destroy(&json);
    return read && (!map->strings.failed || SWARD_FAIL_MEMORY(error));
}

bool sward_tmx_read(const sward_xml *xml, const sward_level_options *options, sward_level_host host,
                    sward_document *document, sward_error *error) {
    sward_tiled_map map = {.host = host, .parse = parse};
    const bool read =
        sward_tmx_read_map(xml, &map, error) && sward_tiled_import(&map, options, document, error);
    sward_tiled_map_destroy(&map);
    return read;
}

bool sward_tmj_read(const sward_json_tree *json, const sward_level_options *options,
                    sward_level_host host, sward_document *document) {
    sward_tiled_map map = {.host = host, .parse = parse};
    const bool read =
        sward_tmj_read_map(json, &map) && sward_tiled_import(&map, options, document, json->error);
    sward_tiled_map_destroy(&map);
    return read;
}
