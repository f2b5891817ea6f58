/* The brushes against geometry, and meshes that were kept up to date against fresh ones. */
#include "lib/base/fail.h"
#include "lib/base/scalar.h"
#include "lib/voxel/changes.h"
#include "lib/voxel/daylight.h"
#include "lib/voxel/journal.h"
#include "lib/voxel/patch.h"
#include "support.h"
#include "whole_jobs.h"

#define LEVEL 20.3F

enum { SIDE = 3, MOST_CHUNKS = SIDE * SIDE * 4 };

static sward_chunk_cache *cache;

static int begin(void **state) {
    (void)state;
    cache = sward_chunk_cache_create(0);
    return !cache;
}

static int end(void **state) {
    (void)state;
    sward_chunk_cache_destroy(cache);
    return 0;
}

static bool cast(const sward_world *world, const double from[3], const float direction[3],
                 sward_world_hit *hit) {
    return sward_world_raycast(world, from, direction, INFINITY, hit);
}

/* Ground up to LEVEL, with waves of this height, one chunk tall. */
static bool make_ground(float waves, sward_world *world, sward_error *error) {
    static sward_voxels voxels;
    bool made = true;
    *world = (sward_world){0};
    for (size_t i = 0; made && i < (size_t)SIDE * SIDE; i++) {
        const sward_cell chunk = {(int32_t)i % SIDE, 0, (int32_t)i / SIDE};
        const sward_block block = sward_block_of_chunk(chunk);
        for (size_t k = 0; k < SWARD_CHUNK_VOXELS; k++) {
            const sward_cell at = sward_block_at(block, k);
            const float depth = LEVEL + waves * sinf((float)at.x * 1.3F) - (float)at.y;
            voxels.density[k] = (uint8_t)lrintf(
                sward_clampf(SWARD_SURFACE + SWARD_DENSITY_PER_VOXEL * depth, 0, 255));
            voxels.material[k] = voxels.density[k] >= SWARD_SOLID ? 5 : 0;
        }
        made = sward_world_store_voxels(world, chunk, &voxels) || SWARD_FAIL_MEMORY(error);
    }
    return made;
}

static sward_world_hit top_at(const sward_world *world, float x, float z) {
    sward_world_hit hit;
    CHECK(cast(world, (double[3]){x, 500, z}, (float[3]){0, -1, 0}, &hit));
    return hit;
}

static sward_block dab(sward_world *world, sward_journal *journal, sward_world_tool brush, float x,
                       float z, float radius) {
    const sward_world_brush one = {brush,
                                   {x, top_at(world, x, z).point[1], z},
                                   radius,
                                   1,
                                   .start = {0, LEVEL, 0},
                                   .normal = {0, 1, 0},
                                   .material = 9};
    sward_world before = sward_world_share(world);
    CHECK(sward_journal_edit(journal, world, &one, NULL));
    const sward_changes changes = sward_changes_between(&before, world);
    sward_world_release(&before);
    CHECK(changes.count <= 1);
    return changes.boxes[0];
}

TEST(a_ray_meets_a_plane_where_geometry_says) {
    sward_world world;
    CHECK(make_ground(0, &world, NULL));
    sward_world_hit hit;
    CHECK(cast(&world, (double[3]){-600, LEVEL + 480, 40}, (float[3]){0.8F, -0.6F, 0}, &hit));
    CHECK_NEAR(hit.point[0], 40, 0.03);
    CHECK_NEAR(hit.normal[1], 1, 1e-4);
    assert_int_equal(hit.material, 5);
    CHECK(!cast(&world, (double[3]){9, 9, 9}, (float[3]){0, 1, 0}, &hit));
    CHECK(!cast(&world, (double[3]){-9, 25, 9}, (float[3]){1, 0, 0}, &hit));
    sward_world_release(&world);
}

