/* Whole images in ASTC. */
#include "lib/base/fail.h"
#include "lib/texture/codec.h"

enum { BLOCK_BYTES = 16 };

static size_t blocks_along(int32_t side, int32_t block_side) {
    return (size_t)((side + block_side - 1) / block_side);
}

size_t sward_astc_bytes(int32_t width, int32_t height, sward_astc_kind kind) {
    return blocks_along(width, kind.block_width) * blocks_along(height, kind.block_height) *
           BLOCK_BYTES;
}

bool sward_astc_is_built(void) {
    return false;
}

bool sward_astc_decode(const uint8_t *data, sward_astc_kind kind, sward_image *image,
                       sward_error *error) {
    (void)data, (void)kind, (void)image;
    return SWARD_FAIL(error, "ASTC needs libastcenc, and this build is without it");
}

bool sward_astc_encode(const sward_image *image, sward_astc_kind kind, const sward_effort *effort,
                       uint8_t *data, sward_error *error) {
    (void)data, (void)kind, (void)image, (void)effort;
    return SWARD_FAIL(error, "ASTC needs libastcenc, and this build is without it");
}
