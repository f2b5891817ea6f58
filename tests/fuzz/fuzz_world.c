/* .swvox. The checksums are put right first, or no mutation would get past them. */
#include <zlib.h>

#include "lib/formats/world/swvox.h"
#include "lib/formats/world/swvox_root.h"
#include "lib/voxel/heightmap.h"
#include "lib/voxel/sampler.h"
#include "support.h"

enum { FIRST_SECTION = 12, TAG = 4, MOST_CHUNKS_WRITTEN = 4096 };

/* The first copy is spoilt, so that the second is read. One whose sum is 0 is left wrong. */
static void put_root_right(sward_buffer *file) {
    sward_swvox_root root;
    if (!sward_root_is_there(file->items, file->count) ||
        !sward_root_read(file->items, file->count, &root, NULL) || root.start > file->count ||
        !root.sum)
        return;
    root = sward_root_of(root.heights_end, root.start, file->items + root.start,
                         file->count - root.start);
    sward_root_encode(root, (uint8_t *)file->items + SWARD_ROOTS_AT + SWARD_ROOT_SIZE);
    file->items[SWARD_ROOTS_AT + SWARD_ROOT_SIZE - 1] ^= 1;
}

static sward_buffer with_checksums(const uint8_t *data, size_t size) {
    sward_buffer file = {0};
    sward_cursor input = sward_cursor_over(data, size);
    sward_cursor_bytes(&input, FIRST_SECTION);
    sward_buffer_add(&file, data, input.at);
    for (size_t start = input.at; !input.overran; start = input.at) {
        sward_cursor_bytes(&input, TAG);
        sward_cursor_bytes(&input, sward_cursor_u32(&input));
        const size_t length = input.at - start;
        sward_cursor_u32(&input);
        sward_buffer_add(&file, data + start, input.overran ? size - start : length);
        if (!input.overran)
            sward_buffer_whole(&file, (uint32_t)crc32_z(0, data + start, length), 4);
    }
    put_root_right(&file);
    fit_tightly(&file);
    return file;
}

static bool require_chunk_in(void *other, sward_cell at, const sward_edits *leaf) {
    const sward_edits *twin = sward_world_edits(other, 0, at);
    REQUIRE(twin && twin->key == leaf->key);
    return true;
}

static bool load(const sward_buffer *file, sward_world **world, sward_look *look,
                 sward_error *error) {
    if (!sward_world_load(file->items, file->count, world, error))
        return false;
    const bool has_look = sward_swvox_read_look(file->items, file->count, look, error);
    if (!has_look)
        sward_world_destroy(*world);
    return has_look;
}

/* The second time, every chunk comes from the cache. */
static void write_back(const sward_world *world, const sward_look *look) {
    sward_swvox_cache cache = {0};
    for (int32_t time = 0; time < 2; time++) {
        sward_error error = {0};
        sward_buffer file = {0};
        sward_world *again;
        sward_look same = {0};
        if (SUCCEEDS(sward_swvox_write(world, look, &cache, &file, &error), &error) &&
            SUCCEEDS(load(&file, &again, &same, &error), &error)) {
            REQUIRE(again->has_sea == world->has_sea);
            REQUIRE(same.settings.count == look->settings.count &&
                    same.materials.count == look->materials.count);
            REQUIRE(sward_heightmap_key(again->source) == sward_heightmap_key(world->source));
            REQUIRE(sward_block_count(again->box) == sward_block_count(world->box));
            sward_world_visit(world, require_chunk_in, again);
            sward_world_destroy(again);
            sward_look_destroy(&same);
        }
        sward_buffer_destroy(&file);
    }
    sward_swvox_cache_destroy(&cache);
}

static void sample_ground(const sward_world *world) {
    sward_chunk_cache *cache = world->source ? sward_chunk_cache_create(1) : NULL;
    sward_chunk chunk;
    if (cache && sward_sample_chunk(cache, world, 0, (sward_cell){0, 1, 0}, &chunk))
        sward_chunk_release(chunk);
    sward_chunk_cache_destroy(cache);
}

void fuzz(const uint8_t *data, size_t size) {
    refuse_large_blocks();
    sward_buffer file = with_checksums(data, size);
    sward_error error = {0};
    sward_world *world;
    sward_look look = {0};
    if (outcome(load(&file, &world, &look, &error), &error)) {
        if (sward_block_count(world->box) <= MOST_CHUNKS_WRITTEN)
            write_back(world, &look);
        sample_ground(world);
        sward_world_destroy(world);
        sward_look_destroy(&look);
    }
    sward_buffer_destroy(&file);
}
