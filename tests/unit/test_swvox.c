#include "lib/formats/world/swvox.h"
#include "lib/mesh/world_mesh.h"
#include "support.h"
#include "whole_jobs.h"

static uint8_t random_below(uint32_t *seed, int32_t limit) {
    return (uint8_t)(random_share(seed) * limit);
}

/* Uniform chunks of few kinds, so that they form runs, among chunks with `changes` odd voxels. */
static sward_world random_world(uint32_t seed, sward_cell size, size_t changes) {
    static sward_voxels voxels;
    sward_world world = {.has_sea = seed & 1};
    const sward_cell origin = {-SWARD_WORLD_MAX_ORIGIN, random_below(&seed, 256) - 128,
                               SWARD_WORLD_MAX_ORIGIN};
    CHECK(sward_volume_create(size, origin, &world.volume, NULL));
    for (size_t i = 0; i < sward_volume_chunk_count(&world.volume); i++) {
        memset(voxels.density, 255 * random_below(&seed, 2), sizeof voxels.density);
        memset(voxels.material, 200 * random_below(&seed, 2), sizeof voxels.material);
        for (size_t k = i == 1 || !random_below(&seed, 4) ? changes : 0; k > 0; k--)
            ((uint8_t *)&voxels)[(size_t)(random_share(&seed) * sizeof voxels)] =
                random_below(&seed, 256);
        CHECK(sward_volume_store(&world.volume, sward_volume_chunk_at(&world.volume, i), &voxels,
                                 NULL));
    }
    return world;
}

static sward_buffer file_of(const sward_world *world) {
    sward_buffer file = {0};
    CHECK(sward_swvox_write(world, NULL, NULL, &file, NULL));
    return file;
}

static sward_buffer small_file(void) {
    sward_world world = random_world(3, (sward_cell){2, 2, 2}, 9);
    const sward_buffer file = file_of(&world);
    sward_volume_destroy(&world.volume);
    return file;
}

static void check_same(const sward_world *a, const sward_world *b) {
    CHECK(a->has_sea == b->has_sea);
    assert_memory_equal(&a->volume.size, &b->volume.size, sizeof(sward_cell));
    assert_memory_equal(&a->volume.origin, &b->volume.origin, sizeof(sward_cell));
    for (size_t i = 0; i < sward_volume_chunk_count(&a->volume); i++) {
        const sward_chunk p = a->volume.chunks[i];
        const sward_chunk q = b->volume.chunks[i];
        CHECK(p.voxels ? q.voxels && !memcmp(p.voxels, q.voxels, sizeof *p.voxels)
                       : !q.voxels && p.density == q.density && p.material == q.material);
    }
}

/* From a copy of just that size, so that a sanitizer sees any read past it. */
static void check_refused_without_allocating(const void *data, size_t size) {
    void *copy = sward_alloc_copy(data, size, 1);
    sward_world world = {.volume.size = {1, 1, 1}, .has_sea = true};
    sward_error error = {0};
    ledger counts = {0};
    ledger_use(&counts);
    const bool read = sward_swvox_read(copy, size, &world, NULL, &error);
    ledger_use(NULL);
    sward_free(copy);
    CHECK(!read && !counts.calls && !world.volume.chunks && !world.volume.size.x && !world.has_sea);
    CHECK_HAS(error.place, "byte ");
}

TEST(random_worlds_reopen_the_same) {
    for (uint32_t seed = 1; seed <= 24; seed++) {
        const sward_cell size = {1 + (int32_t)seed % 4, 1 + (int32_t)seed % 3,
                                 1 + (int32_t)seed % 5};
        sward_world world = random_world(seed, size, seed % 6 ? seed : 400000);
        sward_buffer file = file_of(&world);
        sward_world again;
        CHECK(sward_swvox_read(file.items, file.count, &again, NULL, NULL));
        check_same(&world, &again);
        sward_volume_destroy(&again.volume);
        sward_volume_destroy(&world.volume);
        sward_buffer_destroy(&file);
    }
}

static void scribble(sward_volume *volume, uint32_t *seed) {
    static sward_voxels voxels;
    const size_t index = random_below(seed, (int32_t)sward_volume_chunk_count(volume));
    const sward_cell chunk = sward_volume_chunk_at(volume, index);
    sward_volume_load(volume, chunk, &voxels);
    voxels.density[random_below(seed, 256)]++;
    if (random_below(seed, 4))
        CHECK(sward_volume_store(volume, chunk, &voxels, NULL));
    else
        sward_volume_store_uniform(volume, chunk, random_below(seed, 256), 0);
}

