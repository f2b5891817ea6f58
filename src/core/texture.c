#include "core/texture.h"

#include <string.h>

#include "lib/base/scalar.h"
#include "lib/texture/bleed.h"
#include "lib/texture/normal_map.h"
#include "lib/texture/pixel_art.h"
#include "lib/texture/texture.h"
#include "platform/threads.h"

enum { CHECKS_DOWN = 4, LOW_LIMIT = 2048, KIB = 1024 };

texture_style texture_style_plain(const context *c) {
    const int32_t limit = c->gfx->caps.max_texture_size;
    return (texture_style){&c->gfx->caps,
                           .limit = settings_are_low(c->settings) && limit > LOW_LIMIT ? LOW_LIMIT
                                                                                       : limit};
}

texture_style texture_style_of(const context *c, preview_tally *tally) {
    const settings *all = c->settings;
    const view_mode view = settings_view(all);
    const int32_t preview = settings_index(all, &SET_TEXTURE_PREVIEW); /* 0 is off */
    texture_style style = texture_style_plain(c);
    style.pattern = view == VIEW_CHECKER ? PATTERN_CHECKER
                    : view == VIEW_MIP   ? PATTERN_LEVELS
                                         : PATTERN_NONE;
    style.is_nearest = settings_index(all, &SET_FILTER) == FILTER_NEAREST;
    style.tally = preview ? tally : NULL;
    style.format = (sward_texture_format)(preview ? preview - 1 : 0);
    style.is_best = preview && setting_is_given(settings_at(all, &SET_ENCODE_QUALITY)) &&
                    settings_index(all, &SET_ENCODE_QUALITY) == ENCODE_BEST;
    return style;
}

uint64_t texture_style_key(const context *c) {
    static const setting_id others[] = {&SET_FILTER, &SET_TEXTURE_PREVIEW, &SET_TEXTURE_FLIP, NULL};
    const texture_style style = texture_style_of(c, NULL);
    const uint64_t key = sward_mix_key((uint64_t)style.limit, 2 * style.pattern + style.is_best);
    return settings_key(c->settings, others, key);
}

/* Previewing */

static bool round_trip(sward_astc_coder *coder, const sward_image *image,
                       const sward_encode_options *how, sward_image *seen, sward_purpose purpose,
                       size_t *bytes) {
    sward_texture stored;
    const bool made = sward_texture_encode_with(coder, image, 1, how, &stored, NULL, NULL) &&
                      sward_texture_decode_with(coder, &stored, 0, 0, 0, seen, NULL);
    if (made)
        sward_texture_adapt(&stored, purpose, seen);
    *bytes += made ? sward_texture_bytes(&stored) : 0;
    sward_texture_destroy(&stored);
    return made;
}

static int32_t nearest(int32_t at, int32_t size, int32_t other_size) {
    return (int32_t)((at + 0.5) * other_size / size);
}

/* The format may have changed the size. */
static void take_texels(const sward_image *seen, bool with_alpha, sward_image *level) {
    for (int32_t y = 0; y < level->height; y++)
        for (int32_t x = 0; x < level->width; x++)
            memcpy(sward_image_at(level, x, y),
                   sward_image_at(seen, nearest(x, level->width, seen->width),
                                  nearest(y, level->height, seen->height)),
                   with_alpha ? 4 : 3);
}

static bool preview_level(sward_astc_coder *coder, sward_image *level,
                          const sward_mip_options *options, sward_purpose purpose,
                          texture_style style) {
    const bool has_coverage = options->is_blended || options->is_cut_out;
    const sward_encode_options how = {.format = style.format,
                                      .wrap = options->wrap,
                                      .is_best = style.is_best,
                                      .tasks = threads_tasks()};
    sward_image source = *level;
    sward_image seen = {0};
    source.pixels = sward_alloc_copy(level->pixels, sward_image_bytes(level), 1);
    if (source.pixels && options->is_blended)
        sward_image_unpremultiply(&source);
    if (source.pixels && !has_coverage)
        sward_image_make_opaque(&source);
    const bool made =
        source.pixels && round_trip(coder, &source, &how, &seen, purpose, &style.tally->bytes);
    if (made)
        take_texels(&seen, has_coverage, level);
    if (made && options->is_blended)
        sward_image_premultiply(level);
    style.tally->plain_bytes += sward_image_bytes(level);
    sward_image_destroy(&source);
    sward_image_destroy(&seen);
    return made;
}

bool texture_preview(sward_image *levels, int32_t count, const sward_mip_options *options,
                     texture_style style) {
    if (!style.tally || style.pattern != PATTERN_NONE)
        return true;
    style.tally->lacks_codec = sward_format_is_astc(style.format) && !sward_astc_is_built();
    if (style.tally->lacks_codec)
        return true;
    const bool had_holes =
        (options->is_blended || options->is_cut_out) && !sward_image_is_opaque(levels);
    const sward_purpose purpose =
        sward_format_is_for_data(style.format) && sward_is_normal_map(levels) ? SWARD_FOR_NORMALS
                                                                              : SWARD_FOR_DATA;
    sward_astc_coder coder = {0};
    bool made = true;
    for (int32_t i = 0; made && i < count; i++)
        made = preview_level(&coder, &levels[i], options, purpose, style);
    sward_astc_coder_destroy(&coder);
    if (!made)
        return false;
    style.tally->count++;
    style.tally->loses_alpha |= had_holes && sward_image_is_opaque(levels);
    return true;
}

