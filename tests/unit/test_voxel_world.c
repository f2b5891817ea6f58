/* The worlds of sward/voxel.h against geometry: making, brushes, rays, walking and files. */
#include "lib/formats/world/swvox.h"
#include "support.h"
#include "sward/voxel.h"

#define PI 3.14159265358979

enum { SIDE = 80, LEVEL = 20 };

static const float down[3] = {0, -1, 0};

/* It rises by `slope` along x. */
static bool make_plain(float slope, sward_world **world, sward_error *error) {
    static float heights[SIDE * SIDE];
    for (size_t i = 0; i < sizeof heights / sizeof *heights; i++)
        heights[i] = LEVEL + slope * (float)(i % SIDE);
    sward_world_heights map = sward_world_heights_defaults();
    map.heights = heights;
    map.width = map.depth = SIDE;
    return sward_world_from_heights(&map, world, error);
}

static sward_world *plain(float slope) {
    sward_world *world;
    CHECK(make_plain(slope, &world, NULL));
    return world;
}

static sward_world_brush box_at(sward_world_tool tool, const double centre[3], float x, float y,
                                float z) {
    return (sward_world_brush){
        tool, {centre[0], centre[1], centre[2]}, .material = 200, .half_size = {x, y, z}};
}

static void edit(sward_world *world, sward_world_brush brush) {
    CHECK(sward_world_edit(world, &brush, NULL));
}

static sward_world_hit top_at(const sward_world *world, double x, double z) {
    sward_world_hit hit;
    CHECK(sward_world_raycast(world, (double[3]){x, 900, z}, down, INFINITY, &hit));
    return hit;
}

static bool is_same_file(const sward_world *a, const sward_world *b) {
    sward_bytes files[2];
    CHECK(sward_world_save(a, &files[0], NULL) && sward_world_save(b, &files[1], NULL));
    const bool is_same =
        files[0].size == files[1].size && !memcmp(files[0].data, files[1].data, files[0].size);
    sward_bytes_destroy(&files[0]);
    sward_bytes_destroy(&files[1]);
    return is_same;
}

TEST(rays_and_samples_find_the_heights_that_were_given) {
    sward_world *world = plain(0.75F);
    sward_world_hit hit;
    const double from[3] = {10, 90, 40};
    CHECK(sward_world_raycast(world, from, (float[3]){30, -40, 0}, 50.1F, &hit));
    CHECK_NEAR(hit.distance, 50, 0.03);
    CHECK_NEAR(hit.point[0], 40, 0.03);
    CHECK_NEAR(hit.normal[0], -0.6, 0.02);
    CHECK(!sward_world_raycast(world, from, (float[3]){30, -40, 0}, 49.9F, &hit) && !hit.distance);
    CHECK(!sward_world_raycast(world, from, (float[3]){-1, 0, 0}, INFINITY, NULL));
    CHECK(sward_world_sample(world, (double[3]){40, 52.5, 40}, &hit, NULL));
    CHECK_NEAR(hit.distance, 2, 0.05);
    CHECK_NEAR(hit.normal[1], 0.8, 0.02);
    CHECK(sward_world_sample(world, (double[3]){40, 9, 40}, &hit, NULL));
    CHECK(hit.distance < -3.9F && hit.material == SWARD_MATERIAL_DIRT);
    sward_voxel_box bounds;
    CHECK(sward_world_bounds(world, &bounds));
    assert_memory_equal(&bounds, (&(sward_voxel_box){{0, -4, 0}, {SIDE, 80, SIDE}}), sizeof bounds);
    sward_world_destroy(world);

    sward_world_heights map = sward_world_heights_defaults();
    map.heights = (float[]){0, 0, 0, 0, 0, 0};
    map.materials = (uint8_t[]){1, 2, 3, 4, 5, 250};
    map.width = 3;
    map.depth = 2;
    CHECK(sward_world_from_heights(&map, &world, NULL));
    CHECK(top_at(world, 1, 0).material == 2 && top_at(world, 2, 1).material == 250);
    sward_world_destroy(world);
}

TEST(land_has_no_edge_and_only_the_materials_that_can_be_drawn) {
    sward_world_land land = sward_world_land_defaults();
    land.kind = SWARD_LAND_CANYONS;
    land.material_count = 3;
    sward_world *world;
    sward_voxel_box bounds;
    CHECK(sward_world_from_land(&land, &world, NULL) && !sward_world_bounds(world, &bounds));
    for (int32_t i = -8; i <= 8; i++) {
        const sward_world_hit hit = top_at(world, i * 1e6, 77.7 * i);
        CHECK(hit.material < 3 && hit.point[0] == i * 1e6 && hit.point[1] > bounds.low[1] &&
              hit.point[1] < bounds.end[1]);
    }
    sward_world_destroy(world);
}

