#include "../unit/support.h"
#include "../unit/whole_jobs.h"
#include "demo/island.h"
#include "lib/base/fail.h"
#include "lib/mesh/batches.h"
#include "lib/voxel/daylight.h"
#include "lib/voxel/heightmap.h"
#include "lib/voxel/signs.h"

static float clearance_at(const sward_volume *volume, float x, float y, float z) {
    return sward_volume_clearance(volume, (float[3]){x - (float)volume->origin.x,
                                                     y - (float)volume->origin.y,
                                                     z - (float)volume->origin.z});
}

TEST(the_island_has_ground_over_air_at_its_arch_and_cave) {
    for (uint32_t seed = 1; seed <= 2; seed++) {
        sward_volume volume;
        sward_voxelizer v;
        CHECK(finish_voxelizer(island_begin(&(island_options){seed, 16, {0}}, &v, NULL), &v,
                               &volume, NULL));
        CHECK(clearance_at(&volume, 227, 8, 208) > 1 && clearance_at(&volume, 227, 24, 208) < -1);
        CHECK(clearance_at(&volume, 190, 8, 165) > 1 && clearance_at(&volume, 190, 23, 165) < -1);
        sward_volume_destroy(&volume);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_island_has_ground_over_air_at_its_arch_and_cave)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
