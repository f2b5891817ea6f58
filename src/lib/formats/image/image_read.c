#include <string.h>

#include "lib/base/alloc.h"
#include "lib/base/public.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/image/jpeg_notes.h"
#include "lib/formats/image/pnm.h"
#include "lib/formats/image/texture_file.h"
#include "lib/formats/sniff.h"
#include "stb_decoder.h"

/* stb_image takes the end of a file for endless zeros, so it reads through this, which notices. */
typedef struct source {
    const char *data;
    size_t size, at;
    const char *read_ahead; /* stb's own buffer, which it fills without needing all of it */
    bool is_hdr;            /* whose decoder never gets to the end of a row of zeros */
    bool ran_out;
} source;

static int read_bytes(void *user, char *to, int wanted) {
    source *s = user;
    const size_t count = (size_t)wanted < s->size - s->at ? (size_t)wanted : s->size - s->at;
    if (!s->read_ahead)
        s->read_ahead = to;
    s->ran_out |= to == s->read_ahead ? count == 0 : count < (size_t)wanted;
    if (s->is_hdr && wanted && !count) {
        *to = '\n'; /* ends the header, or is a run of pixels */
        return 1;
    }
    memcpy(to, s->data + s->at, count);
    s->at += count;
    return (int)count;
}

static void skip_bytes(void *user, int count) {
    source *s = user;
    s->at = (size_t)count < s->size - s->at ? s->at + (size_t)count : s->size;
}

static int at_end(void *user) {
    const source *s = user;
    return s->at == s->size;
}

static bool decode_with_stb(source *file, const char *format, sward_stb_request *request,
                            sward_error *error) {
    request->read = read_bytes;
    request->skip = skip_bytes;
    request->at_end = at_end;
    request->user = file;
    file->is_hdr = !strcmp(format, "HDR");
    if (sward_stb_measure(file->data, file->size, request) &&
        !sward_image_check_size(request->width, request->height, error))
        return false;
    const char *failure = sward_stb_decode(request, file->size);
    if (!failure && !file->ran_out)
        return true;
    sward_free(request->pixels);
    if (file->ran_out)
        return SWARD_FAIL_AT_BYTE(error, file->size, "the %s file ends early", format);
    return SWARD_FAIL_AT_BYTE(error, file->at, "cannot decode the %s data before here: %s", format,
                              failure);
}

static bool decode_texture(const void *data, size_t size, bool flips, sward_stb_request *request,
                           sward_error *error) {
    sward_texture texture;
    sward_image image = {0};
    sward_raster deep = {0};
    const bool decoded = sward_texture_read(data, size, flips, &texture, error) &&
                         (request->as_stored && sward_texture_is_deep(&texture)
                              ? sward_texture_decode_deep(&texture, &deep, error)
                              : sward_texture_decode(&texture, 0, 0, &image, error));
    request->is_deep = deep.samples != NULL;
    request->pixels = request->is_deep ? deep.samples : image.pixels;
    request->width = texture.width;
    request->height = texture.height;
    request->channels = request->is_deep ? 1 : 4;
    sward_texture_destroy(&texture);
    return decoded;
}

static bool needs_codec(const void *data, size_t size) {
    const sward_content content = sward_sniff(data, size);
    return !strcmp(content.name, "TIFF") || !strcmp(content.name, "WebP") ||
           !strcmp(content.name, "OpenEXR");
}

static const sward_codec *find_codec(const char *format) {
    const sward_codec *codec = sward_image_codecs();
    while (codec && codec->format && strcmp(codec->format, format) != 0)
        codec++;
    return codec && codec->format ? codec : NULL;
}

static uint64_t big_endian_at(const uint8_t *bytes) {
    return (uint64_t)bytes[0] << 24 | (uint64_t)bytes[1] << 16 | (uint64_t)bytes[2] << 8 | bytes[3];
}

/* stb_image holds a PNG twice packed and twice unpacked. */
static bool suits_png_codec(const uint8_t *data, size_t size) {
    enum { NAME_AT = 12, WIDTH_AT = 16, HEIGHT_AT = 20, END = 24, MOST_FOR_STB = 1 << 22 };
    return size >= END && !memcmp(data, "\x89PNG", 4) && !memcmp(data + NAME_AT, "IHDR", 4) &&
           big_endian_at(data + WIDTH_AT) * big_endian_at(data + HEIGHT_AT) > MOST_FOR_STB &&
           find_codec("PNG");
}

static bool decode_with_codec(const void *data, size_t size, sward_size_check *check,
                              sward_raster *raster, sward_error *error) {
    const char *format = sward_sniff(data, size).name;
    const sward_codec *codec = find_codec(format);
    *raster = (sward_raster){0};
    if (!codec)
        return SWARD_FAIL_AT_BYTE(
            error, 0, "the file is %s, which this build of sward cannot read: save it as a PNG",
            format);
    if (codec->read(data, size, check, raster, error))
        return true;
    sward_raster_destroy(raster);
    return false;
}