TEST(each_brush_does_its_job_and_nothing_beyond_its_radius) {
    sward_world world;
    sward_journal journal = {0};
    CHECK(make_ground(0, &world, NULL));
    dab(&world, &journal, SWARD_BRUSH_RAISE, 32, 32, 8);
    dab(&world, &journal, SWARD_BRUSH_LOWER, 64, 32, 8);
    dab(&world, &journal, SWARD_BRUSH_PAINT, 32, 64, 8);
    CHECK_NEAR(top_at(&world, 32, 32).point[1], LEVEL + 2, 0.3);
    CHECK_NEAR(top_at(&world, 64, 32).point[1], LEVEL - 2, 0.3);
    CHECK_NEAR(top_at(&world, 40, 32).point[1], LEVEL, 0.02);
    CHECK_NEAR(top_at(&world, 32, 64).point[1], LEVEL, 0.02);
    CHECK(top_at(&world, 39, 64).material == 9 && top_at(&world, 41, 64).material == 5);
    for (int32_t i = 0; i < 20; i++)
        dab(&world, &journal, SWARD_BRUSH_RAISE, 32, 32, 8);
    CHECK(top_at(&world, 32, 32).point[1] > 40 && world.box.end[1] == 2 &&
          top_at(&world, 32, 32).material == 5);
    for (int32_t i = 0; i < 4; i++)
        dab(&world, &journal, SWARD_BRUSH_FLATTEN, 64, 32, 12);
    CHECK_NEAR(top_at(&world, 64, 32).point[1], LEVEL, 0.05);
    sward_journal_destroy(&journal);
    sward_world_release(&world);

    CHECK(make_ground(1.5F, &world, NULL));
    for (int32_t i = 0; i < 4; i++)
        dab(&world, &journal, SWARD_BRUSH_SMOOTH, 48, 48, 12);
    for (int32_t x = 45; x <= 51; x++)
        CHECK_NEAR(top_at(&world, (float)x, 48).point[1], LEVEL, 0.15);
    sward_journal_destroy(&journal);
    sward_world_release(&world);
}

static void apply(sward_world *world, sward_journal *journal, sward_world_brush one) {
    CHECK(sward_journal_edit(journal, world, &one, NULL));
    sward_journal_end_stroke(journal);
}

TEST(a_stamp_adds_its_heights_and_roughening_goes_both_ways) {
    sward_world world;
    sward_journal journal = {0};
    uint16_t pixels[32 * 32];
    for (int32_t i = 0; i < 32 * 32; i++)
        pixels[i] = (uint16_t)((2 * (i % 32) + 1) * UINT16_MAX / 64);
    CHECK(make_ground(0, &world, NULL));
    apply(&world, &journal,
          (sward_world_brush){SWARD_BRUSH_STAMP,
                              {48, LEVEL, 48},
                              16,
                              0.75F,
                              .stamp = pixels,
                              .stamp_size = {32, 32}});
    for (int32_t x = 36; x <= 60; x += 3) {
        const sward_world_hit hit = top_at(&world, (float)x, 40);
        CHECK_NEAR(hit.point[1], LEVEL + 24 * (x - 32) / 32.0, 0.06);
        assert_int_equal(hit.material, 5);
    }
    CHECK_NEAR(top_at(&world, 48, 65).point[1], LEVEL, 0.02);
    sward_journal_turn(&journal, &world, false);
    for (int32_t i = 0; i < 2; i++)
        dab(&world, &journal, SWARD_BRUSH_ROUGHEN, 48, 48, 16);
    double range[2] = {0, 0};
    for (int32_t i = 0; i < 16 * 16; i++) {
        const double rise =
            top_at(&world, (float)(40 + i % 16), 40 + floorf((float)i / 16)).point[1] - LEVEL;
        range[rise > 0] = fmax(range[rise > 0], fabs(rise));
    }
    CHECK(range[0] > 1 && range[1] > 1 && range[0] + range[1] < 16);
    sward_journal_destroy(&journal);
    sward_world_release(&world);
}

/* From 6 under the ground to 14 over it, along a diagonal. */
static void build_ramp(sward_world *world, sward_journal *journal) {
    CHECK(make_ground(0, world, NULL));
    apply(world, journal,
          (sward_world_brush){SWARD_BRUSH_RAMP,
                              {80, LEVEL + 14, 70},
                              5,
                              1,
                              .start = {16, LEVEL - 6, 22},
                              .material = 9});
}

