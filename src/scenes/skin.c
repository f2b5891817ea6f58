#include "scenes/skin.h"

#include <string.h>

#include "lib/base/scalar.h"
#include "lib/texture/pixel_art.h"

enum { CHECKS_DOWN = 4 };

bool skin_style_follow(skin_style *style, stage *s) {
    const view_mode view = stage_view(s);
    const skin_style old = *style;
    style->pattern = view == VIEW_CHECKER ? SKIN_CHECKER
                     : view == VIEW_MIP   ? SKIN_LEVELS
                                          : SKIN_PLAIN;
    style->is_nearest = settings_index(&s->settings, SET_FILTER) == FILTER_NEAREST;
    const int32_t preview = settings_index(&s->settings, SET_TEXTURE_PREVIEW); /* 0 is off */
    style->limit = stage_texture_limit(s);
    style->tally = preview ? &s->previewed : NULL;
    style->format = (sward_format)(preview ? preview - 1 : 0);
    style->is_best = preview && setting_is_given(&s->settings.items[SET_ENCODE_QUALITY]) &&
                     settings_index(&s->settings, SET_ENCODE_QUALITY) == ENCODE_BEST;
    return style->pattern != old.pattern || style->is_nearest != old.is_nearest ||
           style->limit != old.limit || style->tally != old.tally || style->format != old.format ||
           style->is_best != old.is_best;
}

/* Squares that redden along u and green along v, so that a mirrored one shows. */
static void paint_checker(sward_image *image) {
    const int32_t check = image->height / CHECKS_DOWN;
    for (int32_t y = 0; y < image->height; y++) {
        for (int32_t x = 0; x < image->width; x++) {
            const int32_t base = !check ? 110 : (x / check + y / check) % 2 ? 55 : 165;
            const uint8_t rgba[4] = {(uint8_t)(base + 90 * x / image->width),
                                     (uint8_t)(base + 90 * y / image->height), (uint8_t)(base + 45),
                                     UINT8_MAX};
            memcpy(sward_image_at(image, x, y), rgba, sizeof rgba);
        }
    }
}

static void paint_level(sward_image *image, int32_t level) {
    static const uint8_t rainbow[][4] = {
        {230, 60, 50, 255},  {245, 150, 40, 255}, {240, 225, 70, 255}, {80, 190, 80, 255},
        {60, 200, 215, 255}, {60, 100, 225, 255}, {160, 80, 210, 255}, {240, 240, 240, 255}};
    const size_t last = SWARD_COUNT(rainbow) - 1;
    for (size_t at = 0; at < sward_image_bytes(image); at += 4)
        memcpy(image->pixels + at, rainbow[(size_t)level < last ? (size_t)level : last], 4);
}

bool skin_build_mips(const sward_image *image, sward_mip_options options, skin_style style,
                     sward_mips *mips, problem *why) {
    options.is_pixel_art = style.is_nearest;
    if (!sward_mips_build(image, &options, mips, NULL))
        return PROBLEM_MEMORY(why);
    if (style.is_nearest)
        sward_art_sharpen((sward_art_size){image->width, image->height}, mips);
    for (int32_t level = 0; level < mips->count; level++) {
        if (style.pattern == SKIN_CHECKER)
            paint_checker(&mips->levels[level]);
        else if (style.pattern == SKIN_LEVELS)
            paint_level(&mips->levels[level], level);
    }
    if (skin_preview(mips->levels, mips->count, &options, style))
        return true;
    sward_mips_destroy(mips);
    return PROBLEM_MEMORY(why);
}

bool skin_load_as(stage *s, const sward_image *image, sward_mip_options options, skin_style style,
                  gfx_sampling sampling, gfx_texture *texture, problem *why) {
    const int32_t limit = stage_texture_limit(s);
    const sward_art_size art = {image->width, image->height};
    const sward_art_size size =
        style.is_nearest ? sward_art_mipmapped_size(art, limit)
                         : (sward_art_size){sward_clampi(sward_power_of_two(art.width), 1, limit),
                                            sward_clampi(sward_power_of_two(art.height), 1, limit)};
    options.width = size.width;
    options.height = size.height;
    sampling.snaps_level = sward_art_is_odd(art); /* no two levels put its edges in one place */
    sampling.is_nearest = style.is_nearest;
    sward_mips mips;
    if (!skin_build_mips(image, options, style, &mips, why))
        return false;
    gfx_texture_load(texture, mips.levels, mips.count, sampling);
    sward_mips_destroy(&mips);
    return true;
}

static gfx_sampling sampling_of(skin_kind kind) {
    return (gfx_sampling){.clamps_u = kind == SKIN_SPRITE, .clamps_v = kind != SKIN_TILE};
}

bool skin_load(stage *s, const sward_image *image, skin_kind kind, skin_style style,
               gfx_texture *texture, problem *why) {
    const sward_mip_options options = {.clamp_rows = kind != SKIN_TILE,
                                       .is_blended = kind != SKIN_TILE};
    return skin_load_as(s, image, options, style, sampling_of(kind), texture, why);
}

bool skin_load_crisp(const stage *s, const sward_image *image, skin_kind kind, skin_style style,
                     gfx_texture *texture, problem *why) {
    const int32_t limit = stage_texture_limit(s);
    gfx_texture_destroy(texture);
    if (!style.is_nearest || style.pattern != SKIN_PLAIN || style.tally || image->width > limit ||
        image->height > limit)
        return true;
    const bool takes_any_size = s->gfx.caps.es >= 3;
    const sward_art_size art = {image->width, image->height};
    sward_image level;
    if (!sward_art_enlarge(image, takes_any_size ? art : sward_art_single_size(art, limit), &level,
                           NULL))
        return PROBLEM_MEMORY(why);
    if (kind != SKIN_TILE)
        sward_image_premultiply(&level);
    gfx_sampling sampling = sampling_of(kind);
    sampling.is_nearest = true;
    if (takes_any_size)
        gfx_texture_load_any_size(&s->gfx, texture, &level, sampling);
    else
        gfx_texture_load(texture, &level, 1, sampling);
    sward_image_destroy(&level);
    return true;
}

bool skin_load_compressed(const stage *s, const sward_texture *stored, skin_style style,
                          gfx_sampling sampling, gfx_texture *texture) {
    sampling.is_nearest = style.is_nearest;
    return style.pattern == SKIN_PLAIN && !style.tally && stored->width <= stage_texture_limit(s) &&
           stored->height <= stage_texture_limit(s) &&
           gfx_texture_load_compressed(&s->gfx, texture, stored, sampling);
}

bool skin_load_asset(stage *s, stage_part part, const char *name, skin_kind kind,
                     gfx_texture *texture, problem *why) {
    const path file = path_join(s->assets.text, name);
    sward_image image;
    const bool loaded = stage_read_image(s, part, file.text, &image, why) &&
                        skin_load(s, &image, kind, (skin_style){0}, texture, why);
    sward_image_destroy(&image);
    return loaded;
}
