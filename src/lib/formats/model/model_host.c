#include "lib/formats/model/model_host.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

#include "lib/formats/image/image_file.h"
#include "lib/formats/image/texture_file.h"
#include "lib/texture/normal_map.h"

enum { CHECKER_SIDE = 64, CHECK = 8 };

void sward_host_warn(const sward_model_host *host, const char *format, ...) {
    char text[1024];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    if (host->warn)
        host->warn(host->user, text);
}

bool sward_host_read(const sward_model_host *host, const char *name, sward_side_kind kind,
                     sward_side_file *file) {
    *file = (sward_side_file){0};
    return host->read && host->read(host->user, name, kind, file);
}

static uint32_t push(sward_model *model, const char *name, sward_model_image *image) {
    image->name = sward_model_string(model, name);
    return sward_model_add_image(model, image);
}

static uint32_t push_checker(sward_model *model, const char *name) {
    static const uint8_t colours[2][4] = {{214, 64, 190, 255}, {52, 44, 64, 255}};
    sward_model_image image = {.is_missing = true};
    if (sward_image_create(CHECKER_SIDE, CHECKER_SIDE, &image.pixels, NULL))
        for (int32_t y = 0; y < CHECKER_SIDE; y++)
            for (int32_t x = 0; x < CHECKER_SIDE; x++)
                memcpy(sward_image_at(&image.pixels, x, y), colours[(x / CHECK + y / CHECK) % 2],
                       4);
    return push(model, name, &image);
}

static uint32_t push_file(sward_model *model, const sward_model_host *host, const char *name,
                          sward_buffer file, const char *path) {
    sward_model_image image = {.file = file, .sources = {sward_model_string(model, path)}};
    sward_error error;
    if (model->pixel_count > SWARD_MODEL_MAX_PIXELS) {
        sward_error_set(&error, "the model's textures have over %llu pixels",
                        SWARD_MODEL_MAX_PIXELS);
        sward_error_place(&error, "image %zu", model->images.count);
    } else if (file.failed ||
               sward_image_read_unturned(file.items, file.count, host->flips_textures,
                                         &image.pixels, &error)) {
        return push(model, name, &image);
    }
    sward_buffer_destroy(&file);
    if (strstr(error.cause, SWARD_NO_MEMORY))
        return SWARD_NONE;
    sward_host_warn(host, "a checker stands in for the texture '%s': %s: %s",
                    sward_name_of(name).text, error.place, error.cause);
    return push_checker(model, name);
}

uint32_t sward_model_load_image(sward_model *model, const sward_model_host *host,
                                const char *name) {
    const uint32_t known = sward_model_find_image(model, name);
    if (known != SWARD_NONE)
        return known;
    sward_side_file file;
    if (sward_host_read(host, name, SWARD_SIDE_IMAGE, &file))
        return push_file(model, host, name, file.content, file.path);
    sward_host_warn(host, "a checker stands in for the texture '%s', which was not found",
                    sward_name_of(name).text);
    return push_checker(model, name);
}

uint32_t sward_model_embed_image(sward_model *model, const sward_model_host *host, const char *name,
                                 const void *data, size_t size) {
    sward_buffer file = {0};
    sward_buffer_add(&file, data, size);
    return push_file(model, host, name, file, NULL);
}

uint32_t sward_model_take_image(sward_model *model, const char *name, sward_image *pixels) {
    sward_model_image image = {.pixels = *pixels};
    *pixels = (sward_image){0};
    return push(model, name, &image);
}

uint32_t sward_model_take_derived_image(sward_model *model, const char *name, sward_image *pixels,
                                        uint32_t first, uint32_t second) {
    const uint32_t made = sward_model_take_image(model, name, pixels);
    const uint32_t parents[SWARD_IMAGE_SOURCES] = {first, second};
    sward_model_image *all = model->images.items;
    for (size_t i = 0, count = 0; made != SWARD_NONE && i < SWARD_COUNT(parents); i++)
        if (parents[i] != SWARD_NONE && all[parents[i]].sources[0])
            all[made].sources[count++] = all[parents[i]].sources[0];
    return made;
}

void sward_model_adapt_images(sward_model *model) {
    for (size_t i = 0; i < model->materials.count * SWARD_MAPS; i++) {
        const sward_map_kind kind = (sward_map_kind)(i % SWARD_MAPS);
        const uint32_t index = model->materials.items[i / SWARD_MAPS].maps[kind].image;
        const bool is_colour = kind == SWARD_COLOUR_MAP || kind == SWARD_EMISSION_MAP;
        if (index == SWARD_NONE || !(is_colour || kind == SWARD_NORMAL_MAP))
            continue;
        sward_model_image *image = &model->images.items[index];
        image->is_adapted = image->is_adapted ||
                            (image->file.count &&
                             sward_texture_file_adapt(
                                 image->file.items, image->file.count,
                                 is_colour ? SWARD_FOR_COLOUR : SWARD_FOR_NORMALS, &image->pixels));
    }
}

uint32_t sward_model_bump_image(sward_model *model, uint32_t image) {
    const sward_model_image *heights = &model->images.items[image];
    if (!sward_is_height_map(&heights->pixels))
        return image;
    sward_buffer name = {0};
    sward_buffer_format(&name, "%s-normals.png", heights->name);
    uint32_t made = name.failed ? SWARD_NONE : sward_model_find_image(model, name.items);
    if (made == SWARD_NONE && !name.failed) {
        sward_image normals = {0};
        sward_normal_map_from_grey(&heights->pixels, &normals, NULL);
        made = sward_model_take_derived_image(model, name.items, &normals, image, SWARD_NONE);
    }
    sward_buffer_destroy(&name);
    return made;
}
