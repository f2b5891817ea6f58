#include <stdio.h>
#include <zlib.h>

#include "lib/formats/world/swvox.h"
#include "lib/formats/world/swvox_root.h"
#include "lib/mesh/world_mesh.h"
#include "lib/voxel/heightmap.h"
#include "lib/voxel/land.h"
#include "support.h"
#include "whole_jobs.h"

typedef enum kind { OF_AIR, OF_HEIGHTS, OF_LAND, KINDS } kind;

static uint8_t random_below(uint32_t *seed, int32_t limit) {
    return (uint8_t)(random_share(seed) * limit);
}

static void store(sward_world *world, sward_cell at, const sward_voxels *voxels) {
    sward_chunk chunk;
    CHECK(sward_chunk_create(voxels, &chunk) && sward_world_store(world, at, chunk));
    sward_chunk_release(chunk);
}

static sward_cell cell_at(sward_block box, size_t index) {
    const size_t across = (size_t)(box.end[0] - box.low[0]);
    const size_t up = (size_t)(box.end[1] - box.low[1]);
    return (sward_cell){box.low[0] + (int32_t)(index % across),
                        box.low[1] + (int32_t)(index / across % up),
                        box.low[2] + (int32_t)(index / across / up)};
}

static sward_grey_image random_greys(uint32_t *seed, int32_t width, int32_t height, int32_t limit) {
    const size_t count = (size_t)width * (size_t)height;
    const sward_grey_image image = {sward_alloc(count, sizeof(uint16_t)), width, height};
    CHECK(image.pixels);
    for (size_t i = 0; i < count; i++)
        image.pixels[i] = (uint16_t)(random_share(seed) * limit);
    return image;
}

static sward_world empty_world(kind of, uint32_t seed) {
    if (of == OF_AIR)
        return (sward_world){.origin = {-SWARD_WORLD_MAX_ORIGIN, random_below(&seed, 256) - 128,
                                        SWARD_WORLD_MAX_ORIGIN}};
    if (of == OF_LAND)
        return sward_world_of(
            sward_land_source(&(sward_world_land){SWARD_LAND_CANYONS, seed, 1, 2, 0.5F, 9}));
    sward_heightmap map = {random_greys(&seed, 3, 35, UINT16_MAX + 1), 20, .material_count = 5,
                           .rules = {0.7F, 0.1F, 0.6F, 0.8F}};
    if (random_below(&seed, 2))
        map.materials = random_greys(&seed, 2, 33, map.material_count);
    return sward_world_of(sward_heightmap_source(&map));
}

/* Uniform chunks of few kinds, so that they form runs, among chunks with `changes` odd voxels. A
 * source shows through some, and they reach past its corner. */
static sward_world random_world(kind of, uint32_t seed, sward_cell size, size_t changes) {
    static sward_voxels voxels;
    sward_world world = empty_world(of, seed);
    world.has_sea = seed & 1;
    const int32_t low = world.source ? -1 : 0;
    const sward_block box = {{low, low, low}, {low + size.x, low + size.y, low + size.z}};
    for (size_t i = 0; i < sward_block_count(box); i++) {
        memset(voxels.density, 255 * random_below(&seed, 2), sizeof voxels.density);
        memset(voxels.material, 200 * random_below(&seed, 2), sizeof voxels.material);
        for (size_t k = i == 1 || !random_below(&seed, 4) ? changes : 0; k > 0; k--)
            ((uint8_t *)&voxels)[(size_t)(random_share(&seed) * sizeof voxels)] =
                random_below(&seed, 256);
        if (!world.source || i == 1 || random_below(&seed, 3))
            store(&world, cell_at(box, i), &voxels);
    }
    return world;
}

static sward_buffer file_of(const sward_world *world) {
    sward_buffer file = {0};
    CHECK(sward_swvox_write(world, NULL, NULL, &file, NULL));
    return file;
}

static sward_buffer small_file(kind of) {
    sward_world world = random_world(of, 3, (sward_cell){2, 2, 2}, 9);
    const sward_buffer file = file_of(&world);
    sward_world_release(&world);
    return file;
}