TEST(a_ramp_is_a_plane_that_is_cut_and_banked_and_undone_at_once) {
    sward_world world;
    sward_journal journal = {0};
    build_ramp(&world, &journal);
    for (int32_t along = 4; along < 80; along += 4) {
        for (int32_t aside = -3; aside <= 3; aside += 3) {
            const sward_world_hit hit =
                top_at(&world, 16 + 0.8F * (float)along - 0.6F * (float)aside,
                       22 + 0.6F * (float)along + 0.8F * (float)aside);
            CHECK_NEAR(hit.point[1], LEVEL - 6 + along / 4.0, 0.1);
            CHECK(along < 32 || hit.material == 9);
        }
    }
    CHECK_NEAR(top_at(&world, 80, 30).point[1], LEVEL, 0.02);
    sward_journal_turn(&journal, &world, false);
    CHECK_NEAR(top_at(&world, 72, 64).point[1], LEVEL, 0.02);
    CHECK_NEAR(top_at(&world, 24, 28).point[1], LEVEL, 0.02);
    sward_journal_destroy(&journal);
    sward_world_release(&world);
}

TEST(a_walker_climbs_a_ramp_and_never_enters_the_ground_or_leaves_the_world) {
    sward_world world;
    sward_journal journal = {0};
    build_ramp(&world, &journal);
    sward_world_walker w = sward_world_walker_defaults();
    memcpy(w.eye, (double[3]){24, 3, 28}, sizeof w.eye);
    CHECK(sward_world_stand(&world, &w, NULL) && w.is_standing);
    CHECK_NEAR(w.eye[1], LEVEL - 3.5 + 4, 0.1);
    CHECK(sward_world_walk(&world, &w, 48, 36, 0, NULL));
    CHECK_NEAR(w.eye[0], 72, 0.01);
    CHECK_NEAR(w.eye[1], LEVEL + 11.5 + 4, 0.1);
    memcpy(w.eye, (double[3]){88, LEVEL + 4, 76}, sizeof w.eye);
    CHECK(sward_world_walk(&world, &w, -16, -12, 0, NULL));
    CHECK(w.eye[0] > 79 && w.eye[1] < LEVEL + 6); /* the ramp ends in a wall */
    uint32_t seed = 3;
    for (int32_t step = 0; step < 400; step++) {
        const float bearing = 6.283F * (float)random_share(&seed);
        sward_world_hit at_eye;
        CHECK(sward_world_walk(&world, &w, 30 * cosf(bearing), 30 * sinf(bearing), 0, NULL));
        CHECK(sward_world_sample(&world, w.eye, &at_eye, NULL) && at_eye.distance > 0.2F);
        const double before = w.eye[1];
        CHECK(sward_world_stand(&world, &w, NULL) && w.is_standing);
        CHECK(before - w.eye[1] > -0.01 && before - w.eye[1] < 20);
    }
    sward_journal_destroy(&journal);
    sward_world_release(&world);
}

TEST(a_world_grows_sideways_and_in_the_air_a_million_voxels_out) {
    sward_world world;
    sward_journal journal = {0};
    CHECK(make_ground(0, &world, NULL));
    for (int32_t i = 0; i < 8; i++)
        apply(&world, &journal,
              (sward_world_brush){SWARD_BRUSH_RAISE, {(float)-i, 10, 48}, 8, 1, .material = 9});
    sward_world_hit hit;
    CHECK(cast(&world, (double[3]){-99, 10, 48}, (float[3]){1, 0, 0}, &hit));
    CHECK(hit.point[0] < -6 && hit.material == 5 && world.box.low[0] == -1);
    apply(&world, &journal,
          (sward_world_brush){SWARD_BRUSH_ADD, {0.3 - 1e6, 64, 1e6}, 6, .material = 9});
    CHECK(cast(&world, (double[3]){50 - 1e6, 64, 1e6}, (float[3]){-1, 0, 0}, &hit));
    CHECK_NEAR(hit.point[0], 6.3 - 1e6, 0.02);
    assert_int_equal(hit.material, 9);
    while (sward_journal_turn(&journal, &world, false))
        continue;
    CHECK(world.box.low[0] == 0 && world.box.end[2] == SIDE);
    sward_journal_destroy(&journal);
    sward_world_release(&world);
}

