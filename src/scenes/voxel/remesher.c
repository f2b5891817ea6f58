#include "scenes/voxel/remesher.h"

#include "lib/base/scalar.h"
#include "lib/voxel/coarse.h"
#include "lib/voxel/daylight.h"
#include "lib/voxel/patch.h"

static size_t find_kept(const remesher *r, sward_cell chunk) {
    size_t i = 0;
    while (i < r->kept_count && !sward_cell_same(r->kept[i].chunk, chunk))
        i++;
    return i;
}

static sward_chunk_mesh take_kept(remesher *r, size_t index) {
    const sward_chunk_mesh mesh = r->kept[index].mesh;
    memmove(r->kept + index, r->kept + index + 1, (--r->kept_count - index) * sizeof *r->kept);
    return mesh;
}

static void keep(remesher *r, kept_mesh mesh) {
    if (r->kept_count == MOST_KEPT) {
        sward_chunk_mesh oldest = take_kept(r, 0);
        sward_chunk_mesh_destroy(&oldest);
    }
    r->kept[r->kept_count++] = mesh;
}

static bool remesh(const remesher *r, sward_mesher *mesher, remesh_request request,
                   sward_chunk_mesh *mesh) {
    const bool is_whole = sward_block_count(request.cells) == SWARD_CHUNK_VOXELS;
    sward_chunk_mesh patch = {0};
    sward_chunk_mesh *fresh = is_whole ? mesh : &patch;
    bool made =
        sward_mesher_run_cells(mesher, r->volume, request.chunk, request.cells, fresh, NULL);
    if (made && !request.is_rough)
        sward_daylight_bake(r->volume, request.chunk, r->sun, fresh);
    made = made && (is_whole || sward_block_is_empty(request.cells) ||
                    sward_chunk_mesh_patch(mesh, request.cells, &patch));
    sward_chunk_mesh_destroy(&patch);
    return made;
}

/* Level 1 is lit for itself, so that it is the same with or without level 0. */
static bool make_levels(const remesher *r, remesh_request request, sward_chunk_mesh *mesh,
                        chunk_surface *out) {
    bool made = true;
    sward_chunk_mesh coarse = {0};
    for (uint32_t level = 1; made && r->sorting.by != SWARD_BY_AXES && level < CHUNK_LEVELS;
         level++) {
        sward_chunk_mesh finer = coarse;
        made = sward_chunk_mesh_coarsen(level == 1 ? mesh : &finer, level, &coarse);
        if (level == 1)
            sward_daylight_bake(r->volume, request.chunk, r->sun, &coarse);
        made = made && sward_ranges_sort(&coarse, &r->sorting, &out->levels[level]);
        sward_chunk_mesh_destroy(&finer);
    }
    sward_chunk_mesh_destroy(&coarse);
    if (!made || (request.is_rough && out->levels[1].ranges.count))
        return made;
    if (request.is_rough) /* a speck has vanished, and nothing would ask for it again */
        sward_daylight_bake(r->volume, request.chunk, r->sun, mesh);
    return sward_ranges_sort(mesh, &r->sorting, &out->levels[0]);
}

/* Called with the lock, which it lets go of meanwhile. */
static void work_one(remesher *r, sward_mesher *mesher) {
    remesh_request request = r->waiting.items[--r->waiting.count];
    remeshed made = {.chunk = request.chunk};
    sward_chunk_mesh mesh = {0};
    const size_t index = find_kept(r, made.chunk);
    const bool was_kept = index < r->kept_count;
    if (was_kept)
        mesh = take_kept(r, index);
    if (!was_kept || sward_chunk_mesh_is_worn(&mesh))
        request.cells = SWARD_ALL_CELLS;
    request.is_rough &= !was_kept && !request.keeps;
    r->under_way++;
    SDL_UnlockMutex(r->lock);
    made.failed =
        !remesh(r, mesher, request, &mesh) || !make_levels(r, request, &mesh, &made.surface);
    SDL_LockMutex(r->lock);
    if ((request.keeps || was_kept) && !made.failed)
        keep(r, (kept_mesh){made.chunk, mesh});
    else
        sward_chunk_mesh_destroy(&mesh);
    r->under_way--;
    r->done.items[r->done.count++] = made;
    SDL_CondBroadcast(r->changed);
}

