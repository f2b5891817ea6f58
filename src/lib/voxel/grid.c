/* The caller's arrays, and copying between them and a world. */
#include "lib/voxel/grid.h"

#include <math.h>

#include "lib/base/alloc.h"
#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/base/scalar.h"
#include "lib/voxel/sampler.h"

/* False if its furthest voxel would be beyond any address. */
static bool set_strides(const int32_t size[3], ptrdiff_t item_size, ptrdiff_t strides[3]) {
    const bool is_packed = !strides[0] && !strides[1] && !strides[2];
    double span = 0;
    for (size_t i = 0; i < 3 && span < (double)(PTRDIFF_MAX / 2); i++) {
        if (is_packed)
            strides[i] = i ? strides[i - 1] * size[i - 1] : item_size;
        span += fabs((double)strides[i]) * size[i];
    }
    return span < (double)(PTRDIFF_MAX / 2);
}

bool sward_grid_open(const sward_voxel_grid *given, sward_voxel_grid *grid, sward_error *error) {
    if (!given || !given->values)
        return SWARD_FAIL(error, "the grid has no values");
    *grid = *given;
    if ((uint32_t)grid->format > SWARD_VOXEL_DENSITIES)
        return SWARD_FAIL(error, "there is no such format of grid");
    const bool has_floats = grid->format != SWARD_VOXEL_BYTES;
    if (has_floats && !isfinite(grid->level))
        return SWARD_FAIL(error, "the grid's level is not a finite number");
    for (size_t i = 0; i < 3; i++)
        if (grid->size[i] < 1 || grid->origin[i] < -SWARD_VOXEL_LIMIT ||
            (int64_t)grid->origin[i] + grid->size[i] > SWARD_VOXEL_LIMIT)
            return SWARD_FAIL(error,
                              "along %c the grid has %d voxels from %d; it must have some, "
                              "and keep within %d of zero",
                              (char)('x' + i), (int)grid->size[i], (int)grid->origin[i],
                              SWARD_VOXEL_LIMIT);
    return (set_strides(grid->size, has_floats ? sizeof(float) : 1, grid->strides) &&
            (!grid->materials || set_strides(grid->size, 1, grid->material_strides))) ||
           SWARD_FAIL(error, "the grid's size and strides are more than memory can hold");
}

sward_block sward_grid_voxels(const sward_voxel_grid *grid) {
    const int32_t *low = grid->origin;
    return (sward_block){{low[0], low[1], low[2]},
                         {low[0] + grid->size[0], low[1] + grid->size[1], low[2] + grid->size[2]}};
}

bool sward_grid_fail_at_nan(const sward_voxel_grid *grid, sward_block voxels, sward_error *error) {
    voxels = sward_block_overlap(
        voxels, (sward_block){{0, 0, 0}, {grid->size[0], grid->size[1], grid->size[2]}});
    sward_cell at = {0};
    for (size_t i = 0; i < sward_block_count(voxels); i++) {
        at = sward_block_at(voxels, i);
        if (isnan(sward_grid_depth(grid,
                                   sward_grid_at(grid->values, grid->strides, at.x, at.y, at.z))))
            break;
    }
    return SWARD_FAIL(error, "the grid's value at index %d,%d,%d is not a number", (int)at.x,
                      (int)at.y, (int)at.z);
}

/* Reading a world */

static void read_chunk(sward_chunk chunk, sward_cell at, sward_block box, uint8_t *densities,
                       uint8_t *materials) {
    const sward_block own = sward_block_of_chunk(at);
    const sward_block shared = sward_block_overlap(own, box);
    const int32_t count = shared.end[0] - shared.low[0];
    for (int32_t z = shared.low[2]; z < shared.end[2]; z++) {
        for (int32_t y = shared.low[1]; y < shared.end[1]; y++) {
            const size_t row = (size_t)(z - box.low[2]) * (size_t)(box.end[1] - box.low[1]) +
                               (size_t)(y - box.low[1]);
            const size_t to =
                row * (size_t)(box.end[0] - box.low[0]) + (size_t)(shared.low[0] - box.low[0]);
            uint8_t unwanted[SWARD_CHUNK];
            sward_volume_read_row(
                &(sward_volume){&chunk, {1, 1, 1}},
                (sward_cell){shared.low[0] - own.low[0], y - own.low[1], z - own.low[2]}, count,
                densities ? densities + to : unwanted, materials ? materials + to : unwanted);
        }
    }
}

