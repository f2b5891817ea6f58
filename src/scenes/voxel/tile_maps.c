#include "scenes/voxel/tile_maps.h"

#include <string.h>

#include "lib/formats/image/image_file.h"
#include "lib/texture/bleed.h"
#include "lib/texture/normal_map.h"

#define RELIEF 0.04F /* from the lowest height to the highest, in widths of the tile */

enum { ALPHA = 3, MIDDLE_HEIGHT = 128 };

static bool reduce(sward_image *image, int32_t size) {
    sward_mips mips;
    if (!sward_mips_build(image, &(sward_mip_options){size, size, .wrap = {true, true}}, &mips,
                          NULL))
        return false;
    const sward_image reduced = mips.levels[0];
    mips.levels[0] = *image;
    *image = reduced;
    sward_mips_destroy(&mips);
    return true;
}

/* An opaque image says nothing of height, and must not stand above every tile that does. */
static void level_if_opaque(sward_image *image) {
    const size_t bytes = sward_image_bytes(image);
    for (size_t at = ALPHA; at < bytes; at += 4)
        if (image->pixels[at] != UINT8_MAX)
            return;
    for (size_t at = ALPHA; at < bytes; at += 4)
        image->pixels[at] = MIDDLE_HEIGHT;
}

static void copy_channel(sward_image *image, size_t from, size_t to, bool inverts) {
    for (size_t at = 0; image->pixels && at < sward_image_bytes(image); at += 4)
        image->pixels[at + to] =
            inverts ? UINT8_MAX - image->pixels[at + from] : image->pixels[at + from];
}

/* Leaves each map plain, whatever its file packed into it or called it. */
static bool unpack(const tile_files *files, tile_maps *maps) {
    sward_image *colour = &maps->images[MAP_COLOUR];
    sward_image *heights = &maps->images[MAP_HEIGHT];
    sward_image *normals = &maps->images[MAP_NORMAL];
    if (files->in_alpha[MAP_COLOUR] == MAP_OTHER)
        sward_image_make_opaque(colour);
    level_if_opaque(colour);
    if (heights->pixels ? !normals->pixels && sward_is_normal_map(heights)
                        : normals->pixels && sward_is_height_map(normals)) {
        const sward_image misnamed = *heights;
        *heights = *normals;
        *normals = misnamed;
        return true;
    }
    if (files->is_inverted[MAP_NORMAL])
        sward_normal_map_flip_green(normals);
    if (files->is_inverted[MAP_HEIGHT])
        copy_channel(heights, 0, 0, true);
    if (heights->pixels || files->in_alpha[MAP_NORMAL] != MAP_HEIGHT)
        return true;
    if (!sward_image_create(normals->width, normals->height, heights, NULL))
        return false;
    memcpy(heights->pixels, normals->pixels, sward_image_bytes(heights));
    copy_channel(heights, ALPHA, 0, false);
    return true;
}

bool tile_maps_decode(const tile_files *files, const sward_buffer contents[TILE_MAPS], bool flips,
                      int32_t largest, tile_maps *maps, problem *why) {
    sward_error error;
    *maps = (tile_maps){0};
    for (size_t map = 0; map < TILE_MAPS; map++) {
        sward_image *image = &maps->images[map];
        if (!files->maps[map].text[0])
            continue;
        const sward_purpose purpose = map == MAP_COLOUR   ? SWARD_FOR_COLOUR
                                      : map == MAP_NORMAL ? SWARD_FOR_NORMALS
                                                          : SWARD_FOR_DATA;
        if (!sward_image_read_for(purpose, contents[map].items, contents[map].count, flips, image,
                                  &error))
            return PROBLEM_IN_FILE(why, files->maps[map].text, &error);
        if (map == MAP_COLOUR)
            maps->art = (sward_art_size){image->width, image->height};
        const int32_t size = image->width > image->height ? image->width : image->height;
        maps->size = size > maps->size ? size : maps->size;
        if (size > largest && !reduce(image, largest))
            return PROBLEM_MEMORY(why);
    }
    return unpack(files, maps) || PROBLEM_MEMORY(why);
}

bool tile_maps_make_checker(tile_maps *maps) {
    tile_maps_destroy(maps);
    if (!sward_image_create_checker(8, 8, &maps->images[MAP_COLOUR]))
        return false;
    maps->size = maps->images[MAP_COLOUR].width;
    maps->art = (sward_art_size){maps->size, maps->size};
    level_if_opaque(&maps->images[MAP_COLOUR]);
    return true;
}

static bool merge_height(const sward_image *height, const sward_mip_options *options,
                         sward_mips *colour) {
    sward_mips heights;
    if (!sward_mips_build(height, options, &heights, NULL))
        return false;
    for (int32_t level = 0; level < colour->count; level++)
        for (size_t at = 0; at < sward_image_bytes(&colour->levels[level]); at += 4)
            colour->levels[level].pixels[at + ALPHA] = heights.levels[level].pixels[at];
    sward_mips_destroy(&heights);
    return true;
}

static bool derive_normals(const sward_image *colour, const sward_mip_options *options,
                           sward_mips *normal) {
    sward_image derived;
    if (!sward_normal_map_from_alpha(colour, RELIEF, &derived, NULL))
        return false;
    const bool built = sward_mips_build(&derived, options, normal, NULL);
    sward_image_destroy(&derived);
    return built;
}

bool tile_maps_build(const tile_maps *maps, int32_t size, texture_style style, sward_mips *colour,
                     sward_mips *normal, problem *why) {
    const sward_mip_options options = {size, size, {true, true}, .is_pixel_art = style.is_nearest};
    const sward_image *heights = &maps->images[MAP_HEIGHT];
    const sward_image *normals = &maps->images[MAP_NORMAL];
    if (!texture_build_mips(&maps->images[MAP_COLOUR], options, style, colour, why))
        return false;
    if (heights->pixels && !merge_height(heights, &options, colour))
        return PROBLEM_MEMORY(why);
    if (!normal)
        return true;
    const bool built = normals->pixels ? sward_mips_build(normals, &options, normal, NULL)
                                       : derive_normals(colour->levels, &options, normal);
    return built || PROBLEM_MEMORY(why);
}

void tile_maps_destroy(tile_maps *maps) {
    for (size_t map = 0; map < TILE_MAPS; map++)
        sward_image_destroy(&maps->images[map]);
}
