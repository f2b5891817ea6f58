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
    enum { SMALL_CACHE = 16 << 20, LARGE_CACHE = 32 << 20 };
    sward_world_view_options options = sward_world_view_defaults();
    memcpy(options.sun, plan->nodes.sun, sizeof options.sun);
    options.cache_bytes = plan->is_low ? SMALL_CACHE : LARGE_CACHE;
    f->batches = (voxel_batches){.width_bits = plan->is_low ? 2 : 1, .as_wire = plan->as_wire};
    if (!sward_world_view_create(&options, &f->view, NULL) || !streamer_start(&f->streamer))
        return PROBLEM_MEMORY(why);
    sward_view_set_plan(f->view, &plan->nodes);
    return true;
}

static bool upload(surface *f, const sward_world *world, const sward_world_camera *camera,
                   problem *why) {
    const bool has_changed = !f->is_uploaded;
    f->is_uploaded = true;
    const bool is_grouped =
        !has_changed || voxel_batches_regroup(&f->batches, f->view, &f->frame, world->origin, why);
    voxel_batches_sort(&f->batches, camera->eye);
    return is_grouped &&
           (!surface_nodes(f)->has_sea ||
            sea_map_follow(&f->sea_map, sward_view_lod(f->view), world, camera->is_still) ||
            PROBLEM_MEMORY(why));
}

bool surface_follow(surface *f, const sward_world *world, const sward_world_camera *camera,
                    problem *why) {
    sward_error error;
    if (!sward_world_view_update(f->view, world, camera, 0, &f->frame, &error))
        return PROBLEM(why, "sward: %s", error.cause);
    f->is_uploaded &= !f->frame.has_changed;
    const bool uploaded =
        (camera->is_still && !f->frame.is_complete) || upload(f, world, camera, why);
    const double seconds = sward_clamp(clock_seconds() - f->followed_at, LEAST_WORK, MOST_WORK);
    const bool has_room =
        !f->frame.jobs_left || streamer_feed(&f->streamer, f->view, !camera->is_still, seconds);
    f->followed_at = clock_seconds();
    return uploaded && (has_room || PROBLEM_MEMORY(why));
}

bool surface_is_busy(const surface *f) {
    return !f->frame.is_complete || f->sea_map.is_behind;
}

void surface_destroy(surface *f) {
    streamer_destroy(&f->streamer);
    sward_world_view_destroy(f->view);
    voxel_batches_destroy(&f->batches);
    sea_map_destroy(&f->sea_map);
}