SWARD_PUBLIC bool sward_world_read(const sward_world *world, const sward_voxel_box *box,
                                   uint8_t *densities, uint8_t *materials, sward_error *error) {
    if (!sward_block_is_sound(*box, 2 * SWARD_VOXEL_LIMIT))
        return SWARD_FAIL(error, "the box ends before it starts, or is over %d from zero",
                          2 * SWARD_VOXEL_LIMIT);
    if (!sward_block_is_empty(*box) &&
        !set_strides((int32_t[3]){box->end[0] - box->low[0], box->end[1] - box->low[1],
                                  box->end[2] - box->low[2]},
                     1, (ptrdiff_t[3]){0}))
        return SWARD_FAIL(error, "the box has more voxels than memory can hold");
    const sward_block voxels = sward_world_voxels(world, *box);
    const sward_block chunks = sward_block_coarsen(voxels, SWARD_CHUNK_BITS);
    for (size_t i = 0; i < sward_block_count(chunks); i++) {
        const sward_cell at = sward_block_at(chunks, i);
        sward_chunk chunk;
        if (!sward_sample_chunk(sward_world_cache(world), world, 0, at, &chunk))
            return SWARD_FAIL_MEMORY(error);
        read_chunk(chunk, at, voxels, densities, materials);
        sward_chunk_release(chunk);
    }
    return true;
}

/* Writing one */

/* False at a value that is not a number. */
static bool read_densities(const sward_voxel_grid *grid, sward_cell first, int32_t count,
                           uint8_t *to) {
    const uint8_t *from = sward_grid_at(grid->values, grid->strides, first.x, first.y, first.z);
    if (grid->format == SWARD_VOXEL_BYTES)
        sward_copy_bytes(from, grid->strides[0], count, to);
    for (int32_t i = 0; grid->format != SWARD_VOXEL_BYTES && i < count; i++) {
        const double depth = sward_grid_depth(grid, from + i * grid->strides[0]);
        if (isnan(depth))
            return false;
        to[i] = (uint8_t)sward_clamp(SWARD_SOLID - 1 + ceil(SWARD_DENSITY_PER_VOXEL * depth), 0,
                                     UINT8_MAX);
    }
    return true;
}

/* `box` is the grid's, among the world's voxels. */
static bool write_chunk(sward_world *world, sward_cell at, const sward_voxel_grid *grid,
                        sward_block box, sward_voxels scratch[2], sward_error *error) {
    const sward_block own = sward_block_of_chunk(at);
    const sward_block shared = sward_block_overlap(own, box);
    const sward_cell back = {-box.low[0], -box.low[1], -box.low[2]};
    const int32_t count = shared.end[0] - shared.low[0];
    sward_chunk chunk;
    if (!sward_sample_chunk(sward_world_cache(world), world, 0, at, &chunk))
        return SWARD_FAIL_MEMORY(error);
    sward_chunk_load(chunk, &scratch[0]);
    sward_chunk_load(chunk, &scratch[1]);
    sward_chunk_release(chunk);
    for (int32_t z = shared.low[2]; z < shared.end[2]; z++) {
        for (int32_t y = shared.low[1]; y < shared.end[1]; y++) {
            const sward_cell first = {shared.low[0] + back.x, y + back.y, z + back.z};
            const size_t to =
                sward_voxel_index(shared.low[0] - own.low[0], y - own.low[1], z - own.low[2]);
            if (!read_densities(grid, first, count, scratch->density + to))
                return sward_grid_fail_at_nan(grid, sward_block_move(shared, back), error);
            sward_grid_read_materials(grid, first, count, scratch->material + to);
        }
    }
    return !memcmp(&scratch[0], &scratch[1], sizeof *scratch) ||
           sward_world_store_voxels(world, at, scratch) || SWARD_FAIL_MEMORY(error);
}

SWARD_PUBLIC bool sward_world_write(sward_world *world, const sward_voxel_grid *grid,
                                    sward_error *error) {
    sward_voxel_grid opened;
    if (!sward_grid_open(grid, &opened, error))
        return false;
    const sward_block box = sward_world_voxels(world, sward_grid_voxels(&opened));
    const sward_block chunks = sward_block_coarsen(box, SWARD_CHUNK_BITS);
    sward_voxels *scratch = sward_alloc_raw(2, sizeof *scratch);
    sward_world edited = sward_world_share(world);
    bool written = scratch || SWARD_FAIL_MEMORY(error);
    for (size_t i = 0; written && i < sward_block_count(chunks); i++)
        written = write_chunk(&edited, sward_block_at(chunks, i), &opened, box, scratch, error);
    if (written)
        SWARD_SWAP(*world, edited);
    sward_world_release(&edited);
    sward_free(scratch);
    return written;
}