/* The cache is wrong if it ever gives a chunk as it was before an edit. */
TEST(a_shared_copy_stays_as_it_was_and_is_written_the_same_through_a_cache) {
    ledger counts = {0};
    ledger_use(&counts);
    uint32_t seed = 5;
    sward_world world = random_world(seed, (sward_cell){3, 1, 2}, 40);
    sward_swvox_cache cache = {0};
    for (int32_t round = 0; round < 40; round++) {
        sward_world copy = {.has_sea = world.has_sea};
        sward_buffer plain = file_of(&world);
        sward_buffer cached = {0};
        CHECK(sward_volume_share(&world.volume, &copy.volume));
        scribble(&world.volume, &seed);
        CHECK(round % 16 || sward_volume_raise(&world.volume, world.volume.size.y + 1));
        CHECK(sward_swvox_write(&copy, NULL, &cache, &cached, NULL));
        CHECK(cached.count == plain.count && !memcmp(cached.items, plain.items, plain.count));
        sward_volume_destroy(&copy.volume);
        scribble(&world.volume, &seed);
        sward_buffer_destroy(&plain);
        sward_buffer_destroy(&cached);
    }
    sward_volume_destroy(&world.volume);
    sward_swvox_cache_destroy(&cache);
    ledger_use(NULL);
    CHECK(counts.live == 0);
}

TEST(uniform_chunks_cost_nothing_however_they_are_held) {
    sward_world world = {0};
    CHECK(sward_volume_create((sward_cell){64, 8, 64}, (sward_cell){0}, &world.volume, NULL));
    sward_buffer plain = file_of(&world);
    static sward_voxels speck = {.density[5] = 1};
    CHECK(
        sward_volume_store(&world.volume, sward_volume_chunk_at(&world.volume, 77), &speck, NULL));
    *world.volume.chunks[77].voxels = (sward_voxels){0};
    sward_buffer stored = file_of(&world);
    CHECK(plain.count < 100 && stored.count == plain.count);
    assert_memory_equal(plain.items, stored.items, plain.count);
    sward_buffer_destroy(&plain);
    sward_buffer_destroy(&stored);
    sward_volume_destroy(&world.volume);
}

TEST(every_truncation_is_refused) {
    sward_buffer file = small_file();
    for (size_t size = 0; size < file.count; size++)
        check_refused_without_allocating(file.items, size);
    check_refused_without_allocating(file.items, file.count + 1);
    sward_buffer_destroy(&file);
}

TEST(every_flipped_bit_is_refused) {
    sward_buffer file = small_file();
    uint8_t *bytes = (uint8_t *)file.items;
    for (size_t bit = 0; bit < 8 * file.count; bit++) {
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        check_refused_without_allocating(bytes, file.count);
        bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
    }
    sward_buffer_destroy(&file);
}

TEST(a_world_that_would_not_open_is_not_written) {
    sward_world world = random_world(1, (sward_cell){1, 1, 1}, 0);
    sward_buffer file = {0};
    sward_error error;
    world.volume.origin.z++;
    CHECK(!sward_swvox_write(&world, NULL, NULL, &file, &error));
    CHECK_HAS(error.cause, "origin");
    sward_volume_destroy(&world.volume);
    CHECK(!sward_swvox_write(&world, NULL, NULL, &file, &error) && !file.count);
    CHECK_HAS(error.cause, "0x0x0");
}

static bool save_and_reopen(sward_error *error) {
    static sward_voxels voxels = {{1, 2, 3}, {4}};
    sward_chunk chunks[3] = {{&voxels, 0, 0}, {NULL, 255, 2}, {&voxels, 0, 0}};
    const sward_world world = {{.chunks = chunks, .size = {3, 1, 1}}, true};
    sward_buffer file = {0};
    sward_world again = {0};
    const bool done = sward_swvox_write(&world, NULL, NULL, &file, error) &&
                      sward_swvox_read(file.items, file.count, &again, NULL, error);
    if (done)
        check_same(&world, &again);
    CHECK(done || (!again.volume.chunks && !again.has_sea));
    sward_volume_destroy(&again.volume);
    sward_buffer_destroy(&file);
    return done;
}

static bool export_mesh(bool as_obj, sward_error *error) {
    static sward_voxels voxels = {{255, 200, 0, 130}, {4, 5}};
    const sward_volume volume = {.chunks = &(sward_chunk){&voxels, 0, 0}, .size = {1, 1, 1}};
    const sward_world_mesh_options options = {.scale = 1, .is_one_object = as_obj};
    sward_surface_walk walk = {0};
    sward_model model = {0};
    bool has_room =
        sward_world_mesh_begin(&model, &options) && sward_surface_walk_begin(&walk, &volume);
    while (has_room && walk.done < walk.total)
        has_room = sward_surface_walk_next(&walk) && sward_world_mesh_add(&model, &options, &walk);
    const bool done = ((has_room && sward_world_mesh_end(&model, &options, &volume)) ||
                       SWARD_FAIL_MEMORY(error)) &&
                      write_mesh(&model, as_obj, error);
    sward_surface_walk_destroy(&walk);
    sward_model_destroy(&model);
    return done;
}

static bool export_meshes(sward_error *error) {
    return export_mesh(false, error) && export_mesh(true, error);
}

TEST(memory_may_run_out_anywhere) {
    fail_each_allocation(save_and_reopen);
    fail_each_allocation(export_meshes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_worlds_reopen_the_same),
        cmocka_unit_test(a_shared_copy_stays_as_it_was_and_is_written_the_same_through_a_cache),
        cmocka_unit_test(uniform_chunks_cost_nothing_however_they_are_held),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(every_flipped_bit_is_refused),
        cmocka_unit_test(a_world_that_would_not_open_is_not_written),
        cmocka_unit_test(memory_may_run_out_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