TEST(a_thin_wall_casts_a_whole_shadow) {
    static sward_voxels voxels;
    sward_world world = {0};
    for (size_t k = 0; k < SWARD_CHUNK_VOXELS; k++) {
        const sward_cell at = sward_block_at(SWARD_ALL_CELLS, k);
        const float depth = 0.6F - fabsf((float)at.x - 12 - 0.2F * (float)at.z);
        voxels.density[k] =
            (uint8_t)sward_clampf(SWARD_SURFACE + SWARD_DENSITY_PER_VOXEL * depth, 0, 255);
    }
    for (int32_t y = 0; y < 2; y++)
        CHECK(sward_world_store_voxels(&world, (sward_cell){0, y, 0}, &voxels));
    for (int32_t i = -1; i < 600; i++) {
        const float x = i < 0 ? 5 : 22 + (float)i / 10;
        const sward_cell chunk = {(int32_t)x / SWARD_CHUNK, 0, 0};
        const float point[3] = {fmodf(x, SWARD_CHUNK), 1, (float)(8 + i % 16)};
        sward_daylight light;
        CHECK(sward_daylight_gather(cache, &world, 0, chunk, (float[3]){-0.8F, 0.6F, 0}, &light));
        CHECK_NEAR(sward_sun_seen(&light, point), i < 0, 0.02);
        sward_daylight_destroy(&light);
    }
    sward_world_release(&world);
}

static uint64_t key_of(uint64_t key, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++)
        key = sward_mix_key(key, ((const uint8_t *)bytes)[i]);
    return key;
}

static sward_cell nth_chunk(size_t n) {
    return sward_block_at((sward_block){{0, 0, 0}, {SIDE, MOST_CHUNKS / SIDE / SIDE, SIDE}}, n);
}

static void load(const sward_world *world, sward_cell at, sward_voxels *voxels) {
    const sward_edits *stored = sward_world_edits(world, 0, at);
    sward_chunk_load(stored ? stored->chunk : (sward_chunk){0}, voxels);
}

static uint64_t key_of_voxels(const sward_world *world) {
    static sward_voxels voxels;
    uint64_t key = 0;
    for (size_t i = 0; i < MOST_CHUNKS; i++) {
        load(world, nth_chunk(i), &voxels);
        key = key_of(key, &voxels, sizeof voxels);
    }
    return key;
}

static sward_block random_stroke(sward_world *world, sward_journal *journal, uint32_t *seed) {
    const sward_world_tool brush =
        (sward_world_tool)(SWARD_BRUSH_RAISE + (int32_t)sward_max(7 * random_share(seed) - 2, 0));
    const float x = (float)(14 + 60 * random_share(seed));
    const float z = (float)(14 + 60 * random_share(seed));
    const float radius = (float)(2 + 10 * random_share(seed));
    sward_block changed = {0};
    for (int32_t i = 0; i < 4; i++)
        changed = sward_block_join(changed, dab(world, journal, brush, x + (float)i, z, radius));
    sward_journal_end_stroke(journal);
    return changed;
}

static const float sun[3] = {0.72F, 0.45F, -0.53F};

/* Keys for its shape, and for that with its light. */
static void key_mesh(sward_mesher *mesher, const sward_world *world, sward_cell chunk,
                     uint64_t keys[2]) {
    sward_chunk_mesh mesh = {0};
    sward_daylight light;
    CHECK(sward_daylight_gather(cache, world, 0, chunk, sun, &light));
    CHECK(sward_mesher_run(mesher, &light.stages[0].volume, light.chunk, &mesh, NULL));
    for (size_t lit = 0; lit < 2; lit++) {
        keys[lit] =
            key_of(0, mesh.vertices.items, mesh.vertices.count * sizeof(sward_packed_vertex));
        for (size_t blend = 0; blend < SWARD_BLENDS; blend++)
            keys[lit] = key_of(keys[lit], mesh.indices[blend].items,
                               mesh.indices[blend].count * sizeof(uint32_t));
        if (!lit)
            sward_daylight_bake(&light, &mesh);
    }
    sward_daylight_destroy(&light);
    sward_chunk_mesh_destroy(&mesh);
}

