#include "scenes/voxel/tile_folder.h"

#include <SDL_stdinc.h>
#include <string.h>

#include "import/side_files.h"
#include "lib/voxel/materials.h"
#include "platform/references.h"

enum { DEEPEST = 2 }; /* as in rock_2k/textures/ */

static bool add_file(path_list *images, path file) {
    if (path_is_foreign_image(file.text))
        notice("%s: " PATH_FOREIGN_IMAGE, file.text);
    return !path_is_image(file.text) || SWARD_PUSH(*images, file);
}

static bool find_images(workspace *ws, const char *folder, int32_t depth, path_list *images,
                        problem *why) {
    dependencies_add(&ws->read, folder);
    path_list names = {0};
    bool found = folder_list(folder, &names, why);
    for (size_t i = 0; found && i < names.count; i++) {
        const path file = path_join(folder, names.items[i].text);
        if (!file_is_folder(file.text))
            found = add_file(images, file) || PROBLEM_MEMORY(why);
        else if (depth < DEEPEST)
            found = find_images(ws, file.text, depth + 1, images, why);
    }
    sward_free(names.items);
    return found;
}

bool tile_folder_read(workspace *ws, const char *folder, material_list *list, problem *why) {
    path_list images = {0};
    const bool listed = find_images(ws, folder, 0, &images, why) &&
                        (texture_sets_group(&images, list) || PROBLEM_MEMORY(why));
    sward_free(images.items);
    return listed;
}

/* The materials that a world has stored */

static const char *colour_of(const material_files *material) {
    return material->faces[FACE_TOP].maps[MAP_COLOUR].text;
}

static path find_stored(const scene_look *look, size_t material, folder_index *index) {
    const path name = path_join(look->stored.tiles, look->stored.materials.items[material]);
    return side_file_find(index, look->base.text, name.text);
}

/* Where its tiles have gone, if their folder has. */
static path find_moved_folder(const scene_look *look, folder_index *index) {
    for (size_t i = 0; i < look->stored.materials.count; i++) {
        path found = find_stored(look, i, index);
        if (!found.text[0])
            continue;
        const char *name = look->stored.materials.items[i];
        for (const char *rest = name; (rest = strchr(rest, '/')); rest++)
            found = path_folder(found.text);
        return path_folder(found.text);
    }
    return path_of(NULL);
}

/* Moves it out of `listed`, where it has that file, or with `by_name` only the same name. */
static bool take_listed(material_list *listed, material_files *wanted, bool by_name) {
    for (size_t i = 0; i < listed->count; i++) {
        material_files *each = &listed->items[i];
        if (by_name ? !SDL_strcasecmp(each->name, wanted->name)
                    : file_is_same(colour_of(each), colour_of(wanted))) {
            *wanted = *each;
            memmove(each, each + 1, (--listed->count - i) * sizeof *each);
            return true;
        }
    }
    return false;
}

/* Voxels hold numbers, so a file that has gone or come must not move the others. */
static bool number_as_stored(workspace *ws, const scene_look *look, folder_index *index,
                             material_list *listed, material_list *list) {
    const path folder = tile_folder_of(ws, look);
    bool is_taken[SWARD_MAX_MATERIALS] = {0};
    if (!SWARD_RESERVE(*list, look->stored.materials.count + listed->count))
        return false;
    for (size_t i = 0; i < look->stored.materials.count; i++) {
        const path named = path_join(folder.text, look->stored.materials.items[i]);
        list->items[list->count++] = material_of_image(&named);
        dependencies_add(&ws->read, named.text);
        is_taken[i] = take_listed(listed, &list->items[i], false);
    }
    for (size_t i = 0; i < list->count; i++) {
        const char *name = look->stored.materials.items[i];
        if (is_taken[i])
            continue;
        if (!take_listed(listed, &list->items[i], true)) {
            const path found = find_stored(look, i, index);
            if (!found.text[0])
                continue;
            list->items[i] = material_of_image(&found);
            take_listed(listed, &list->items[i], false);
        }
        if (strcmp(path_name(colour_of(&list->items[i])), path_name(name)) != 0 ||
            file_is_folder(folder.text))
            notice("%s: %s stands in for '%s', which was not found", look->base.text,
                   colour_of(&list->items[i]), name);
    }
    return true;
}

