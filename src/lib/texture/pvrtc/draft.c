#include "lib/texture/pvrtc/draft.h"

#include "lib/base/alloc.h"
#include "lib/texture/bleed.h"

/* An image smaller than the grid is repeated. */
static void copy_texels(const sward_image *image, sward_pvrtc_draft *draft) {
    for (int32_t y = 0; y < draft->grid.rows * PVRTC_BLOCK_HEIGHT; y++) {
        for (int32_t x = 0; x < draft->grid.columns * draft->grid.block_width; x++) {
            const uint8_t *from =
                sward_image_at(image, x & (image->width - 1), y & (image->height - 1));
            const size_t at = sward_pvrtc_texel_index(draft, x, y);
            draft->texels[at] = from[0] | (uint32_t)from[1] << 8 | (uint32_t)from[2] << 16 |
                                (uint32_t)from[3] << 24;
            draft->weights[at] = 0;
        }
    }
}

static bool has_clear_texels(const sward_image *image) {
    for (size_t at = PVRTC_ALPHA; at < sward_image_bytes(image); at += 4)
        if (image->pixels[at] == 0)
            return true;
    return false;
}

static bool copy_bled_texels(const sward_image *image, sward_pvrtc_draft *draft) {
    sward_image bled = *image;
    sward_error ignored;
    bled.pixels = sward_alloc_copy(image->pixels, sward_image_bytes(image), 1);
    const bool is_bled =
        bled.pixels && sward_image_bleed(&bled, (sward_wrap){true, true}, &ignored);
    if (is_bled)
        copy_texels(&bled, draft);
    sward_image_destroy(&bled);
    return is_bled;
}

bool sward_pvrtc_draft_create(const sward_image *image, int32_t bits, sward_pvrtc_draft *draft) {
    const sward_pvrtc_grid grid = sward_pvrtc_grid_of(image->width, image->height, bits);
    const size_t blocks = (size_t)grid.columns * (size_t)grid.rows;
    const size_t texels = blocks * (size_t)grid.block_width * PVRTC_BLOCK_HEIGHT;
    *draft = (sward_pvrtc_draft){
        .grid = grid,
        .seen_width = image->width,
        .seen_height = image->height,
        .texels = sward_alloc_raw(texels, sizeof *draft->texels),
        .weights = sward_alloc_raw(texels, sizeof *draft->weights),
        .blocks = sward_alloc(blocks, sizeof *draft->blocks),
    };
    if (!draft->texels || !draft->weights || !draft->blocks)
        return false;
    if (has_clear_texels(image))
        return copy_bled_texels(image, draft);
    copy_texels(image, draft);
    return true;
}

void sward_pvrtc_draft_destroy(sward_pvrtc_draft *draft) {
    sward_free(draft->texels);
    sward_free(draft->weights);
    sward_free(draft->blocks);
    *draft = (sward_pvrtc_draft){0};
}

static uint32_t code_of(int32_t weight, bool is_punch_through) {
    if (weight == PVRTC_PUNCHED)
        return PVRTC_CLEAR_CODE;
    uint32_t code = 0;
    while (code < 3 && sward_pvrtc_weight(code, is_punch_through) != weight)
        code++;
    return code;
}

static uint32_t with_bit(uint32_t bits, int32_t bit, bool is_set) {
    return (bits & ~(1U << bit)) | (uint32_t)is_set << bit;
}

static uint32_t pack_modulation(const sward_pvrtc_draft *draft, int32_t column, int32_t row) {
    const int32_t width = draft->grid.block_width;
    const sward_pvrtc_mode mode = sward_pvrtc_block_at(draft, column, row)->mode;
    uint32_t bits = 0;
    for (int32_t texel = 0; texel < width * PVRTC_BLOCK_HEIGHT; texel++) {
        const int32_t x = column * width + texel % width;
        const int32_t y = row * PVRTC_BLOCK_HEIGHT + texel / width;
        const int32_t weight = (int32_t)draft->weights[sward_pvrtc_texel_index(draft, x, y)];
        if (width == PVRTC_NARROW)
            bits |= code_of(weight, mode == PVRTC_PUNCH_THROUGH) << 2 * texel;
        else if (mode == PVRTC_PLAIN)
            bits |= (uint32_t)(weight != 0) << texel;
        else if ((x + y) % 2 == 0)
            bits |= code_of(weight, false) << (texel & ~1);
    }
    const bool is_one_way = mode == PVRTC_HORIZONTAL || mode == PVRTC_VERTICAL;
    if (is_one_way || mode == PVRTC_FOUR_WAY)
        bits = with_bit(bits, PVRTC_ONE_WAY_BIT, is_one_way);
    return is_one_way ? with_bit(bits, PVRTC_VERTICAL_BIT, mode == PVRTC_VERTICAL) : bits;
}

void sward_pvrtc_draft_write(const sward_pvrtc_draft *draft, uint8_t *data) {
    for (int32_t row = 0; row < draft->grid.rows; row++) {
        for (int32_t column = 0; column < draft->grid.columns; column++) {
            const sward_pvrtc_draft_block *from = sward_pvrtc_block_at(draft, column, row);
            const sward_pvrtc_block block = {pack_modulation(draft, column, row),
                                             from->mode != PVRTC_PLAIN,
                                             {from->ends[0], from->ends[1]}};
            sward_pvrtc_write(data, draft->grid, column, row, &block);
        }
    }
}
