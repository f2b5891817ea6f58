/* sward/texture.h, as a game sees it. */
#include "support.h"
#include "sward/texture.h"

enum { SIDE = 16, LARGE = 256 }; /* a small PVRTC is not worth sharing out */

static uint8_t *texel(const sward_image *image, int32_t x, int32_t y) {
    return image->pixels + 4 * (size_t)(y * image->width + x);
}

static size_t bytes_of(const sward_image *image) {
    return 4 * (size_t)image->width * (size_t)image->height;
}

/* Columns of two colours, each one texel wide. */
static sward_image stripes(int32_t width, int32_t height, const char *even, const char *odd) {
    sward_image image;
    CHECK(sward_image_create(width, height, &image, NULL));
    for (int32_t i = 0; i < width * height; i++)
        memcpy(texel(&image, i, 0), i % width % 2 ? odd : even, 4);
    return image;
}

static sward_image noise(uint32_t seed) {
    sward_image image;
    CHECK(sward_image_create(SIDE, SIDE, &image, NULL));
    for (size_t at = 0; at < bytes_of(&image); at++)
        image.pixels[at] = (uint8_t)(256 * random_share(&seed));
    return image;
}

TEST(light_is_mixed_as_light_when_asked) {
    const double half_light = 255 * (1.055 * pow(0.5, 1 / 2.4) - 0.055);
    sward_image image = stripes(8, 8, "\0\0\0\xff", "\xff\xff\xff\xff");
    sward_mip_options options = sward_mip_defaults();
    for (int32_t is_light = 0; is_light <= 1; is_light++) {
        sward_mips mips;
        options.is_light = is_light;
        CHECK(sward_mips_build(&image, &options, &mips, NULL) && mips.count == 4);
        CHECK_NEAR(mips.levels[3].pixels[0], is_light ? half_light : 127.5, 1);
        sward_mips_destroy(&mips);
    }
    sward_image small;
    CHECK(
        sward_image_resize(&image, &(sward_resize_options){1, 1, .is_data = false}, &small, NULL));
    CHECK_NEAR(small.pixels[0], half_light, 1);
    sward_image_destroy(&small);
    sward_image_destroy(&image);
}

TEST(any_size_goes_to_powers_of_two_and_clear_texels_lend_no_colour) {
    sward_image image = stripes(10, 3, "\xff\0\xff\0", "\0\xff\0\xff");
    sward_mip_options options = sward_mip_defaults();
    options.is_cut_out = true;
    sward_mips mips;
    CHECK(sward_mips_build(&image, &options, &mips, NULL) && mips.count == 5);
    CHECK(sward_image_resize(&image, NULL, &mips.levels[mips.count++], NULL));
    CHECK(mips.levels[0].width == 16 && mips.levels[0].height == 4);
    CHECK(mips.levels[5].width == 16 && mips.levels[5].height == 4);
    for (const sward_image *level = mips.levels; level < mips.levels + mips.count; level++)
        for (size_t at = 0; at < bytes_of(level); at += 4)
            assert_memory_equal(level->pixels + at, "\0\xff\0", 3);
    sward_image_premultiply(&image);
    assert_memory_equal(image.pixels, "\0\0\0\0\0\xff\0\xff", 8);
    sward_mips_destroy(&mips);
    sward_image_destroy(&image);
}

/* With the arithmetic of shaders/lib/atlas.glsl, and nothing but its uniforms. */
static const uint8_t *fetch(const sward_atlas *atlas, int32_t tile, int32_t level, double x,
                            double y) {
    const sward_atlas_uniforms u = atlas->uniforms;
    const double row = floor((tile + 0.5) / u.cells[2]);
    const double above = u.tile[0] - 2 * ldexp(u.tile[0], -level) + 2 * (level - 1);
    const double s = (tile - row * u.cells[2]) * u.cells[0] + (level ? u.tile[0] + 2 : 0) + 1 + x;
    const double t = row * u.cells[1] + (level ? above : 0) + 1 + y;
    return texel(&atlas->image, (int32_t)(s * u.texel[0] * atlas->image.width),
                 (int32_t)(t * u.texel[1] * atlas->image.height));
}

