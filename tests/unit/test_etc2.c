/* The ETC2 and EAC encoders. tests/app/test_etc2_on_gpu.c vouches for the decoder that judges them.
 */
#include "support.h"

#include "lib/base/scalar.h"
#include "lib/texture/codec.h"
#include "lib/texture/etc2/block.h"

enum { SIDE = 24, TEXELS = SIDE * SIDE, WORD = 8, ALPHA = 3 };
enum { RED_ONLY = 1, RED_GREEN = 3, COLOUR = 7, ALPHA_ONLY = 8 }; /* a bit for each channel */

typedef struct picture {
    uint8_t rgba[TEXELS][4];
} picture;

static sward_image image_of(picture *p) {
    return (sward_image){&p->rgba[0][0], SIDE, SIDE};
}

static picture decoded(const uint8_t *data, sward_etc_kind kind) {
    picture out;
    sward_image image = image_of(&out);
    sward_etc_decode(data, kind, &image);
    return out;
}

static picture through(picture in, sward_etc_kind kind, sward_effort effort) {
    uint8_t data[TEXELS];
    const sward_image image = image_of(&in);
    sward_etc_encode(&image, kind, &effort, data);
    return decoded(data, kind);
}

static double psnr(const picture *a, const picture *b, uint32_t channels) {
    double error = 0, count = 0;
    for (size_t i = 0; i < (size_t)TEXELS * 4; i++) {
        const int32_t miss = a->rgba[i / 4][i % 4] - b->rgba[i / 4][i % 4];
        error += channels >> i % 4 & 1 ? miss * miss : 0;
        count += channels >> i % 4 & 1;
    }
    return error > 0 ? 10 * log10(UINT8_MAX * UINT8_MAX * count / error) : INFINITY;
}

static double quality(picture in, sward_etc_kind kind, bool is_best, uint32_t channels) {
    const picture out = through(in, kind, (sward_effort){.is_best = is_best});
    return psnr(&in, &out, channels);
}

typedef enum pattern { RAMPS, TWO_HUES, FLAT_BLOCKS, GRAIN, NOISE, PATTERNS } pattern;

/* In all four channels. */
static picture painted(pattern kind) {
    picture out;
    for (uint32_t i = 0; i < TEXELS * 4; i++) {
        const uint32_t x = i / 4 % SIDE, y = i / 4 / SIDE, c = i % 4;
        const uint32_t block = x / 4 + SIDE * (y / 4 + SIDE * c);
        const uint32_t values[PATTERNS] = {
            [RAMPS] = 20 + 2 * c * x + 2 * (3 - c) * y,
            [TWO_HUES] = sward_hash(2 * block + sward_hash(i / 4) % 2),
            [FLAT_BLOCKS] = sward_hash(block),
            [GRAIN] = 30 + 5 * x + 20 * c + sward_hash(i / 4) % 24 + sward_hash(i) % 6,
            [NOISE] = sward_hash(i),
        };
        out.rgba[i / 4][c] = (uint8_t)values[kind];
    }
    return out;
}

TEST(etc2_is_never_below_etc1_and_far_above_it_on_ramps_and_edges_of_hue) {
    static const double gains[PATTERNS] = {[RAMPS] = 8, [TWO_HUES] = 15, [NOISE] = 1};
    for (pattern kind = 0; kind < PATTERNS; kind++) {
        const picture in = painted(kind);
        const double fast = quality(in, SWARD_ETC_KIND_RGB, false, COLOUR);
        const double best = quality(in, SWARD_ETC_KIND_RGB, true, COLOUR);
        CHECK(fast >= quality(in, SWARD_ETC_KIND_ETC1, false, COLOUR) + gains[kind]);
        CHECK(best >= quality(in, SWARD_ETC_KIND_ETC1, true, COLOUR) + gains[kind]);
        CHECK(best >= fast);
    }
}

TEST(a_flat_block_stays_flat) {
    const picture out =
        through(painted(FLAT_BLOCKS), SWARD_ETC_KIND_RGBA, (sward_effort){true, .is_data = true});
    for (size_t i = 0; i < TEXELS; i++)
        assert_memory_equal(out.rgba[i], out.rgba[i / SIDE / 4 * 4 * SIDE + i % SIDE / 4 * 4], 4);
}

/* But for H blocks that are cut out, which it does not try, since T is nearly the same. */
TEST(best_finds_the_blocks_that_a_picture_was_decoded_from) {
    for (int32_t i = 0; i < 2 * (SWARD_ETC2_HALVES + 1); i++) {
        const bool is_punch_through = i % 2;
        const sward_etc_kind kind = is_punch_through ? SWARD_ETC_KIND_RGB_A1 : SWARD_ETC_KIND_RGB;
        uint8_t data[TEXELS / 2];
        uint32_t seed = 1;
        for (uint8_t *block = data; block < data + sizeof data; block += WORD) {
            do {
                for (size_t at = 0; at < WORD; at++)
                    block[at] = (uint8_t)sward_hash(seed++);
            } while (sward_etc2_mode_of(block, is_punch_through) != (sward_etc2_mode)(i / 2));
        }
        const double found = quality(decoded(data, kind), kind, true, COLOUR | ALPHA_ONLY);
        CHECK(is_punch_through && i / 2 == SWARD_ETC2_H ? found > 40 : isinf(found));
    }
}