TEST(a_stroke_changes_only_the_meshes_and_light_that_it_names) {
    sward_world world;
    sward_journal journal = {0};
    sward_mesher *mesher = sward_mesher_create();
    CHECK(mesher && make_ground(0.5F, &world, NULL));
    uint64_t keys[MOST_CHUNKS][2] = {{0}};
    uint32_t seed = 4;
    size_t touched = 0;
    for (int32_t stroke = 0; stroke <= 30; stroke++) {
        const sward_block changed =
            stroke ? random_stroke(&world, &journal, &seed) : (sward_block){0};
        for (size_t i = 0; i < MOST_CHUNKS; i++) {
            const sward_cell at = nth_chunk(i);
            const bool is_named = !sward_block_is_empty(sward_block_cells(at, changed));
            touched += stroke && is_named;
            uint64_t fresh[2];
            key_mesh(mesher, &world, at, fresh);
            CHECK(!stroke || fresh[0] == keys[i][0] || is_named);
            CHECK(!stroke || fresh[1] == keys[i][1] || sward_daylight_depends(0, at, sun, changed));
            memcpy(keys[i], fresh, sizeof fresh);
        }
    }
    CHECK(touched > 30 && touched < 150);
    sward_mesher_destroy(mesher);
    sward_journal_destroy(&journal);
    sward_world_release(&world);
}

/* The same for the same triangles, in any order. */
static uint64_t key_of_triangles(const sward_chunk_mesh *mesh) {
    uint64_t sum = 0;
    for (size_t blend = 0; blend < SWARD_BLENDS; blend++) {
        for (size_t i = 0; i < mesh->indices[blend].count; i += 3) {
            uint64_t key = blend;
            for (size_t k = i; k < i + 3; k++)
                key = key_of(key, &mesh->vertices.items[mesh->indices[blend].items[k]],
                             sizeof(sward_packed_vertex));
            sum += key;
        }
    }
    return sum;
}

/* Noise has every case of marching cubes, ambiguous ones too. */
static sward_block scramble(sward_world *world, uint32_t *seed) {
    static sward_voxels voxels;
    const sward_cell chunk =
        sward_block_at(world->box, sward_hash(*seed) % sward_block_count(world->box));
    const sward_block own = sward_block_of_chunk(chunk);
    float centre[3];
    for (size_t i = 0; i < 3; i++)
        centre[i] = (float)(own.low[i] + SWARD_CHUNK * random_share(seed));
    const sward_block block = sward_block_overlap(sward_block_round(centre, 7), own);
    load(world, chunk, &voxels);
    for (size_t i = 0; i < sward_block_count(block); i++) {
        const sward_cell at = sward_block_at(block, i);
        const size_t index =
            sward_voxel_index(at.x - own.low[0], at.y - own.low[1], at.z - own.low[2]);
        voxels.density[index] = (uint8_t)(256 * random_share(seed));
        voxels.material[index] = (uint8_t)(3 * random_share(seed));
    }
    CHECK(sward_world_store_voxels(world, chunk, &voxels));
    return block;
}

TEST(after_random_strokes_patched_meshes_equal_a_full_remesh) {
    sward_world world;
    sward_journal journal = {0};
    sward_mesher *mesher = sward_mesher_create();
    CHECK(mesher && make_ground(0.5F, &world, NULL));
    sward_chunk_mesh kept[MOST_CHUNKS] = {0};
    sward_chunk_mesh fresh = {0};
    uint32_t seed = 9;
    for (int32_t step = 0; step <= 120; step++) {
        const sward_block changed = !step        ? (sward_block){{0, 0, 0}, {999, 999, 999}}
                                    : step <= 40 ? random_stroke(&world, &journal, &seed)
                                                 : scramble(&world, &seed);
        sward_volume volume;
        CHECK(sward_sample_chunks(cache, &world, 0,
                                  (sward_block){{0, 0, 0}, {SIDE + 1, 5, SIDE + 1}}, NULL, NULL,
                                  &volume));
        for (size_t i = 0; i < MOST_CHUNKS; i++) {
            const sward_block cells = sward_block_cells(nth_chunk(i), changed);
            CHECK(sward_mesher_run_cells(mesher, &volume, nth_chunk(i), cells, &fresh, NULL));
            CHECK(sward_block_is_empty(cells) || sward_chunk_mesh_patch(&kept[i], cells, &fresh));
            CHECK(step % 4 || (sward_mesher_run(mesher, &volume, nth_chunk(i), &fresh, NULL) &&
                               key_of_triangles(&fresh) == key_of_triangles(&kept[i])));
        }
        sward_volume_destroy(&volume);
    }
    for (size_t i = 0; i < MOST_CHUNKS; i++)
        sward_chunk_mesh_destroy(&kept[i]);
    sward_chunk_mesh_destroy(&fresh);
    sward_mesher_destroy(mesher);
    sward_journal_destroy(&journal);
    sward_world_release(&world);
}

