/* Makes each allocation fail in turn: the job must say so, or still succeed, and leak nothing. */
#include "lib/formats/mesh_json.h"
#include "lib/voxel/heightmap.h"
#include "lib/voxel/mesher.h"
#include "support.h"
#include "sward/level.h"

static void fail_each_allocation(bool (*job)(sward_error *)) {
    int64_t failures = 0;
    for (ledger counts = {.calls = 1}; counts.failing_call <= counts.calls;) {
        counts = (ledger){.failing_call = counts.failing_call + 1};
        sward_error error = {"", ""};
        ledger_use(&counts);
        const bool succeeded = job(&error);
        ledger_use(NULL);
        assert_int_equal(counts.live, 0);
        CHECK(succeeded || counts.failing_call <= counts.calls);
        failures += !succeeded;
        if (!succeeded)
            CHECK_HAS(error.cause, "out of memory");
    }
    CHECK(failures > 5);
}

static bool convert_level(sward_error *error) {
    static const char text[] =
        "<svg><style>.a{fill:red}</style><path id='p' d='M0 0L90 90V0L0 90z'/>"
        "<use href='#p' x='30'/><circle r='20'/></svg>";
    const sward_level_options options = sward_level_defaults();
    sward_level level;
    sward_fill fill = {0};
    sward_border border = {0};
    sward_buffer json = {0};
    const bool done =
        sward_level_read(text, sizeof text - 1, &options, &level, error) &&
        sward_fill_build(level.shapes, level.shape_count, &fill, error) &&
        sward_border_build(&fill.outline, &(sward_border_options){8, 32, 0.5}, &border, error) &&
        sward_mesh_json_write(&(sward_terrain_mesh){&fill, &border, {9, 9}, "a", "b"}, &json,
                              error);
    sward_buffer_destroy(&json);
    sward_border_destroy(&border);
    sward_fill_destroy(&fill);
    sward_level_destroy(&level);
    return done;
}

static bool mesh_heightmap(sward_error *error) {
    uint16_t pixels[] = {0, 9000, 65535, 30000};
    const sward_heightmap map = {&(sward_grey_image){pixels, 2, 2}, 9, NULL, 16};
    sward_volume volume;
    sward_chunk_mesh mesh = {0};
    sward_mesher *mesher = sward_mesher_create();
    const bool done = sward_heightmap_build(&map, (sward_progress){0}, &volume, error) &&
                      (mesher || SWARD_FAIL_MEMORY(error)) &&
                      sward_mesher_run(mesher, &volume, (sward_cell){0, 0, 0}, &mesh, error);
    sward_chunk_mesh_destroy(&mesh);
    sward_mesher_destroy(mesher);
    sward_volume_destroy(&volume);
    return done;
}

TEST(terrain_survives) {
    fail_each_allocation(convert_level);
}

TEST(voxels_survive) {
    fail_each_allocation(mesh_heightmap);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(terrain_survives),
                                       cmocka_unit_test(voxels_survive)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
