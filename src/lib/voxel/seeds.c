#include "lib/voxel/seeds.h"

#include "lib/base/scalar.h"
#include "lib/voxel/scatter.h"

/* Between the two ranges they thin as the square of the distance, and so evenly on the screen. */
typedef struct seed_grid {
    float spacing, thins_from, ends_at; /* voxels */
    float jitter;                       /* the share of its square that a seed may lie in */
} seed_grid;

static seed_grid grid_of(const sward_scatter_plan *plan, sward_plant_layer layer) {
    static const seed_grid stock[SWARD_LAYER_OWN] = {[SWARD_LAYER_TREES] = {7.5F, 720, 2400, 0.72F},
                                                     [SWARD_LAYER_SHRUBS] = {4.5F, 80, 300, 1},
                                                     [SWARD_LAYER_STONES] = {4, 50, 240, 0.9F},
                                                     [SWARD_LAYER_FLOWERS] = {1.25F, 30, 96, 1},
                                                     [SWARD_LAYER_GRASS] = {0.75F, 24, 88, 1}};
    if (layer == SWARD_LAYER_OWN)
        return (seed_grid){plan->own.spacing, plan->own.range, 3 * plan->own.range, 0.8F};
    return plan->density > 0 ? stock[layer] : (seed_grid){0};
}

static int64_t divide_down(int64_t value, int64_t by) {
    return value / by - (value % by < 0);
}

static float share_of(uint32_t bits) {
    return (float)(bits & UINT16_MAX) / (UINT16_MAX + 1);
}

bool sward_seeds_sow(const sward_scatter_plan *plan, sward_plant_layer layer, int32_t level,
                     sward_cell corner, int32_t margin, sward_seeds *seeds) {
    const float SHOWN_EARLY = 0.8F; /* a level may be, while the next finer is made */
    const seed_grid grid = grid_of(plan, layer);
    const float nearest = level ? SHOWN_EARLY * (float)(SWARD_PLANT_DETAIL / 2 << level) : 0;
    if (grid.spacing <= 0 || grid.ends_at <= nearest)
        return true;
    const int64_t pitch = (int64_t)(grid.spacing * SWARD_SEED_STEPS);
    const int64_t left = (int64_t)corner.x * SWARD_SEED_STEPS;
    const int64_t top = (int64_t)corner.z * SWARD_SEED_STEPS;
    const int64_t low = -(int64_t)margin * SWARD_SEED_STEPS;
    const int64_t high = ((int64_t)SWARD_CHUNK * SWARD_SEED_STEPS << level) - low;
    const float rarest = grid.thins_from * grid.thins_from / (grid.ends_at * grid.ends_at);
    const float play = grid.jitter * (float)pitch;
    for (int64_t row = divide_down(top + low, pitch); row * pitch < top + high; row++) {
        const uint32_t row_hash = sward_hash((uint32_t)row * SWARD_PLANT_LAYERS + layer);
        for (int64_t at = divide_down(left + low, pitch); at * pitch < left + high; at++) {
            const uint32_t place = sward_hash(row_hash + (uint32_t)at);
            const uint32_t rank = sward_hash(place);
            const float range = grid.thins_from / sqrtf(sward_mix(rarest, 1, share_of(rank)));
            const int64_t x = at * pitch - left + (int64_t)(play * share_of(place));
            const int64_t z = row * pitch - top + (int64_t)(play * share_of(place >> 16));
            if (range > nearest && x >= low && x < high && z >= low && z < high &&
                !SWARD_PUSH(*seeds,
                            (sward_seed){(int32_t)x, (int32_t)z, range, sward_hash(rank), layer}))
                return false;
        }
    }
    return true;
}