static double volume_in(const sward_world *world, sward_voxel_box box) {
    static uint8_t densities[64 * 64 * 64];
    CHECK(sward_world_read(world, &box, densities, NULL, NULL));
    double count = 0;
    for (size_t i = 0; i < sizeof densities; i++)
        count += densities[i] >= 128;
    return count;
}

TEST(adding_and_digging_have_the_volumes_of_their_shapes_far_from_the_origin) {
    const double at[3] = {-5e6 + 0.5, 0.5, 7e6 + 0.5};
    const sward_voxel_box box = {{-5000032, -32, 6999968}, {-4999968, 32, 7000032}};
    sward_world *world;
    sward_voxel_box bounds;
    CHECK(sward_world_create(&world, NULL) && sward_world_bounds(world, &bounds));
    CHECK(bounds.end[0] == bounds.low[0]);
    edit(world, box_at(SWARD_BRUSH_ADD, at, 20, 17, 25));
    CHECK_NEAR(volume_in(world, box), 40 * 34 * 50, 0);
    CHECK(sward_world_bounds(world, &bounds) && bounds.low[1] == -16 && bounds.end[2] == 7000026);
    CHECK_NEAR(top_at(world, at[0], at[2]).point[1], 17.5, 0.02);
    assert_int_equal(top_at(world, at[0], at[2]).material, 200);
    sward_world_brush ball = sward_world_brush_defaults();
    memcpy(ball.centre, at, sizeof at);
    ball.radius = 15;
    edit(world, ball);
    CHECK_NEAR((40 * 34 * 50 - volume_in(world, box)) / (4 * PI / 3 * 15 * 15 * 15), 1, 0.015);
    sward_world_destroy(world);
}

TEST(voxels_read_back_as_they_were_written_and_those_round_them_stay) {
    enum { N = 37, AROUND = N + 2 };
    static uint8_t given[2][N * N * N];
    static uint8_t before[2][AROUND * AROUND * AROUND];
    static uint8_t after[2][AROUND * AROUND * AROUND];
    uint32_t seed = 1;
    for (size_t i = 0; i < sizeof given; i++)
        given[i % 2][i / 2] = (uint8_t)(256 * random_share(&seed));
    sward_world *world = plain(0.1F);
    const sward_voxel_box box = {{-8, -3, 20}, {-8 + AROUND, -3 + AROUND, 20 + AROUND}};
    const sward_voxel_grid grid = {
        given[0], SWARD_VOXEL_BYTES, {N, N, N}, given[1], .origin = {-7, -2, 21}};
    CHECK(sward_world_read(world, &box, before[0], before[1], NULL));
    CHECK(sward_world_write(world, &grid, NULL));
    CHECK(sward_world_read(world, &box, after[0], NULL, NULL));
    CHECK(sward_world_read(world, &box, NULL, after[1], NULL));
    for (size_t i = 0; i < sizeof given; i++) {
        const size_t at = i / 2;
        before[i % 2][at % N + 1 + AROUND * (at / N % N + 1 + AROUND * (at / N / N + 1))] =
            given[i % 2][at];
    }
    assert_memory_equal(before, after, sizeof after);

    float column[16]; /* the same all along x and z */
    for (size_t y = 0; y < 16; y++)
        column[y] = (float)y - 4.3F;
    CHECK(sward_world_write(world,
                            &(sward_voxel_grid){column,
                                                SWARD_VOXEL_DISTANCES,
                                                {9, 16, 9},
                                                .origin = {0, 100, 0},
                                                .level = 2,
                                                .strides = {0, sizeof(float), 0}},
                            NULL));
    CHECK_NEAR(top_at(world, 4, 4).point[1], 106.3, 0.02);
    sward_world_destroy(world);
}

