#include "support.h"

#include "lib/base/fail.h"
#include "lib/texture/codec.h"

enum { SIDE = 64, BLACK = 0x8000, WHITE_A = 0xfffe, WHITE_B = 0xffff };

typedef void painter(int32_t x, int32_t y, uint8_t *texel);

static sward_image blank(int32_t width, int32_t height) {
    sward_image image;
    sward_error error;
    CHECK(sward_image_create(width, height, &image, &error));
    return image;
}

/* ---- Blocks built by hand ---- */

static void put_block(uint8_t *data, size_t index, uint32_t modulation, uint32_t a, uint32_t b) {
    for (size_t i = 0; i < 4; i++) {
        data[index * 8 + i] = (uint8_t)(modulation >> 8 * i);
        data[index * 8 + 4 + i] = (uint8_t)((b << 16 | a) >> 8 * i);
    }
}

/* Decodes four blocks that are all the same. */
static sward_image decode_alike(int32_t bits, uint32_t modulation, uint32_t a, uint32_t b) {
    uint8_t data[32];
    for (size_t i = 0; i < 4; i++)
        put_block(data, i, modulation, a, b);
    sward_image image = blank(32 / bits, 8);
    sward_pvrtc_decode(data, bits, &image);
    return image;
}

static void check_texel(const sward_image *image, int32_t x, int32_t y, const uint8_t wanted[4]) {
    assert_memory_equal(sward_image_at(image, x, y), wanted, 4);
}

/* From black to white, the weight can be read off any channel. */
static int32_t weight_at(const sward_image *image, int32_t x, int32_t y) {
    return (sward_image_at(image, x, y)[0] * 8 + 127) / 255;
}

TEST(no_level_is_under_four_blocks) {
    assert_int_equal(sward_pvrtc_bytes(1, 1, 4), 32);
    assert_int_equal(sward_pvrtc_bytes(16, 8, 2), 32);
    assert_int_equal(sward_pvrtc_bytes(64, 2, 4), 256);
    assert_int_equal(sward_pvrtc_bytes(4, 64, 2), 256);
    assert_int_equal(sward_pvrtc_bytes(1024, 512, 2), 131072);
}

TEST(ends_are_widened_from_their_own_depths) {
    sward_image opaque = decode_alike(4, 0xc, 0x8000 | 16 << 10 | 1 << 5 | 8 << 1, 0x8000 | 3);
    check_texel(&opaque, 0, 0, (uint8_t[]){132, 8, 140, 255});
    check_texel(&opaque, 1, 0, (uint8_t[]){0, 0, 24, 255});
    sward_image translucent = decode_alike(4, 0xc, 0x7f1a, 0x1088);
    check_texel(&translucent, 0, 0, (uint8_t[]){255, 16, 181, 238});
    check_texel(&translucent, 1, 0, (uint8_t[]){0, 140, 140, 34});
    sward_image_destroy(&opaque);
    sward_image_destroy(&translucent);
}

TEST(four_bits_mix_or_punch_through) {
    static const uint8_t GREYS[2][4] = {{0, 95, 159, 255}, {0, 127, 127, 255}};
    for (uint32_t mode = 0; mode < 2; mode++) {
        sward_image image = decode_alike(4, 0xe400, BLACK | mode, WHITE_B);
        for (int32_t code = 0; code < 4; code++) {
            const uint8_t grey = GREYS[mode][code];
            check_texel(&image, code, 1,
                        (uint8_t[]){grey, grey, grey, mode && code == 2 ? 0 : 255});
        }
        sward_image_destroy(&image);
    }
}

TEST(two_bits_fill_in_by_the_rule_of_the_block) {
    /* Texel (2, 1) has 3 and 8 beside it, 5 above and 0 below. */
    const uint32_t around = 1U << 8 | 3U << 10 | 2U << 2;
    const struct {
        uint32_t flags;
        int32_t between, borrowed;
    } rules[] = {
        {0, 4, 0}, {1U << 20, 4, 3}, {1, 6, 0}, {1 | 1U << 20, 3, 0}, {1 | 1U << 21, 6, 8}};
    for (size_t i = 0; i < SWARD_COUNT(rules); i++) {
        sward_image image = decode_alike(2, around | rules[i].flags, BLACK | 1, WHITE_B);
        assert_int_equal(weight_at(&image, 2, 1), rules[i].between);
        assert_int_equal(weight_at(&image, 4, 2), rules[i].borrowed);
        assert_int_equal(weight_at(&image, 0, 0), 0);
        sward_image_destroy(&image);
    }
    sward_image plain = decode_alike(2, 1U << 10, BLACK, WHITE_B);
    for (int32_t i = 0; i < 32; i++)
        assert_int_equal(weight_at(&plain, i % 8, i / 8), i == 10 ? 8 : 0);
    sward_image_destroy(&plain);
}

