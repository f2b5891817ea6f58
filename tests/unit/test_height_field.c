/* Large heightmaps are finished in tiles, which must not show. */
#include "lib/base/fail.h"
#include "lib/formats/world/height_file.h"
#include "lib/voxel/hole_filling.h"
#include "lib/voxel/terraces.h"
#include "support.h"

enum { LONG_SIDE = 2500, SHORT_SIDE = 150, NO_DATA = 255 };

/* Gentle waves, with cliffs near the ends of tiles, and a hole that is wider than a tile. */
static uint8_t sample_at(int32_t along, int32_t across, bool has_holes) {
    if (has_holes && ((along > 900 && along < 2200 && across > 20) || along % 97 + across % 41 < 9))
        return NO_DATA;
    return (uint8_t)(90 + 30 * sin(along / 170.0) + 8 * cos(across / 60.0 + along / 90.0) +
                     (along > 1090 && along < 2030 ? 100 : 0));
}

static sward_height_field make_field(bool is_wide, bool has_holes) {
    const int32_t width = is_wide ? LONG_SIDE : SHORT_SIDE;
    const int32_t height = is_wide ? SHORT_SIDE : LONG_SIDE;
    sward_height_field field = {
        {NULL, width, height, 1, SWARD_BYTES, .has_no_data = true, .no_data = NO_DATA},
        width,
        height,
        UINT8_MAX,
        1};
    CHECK(sward_raster_allocate(&field.raster, NULL));
    uint8_t *samples = field.raster.samples;
    for (int32_t y = 0; y < height; y++)
        for (int32_t x = 0; x < width; x++)
            *samples++ = sample_at(is_wide ? x : y, is_wide ? y : x, has_holes);
    return field;
}

static sward_height_grid finish_whole(const sward_height_field *field) {
    const size_t count = sward_raster_pixels(&field->raster);
    const sward_height_grid grid = {sward_alloc(count, sizeof(float)), field->width, field->height};
    float *room = sward_alloc(sward_terraces_room(grid.width, grid.height), sizeof *room);
    CHECK(grid.values && room);
    for (size_t i = 0; i < count; i++) {
        const float value = sward_raster_at(&field->raster, i, 0);
        grid.values[i] = value == NO_DATA ? NAN : value;
    }
    CHECK(sward_holes_fill(grid, NULL));
    sward_terraces_smooth(grid, 1, room);
    sward_free(room);
    return grid;
}

TEST(tiles_give_what_the_whole_would) {
    for (int32_t kind = 0; kind < 4; kind++) {
        sward_height_field field = make_field(kind & 1, kind & 2);
        const sward_height_grid whole = finish_whole(&field);
        sward_grey_image greys;
        sward_height_report report;
        CHECK(sward_height_field_finish(&field, false, 64, &greys, &report));
        CHECK((report.holes > 0) == (kind >= 2));
        for (size_t i = 0; i < sward_height_grid_count(whole); i++)
            CHECK_NEAR(greys.pixels[i] / 257.0, whole.values[i], 0.02);
        sward_free(whole.values);
        sward_grey_image_destroy(&greys);
        sward_height_field_destroy(&field);
    }
}

static bool open_two_tiles(sward_error *error) {
    enum { WIDTH = 1100 };
    uint8_t file[2 * WIDTH * 2];
    for (size_t i = 0; i < sizeof file / 2; i++) {
        file[2 * i] = (uint8_t)(i % WIDTH / 20);
        file[2 * i + 1] = i % WIDTH / 9 == 114 ? 0x80 : 1;
    }
    sward_height_reading how = {
        .raw = {sward_raw_sample_sizes("a.hgt", file, sizeof file), WIDTH, SWARD_LITTLE_ENDIAN}};
    sward_height_field field;
    sward_grey_image greys = {0};
    sward_height_report report;
    const bool done =
        sward_height_file_read(file, sizeof file, &how, &field, error) &&
        (sward_height_field_finish(&field, false, 64, &greys, &report) || SWARD_FAIL_MEMORY(error));
    CHECK(!done || report.holes == 18);
    sward_grey_image_destroy(&greys);
    sward_height_field_destroy(&field);
    return done;
}

TEST(any_allocation_may_fail) {
    fail_each_allocation(open_two_tiles);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(tiles_give_what_the_whole_would),
                                       cmocka_unit_test(any_allocation_may_fail)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
