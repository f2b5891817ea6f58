#include "lib/export/ground_maps.h"

#include <math.h>
#include <string.h>

#include "lib/base/scalar.h"

typedef struct sward_column_top {
    float height;  /* in the world */
    uint8_t above; /* the density over the voxel that is being looked at */
    uint8_t material;
    bool is_found;
} top;

static int32_t size_of(const sward_ground_maps *maps, size_t axis) {
    return maps->part.voxels.end[axis] - maps->part.voxels.low[axis];
}

static size_t splat_count(const sward_ground_maps *maps) {
    return ((size_t)maps->material_count + 3) / 4;
}

static bool begin(sward_ground_maps *maps) {
    const sward_world *world = maps->part.world;
    const size_t width = (size_t)size_of(maps, 0);
    maps->black = (float)(world->origin.y + maps->part.voxels.low[1] - 1);
    maps->white = (float)(world->origin.y + maps->part.voxels.end[1]);
    maps->cache = sward_chunk_cache_create(0);
    maps->tops = sward_alloc_raw(width * SWARD_CHUNK, sizeof *maps->tops);
    maps->row = sward_alloc_raw(width, 4);
    maps->streams[0] = sward_png_begin(
        (sward_png_format){size_of(maps, 0), size_of(maps, 2), 1, true, SWARD_PNG_TIGHT},
        &maps->png);
    for (size_t i = 0; i < splat_count(maps); i++)
        maps->streams[1 + i] = sward_png_begin(
            (sward_png_format){size_of(maps, 0), size_of(maps, 2), 4, false, SWARD_PNG_QUICK},
            &maps->splats[i]);
    return maps->cache && maps->tops && maps->row;
}

/* Looks down through a chunk's share of the band. Gives how many tops it found. */
static size_t scan(const sward_ground_maps *maps, sward_block band, sward_cell at,
                   sward_chunk chunk) {
    const sward_block own = sward_block_of_chunk(at);
    const sward_block shared = sward_block_overlap(own, band);
    size_t found = 0;
    for (int32_t z = shared.low[2]; z < shared.end[2]; z++) {
        for (int32_t x = shared.low[0]; x < shared.end[0]; x++) {
            top *t = &maps->tops[(z - band.low[2]) * size_of(maps, 0) + x - band.low[0]];
            for (int32_t y = SWARD_CHUNK - 1;
                 !t->is_found && y >= (chunk.voxels ? 0 : SWARD_CHUNK - 1); y--) {
                const size_t index = sward_voxel_index(x - own.low[0], y, z - own.low[2]);
                const uint8_t density = chunk.voxels ? chunk.voxels->density[index] : chunk.density;
                t->is_found = density >= SWARD_SOLID;
                if (t->is_found) {
                    t->height = (float)(maps->part.world->origin.y + own.low[1] + y) +
                                ((float)density - SWARD_SURFACE) / (float)(density - t->above);
                    t->material =
                        (uint8_t)((chunk.voxels ? chunk.voxels->material[index] : chunk.material) %
                                  maps->material_count);
                    found++;
                }
                t->above = density;
            }
        }
    }
    return found;
}

static bool find_tops(const sward_ground_maps *maps, sward_block band) {
    const sward_block chunks = sward_block_coarsen(band, SWARD_CHUNK_BITS);
    memset(maps->tops, 0, (size_t)size_of(maps, 0) * SWARD_CHUNK * sizeof *maps->tops);
    for (sward_cell at = {chunks.low[0], 0, chunks.low[2]}; at.x < chunks.end[0]; at.x++) {
        sward_block stack = sward_block_overlap(
            sward_block_of_chunk((sward_cell){at.x, chunks.low[1], at.z}), band);
        stack.end[1] = stack.low[1] + 1;
        size_t left = sward_block_count(stack);
        for (at.y = chunks.end[1] - 1; left && at.y >= chunks.low[1]; at.y--) {
            sward_chunk chunk;
            if (!sward_part_chunk(&maps->part, maps->cache, at, &chunk))
                return false;
            left -= scan(maps, band, at, chunk);
            sward_chunk_release(chunk);
        }
    }
    return true;
}

static void write_row(sward_ground_maps *maps, const top *tops) {
    const size_t width = (size_t)size_of(maps, 0);
    for (size_t x = 0; x < width; x++) {
        const float share =
            tops[x].is_found ? (tops[x].height - maps->black) / (maps->white - maps->black) : 0;
        const uint16_t grey = (uint16_t)lrintf(UINT16_MAX * sward_clampf(share, 0, 1));
        maps->row[2 * x] = maps->row[2 * (width + x) + 1] = (uint8_t)(grey >> 8);
        maps->row[2 * x + 1] = maps->row[2 * (width + x)] = (uint8_t)grey;
        maps->is_used[tops[x].material / 4] |= tops[x].is_found;
    }
    sward_png_add_row(maps->streams[0], maps->row);
    sward_buffer_add(&maps->raw, maps->row + 2 * width, 2 * width);
    for (size_t splat = 0; splat < splat_count(maps); splat++) {
        memset(maps->row, 0, 4 * width);
        for (size_t x = 0; maps->is_used[splat] && x < width; x++)
            if (tops[x].is_found && tops[x].material / 4 == splat)
                maps->row[4 * x + tops[x].material % 4] = UINT8_MAX;
        sward_png_add_row(maps->streams[1 + splat], maps->row);
    }
}

bool sward_ground_maps_step(sward_ground_maps *maps, bool *is_done) {
    sward_block band = maps->part.voxels;
    band.low[2] += maps->rows_done;
    band.end[2] = sward_clampi((sward_shift_down(band.low[2], SWARD_CHUNK_BITS) + 1) * SWARD_CHUNK,
                               band.low[2], band.end[2]);
    if ((!maps->rows_done && !begin(maps)) || !find_tops(maps, band))
        return false;
    for (int32_t row = 0; row < band.end[2] - band.low[2]; row++, maps->rows_done++)
        write_row(maps, maps->tops + (size_t)row * (size_t)size_of(maps, 0));
    bool has_room = !maps->raw.failed && !maps->png.failed;
    for (size_t i = 0; i < splat_count(maps); i++)
        has_room &= !maps->splats[i].failed;
    *is_done = maps->rows_done == size_of(maps, 2);
    return has_room;
}

void sward_ground_maps_destroy(sward_ground_maps *maps) {
    for (size_t i = 0; i <= SWARD_SPLAT_MAPS; i++)
        sward_png_end(maps->streams[i]);
    for (size_t i = 0; i < SWARD_SPLAT_MAPS; i++)
        sward_buffer_destroy(&maps->splats[i]);
    sward_buffer_destroy(&maps->raw);
    sward_buffer_destroy(&maps->png);
    sward_chunk_cache_destroy(maps->cache);
    sward_free(maps->tops);
    sward_free(maps->row);
}
