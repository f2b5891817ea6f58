#include "scenes/voxel/surface.h"

#include "lib/base/scalar.h"
#include "platform/clock.h"

#define UPLOAD_SECONDS 0.006 /* in one frame */

static void upload(surface *f, remeshed *made, problem *why) {
    const sward_cell origin = f->remesher.volume->origin;
    const sward_cell corner = {origin.x + made->chunk.x * SWARD_CHUNK,
                               origin.y + made->chunk.y * SWARD_CHUNK,
                               origin.z + made->chunk.z * SWARD_CHUNK};
    f->failed |=
        made->failed || !voxel_chunks_replace(&f->chunks, corner, &made->surface, f->as_wire, why);
    chunk_surface_destroy(&made->surface);
}

static void upload_sea(surface *f) {
    if (f->sea_map.image.pixels)
        gfx_texture_load(&f->sea_texture, &f->sea_map.image, 1,
                         (gfx_sampling){.clamps_u = true, .clamps_v = true});
}

static bool settle(surface *f, problem *why) {
    const bool failed = f->failed;
    f->failed = false;
    return !failed || PROBLEM_MEMORY(why);
}

uint64_t surface_plan_key(const surface_plan *plan) {
    uint64_t key = sward_mix_key(plan->sorting.by, 2U * plan->is_rough + plan->as_wire);
    key = plan->has_sea ? sward_mix_number(key, plan->sea_level) : key;
    for (size_t i = 0; i < SWARD_COUNT(plan->sun); i++)
        key = sward_mix_number(key, plan->sun[i]);
    for (size_t i = 0; plan->sorting.by == SWARD_BY_TILES && i < SWARD_MAX_MATERIALS; i++)
        key = sward_mix_key(key, plan->sorting.has_side[i]);
    return key;
}

bool surface_begin(surface *f, const sward_volume *volume, const surface_plan *plan, problem *why) {
    remesher *r = &f->remesher;
    f->is_rough = plan->is_rough;
    f->as_wire = plan->as_wire;
    if (!remesher_start(r))
        return PROBLEM_MEMORY(why);
    remesher_hold(r);
    r->volume = volume;
    r->sorting = plan->sorting;
    memcpy(r->sun, plan->sun, sizeof r->sun);
    f->failed = !remesher_request_all(r, plan->is_rough);
    remesher_release(r);
    return settle(f, why);
}

bool surface_draw_sea(surface *f, float level, problem *why) {
    const remesher *r = &f->remesher;
    if (!sea_map_create(r->volume, level, &f->sea_map))
        return PROBLEM_MEMORY(why);
    sea_map_draw(r->volume, r->sun, (sward_block){{0, 0, 0}, {INT16_MAX, INT16_MAX, INT16_MAX}},
                 f->is_rough, &f->sea_map);
    return true;
}

step_result surface_fill(surface *f, sward_progress progress, problem *why) {
    remeshed made;
    const bool has_one = remesher_take(&f->remesher, &made);
    if (has_one) {
        upload(f, &made, why);
        sward_progress_report(progress, ++f->filled, sward_volume_chunk_count(f->remesher.volume));
    }
    if (!settle(f, why))
        return STEP_FAILED;
    if (remesher_is_busy(&f->remesher))
        return has_one ? STEP_AGAIN : STEP_WAITING;
    voxel_chunks_measure(&f->chunks);
    upload_sea(f);
    return STEP_DONE;
}

void surface_attach(surface *f, const sward_volume *volume, sward_block changed) {
    surface_hold(f);
    f->remesher.volume = volume;
    f->remesher.spares_a_core = true;
    surface_release(f, changed);
}

void surface_hold(surface *f) {
    remesher_hold(&f->remesher);
}

void surface_release(surface *f, sward_block changed) {
    remesher *r = &f->remesher;
    const sward_block chunks = sward_block_meshes(r->volume, changed);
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

void surface_refine(surface *f, camera3d *view, float coarse_from) {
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
    if (f->sea_map.image.pixels)
        sea_map_draw(r->volume, r->sun, f->unlit, f->is_rough, &f->sea_map);
    upload_sea(f);
    f->unlit = (sward_block){0};
}

bool surface_follow(surface *f, bool relights, problem *why) {
    const double deadline = clock_seconds() + UPLOAD_SECONDS;
    bool has_changed = false;
    for (remeshed made;
         (!has_changed || clock_seconds() < deadline) && remesher_take(&f->remesher, &made);
         has_changed = true)
        upload(f, &made, why);
    if (has_changed)
        voxel_chunks_measure(&f->chunks);
    if (relights && !sward_block_is_empty(f->unlit) && !remesher_is_busy(&f->remesher))
        relight(f);
    return settle(f, why);
}

void surface_destroy(surface *f) {
    remesher_destroy(&f->remesher);
    voxel_chunks_destroy(&f->chunks);
    sward_image_destroy(&f->sea_map.image);
    gfx_texture_destroy(&f->sea_texture);
}
