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

static bool open_coder(sward_astc_coder *coder, sward_astc_kind kind, const sward_effort *effort,
                       sward_error *error) {
    if (!sward_astc_is_built())
        return SWARD_FAIL(error, "ASTC needs libastcenc, and this build is without it");
    if (!coder->context)
        coder->context = sward_astc_library_linked()->open(kind, effort, error);
    return coder->context != NULL;
}

void sward_astc_coder_destroy(sward_astc_coder *coder) {
    if (coder->context)
        sward_astc_library_linked()->close(coder->context);
    coder->context = NULL;
}

/* A decoder for LDR would paint either kind of block magenta. */
bool sward_astc_check(sward_astc_coder *coder, const uint8_t *data, sward_astc_kind kind,
                      int32_t width, int32_t height, sward_error *error) {
    if (!open_coder(coder, kind, NULL, error))
        return false;
    for (int32_t y = 0; y < height; y += kind.block_height) {
        for (int32_t x = 0; x < width; x += kind.block_width, data += SWARD_ASTC_BLOCK_BYTES) {
            const sward_astc_block block =
                sward_astc_library_linked()->inspect(coder->context, data);
            if (block != SWARD_ASTC_LDR)
                return SWARD_FAIL(error, "the ASTC block at texel %d,%d of %dx%d %s", (int)x,
                                  (int)y, (int)width, (int)height,
                                  block == SWARD_ASTC_HDR ? "is HDR, and only LDR is supported"
                                                          : "is damaged");
        }
    }
    return true;
}

bool sward_astc_decode(sward_astc_coder *coder, const uint8_t *data, sward_astc_kind kind,
                       sward_image *image, sward_error *error) {
    const size_t size = sward_astc_bytes(image->width, image->height, kind);
    return sward_astc_check(coder, data, kind, image->width, image->height, error) &&
           sward_astc_library_linked()->decode(coder->context, data, size, image, error);
}

bool sward_astc_encode(sward_astc_coder *coder, const sward_image *image, sward_astc_kind kind,
                       const sward_effort *effort, uint8_t *data, sward_error *error) {
    const sward_astc_library *library = sward_astc_library_linked();
    if (!open_coder(coder, kind, effort, error))
        return false;
    const int32_t across = (int32_t)blocks_along(image->width, kind.block_width);
    const int32_t rows = (BLOCKS_A_BAND + across - 1) / across * kind.block_height;
    bool encoded = true;
    for (int32_t y = 0; encoded && y < image->height; y += rows) {
        const sward_image band = {sward_image_at(image, 0, y), image->width,
                                  image->height - y < rows ? image->height - y : rows};
        const size_t size = sward_astc_bytes(band.width, band.height, kind);
        encoded = library->encode(coder->context, &band, effort->tasks, data, size, error);
        data += size;
        sward_progress_report(effort->progress, (size_t)y + (size_t)band.height,
                              (size_t)image->height);
    }
    return encoded;
}