/* Of each chunk of its box in turn, at full detail. */
static uint32_t crc_of_voxels(const sward_world *world) {
    static sward_voxels voxels;
    sward_chunk_cache *cache = sward_chunk_cache_create(8);
    uLong crc = 0;
    for (size_t i = 0; i < sward_block_count(world->box); i++) {
        sward_chunk chunk;
        CHECK(cache && sward_sample_chunk(cache, world, 0, cell_at(world->box, i), &chunk));
        sward_chunk_load(chunk, &voxels);
        sward_chunk_release(chunk);
        crc = crc32_z(crc, (const Bytef *)&voxels, sizeof voxels);
    }
    sward_chunk_cache_destroy(cache);
    return (uint32_t)crc;
}

/* `world` is zeroed on failure. */
static bool load(const void *data, size_t size, sward_world *world, sward_error *error) {
    sward_world *loaded = world;
    const bool is_loaded = sward_world_load(data, size, &loaded, error);
    CHECK(is_loaded == (loaded != NULL));
    *world = is_loaded ? sward_world_share(loaded) : (sward_world){0};
    sward_world_destroy(loaded);
    return is_loaded;
}

static void check_opens_as(const sward_buffer *file, const sward_world *wanted) {
    sward_world world;
    CHECK(load(file->items, file->count, &world, NULL));
    CHECK(world.has_sea == wanted->has_sea && sward_cell_same(world.origin, wanted->origin));
    assert_memory_equal(&world.box, &wanted->box, sizeof world.box);
    CHECK(sward_heightmap_key(world.source) == sward_heightmap_key(wanted->source));
    CHECK(crc_of_voxels(&world) == crc_of_voxels(wanted));
    sward_world_release(&world);
}

/* From a copy of just that size, so that a sanitizer sees any read past it. */
static void check_refused_without_allocating(const void *data, size_t size) {
    void *copy = sward_alloc_copy(data, size, 1);
    sward_world world = {.has_sea = true};
    sward_error error = {0};
    ledger counts = {0};
    ledger_use(&counts);
    const bool read = load(copy, size, &world, &error);
    ledger_use(NULL);
    sward_free(copy);
    CHECK(!read && !counts.calls && !world.edits && !world.source && !world.has_sea);
    CHECK_HAS(error.place, "byte ");
}

TEST(random_worlds_reopen_the_same) {
    for (uint32_t seed = 1; seed <= 30; seed++) {
        const sward_cell size = {1 + (int32_t)seed % 4, 1 + (int32_t)seed / 3 % 3,
                                 1 + (int32_t)seed % 5};
        sward_world world =
            random_world((kind)(seed % KINDS), seed, size, seed % 7 ? seed : 400000);
        sward_buffer file = file_of(&world);
        check_opens_as(&file, &world);
        sward_world_release(&world);
        sward_buffer_destroy(&file);
    }
}

TEST(a_run_of_any_start_and_length_opens_as_its_chunks) {
    const sward_block box = {{0, 0, 0}, {2, 3, 4}};
    for (size_t first = 0; first < 8; first++) {
        sward_world world = {.box = box};
        for (size_t last = first; last < sward_block_count(box); last++) {
            CHECK(sward_world_store(&world, cell_at(box, last), (sward_chunk){NULL, 255, 7}));
            sward_buffer file = file_of(&world);
            sward_world again;
            CHECK(load(file.items, file.count, &again, NULL));
            CHECK(again.edits->key == world.edits->key);
            sward_world_release(&again);
            sward_buffer_destroy(&file);
        }
        sward_world_release(&world);
    }
}

TEST(a_solid_block_takes_few_allocations) {
    sward_world world = {0};
    CHECK(sward_world_fill(&world, (sward_block){{0, 0, 0}, {32, 32, 32}},
                           (sward_chunk){NULL, 255, 7}));
    sward_buffer file = file_of(&world);
    sward_world_release(&world);
    ledger counts = {0};
    ledger_use(&counts);
    CHECK(load(file.items, file.count, &world, NULL) && counts.calls < 100);
    CHECK(sward_world_store(&world, (sward_cell){0}, (sward_chunk){NULL, 9, 9}));
    CHECK(sward_world_edits(&world, 0, (sward_cell){2, 0, 0})->chunk.material == 7);
    sward_world_release(&world);
    ledger_use(NULL);
    CHECK(counts.live == 0);
    sward_buffer_destroy(&file);
}

