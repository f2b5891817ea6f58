/* Whole images in ASTC, through libastcenc where it is linked. */
#include "lib/base/fail.h"
#include "lib/texture/astc_library.h"

/* Progress is told between bands, which are whole rows of blocks. */
enum { BLOCKS_A_BAND = 2048 };

static size_t blocks_along(int32_t side, int32_t block_side) {
    return (size_t)((side + block_side - 1) / block_side);
}

size_t sward_astc_bytes(int32_t width, int32_t height, sward_astc_kind kind) {
    return blocks_along(width, kind.block_width) * blocks_along(height, kind.block_height) *
           SWARD_ASTC_BLOCK_BYTES;
}

bool sward_astc_is_built(void) {
    return sward_astc_library_linked() != NULL;
}

static struct astcenc_context *open_context(sward_astc_kind kind, const sward_effort *effort,
                                            sward_error *error) {
    if (sward_astc_is_built())
        return sward_astc_library_linked()->open(kind, effort, error);
    sward_error_set(error, "ASTC needs libastcenc, and this build is without it");
    return NULL;
}

/* A decoder for LDR would paint either kind of block magenta. */
static bool check_blocks(struct astcenc_context *context, const uint8_t *data, sward_astc_kind kind,
                         int32_t width, int32_t height, sward_error *error) {
    for (int32_t y = 0; y < height; y += kind.block_height) {
        for (int32_t x = 0; x < width; x += kind.block_width, data += SWARD_ASTC_BLOCK_BYTES) {
            const sward_astc_block block = sward_astc_library_linked()->inspect(context, data);
            if (block != SWARD_ASTC_LDR)
                return SWARD_FAIL(error, "the ASTC block at texel %d,%d of %dx%d %s", (int)x,
                                  (int)y, (int)width, (int)height,
                                  block == SWARD_ASTC_HDR ? "is HDR, and only LDR is supported"
                                                          : "is damaged");
        }
    }
    return true;
}

bool sward_astc_check(const uint8_t *data, sward_astc_kind kind, int32_t width, int32_t height,
                      sward_error *error) {
    struct astcenc_context *context = open_context(kind, NULL, error);
    if (!context)
        return false;
    const bool is_sound = check_blocks(context, data, kind, width, height, error);
    sward_astc_library_linked()->close(context);
    return is_sound;
}

bool sward_astc_decode(const uint8_t *data, sward_astc_kind kind, sward_image *image,
                       sward_error *error) {
    const sward_astc_library *library = sward_astc_library_linked();
    struct astcenc_context *context = open_context(kind, NULL, error);
    if (!context)
        return false;
    const size_t size = sward_astc_bytes(image->width, image->height, kind);
    const bool decoded = check_blocks(context, data, kind, image->width, image->height, error) &&
                         library->decode(context, data, size, image, error);
    library->close(context);
    return decoded;
}

bool sward_astc_encode(const sward_image *image, sward_astc_kind kind, const sward_effort *effort,
                       uint8_t *data, sward_error *error) {
    const sward_astc_library *library = sward_astc_library_linked();
    struct astcenc_context *context = open_context(kind, effort, error);
    if (!context)
        return false;
    const int32_t across = (int32_t)blocks_along(image->width, kind.block_width);
    const int32_t rows = (BLOCKS_A_BAND + across - 1) / across * kind.block_height;
    bool encoded = true;
    for (int32_t y = 0; encoded && y < image->height; y += rows) {
        const sward_image band = {sward_image_at(image, 0, y), image->width,
                                  image->height - y < rows ? image->height - y : rows};
        const size_t size = sward_astc_bytes(band.width, band.height, kind);
        encoded = library->encode(context, &band, effort->tasks, data, size, error);
        data += size;
        sward_progress_report(effort->progress, (size_t)y + (size_t)band.height,
                              (size_t)image->height);
    }
    library->close(context);
    return encoded;
}