static void check_tile(const sward_atlas *atlas, int32_t tile, const sward_mips *mips) {
    for (int32_t level = 0; level < mips->count; level++) {
        const int32_t side = SIDE >> level;
        for (int32_t y = -1; y <= side; y++)
            for (int32_t x = -1; x <= side; x++)
                assert_memory_equal(
                    fetch(atlas, tile, level, x + 0.5, y + 0.5),
                    texel(&mips->levels[level], (x + side) % side, (y + side) % side), 4);
        CHECK_NEAR(atlas->probe.levels[level].pixels[0] / 255.0 * atlas->uniforms.tile[2], level,
                   1e-5);
    }
}

TEST(the_uniforms_find_every_texel_of_every_tile) {
    enum { TILES = 7 };
    sward_atlas atlas;
    sward_mips mips[TILES];
    CHECK(sward_atlas_create(TILES, SIDE, INT32_MAX, &atlas, NULL));
    for (int32_t i = 0; i < TILES; i++) {
        sward_image image = noise((uint32_t)i + 1);
        CHECK(sward_mips_build(&image, NULL, &mips[i], NULL) &&
              sward_atlas_set_tile(&atlas, i, &mips[i], NULL));
        sward_image_destroy(&image);
    }
    for (int32_t i = 0; i < TILES; i++) {
        check_tile(&atlas, i, &mips[i]);
        sward_mips_destroy(&mips[i]);
    }
    sward_atlas_destroy(&atlas);
}

static void run_backwards(void *user, sward_task *task, void *work, size_t count) {
    *(size_t *)user += count;
    while (count--)
        task(work, count);
}

static void check_file(sward_bytes *file, const sward_texture *wanted) {
    sward_texture read;
    CHECK(sward_texture_read(file->data, file->size, false, &read, NULL));
    CHECK(read.format == wanted->format && read.level_count == wanted->level_count);
    for (int32_t level = 0; level < read.level_count; level++)
        assert_memory_equal(read.levels[0][level], wanted->levels[0][level],
                            sward_texture_level_bytes(wanted, level));
    sward_texture_destroy(&read);
    sward_bytes_destroy(file);
}

TEST(a_codec_gives_the_same_file_through_the_hook_and_states_its_true_loss) {
    sward_image image = stripes(LARGE, LARGE, "\x80\x60\x20\xff", "\x70\x68\x30\xff");
    for (sward_texture_format format = SWARD_PVRTC_4BPP; format <= SWARD_ETC1; format++) {
        sward_encode_options options = sward_encode_defaults();
        sward_texture alone;
        sward_texture shared;
        sward_bytes ktx;
        sward_bytes pvr;
        sward_image seen;
        size_t tasks = 0;
        double psnr = 0;
        options.format = format;
        CHECK(sward_texture_encode(&image, 1, &options, &alone, &psnr, NULL));
        options.tasks = (sward_tasks){run_backwards, &tasks};
        CHECK(sward_texture_encode(&image, 1, &options, &shared, NULL, NULL) && tasks > 0);
        CHECK(sward_texture_write_ktx(&shared, &ktx, NULL) &&
              sward_texture_write_pvr(&shared, &pvr, NULL) &&
              sward_image_read(ktx.data, ktx.size, &seen, NULL));
        double squares = 0;
        for (size_t at = 0; at < bytes_of(&image); at++)
            squares += pow(seen.pixels[at] - image.pixels[at], 2);
        CHECK_NEAR(psnr, 10 * log10(255.0 * 255 * 3 * LARGE * LARGE / squares), 1e-6);
        CHECK(psnr > 25);
        check_file(&ktx, &alone);
        check_file(&pvr, &alone);
        sward_image_destroy(&seen);
        sward_texture_destroy(&alone);
        sward_texture_destroy(&shared);
    }
    sward_image_destroy(&image);
}

