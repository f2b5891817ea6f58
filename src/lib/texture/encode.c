/* From images to a texture in any format. */
#include <math.h>

#include "lib/base/fail.h"
#include "lib/base/limits.h"
#include "lib/base/public.h"
#include "lib/texture/bleed.h"
#include "lib/texture/codec.h"
#include "lib/texture/resample.h"
#include "lib/texture/texels.h"

enum { ALPHA = 3 };

typedef struct encoding {
    const sward_encode_options *options;
    sward_progress progress; /* the caller's */
    sward_astc_coder *coder;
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
                           .is_bottom_up = options->is_bottom_up,
                           .layer_count = options->layer_count,
                           .colour_space = options->colour_space,
                           .is_right_to_left = options->is_right_to_left};
}

static bool fit_level(const encoding *e, int32_t level, sward_resampled *subject) {
    const sward_resize_options how = {
        .width = sward_level_side(e->texture->width, level),
        .height = sward_level_side(e->texture->height, level),
        .wrap = e->texture->face_count == 1 ? e->options->wrap : (sward_wrap){false, false},
        .is_data = e->options->is_data || e->texture->colour_space == SWARD_SPACE_LINEAR ||
                   (sward_format_is_for_data(e->texture->format) &&
                    e->texture->colour_space != SWARD_SPACE_SRGB)};
    return (subject->image.width == how.width && subject->image.height == how.height) ||
           sward_resample(subject, &how, e->error);
}

static void report_within_level(void *user, size_t done, size_t total) {
    const encoding *e = user;
    const double share = total ? (double)done / (double)total : 0;
    sward_progress_report(e->progress, e->bytes_done + (size_t)(share * (double)e->bytes_under_way),
                          e->bytes_in_all);
}

static bool encode_texels(sward_astc_coder *coder, const sward_texture *texture,
                          const sward_image *image, const sward_effort *effort, uint8_t *data,
                          sward_error *error) {
    const sward_texture_format format = texture->format;
    switch (sward_traits_of(format)->family) {
    case SWARD_FAMILY_PLAIN:
        sward_texels_pack(image, format, data);
        return true;
    case SWARD_FAMILY_PVRTC:
        return sward_pvrtc_encode(image, sward_pvrtc_bits_of(format), effort, data) ||
               SWARD_FAIL_MEMORY(error);
    case SWARD_FAMILY_ASTC:
        return sward_astc_encode(coder, image, sward_astc_kind_of(format, texture->colour_space),
                                 effort, data, error);
    default:
        sward_etc_encode(image, sward_etc_kind_of(format), effort, data);
        return true;
    }
}

static bool encode_level(encoding *e, const sward_image *image, uint8_t *data) {
    const sward_texture_format format = e->texture->format;
    const sward_effort effort = {
        e->options->is_best, e->options->tasks, {report_within_level, e}, e->options->is_data};
    e->bytes_under_way = sward_format_bytes(format, image->width, image->height);
    if (!encode_texels(e->coder, e->texture, image, &effort, data, e->error))
        return false;
    e->bytes_done += e->bytes_under_way;
    sward_progress_report(e->progress, e->bytes_done, e->bytes_in_all);
    return true;
}

static double premultiplied(const uint8_t *texel, size_t channel) {
    return channel == ALPHA ? texel[ALPHA] : texel[channel] * texel[ALPHA] / (double)UINT8_MAX;
}

/* From upright to the stored order, or back. */
static void turn(const sward_texture *texture, sward_image *image) {
    if (texture->is_bottom_up)
        sward_image_flip(image);
    if (texture->is_right_to_left)
        sward_image_mirror(image);
}

/* `wanted` is in the stored order. */
static bool measure(encoding *e, int32_t layer, int32_t face, const sward_image *wanted) {
    sward_image got;
    if (!sward_texture_decode_with(e->coder, e->texture, layer, face, 0, &got, e->error))
        return false;
    turn(e->texture, &got);
    const size_t channels = sward_format_is_for_data(e->texture->format)
                                ? sward_traits_of(e->texture->format)->colours
                                : 4;
    for (size_t at = 0; at < sward_image_bytes(wanted); at += 4) {
        for (size_t c = 0; c < channels; c++) {
            const double miss =
                premultiplied(wanted->pixels + at, c) - premultiplied(got.pixels + at, c);
            e->squared_error += miss * miss;
        }
    }
    sward_image_destroy(&got);
    return true;
}

