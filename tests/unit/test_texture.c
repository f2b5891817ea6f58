#include "lib/base/bytes.h"
#include "lib/formats/image/image_file.h"
#include "lib/formats/image/texture_file.h"
#include "lib/texture/texture.h"
#include "support.h"
#include "sward/memory.h"

enum { SIDE = 6, CONTAINERS = 4, HEADER_BYTES = 128 };

static const sward_image *noise_faces(void) {
    static uint8_t pixels[SWARD_CUBE_FACES][SIDE * SIDE * 4];
    static sward_image faces[SWARD_CUBE_FACES];
    uint32_t seed = 1;
    for (size_t face = 0; face < SWARD_CUBE_FACES; face++) {
        for (size_t at = 0; at < sizeof *pixels; at++)
            pixels[face][at] = face == 1 && at % 4 == 3 ? 0 : (uint8_t)(256 * random_share(&seed));
        faces[face] = (sward_image){pixels[face], SIDE, SIDE};
    }
    return faces;
}

/* The same bytes, taken as so many bytes of l8. */
static void write_old_pvr(const sward_texture *texture, sward_buffer *out) {
    const uint32_t bytes = (uint32_t)sward_texture_level_bytes(texture, 0);
    const uint32_t header[] = {52, 1, bytes, 0, 0x116, bytes, 8, 0, 0, 0, 0, 0x21525650, 1};
    for (size_t i = 0; i < SWARD_COUNT(header); i++)
        sward_buffer_whole(out, header[i], 4);
    sward_buffer_add(out, texture->levels[0][0], bytes);
}

static void for_each_file(void (*check)(sward_buffer *file)) {
    for (sward_texture_format format = 0; format < SWARD_FORMATS; format++) {
        if (format > SWARD_ASTC_5X4 && format < SWARD_ASTC_12X12)
            continue;
        const int32_t side = sward_format_is_pvrtc(format) ? 8 : SIDE;
        sward_texture texture = {format, side,
                                 side,   format % 2 ? SWARD_CUBE_FACES : 1,
                                 3,      .layer_count = format % 3 ? 0 : 2};
        sward_buffer files[CONTAINERS] = {0};
        CHECK(sward_texture_allocate(&texture, NULL));
        CHECK(sward_pvr_write(&texture, &files[0], NULL) &&
              sward_ktx_write(&texture, &files[1], NULL) &&
              sward_ktx2_write(&texture, SWARD_NO_SUPERCOMPRESSION, &files[3], NULL));
        write_old_pvr(&texture, &files[2]);
        for (size_t i = 0; i < CONTAINERS; i++) {
            check(&files[i]);
            sward_buffer_destroy(&files[i]);
        }
        sward_texture_destroy(&texture);
    }
}

static void *add_up(void *user, void *block, size_t size) {
    *(size_t *)user += size;
    if (size)
        return realloc(block, size);
    free(block);
    return NULL;
}

/* A refusal must allocate nothing, and a success no more than the file holds, unless
 * only unpacking can show what that is. The copy lets a
 * sanitizer see a read past the end. */
static bool reads_within_bounds(const char *file, size_t size) {
    char *copy = sward_alloc_copy(file, size, 1);
    size_t allocated = 0;
    sward_texture texture;
    sward_error error;
    sward_set_allocator(add_up, &allocated);
    const bool read = sward_texture_read(copy, size, true, &texture, &error);
    sward_set_allocator(NULL, NULL);
    sward_free(copy);
    sward_texture described;
    sward_texture_notes notes;
    const bool is_packed =
        sward_texture_inspect(file, size, true, &described, &notes, NULL) && notes.supercompression;
    CHECK(is_packed || allocated <= (read ? size : 0));
    if (read && !sward_format_is_astc(texture.format)) {
        sward_image image;
        CHECK(sward_texture_decode_layer(&texture, sward_texture_layers(&texture) - 1,
                                         texture.face_count - 1, texture.level_count - 1, &image,
                                         NULL));
        sward_image_destroy(&image);
    } else if (!read) {
        CHECK_HAS(error.place, "byte ");
        CHECK(!texture.width && !texture.is_bottom_up);
    }
    sward_texture_destroy(&texture);
    return read;
}

static void check_cuts(sward_buffer *file) {
    for (size_t size = 0; size <= file->count; size++)
        CHECK(reads_within_bounds(file->items, size) == (size == file->count));
}

TEST(every_cut_is_refused_before_allocating) {
    for_each_file(check_cuts);
}

static void check_lies(sward_buffer *file) {
    static const uint32_t lies[] = {0,         1,        2,         3,        6,
                                    7,         16,       17,        8192,     32768,
                                    32769,     1U << 30, INT32_MAX, 1U << 31, UINT32_MAX - 3,
                                    UINT32_MAX};
    for (size_t at = 0; at < HEADER_BYTES && at + 4 <= file->count; at += 4) {
        char truth[4];
        memcpy(truth, file->items + at, 4);
        for (size_t i = 0; i < SWARD_COUNT(lies); i++) {
            memcpy(file->items + at, &lies[i], 4);
            reads_within_bounds(file->items, file->count);
        }
        memcpy(file->items + at, truth, 4);
    }
}

TEST(no_lie_in_a_header_allocates_more_than_the_file_holds) {
    for_each_file(check_lies);
}