TEST(an_array_comes_back_from_ktx_2_and_linear_colours_are_read_as_srgb) {
    const sward_image layers[] = {{(uint8_t[]){55, 0, 255, 55}, 1, 1},
                                  {(uint8_t[]){1, 2, 3, 4}, 1, 1}};
    const sward_encode_options options = {SWARD_RGBA8888, .layer_count = 2,
                                          .colour_space = SWARD_SPACE_LINEAR};
    sward_texture texture;
    sward_bytes file;
    sward_image image;
    CHECK(sward_texture_encode(layers, 1, &options, &texture, NULL, NULL) &&
          sward_texture_write_ktx2(&texture, &file, NULL));
    sward_texture_destroy(&texture);
    CHECK(sward_texture_read(file.data, file.size, false, &texture, NULL));
    CHECK(texture.layer_count == 2 && texture.colour_space == SWARD_SPACE_LINEAR);
    CHECK(!sward_texture_decode_layer(&texture, 2, 0, 0, &image, NULL));
    CHECK(sward_texture_decode_layer(&texture, 1, 0, 0, &image, NULL));
    assert_memory_equal(image.pixels, layers[1].pixels, 4);
    sward_image_destroy(&image);
    CHECK(sward_image_read(file.data, file.size, &image, NULL));
    assert_memory_equal(image.pixels, ((uint8_t[]){128, 0, 255, 55}), 4);
    sward_image_destroy(&image);
    sward_bytes_destroy(&file);
    memcpy(texture.swizzle, "rgbx", 4);
    CHECK(!sward_texture_write_ktx2(&texture, &file, NULL));
    sward_texture_destroy(&texture);
}

#define REFUSED(call, words) (CHECK(!(call)), CHECK_HAS(error.cause, words))

TEST(bad_images_and_options_are_errors) {
    uint8_t pixels[16] = {0};
    const sward_image good = {pixels, 2, 2};
    const sward_image bad[] = {
        {NULL, 2, 2}, {pixels, 0, 2}, {pixels, 2, -1}, {pixels, INT32_MAX, INT32_MAX}};
    sward_error error;
    sward_image image = good;
    sward_mips mips;
    sward_texture texture;
    REFUSED(sward_image_resize(&image, NULL, &image, &error), "in place");
    for (size_t i = 0; i < SWARD_COUNT(bad); i++) {
        REFUSED(sward_image_resize(&bad[i], NULL, &image, &error), "pixels");
        REFUSED(sward_mips_build(&bad[i], NULL, &mips, &error), "pixels");
        REFUSED(sward_texture_encode(&bad[i], 1, NULL, &texture, NULL, &error), "pixels");
        CHECK(!image.pixels && !mips.count && !texture.width);
    }
    REFUSED(sward_image_create(-1, 1, &image, &error), "-1x1");
    REFUSED(sward_image_read(NULL, 0, &image, &error), "empty");
    REFUSED(sward_image_resize(&good, &(sward_resize_options){.width = -4}, &image, &error),
            "-4x2");
    REFUSED(sward_mips_build(&good, &(sward_mip_options){.width = 3}, &mips, &error), "3x2");
    REFUSED(sward_mips_build(&good, &(sward_mip_options){.cutoff = NAN}, &mips, &error), "cutoff");
    REFUSED(sward_texture_encode(&good, 2, NULL, &texture, NULL, &error), "or six");
    const sward_image faces[] = {good, good, good, good, good, {pixels, 1, 1}};
    REFUSED(sward_texture_encode(faces, 6, NULL, &texture, NULL, &error), "one size");
    const sward_encode_options unknown = {.format = SWARD_RGBA16 + 1};
    REFUSED(sward_texture_encode(&good, 1, &unknown, &texture, NULL, &error), "format");
}