static bool encode_face(encoding *e, int32_t layer, int32_t face, const sward_image *source) {
    const sward_texture *texture = e->texture;
    sward_resampled subject = {0};
    sward_image *image = &subject.image;
    if (!sward_image_copy(source, image, e->error))
        return false;
    if (!texture->has_alpha) /* every texel will show, so every one counts in the mips */
        sward_image_make_opaque(image);
    turn(texture, image);
    bool encoded = true;
    for (int32_t level = 0; encoded && level < texture->level_count; level++)
        encoded = fit_level(e, level, &subject) &&
                  encode_level(e, image, sward_texture_at(texture, layer, face, level)) &&
                  (level || !e->is_measured || measure(e, layer, face, image));
    sward_resampled_destroy(&subject);
    return encoded;
}

static bool check_faces(const sward_image *faces, int32_t count, int32_t layers,
                        sward_error *error) {
    if (!faces || (count != 1 && count != SWARD_CUBE_FACES))
        return SWARD_FAIL(error, "a texture is made of one image, or six");
    if (layers < 1 || layers > SWARD_TEXTURE_MAX_LAYERS)
        return SWARD_FAIL(error, "an array has 1 to %d layers", SWARD_TEXTURE_MAX_LAYERS);
    for (int32_t i = 0; i < count * layers; i++) {
        if (!sward_image_check(&faces[i], error))
            return false;
        if (count > 1 && (faces[i].width != faces->width || faces[i].height != faces->width))
            return SWARD_FAIL(error, "a cube's faces are squares of one size");
        if (faces[i].width != faces->width || faces[i].height != faces->height)
            return SWARD_FAIL(error, "an array's layers are of one size");
    }
    return true;
}

SWARD_PUBLIC sward_encode_options sward_encode_defaults(void) {
    return (sward_encode_options){.format = SWARD_ETC1, .has_mips = true, .wrap = {true, true}};
}

bool sward_texture_encode_with(sward_astc_coder *coder, const sward_image *faces,
                               int32_t face_count, const sward_encode_options *options,
                               sward_texture *texture, double *psnr, sward_error *error) {
    const sward_encode_options defaults = sward_encode_defaults();
    options = options ? options : &defaults;
    *texture = (sward_texture){0};
    const int32_t layers = options->layer_count ? options->layer_count : 1;
    if (!check_faces(faces, face_count, layers, error) ||
        !sward_format_check(options->format, error))
        return false;
    const int32_t count = face_count * layers;
    bool has_alpha = false;
    for (int32_t i = 0; i < count && sward_format_holds_alpha(options->format); i++)
        has_alpha = has_alpha || !sward_image_is_opaque(&faces[i]);
    *texture = plan(faces, face_count, options, has_alpha);
    encoding e = {.options = options,
                  .progress = {options->progress, options->user},
                  .coder = coder,
                  .texture = texture,
                  .error = error,
                  .bytes_in_all = sward_texture_bytes(texture),
                  .is_measured = psnr != NULL};
    bool encoded =
        sward_texture_check_shape(texture, error) && sward_texture_allocate(texture, error);
    for (int32_t i = 0; encoded && i < count; i++)
        encoded = encode_face(&e, i / face_count, i % face_count, &faces[i]);
    if (!encoded) {
        sward_texture_destroy(texture);
        return false;
    }
    const double samples = (double)(sward_traits_of(options->format)->colours + has_alpha) * count *
                           texture->width * texture->height;
    if (psnr)
        *psnr = e.squared_error > 0 ? 10 * log10(UINT8_MAX * UINT8_MAX * samples / e.squared_error)
                                    : INFINITY;
    return true;
}

SWARD_PUBLIC bool sward_texture_encode(const sward_image *faces, int32_t face_count,
                                       const sward_encode_options *options, sward_texture *texture,
                                       double *psnr, sward_error *error) {
    sward_astc_coder coder = {0};
    const bool encoded =
        sward_texture_encode_with(&coder, faces, face_count, options, texture, psnr, error);
    sward_astc_coder_destroy(&coder);
    return encoded;
}
