/* ETC1, against Android's libetc1 and against trying every block there is. */
#include "support.h"

#include <android/ETC1/etc1.h>
#include <stdio.h>

#include "lib/base/scalar.h"
#include "lib/formats/image/image_file.h"
#include "lib/texture/codec.h"

enum { BLOCK_BYTES = 8, SIDE = 96, MOST_BYTES = SIDE * SIDE / 2 };

static sward_image blank(int32_t width, int32_t height) {
    sward_image image;
    CHECK(sward_image_create(width, height, &image, NULL));
    return image;
}

static void randomise(uint8_t *bytes, size_t size, uint32_t seed) {
    for (size_t i = 0; i < size; i++)
        bytes[i] = (uint8_t)(256 * random_share(&seed));
}

/* The middle of one of the project's pictures. */
static sward_image patch_of(const char *name) {
    static uint8_t bytes[4 << 20];
    FILE *file = fopen(name, "rb");
    CHECK(file);
    const size_t size = fread(bytes, 1, sizeof bytes, file);
    fclose(file);
    sward_image whole;
    CHECK(sward_image_read(bytes, size, &whole, NULL) && whole.width >= SIDE &&
          whole.height >= SIDE);
    const sward_image patch = blank(SIDE, SIDE);
    for (int32_t y = 0; y < SIDE; y++)
        memcpy(sward_image_at(&patch, 0, y),
               sward_image_at(&whole, (whole.width - SIDE) / 2, (whole.height - SIDE) / 2 + y),
               (size_t)SIDE * 4);
    sward_image_destroy(&whole);
    return patch;
}

/* As libetc1 decodes it. */
static int64_t squared_error(const uint8_t *data, const sward_image *image) {
    static uint8_t rgb[SIDE * SIDE * 3];
    CHECK(!etc1_decode_image(data, rgb, image->width, image->height, 3, 3 * image->width));
    int64_t error = 0;
    for (size_t i = 0; i < sward_image_bytes(image) / 4 * 3; i++) {
        const int64_t miss = rgb[i] - image->pixels[i / 3 * 4 + i % 3];
        error += miss * miss;
    }
    return error;
}

static int64_t peer_error(const sward_image *image) {
    static uint8_t rgb[SIDE * SIDE * 3];
    uint8_t data[MOST_BYTES];
    for (size_t i = 0; i < sward_image_bytes(image) / 4; i++)
        memcpy(rgb + 3 * i, image->pixels + 4 * i, 3);
    CHECK(!etc1_encode_image(rgb, image->width, image->height, 3, 3 * image->width, data));
    return squared_error(data, image);
}

/* ETC2 takes a differential sum that leaves 0 to 31 for one of its own modes. */
static void check_valid_as_etc2(const uint8_t *data, size_t size) {
    for (const uint8_t *block = data; block < data + size; block += BLOCK_BYTES) {
        for (size_t c = 0; c < 3 && (block[3] & 2); c++) {
            const int32_t second = (block[c] >> 3) + (block[c] & 3) - (block[c] & 4);
            CHECK(second >= 0 && second <= 31);
        }
    }
}

static int64_t our_error(const sward_image *image, bool is_best) {
    uint8_t data[MOST_BYTES];
    sward_etc_encode(image, SWARD_ETC_KIND_ETC1, &(sward_effort){.is_best = is_best}, data);
    check_valid_as_etc2(data, sward_etc_bytes(image->width, image->height, SWARD_ETC_KIND_ETC1));
    return squared_error(data, image);
}

TEST(random_blocks_decode_as_in_libetc1_at_any_size) {
    static const int32_t sizes[][2] = {{SIDE, SIDE}, {1, 1}, {2, 9}, {13, 6}, {95, 93}};
    for (uint32_t i = 0; i < 10 * SWARD_COUNT(sizes); i++) {
        sward_image image = blank(sizes[i / 10][0], sizes[i / 10][1]);
        uint8_t data[MOST_BYTES];
        randomise(data, sizeof data, i + 1);
        CHECK(sward_etc_bytes(image.width, image.height, SWARD_ETC_KIND_ETC1) ==
              etc1_get_encoded_data_size(image.width, image.height));
        sward_etc_decode(data, SWARD_ETC_KIND_ETC1, &image);
        CHECK(squared_error(data, &image) == 0);
        for (size_t at = 3; at < sward_image_bytes(&image); at += 4)
            CHECK(image.pixels[at] == UINT8_MAX);
        sward_image_destroy(&image);
    }
}

