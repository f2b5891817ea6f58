#include "scenes/voxel/surface.h"

#include "lib/base/scalar.h"
#include "platform/clock.h"

/* With no threads, jobs take about as long as the rest of a frame, within these seconds. */
#define LEAST_WORK 0.008
#define MOST_WORK 0.05

uint64_t surface_plan_key(const surface_plan *plan) {
    const sward_node_plan *nodes = &plan->nodes;
    uint64_t key = sward_mix_key(nodes->sorting.by, 2U * plan->is_low + plan->as_wire);
    key = nodes->has_sea ? sward_mix_number(key, nodes->sea_level) : key;
    key = sward_mix_key(key, sward_scatter_plan_key(&nodes->plants));
    for (size_t i = 0; i < SWARD_COUNT(nodes->sun); i++)
        key = sward_mix_number(key, nodes->sun[i]);
    for (size_t i = 0; nodes->sorting.by == SWARD_BY_TILES && i < SWARD_MAX_MATERIALS; i++)
        key = sward_mix_key(key, nodes->sorting.has_side[i]);
    return key;
}

/* A small GPU wants few draws, and a large one has many more triangles to leave out. */
bool surface_begin(surface *f, const surface_plan *plan, problem *why) {
    enum { FEW_CHUNKS = 256, MANY_CHUNKS = 512 };
    f->lod.plan = plan->nodes;
    f->batches = (voxel_batches){.width_bits = plan->is_low ? 2 : 1, .as_wire = plan->as_wire};
    return streamer_start(&f->streamer, &f->lod.plan, plan->is_low ? FEW_CHUNKS : MANY_CHUNKS) ||
           PROBLEM_MEMORY(why);
}

static bool upload(surface *f, const sward_world *world, bool has_changed, problem *why) {
    f->is_uploaded = true;
    return voxel_batches_follow(&f->batches, &f->lod, has_changed, why) &&
           (!f->lod.plan.has_sea ||
            sea_map_follow(&f->sea_map, &f->lod, world, !f->lod.view.is_live) ||
            PROBLEM_MEMORY(why));
}

bool surface_follow(surface *f, const sward_world *world, const sward_lod_view *view, bool relights,
                    problem *why) {
    bool has_room = streamer_collect(&f->streamer, &f->lod);
    if (relights && !sward_block_is_empty(f->unlit)) {
        sward_lod_relight(&f->lod, f->unlit);
        f->unlit = (sward_block){0};
    }
    has_room &= sward_lod_update(&f->lod, world, view);
    f->is_uploaded &= !f->lod.has_changed;
    const bool uploaded =
        (!view->is_live && sward_lod_is_busy(&f->lod)) || upload(f, world, !f->is_uploaded, why);
    const double seconds = sward_clamp(clock_seconds() - f->followed_at, LEAST_WORK, MOST_WORK);
    has_room &= streamer_feed(&f->streamer, &f->lod, world, view->is_live, seconds);
    f->followed_at = clock_seconds();
    return uploaded && (has_room || PROBLEM_MEMORY(why));
}

bool surface_is_busy(const surface *f) {
    return sward_lod_is_busy(&f->lod) || f->sea_map.is_behind;
}

void surface_reshape(surface *f, const sward_world *world, sward_block changed) {
    sward_lod_reshape(&f->lod, world, changed);
    f->unlit = sward_block_join(f->unlit, changed);
}

void surface_destroy(surface *f) {
    streamer_destroy(&f->streamer);
    sward_lod_destroy(&f->lod);
    voxel_batches_destroy(&f->batches);
    sea_map_destroy(&f->sea_map);
}