TEST(an_end_fades_from_its_block_and_wraps) {
    /* Of 8 by 2 blocks, the 14th is at column 6 and row 1; of 2 by 8, at column 0 and row 7. */
    uint8_t data[128];
    for (size_t i = 0; i < 16; i++)
        put_block(data, i, 0, i == 13 ? WHITE_A : BLACK, BLACK);
    sward_image wide = blank(32, 8);
    sward_image tall = blank(8, 32);
    sward_pvrtc_decode(data, 4, &wide);
    sward_pvrtc_decode(data, 4, &tall);
    assert_int_equal(sward_image_at(&wide, 26, 6)[0], 255);
    assert_int_equal(sward_image_at(&wide, 27, 6)[0], 191);
    assert_int_equal(sward_image_at(&wide, 30, 6)[0], 0);
    assert_int_equal(sward_image_at(&tall, 2, 30)[0], 255);
    assert_int_equal(sward_image_at(&tall, 7, 1)[0], 15);
    sward_image_destroy(&wide);
    sward_image_destroy(&tall);
}

/* ---- Round trips ---- */

static uint8_t wave(double turns) {
    return (uint8_t)(128 + 100 * sin(turns * 6.283185307179586));
}

static void paint_waves(int32_t x, int32_t y, uint8_t *texel) {
    const uint8_t colour[4] = {wave(x / 64.0), wave(y / 32.0), wave((x + y) / 64.0), 255};
    memcpy(texel, colour, 4);
}

/* Slow colour under fine detail, as in a photograph. */
static void paint_grain(int32_t x, int32_t y, uint8_t *texel) {
    const double light = 0.5 + wave(x * x / 400.0 + y / 8.0) / 512.0;
    paint_waves(x, y, texel);
    for (size_t c = 0; c < 3; c++)
        texel[c] = (uint8_t)(texel[c] * light);
}

/* A disc on clear black. */
static void paint_cutout(int32_t x, int32_t y, uint8_t *texel) {
    if (hypot(x - 20, y - 20) < 14)
        memcpy(texel, (uint8_t[]){240, (uint8_t)(160 + x), 40, 255}, 4);
}

static void paint_mist(int32_t x, int32_t y, uint8_t *texel) {
    paint_grain(x, y, texel);
    texel[3] = wave((x - y) / 64.0);
}

static sward_image painted(painter *paint, int32_t width, int32_t height) {
    sward_image image = blank(width, height);
    for (int32_t i = 0; i < width * height; i++)
        paint(i % width, i / width, image.pixels + (size_t)i * 4);
    return image;
}

/* The data is of just the right size, for the sanitizer's sake. */
static sward_image round_trip(const sward_image *image, int32_t bits, bool is_best) {
    uint8_t *data = malloc(sward_pvrtc_bytes(image->width, image->height, bits));
    CHECK(data && sward_pvrtc_encode(image, bits, &(sward_effort){.is_best = is_best}, data));
    sward_image decoded = blank(image->width, image->height);
    sward_pvrtc_decode(data, bits, &decoded);
    free(data);
    return decoded;
}

static double premultiplied(const sward_image *image, size_t at) {
    return image->pixels[at] * (at % 4 == 3 ? 1 : image->pixels[at | 3] / 255.0);
}

static double round_trip_psnr(const sward_image *image, int32_t bits, bool is_best) {
    sward_image decoded = round_trip(image, bits, is_best);
    double error = 0;
    for (size_t at = 0; at < sward_image_bytes(image); at++)
        error += pow(premultiplied(image, at) - premultiplied(&decoded, at), 2);
    sward_image_destroy(&decoded);
    return 10 * log10(255.0 * 255 * (double)sward_image_bytes(image) / error);
}

TEST(pictures_keep_their_quality_and_best_beats_fast) {
    const struct {
        painter *paint;
        double floors[2][2]; /* at 2 and 4 bpp; fast and best */
    } pictures[] = {{paint_waves, {{42.5, 44.5}, {46.5, 47.5}}},
                    {paint_grain, {{33, 33.7}, {36.4, 36.9}}},
                    {paint_cutout, {{50, 54}, {54, 56}}},
                    {paint_mist, {{34.5, 35.5}, {36.2, 37}}}};
    for (size_t i = 0; i < SWARD_COUNT(pictures); i++) {
        sward_image image = painted(pictures[i].paint, SIDE, SIDE);
        for (int32_t bits = 2; bits <= 4; bits += 2) {
            const double fast = round_trip_psnr(&image, bits, false);
            const double best = round_trip_psnr(&image, bits, true);
            CHECK(fast > pictures[i].floors[bits / 4][0]);
            CHECK(best > pictures[i].floors[bits / 4][1]);
            CHECK(best > fast);
        }
        sward_image_destroy(&image);
    }
}