/* Every release must give these voxels. tests/cli/test_stored_formats.py has the first sum too. */
TEST(the_samples_keep_every_voxel) {
    static const struct {
        const char *name;
        uint32_t crc;
    } samples[] = {{"tests/data/version-2-with-heights.swvox", 4200726987},
                   {"tests/data/version-2-with-small-map.swvox", 3734757990},
                   {"tests/data/version-2-with-rules.swvox", 351132251},
                   {"tests/data/version-2-with-land.swvox", 3001910466}};
    for (size_t i = 0; i < SWARD_COUNT(samples); i++) {
        static char bytes[1 << 15];
        FILE *file = fopen(samples[i].name, "rb");
        CHECK(file);
        const size_t size = fread(bytes, 1, sizeof bytes, file);
        sward_world world;
        CHECK(!fclose(file) && load(bytes, size, &world, NULL));
        assert_int_equal(crc_of_voxels(&world), samples[i].crc);
        sward_world_release(&world);
    }
}

static void scribble(sward_world *world, uint32_t *seed) {
    static sward_voxels voxels;
    const sward_cell at = {random_below(seed, 3), random_below(seed, 2), random_below(seed, 2)};
    const sward_edits *old = sward_world_edits(world, 0, at);
    const sward_chunk uniform = {NULL, random_below(seed, 256), 0};
    sward_chunk_load(old && random_below(seed, 4) ? old->chunk : uniform, &voxels);
    voxels.density[random_below(seed, 256)] += random_below(seed, 4);
    store(world, at, &voxels);
}

/* The cache is wrong if it ever gives a chunk as it was before an edit, or other heights. */
TEST(a_shared_copy_stays_as_it_was_and_is_written_the_same_through_a_cache) {
    ledger counts = {0};
    ledger_use(&counts);
    uint32_t seed = 5;
    sward_world world = {0};
    sward_swvox_cache cache = {0};
    for (uint32_t round = 0; round < 60; round++) {
        if (round % 10 == 0) {
            sward_world_release(&world);
            world = random_world((kind)(round / 20), round, (sward_cell){3, 1, 2}, 40);
        }
        sward_world copy = sward_world_share(&world);
        sward_buffer plain = file_of(&world);
        sward_buffer cached = {0};
        scribble(&world, &seed);
        CHECK(sward_swvox_write(&copy, NULL, &cache, &cached, NULL));
        CHECK(cached.count == plain.count && !memcmp(cached.items, plain.items, plain.count));
        sward_world_release(&copy);
        scribble(&world, &seed);
        sward_buffer_destroy(&plain);
        sward_buffer_destroy(&cached);
    }
    sward_world_release(&world);
    sward_swvox_cache_destroy(&cache);
    ledger_use(NULL);
    CHECK(counts.live == 0);
}

TEST(a_heightmap_s_key_counts_every_pixel) {
    uint64_t keys[36];
    for (size_t i = 0; i < SWARD_COUNT(keys); i++) {
        uint32_t seed = 1;
        sward_heightmap map = {random_greys(&seed, 5, 7, 1), 20, .material_count = 1};
        if (i)
            map.heights.pixels[i - 1] = 1;
        sward_source *source = sward_heightmap_source(&map);
        keys[i] = sward_heightmap_key(source);
        sward_source_release(source);
        for (size_t k = 0; k < i; k++)
            CHECK(keys[k] != keys[i]);
    }
}

TEST(uniform_chunks_cost_nothing_however_they_are_held) {
    static const sward_voxels air;
    sward_world world = {.box.end = {64, 8, 64}};
    sward_buffer plain = file_of(&world);
    store(&world, (sward_cell){13, 1, 0}, &air);
    sward_buffer stored = file_of(&world);
    CHECK(plain.count < 100 && stored.count == plain.count);
    assert_memory_equal(plain.items, stored.items, plain.count);
    sward_buffer_destroy(&plain);
    sward_buffer_destroy(&stored);
    sward_world_release(&world);
}

/* A file with heights may end with free space. */
TEST(every_truncation_is_refused) {
    for (kind of = 0; of < KINDS; of++) {
        sward_buffer file = small_file(of);
        for (size_t size = 0; size < file.count; size++)
            check_refused_without_allocating(file.items, size);
        if (of != OF_HEIGHTS)
            check_refused_without_allocating(file.items, file.count + 1);
        sward_buffer_destroy(&file);
    }
}

