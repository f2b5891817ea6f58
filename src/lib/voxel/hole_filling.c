#include "lib/voxel/hole_filling.h"

#include <math.h>

#include "lib/base/alloc.h"

enum { RELAXATIONS = 24 };

typedef struct run {
    int32_t y, first, end;
} run;

typedef SWARD_ARRAY(run) run_list;

static int32_t next_within(int32_t index, int32_t count) {
    return index + 1 < count ? index + 1 : index;
}

sward_height_grid sward_height_grid_halve(sward_height_grid fine, float *room) {
    const sward_height_grid coarse = {room, (fine.width + 1) / 2, (fine.height + 1) / 2};
    for (int32_t y = 0; y < fine.height; y += 2) {
        const float *upper = sward_height_grid_row(fine, y);
        const float *lower = sward_height_grid_row(fine, next_within(y, fine.height));
        for (int32_t x = 0; x < fine.width; x += 2) {
            const int32_t right = next_within(x, fine.width);
            const float four[] = {upper[x], upper[right], lower[x], lower[right]};
            float sum = four[0] + four[1] + four[2] + four[3];
            float count = 4;
            if (isnan(sum)) {
                sum = count = 0;
                for (size_t k = 0; k < SWARD_COUNT(four); k++) {
                    sum += isnan(four[k]) ? 0 : four[k];
                    count += isnan(four[k]) ? 0 : 1;
                }
            }
            *room++ = count > 0 ? sum / count : NAN;
        }
    }
    return coarse;
}

static bool find_holes(sward_height_grid grid, run_list *holes) {
    for (int32_t y = 0; y < grid.height; y++) {
        const float *row = sward_height_grid_row(grid, y);
        for (int32_t x = 0; x < grid.width; x++) {
            const int32_t first = x;
            while (x < grid.width && isnan(row[x]))
                x++;
            if (x > first && !SWARD_PUSH(*holes, (run){y, first, x}))
                return false;
        }
    }
    return true;
}

static void copy_into_holes(sward_height_grid grid, const run_list *holes, sward_hole_guide from) {
    for (size_t i = 0; i < holes->count; i++) {
        const run hole = holes->items[i];
        float *row = sward_height_grid_row(grid, hole.y);
        const float *source = sward_height_grid_row(from.map, from.top + (hole.y >> from.halvings));
        for (int32_t x = hole.first; x < hole.end; x++)
            row[x] = source[from.left + (x >> from.halvings)];
    }
}

/* Gauss-Seidel. The cell before is added last, since each must wait for it. */
static void relax(sward_height_grid grid, run hole) {
    float *row = sward_height_grid_row(grid, hole.y);
    const float *above = sward_height_grid_row(grid, hole.y ? hole.y - 1 : 0);
    const float *below = sward_height_grid_row(grid, next_within(hole.y, grid.height));
    float before = row[hole.first ? hole.first - 1 : 0];
    for (int32_t x = hole.first; x < hole.end; x++)
        row[x] = before = (above[x] + below[x] + row[next_within(x, grid.width)] + before) / 4;
}

static bool fill_from_half(sward_height_grid grid, const run_list *holes,
                           const sward_hole_guide *guide) {
    sward_height_grid half = {NULL, (grid.width + 1) / 2, (grid.height + 1) / 2};
    if (!(half.values = sward_alloc(sward_height_grid_count(half), sizeof *half.values)))
        return false;
    if (sward_height_grid_count(grid) > 1)
        sward_height_grid_halve(grid, half.values);
    sward_hole_guide nearer = guide ? *guide : (sward_hole_guide){0};
    nearer.halvings--;
    const bool filled = sward_holes_fill(half, guide ? &nearer : NULL);
    if (filled)
        copy_into_holes(grid, holes, (sward_hole_guide){half, .halvings = 1});
    for (int32_t pass = 0; filled && pass < RELAXATIONS; pass++)
        for (size_t i = 0; i < holes->count; i++)
            relax(grid, holes->items[i]);
    sward_free(half.values);
    return filled;
}

bool sward_holes_fill(sward_height_grid grid, const sward_hole_guide *guide) {
    run_list holes = {0};
    bool filled = find_holes(grid, &holes);
    if (filled && guide && !guide->halvings)
        copy_into_holes(grid, &holes, *guide);
    else if (filled && holes.count)
        filled = fill_from_half(grid, &holes, guide);
    sward_free(holes.items);
    return filled;
}