TEST(every_small_size_is_close_and_stays_opaque) {
    for (int32_t i = 0; i < 6 * 6 * 2; i++) {
        const int32_t bits = i % 2 ? 4 : 2;
        sward_image image = painted(paint_grain, 1 << i / 2 % 6, 1 << i / 12);
        CHECK(round_trip_psnr(&image, bits, false) > (image.width * image.height <= 4 ? 42 : 26));
        sward_image decoded = round_trip(&image, bits, false);
        for (size_t at = 3; at < sward_image_bytes(&image); at += 4)
            assert_int_equal(decoded.pixels[at], 255);
        sward_image_destroy(&decoded);
        sward_image_destroy(&image);
    }
}

TEST(black_and_white_are_exact) {
    sward_image image = blank(SIDE / 2, SIDE / 4);
    uint32_t seed = 1;
    for (size_t at = 0; at < sward_image_bytes(&image); at += 4) {
        memset(image.pixels + at, random_share(&seed) < 0.5 ? 0 : 255, 3);
        image.pixels[at + 3] = 255;
    }
    for (int32_t bits = 2; bits <= 4; bits += 2) {
        sward_image decoded = round_trip(&image, bits, true);
        assert_memory_equal(decoded.pixels, image.pixels, sward_image_bytes(&image));
        sward_image_destroy(&decoded);
    }
    sward_image_destroy(&image);
}

TEST(a_cutout_has_no_haze_and_no_dark_fringe) {
    sward_image image = painted(paint_cutout, SIDE, SIDE);
    for (int32_t i = 0; i < 4; i++) {
        const int32_t bits = i % 2 ? 4 : 2;
        sward_image decoded = round_trip(&image, bits, i / 2);
        for (int32_t at = 0; at < SIDE * SIDE; at++) {
            const uint8_t *texel = decoded.pixels + (size_t)at * 4;
            const double distance = hypot(remainder(at % SIDE - 20, SIDE),
                                          remainder((at - at % SIDE) / (double)SIDE - 20, SIDE));
            CHECK(texel[0] > 160);
            if (distance >= (bits == 4 ? 14 : 22))
                assert_int_equal(texel[3], 0);
            if (distance < 6)
                assert_int_equal(texel[3], 255);
        }
        sward_image_destroy(&decoded);
    }
    sward_image_destroy(&image);
}

static void run_backwards(void *user, sward_task *job, void *work, size_t count) {
    *(size_t *)user += count;
    while (count-- > 0)
        job(work, count);
}

static void follow(void *user, size_t done, size_t total) {
    double *share = user;
    CHECK((double)done / (double)total > *share);
    *share = (double)done / (double)total;
}

TEST(the_order_of_jobs_changes_nothing_and_progress_ends_at_one) {
    sward_image image = painted(paint_mist, 256, 128);
    for (int32_t bits = 2; bits <= 4; bits += 2) {
        uint8_t data[2][256 * 128 / 2];
        size_t jobs = 0;
        double share = 0;
        const sward_effort backwards = {false, {run_backwards, &jobs}, {follow, &share}, false};
        CHECK(sward_pvrtc_encode(&image, bits, &(sward_effort){0}, data[0]));
        CHECK(sward_pvrtc_encode(&image, bits, &backwards, data[1]));
        assert_memory_equal(data[0], data[1], sward_pvrtc_bytes(256, 128, bits));
        CHECK(jobs > 0 && share == 1);
    }
    sward_image_destroy(&image);
}

static bool encode_a_speck(sward_error *error) {
    uint8_t pixels[8] = {200, 100, 50, 255};
    uint8_t data[32];
    return sward_pvrtc_encode(&(sward_image){pixels, 2, 1}, 4, &(sward_effort){0}, data) ||
           SWARD_FAIL_MEMORY(error);
}

TEST(any_allocation_may_fail) {
    fail_each_allocation(encode_a_speck);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_level_is_under_four_blocks),
        cmocka_unit_test(ends_are_widened_from_their_own_depths),
        cmocka_unit_test(four_bits_mix_or_punch_through),
        cmocka_unit_test(two_bits_fill_in_by_the_rule_of_the_block),
        cmocka_unit_test(an_end_fades_from_its_block_and_wraps),
        cmocka_unit_test(pictures_keep_their_quality_and_best_beats_fast),
        cmocka_unit_test(every_small_size_is_close_and_stays_opaque),
        cmocka_unit_test(black_and_white_are_exact),
        cmocka_unit_test(a_cutout_has_no_haze_and_no_dark_fringe),
        cmocka_unit_test(the_order_of_jobs_changes_nothing_and_progress_ends_at_one),
        cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
