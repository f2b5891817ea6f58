#include "scenes/model/overrides.h"

#include <string.h>

#include "lib/formats/image/image_file.h"
#include "lib/formats/image/texture_file.h"
#include "lib/formats/model/model_host.h"

/* Unlike a model's own texture, one that the user names is an error if it cannot be read. */
static bool load(sward_model *model, workspace *ws, const char *file, sward_purpose purpose,
                 uint32_t *index, problem *why) {
    sward_buffer content;
    sward_image pixels;
    sward_error error;
    if (!workspace_read(ws, file, &content, why))
        return false;
    const bool read = sward_image_read_for(SWARD_FOR_DATA, content.items, content.count,
                                           settings_flip(&ws->settings), &pixels, &error);
    const bool is_adapted =
        read && sward_texture_file_adapt(content.items, content.count, purpose, &pixels);
    *index = read ? sward_model_take_image(model, path_name(file), &pixels) : SWARD_NONE;
    if (*index != SWARD_NONE) {
        model->images.items[*index].file = content;
        model->images.items[*index].is_adapted = is_adapted;
        return true;
    }
    sward_buffer_destroy(&content);
    return read ? PROBLEM_MEMORY(why) : PROBLEM_IN_FILE(why, file, &error);
}

/* Holes are cut out, and what is half clear is blended. */
static sward_alpha_mode alpha_mode_of(const sward_image *image) {
    size_t clear = 0;
    size_t partial = 0;
    for (size_t at = 3; at < sward_image_bytes(image); at += 4) {
        clear += image->pixels[at] == 0;
        partial += image->pixels[at] > 0 && image->pixels[at] < UINT8_MAX;
    }
    return partial > clear ? SWARD_BLENDED : clear ? SWARD_MASKED : SWARD_OPAQUE;
}

static void set_colour_map(sward_model_material *material, uint32_t image) {
    material->maps[SWARD_COLOUR_MAP].image = image;
    for (size_t c = 0; c < 3; c++)
        material->colour[c] = 1;
}

bool overrides_apply(sward_model *model, workspace *ws, const char *texture, const char *bump,
                     problem *why) {
    uint32_t colours = SWARD_NONE;
    uint32_t normals = SWARD_NONE;
    if ((texture && !load(model, ws, texture, SWARD_FOR_COLOUR, &colours, why)) ||
        (bump && !load(model, ws, bump, SWARD_FOR_NORMALS, &normals, why)))
        return false;
    normals = bump ? sward_model_bump_image(model, normals) : normals;
    if (bump && normals == SWARD_NONE)
        return PROBLEM_MEMORY(why);
    const sward_alpha_mode mode =
        texture ? alpha_mode_of(&model->images.items[colours].pixels) : SWARD_OPAQUE;
    for (size_t i = 0; i < model->materials.count; i++) {
        sward_model_material *material = &model->materials.items[i];
        if (texture)
            set_colour_map(material, colours);
        if (mode != SWARD_OPAQUE && material->alpha_mode == SWARD_OPAQUE) {
            material->alpha_mode = mode;
            material->is_double_sided = true;
        }
        if (bump) {
            material->maps[SWARD_NORMAL_MAP] = material->maps[SWARD_COLOUR_MAP];
            material->maps[SWARD_NORMAL_MAP].image = normals;
        }
    }
    return !(texture || bump) || sward_model_drop_unused_images(model) || PROBLEM_MEMORY(why);
}

bool overrides_load_grid(sward_model *model, workspace *ws, uint32_t *grid, problem *why) {
    const path file = path_join(ws->assets.text, "grid.png");
    bool is_needed = false;
    for (size_t i = 0; i < model->materials.count; i++)
        is_needed |= model->materials.items[i].maps[SWARD_COLOUR_MAP].image == SWARD_NONE;
    *grid = is_needed ? sward_model_find_image(model, path_name(file.text)) : SWARD_NONE;
    return !is_needed || *grid != SWARD_NONE ||
           load(model, ws, file.text, SWARD_FOR_COLOUR, grid, why);
}

void overrides_apply_grid(sward_model *model, uint32_t grid) {
    for (size_t i = 0; grid != SWARD_NONE && i < model->materials.count; i++)
        if (model->materials.items[i].maps[SWARD_COLOUR_MAP].image == SWARD_NONE)
            set_colour_map(&model->materials.items[i], grid);
}
