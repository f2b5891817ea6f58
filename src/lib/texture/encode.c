/* From images to a texture in any format. */
#include <math.h>

#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/texture/bleed.h"
#include "lib/texture/codec.h"
#include "lib/texture/resample.h"
#include "lib/texture/texels.h"

enum { ALPHA = 3 };

typedef struct encoding {
    const sward_encode_options *options;
    sward_progress progress; /* the caller's */
    sward_texture *texture;
    sward_error *error;
    size_t bytes_done, bytes_under_way, bytes_in_all; /* the measure of progress */
    bool is_measured;
    double squared_error; /* of the top levels so far, premultiplied */
} encoding;

/* By ratio, so that the side changes by less than the root of 2. */
static int32_t nearest_power_of_two(int32_t side) {
    const int64_t above = sward_power_of_two(side);
    return (int32_t)(2 * (int64_t)side * side < above * above ? above / 2 : above);
}

static sward_texture plan(const sward_image *face, int32_t face_count,
                          const sward_encode_options *options, bool has_alpha) {
    const bool is_pvrtc = sward_format_is_pvrtc(options->format);
    const int32_t width = is_pvrtc ? nearest_power_of_two(face->width) : face->width;
    const int32_t height = is_pvrtc ? nearest_power_of_two(face->height) : face->height;
    return (sward_texture){.format = options->format,
                           .width = width,
                           .height = height,
                           .face_count = face_count,
                           .level_count = options->has_mips ? sward_level_count(width, height) : 1,
                           .has_alpha =
                               is_pvrtc ? has_alpha : sward_format_holds_alpha(options->format),
                           .is_bottom_up = options->is_bottom_up};
}

static bool fit_level(const encoding *e, int32_t level, sward_resampled *subject) {
    const sward_resize_options how = {
        .width = sward_level_side(e->texture->width, level),
        .height = sward_level_side(e->texture->height, level),
        .wrap = e->texture->face_count == 1 ? e->options->wrap : (sward_wrap){false, false},
        .is_data = e->options->is_data};
    return (subject->image.width == how.width && subject->image.height == how.height) ||
           sward_resample(subject, &how, e->error);
}

static void report_within_level(void *user, size_t done, size_t total) {
    const encoding *e = user;
    const double share = total ? (double)done / (double)total : 0;
    sward_progress_report(e->progress, e->bytes_done + (size_t)(share * (double)e->bytes_under_way),
                          e->bytes_in_all);
}

static bool encode_level(encoding *e, const sward_image *image, uint8_t *data) {
    const sward_texture_format format = e->texture->format;
    const sward_effort effort = {
        e->options->is_best, e->options->tasks, {report_within_level, e}, e->options->is_data};
    e->bytes_under_way = sward_format_bytes(format, image->width, image->height);
    if (format == SWARD_ETC1)
        sward_etc1_encode(image, &effort, data);
    else if (!sward_format_is_pvrtc(format))
        sward_texels_pack(image, format, data);
    else if (!sward_pvrtc_encode(image, sward_format_bits(format), &effort, data))
        return SWARD_FAIL_MEMORY(e->error);
    e->bytes_done += e->bytes_under_way;
    sward_progress_report(e->progress, e->bytes_done, e->bytes_in_all);
    return true;
}

static double premultiplied(const uint8_t *texel, size_t channel) {
    return channel == ALPHA ? texel[ALPHA] : texel[channel] * texel[ALPHA] / (double)UINT8_MAX;
}

/* `wanted` has its rows in the stored order. */
static bool measure(encoding *e, int32_t face, const sward_image *wanted) {
    sward_image got;
    if (!sward_texture_decode(e->texture, face, 0, &got, e->error))
        return false;
    if (e->texture->is_bottom_up)
        sward_image_flip(&got);
    for (size_t at = 0; at < sward_image_bytes(wanted); at += 4) {
        for (size_t c = 0; c < 4; c++) {
            const double miss =
                premultiplied(wanted->pixels + at, c) - premultiplied(got.pixels + at, c);
            e->squared_error += miss * miss;
        }
    }
    sward_image_destroy(&got);
    return true;
}

static bool encode_face(encoding *e, int32_t face, const sward_image *source) {
    const sward_texture *texture = e->texture;
    sward_resampled subject = {0};
    sward_image *image = &subject.image;
    if (!sward_image_copy(source, image, e->error))
        return false;
    if (!texture->has_alpha) /* every texel will show, so every one counts in the mips */
        sward_image_make_opaque(image);
    if (texture->is_bottom_up)
        sward_image_flip(image);
    bool encoded = true;
    for (int32_t level = 0; encoded && level < texture->level_count; level++)
        encoded = fit_level(e, level, &subject) &&
                  encode_level(e, image, texture->levels[face][level]) &&
                  (level || !e->is_measured || measure(e, face, image));
    sward_resampled_destroy(&subject);
    return encoded;
}

static bool check_faces(const sward_image *faces, int32_t count, sward_error *error) {
    if (!faces || (count != 1 && count != SWARD_CUBE_FACES))
        return SWARD_FAIL(error, "a texture is made of one image, or six");
    for (int32_t i = 0; i < count; i++) {
        if (!sward_image_check(&faces[i], error))
            return false;
        if (count > 1 && (faces[i].width != faces->width || faces[i].height != faces->width))
            return SWARD_FAIL(error, "a cube's faces are squares of one size");
    }
    return true;
}

SWARD_PUBLIC sward_encode_options sward_encode_defaults(void) {
    return (sward_encode_options){.format = SWARD_ETC1, .has_mips = true, .wrap = {true, true}};
}

SWARD_PUBLIC bool sward_texture_encode(const sward_image *faces, int32_t face_count,
                                       const sward_encode_options *options, sward_texture *texture,
                                       double *psnr, sward_error *error) {
    const sward_encode_options defaults = sward_encode_defaults();
    options = options ? options : &defaults;
    *texture = (sward_texture){0};
    if (!check_faces(faces, face_count, error) || !sward_format_check(options->format, error))
        return false;
    bool has_alpha = false;
    for (int32_t face = 0; face < face_count && sward_format_holds_alpha(options->format); face++)
        has_alpha = has_alpha || !sward_image_is_opaque(&faces[face]);
    *texture = plan(faces, face_count, options, has_alpha);
    encoding e = {.options = options,
                  .progress = {options->progress, options->user},
                  .texture = texture,
                  .error = error,
                  .bytes_in_all = sward_texture_bytes(texture),
                  .is_measured = psnr != NULL};
    bool encoded = sward_texture_allocate(texture, error);
    for (int32_t face = 0; encoded && face < face_count; face++)
        encoded = encode_face(&e, face, &faces[face]);
    if (!encoded) {
        sward_texture_destroy(texture);
        return false;
    }
    const double samples = (has_alpha ? 4.0 : 3.0) * face_count * texture->width * texture->height;
    if (psnr)
        *psnr = e.squared_error > 0 ? 10 * log10(UINT8_MAX * UINT8_MAX * samples / e.squared_error)
                                    : INFINITY;
    return true;
}
