/* TIFF and GeoTIFF, through libtiff: the first image of the file. */
#include "import/codecs.h"

#ifdef SWARD_HAS_TIFF

#include <math.h>
#include <stdio.h>
#include <string.h>
#include <tiffio.h>

#include "lib/base/alloc.h"
#include "lib/base/number.h"
#include "platform/shared_library.h"

enum { PIXEL_SCALE_TAG = 33550, GEO_KEYS_TAG = 34735, NO_DATA_TAG = 42113 };
enum { SPARE_BYTES = 64 << 20 }; /* by which a tile may be larger than the whole image */

typedef struct functions {
    TIFF *(*open)(const char *, const char *, thandle_t, TIFFReadWriteProc, TIFFReadWriteProc,
                  TIFFSeekProc, TIFFCloseProc, TIFFSizeProc, TIFFMapFileProc, TIFFUnmapFileProc);
    void (*close)(TIFF *);
    int (*get)(TIFF *, uint32_t, ...);
    const TIFFField *(*find_field)(TIFF *, uint32_t, TIFFDataType);
    int (*has_count)(const TIFFField *);
    TIFFDataType (*type_of)(const TIFFField *);
    tmsize_t (*read_strip)(TIFF *, uint32_t, void *, tmsize_t);
    tmsize_t (*read_tile)(TIFF *, uint32_t, void *, tmsize_t);
    uint64_t (*offset_of)(TIFF *, uint32_t);
    int (*read_colours)(TIFF *, uint32_t, uint32_t, uint32_t *, int, int);
    TIFFErrorHandler (*on_error)(TIFFErrorHandler);
    TIFFErrorHandler (*on_warning)(TIFFErrorHandler);
} functions;

typedef struct reader {
    functions lib;
    TIFF *file;
    const uint8_t *data;
    size_t size;
    uint64_t at;
    uint16_t bits, format, samples, meaning, orientation;
    bool is_planar, is_tiled;
    uint32_t block[2]; /* the size of a strip or a tile */
} reader;

/* libtiff's handler is the same for all files. */
static _Thread_local char first_complaint[200];

__attribute__((format(printf, 2, 0))) static void
note_complaint(const char *module, const char *format, va_list arguments) {
    (void)module;
    if (!first_complaint[0])
        vsnprintf(first_complaint, sizeof first_complaint, format, arguments);
}

static tmsize_t read_bytes(thandle_t user, void *out, tmsize_t wanted) {
    reader *r = user;
    const uint64_t left = r->at < r->size ? r->size - r->at : 0;
    const size_t count = (size_t)((uint64_t)wanted < left ? (uint64_t)wanted : left);
    if (count)
        memcpy(out, r->data + r->at, count);
    r->at += count;
    return (tmsize_t)count;
}

static toff_t seek(thandle_t user, toff_t offset, int origin) {
    reader *r = user;
    return r->at = offset + (origin == SEEK_SET ? 0 : origin == SEEK_CUR ? r->at : r->size);
}

static toff_t size_of(thandle_t user) {
    return ((reader *)user)->size;
}

static int do_nothing(thandle_t user) {
    (void)user;
    return 0;
}

/* Unless a file is mapped, libtiff copies each strip, and one may be all of it. But only reads tell
 * where a damaged header is, so a small file is not. */
static int map(thandle_t user, void **base, toff_t *size) {
    const reader *r = user;
    memcpy((void *)base, (const void *)&r->data, sizeof *base);
    *size = r->size;
    return r->size > SPARE_BYTES;
}

