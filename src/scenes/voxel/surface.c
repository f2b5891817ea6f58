#include "scenes/voxel/surface.h"

#include "io/clock.h"

#define UPLOAD_SECONDS 0.006 /* in one frame */

static void upload(surface *f, remeshed *job, problem *why) {
    const sward_cell origin = f->remesher.volume->origin;
    const sward_cell corner = {origin.x + job->chunk.x * SWARD_CHUNK,
                               origin.y + job->chunk.y * SWARD_CHUNK,
                               origin.z + job->chunk.z * SWARD_CHUNK};
    f->failed |=
        job->failed || !voxel_chunks_replace(&f->chunks, corner, &job->surface, f->as_wire, why);
    chunk_surface_destroy(&job->surface);
}

static void chart_sea(surface *f, sward_block changed) {
    if (!f->chart.pixels)
        return;
    sea_chart_draw(f->remesher.volume, f->remesher.sun, changed, f->is_rough, &f->chart);
    gfx_texture_load(&f->chart_texture, &f->chart, 1,
                     (gfx_sampling){.clamps_u = true, .clamps_v = true});
}

static bool settle(surface *f, problem *why) {
    const bool failed = f->failed;
    f->failed = false;
    return !failed || PROBLEM_MEMORY(why);
}

bool surface_has_plan(const surface *f, const surface_plan *plan) {
    const remesher *r = &f->remesher;
    return plan->sun[0] == r->sun[0] && plan->sun[1] == r->sun[1] && plan->sun[2] == r->sun[2] &&
           plan->sorting.by == r->sorting.by &&
           !memcmp(plan->sorting.has_side, r->sorting.has_side, sizeof r->sorting.has_side) &&
           plan->is_rough == f->is_rough && plan->as_wire == f->as_wire;
}

bool surface_begin(surface *f, const sward_world *content, const surface_plan *plan, problem *why) {
    remesher *r = &f->remesher;
    if (!remesher_start(r))
        return PROBLEM_MEMORY(why);
    remesher_hold(r);
    remesher_forget(r);
    r->volume = &content->volume;
    r->sorting = plan->sorting;
    memcpy(r->sun, plan->sun, sizeof r->sun);
    f->failed = !remesher_request_all(r, plan->is_rough);
    remesher_release(r);

    voxel_chunks_destroy(&f->chunks);
    f->is_rough = plan->is_rough;
    f->as_wire = plan->as_wire;
    f->unlit = f->expected = (sward_block){0};
    return true;
}

bool surface_finish(surface *f, const sward_world *content, problem *why) {
    remesher *r = &f->remesher;
    const sward_volume *volume = &content->volume;
    const size_t total = sward_volume_chunk_count(volume);
    progress_meter meter;
    const sward_progress progress = progress_start(&meter, "Meshing the ground");
    remeshed job;
    for (size_t done = 1; remesher_take(r, true, &job); done++) {
        upload(f, &job, why);
        sward_progress_report(progress, done, total);
    }
    progress_end(&meter);
    voxel_chunks_measure(&f->chunks);

    sward_image_destroy(&f->chart);
    gfx_texture_destroy(&f->chart_texture);
    f->failed |= content->has_sea && !sea_chart_create(volume, &f->chart);
    chart_sea(f, (sward_block){{0, 0, 0}, {INT16_MAX, INT16_MAX, INT16_MAX}});
    return settle(f, why);
}

void surface_hold(surface *f) {
    remesher_hold(&f->remesher);
}

void surface_release(surface *f, sward_block changed) {
    remesher *r = &f->remesher;
    const sward_block chunks =
        r->volume ? sward_block_meshes(r->volume, changed) : (sward_block){0};
    for (size_t i = 0; i < sward_block_count(chunks); i++) {
        const sward_cell chunk = sward_block_at(chunks, i);
        f->failed |= !remesher_request(
            r, (remesh_request){chunk, sward_block_cells(chunk, changed), true, false});
    }
    f->unlit = sward_block_join(f->unlit, changed);
    remesher_release(r);
}

void surface_expect(surface *f, sward_block voxels) {
    remesher *r = &f->remesher;
    const sward_block chunks = sward_block_meshes(r->volume, voxels);
    if (sward_block_count(sward_block_overlap(chunks, f->expected)) == sward_block_count(chunks))
        return;
    f->expected = chunks;
    remesher_hold(r);
    for (size_t i = 0; i < sward_block_count(chunks); i++)
        f->failed |= !remesher_request(
            r, (remesh_request){.chunk = sward_block_at(chunks, i), .keeps = true});
    remesher_release(r);
}

static sward_cell place_of(const surface *f, const voxel_chunk *chunk) {
    const sward_cell origin = f->remesher.volume->origin;
    return (sward_cell){(chunk->corner.x - origin.x) / SWARD_CHUNK,
                        (chunk->corner.y - origin.y) / SWARD_CHUNK,
                        (chunk->corner.z - origin.z) / SWARD_CHUNK};
}

void surface_refine(surface *f, space_view *view, float coarse_from) {
    remesher *r = &f->remesher;
    if (!f->is_rough || remesher_is_busy(r))
        return;
    remesher_hold(r);
    for (size_t kind = 0; kind < SWARD_RANGE_KINDS; kind++) {
        for (size_t i = 0; i < f->chunks.lists[kind].count; i++) {
            const voxel_chunk *chunk = &f->chunks.lists[kind].items[i];
            if (chunk->is_rough && voxel_chunk_level_wanted(chunk, view, coarse_from) == 0)
                f->failed |= !remesher_request(
                    r, (remesh_request){.chunk = place_of(f, chunk), .cells = SWARD_ALL_CELLS});
        }
    }
    remesher_release(r);
}

static void relight(surface *f) {
    remesher *r = &f->remesher;
    remesher_hold(r);
    for (size_t kind = 0; kind < SWARD_RANGE_KINDS; kind++) {
        for (size_t i = 0; i < f->chunks.lists[kind].count; i++) {
            const voxel_chunk *chunk = &f->chunks.lists[kind].items[i];
            const remesh_request request = {place_of(f, chunk), SWARD_ALL_CELLS, false,
                                            chunk->is_rough};
            if (sward_block_shades(f->unlit, sward_block_of_chunk(request.chunk), r->sun))
                f->failed |= !remesher_request(r, request);
        }
    }
    remesher_release(r);
    chart_sea(f, f->unlit);
    f->unlit = (sward_block){0};
}

bool surface_follow(surface *f, bool relights, problem *why) {
    const double deadline = clock_seconds() + UPLOAD_SECONDS;
    bool has_changed = false;
    for (remeshed job;
         (!has_changed || clock_seconds() < deadline) && remesher_take(&f->remesher, false, &job);
         has_changed = true)
        upload(f, &job, why);
    if (has_changed)
        voxel_chunks_measure(&f->chunks);
    if (relights && !sward_block_is_empty(f->unlit) && !remesher_is_busy(&f->remesher))
        relight(f);
    return settle(f, why);
}

void surface_destroy(surface *f) {
    remesher_destroy(&f->remesher);
    voxel_chunks_destroy(&f->chunks);
    sward_image_destroy(&f->chart);
    gfx_texture_destroy(&f->chart_texture);
}