TEST(a_copy_stays_as_it_was_and_a_file_opens_as_its_world) {
    sward_world *worlds[3] = {plain(0.3F)};
    CHECK(sward_world_from_land(NULL, &worlds[1], NULL) && sward_world_create(&worlds[2], NULL));
    for (size_t i = 0; i < 3; i++) {
        sward_world *copy;
        sward_world *opened;
        sward_bytes file;
        CHECK(sward_world_copy(worlds[i], &copy, NULL));
        edit(worlds[i], box_at(SWARD_BRUSH_ADD, (double[3]){-40, 400, 9}, 5, 5, 5));
        CHECK(!sward_world_raycast(copy, (double[3]){-40, 420, 9}, down, 50, NULL));
        CHECK(!is_same_file(copy, worlds[i]) && sward_world_save(worlds[i], &file, NULL));
        CHECK(sward_world_load(file.data, file.size, &opened, NULL));
        CHECK(is_same_file(opened, worlds[i]));
        sward_world_destroy(worlds[i]);
        CHECK_NEAR(top_at(opened, -40, 9).point[1], 405, 0.02);
        CHECK(i == 2 || top_at(opened, 30, 30).point[1] == top_at(copy, 30, 30).point[1]);
        sward_world_destroy(opened);
        CHECK(!sward_world_load(file.data, file.size - 1, &opened, NULL) && !opened);
        sward_bytes_destroy(&file);
        sward_world_destroy(copy);
    }
}

TEST(a_saved_world_keeps_the_look_that_it_was_loaded_with) {
    sward_world *world = plain(0);
    sward_look look = {0};
    sward_buffer first = {0};
    CHECK(SWARD_PUSH(look.settings, (sward_look_setting){"sun.height", "12"}) &&
          sward_look_set_folder(&look.tiles, "mine") &&
          sward_swvox_write(world, &look, NULL, &first, NULL));
    sward_world_destroy(world);
    sward_look_destroy(&look);
    sward_world *copy;
    sward_bytes second;
    CHECK(sward_world_load(first.items, first.count, &world, NULL) &&
          sward_world_copy(world, &copy, NULL));
    sward_world_destroy(world);
    CHECK(sward_world_save(copy, &second, NULL) &&
          sward_swvox_read_look(second.data, second.size, &look, NULL));
    assert_string_equal(look.tiles, "mine");
    assert_string_equal(sward_look_find(&look, "sun.height"), "12");
    sward_look_destroy(&look);
    sward_bytes_destroy(&second);
    sward_buffer_destroy(&first);
    sward_world_destroy(copy);
}

/* Walking */

static sward_world_walker stand_at(const sward_world *world, double x, double y, double z) {
    sward_world_walker w = sward_world_walker_defaults();
    memcpy(w.eye, (double[3]){x, y, z}, sizeof w.eye);
    CHECK(sward_world_stand(world, &w, NULL) && w.is_standing);
    return w;
}

/* Returns the greatest height of the eye. */
static double run(const sward_world *world, sward_world_walker *w, float speed, float seconds,
                  int32_t frames) {
    const float each = seconds / (float)frames;
    double highest = w->eye[1];
    for (int32_t i = 0; i < frames; i++) {
        CHECK(sward_world_walk(world, w, speed * each, 0, each, NULL));
        highest = fmax(highest, w->eye[1]);
    }
    return highest;
}

TEST(a_jump_is_a_parabola_at_any_frame_rate_and_a_roof_ends_it) {
    sward_world *world = plain(0);
    for (int32_t frames = 10; frames <= 100; frames *= 10) {
        sward_world_walker w = stand_at(world, 10, 1e6, 40);
        CHECK_NEAR(w.eye[1], LEVEL + 4, 0.02);
        w.vertical_speed = 24;
        CHECK_NEAR(run(world, &w, 10, 0.5F, frames), LEVEL + 4 + 24 * 24 / (2 * 48.0), 0.03);
        CHECK(!w.is_standing);
        run(world, &w, 10, 0.6F, frames);
        CHECK(w.is_standing && w.vertical_speed == 0);
        CHECK_NEAR(w.eye[0], 21, 0.01);
        CHECK_NEAR(w.eye[1], LEVEL + 4, 0.02);
    }
    edit(world, box_at(SWARD_BRUSH_ADD, (double[3]){10, LEVEL + 8, 40}, 9, 1, 9));
    sward_world_walker w = stand_at(world, 10, LEVEL + 4, 40);
    w.vertical_speed = 500;
    CHECK_NEAR(run(world, &w, 0, 1, 20), LEVEL + 6.4, 0.15);
    CHECK(w.is_standing);
    sward_world_destroy(world);
}