TEST(bad_atlases_and_textures_are_errors) {
    uint8_t pixels[16] = {0};
    sward_error error;
    sward_atlas atlas;
    REFUSED(sward_atlas_create(0, 4, 64, &atlas, &error), "needs a tile");
    REFUSED(sward_atlas_create(1, 6, 64, &atlas, &error), "power of two");
    REFUSED(sward_atlas_create(36, 256, 2048, &atlas, &error), "room for 35");
    REFUSED(sward_atlas_create(INT32_MAX, 2, INT32_MAX, &atlas, &error), "room for");
    REFUSED(sward_atlas_create(1, 2, -1, &atlas, &error), "room for 0");
    const sward_mips mips = {{{pixels, 2, 2}, {pixels, 1, 1}}, 2};
    CHECK(sward_atlas_create(1, 4, 64, &atlas, NULL));
    REFUSED(sward_atlas_set_tile(&atlas, 1, &mips, &error), "no tile 1");
    REFUSED(sward_atlas_set_tile(&atlas, 0, &mips, &error), "from 4x4");
    sward_atlas_destroy(&atlas);

    sward_texture texture = {SWARD_RGBA8888, 2, 2, 1, 1, .levels = {{pixels}}};
    sward_image image;
    sward_bytes file;
    REFUSED(sward_texture_decode(&texture, 0, 1, &image, &error), "no level 1");
    CHECK(sward_texture_level_bytes(&texture, 0) == 16 && !sward_texture_level_bytes(&texture, 1));
    texture.level_count = 2;
    REFUSED(sward_texture_write_ktx(&texture, &file, &error), "no bytes");
    texture.level_count = 99;
    REFUSED(sward_texture_write_pvr(&texture, &file, &error), "99 levels");
    texture = (sward_texture){SWARD_PVRTC_4BPP, 3, 2, 1, 1, .levels = {{pixels}}};
    REFUSED(sward_texture_decode(&texture, 0, 0, &image, &error), "3x2");
    sward_image_destroy(NULL);
    sward_mips_destroy(NULL);
    sward_atlas_destroy(NULL);
    sward_texture_destroy(NULL);
    sward_bytes_destroy(NULL);
}

static bool make_everything(sward_error *error) {
    const sward_image image = {(uint8_t[3 * 4]){9, 9, 9, 255}, 3, 1};
    const sward_mip_options options = {4, 4, .is_cut_out = true, .cutoff = 0.5F};
    sward_image resized = {0};
    sward_mips mips = {0};
    sward_atlas atlas = {0};
    sward_texture texture = {0};
    sward_bytes file = {0};
    const bool made = sward_image_resize(&image, NULL, &resized, error) &&
                      sward_mips_build(&image, &options, &mips, error) &&
                      sward_atlas_create(2, 4, 64, &atlas, error) &&
                      sward_texture_encode(&resized, 1, NULL, &texture, NULL, error) &&
                      sward_texture_write_ktx(&texture, &file, error);
    if (made)
        sward_bytes_destroy(&file);
    sward_image_destroy(&resized);
    sward_mips_destroy(&mips);
    sward_atlas_destroy(&atlas);
    sward_texture_destroy(&texture);
    return made;
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(make_everything);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(light_is_mixed_as_light_when_asked),
        cmocka_unit_test(any_size_goes_to_powers_of_two_and_clear_texels_lend_no_colour),
        cmocka_unit_test(the_uniforms_find_every_texel_of_every_tile),
        cmocka_unit_test(a_codec_gives_the_same_file_through_the_hook_and_states_its_true_loss),
        cmocka_unit_test(an_array_comes_back_from_ktx_2_and_linear_colours_are_read_as_srgb),
        cmocka_unit_test(bad_images_and_options_are_errors),
        cmocka_unit_test(bad_atlases_and_textures_are_errors),
        cmocka_unit_test(running_out_of_memory_leaks_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
