/* Objects that take their shape from a template file, in either form. */
#include <string.h>

#include "lib/base/limits.h"
#include "lib/base/name.h"
#include "lib/formats/layers.h"
#include "lib/formats/sniff.h"
#include "lib/formats/text.h"
#include "lib/formats/tiled/map.h"

typedef struct object_template {
    sward_tiled_object object; /* of the kind SWARD_TILED_TEMPLATE, if the file was not found */
    sward_name name, type;
} object_template;

static bool read_file(sward_tiled_map *map, sward_buffer *file, object_template *t,
                      sward_error *error) {
    if (file->failed || !sward_text_decode_in_place(file))
        return SWARD_FAIL_MEMORY(error);
    const sward_content content = sward_sniff(file->items, file->count);
    sward_xml xml = {0};
    sward_json_tree json = {0};
    bool read = false;
    if (content.kind == SWARD_CONTENT_XML)
        read = sward_xml_read(file->items, file->count, &xml, error) &&
               sward_tmx_read_template(&xml, map, &t->object, error);
    else if (content.kind == SWARD_CONTENT_JSON)
        read = sward_json_tree_read(file->items, file->count, &json, error) &&
               sward_tmj_read_template(&json, map, &t->object);
    else
        sward_refuse_content(content, "XML or JSON", error);
    t->name = sward_name_of(t->object.item.name);
    t->type = sward_name_of(t->object.item.type);
    t->object.item.name = t->name.text;
    t->object.item.type = t->type.text;
    sward_xml_destroy(&xml);
    sward_json_tree_destroy(&json);
    return read;
}

static bool load(sward_tiled_map *map, const char *name, object_template *t, sward_error *error) {
    sward_buffer file = {0};
    if (!map->host.read || !map->host.read(map->host.user, name, &file)) {
        t->object.kind = SWARD_TILED_TEMPLATE;
        sward_name_list_add(&map->missing_templates, name);
        return true;
    }
    map->template_bytes += file.count;
    sward_error why = {"", ""};
    const bool read =
        map->template_bytes <= SWARD_MAX_COPIED_BYTES
            ? read_file(map, &file, t, &why)
            : SWARD_FAIL(&why, "the templates come to over %d bytes", SWARD_MAX_COPIED_BYTES);
    sward_buffer_destroy(&file);
    return read || SWARD_FAIL(error, "in the template '%s'%s%s: %s", sward_name_of(name).text,
                              why.place[0] ? " at " : "", why.place, why.cause);
}

bool sward_tiled_inherit(sward_tiled_map *map, const char *name, uint32_t source,
                         sward_tiled_object *object, sward_error *error) {
    if (!name[0])
        return true;
    uint32_t *index = sward_lookup_add(&map->template_names, name, strlen(name));
    if (!index)
        return SWARD_FAIL_MEMORY(error);
    if (*index == SWARD_NONE) {
        object_template *fresh = sward_alloc(1, sizeof *fresh);
        if (!fresh || !SWARD_PUSH(map->templates, fresh)) {
            sward_free(fresh);
            return SWARD_FAIL_MEMORY(error);
        }
        *index = (uint32_t)map->templates.count - 1;
        if (!load(map, name, fresh, error)) {
            map->blame(map->tree, source, error);
            return false;
        }
    }
    const object_template *known = map->templates.items[*index];
    *object = known->object;
    return true;
}