TEST(a_walker_keeps_to_slopes_and_stops_at_walls_and_at_the_edge) {
    sward_world *world = plain(1);
    sward_world_walker w = stand_at(world, 20, 0, 40); /* from deep in the ground */
    for (int32_t i = 0; i < 60; i++) {
        run(world, &w, i < 30 ? 20 : -20, 0.05F, 1);
        CHECK(w.is_standing);
        CHECK_NEAR(w.eye[1], LEVEL + w.eye[0] + 4, 0.05);
    }
    CHECK_NEAR(w.eye[0], 20, 0.01);
    sward_world_destroy(world);

    world = plain(0);
    edit(world, box_at(SWARD_BRUSH_ADD, (double[3]){50, LEVEL, 40}, 2, 8, 60));
    w = stand_at(world, 40, 50, 40);
    run(world, &w, 60, 1, 4);
    CHECK(w.eye[0] > 46.5 && w.eye[0] < 48 && w.eye[1] < LEVEL + 5);
    run(world, &w, -60, 2, 40);
    CHECK(w.eye[0] > -1 && w.eye[0] < 1 && w.is_standing);
    w.stops_at_edge = false;
    run(world, &w, -60, 2, 40);
    CHECK(w.eye[0] < -100 && w.eye[1] < -50 && !w.is_standing);
    CHECK(sward_world_stand(world, &w, NULL) && !w.is_standing);
    run(world, &w, 0, 1e30F, 3);
    CHECK(w.eye[1] > -2.0 * SWARD_VOXEL_LIMIT);
    sward_world_destroy(world);
}

TEST(a_walker_falls_into_what_is_dug_and_is_lifted_out_of_what_is_built) {
    sward_world *world = plain(0);
    sward_world_walker w = stand_at(world, 40, 50, 40);
    edit(world, box_at(SWARD_BRUSH_DIG, (double[3]){40, LEVEL, 40}, 6, 12, 6));
    run(world, &w, 0, 0.5F, 7);
    CHECK_NEAR(w.eye[1], LEVEL + 4 - 48 * 0.5 * 0.5 / 2, 0.03);
    run(world, &w, 0, 9, 1);
    CHECK_NEAR(w.eye[1], LEVEL - 12 + 4, 0.03);
    edit(world, box_at(SWARD_BRUSH_ADD, (double[3]){40, LEVEL, 40}, 7, 13, 7));
    run(world, &w, 0, 0.01F, 1);
    CHECK_NEAR(w.eye[1], LEVEL + 13 + 4, 0.03);
    CHECK(w.is_standing);
    sward_world_destroy(world);
}

/* Failing */

#define REFUSED(call, part) (CHECK(!(call)), CHECK_HAS(error.cause, part))

TEST(bad_sources_are_refused) {
    sward_world *world;
    sward_error error;
    sward_world_heights map = sward_world_heights_defaults();
    REFUSED(sward_world_from_heights(&map, &world, &error), "no heights");
    map.heights = (float[]){1, 2, NAN, -1};
    REFUSED(sward_world_from_heights(&map, &world, &error), "0x0");
    map.width = map.depth = 2;
    REFUSED(sward_world_from_heights(&map, &world, &error), "height at 0,1");
    map.material_count = 0;
    REFUSED(sward_world_from_heights(&map, &world, &error), "rule");
    sward_world_land land = sward_world_land_defaults();
    land.width = NAN;
    REFUSED(sward_world_from_land(&land, &world, &error), "out of range");
    CHECK(!sward_world_load(NULL, 9, &world, &error) && !world);
    sward_world_destroy(world);
}

TEST(bad_edits_and_questions_are_refused_and_change_nothing) {
    static const struct {
        sward_world_brush brush;
        const char *cause;
    } brushes[] = {
        {{99, .radius = 1}, "no such brush"},
        {{.radius = 0}, "radius"},
        {{.radius = NAN}, "radius"},
        {{.radius = 65}, "radius"},
        {{.radius = 1, .half_size = {1, -1, 1}}, "half sides"},
        {{.centre = {0, 1e9, 0}, .radius = 1}, "centre"},
        {{SWARD_BRUSH_RAISE, .radius = 1, .strength = 2}, "strength"},
        {{SWARD_BRUSH_FLATTEN, .radius = 1}, "normal"},
        {{SWARD_BRUSH_RAMP, .radius = 1, .start = {NAN}}, "start"},
        {{SWARD_BRUSH_RAMP, .radius = 1, .start = {1e6}}, "long"},
        {{SWARD_BRUSH_STAMP, .radius = 1, .stamp_size = {1, 1}}, "stamp"},
    };
    sward_world *world = plain(0);
    sward_world *untouched = plain(0);
    sward_error error;
    for (size_t i = 0; i < sizeof brushes / sizeof *brushes; i++)
        REFUSED(sward_world_edit(world, &brushes[i].brush, &error), brushes[i].cause);
    edit(world, (sward_world_brush){SWARD_BRUSH_ADD, {1.5 * SWARD_VOXEL_LIMIT}, .radius = 9});
    const float values[70] = {-1, [69] = NAN};
    const sward_voxel_grid row = {values, SWARD_VOXEL_DISTANCES, .size = {70, 1, 1}};
    REFUSED(sward_world_write(world, &row, &error), "69,0,0");
    CHECK(is_same_file(world, untouched));
    REFUSED(sward_world_read(world, &(sward_voxel_box){.low = {1}}, NULL, NULL, &error), "box");
    sward_world_hit hit;
    const double lost[3] = {9, NAN, 9};
    REFUSED(sward_world_sample(world, lost, &hit, &error), "point");
    CHECK(!sward_world_raycast(world, lost, down, 99, &hit));
    CHECK(!sward_world_raycast(world, (double[3]){9, 40, 9}, (float[3]){0}, 99, &hit));
    CHECK(!sward_world_raycast(world, (double[3]){9, 40, 9}, down, NAN, &hit));
    sward_world_walker w = sward_world_walker_defaults();
    REFUSED(sward_world_walk(world, &w, NAN, 0, 1, &error), "cannot go");
    REFUSED(sward_world_walk(world, &w, 0, 0, -1, &error), "cannot go");
    w.vertical_speed = INFINITY;
    REFUSED(sward_world_stand(world, &w, &error), "speed");
    REFUSED(sward_world_stand(world, &(sward_world_walker){0}, &error), "height");
    sward_world_destroy(world);
    sward_world_destroy(untouched);
}

