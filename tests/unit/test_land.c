/* Saved worlds name their land, so it must stay as it is. */
#include "lib/base/scalar.h"
#include "lib/voxel/land.h"
#include "lib/voxel/ray.h"
#include "support.h"

static sward_world world_of(sward_world_land land) {
    sward_source *source = sward_land_source(&land);
    CHECK(source);
    return sward_world_of(source);
}

/* Of the chunks at the surface, in places up to eight million voxels out. */
static uint64_t key_of_land(sward_world_land land) {
    static sward_voxels voxels;
    sward_world world = world_of(land);
    sward_chunk_cache *cache = sward_chunk_cache_create(0);
    uint64_t key = 0;
    for (int32_t i = 0; i < 24; i++) {
        sward_cell at = {(i % 2 ? 1 : -1) * i * i * i * 20, 0, (i % 3 - 1) * i * i * 7};
        const float height =
            world.source->type->height(world.source, at.x * SWARD_CHUNK, at.z * SWARD_CHUNK);
        at.y = (int32_t)floorf((height - (float)world.origin.y) / SWARD_CHUNK);
        sward_chunk chunk;
        CHECK(sward_sample_chunk(cache, &world, 0, at, &chunk) && chunk.voxels);
        sward_chunk_load(chunk, &voxels);
        sward_chunk_release(chunk);
        for (size_t k = 0; k < SWARD_CHUNK_VOXELS; k++)
            key = sward_mix_key(key, (uint64_t)voxels.density[k] << 8 | voxels.material[k]);
    }
    sward_chunk_cache_destroy(cache);
    sward_world_release(&world);
    return key;
}

/* If this fails, do not change the keys: give the new land a new version, and keep the old. */
TEST(version_1_never_changes) {
    static const uint64_t keys[SWARD_LAND_KIND_COUNT][2] = {
        {0x74afd854df7f9e8, 0xba6ccb62b3c51b11},
        {0xc12301568bdf496b, 0x75af0dfeabcf5faf},
        {0x1d26420a05391aeb, 0xebfca84ebf8156f7}};
    for (sward_world_land_kind kind = 0; kind < SWARD_LAND_KIND_COUNT; kind++) {
        assert_int_equal(key_of_land((sward_world_land){kind, 1, 1, 1, 0.5F, 16}), keys[kind][0]);
        assert_int_equal(key_of_land((sward_world_land){kind, 9999, 2.5F, 0.3F, 1, 5}),
                         keys[kind][1]);
    }
}

/* Ground that a block was wrongly said not to have would never be drawn. */
TEST(the_surface_is_only_where_it_is_said_that_it_may_be) {
    uint32_t seed = 1;
    size_t narrowed = 0;
    for (uint32_t round = 0; round < 600; round++) {
        sward_world world = world_of((sward_world_land){
            round % SWARD_LAND_KIND_COUNT, round, exp2f(4 * (float)random_share(&seed) - 2),
            exp2f(4 * (float)random_share(&seed) - 2), (float)random_share(&seed), 16});
        const int32_t side = SWARD_CHUNK << round % 5;
        const int32_t x = (int32_t)(2e6 * random_share(&seed) - 1e6);
        sward_block surface;
        CHECK(sward_world_classify(&world,
                                   (sward_block){{x, -9999, 0}, {x + side + 1, 9999, side + 1}},
                                   &surface) == SWARD_BOTH);
        narrowed += (float)(surface.end[1] - surface.low[1]) <
                    (world.source->highest - world.source->lowest) / 2;
        for (int32_t i = 0; i < 200; i++) {
            const float height =
                world.source->type->height(world.source, x + (int32_t)(side * random_share(&seed)),
                                           (int32_t)(side * random_share(&seed))) -
                (float)world.origin.y;
            CHECK(height > (float)surface.low[1] && height < (float)surface.end[1]);
        }
        sward_world_release(&world);
    }
    CHECK(narrowed > 150);
}

TEST(a_ray_finds_the_land_a_million_voxels_out) {
    for (sward_world_land_kind kind = 0; kind < SWARD_LAND_KIND_COUNT; kind++) {
        sward_world world = world_of((sward_world_land){kind, 3, 1, 1, 0.5F, 16});
        sward_accessor ground = {.world = &world, .anchor = {1000000, 0, -1000000}};
        sward_voxel_hit hit;
        CHECK(sward_cast_ray(&ground, (float[3]){5, 3000, 7}, (float[3]){0, -1, 0}, 9999, &hit));
        CHECK_NEAR(hit.point[1] + (float)world.origin.y,
                   world.source->type->height(world.source, 1000005, -999993), 0.1);
        sward_accessor_close(&ground);
        sward_world_release(&world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(version_1_never_changes),
        cmocka_unit_test(the_surface_is_only_where_it_is_said_that_it_may_be),
        cmocka_unit_test(a_ray_finds_the_land_a_million_voxels_out)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
