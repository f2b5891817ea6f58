#include "lib/formats/level/tiled/map.h"

#include <stdlib.h>
#include <string.h>

/* Templates and tilesets in files of their own, in either form. */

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

/* A file that is not found is no error, and leaves `is_found` false. */
static bool load(sward_tiled_map *map, const char *name, sward_tiled_object *object,
                 sward_tiled_tileset *tileset, bool *is_found, sward_error *error) {
    sward_reply file;
    sward_error why = {"", ""};
    *is_found = sward_reader_read(&map->host.reader, map->host.folder, name, &file);
    const bool read = *is_found ? map->parse(map, name, &file.content, object, tileset, &why)
                                : !file.content.failed || sward_reply_fail(&file, "", &why);
    sward_buffer_destroy(&file.content);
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

void sward_tiled_take_property(const char *name, const char *value,
                               sward_tiled_solidity *solidity) {
    if (!sward_names_solidity(name))
        return;
    if (!strcmp(value, "true") || !strcmp(value, "True") || !strcmp(value, "1") ||
        !strcmp(value, "yes"))
        *solidity = SWARD_TILED_SOLID;
    else if (*solidity == SWARD_TILED_UNSAID &&
             (!strcmp(value, "false") || !strcmp(value, "False")))
        *solidity = SWARD_TILED_NOT_SOLID;
}

void sward_tiled_take_words(const char *const words[4], sward_tiled_tileset *tileset) {
    const char *alignment = words[0];
    if (alignment[0] && strcmp(alignment, "unspecified") != 0)
        tileset->anchor = (sward_point){strstr(alignment, "left")    ? 0
                                        : strstr(alignment, "right") ? 1
                                                                     : 0.5,
                                        strstr(alignment, "top")      ? 0
                                        : strstr(alignment, "bottom") ? 1
                                                                      : 0.5};
    tileset->fits_grid = !strcmp(words[1], "grid");
    tileset->keeps_aspect = !strcmp(words[2], "preserve-aspect-fit");
    tileset->has_clear_colour = words[3][0];
    tileset->clear_colour = (uint32_t)strtoul(words[3] + (words[3][0] == '#'), NULL, 16) & 0xffffff;
}

bool sward_tiled_take_tileset(sward_tiled_map *map, const char *file, double first_gid,
                              sward_tiled_object *object, sward_error *error) {
    const uint32_t number = object->gid & SWARD_TILED_NUMBER;
    if (object->kind != SWARD_TILED_TILE || !file[0] || !(first_gid >= 0 && first_gid <= number))
        return true;
    object->gid -= (uint32_t)first_gid;
    return sward_tiled_add_tileset(map, 0, file, 0, &object->tileset, error);
}

bool sward_tiled_place_fault(const sward_tiled_map *map, uint32_t source, sward_error *error) {
    if (error && !error->place[0])
        map->blame(map->tree, source, error);
    return false;
}

void sward_tiled_map_destroy(sward_tiled_map *map) {
    for (size_t i = 0; i < map->layers.count; i++)
        sward_free(map->layers.items[i].fault);
    for (size_t i = 0; i < map->tilesets.count; i++) {
        sward_lookup_destroy(&map->tilesets.items[i]->tiles);
        sward_free(map->tilesets.items[i]);
    }
    for (size_t i = 0; i < map->tiles.count; i++) {
        sward_rings_destroy(&map->tiles.items[i]->outline);
        sward_free(map->tiles.items[i]);
    }
    for (size_t i = 0; i < map->pictures.count; i++)
        sward_free(map->pictures.items[i].alpha);
    void *const arrays[] = {
        map->layers.items,      map->objects.items,          map->points.items,
        map->runs.items,        (void *)map->tilesets.items, (void *)map->tiles.items,
        map->tile_shapes.items, map->templates.items,        map->pictures.items};
    for (size_t i = 0; i < SWARD_COUNT(arrays); i++)
        sward_free(arrays[i]);
    sward_lookup_destroy(&map->no_tileset.tiles);
    sward_lookup_destroy(&map->gids);
    sward_lookup_destroy(&map->template_names);
    sward_lookup_destroy(&map->picture_names);
    sward_pool_destroy(&map->strings);
    *map = (sward_tiled_map){0};
}
