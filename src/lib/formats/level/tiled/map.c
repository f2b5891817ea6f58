#include "lib/formats/level/tiled/map.h"

#include <stdlib.h>
#include <string.h>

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