static bool decode(const void *data, size_t size, bool flips, sward_size_check *check,
                   sward_stb_request *request, sward_error *error) {
    const sward_content content = sward_sniff(data, size);
    if (content.kind == SWARD_CONTENT_TEXTURE)
        return decode_texture(data, size, flips, request, error);
    if (content.kind != SWARD_CONTENT_IMAGE) {
        sward_refuse_content(
            content,
            "an image (PNG, JPEG, WebP, TIFF, EXR, BMP, TGA, GIF, PSD, HDR, PIC, PNM, PVR or KTX)",
            error);
        return false;
    }
    const char *coding = sward_jpeg_notes_of(data, size).rare_coding;
    if (coding)
        return SWARD_FAIL_AT_BYTE(error, 0, "%s JPEG is not read: save it as a plain JPEG or a PNG",
                                  coding);
    if (!strcmp(content.name, "JPEG") && !sward_jpeg_check(data, size, error))
        return false;
    if (strcmp(content.name, "PNM") != 0)
        return decode_with_stb(&(source){.data = data, .size = size}, content.name, request, error);
    sward_pnm pnm;
    if (!sward_pnm_read(data, size, request->as_stored, check, &pnm, error))
        return false;
    request->is_deep = pnm.is_deep;
    request->channels = pnm.channels;
    request->pixels = pnm.pixels;
    request->width = pnm.width;
    request->height = pnm.height;
    return true;
}

/* Frees the pixels if it fails. */
static bool stand_upright(sward_jpeg_notes notes, sward_stb_request *image, sward_error *error) {
    if (!sward_jpeg_is_turned(notes))
        return true;
    const size_t size = (size_t)image->channels * (image->is_deep ? 2 : 1);
    const size_t width = (size_t)image->width;
    const size_t height = (size_t)image->height;
    uint8_t *turned = notes.lacks_memory ? NULL : sward_alloc_raw(width * height, size);
    const uint8_t *from = image->pixels;
    for (size_t row = 0; turned && row < height; row++) {
        for (size_t column = 0; column < width; column++, from += size) {
            const size_t x = notes.mirrors_x ? width - 1 - column : column;
            const size_t y = notes.mirrors_y ? height - 1 - row : row;
            memcpy(turned + size * (notes.transposes ? x * height + y : y * width + x), from, size);
        }
    }
    sward_free(image->pixels);
    image->pixels = turned;
    image->width = (int32_t)(notes.transposes ? height : width);
    image->height = (int32_t)(notes.transposes ? width : height);
    return turned || SWARD_FAIL_MEMORY(error);
}

static bool read_colours(const void *data, size_t size, bool flips, sward_jpeg_notes notes,
                         sward_image *image, sward_error *error) {
    if (needs_codec(data, size)) {
        sward_raster raster;
        *image = (sward_image){0};
        const bool read = decode_with_codec(data, size, sward_image_check_size, &raster, error) &&
                          sward_raster_to_image(&raster, image, error);
        sward_raster_destroy(&raster);
        return read;
    }
    sward_stb_request request = {.as_stored = false};
    const bool read = decode(data, size, flips, sward_image_check_size, &request, error) &&
                      stand_upright(notes, &request, error);
    *image = read ? (sward_image){request.pixels, request.width, request.height} : (sward_image){0};
    return read;
}

bool sward_image_read_for(sward_purpose purpose, const void *data, size_t size, bool flips,
                          sward_image *image, sward_error *error) {
    if (!read_colours(data, size, flips, sward_jpeg_notes_of(data, size), image, error))
        return false;
    sward_texture_file_adapt(data, size, purpose, image);
    return true;
}

bool sward_image_read_flipped(const void *data, size_t size, bool flips, sward_image *image,
                              sward_error *error) {
    return sward_image_read_for(SWARD_FOR_COLOUR, data, size, flips, image, error);
}

bool sward_image_read_unturned(const void *data, size_t size, bool flips, sward_image *image,
                               sward_error *error) {
    return read_colours(data, size, flips, (sward_jpeg_notes){0}, image, error);
}

bool sward_raster_read_within(const void *data, size_t size, bool flips, sward_size_check *check,
                              sward_raster *raster, sward_error *error) {
    if (needs_codec(data, size) || suits_png_codec(data, size))
        return decode_with_codec(data, size, check, raster, error);
    sward_stb_request request = {.as_stored = true};
    const bool read = decode(data, size, flips, check, &request, error) &&
                      stand_upright(sward_jpeg_notes_of(data, size), &request, error);
    *raster = read ? (sward_raster){request.pixels, request.width, request.height, request.channels,
                                    .type = request.is_deep ? SWARD_SHORTS : SWARD_BYTES}
                   : (sward_raster){0};
    return read;
}

bool sward_raster_read(const void *data, size_t size, bool flips, sward_raster *raster,
                       sward_error *error) {
    return sward_raster_read_within(data, size, flips, sward_image_check_size, raster, error);
}

SWARD_PUBLIC bool sward_image_read(const void *data, size_t size, sward_image *image,
                                   sward_error *error) {
    return sward_image_read_flipped(data, size, false, image, error);
}