static bool encode_write_and_read(sward_error *error) {
    const sward_encode_options how = {.format = SWARD_PVRTC_4BPP, .has_mips = true};
    sward_texture texture;
    sward_buffer pvr = {0};
    sward_buffer ktx = {0};
    sward_image image = {0};
    sward_raster raster = {0};
    double psnr = 0;
    const bool done = sward_texture_encode(noise_faces() + 1, 1, &how, &texture, &psnr, error) &&
                      sward_pvr_write(&texture, &pvr, error) &&
                      sward_ktx_write(&texture, &ktx, error) &&
                      sward_image_read(pvr.items, pvr.count, &image, error) &&
                      sward_raster_read(ktx.items, ktx.count, false, &raster, error);
    sward_texture_destroy(&texture);
    sward_buffer_destroy(&pvr);
    sward_buffer_destroy(&ktx);
    sward_image_destroy(&image);
    sward_raster_destroy(&raster);
    return done;
}

TEST(running_out_of_memory_leaks_nothing) {
    fail_each_allocation(encode_write_and_read);
}

static bool pack_and_unpack_cubes(sward_error *error) {
    sward_texture texture = {SWARD_R16,        2, 2, SWARD_CUBE_FACES, 2, .layer_count = 2,
                             .swizzle = "r001"};
    sward_buffer files[2] = {0};
    sward_raster raster = {0};
    const bool done = sward_texture_allocate(&texture, error) &&
                      sward_ktx2_write(&texture, SWARD_ZLIB, &files[0], error) &&
                      sward_pvr_write(&texture, &files[1], error) &&
                      sward_raster_read(files[0].items, files[0].count, false, &raster, error);
    sward_texture_destroy(&texture);
    sward_buffer_destroy(&files[0]);
    sward_buffer_destroy(&files[1]);
    sward_raster_destroy(&raster);
    return done;
}

TEST(nor_does_it_with_zlib) {
    fail_each_allocation(pack_and_unpack_cubes);
}

TEST(the_names_to_choose_from_are_the_formats_in_order) {
    const char *names = SWARD_FORMAT_NAMES "|";
    for (sward_texture_format format = 0; format < SWARD_CHOSEN_FORMATS; format++) {
        const char *name = sward_format_name(format);
        CHECK(!strncmp(names, name, strlen(name)) && names[strlen(name)] == '|');
        CHECK(sward_format_named(name) == format);
        names += strlen(name) + 1;
    }
    CHECK(!*names);
}

TEST(heights_in_eac_keep_their_11_bits) {
    /* A base of 100 and the finest steps of table 13, where the first pixel takes 1 and the rest 0.
     */
    uint8_t block[] = {100, 13, 0xb2, 0x49, 0x24, 0x92, 0x49, 0x24};
    for (int32_t is_signed = 0; is_signed < 2; is_signed++) {
        const sward_texture texture = {is_signed ? SWARD_EAC_R_SIGNED : SWARD_EAC_R,
                                       3,
                                       2,
                                       1,
                                       1,
                                       .is_bottom_up = true,
                                       .levels = {{block}}};
        const double step = UINT16_MAX / (is_signed ? 2046.0 : 2047.0);
        const double base = is_signed ? 1023 + 800 : 804;
        sward_raster raster;
        CHECK(sward_texture_is_deep(&texture) &&
              sward_texture_decode_deep(&texture, &raster, NULL));
        for (size_t i = 0; i < 6; i++)
            CHECK_NEAR(sward_raster_at(&raster, i, 0), (base + (i == 3)) * step, 0.5);
        sward_raster_destroy(&raster);
    }
}

TEST(data_is_filtered_as_plain_numbers) {
    const sward_image image = {(uint8_t[]){0, 40, 200, 0, 254, 80, 100, 254}, 2, 1};
    const sward_encode_options how = {.format = SWARD_RGBA8888, .has_mips = true, .is_data = true};
    sward_texture texture;
    CHECK(sward_texture_encode(&image, 1, &how, &texture, NULL, NULL));
    assert_memory_equal(texture.levels[0][1], ((uint8_t[]){127, 60, 150, 127}), 4);
    sward_texture_destroy(&texture);
}

typedef struct gauge {
    size_t done, total, reports;
} gauge;

static void follow(void *user, size_t done, size_t total) {
    gauge *g = user;
    CHECK(done >= g->done && done <= total && (!g->reports || total == g->total));
    *g = (gauge){done, total, g->reports + 1};
}

TEST(progress_runs_once_over_all_levels_and_faces) {
    for (sward_texture_format format = 0; format <= SWARD_RGBA8888; format++) {
        gauge g = {0};
        const sward_encode_options how = {
            .format = format, .has_mips = true, .is_best = true, .progress = follow, .user = &g};
        sward_texture texture;
        CHECK(sward_texture_encode(noise_faces(), SWARD_CUBE_FACES, &how, &texture, NULL, NULL));
        CHECK(g.done == g.total && g.reports >= (size_t)texture.level_count * SWARD_CUBE_FACES);
        sward_texture_destroy(&texture);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_cut_is_refused_before_allocating),
        cmocka_unit_test(no_lie_in_a_header_allocates_more_than_the_file_holds),
        cmocka_unit_test(running_out_of_memory_leaks_nothing),
        cmocka_unit_test(nor_does_it_with_zlib),
        cmocka_unit_test(the_names_to_choose_from_are_the_formats_in_order),
        cmocka_unit_test(heights_in_eac_keep_their_11_bits),
        cmocka_unit_test(data_is_filtered_as_plain_numbers),
        cmocka_unit_test(progress_runs_once_over_all_levels_and_faces)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
