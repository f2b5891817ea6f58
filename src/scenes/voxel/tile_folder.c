#include "scenes/voxel/tile_folder.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lib/voxel/materials.h"

static bool is_image_name(const char *name) {
    static const char *const extensions[] = {".png", ".jpg", ".jpeg", ".bmp", ".tga", ".gif",
                                             ".psd", ".hdr", ".pic",  ".pnm", ".pgm", ".ppm"};
    for (size_t i = 0; i < SWARD_COUNT(extensions); i++)
        if (path_has_extension(name, extensions[i]))
            return true;
    return false;
}

static tile_map split_name(const char *name, path *stem) {
    static const char *const suffixes[MAP_COUNT] = {"", "_top", "_side", "_height", "_normal"};
    *stem = path_of(name);
    stem->text[path_extension(name) - name] = '\0';
    char *suffix = strrchr(stem->text, '_');
    for (tile_map map = MAP_TOP; suffix && map < MAP_COUNT; map++) {
        if (!strcasecmp(suffix, suffixes[map])) {
            *suffix = '\0';
            return map;
        }
    }
    return MAP_PLAIN;
}

static bool add_file(tile_list *list, const char *folder, const char *name) {
    path stem;
    const tile_map map = split_name(name, &stem);
    size_t at = 0;
    while (at < list->count && strcmp(list->items[at].stem.text, stem.text) != 0)
        at++;
    if (at == list->count && !SWARD_PUSH(*list, (tile_files){.stem = stem}))
        return false;
    const path file = path_join(folder, name);
    path *slot = &list->items[at].maps[map];
    if (slot->text[0])
        notice("%s: not used, since %s is the same map", file.text, slot->text);
    else
        *slot = file;
    return true;
}

static int compare_paths(const void *a, const void *b) {
    const int order = path_compare_naturally(((const path *)a)->text, ((const path *)b)->text);
    return order ? order : strcmp(((const path *)a)->text, ((const path *)b)->text);
}

static int compare_tiles(const void *a, const void *b) {
    return compare_paths(&((const tile_files *)a)->stem, &((const tile_files *)b)->stem);
}

const char *tile_colour_file(const tile_files *tile) {
    for (tile_map map = MAP_PLAIN; map <= MAP_SIDE; map++)
        if (tile->maps[map].text[0])
            return tile->maps[map].text;
    return NULL;
}

static void drop_unused(tile_list *list) {
    size_t kept = 0;
    for (size_t i = 0; i < list->count; i++) {
        const tile_files *tile = &list->items[i];
        const char *colour = tile_colour_file(tile);
        for (tile_map map = MAP_TOP; map < MAP_COUNT; map++) {
            const char *file = tile->maps[map].text;
            if (file[0] && file != colour && (map != MAP_HEIGHT || !colour))
                notice("%s: not used: a material has one colour map, and may have a height map",
                       file);
        }
        if (colour)
            list->items[kept++] = *tile;
    }
    list->count = kept;
}

bool tile_folder_list(const char *folder, tile_list *list, problem *why) {
    *list = (tile_list){0};
    path_list names = {0};
    bool listed = folder_list(folder, &names, why);
    if (names.count)
        qsort(names.items, names.count, sizeof(path), compare_paths);
    for (size_t i = 0; listed && i < names.count; i++)
        if (is_image_name(names.items[i].text))
            listed = add_file(list, folder, names.items[i].text) || PROBLEM_MEMORY(why);
    sward_free(names.items);
    if (!listed)
        return false;
    drop_unused(list);
    if (!list->count || list->count > SWARD_MAX_MATERIALS)
        return PROBLEM(why, "%s: expected images for 1 to %d materials, but found %zu", folder,
                       SWARD_MAX_MATERIALS, list->count);
    qsort(list->items, list->count, sizeof(tile_files), compare_tiles);
    return true;
}
