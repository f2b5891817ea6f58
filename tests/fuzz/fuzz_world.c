/* .swvox. The checksums are put right first, or no mutation would get past them. */
#include <zlib.h>

#include "lib/formats/world/swvox.h"
#include "support.h"

enum { FIRST_SECTION = 12, TAG = 4, MOST_CHUNKS_WRITTEN = 4096 };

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
    fit_tightly(&file);
    return file;
}

static void require_same_chunks(const sward_volume *a, const sward_volume *b) {
    REQUIRE(sward_cell_same(a->size, b->size) && sward_cell_same(a->origin, b->origin));
    for (size_t i = 0; i < sward_volume_chunk_count(a); i++) {
        const sward_chunk first = a->chunks[i];
        const sward_chunk second = b->chunks[i];
        REQUIRE(first.voxels
                    ? second.voxels && !memcmp(first.voxels, second.voxels, sizeof *first.voxels)
                    : !second.voxels && first.density == second.density &&
                          first.material == second.material);
    }
}

/* The second time, every chunk comes from the cache. */
static void write_back(const sward_world *world, const sward_look *look) {
    sward_swvox_cache cache = {0};
    for (int32_t time = 0; time < 2; time++) {
        sward_error error = {0};
        sward_buffer file = {0};
        sward_world again;
        sward_look same;
        if (SUCCEEDS(sward_swvox_write(world, look, &cache, &file, &error), &error) &&
            SUCCEEDS(sward_swvox_read(file.items, file.count, &again, &same, &error), &error)) {
            REQUIRE(again.has_sea == world->has_sea);
            REQUIRE(same.settings.count == look->settings.count &&
                    same.materials.count == look->materials.count);
            require_same_chunks(&world->volume, &again.volume);
            sward_volume_destroy(&again.volume);
            sward_look_destroy(&same);
        }
        sward_buffer_destroy(&file);
    }
    sward_swvox_cache_destroy(&cache);
}

void fuzz(const uint8_t *data, size_t size) {
    refuse_large_blocks();
    sward_buffer file = with_checksums(data, size);
    sward_error error = {0};
    sward_world world;
    sward_look look;
    if (outcome(sward_swvox_read(file.items, file.count, &world, &look, &error), &error)) {
        if (sward_volume_chunk_count(&world.volume) <= MOST_CHUNKS_WRITTEN)
            write_back(&world, &look);
        sward_volume_destroy(&world.volume);
        sward_look_destroy(&look);
    }
    sward_buffer_destroy(&file);
}