static bool load(functions *lib, sward_error *error) {
    const library_function all[] = {{"TIFFClientOpen", (void *)&lib->open},
                                    {"TIFFClose", (void *)&lib->close},
                                    {"TIFFGetField", (void *)&lib->get},
                                    {"TIFFFindField", (void *)&lib->find_field},
                                    {"TIFFFieldPassCount", (void *)&lib->has_count},
                                    {"TIFFFieldDataType", (void *)&lib->type_of},
                                    {"TIFFReadEncodedStrip", (void *)&lib->read_strip},
                                    {"TIFFReadEncodedTile", (void *)&lib->read_tile},
                                    {"TIFFGetStrileOffset", (void *)&lib->offset_of},
                                    {"TIFFReadRGBAImageOriented", (void *)&lib->read_colours},
                                    {"TIFFSetErrorHandler", (void *)&lib->on_error},
                                    {"TIFFSetWarningHandler", (void *)&lib->on_warning}};
    return shared_library_load(SWARD_TIFF_FOLDER, SWARD_TIFF_LIBRARY, all, SWARD_COUNT(all),
                               "TIFF needs libtiff", error);
}

static bool fail(const reader *r, sward_error *error) {
    return SWARD_FAIL_AT_BYTE(error, r->at < r->size ? r->at : r->size,
                              "cannot decode the TIFF data: %s",
                              first_complaint[0] ? first_complaint : "it is damaged");
}

static uint16_t short_of(const reader *r, uint32_t tag, uint16_t usual) {
    r->lib.get(r->file, tag, &usual);
    return usual;
}

/* Of a tag that libtiff may know only from this file. Null if it is absent. */
static const void *values_of(const reader *r, uint32_t tag) {
    const TIFFField *field = r->lib.find_field(r->file, tag, TIFF_ANY);
    const void *values = NULL;
    uint32_t count = 1;
    if (!field || (tag == NO_DATA_TAG && r->lib.type_of(field) != TIFF_ASCII))
        return NULL;
    const int found = r->lib.has_count(field) ? r->lib.get(r->file, tag, &count, &values)
                                              : r->lib.get(r->file, tag, &values);
    return found && count ? values : NULL;
}

static void read_survey_tags(const reader *r, sward_raster *raster) {
    const char *text = values_of(r, NO_DATA_TAG);
    double no_data = 0;
    raster->has_no_data =
        text && sward_number_read(&text, text + strlen(text), &no_data) && fabs(no_data) < 1e38;
    raster->no_data = raster->has_no_data ? (float)no_data : 0;
    raster->is_survey =
        raster->channels < 3 && r->bits > 8 &&
        (r->format == SAMPLEFORMAT_INT || (r->format == SAMPLEFORMAT_UINT && r->bits > 16) ||
         values_of(r, GEO_KEYS_TAG) || values_of(r, PIXEL_SCALE_TAG));
}

static float half_to_float(uint16_t half) {
    const int32_t exponent = half >> 10 & 31;
    const float size = exponent == 31 ? NAN
                                      : ldexpf((float)((half & 1023) + (exponent ? 1024 : 0)),
                                               (exponent ? exponent : 1) - 25);
    return half >> 15 ? -size : size;
}

static float float_of(const reader *r, const uint8_t *bytes) {
    union {
        int16_t signed16;
        uint16_t half;
        int32_t signed32;
        uint32_t whole32;
        float single;
        double wide;
    } sample;
    memcpy(&sample, bytes, r->bits / 8);
    if (r->format != SAMPLEFORMAT_IEEEFP)
        return r->bits == 16                   ? (float)sample.signed16
               : r->format == SAMPLEFORMAT_INT ? (float)sample.signed32
                                               : (float)sample.whole32;
    return r->bits == 16              ? half_to_float(sample.half)
           : r->bits == 32            ? sample.single
           : fabs(sample.wide) < 1e38 ? (float)sample.wide
                                      : NAN;
}

/* Whether the file's pixels are just as the raster's. */
static bool is_verbatim(const reader *r, const sward_raster *raster) {
    return r->samples == raster->channels && (!r->is_planar || r->samples == 1) &&
           r->bits == 8 * raster->type &&
           (raster->type != SWARD_FLOATS || r->format == SAMPLEFORMAT_IEEEFP);
}

