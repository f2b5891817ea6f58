/* ASTC through libastcenc, against the astcenc program. */
#include <stdio.h>

#include "lib/base/scalar.h"
#include "lib/formats/image/image_file.h"
#include "lib/texture/astc_library.h"
#include "scratch.h"

enum { BLOCK = SWARD_ASTC_BLOCK_BYTES, HEADER = 16 };

static void need_astc(void) {
    if (!sward_astc_is_built())
        skip();
}

/* Ramps with a little noise, and alpha from clear to opaque. */
static sward_image picture(int32_t width, int32_t height) {
    sward_image image;
    CHECK(sward_image_create(width, height, &image, NULL));
    for (int32_t i = 0; i < width * height * 4; i++) {
        const int32_t x = i / 4 % width, y = i / 4 / width, c = i % 4;
        const int32_t ramp = c < 3 ? 3 * c * x + (5 - 2 * c) * y : 20 * x - 100;
        image.pixels[i] = (uint8_t)sward_clampi(ramp % 500 + (int32_t)(sward_hash(i) % 24), 0, 255);
    }
    return image;
}

static uint8_t *encode(const sward_image *image, sward_astc_kind kind, const sward_effort *effort) {
    uint8_t *data = malloc(sward_astc_bytes(image->width, image->height, kind));
    sward_astc_coder coder = {0};
    CHECK(data && sward_astc_encode(&coder, image, kind, effort, data, NULL));
    sward_astc_coder_destroy(&coder);
    return data;
}

static sward_buffer astcenc(const char *words, const char *result) {
    char command[200];
    snprintf(command, sizeof command, "astcenc %s -j 1 -silent", words);
    CHECK(system(command) == 0); /* NOLINT(cert-env33-c) */
    sward_buffer file;
    problem why;
    CHECK(file_read(result, &file, &why));
    return file;
}

static void put_png(const sward_image *image) {
    sward_buffer png = {0};
    FILE *file = fopen("in.png", "wb");
    CHECK(file && sward_png_write(image, &png, NULL) && fwrite(png.items, png.count, 1, file));
    fclose(file);
    sward_buffer_destroy(&png);
}

static void check_against_astcenc(const sward_image *image, sward_astc_kind kind) {
    const char profile = kind.is_srgb ? 's' : 'l';
    char words[100];
    snprintf(words, sizeof words, "-c%c in.png a.astc %dx%d -thorough", profile, kind.block_width,
             kind.block_height);
    sward_buffer blocks = astcenc(words, "a.astc");
    uint8_t *data = encode(image, kind, &(sward_effort){.is_best = true, .is_data = true});
    CHECK(blocks.count == HEADER + sward_astc_bytes(image->width, image->height, kind));
    assert_memory_equal(data, (uint8_t *)blocks.items + HEADER, blocks.count - HEADER);

    snprintf(words, sizeof words, "-d%c a.astc out.png", profile);
    sward_buffer png = astcenc(words, "out.png");
    sward_image theirs, ours = picture(image->width, image->height);
    CHECK(sward_image_read(png.items, png.count, &theirs, NULL));
    sward_astc_coder coder = {0};
    CHECK(sward_astc_decode(&coder, data, kind, &ours, NULL));
    sward_astc_coder_destroy(&coder);
    assert_memory_equal(ours.pixels, theirs.pixels, sward_image_bytes(image));
    sward_image_destroy(&ours);
    sward_image_destroy(&theirs);
    sward_buffer_destroy(&png);
    sward_buffer_destroy(&blocks);
    free(data);
}

TEST(every_block_size_encodes_and_decodes_as_in_astcenc) {
    static const int32_t sizes[][2] = {{4, 4},  {5, 4},   {5, 5},   {6, 5},  {6, 6},
                                       {8, 5},  {8, 6},   {8, 8},   {10, 5}, {10, 6},
                                       {10, 8}, {10, 10}, {12, 10}, {12, 12}};
    need_astc();
    sward_image image = picture(37, 23);
    put_png(&image);
    /* A fast encoding must not change those that follow it. */
    free(encode(&image, (sward_astc_kind){4, 4, false}, &(sward_effort){0}));
    for (size_t i = 0; i < SWARD_COUNT(sizes); i++)
        check_against_astcenc(&image, (sward_astc_kind){sizes[i][0], sizes[i][1], i % 2});
    sward_image_destroy(&image);
}

