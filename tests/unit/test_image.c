#include <zlib.h>

#include "lib/formats/image/image_file.h"
#include "lib/texture/atlas.h"
#include "support.h"

static sward_image noise_image(int32_t width, int32_t height, uint32_t seed) {
    sward_image image;
    CHECK(sward_image_create(width, height, &image, NULL));
    for (size_t i = 0; i < sward_image_bytes(&image); i++)
        image.pixels[i] = (uint8_t)(256 * random_share(&seed));
    return image;
}

static void check_only_whole_reads(const sward_buffer *file, const sward_image *wanted) {
    sward_image image;
    CHECK(sward_image_read(file->items, file->count, &image, NULL));
    assert_memory_equal(image.pixels, wanted->pixels, sward_image_bytes(wanted));
    sward_image_destroy(&image);
    for (size_t size = 0; size < file->count; size++) {
        sward_error error;
        CHECK(!sward_image_read(file->items, size, &image, &error) && !image.pixels);
        CHECK_HAS(error.place, "byte ");
    }
}

TEST(every_cut_of_a_png_is_refused) {
    sward_image image = noise_image(9, 7, 1);
    sward_buffer png = {0};
    CHECK(sward_png_write(&image, &png, NULL));
    check_only_whole_reads(&png, &image);
    sward_buffer_destroy(&png);
    sward_image_destroy(&image);
}

static void add_chunk(sward_buffer *png, const char *tag, const void *bytes, uint8_t size) {
    sward_buffer_add(png, (uint8_t[4]){[3] = size}, 4);
    sward_buffer_add(png, tag, 4);
    sward_buffer_add(png, bytes, size);
    sward_buffer_add(png, "sum?", 4);
}

/* Noise, under each filter in turn, in small chunks. A palette makes it more than plain. */
static sward_buffer filtered_png(uint8_t filter_count, bool has_palette) {
    enum { SIDE = 20, CHUNK = 100 };
    uint8_t rows[SIDE][1 + 4 * SIDE];
    uint32_t seed = 3;
    for (size_t y = 0; y < SIDE; y++) {
        rows[y][0] = (uint8_t)(y % filter_count);
        for (size_t i = 1; i < sizeof *rows; i++)
            rows[y][i] = i < SIDE ? 0 : (uint8_t)((y < SIDE / 2 ? 3 : 256) * random_share(&seed));
    }
    uint8_t packed[2 * sizeof rows];
    uLongf size = sizeof packed;
    CHECK(compress(packed, &size, (const Bytef *)rows, sizeof rows) == Z_OK);
    sward_buffer png = {0};
    sward_buffer_text(&png, "\x89PNG\r\n\x1a\n");
    add_chunk(&png, "IHDR", (uint8_t[13]){[3] = SIDE, [7] = SIDE, 8, 6}, 13);
    add_chunk(&png, has_palette ? "PLTE" : "tEXt", "a\0b", 3);
    for (size_t at = 0; at < size; at += CHUNK)
        add_chunk(&png, "IDAT", packed + at, (uint8_t)(size - at < CHUNK ? size - at : CHUNK));
    add_chunk(&png, "IEND", "", 0);
    return png;
}

TEST(a_png_is_read_whole_with_any_filter_and_a_needless_palette) {
    sward_buffer files[] = {filtered_png(5, false), filtered_png(5, true), filtered_png(6, false)};
    sward_image plain;
    sward_image with_palette;
    CHECK(!sward_image_read(files[2].items, files[2].count, &plain, NULL));
    CHECK(sward_image_read(files[0].items, files[0].count, &plain, NULL));
    CHECK(sward_image_read(files[1].items, files[1].count, &with_palette, NULL));
    assert_memory_equal(plain.pixels, with_palette.pixels, sward_image_bytes(&with_palette));
    check_only_whole_reads(&files[0], &with_palette);
    sward_image_destroy(&plain);
    sward_image_destroy(&with_palette);
    for (size_t i = 0; i < SWARD_COUNT(files); i++)
        sward_buffer_destroy(&files[i]);
}

TEST(every_cut_of_a_tga_is_refused) {
    for (uint8_t side = 1; side < 12; side += 5) {
        sward_image image = noise_image(side, side, side);
        sward_buffer tga = {0};
        sward_buffer_add(
            &tga, (uint8_t[18]){[2] = 2, [12] = side, [14] = side, [16] = 32, [17] = 0x28}, 18);
        for (const uint8_t *p = image.pixels; p < image.pixels + sward_image_bytes(&image); p += 4)
            sward_buffer_add(&tga, (uint8_t[4]){p[2], p[1], p[0], p[3]}, 4);
        check_only_whole_reads(&tga, &image);
        sward_buffer_destroy(&tga);
        sward_image_destroy(&image);
    }
}

