/* A large PNG, through libspng, which unpacks it row by row into its place. */
#include "import/codecs.h"

#ifdef SWARD_HAS_SPNG

#include <spng.h>
#include <string.h>

#include "lib/base/alloc.h"

typedef struct source {
    const uint8_t *data;
    size_t size, at;
} source;

static int read_bytes(spng_ctx *context, void *user, void *out, size_t count) {
    (void)context;
    source *file = user;
    if (count > file->size - file->at)
        return SPNG_IO_EOF;
    memcpy(out, file->data + file->at, count);
    file->at += count;
    return 0;
}

/* libspng gives other reasons when zlib's allocations fail. */
static _Thread_local bool has_run_out;

static void *noted(void *block) {
    has_run_out |= !block;
    return block;
}

static void *allocate(size_t size) {
    return noted(sward_alloc_raw(size, 1));
}

static void *reallocate(void *block, size_t size) {
    return noted(sward_realloc(block, size));
}

static void *allocate_zeroed(size_t count, size_t size) {
    return noted(sward_alloc(count, size));
}

static bool fail(const source *file, int code, sward_error *error) {
    if (has_run_out)
        return SWARD_FAIL_MEMORY(error);
    if (code == SPNG_IO_EOF)
        return SWARD_FAIL_AT_BYTE(error, file->size, "the PNG file ends early");
    return SWARD_FAIL_AT_BYTE(error, file->at, "cannot decode the PNG data before here: %s",
                              spng_strerror(code));
}

/* With the channels that stb_image gives. */
static int choose_format(spng_ctx *context, const struct spng_ihdr *header, sward_raster *raster) {
    const uint8_t kind = header->color_type;
    *raster = (sward_raster){NULL, (int32_t)header->width, (int32_t)header->height,
                             (kind & SPNG_COLOR_TYPE_TRUECOLOR ? 3 : 1) +
                                 (kind & SPNG_COLOR_TYPE_GRAYSCALE_ALPHA ? 1 : 0),
                             .type = header->bit_depth > 8 ? SWARD_SHORTS : SWARD_BYTES};
    if (kind != SPNG_COLOR_TYPE_INDEXED)
        return header->bit_depth < 8 ? SPNG_FMT_G8 : SPNG_FMT_PNG;
    raster->channels += spng_get_trns(context, &(struct spng_trns){0}) == 0;
    return raster->channels == 4 ? SPNG_FMT_RGBA8 : SPNG_FMT_RGB8;
}

static bool decode(spng_ctx *context, source *file, sward_size_check *check, sward_raster *raster,
                   sward_error *error) {
    struct spng_ihdr header;
    spng_set_png_stream(context, read_bytes, file);
    spng_set_crc_action(context, SPNG_CRC_USE, SPNG_CRC_USE); /* as stb_image checks none */
    int code = spng_get_ihdr(context, &header);
    if (code)
        return fail(file, code, error);
    if (!check(header.width, header.height, error))
        return false;
    if ((code = spng_decode_chunks(context)))
        return fail(file, code, error);
    const int format = choose_format(context, &header, raster);
    if (!sward_raster_allocate(raster, error))
        return false;
    code = spng_decode_image(context, raster->samples,
                             sward_raster_pixels(raster) * (size_t)raster->channels * raster->type,
                             format, format == SPNG_FMT_RGBA8 ? SPNG_DECODE_TRNS : 0);
    if (!code)
        code = spng_decode_chunks(context);
    return !code || fail(file, code, error);
}

bool png_read(const void *data, size_t size, sward_size_check *check, sward_raster *raster,
              sward_error *error) {
    struct spng_alloc hooks = {allocate, reallocate, allocate_zeroed, sward_free};
    has_run_out = false;
    spng_ctx *context = spng_ctx_new2(&hooks, 0);
    if (!context)
        return SWARD_FAIL_MEMORY(error);
    const bool read = decode(context, &(source){data, size, 0}, check, raster, error);
    spng_ctx_free(context);
    return read;
}

#endif