TEST(fast_matches_libetc1_and_best_beats_it_by_a_decibel) {
    static const char *const names[] = {"assets/grass.png", "assets/soil.png", "assets/stone.png",
                                        "assets/tiles/03-sand.png", "assets/tiles/15-heather.png"};
    for (size_t i = 0; i < SWARD_COUNT(names); i++) {
        sward_image image = patch_of(names[i]);
        const int64_t theirs = peer_error(&image);
        CHECK(our_error(&image, false) <= theirs);
        CHECK(10 * log10((double)theirs / (double)our_error(&image, true)) >= 1);
        sward_image_destroy(&image);
    }
}

typedef enum pattern { NOISE, PURE_COLOURS, FLAT_BLOCKS, RAMPS, THIN_LINES, PATTERNS } pattern;

static uint8_t paint(pattern kind, uint32_t x, uint32_t y, uint32_t c) {
    const uint8_t noise = (uint8_t)sward_hash(x + SIDE * (y + SIDE * c));
    const uint8_t values[PATTERNS] = {
        [NOISE] = noise,
        [PURE_COLOURS] = noise % 2 * UINT8_MAX,
        [FLAT_BLOCKS] = (uint8_t)sward_hash(x / 4 + SIDE * (y / 4 + SIDE * c)),
        [RAMPS] = (uint8_t)(c * x + (2 - c) * y),
        [THIN_LINES] = x % 7 && y % 5 ? UINT8_MAX : 0,
    };
    return values[kind];
}

TEST(hard_patterns_are_no_worse_than_in_libetc1) {
    sward_image image = blank(43, 38);
    for (pattern kind = 0; kind < PATTERNS; kind++) {
        for (uint32_t i = 0; i < sward_image_bytes(&image); i++)
            image.pixels[i] = paint(kind, i / 4 % image.width, i / 4 / image.width, i % 4);
        const int64_t fast = our_error(&image, false);
        CHECK(fast <= peer_error(&image));
        CHECK(our_error(&image, true) <= fast);
    }
    sward_image_destroy(&image);
}

/* Of a half of a block in one colour of `bits`, over all tables. Half 0 is the left, and 2 the top.
 */
static int32_t least_for_colour(const sward_image *block, int32_t half, int32_t bits,
                                int32_t colour) {
    static const int32_t steps[8][2] = {{2, 8},   {5, 17},  {9, 29},   {13, 42},
                                        {18, 60}, {24, 80}, {33, 106}, {47, 183}};
    int32_t least = INT32_MAX;
    for (int32_t table = 0; table < 8; table++) {
        int32_t total = 0;
        for (int32_t i = 0; i < 8 && total < least; i++) {
            const int32_t across = half % 2 * 2 + i % 2;
            const uint8_t *pixel = half < 2 ? sward_image_at(block, across, i / 2)
                                            : sward_image_at(block, i / 2, across);
            int32_t nearest = INT32_MAX;
            for (int32_t s = 0; s < 4; s++) {
                int32_t error = 0;
                for (int32_t c = 0; c < 3; c++) {
                    const int32_t level = colour >> (c * bits) & ((1 << bits) - 1);
                    const int32_t base = bits == 4 ? level * 17 : level << 3 | level >> 2;
                    const int32_t miss =
                        sward_clampi(base + steps[table][s % 2] * (s < 2 ? 1 : -1), 0, 255) -
                        pixel[c];
                    error += miss * miss;
                }
                nearest = error < nearest ? error : nearest;
            }
            total += nearest;
        }
        least = total < least ? total : least;
    }
    return least;
}