/* A strip or a tile, of one plane or of all. */
static void place_block(const reader *r, const uint8_t *block, const uint32_t corner[2],
                        int32_t plane, sward_raster *raster) {
    const size_t size = r->bits / 8;
    const size_t pixel_size = size * (r->is_planar ? 1 : r->samples);
    for (size_t y = corner[1]; y - corner[1] < r->block[1] && y < (size_t)raster->height; y++) {
        const size_t row =
            r->orientation == ORIENTATION_BOTLEFT ? (size_t)raster->height - 1 - y : y;
        const uint8_t *from = block + (y - corner[1]) * r->block[0] * pixel_size;
        if (is_verbatim(r, raster)) {
            const size_t left = (size_t)raster->width - corner[0];
            memcpy((uint8_t *)raster->samples +
                       (row * (size_t)raster->width + corner[0]) * pixel_size,
                   from, (left < r->block[0] ? left : r->block[0]) * pixel_size);
            continue;
        }
        for (size_t x = corner[0]; x - corner[0] < r->block[0] && x < (size_t)raster->width;
             x++, from += pixel_size) {
            const size_t to =
                (row * (size_t)raster->width + x) * (size_t)raster->channels + (size_t)plane;
            for (size_t c = 0; c < (r->is_planar ? 1 : (size_t)raster->channels); c++) {
                if (raster->type == SWARD_FLOATS)
                    ((float *)raster->samples)[to + c] = float_of(r, from + c * size);
                else
                    memcpy((uint8_t *)raster->samples + (to + c) * size, from + c * size, size);
            }
        }
    }
}

static bool read_block(reader *r, uint32_t index, void *out, size_t size, sward_error *error) {
    r->at = r->lib.offset_of(r->file, index);
    return (r->is_tiled ? r->lib.read_tile : r->lib.read_strip)(r->file, index, out,
                                                                (tmsize_t)size) > 0 ||
           fail(r, error);
}

static bool read_strips_in_place(reader *r, sward_raster *raster, sward_error *error) {
    const size_t row_size = (size_t)raster->width * (size_t)raster->channels * raster->type;
    bool read = sward_raster_allocate(raster, error);
    for (uint32_t y = 0; read && y < (uint32_t)raster->height; y += r->block[1]) {
        const uint32_t left = (uint32_t)raster->height - y;
        read = read_block(r, y / r->block[1], (uint8_t *)raster->samples + y * row_size,
                          (left < r->block[1] ? left : r->block[1]) * row_size, error);
    }
    return read;
}

static bool read_samples(reader *r, sward_raster *raster, sward_error *error) {
    const size_t pixel_size = (size_t)r->bits / 8 * (r->is_planar ? 1 : r->samples);
    const double block_size = (double)r->block[0] * r->block[1] * (double)pixel_size;
    if (block_size == 0 ||
        block_size > (double)sward_raster_pixels(raster) * 8 * sizeof(float) + SPARE_BYTES)
        return SWARD_FAIL_AT_BYTE(
            error, 0, "the TIFF's strips or tiles are empty, or far larger than its image");
    if (!r->is_tiled && r->orientation != ORIENTATION_BOTLEFT && is_verbatim(r, raster))
        return read_strips_in_place(r, raster, error);
    uint8_t *block = sward_alloc((size_t)block_size, 1);
    bool read = (block || SWARD_FAIL_MEMORY(error)) && sward_raster_allocate(raster, error);
    uint32_t index = 0;
    for (int32_t plane = 0; plane < (r->is_planar ? raster->channels : 1); plane++) {
        for (uint64_t y = 0; read && y < (uint64_t)raster->height; y += r->block[1]) {
            for (uint64_t x = 0; read && x < (uint64_t)raster->width; x += r->block[0]) {
                read = read_block(r, index++, block, (size_t)block_size, error);
                place_block(r, block, (uint32_t[]){(uint32_t)x, (uint32_t)y}, plane, raster);
            }
        }
    }
    sward_free(block);
    return read;
}

