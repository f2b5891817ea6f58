/* libspng reads the large PNG files, and stb_image the rest. They must agree. */
#include <zlib.h>

#include "../unit/support.h"
#include "import/codecs.h"

#ifdef SWARD_HAS_SPNG

typedef struct png_kind {
    uint8_t depth, colour_type, channels;
    bool has_clear_colours;
} png_kind;

static void add_number(sward_buffer *file, uint32_t number) {
    sward_buffer_add(file, (uint8_t[]){number >> 24, number >> 16, number >> 8, number}, 4);
}

static void add_chunk(sward_buffer *file, const char *name, const void *data, size_t size) {
    add_number(file, (uint32_t)size);
    sward_buffer_add(file, name, 4);
    sward_buffer_add(file, data, size);
    add_number(file, (uint32_t)crc32(0, (const Bytef *)file->items + file->count - size - 4,
                                     (uInt)size + 4));
}

/* Of noise, 16 by 5, with each filter. Its header says `side` by `side` unless that is 0. */
static sward_buffer make_png(png_kind kind, uint16_t side) {
    enum { ROWS = 5, INDEXED = 3 };
    uint8_t noise[768];
    uint8_t packed[1024];
    uint32_t seed = 1;
    const size_t row = 1 + (size_t)2 * kind.depth * kind.channels;
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i] = (uint8_t)(i % row ? 256 * random_share(&seed) : (double)(i / row % ROWS));
    uLongf size = sizeof packed;
    CHECK(compress(packed, &size, noise, row * ROWS) == Z_OK);
    const uint8_t header[13] = {
        0, 0,         side >> 8,          side ? side : 16, 0,
        0, side >> 8, side ? side : ROWS, kind.depth,       kind.colour_type};
    sward_buffer file = {0};
    sward_buffer_add(&file, "\x89PNG\r\n\x1a\n", 8);
    add_chunk(&file, "IHDR", header, sizeof header);
    if (kind.colour_type == INDEXED)
        add_chunk(&file, "PLTE", noise, (size_t)3 << kind.depth);
    if (kind.has_clear_colours)
        add_chunk(&file, "tRNS", noise, 9);
    add_chunk(&file, "IDAT", packed, size);
    add_chunk(&file, "IEND", "", 0);
    return file;
}

TEST(each_kind_is_read_as_stb_image_reads_it) {
    static const png_kind kinds[] = {
        {1, 0, 1, false},  {4, 0, 1, false}, {8, 0, 1, false}, {16, 0, 1, false}, {8, 2, 3, false},
        {16, 2, 3, false}, {2, 3, 1, false}, {8, 3, 1, false}, {8, 3, 1, true},   {8, 4, 2, false},
        {16, 4, 2, false}, {8, 6, 4, false}, {16, 6, 4, false}};
    for (size_t i = 0; i < SWARD_COUNT(kinds); i++) {
        sward_buffer file = make_png(kinds[i], 0);
        sward_raster right;
        sward_raster found;
        CHECK(sward_raster_read(file.items, file.count, false, &right, NULL));
        CHECK(png_read(file.items, file.count, sward_image_check_size, &found, NULL));
        CHECK(found.width == 16 && found.height == 5);
        CHECK(found.channels == right.channels && found.type == right.type);
        assert_memory_equal(found.samples, right.samples,
                            sward_raster_pixels(&right) * (size_t)right.channels * right.type);
        sward_raster_destroy(&right);
        sward_raster_destroy(&found);
        sward_buffer_destroy(&file);
    }
}

static const png_kind deep_grey = {16, 0, 1, false};

TEST(every_cut_is_refused) {
    enum { LAST_SUM = 4 }; /* which libspng does not read */
    sward_buffer file = make_png(deep_grey, 0);
    for (size_t size = 0; size + LAST_SUM < file.count; size++) {
        sward_raster raster = {0};
        sward_error error;
        CHECK(!png_read(file.items, size, sward_image_check_size, &raster, &error));
        CHECK_HAS(error.place, "byte ");
        CHECK_HAS(error.cause, "ends early");
        sward_raster_destroy(&raster);
    }
    sward_buffer_destroy(&file);
}

TEST(only_a_map_may_be_vast) {
    sward_buffer most = make_png(deep_grey, SWARD_HEIGHTMAP_MAX_SIDE);
    sward_buffer past = make_png(deep_grey, SWARD_HEIGHTMAP_MAX_SIDE + 1);
    sward_raster raster;
    sward_error error;
    CHECK(!sward_raster_read(most.items, most.count, false, &raster, &error));
    CHECK_HAS(error.cause, "an image has");
    CHECK(!sward_raster_read_within(most.items, most.count, false, sward_heightmap_check_size,
                                    &raster, &error));
    CHECK_HAS(error.cause, "cannot decode the PNG data");
    CHECK(!sward_raster_read_within(past.items, past.count, false, sward_heightmap_check_size,
                                    &raster, &error));
    CHECK_HAS(error.cause, "a heightmap has at most");
    sward_buffer_destroy(&most);
    sward_buffer_destroy(&past);
}

static sward_buffer sample;

static bool read_sample(sward_error *error) {
    sward_raster raster = {0};
    const bool read = png_read(sample.items, sample.count, sward_image_check_size, &raster, error);
    sward_raster_destroy(&raster);
    return read;
}

TEST(any_allocation_may_fail) {
    sample = make_png(deep_grey, 0);
    fail_each_allocation(read_sample);
    sward_buffer_destroy(&sample);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(each_kind_is_read_as_stb_image_reads_it),
                                       cmocka_unit_test(every_cut_is_refused),
                                       cmocka_unit_test(only_a_map_may_be_vast),
                                       cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#else

TEST(libspng_is_there) {
    skip();
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(libspng_is_there)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#endif