static bool are_within_reach(int32_t first, int32_t second) {
    for (int32_t c = 0; c < 3; c++) {
        const int32_t delta = (second >> (5 * c) & 31) - (first >> (5 * c) & 31);
        if (delta < -4 || delta > 3)
            return false;
    }
    return true;
}

/* Under `ceiling`, or else the ceiling. */
static int32_t least_possible(const sward_image *block, int32_t ceiling) {
    static int32_t errors[2][1 << 15];
    for (int32_t mode = 0; mode < 4; mode++) {
        const int32_t bits = 4 + mode % 2;
        const int32_t colours = 1 << (3 * bits);
        for (int32_t half = 0; half < 2; half++)
            for (int32_t colour = 0; colour < colours; colour++)
                errors[half][colour] = least_for_colour(block, mode / 2 * 2 + half, bits, colour);
        for (int32_t a = 0; a < colours; a++)
            for (int32_t b = 0; b < colours && errors[0][a] < ceiling; b++)
                if (errors[0][a] + errors[1][b] < ceiling && (bits == 4 || are_within_reach(a, b)))
                    ceiling = errors[0][a] + errors[1][b];
    }
    return ceiling;
}

/* Slopes near black, near white, and steep enough to strain the reach of a differential block. */
TEST(best_finds_the_best_block_there_is) {
    static const int32_t slopes[][3] = {{-12, 7, 3}, {225, 2, 9}, {60, 19, 1}, {90, -2, 21}};
    sward_image block = blank(4, 4);
    uint32_t seed = 1;
    for (size_t i = 0; i < SWARD_COUNT(slopes); i++) {
        for (int32_t at = 0; at < 4 * 4 * 4; at++) {
            const int32_t grey =
                slopes[i][0] + slopes[i][1] * (at / 4 % 4) + slopes[i][2] * (at / 16);
            block.pixels[at] = (uint8_t)sward_clampi(
                grey + 9 * (at % 4) + (int32_t)(5 * random_share(&seed)), 0, 255);
        }
        const int32_t ours = (int32_t)our_error(&block, true);
        assert_int_equal(least_possible(&block, ours + 1), ours);
    }
    sward_image_destroy(&block);
}

static void run_backwards(void *user, sward_task *job, void *work, size_t count) {
    *(size_t *)user += count;
    while (count)
        job(work, --count);
}

static void note_progress(void *user, size_t done, size_t total) {
    double *share = user;
    CHECK((double)done / (double)total > share[0]);
    share[0] = (double)done / (double)total;
    share[1]++;
}

TEST(jobs_in_any_order_give_the_same_bytes_and_progress_rises_to_the_end) {
    enum { WIDTH = 301, HEIGHT = 230, BYTES = 76 * 58 * BLOCK_BYTES };
    static uint8_t in_turn[BYTES], backwards[BYTES];
    sward_image image = blank(WIDTH, HEIGHT);
    randomise(image.pixels, sward_image_bytes(&image), 1);
    size_t jobs = 0;
    double share_and_reports[2] = {0};
    const sward_effort effort = {.tasks = {run_backwards, &jobs},
                                 .progress = {note_progress, share_and_reports}};
    sward_etc_encode(&image, SWARD_ETC_KIND_ETC1, &(sward_effort){0}, in_turn);
    memset(backwards, UINT8_MAX, sizeof backwards);
    sward_etc_encode(&image, SWARD_ETC_KIND_ETC1, &effort, backwards);
    assert_memory_equal(in_turn, backwards, BYTES);
    CHECK(jobs > 16 && share_and_reports[0] == 1 && share_and_reports[1] > 1);
    sward_image_destroy(&image);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_blocks_decode_as_in_libetc1_at_any_size),
        cmocka_unit_test(fast_matches_libetc1_and_best_beats_it_by_a_decibel),
        cmocka_unit_test(hard_patterns_are_no_worse_than_in_libetc1),
        cmocka_unit_test(best_finds_the_best_block_there_is),
        cmocka_unit_test(jobs_in_any_order_give_the_same_bytes_and_progress_rises_to_the_end),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
