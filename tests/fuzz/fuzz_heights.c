/* Heightmaps and material maps. The first three bytes stand for the name and the settings. */
#include "lib/formats/world/height_file.h"
#include "lib/formats/world/material_map.h"
#include "support.h"

enum { SETTING_BYTES = 3, ENCODINGS = SWARD_HEIGHTS_ALPHA + 1, MATERIALS = 4 };

static void try_heights(const uint8_t *asked, const uint8_t *data, size_t size) {
    sward_height_reading how = {
        (sward_height_encoding)(asked[0] % ENCODINGS),
        .raw = {asked[1] & 15, asked[2], (sward_byte_order)(asked[1] / 16 % 3)}};
    sward_error error = {0};
    sward_height_field field;
    if (!outcome(sward_height_file_read(data, size, &how, &field, &error), &error))
        return;
    sward_grey_image greys;
    sward_height_report report;
    REQUIRE(how.encoding != SWARD_HEIGHTS_AUTO);
    if (sward_height_field_finish(&field, asked[0] >= 128, 64, &greys, &report)) {
        REQUIRE(greys.width == field.width && greys.height == field.height);
        REQUIRE(report.holes == (size_t)field.width * (size_t)field.height ||
                report.low <= report.high);
    }
    sward_grey_image_destroy(&greys);
    sward_height_field_destroy(&field);
}

static void try_materials(const uint8_t *data, size_t size) {
    sward_error error = {0};
    sward_grey_image map;
    if (outcome(sward_material_map_read(data, size, false, MATERIALS, &map, &error), &error))
        for (size_t i = 0; i < (size_t)map.width * (size_t)map.height; i++)
            REQUIRE(map.pixels[i] < MATERIALS);
    sward_grey_image_destroy(&map);
}

void fuzz(const uint8_t *data, size_t size) {
    if (size < SETTING_BYTES)
        return;
    refuse_large_blocks();
    try_heights(data, data + SETTING_BYTES, size - SETTING_BYTES);
    try_materials(data + SETTING_BYTES, size - SETTING_BYTES);
}
