#include "core/godot_export.h"

#include <stdio.h>

#include "lib/formats/godot/stex.h"

#define TEXTURE_EXTENSION ".stex"

static side_file *file_for(export_job *e, const sward_model_image *image) {
    for (side_file *each = e->side_files; each; each = each->next) {
        if (&each->content != image->png)
            continue;
        const size_t stem = (size_t)(path_extension(each->name) - each->name);
        snprintf(each->name + stem, sizeof each->name - stem, TEXTURE_EXTENSION);
        return each;
    }
    return export_add(e, image->name, TEXTURE_EXTENSION);
}

static bool add_texture(export_job *e, const sward_map *map, sward_error *error) {
    const sward_model_image *image = &e->mesh.images.items[map->image];
    side_file *file = file_for(e, image);
    if (!file)
        return SWARD_FAIL_MEMORY(error);
    sward_buffer stex = {0};
    const bool written = sward_stex_write_map(image, map, &stex, error);
    sward_buffer_destroy(&file->content);
    file->content = stex;
    e->image_names[map->image] = file->name;
    return written;
}

bool export_add_godot_textures(export_job *e, sward_error *error) {
    const sward_model *mesh = &e->mesh;
    e->image_names = (const char **)sward_alloc(mesh->images.count, sizeof *e->image_names);
    if (!e->image_names)
        return SWARD_FAIL_MEMORY(error);
    for (size_t i = 0; i < mesh->materials.count * SWARD_MAPS; i++) {
        const sward_map *map = &mesh->materials.items[i / SWARD_MAPS].maps[i % SWARD_MAPS];
        if (map->image != SWARD_NONE && !e->image_names[map->image] && !add_texture(e, map, error))
            return false;
    }
    return true;
}