TEST(punch_through_cuts_at_half_alpha) {
    for (int32_t i = 0; i < 2 * PATTERNS; i++) {
        picture in = painted((pattern)(i / 2));
        in.rgba[0][ALPHA] = 127;
        in.rgba[1][ALPHA] = 128;
        const picture out = through(in, SWARD_ETC_KIND_RGB_A1, (sward_effort){.is_best = i % 2});
        for (size_t t = 0; t < TEXELS; t++) {
            CHECK(out.rgba[t][ALPHA] == (in.rgba[t][ALPHA] < 128 ? 0 : UINT8_MAX));
            if (!out.rgba[t][ALPHA])
                memset(in.rgba[t], 0, 4);
        }
        CHECK(i / 2 == NOISE || psnr(&in, &out, COLOUR) > 33);
    }
}

TEST(clear_and_opaque_texels_stay_so_whatever_is_beside_them) {
    for (uint32_t i = 0; i < 16; i++) {
        picture in = painted(RAMPS);
        for (uint32_t t = 0; t < TEXELS; t++) {
            const int32_t spread = 2 << (i / 2), centre = (int32_t)(t / SIDE / 4 * 51);
            const int32_t noise = (int32_t)(sward_hash(t + i * TEXELS) % 512) - 256;
            in.rgba[t][ALPHA] = (uint8_t)sward_clampi(centre + noise * spread / 256, 0, UINT8_MAX);
        }
        const picture out = through(in, SWARD_ETC_KIND_RGBA, (sward_effort){.is_best = i % 8 == 7});
        for (size_t t = 0; t < TEXELS; t++)
            CHECK(in.rgba[t][ALPHA] % UINT8_MAX || out.rgba[t][ALPHA] == in.rgba[t][ALPHA]);
    }
}

TEST(clear_texels_take_their_neighbours_colours_unless_alpha_is_data) {
    const picture flat = painted(FLAT_BLOCKS);
    picture in = painted(NOISE);
    for (uint32_t t = 0; t < TEXELS; t++) {
        if (t % 3)
            memcpy(in.rgba[t], flat.rgba[t], 3);
        in.rgba[t][ALPHA] = t % 3 ? UINT8_MAX : 0;
    }
    const picture blended = through(in, SWARD_ETC_KIND_RGBA, (sward_effort){0});
    const picture data = through(in, SWARD_ETC_KIND_RGBA, (sward_effort){.is_data = true});
    const picture opaque = through(in, SWARD_ETC_KIND_RGB, (sward_effort){0});
    CHECK(psnr(&flat, &blended, COLOUR) > 45);
    CHECK(isinf(psnr(&data, &opaque, COLOUR)));
}

TEST(eac_keeps_flat_blocks_exactly_and_grain_closely) {
    static const struct {
        sward_etc_kind kind;
        uint32_t channels;
    } cases[] = {{SWARD_ETC_KIND_RGBA, ALPHA_ONLY},
                 {SWARD_ETC_KIND_R11, RED_ONLY},
                 {SWARD_ETC_KIND_RG11, RED_GREEN},
                 {SWARD_ETC_KIND_SIGNED_R11, RED_ONLY},
                 {SWARD_ETC_KIND_SIGNED_RG11, RED_GREEN}};
    for (size_t i = 0; i < SWARD_COUNT(cases); i++) {
        for (int32_t value = 0; value <= UINT8_MAX; value++) {
            uint8_t texel[4], data[2 * WORD];
            memset(texel, value, sizeof texel);
            sward_image dot = {texel, 1, 1};
            sward_etc_encode(&dot, cases[i].kind, &(sward_effort){0}, data);
            sward_etc_decode(data, cases[i].kind, &dot);
            for (size_t c = 0; c < 4; c++)
                CHECK(!(cases[i].channels >> c & 1) || texel[c] == value);
        }
        const double fast = quality(painted(GRAIN), cases[i].kind, false, cases[i].channels);
        CHECK(fast > 45 && quality(painted(GRAIN), cases[i].kind, true, cases[i].channels) > fast);
    }
}

static void run_backwards(void *user, sward_task *task, void *work, size_t count) {
    (void)user;
    while (count)
        task(work, --count);
}

/* A change to a search changes this number, but a change of processor or compiler must not. */
TEST(the_bytes_are_the_same_everywhere_and_at_a_ragged_size) {
    picture in = painted(GRAIN);
    const sward_image ragged = {&in.rgba[0][0], 9, 5};
    uint64_t key = 0;
    for (int32_t i = 0; i < 2 * (SWARD_ETC_KIND_SIGNED_RG11 + 1); i++) {
        const sward_etc_kind kind = (sward_etc_kind)(i / 2);
        uint8_t data[3 * 2 * 2 * WORD];
        sward_etc_encode(&ragged, kind, &(sward_effort){i % 2, .tasks = {run_backwards, NULL}},
                         data);
        for (size_t at = 0; at < sward_etc_bytes(ragged.width, ragged.height, kind); at++)
            key = sward_mix_key(key, data[at]);
    }
    assert_int_equal(key, UINT64_C(0x2c3d5e2fc15d717e));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(etc2_is_never_below_etc1_and_far_above_it_on_ramps_and_edges_of_hue),
        cmocka_unit_test(a_flat_block_stays_flat),
        cmocka_unit_test(best_finds_the_blocks_that_a_picture_was_decoded_from),
        cmocka_unit_test(punch_through_cuts_at_half_alpha),
        cmocka_unit_test(clear_and_opaque_texels_stay_so_whatever_is_beside_them),
        cmocka_unit_test(clear_texels_take_their_neighbours_colours_unless_alpha_is_data),
        cmocka_unit_test(eac_keeps_flat_blocks_exactly_and_grain_closely),
        cmocka_unit_test(the_bytes_are_the_same_everywhere_and_at_a_ragged_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
