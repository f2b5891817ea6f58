#include "../unit/support.h"
#include "demo/island.h"
#include "lib/voxel/sampler.h"

static float clearance_at(sward_accessor *ground, float x, float y, float z) {
    const sward_cell origin = ground->world->origin;
    return sward_accessor_clearance(
        ground, (float[3]){x - (float)origin.x, y - (float)origin.y, z - (float)origin.z});
}

TEST(the_island_has_ground_over_air_at_its_arch_and_cave) {
    for (uint32_t seed = 1; seed <= 2; seed++) {
        sward_world world = sward_world_of(island_source(&(island_options){seed, 16, {0}}));
        sward_accessor ground = {.world = &world};
        CHECK(clearance_at(&ground, 227, 8, 208) > 1 && clearance_at(&ground, 227, 24, 208) < -1);
        CHECK(clearance_at(&ground, 190, 8, 165) > 1 && clearance_at(&ground, 190, 23, 165) < -1);
        sward_accessor_close(&ground);
        sward_world_release(&world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_island_has_ground_over_air_at_its_arch_and_cave)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
