/* The part of skin.h that shows textures as a GPU format would keep them. */
#include <string.h>

#include "io/threads.h"

#include "lib/texture/encode.h"
#include "scenes/skin.h"

enum { ALPHA = 3, KIB = 1024 };

static bool round_trip(const sward_image *image, const sward_encode_options *how, sward_image *seen,
                       size_t *bytes) {
    sward_texture stored;
    const bool made = sward_texture_encode(image, 1, how, &stored, NULL, NULL) &&
                      sward_texture_decode(&stored, 0, 0, seen, NULL);
    *bytes += made ? sward_texture_bytes(&stored) : 0;
    sward_texture_destroy(&stored);
    return made;
}

static bool has_holes(const sward_image *image) {
    for (size_t at = ALPHA; at < sward_image_bytes(image); at += 4)
        if (image->pixels[at] < UINT8_MAX)
            return true;
    return false;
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

static bool preview_level(sward_image *level, const sward_mip_options *options, skin_style style) {
    const bool has_coverage = options->is_blended || options->is_cut_out;
    const sward_encode_options how = {.format = style.format,
                                      .wrap = {!options->clamp_columns, !options->clamp_rows},
                                      .effort = {style.is_best, .jobs = threads_jobs()}};
    sward_image source = *level;
    sward_image seen = {0};
    source.pixels = sward_alloc_copy(level->pixels, sward_image_bytes(level), 1);
    if (source.pixels && options->is_blended)
        sward_image_unpremultiply(&source);
    if (source.pixels && !has_coverage)
        sward_image_make_opaque(&source);
    const bool made = source.pixels && round_trip(&source, &how, &seen, &style.tally->bytes);
    if (made)
        take_texels(&seen, has_coverage, level);
    if (made && options->is_blended)
        sward_image_premultiply(level);
    style.tally->plain_bytes += sward_image_bytes(level);
    sward_image_destroy(&source);
    sward_image_destroy(&seen);
    return made;
}

bool skin_preview(sward_image *levels, int32_t count, const sward_mip_options *options,
                  skin_style style) {
    if (!style.tally || style.pattern != SKIN_PLAIN)
        return true;
    const bool had_holes = (options->is_blended || options->is_cut_out) && has_holes(levels);
    for (int32_t i = 0; i < count; i++)
        if (!preview_level(&levels[i], options, style))
            return false;
    style.tally->count++;
    style.tally->loses_alpha |= had_holes && !has_holes(levels);
    return true;
}

void skin_report_preview(stage *s) {
    const preview_tally t = s->previewed;
    const setting *format = &s->settings.items[SET_TEXTURE_PREVIEW];
    s->previewed = (preview_tally){0};
    if (t.count)
        stage_tell(s, false,
                   "As %s, %zu %s %zu bytes instead of %zu, which saves %.0f KiB (%.0f%%)%s",
                   setting_format(format, setting_get(format)).text, t.count,
                   t.count == 1 ? "texture takes" : "textures take", t.bytes, t.plain_bytes,
                   ((double)t.plain_bytes - (double)t.bytes) / KIB,
                   100 - 100 * (double)t.bytes / (double)t.plain_bytes,
                   t.loses_alpha ? ". It has no alpha, so what was clear is solid" : "");
}
