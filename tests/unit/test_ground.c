/* Ground from heightmaps, and the light on it. */
#include <string.h>

#include "lib/voxel/clearances.h"
#include "lib/voxel/daylight.h"
#include "lib/voxel/heightmap.h"
#include "lib/voxel/materials.h"
#include "support.h"
#include "whole_jobs.h"

enum { COLUMNS = 200, ROWS = 8 };

static const sward_height_rules USUAL = {0.68F, 0.07F, 0.72F, 0.8F};
static const sward_cell ORIGIN = {-1, -36, -1}; /* of a heightmap's world */

/* Rises by `gradient` voxels a column. */
static sward_volume ramp(float gradient, sward_height_rules rules, int32_t material_count) {
    uint16_t *pixels = sward_alloc((size_t)COLUMNS * ROWS, sizeof *pixels);
    CHECK(pixels);
    for (size_t i = 0; i < (size_t)COLUMNS * ROWS; i++)
        pixels[i] = (uint16_t)(i % COLUMNS * UINT16_MAX / COLUMNS);
    sward_heightmap map = {{pixels, COLUMNS, ROWS}, gradient * COLUMNS, {0}, material_count, rules};
    sward_world world = sward_world_of(sward_heightmap_source(&map));
    sward_chunk_cache *cache = sward_chunk_cache_create(0);
    sward_block chunks = sward_world_subject(&world);
    memset(chunks.low, 0, sizeof chunks.low);
    sward_volume volume;
    CHECK(cache && sward_sample_chunks(cache, &world, 0, chunks, NULL, NULL, &volume));
    sward_chunk_cache_destroy(cache);
    sward_world_release(&world);
    return volume;
}

static uint8_t top_material(const sward_volume *volume, int32_t x) {
    uint8_t density = 0;
    uint8_t material = 0;
    for (int32_t y = volume->size.y * SWARD_CHUNK; y >= 0 && density < SWARD_SOLID; y--)
        sward_volume_read_row(volume, (sward_cell){x - ORIGIN.x, y, ROWS / 2}, 1, &density,
                              &material);
    CHECK(density >= SWARD_SOLID);
    return material;
}

static double share_of(float gradient, sward_height_rules rules, sward_world_material material) {
    sward_volume volume = ramp(gradient, rules, SWARD_STOCK_MATERIALS);
    double count = 0;
    for (int32_t x = 0; x < COLUMNS; x++)
        count += top_material(&volume, x) == material;
    sward_volume_destroy(&volume);
    return count / COLUMNS;
}

TEST(heights_choose_materials) {
    const sward_height_rules rules = {0.17F, 0.3F, 0.5F, 0.9F};
    CHECK_NEAR(share_of(0.3F, rules, SWARD_MATERIAL_SAND), 0.3, 0.04);
    CHECK_NEAR(share_of(0.3F, rules, SWARD_MATERIAL_ROCK), 0.4, 0.04);
    CHECK_NEAR(share_of(0.3F, rules, SWARD_MATERIAL_SNOW), 0.1, 0.04);
}

TEST(rock_begins_at_its_slope) {
    CHECK(share_of(1, (sward_height_rules){0.79F, -1, 2, 2}, SWARD_MATERIAL_ROCK) > 0.95);
    CHECK(share_of(1, (sward_height_rules){0.62F, -1, 2, 2}, SWARD_MATERIAL_ROCK) == 0);
}

TEST(rules_use_only_the_materials_supplied) {
    for (int32_t count = 1; count <= SWARD_STOCK_MATERIALS; count++) {
        sward_volume volume = ramp(0.3F, USUAL, count);
        for (size_t i = 0; i < sward_volume_chunk_count(&volume); i++)
            for (size_t k = 0; volume.chunks[i].voxels && k < SWARD_CHUNK_VOXELS; k++)
                CHECK(volume.chunks[i].voxels->material[k] < count);
        sward_volume_destroy(&volume);
    }
}