/* The edit and the write each cross a border between chunks. */
static bool change(sward_world *world, sward_error *error) {
    const sward_world_brush ball = {SWARD_BRUSH_DIG, {31, LEVEL, 15}, .radius = 3};
    const sward_voxel_grid grid = {(uint8_t[]){1, 2}, .size = {2, 1, 1}, .origin = {30, 9, 15}};
    sward_world *before;
    if (!sward_world_copy(world, &before, error))
        return false;
    bool is_done = sward_world_edit(world, &ball, error);
    if (is_done) {
        sward_world_destroy(before);
        is_done = sward_world_copy(world, &before, error) && sward_world_write(world, &grid, error);
    }
    CHECK(is_done || !before || is_same_file(world, before));
    sward_world_destroy(before);
    return is_done;
}

static bool play(sward_error *error) {
    sward_world *world = NULL;
    sward_world *opened = NULL;
    sward_bytes file = {0};
    sward_world_walker w = {{60, 30, 15}, .height = 4};
    sward_world_hit sample;
    const bool is_done =
        make_plain(0, &world, error) && change(world, error) &&
        sward_world_save(world, &file, error) &&
        sward_world_load(file.data, file.size, &opened, error) &&
        sward_world_stand(opened, &w, error) && sward_world_walk(opened, &w, 9, 0, 1, error) &&
        sward_world_sample(opened, (double[3]){9, 9, 70}, &sample, error) &&
        sward_world_read(opened, &(sward_voxel_box){{70, 0, 70}, {71, 1, 71}}, NULL, NULL, error);
    CHECK(w.eye[1] == 30 || fabs(w.eye[1] - LEVEL - 4) < 0.02);
    CHECK(!is_done || (sample.distance < 0 && w.eye[0] == 69));
    sward_bytes_destroy(&file);
    sward_world_destroy(opened);
    sward_world_destroy(world);
    return is_done;
}

TEST(memory_may_run_out_anywhere_and_leaves_the_world_as_it_was) {
    fail_each_allocation(play);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_world_keeps_the_look_that_it_was_loaded_with),
        cmocka_unit_test(rays_and_samples_find_the_heights_that_were_given),
        cmocka_unit_test(land_has_no_edge_and_only_the_materials_that_can_be_drawn),
        cmocka_unit_test(adding_and_digging_have_the_volumes_of_their_shapes_far_from_the_origin),
        cmocka_unit_test(voxels_read_back_as_they_were_written_and_those_round_them_stay),
        cmocka_unit_test(a_copy_stays_as_it_was_and_a_file_opens_as_its_world),
        cmocka_unit_test(a_jump_is_a_parabola_at_any_frame_rate_and_a_roof_ends_it),
        cmocka_unit_test(a_walker_keeps_to_slopes_and_stops_at_walls_and_at_the_edge),
        cmocka_unit_test(a_walker_falls_into_what_is_dug_and_is_lifted_out_of_what_is_built),
        cmocka_unit_test(bad_sources_are_refused),
        cmocka_unit_test(bad_edits_and_questions_are_refused_and_change_nothing),
        cmocka_unit_test(memory_may_run_out_anywhere_and_leaves_the_world_as_it_was)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
