/* The .astc that Arm's astcenc writes: a signature, the three sides of a block in a byte each, the
 * image's in three bytes each, and one level. It states neither a colour space nor an orientation.
 */
#include "lib/base/fail.h"
#include "lib/formats/image/texture_source.h"

enum { SIGNATURE_BYTES = 4 };

static uint32_t read_side(sward_cursor *cursor) {
    const uint32_t low = sward_cursor_u16(cursor);
    return low | (uint32_t)sward_cursor_u8(cursor) << 16;
}

static bool take_format(const sward_texture_source *source, const uint8_t block[3],
                        sward_texture *texture) {
    if (block[2] > 1) {
        sward_source_refuse_codec(source, SIGNATURE_BYTES, 0,
                                  &(sward_foreign_codec){0, 0, "3D ASTC"});
        return false;
    }
    texture->has_alpha = true;
    for (texture->format = SWARD_ASTC_4X4; texture->format <= SWARD_ASTC_12X12; texture->format++) {
        const sward_format_traits *traits = sward_traits_of(texture->format);
        if (traits->block_width == block[0] && traits->block_height == block[1])
            return true;
    }
    return SWARD_FAIL_AT_BYTE(source->error, SIGNATURE_BYTES, "ASTC has no block of %dx%d",
                              block[0], block[1]);
}

bool sward_bare_astc_read(sward_texture_source *source, sward_texture *texture) {
    sward_cursor *cursor = &source->cursor;
    sward_texture_shape shape = {0};
    sward_cursor_bytes(cursor, SIGNATURE_BYTES);
    const uint8_t *block = sward_cursor_bytes(cursor, 3);
    shape.width = read_side(cursor);
    shape.height = read_side(cursor);
    shape.is_volume = read_side(cursor) > 1;
    if (!sward_source_holds(source, 0) || !take_format(source, block, texture) ||
        !sward_source_take_shape(source, shape, texture) ||
        !sward_source_holds(source, sward_texture_bytes(texture)))
        return false;
    if (source->skips_texels)
        return true;
    if (!sward_texture_allocate(texture, source->error))
        return false;
    sward_source_copy(source, texture->format, sward_texture_bytes(texture), texture->levels[0][0]);
    return true;
}