TEST(pgm_is_big_endian_and_scaled_to_its_maximum) {
    static const char deep[] = "P5 2 1 65535\n\x12\x34\xff\xfe";
    static const char plain[] = "P2\n# ten steps\n2 1 10\n10 2\n";
    sward_raster grey;
    CHECK(sward_raster_read(deep, sizeof deep - 1, false, &grey, NULL));
    CHECK(sward_raster_at(&grey, 0, 0) == 0x1234 && sward_raster_at(&grey, 1, 0) == 0xfffe);
    sward_raster_destroy(&grey);
    CHECK(!sward_raster_read(deep, sizeof deep - 2, false, &grey, NULL));
    CHECK(sward_raster_read(plain, sizeof plain - 1, false, &grey, NULL));
    CHECK(sward_raster_at(&grey, 0, 0) == 65535 && sward_raster_at(&grey, 1, 0) == 13107);
    sward_raster_destroy(&grey);
}

TEST(a_huge_header_is_refused_before_allocating) {
    const uint8_t tga[18] = {[2] = 2, [13] = 0x70, [15] = 0x70, [16] = 24};
    sward_image image;
    sward_error error;
    CHECK(!sward_image_read(tga, sizeof tga, &image, &error));
    CHECK_HAS(error.cause, "28672x28672");
}

TEST(clear_texels_lend_no_colour_to_mips) {
    sward_image image = noise_image(30, 10, 2);
    for (size_t at = 0; at < sward_image_bytes(&image); at += 4)
        memcpy(image.pixels + at, image.pixels[at] < 128 ? "\xff\x00\xff\x00" : "\x00\xff\x00\xff",
               4);
    sward_mips mips;
    CHECK(sward_mips_build(&image, &(sward_mip_options){32, 16, {true, false}, .is_blended = true},
                           &mips, NULL));
    assert_int_equal(mips.count, 6);
    for (const sward_image *level = mips.levels; level < mips.levels + mips.count; level++)
        for (size_t at = 0; at < sward_image_bytes(level); at += 4)
            CHECK(level->pixels[at] == 0 && level->pixels[at + 1] == level->pixels[at + 3]);
    sward_mips_destroy(&mips);
    sward_image_destroy(&image);
}

TEST(an_atlas_holds_what_fits_and_no_more) {
    sward_atlas_layout layout;
    CHECK(sward_atlas_plan(35, 256, 2048, &layout) && !sward_atlas_plan(36, 256, 2048, &layout));
    CHECK(sward_atlas_plan(16, 256, 16384, &layout) && layout.width == 2048 &&
          layout.probe_step == 31);
}

TEST(no_level_of_an_atlas_overlaps_another) {
    for (int32_t size = 2; size <= 64; size *= 2) {
        sward_image tile = noise_image(size, size, 0);
        memset(tile.pixels, 1, sward_image_bytes(&tile));
        sward_mips mips;
        sward_atlas atlas;
        CHECK(sward_atlas_create(19, size, 2048, &atlas, NULL));
        CHECK(sward_mips_build(&tile, &(sward_mip_options){.width = size, .height = size}, &mips,
                               NULL));
        int32_t wanted = 0;
        for (int32_t i = 0; i < 19; i++) {
            CHECK(sward_atlas_set_tile(&atlas, i, &mips, NULL));
            for (int32_t side = size; side > 0; side /= 2)
                wanted += (side + 2) * (side + 2);
        }
        for (size_t at = 0; at < sward_image_bytes(&atlas.image); at += 4)
            wanted -= atlas.image.pixels[at];
        assert_int_equal(wanted, 0);
        sward_mips_destroy(&mips);
        sward_atlas_destroy(&atlas);
        sward_image_destroy(&tile);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cut_of_a_png_is_refused),
        cmocka_unit_test(a_png_is_read_whole_with_any_filter_and_a_needless_palette),
        cmocka_unit_test(every_cut_of_a_tga_is_refused),
        cmocka_unit_test(pgm_is_big_endian_and_scaled_to_its_maximum),
        cmocka_unit_test(a_huge_header_is_refused_before_allocating),
        cmocka_unit_test(clear_texels_lend_no_colour_to_mips),
        cmocka_unit_test(an_atlas_holds_what_fits_and_no_more),
        cmocka_unit_test(no_level_of_an_atlas_overlaps_another)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