TEST(undo_redo_and_a_save_restore_the_bytes) {
    enum { STROKES = 25 };
    sward_world world = {0};
    sward_journal journal = {0};
    CHECK(make_ground(0.5F, &world, NULL));
    uint64_t keys[STROKES + 1] = {key_of_voxels(&world)};
    uint32_t seed = 7;
    for (int32_t i = 0; i < 10; i++) /* the first stroke outgrows the world */
        dab(&world, &journal, SWARD_BRUSH_RAISE, 48, 48, 12);
    for (size_t done = 0; done < STROKES;)
        if (!sward_block_is_empty(random_stroke(&world, &journal, &seed)))
            keys[++done] = key_of_voxels(&world);
    CHECK(world.box.end[1] > 1);
    for (size_t i = STROKES; i-- > 0;) {
        sward_journal_turn(&journal, &world, false);
        CHECK(key_of_voxels(&world) == keys[i] && keys[i] != keys[i + 1]);
    }
    CHECK(!journal.revision && !sward_journal_turn(&journal, &world, false));
    assert_int_equal(world.box.end[1], 1);
    for (size_t i = 1; i <= STROKES; i++) {
        sward_journal_turn(&journal, &world, true);
        CHECK(key_of_voxels(&world) == keys[i]);
    }
    sward_bytes file;
    sward_world *again;
    CHECK(sward_world_save(&world, &file, NULL) &&
          sward_world_load(file.data, file.size, &again, NULL));
    CHECK(key_of_voxels(again) == keys[STROKES]);
    sward_bytes_destroy(&file);
    sward_journal_destroy(&journal);
    sward_world_destroy(again);
    sward_world_release(&world);
}

static bool sculpt(sward_error *error) {
    sward_world world;
    sward_journal journal = {0};
    const sward_world_brush high = {
        .tool = SWARD_BRUSH_RAISE, .centre = {32, 24, 16}, .radius = 32, .strength = 1};
    const bool done = make_ground(0, &world, error) &&
                      sward_journal_edit(&journal, &world, &high, error) &&
                      sward_journal_edit(&journal, &world, &high, error);
    sward_journal_turn(&journal, &world, false);
    sward_journal_destroy(&journal);
    sward_world_release(&world);
    return done;
}

TEST(sculpting_survives_a_lack_of_memory) {
    fail_each_allocation(sculpt);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_ray_meets_a_plane_where_geometry_says),
        cmocka_unit_test(each_brush_does_its_job_and_nothing_beyond_its_radius),
        cmocka_unit_test(a_stamp_adds_its_heights_and_roughening_goes_both_ways),
        cmocka_unit_test(a_ramp_is_a_plane_that_is_cut_and_banked_and_undone_at_once),
        cmocka_unit_test(a_walker_climbs_a_ramp_and_never_enters_the_ground_or_leaves_the_world),
        cmocka_unit_test(a_world_grows_sideways_and_in_the_air_a_million_voxels_out),
        cmocka_unit_test(a_thin_wall_casts_a_whole_shadow),
        cmocka_unit_test(a_stroke_changes_only_the_meshes_and_light_that_it_names),
        cmocka_unit_test(after_random_strokes_patched_meshes_equal_a_full_remesh),
        cmocka_unit_test(undo_redo_and_a_save_restore_the_bytes),
        cmocka_unit_test(sculpting_survives_a_lack_of_memory)};
    return cmocka_run_group_tests(tests, begin, end);
}