static bool list_stored(workspace *ws, const scene_look *look, material_list *list, problem *why) {
    const path folder = tile_folder_of(ws, look);
    const bool is_there = file_is_folder(folder.text);
    folder_index index = {0};
    material_list listed = {0};
    const path source = is_there ? folder : find_moved_folder(look, &index);
    dependencies_add(&ws->read, folder.text);
    if (!source.text[0]) {
        const path beside = path_folder(look->base.text);
        dependencies_add(&ws->read, beside.text);
    }
    if (!is_there && source.text[0])
        workspace_tell(ws, false, "%s: %s stands in for '%s', which was not found", look->base.text,
                       source.text, look->stored.tiles);
    problem ignored; /* each material that this leaves without a file has its own warning */
    if (source.text[0] && !tile_folder_read(ws, source.text, &listed, &ignored))
        listed.count = 0;
    bool made = number_as_stored(ws, look, &index, &listed, list);
    for (size_t i = 0; made && is_there && i < listed.count && list->count < SWARD_MAX_MATERIALS;
         i++)
        made = SWARD_PUSH(*list, listed.items[i]);
    made = made && (list->count || SWARD_PUSH(*list, material_of_image(&folder)));
    sward_free(listed.items);
    folder_index_destroy(&index);
    return made || PROBLEM_MEMORY(why);
}

/* Adds to the look those that are new in its folder. */
static bool store_names(const material_list *list, const path *folder, sward_look *stored) {
    const path start = path_join(folder->text, "");
    const size_t length = strlen(start.text);
    for (size_t i = stored->materials.count; i < list->count; i++)
        if (!strncmp(colour_of(&list->items[i]), start.text, length) &&
            !sward_look_add_material(stored, colour_of(&list->items[i]) + length))
            return false;
    return true;
}

bool tile_folder_list(workspace *ws, scene_look *look, material_list *list, problem *why) {
    const path folder = tile_folder_of(ws, look);
    *list = (material_list){0};
    if (!(tile_folder_is_worlds(ws, look) ? list_stored(ws, look, list, why)
                                          : tile_folder_read(ws, folder.text, list, why)))
        return false;
    if (!list->count || list->count > SWARD_MAX_MATERIALS)
        return PROBLEM(why, "%s: expected images for 1 to %d materials, but found %zu", folder.text,
                       SWARD_MAX_MATERIALS, list->count);
    if (!tile_folder_is_worlds(ws, look)) {
        const path name = reference_to(look->base.text, folder.text);
        if (!sward_look_set_folder(&look->stored.tiles, tile_folder_given(ws) ? name.text : NULL))
            return PROBLEM_MEMORY(why);
        sward_look_clear_materials(&look->stored);
    }
    return !look->stored.tiles || store_names(list, &folder, &look->stored) || PROBLEM_MEMORY(why);
}

path tile_folder_of(const workspace *ws, const scene_look *look) {
    if (tile_folder_is_worlds(ws, look))
        return reference_path(look->base.text, look->stored.tiles);
    return tile_folder_given(ws) ? path_of(tile_folder_given(ws))
                                 : path_join(ws->assets.text, "tiles");
}

bool tile_source_create(tile_source *source, const scene_look *look, tile_listing *listing) {
    *source = (tile_source){{.base = look->base}, *listing};
    *listing = (tile_listing){0};
    return sward_look_copy_tiles(&look->stored, &source->look.stored);
}

bool tile_source_list(tile_source *source, workspace *ws, problem *why) {
    tile_listing *listing = &source->listing;
    dependencies_merge(&ws->read, &listing->folders);
    return listing->materials.count ||
           tile_folder_list(ws, &source->look, &listing->materials, why);
}

void tile_listing_destroy(tile_listing *listing) {
    sward_free(listing->materials.items);
    dependencies_clear(&listing->folders);
    *listing = (tile_listing){0};
}

void tile_source_destroy(tile_source *source) {
    look_destroy(&source->look);
    tile_listing_destroy(&source->listing);
}