TEST(every_flipped_bit_is_refused_or_made_good_by_the_other_root) {
    enum { AFTER_FIRST_TAG = SWARD_ROOTS_AT + 4 };
    for (kind of = 0; of < KINDS; of++) {
        sward_buffer file = small_file(of);
        sward_world world;
        CHECK(load(file.items, file.count, &world, NULL));
        uint8_t *bytes = (uint8_t *)file.items;
        for (size_t bit = 0; bit < 8 * file.count; bit++) {
            bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
            if (of != OF_HEIGHTS || bit / 8 < AFTER_FIRST_TAG || bit / 8 >= SWARD_HEIGHTS_AT)
                check_refused_without_allocating(bytes, file.count);
            else if (bit % 7 == 0)
                check_opens_as(&file, &world);
            bytes[bit / 8] ^= (uint8_t)(1 << bit % 8);
        }
        sward_world_release(&world);
        sward_buffer_destroy(&file);
    }
}

TEST(a_world_that_would_not_open_is_not_written) {
    sward_world world = random_world(OF_AIR, 1, (sward_cell){1, 1, 1}, 0);
    sward_buffer file = {0};
    sward_error error;
    world.origin.z++;
    CHECK(!sward_swvox_write(&world, NULL, NULL, &file, &error));
    CHECK_HAS(error.cause, "origin");
    world.origin.z--;
    world.box.end[0] = (1 << SWARD_TOP_LEVEL) + 1;
    CHECK(!sward_swvox_write(&world, NULL, NULL, &file, &error) && !file.count);
    CHECK_HAS(error.cause, "x1x1");
    sward_world_release(&world);
}

static sward_world subject; /* of the jobs whose allocations fail */

static bool save_and_reopen(sward_error *error) {
    sward_buffer file = {0};
    sward_swvox_cache cache = {0};
    sward_world again = {0};
    const bool done = sward_swvox_write(&subject, NULL, &cache, &file, error) &&
                      load(file.items, file.count, &again, error);
    CHECK(done ? again.edits && again.edits->key == subject.edits->key &&
                     sward_heightmap_key(again.source) == sward_heightmap_key(subject.source)
               : !again.edits && !again.source && !again.has_sea);
    sward_world_release(&again);
    sward_swvox_cache_destroy(&cache);
    sward_buffer_destroy(&file);
    return done;
}

static bool export_mesh(bool as_obj, sward_error *error) {
    const sward_world_mesh_options options = {.scale = 1, .is_one_object = as_obj};
    sward_surface_walk walk = {0};
    sward_model model = {0};
    bool has_room = sward_world_mesh_begin(&model, &options, !as_obj) &&
                    sward_surface_walk_begin(&walk, sward_world_whole(&subject));
    while (has_room && walk.done < walk.total)
        has_room =
            sward_surface_walk_next(&walk) && sward_world_mesh_add_chunk(&model, &options, &walk);
    const bool done =
        ((has_room && sward_world_mesh_end(&model, &options)) || SWARD_FAIL_MEMORY(error)) &&
        write_mesh(&model, as_obj, error);
    sward_surface_walk_destroy(&walk);
    sward_model_destroy(&model);
    return done;
}

static bool export_meshes(sward_error *error) {
    return export_mesh(false, error) && export_mesh(true, error);
}

TEST(memory_may_run_out_anywhere) {
    static const sward_voxels voxels = {{255, 200, 0, 130}, {4, 5}};
    for (kind of = 0; of < KINDS; of++) {
        subject = empty_world(of, 3);
        subject.has_sea = true;
        store(&subject, (sward_cell){0}, &voxels);
        if (of == OF_AIR)
            fail_each_allocation(export_meshes);
        store(&subject, (sward_cell){2, 0, 0}, &voxels);
        CHECK(sward_world_fill(&subject, (sward_block){{0, 0, 2}, {3, 2, 4}},
                               (sward_chunk){NULL, 255, 2}));
        fail_each_allocation(save_and_reopen);
        sward_world_release(&subject);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_worlds_reopen_the_same),
        cmocka_unit_test(a_shared_copy_stays_as_it_was_and_is_written_the_same_through_a_cache),
        cmocka_unit_test(a_run_of_any_start_and_length_opens_as_its_chunks),
        cmocka_unit_test(a_solid_block_takes_few_allocations),
        cmocka_unit_test(the_samples_keep_every_voxel),
        cmocka_unit_test(a_heightmap_s_key_counts_every_pixel),
        cmocka_unit_test(uniform_chunks_cost_nothing_however_they_are_held),
        cmocka_unit_test(every_truncation_is_refused),
        cmocka_unit_test(every_flipped_bit_is_refused_or_made_good_by_the_other_root),
        cmocka_unit_test(a_world_that_would_not_open_is_not_written),
        cmocka_unit_test(memory_may_run_out_anywhere),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
