#include "lib/base/look.h"

#include <string.h>

bool sward_look_set_folder(char **folder, const char *name) {
    char *copy = name ? sward_alloc_copy(name, strlen(name) + 1, 1) : NULL;
    if (name && !copy)
        return false;
    sward_free(*folder);
    *folder = copy;
    return true;
}

bool sward_look_add_material(sward_look *look, const char *name) {
    char *copy = sward_alloc_copy(name, strlen(name) + 1, 1);
    if (copy && SWARD_PUSH(look->materials, copy))
        return true;
    sward_free(copy);
    return false;
}

bool sward_look_copy_tiles(const sward_look *from, sward_look *to) {
    sward_look_clear_materials(to);
    bool copied = sward_look_set_folder(&to->tiles, from->tiles);
    for (size_t i = 0; copied && i < from->materials.count; i++)
        copied = sward_look_add_material(to, from->materials.items[i]);
    return copied;
}

void sward_look_clear_materials(sward_look *look) {
    while (look->materials.count)
        sward_free(look->materials.items[--look->materials.count]);
}

void sward_look_destroy(sward_look *look) {
    sward_look_clear_materials(look);
    sward_free(look->materials.items);
    sward_free(look->settings.items);
    sward_free(look->shaders);
    sward_free(look->tiles);
    *look = (sward_look){0};
}

const char *sward_look_find(const sward_look *look, const char *name) {
    for (size_t i = look->settings.count; i-- > 0;)
        if (!strcmp(look->settings.items[i].name, name))
            return look->settings.items[i].value;
    return NULL;
}
