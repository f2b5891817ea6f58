/* Templates and tilesets in files of their own, in either form. */
#include <string.h>

#include "lib/formats/level/tiled/map.h"
#include "lib/formats/sniff.h"
#include "lib/formats/text.h"

const char *sward_tiled_locate(sward_tiled_map *map, const char *file, const char *name) {
    size_t folder = strlen(file);
    while (folder && file[folder - 1] != '/' && file[folder - 1] != '\\')
        folder--;
    const bool is_absolute = name[0] == '/' || name[0] == '\\' || (name[0] && name[1] == ':');
    sward_buffer whole = {0};
    sward_buffer_format(&whole, "%.*s%s", is_absolute || !name[0] ? 0 : (int)folder, file, name);
    map->strings.failed |= whole.failed;
    const char *kept = whole.failed ? "" : sward_pool_add(&map->strings, whole.items);
    sward_buffer_destroy(&whole);
    return kept;
}

/* Into one of the two that is not null. */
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

/* A file that is not found is no error, and leaves `is_found` false. */
static bool load(sward_tiled_map *map, const char *name, sward_tiled_object *object,
                 sward_tiled_tileset *tileset, bool *is_found, sward_error *error) {
    sward_buffer file = {0};
    sward_error why = {"", ""};
    *is_found = map->host.read && map->host.read(map->host.user, name, &file);
    const bool read = !*is_found || parse(map, name, &file, object, tileset, &why);
    sward_buffer_destroy(&file);
    return read ||
           SWARD_FAIL(error, "in the %s '%s'%s%s: %s", object ? "template" : "tileset",
                      sward_name_of(name).text, why.place[0] ? " at " : "", why.place, why.cause);
}

bool sward_tiled_inherit(sward_tiled_map *map, const char *name, uint32_t source,
                         sward_tiled_object *object, sward_error *error) {
    if (!name[0])
        return true;
    uint32_t *index = sward_lookup_add(&map->template_names, name, strlen(name));
    if (!index || !SWARD_RESERVE(map->templates, map->templates.count + 1))
        return SWARD_FAIL_MEMORY(error);
    if (*index == SWARD_NONE) {
        sward_tiled_object fresh = {0};
        bool is_found;
        if (!load(map, name, &fresh, NULL, &is_found, error)) {
            map->blame(map->tree, source, error);
            return false;
        }
        if (!is_found) {
            fresh.kind = SWARD_TILED_TEMPLATE;
            sward_name_list_add(&map->missing_templates, name);
        }
        *index = (uint32_t)map->templates.count;
        map->templates.items[map->templates.count++] = fresh;
    }
    *object = map->templates.items[*index];
    return true;
}

bool sward_tiled_add_tileset(sward_tiled_map *map, uint32_t first_gid, const char *file,
                             uint32_t source, sward_tiled_tileset **added, sward_error *error) {
    for (size_t i = 0; !first_gid && i < map->tilesets.count; i++) {
        *added = map->tilesets.items[i];
        if (!strcmp((*added)->file, file))
            return true;
    }
    if (map->tilesets.count == SWARD_MAX_TILESETS)
        return SWARD_FAIL(error, "there are over %d tilesets", SWARD_MAX_TILESETS);
    *added = sward_alloc(1, sizeof **added);
    /* NOLINTNEXTLINE(bugprone-sizeof-expression): the list is of pointers. */
    if (!*added || !SWARD_PUSH(map->tilesets, *added)) {
        sward_free(*added);
        return SWARD_FAIL_MEMORY(error);
    }
    **added = (sward_tiled_tileset){
        first_gid,       file, source, .is_tried = !file[0], .is_found = !file[0], .image = "",
        .anchor = {0, 1}};
    return true;
}

bool sward_tiled_load_tileset(sward_tiled_map *map, sward_tiled_tileset *tileset,
                              sward_error *error) {
    if (tileset->is_tried)
        return true;
    tileset->is_tried = true;
    if (load(map, tileset->file, NULL, tileset, &tileset->is_found, error))
        return true;
    map->blame(map->tree, tileset->source, error);
    return false;
}