TEST(a_heightmap_has_an_underside) {
    sward_volume volume = ramp(0.3F, USUAL, 1);
    const float underside = -4.5F - (float)ORIGIN.y;
    CHECK(underside > 0);
    for (int32_t x = 1; x <= COLUMNS; x++)
        CHECK_NEAR(sward_volume_clearance(&volume, (float[3]){(float)x, underside, 3}), 0, 0.15);
    sward_volume_destroy(&volume);
}

/* Noise, with a solid chunk and one of air. */
static sward_volume rubble(uint32_t seed) {
    static sward_voxels voxels;
    sward_volume volume;
    CHECK(sward_volume_create((sward_cell){2, 3, 2}, &volume, NULL));
    for (size_t i = 1; i < sward_volume_chunk_count(&volume); i++) {
        for (size_t k = 0; k < SWARD_CHUNK_VOXELS; k++)
            voxels.density[k] = (uint8_t)(random_share(&seed) * 140);
        CHECK(sward_volume_store(&volume, sward_volume_chunk_at(&volume, i), &voxels, NULL));
    }
    memset(voxels.density, 200, sizeof voxels.density);
    CHECK(sward_volume_store(&volume, (sward_cell){1, 1, 0}, &voxels, NULL));
    return volume;
}

TEST(clearances_in_bulk_are_the_volumes_own) {
    uint32_t seed = 5;
    sward_volume volume = rubble(seed);
    for (size_t round = 0; round < 20000; round++) {
        sward_clearances many;
        for (size_t i = 0; i < SWARD_CLEARANCES; i++) {
            many.is_wanted[i] = true;
            for (size_t axis = 0; axis < 3; axis++)
                many.points[axis][i] = (float)(random_share(&seed) * (axis == 1 ? 102 : 70) - 3);
        }
        sward_clearances_take(&many, &volume);
        for (size_t i = 0; i < SWARD_CLEARANCES; i++) {
            const float point[3] = {many.points[0][i], many.points[1][i], many.points[2][i]};
            CHECK_NEAR(many.clearances[i], sward_volume_clearance(&volume, point), 1e-5);
        }
    }
    sward_volume_destroy(&volume);
}

TEST(a_vertex_is_lit_as_if_it_were_alone) {
    enum { COUNT = 4001 };
    static sward_packed_vertex vertices[COUNT];
    const float sun[3] = {0.6F, 0.8F, 0};
    uint32_t seed = 9;
    sward_volume volume = rubble(seed);
    for (size_t i = 0; i < COUNT; i++)
        for (size_t axis = 0; axis < 3; axis++)
            vertices[i].position[axis] = (uint16_t)(random_share(&seed) * 32768);
    sward_daylight light = light_of(&volume, (sward_cell){0}, sun);
    sward_daylight_bake(&light, &(sward_chunk_mesh){.vertices = {vertices, COUNT, COUNT}});
    size_t half_lit = 0;
    for (size_t i = 0; i < COUNT; i++) {
        sward_packed_vertex alone = vertices[i];
        sward_daylight_bake(&light, &(sward_chunk_mesh){.vertices = {&alone, 1, 1}});
        CHECK(alone.sun == vertices[i].sun && alone.sky == vertices[i].sky);
        float point[3];
        for (size_t axis = 0; axis < 3; axis++)
            point[axis] = (float)alone.position[axis] / SWARD_POSITION_STEPS;
        CHECK_NEAR(alone.sun, 255 * sward_sun_seen(&light, point), 0.501);
        half_lit += alone.sun > 0 && alone.sun < 255;
    }
    CHECK(half_lit > 100);
    sward_daylight_destroy(&light);
    sward_volume_destroy(&volume);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(heights_choose_materials),
        cmocka_unit_test(rock_begins_at_its_slope),
        cmocka_unit_test(rules_use_only_the_materials_supplied),
        cmocka_unit_test(a_heightmap_has_an_underside),
        cmocka_unit_test(clearances_in_bulk_are_the_volumes_own),
        cmocka_unit_test(a_vertex_is_lit_as_if_it_were_alone),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
