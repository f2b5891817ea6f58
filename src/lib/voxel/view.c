/* A view keeps a copy of the world as it last saw it, and compares that with the one that it is
 * given. So no edit can be missed, and undoing one is like any other. */
#include "lib/voxel/view.h"

#include <math.h>

#include "lib/base/fail.h"
#include "lib/base/public.h"
#include "lib/voxel/changes.h"
#include "lib/voxel/frame.h"
#include "lib/voxel/grid_mesher.h"

enum { MOST_LANES = 16, MOST_AT_ONCE = 256 }; /* threads, and the jobs that they are given */
enum { COARSEST = 16, MOST_CELLS = 8192, MOST_CACHED_CHUNKS = 1 << 16 };

struct sward_world_job {
    sward_node_job node;
    const sward_node_plan *plan;
    sward_chunk_cache *cache;
    atomic_bool is_done;
    sward_world_job *next;
};

struct sward_world_view {
    sward_lod lod;
    sward_world world;   /* as it was last seen */
    sward_changes unlit; /* since the light round them was baked */
    sward_chunk_cache *cache;
    sward_tasks tasks;
    sward_voxel_mesher *meshers[MOST_LANES]; /* made when they are first needed */
    sward_world_job *jobs;                   /* that have been given out */
    sward_frame_maker frames;
    bool is_listed;  /* the frame has the nodes that are shown */
    bool has_failed; /* for want of memory, since the last update */
};

SWARD_PUBLIC sward_world_view_options sward_world_view_defaults(void) {
    return (sward_world_view_options){
        .sun = {0.5F, 0.7F, 0.5F}, .bakes_light = true, .cache_bytes = 32 << 20};
}

SWARD_PUBLIC sward_world_camera sward_world_camera_defaults(void) {
    return (sward_world_camera){
        .detail_range = 64, .range = 1024, .coarsest = 4, .memory_bytes = 128 << 20};
}

SWARD_PUBLIC bool sward_world_view_create(const sward_world_view_options *options,
                                          sward_world_view **view, sward_error *error) {
    const sward_world_view_options o = options ? *options : sward_world_view_defaults();
    const size_t chunks = o.cache_bytes / sizeof(sward_voxels);
    float sun[3] = {0};
    *view = NULL;
    if (o.bakes_light && !sward_direction_of(o.sun, sun))
        return SWARD_FAIL(error, "the sun has no direction");
    sward_world_view *v = sward_alloc(1, sizeof *v);
    if (v)
        v->cache =
            sward_chunk_cache_create(chunks < MOST_CACHED_CHUNKS ? chunks : MOST_CACHED_CHUNKS);
    if (!v || !v->cache) {
        sward_free(v);
        return SWARD_FAIL_MEMORY(error);
    }
    memcpy(v->lod.plan.sun, sun, sizeof sun);
    v->lod.plan.sorting.by = SWARD_UNSORTED;
    v->tasks = o.tasks;
    *view = v;
    return true;
}

SWARD_PUBLIC void sward_world_view_destroy(sward_world_view *view) {
    if (!view)
        return;
    for (sward_world_job *job = view->jobs, *next; job; job = next) {
        next = job->next;
        sward_node_job_destroy(&job->node);
        sward_free(job);
    }
    for (size_t i = 0; i < MOST_LANES; i++)
        sward_voxel_mesher_destroy(view->meshers[i]);
    sward_frame_maker_destroy(&view->frames);
    sward_lod_destroy(&view->lod);
    sward_world_release(&view->world);
    sward_chunk_cache_destroy(view->cache);
    sward_free(view);
}

void sward_view_set_plan(sward_world_view *view, const sward_node_plan *plan) {
    sward_node_plan own = *plan;
    memcpy(own.sun, view->lod.plan.sun, sizeof own.sun);
    view->lod.plan = own;
}

const sward_lod *sward_view_lod(const sward_world_view *view) {
    return &view->lod;
}

const sward_piece *sward_view_piece(const sward_world_view *view, size_t chunk) {
    return view->frames.now.sources.items[chunk].piece;
}

/* Jobs */

SWARD_PUBLIC sward_world_job *sward_world_view_take_job(sward_world_view *view, bool only_edits) {
    sward_node_job node;
    if (!sward_lod_next_job(&view->lod, &view->world, only_edits ? SWARD_EDIT_URGENCY : 0, &node))
        return NULL;
    sward_world_job *job = sward_alloc_raw(1, sizeof *job);
    if (!job) {
        view->has_failed = node.failed = true;
        sward_lod_finish(&view->lod, &node);
        return NULL;
    }
    *job = (sward_world_job){node, &view->lod.plan, view->cache, false, view->jobs};
    view->jobs = job;
    return job;
}

SWARD_PUBLIC float sward_world_job_urgency(const sward_world_job *job) {
    return job->node.urgency;
}

SWARD_PUBLIC void sward_world_job_run(sward_world_job *job, sward_voxel_mesher *mesher) {
    sward_node_job_run(&job->node, job->plan, job->cache, sward_mesher_of(mesher));
    atomic_store(&job->is_done, true);
}

static void collect_jobs(sward_world_view *v) {
    for (sward_world_job **link = &v->jobs, *job; (job = *link);) {
        if (!atomic_load(&job->is_done)) {
            link = &job->next;
            continue;
        }
        *link = job->next;
        v->has_failed |= job->node.failed;
        sward_lod_finish(&v->lod, &job->node);
        sward_free(job);
    }
}

typedef struct batch {
    sward_voxel_mesher *const *meshers;
    sward_world_job *jobs[MOST_AT_ONCE];
    size_t count;
    atomic_size_t next;
} batch;

static void run_lane(void *work, size_t lane) {
    batch *b = work;
    for (size_t i; (i = atomic_fetch_add(&b->next, 1)) < b->count;)
        sward_world_job_run(b->jobs[i], b->meshers[lane]);
}

