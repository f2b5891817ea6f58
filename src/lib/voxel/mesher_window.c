#include "lib/voxel/mesher_window.h"

#include <string.h>

static void open_source(sward_window_source *source, const sward_chunk *chunk) {
    source->density = chunk->voxels ? chunk->voxels->density : source->uniform_density;
    source->material = chunk->voxels ? chunk->voxels->material : source->uniform_material;
    source->index_mask = chunk->voxels ? SIZE_MAX : 0;
    memset(source->uniform_density, chunk->density, SWARD_CHUNK);
    memset(source->uniform_material, chunk->material, SWARD_CHUNK);
}

/* Signs `count` rows from the voxel `first` of a chunk. Each ends in the chunk after it. */
static void sign_rows(const sward_window_source pair[2], size_t first, size_t count,
                      sward_sign_packer *pack, uint64_t *restrict solid) {
    const size_t own_mask = pair[0].index_mask;
    const size_t next_mask = pair[1].index_mask;
    uint32_t masks[SWARD_CHUNK];
    pack(pair[0].density + (first & own_mask), own_mask ? count : 1, masks);
    for (size_t y = 0; y < count; y++) {
        const uint8_t last = pair[1].density[(first + y * SWARD_CHUNK) & next_mask];
        solid[y] = masks[y & own_mask] | (uint64_t)(last / SWARD_SOLID * 3) << SWARD_CHUNK;
    }
}

void sward_window_open(sward_window *window, const sward_volume *volume, sward_cell chunk,
                       sward_sign_packer *pack) {
    for (int32_t z = 0; z < 3; z++) {
        for (int32_t y = 0; y < 3; y++) {
            for (int32_t x = 0; x < 3; x++) {
                const sward_cell at = {chunk.x + x - 1, chunk.y + y - 1, chunk.z + z - 1};
                open_source(&window->sources[z][y][x], sward_volume_chunk(volume, at));
            }
        }
    }
    for (int32_t z = 0; z < SWARD_CORNERS; z++) {
        const int32_t slab = 1 + z / SWARD_CHUNK;
        const size_t first = sward_voxel_index(0, 0, z % SWARD_CHUNK);
        uint64_t *layer = window->solid[z];
        sign_rows(&window->sources[slab][1][1], first, SWARD_CHUNK, pack, layer);
        sign_rows(&window->sources[slab][2][1], first, 1, pack, layer + SWARD_CHUNK);
        layer[SWARD_CORNERS] = layer[SWARD_CHUNK];
    }
    memcpy(window->solid[SWARD_CORNERS], window->solid[SWARD_CHUNK], sizeof window->solid[0]);
}

static void load_row(sward_window *window, int32_t y, int32_t z) {
    const uint32_t from_y = (uint32_t)(y + SWARD_CHUNK);
    const uint32_t from_z = (uint32_t)(z + SWARD_CHUNK);
    const sward_window_source *from = window->sources[from_z / SWARD_CHUNK][from_y / SWARD_CHUNK];
    const size_t first = sward_voxel_index(0, from_y % SWARD_CHUNK, from_z % SWARD_CHUNK);
    const size_t before = first & from[0].index_mask;
    const size_t own = first & from[1].index_mask;
    const size_t after = first & from[2].index_mask;
    uint8_t *density = window->density + sward_window_index(0, y, z);
    uint8_t *material = window->material + sward_window_index(0, y, z);
    density[-1] = from[0].density[before + SWARD_CHUNK - 1];
    memcpy(density, from[1].density + own, SWARD_CHUNK);
    memcpy(density + SWARD_CHUNK, from[2].density + after, 2);
    memcpy(material, from[1].material + own, SWARD_CHUNK);
    material[SWARD_CHUNK] = from[2].material[after];
}

/* An edge and the gradients at its ends reach from one row before its start to two after. */
void sward_window_load(sward_window *window, const uint64_t rows[SWARD_CORNERS]) {
    const uint64_t whole_layer = (UINT64_C(1) << SWARD_WINDOW_ROW) - 1;
    for (int32_t z = -1; z <= SWARD_CORNERS; z++) {
        uint64_t starts = 0;
        for (int32_t start = z - 2; start <= z + 1; start++)
            starts |= start >= 0 && start < SWARD_CORNERS ? rows[start] : 0;
        uint64_t wanted = (starts | starts << 1 | starts << 2 | starts << 3) & whole_layer;
        for (; wanted; wanted &= wanted - 1)
            load_row(window, sward_lowest_bit(wanted) - 1, z);
    }
}