void texture_report_preview(workspace *ws, texture_style style) {
    const preview_tally t = style.tally ? *style.tally : (preview_tally){0};
    if (t.lacks_codec)
        workspace_tell(ws, true, "There is no preview as %s: this build is without libastcenc",
                       sward_format_name(style.format));
    if (t.count)
        workspace_tell(ws, false,
                       "As %s, %zu %s %zu bytes instead of %zu, which saves %.0f KiB (%.0f%%)%s",
                       sward_format_name(style.format), t.count,
                       t.count == 1 ? "texture takes" : "textures take", t.bytes, t.plain_bytes,
                       ((double)t.plain_bytes - (double)t.bytes) / KIB,
                       100 - 100 * (double)t.bytes / (double)t.plain_bytes,
                       t.loses_alpha ? ". It has no alpha, so what was clear is solid" : "");
}

/* Staging */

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

bool texture_build_mips(const sward_image *image, sward_mip_options options, texture_style style,
                        sward_mips *mips, problem *why) {
    options.is_pixel_art = style.is_nearest;
    if (!sward_mips_build(image, &options, mips, NULL))
        return PROBLEM_MEMORY(why);
    for (int32_t level = 0; level < mips->count; level++) {
        if (style.pattern == PATTERN_CHECKER)
            paint_checker(&mips->levels[level]);
        else if (style.pattern == PATTERN_LEVELS)
            paint_level(&mips->levels[level], level);
    }
    if (texture_preview(mips->levels, mips->count, &options, style))
        return true;
    sward_mips_destroy(mips);
    return PROBLEM_MEMORY(why);
}

bool texture_stage_as(const sward_image *image, sward_mip_options options, texture_style style,
                      gfx_sampling sampling, gfx_texture *texture, problem *why) {
    const int32_t limit = style.limit;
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
    return texture_build_mips(image, options, style, &mips, why) &&
           (gfx_texture_stage(texture, &mips, sampling) || PROBLEM_MEMORY(why));
}

static gfx_sampling sampling_of(texture_kind kind) {
    return (gfx_sampling){.clamps_u = kind == TEXTURE_SPRITE, .clamps_v = kind != TEXTURE_TILE};
}

bool texture_stage(const sward_image *image, texture_kind kind, texture_style style,
                   gfx_texture *texture, problem *why) {
    const sward_mip_options options = {.wrap = {true, kind == TEXTURE_TILE},
                                       .is_blended = kind != TEXTURE_TILE};
    return texture_stage_as(image, options, style, sampling_of(kind), texture, why);
}

bool texture_stage_crisp(const sward_image *image, texture_kind kind, texture_style style,
                         gfx_texture *texture, problem *why) {
    const int32_t limit = style.limit;
    if (!style.is_nearest || style.pattern != PATTERN_NONE || style.tally || image->width > limit ||
        image->height > limit)
        return true;
    const bool takes_any_size = style.caps->es >= 3;
    const sward_art_size art = {image->width, image->height};
    sward_image level;
    if (!sward_art_enlarge(image, takes_any_size ? art : sward_art_single_size(art, limit), &level,
                           NULL))
        return PROBLEM_MEMORY(why);
    if (kind != TEXTURE_TILE)
        sward_image_premultiply(&level);
    gfx_sampling sampling = sampling_of(kind);
    sampling.is_nearest = true;
    return gfx_texture_stage(texture, &(sward_mips){{level}, 1}, sampling) || PROBLEM_MEMORY(why);
}

/* A GPU paints a bad ASTC block magenta. The top level has been decoded, and so is sound. */
static bool has_sound_mips(const sward_texture *t) {
    sward_astc_coder coder = {0};
    bool is_sound = true;
    for (int32_t level = 1; is_sound && sward_format_is_astc(t->format) && level < t->level_count;
         level++)
        is_sound = sward_astc_check(
            &coder, t->levels[0][level], sward_astc_kind_of(t->format, t->colour_space),
            sward_level_side(t->width, level), sward_level_side(t->height, level), NULL);
    sward_astc_coder_destroy(&coder);
    return is_sound;
}

bool texture_stage_compressed(sward_texture *stored, texture_style style, gfx_sampling sampling,
                              gfx_texture *texture) {
    sampling.is_nearest = style.is_nearest;
    return style.pattern == PATTERN_NONE && !style.tally && stored->width <= style.limit &&
           stored->height <= style.limit && (!style.caps->has_astc || has_sound_mips(stored)) &&
           gfx_texture_stage_compressed(style.caps, texture, stored, sampling);
}
