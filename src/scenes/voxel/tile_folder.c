#include "scenes/voxel/tile_folder.h"

#include <stdlib.h>
#include <string.h>
#include <strings.h>

#include "lib/voxel/materials.h"

enum { DEEPEST = 2 }; /* as in rock_2k/textures/ */

typedef struct found_image {
    path file;
    tile_name name;
    path material; /* its folder and stem, which all the material's files share */
    bool is_used;
} found_image;

typedef SWARD_ARRAY(found_image) image_list;

/* The images of one material. */
typedef struct group {
    found_image *items;
    size_t count;
} group;

static found_image image_of(path file, tile_name name) {
    const path folder = path_folder(file.text);
    return (found_image){
        file, name, name.stem.text[0] ? path_join(folder.text, name.stem.text) : folder, false};
}

static bool add_file(image_list *images, path file) {
    if (path_is_foreign_image(file.text))
        notice("%s: " PATH_FOREIGN_IMAGE, file.text);
    return !path_is_image(file.text) ||
           SWARD_PUSH(*images, image_of(file, tile_name_parse(path_name(file.text))));
}

static bool find_images(stage *s, const char *folder, int32_t depth, image_list *images,
                        problem *why) {
    watcher_add(&s->watcher, folder, stage_tag(PART_TILES));
    path_list names = {0};
    bool found = folder_list(folder, &names, why);
    for (size_t i = 0; found && i < names.count; i++) {
        const path file = path_join(folder, names.items[i].text);
        if (!file_is_folder(file.text))
            found = add_file(images, file) || PROBLEM_MEMORY(why);
        else if (depth < DEEPEST)
            found = find_images(s, file.text, depth + 1, images, why);
    }
    sward_free(names.items);
    return found;
}

static bool share_material(const found_image *a, const found_image *b) {
    return !strcasecmp(a->material.text, b->material.text);
}

/* rock_rough.png is a map of rock if there is a rock, and otherwise a material of its own. */
static void settle_doubt(const image_list *images, found_image *image) {
    for (size_t i = 0; i < images->count; i++)
        if (images->items[i].name.map == MAP_COLOUR && share_material(&images->items[i], image))
            return;
    *image = image_of(image->file, tile_name_parse_bare(path_name(image->file.text)));
}

static bool is_second_choice(const found_image *image) {
    return image->name.is_bare || image->name.is_directx;
}

/* By material, and within one the better of two candidates for a map first. */
static int compare_images(const void *first, const void *second) {
    const found_image *a = first;
    const found_image *b = second;
    const int orders[] = {path_compare_naturally(a->material.text, b->material.text),
                          strcasecmp(a->material.text, b->material.text),
                          is_second_choice(a) - is_second_choice(b)};
    for (size_t i = 0; i < SWARD_COUNT(orders); i++)
        if (orders[i])
            return orders[i];
    return strcmp(a->file.text, b->file.text);
}

static found_image *find(group g, tile_face face, tile_map map) {
    for (size_t i = 0; i < g.count; i++)
        if (g.items[i].name.face == face && g.items[i].name.map == map)
            return &g.items[i];
    return NULL;
}

/* A face borrows the colour that it lacks, and the other maps follow the colour. */
static found_image *choose(group g, tile_face face, tile_map map) {
    const tile_face lenders[] = {face, FACE_ANY, face == FACE_TOP ? FACE_SIDE : FACE_TOP};
    for (size_t i = 0; i < SWARD_COUNT(lenders); i++) {
        found_image *image = find(g, lenders[i], map);
        if (image)
            return image;
        if (find(g, lenders[i], MAP_COLOUR))
            break;
    }
    return find(g, FACE_ANY, MAP_COLOUR) ? NULL : find(g, FACE_ANY, map);
}

static material_files material_of(group g) {
    material_files material = {0};
    tile_name_label(path_name(g.items->material.text), material.name, sizeof material.name);
    for (tile_map map = 0; map < (tile_map)TILE_MAPS; map++) {
        found_image *const chosen[TILE_FACES] = {choose(g, FACE_TOP, map),
                                                 choose(g, FACE_SIDE, map)};
        material.has_own_side |= chosen[FACE_TOP] != chosen[FACE_SIDE];
        for (size_t face = 0; face < TILE_FACES; face++) {
            if (!chosen[face])
                continue;
            chosen[face]->is_used = true;
            material.faces[face].maps[map] = chosen[face]->file;
            material.faces[face].is_directx |= chosen[face]->name.is_directx;
        }
    }
    return material;
}

static const char *why_unused(const found_image *image, bool has_colour) {
    if (image->name.map == MAP_PREVIEW)
        return "it is a preview";
    if (image->name.map == MAP_OTHER)
        return "only colour, height and normal maps are drawn, for a top and a side";
    return has_colour ? "its material has another file for that map"
                      : "its material has no colour map";
}

static bool add_material(material_list *list, group g) {
    const bool has_colour = choose(g, FACE_TOP, MAP_COLOUR) != NULL;
    if (has_colour && !SWARD_PUSH(*list, material_of(g)))
        return false;
    for (size_t i = 0; i < g.count; i++)
        if (!g.items[i].is_used)
            notice("%s: not used: %s", g.items[i].file.text, why_unused(&g.items[i], has_colour));
    return true;
}

static bool group_images(const image_list *images, material_list *list) {
    for (size_t i = 0; i < images->count; i++)
        if (images->items[i].name.is_doubtful)
            settle_doubt(images, &images->items[i]);
    if (images->count)
        qsort(images->items, images->count, sizeof(found_image), compare_images);
    for (size_t first = 0; first < images->count;) {
        group g = {&images->items[first], 1};
        while (first + g.count < images->count && share_material(g.items, &g.items[g.count]))
            g.count++;
        if (!add_material(list, g))
            return false;
        first += g.count;
    }
    return true;
}

bool tile_folder_list(stage *s, const char *folder, material_list *list, problem *why) {
    *list = (material_list){0};
    image_list images = {0};
    const bool listed = find_images(s, folder, 0, &images, why) &&
                        (group_images(&images, list) || PROBLEM_MEMORY(why));
    sward_free(images.items);
    if (listed && (!list->count || list->count > SWARD_MAX_MATERIALS))
        return PROBLEM(why, "%s: expected images for 1 to %d materials, but found %zu", folder,
                       SWARD_MAX_MATERIALS, list->count);
    return listed;
}

path tile_folder_of(const stage *s) {
    return s->inputs.tiles ? path_of(s->inputs.tiles) : path_join(s->assets.text, "tiles");
}