static int work(void *user) {
    const remesh_worker *worker = user;
    remesher *r = worker->owner;
    SDL_LockMutex(r->lock);
    while (!r->is_stopping) {
        if (r->waiting.count && !r->is_held &&
            (!r->under_way || r->under_way + r->spares_a_core < r->worker_count))
            work_one(r, worker->mesher);
        else
            SDL_CondWait(r->changed, r->lock);
    }
    SDL_UnlockMutex(r->lock);
    return 0;
}

bool remesher_start(remesher *r) {
    if (r->workers[0].mesher)
        return true;
    r->workers[0].mesher = sward_mesher_create();
    if (!r->workers[0].mesher)
        return false;
    r->lock = SDL_CreateMutex();
    r->changed = SDL_CreateCond();
    r->worker_count =
        r->lock && r->changed ? (size_t)sward_clampi(SDL_GetCPUCount(), 1, MOST_WORKERS) : 0;
    for (size_t i = 1; i <= r->worker_count; i++) {
        remesh_worker *worker = &r->workers[i];
        *worker = (remesh_worker){r, sward_mesher_create(), NULL};
        worker->thread = worker->mesher ? SDL_CreateThread(work, "mesher", worker) : NULL;
    }
    return true;
}

void remesher_destroy(remesher *r) {
    SDL_LockMutex(r->lock);
    r->is_stopping = true;
    SDL_CondBroadcast(r->changed);
    SDL_UnlockMutex(r->lock);
    for (size_t i = 0; i < SWARD_COUNT(r->workers); i++) {
        SDL_WaitThread(r->workers[i].thread, NULL);
        sward_mesher_destroy(r->workers[i].mesher);
    }
    remesher_forget(r);
    sward_free(r->waiting.items);
    sward_free(r->done.items);
    SDL_DestroyCond(r->changed);
    SDL_DestroyMutex(r->lock);
    *r = (remesher){0};
}

void remesher_hold(remesher *r) {
    SDL_LockMutex(r->lock);
    r->is_held = true;
    while (r->under_way)
        SDL_CondWait(r->changed, r->lock);
}

void remesher_release(remesher *r) {
    r->is_held = false;
    SDL_CondBroadcast(r->changed);
    SDL_UnlockMutex(r->lock);
}

bool remesher_request(remesher *r, remesh_request request) {
    if (sward_block_is_empty(request.cells) && find_kept(r, request.chunk) < r->kept_count)
        return true;
    for (size_t i = 0; i < r->waiting.count; i++) {
        const remesh_request earlier = r->waiting.items[i];
        if (sward_cell_same(earlier.chunk, request.chunk)) {
            request = (remesh_request){
                request.chunk, sward_block_join(earlier.cells, request.cells),
                earlier.keeps || request.keeps, earlier.is_rough && request.is_rough};
            r->waiting.items[i] = r->waiting.items[--r->waiting.count];
            break;
        }
    }
    return SWARD_RESERVE(r->done, r->done.count + r->waiting.count + 1) &&
           SWARD_PUSH(r->waiting, request);
}

bool remesher_request_all(remesher *r, bool is_rough) {
    const size_t count = sward_volume_chunk_count(r->volume);
    if (!SWARD_RESERVE(r->done, r->done.count + count) || !SWARD_RESERVE(r->waiting, count))
        return false;
    r->waiting.count = count;
    for (size_t i = 0; i < count; i++)
        r->waiting.items[count - 1 - i] =
            (remesh_request){sward_volume_chunk_at(r->volume, i), SWARD_ALL_CELLS, false, is_rough};
    return true;
}

void remesher_forget(remesher *r) {
    for (size_t i = 0; i < r->done.count; i++)
        chunk_surface_destroy(&r->done.items[i].surface);
    for (size_t i = 0; i < r->kept_count; i++)
        sward_chunk_mesh_destroy(&r->kept[i].mesh);
    r->waiting.count = r->done.count = r->kept_count = 0;
}

bool remesher_take(remesher *r, remeshed *out) {
    SDL_LockMutex(r->lock);
    if (!r->workers[1].thread && !r->done.count && r->waiting.count)
        work_one(r, r->workers[0].mesher);
    const bool has_one = r->done.count > 0;
    if (has_one) {
        *out = r->done.items[0];
        memmove(r->done.items, r->done.items + 1, --r->done.count * sizeof *out);
    }
    SDL_UnlockMutex(r->lock);
    return has_one;
}

bool remesher_is_busy(remesher *r) {
    SDL_LockMutex(r->lock);
    const bool is_busy = r->waiting.count + r->under_way + r->done.count > 0;
    SDL_UnlockMutex(r->lock);
    return is_busy;
}
