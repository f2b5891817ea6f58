#include "scenes/skin.h"

#include <string.h>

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

/* Pixel art of an odd size is enlarged further, so that its texels stay nearly even. */
static int32_t texture_size(const stage *s, int32_t size, skin_style style) {
    const int32_t power = sward_power_of_two(size);
    const int32_t wanted = style.is_nearest && power != size && power <= 256 ? 4 * power : power;
    return wanted < stage_texture_limit(s) ? wanted : stage_texture_limit(s);
}

bool skin_load_as(stage *s, const sward_image *image, sward_mip_options options, skin_style style,
                  gfx_sampling sampling, gfx_texture *texture, problem *why) {
    options.width = texture_size(s, image->width, style);
    options.height = texture_size(s, image->height, style);
    sampling.is_nearest = style.is_nearest;
    sward_mips mips;
    if (!skin_build_mips(image, options, style, &mips, why))
        return false;
    gfx_texture_load(texture, mips.levels, mips.count, sampling);
    sward_mips_destroy(&mips);
    return true;
}

bool skin_load(stage *s, const sward_image *image, skin_kind kind, skin_style style,
               gfx_texture *texture, problem *why) {
    const sward_mip_options options = {.clamp_rows = kind != SKIN_TILE,
                                       .is_blended = kind != SKIN_TILE};
    const gfx_sampling sampling = {.clamps_u = kind == SKIN_SPRITE, .clamps_v = kind != SKIN_TILE};
    return skin_load_as(s, image, options, style, sampling, texture, why);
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