static void check_with_used_coder(sward_astc_coder *used, sward_astc_kind kind, int32_t side) {
    const sward_effort effort = {0};
    const size_t size = sward_astc_bytes(side, side, kind);
    sward_image image = picture(side, side), seen = picture(side, side);
    uint8_t *wanted = encode(&image, kind, &effort), *data = malloc(size);
    sward_astc_coder fresh = {0};
    CHECK(data && sward_astc_encode(used, &image, kind, &effort, data, NULL));
    assert_memory_equal(data, wanted, size);
    CHECK(sward_astc_decode(used, data, kind, &seen, NULL));
    CHECK(sward_astc_decode(&fresh, data, kind, &image, NULL));
    assert_memory_equal(seen.pixels, image.pixels, sward_image_bytes(&image));
    sward_astc_coder_destroy(&fresh);
    sward_image_destroy(&image);
    sward_image_destroy(&seen);
    free(wanted);
    free(data);
}

TEST(one_coder_gives_each_level_what_a_fresh_one_would) {
    need_astc();
    sward_astc_coder coder = {0};
    for (int32_t side = 64; side; side /= 4)
        check_with_used_coder(&coder, (sward_astc_kind){6, 6, true}, side);
    sward_astc_coder_destroy(&coder);
}

static void run_backwards(void *user, sward_task *task, void *work, size_t count) {
    *(size_t *)user += count;
    while (count)
        task(work, --count);
}

static void note_progress(void *user, size_t done, size_t total) {
    double *share = user;
    CHECK((double)done / (double)total > share[0]);
    share[0] = (double)done / (double)total;
    share[1]++;
}

TEST(bands_and_tasks_change_no_byte_and_progress_rises_to_the_end) {
    need_astc();
    const sward_astc_kind kind = {5, 4, true};
    sward_image image = picture(301, 150);
    memset(image.pixels, 0, sward_image_bytes(&image) / 4 * 3); /* which is quick */
    put_png(&image);
    check_against_astcenc(&image, kind);
    size_t tasks = 0;
    double share_and_reports[2] = {0};
    uint8_t *in_turn = encode(&image, kind, &(sward_effort){0});
    uint8_t *backwards = encode(&image, kind,
                                &(sward_effort){.tasks = {run_backwards, &tasks},
                                                .progress = {note_progress, share_and_reports}});
    assert_memory_equal(in_turn, backwards, sward_astc_bytes(image.width, image.height, kind));
    CHECK(tasks > 16 && share_and_reports[0] == 1 && share_and_reports[1] > 1);
    free(in_turn);
    free(backwards);
    sward_image_destroy(&image);
}

static void check_refused(const uint8_t *data, const char *cause) {
    const sward_astc_kind kind = {4, 4, false};
    sward_image image = picture(8, 4);
    sward_error error;
    sward_astc_coder coder = {0};
    CHECK(!sward_astc_decode(&coder, data, kind, &image, &error));
    CHECK_HAS(error.cause, cause);
    CHECK(!sward_astc_check(&coder, data, kind, image.width, image.height, &error));
    sward_astc_coder_destroy(&coder);
    CHECK_HAS(error.cause, cause);
    sward_image_destroy(&image);
}

TEST(blocks_that_would_be_magenta_are_refused_by_place) {
    need_astc();
    sward_image image = picture(8, 4);
    uint8_t *sound = encode(&image, (sward_astc_kind){4, 4, false}, &(sward_effort){0});
    for (int32_t y = 0; y < 4; y++) /* a block of one colour has a form of its own */
        memset(sward_image_at(&image, 4, y), 99, (size_t)4 * 4);
    put_png(&image);
    sward_buffer hdr = astcenc("-cH in.png a.astc 4x4 -fast", "a.astc");
    for (size_t i = 0; i < 2; i++) {
        memcpy(sound + BLOCK, (uint8_t *)hdr.items + HEADER + i * BLOCK, BLOCK);
        check_refused(sound, "block at texel 4,0 of 8x4 is HDR");
    }
    memset(sound + BLOCK, 0, BLOCK);
    check_refused(sound, "block at texel 4,0 of 8x4 is damaged");
    sward_buffer_destroy(&hdr);
    sward_image_destroy(&image);
    free(sound);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(every_block_size_encodes_and_decodes_as_in_astcenc),
        IN_SCRATCH(one_coder_gives_each_level_what_a_fresh_one_would),
        IN_SCRATCH(bands_and_tasks_change_no_byte_and_progress_rises_to_the_end),
        IN_SCRATCH(blocks_that_would_be_magenta_are_refused_by_place),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