/* Returns how many it has run. */
static size_t run_jobs(sward_world_view *v, size_t most) {
    const size_t most_lanes = v->tasks.run ? MOST_LANES : 1;
    batch b = {.meshers = v->meshers};
    for (; b.count < most && b.count < MOST_AT_ONCE && v->lod.wanted.count; b.count++) {
        if (b.count < most_lanes && !v->meshers[b.count])
            v->has_failed |= !sward_voxel_mesher_create(&v->meshers[b.count], NULL);
        if (v->has_failed || !(b.jobs[b.count] = sward_world_view_take_job(v, false)))
            break;
    }
    if (b.count)
        sward_tasks_run(v->tasks, run_lane, &b, b.count < most_lanes ? b.count : most_lanes);
    return b.count;
}

/* Updating */

static bool check_camera(const sward_world *world, const sward_world_camera *c,
                         sward_error *error) {
    if (!sward_point_check(c->eye, "the camera's eye", error))
        return false;
    for (size_t i = 0; i < 12; i++)
        if (!isfinite(c->sides[i / 3][i % 3]))
            return SWARD_FAIL(error, "a side of the camera's frustum is not a number");
    if (!(c->detail_range > 0 && c->range > 0) || !sward_is_between(c->coarsest, 0, COARSEST))
        return SWARD_FAIL(error,
                          "the camera's ranges must be over 0, and its coarsest level from 0 to %d",
                          COARSEST);
    return !sward_source_is_endless(world->source) ||
           c->range <= (float)(MOST_CELLS << c->coarsest) ||
           SWARD_FAIL(error,
                      "the world has no edge, so with a coarsest level of %d the camera's "
                      "range may be at most %d",
                      (int)c->coarsest, MOST_CELLS << c->coarsest);
}

static sward_lod_view lod_view_of(const sward_world *world, const sward_world_camera *c) {
    sward_lod_view view = {.anchor = {(int32_t)floor(c->eye[0]) - world->origin.x,
                                      (int32_t)floor(c->eye[1]) - world->origin.y,
                                      (int32_t)floor(c->eye[2]) - world->origin.z},
                           .near_range = c->detail_range,
                           .range = c->range,
                           .coarsest = c->coarsest,
                           .budget = c->memory_bytes,
                           .is_live = !c->is_still};
    for (size_t i = 0; i < 3; i++)
        view.eye[i] = (float)(c->eye[i] - floor(c->eye[i]));
    for (size_t side = 0; side < 4; side++) {
        float *plane = view.planes[side];
        sward_direction_of(c->sides[side], plane);
        plane[3] = -(plane[0] * view.eye[0] + plane[1] * view.eye[1] + plane[2] * view.eye[2]);
    }
    return view;
}

static bool has_same_source(const sward_world *a, const sward_world *b) {
    return sward_cell_same(a->origin, b->origin) &&
           (a->source && b->source ? a->source->key == b->source->key : a->source == b->source);
}

static void follow_world(sward_world_view *v, const sward_world *world, bool defers_light) {
    if (!has_same_source(&v->world, world)) {
        sward_lod_clear(&v->lod);
        v->unlit.count = 0;
        v->is_listed = false;
    }
    const sward_changes changes =
        v->lod.has_roots ? sward_changes_between(&v->world, world) : (sward_changes){0};
    sward_world_release(&v->world);
    v->world = sward_world_share(world);
    for (size_t i = 0; i < changes.count; i++) {
        sward_lod_reshape(&v->lod, world, changes.boxes[i]);
        if (sward_has_sun(v->lod.plan.sun))
            sward_changes_add(&v->unlit, changes.boxes[i]);
    }
    while (!defers_light && v->unlit.count)
        sward_lod_relight(&v->lod, v->unlit.boxes[--v->unlit.count]);
}

static void choose_nodes(sward_world_view *v, const sward_lod_view *view) {
    collect_jobs(v);
    v->has_failed |= !sward_lod_update(&v->lod, &v->world, view);
    v->is_listed &= !v->lod.has_changed && !v->has_failed;
}

static sward_world_frame frame_of(const sward_world_view *v) {
    const sward_frame_maker *m = &v->frames;
    return (sward_world_frame){
        .chunks = m->now.chunks.items,
        .chunk_count = m->now.chunks.count,
        .removed = m->removed_count ? SWARD_END(m->free_ids) - m->removed_count : NULL,
        .removed_count = m->removed_count,
        .id_count = m->id_count,
        .has_changed = m->has_changed,
        .is_complete = !sward_lod_is_busy(&v->lod),
        .jobs_left = v->lod.wanted.count + v->lod.under_way,
        .detail_range = v->lod.near_range};
}

SWARD_PUBLIC bool sward_world_view_update(sward_world_view *view, const sward_world *world,
                                          const sward_world_camera *camera, size_t most_jobs,
                                          sward_world_frame *frame, sward_error *error) {
    *frame = (sward_world_frame){0};
    if (!check_camera(world, camera, error))
        return false;
    const sward_lod_view wanted = lod_view_of(world, camera);
    follow_world(view, world, camera->defers_light);
    choose_nodes(view, &wanted);
    while (most_jobs && !view->has_failed && (view->lod.wanted.count || !view->lod.is_current)) {
        most_jobs -= run_jobs(view, most_jobs);
        choose_nodes(view, &wanted);
    }
    if (!view->has_failed && (!view->is_listed || view->frames.has_changed))
        view->is_listed = sward_frame_make(&view->frames, &view->lod, world->origin);
    view->has_failed = false;
    if (!view->is_listed)
        return SWARD_FAIL_MEMORY(error);
    *frame = frame_of(view);
    return true;
}