/* libtiff makes colours of palettes, CMYK, YCbCr, single bits and the like. */
static bool read_colours(const reader *r, sward_raster *raster, sward_error *error) {
    *raster = (sward_raster){NULL, raster->width, raster->height,
                             4,    SWARD_BYTES,   .is_premultiplied = true};
    if (!sward_image_check_size(raster->width, raster->height, error) ||
        !sward_raster_allocate(raster, error))
        return false;
    if (!r->lib.read_colours(r->file, (uint32_t)raster->width, (uint32_t)raster->height,
                             raster->samples, ORIENTATION_TOPLEFT, 1))
        return fail(r, error);
    for (size_t i = 0; i < sward_raster_pixels(raster); i++) {
        const uint32_t colour = ((uint32_t *)raster->samples)[i];
        for (size_t c = 0; c < 4; c++)
            ((uint8_t *)raster->samples)[4 * i + c] = (uint8_t)(colour >> 8 * c);
    }
    return true;
}

static bool read_image(reader *r, sward_size_check *check, sward_raster *raster,
                       sward_error *error) {
    uint32_t size[2] = {0, 0};
    r->lib.get(r->file, TIFFTAG_IMAGEWIDTH, &size[0]);
    r->lib.get(r->file, TIFFTAG_IMAGELENGTH, &size[1]);
    if (!check(size[0], size[1], error))
        return false;
    r->bits = short_of(r, TIFFTAG_BITSPERSAMPLE, 1);
    r->format = short_of(r, TIFFTAG_SAMPLEFORMAT, SAMPLEFORMAT_UINT);
    r->samples = short_of(r, TIFFTAG_SAMPLESPERPIXEL, 1);
    r->meaning = short_of(r, TIFFTAG_PHOTOMETRIC, PHOTOMETRIC_MINISBLACK);
    r->orientation = short_of(r, TIFFTAG_ORIENTATION, ORIENTATION_TOPLEFT);
    r->is_planar = short_of(r, TIFFTAG_PLANARCONFIG, PLANARCONFIG_CONTIG) == PLANARCONFIG_SEPARATE;
    memcpy(r->block, size, sizeof size);
    r->is_tiled = r->lib.get(r->file, TIFFTAG_TILEWIDTH, &r->block[0]);
    r->lib.get(r->file, r->is_tiled ? TIFFTAG_TILELENGTH : TIFFTAG_ROWSPERSTRIP, &r->block[1]);
    r->block[1] = r->is_tiled || r->block[1] < size[1] ? r->block[1] : size[1];

    uint16_t extra_count = 0;
    const uint16_t *extras = NULL;
    r->lib.get(r->file, TIFFTAG_EXTRASAMPLES, &extra_count, &extras);
    const int32_t colours = r->meaning == PHOTOMETRIC_RGB ? 3 : 1;
    const bool is_float = r->format == SAMPLEFORMAT_IEEEFP;
    const bool is_signed = r->bits == 16 && r->format == SAMPLEFORMAT_INT;
    const bool is_whole = r->bits <= 16 && !is_float && (!is_signed || r->samples == 1);
    *raster = (sward_raster){NULL,
                             (int32_t)size[0],
                             (int32_t)size[1],
                             colours + (r->samples > colours),
                             is_whole ? (sward_sample)(r->bits / 8) : SWARD_FLOATS,
                             .is_premultiplied = extra_count && extras[0] == EXTRASAMPLE_ASSOCALPHA,
                             .is_signed = is_signed && is_whole};
    const bool has_plain_samples = r->bits == 16 || r->bits == 32 || r->bits == (is_float ? 64 : 8);
    if (!has_plain_samples || r->samples < colours ||
        (r->meaning != PHOTOMETRIC_RGB && r->meaning != PHOTOMETRIC_MINISBLACK))
        return read_colours(r, raster, error);
    read_survey_tags(r, raster);
    return read_samples(r, raster, error);
}

bool tiff_read(const void *data, size_t size, sward_size_check *check, sward_raster *raster,
               sward_error *error) {
    reader r = {.data = data, .size = size};
    if (!load(&r.lib, error))
        return false;
    r.lib.on_error(note_complaint);
    r.lib.on_warning(NULL);
    first_complaint[0] = '\0';
    r.file = r.lib.open("", "r", &r, read_bytes, read_bytes, seek, do_nothing, size_of, map, NULL);
    if (!r.file)
        return fail(&r, error);
    const bool read = read_image(&r, check, raster, error);
    r.lib.close(r.file);
    return read;
}

#endif
