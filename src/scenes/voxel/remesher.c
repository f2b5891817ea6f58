#include "scenes/voxel/remesher.h"

#include "lib/base/scalar.h"
#include "lib/voxel/daylight.h"

/* Called with the lock, which it lets go of meanwhile. */
static void work_one(remesher *r, sward_mesher *mesher) {
    remeshed job = {.chunk = r->waiting.items[--r->waiting.count]};
    r->under_way++;
    SDL_UnlockMutex(r->lock);
    job.failed = !sward_mesher_run(mesher, r->volume, job.chunk, &job.mesh, NULL);
    if (!job.failed)
        sward_daylight_bake(r->volume, job.chunk, r->sun, &job.mesh);
    SDL_LockMutex(r->lock);
    r->under_way--;
    r->done.items[r->done.count++] = job;
    SDL_CondBroadcast(r->changed);
}

static int work(void *user) {
    const remesh_worker *worker = user;
    remesher *r = worker->owner;
    SDL_LockMutex(r->lock);
    while (!r->is_stopping) {
        if (r->waiting.count && !r->is_held)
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
    const int32_t count =
        r->lock && r->changed ? sward_clampi(SDL_GetCPUCount() - 1, 1, MOST_WORKERS) : 0;
    for (int32_t i = 1; i <= count; i++) {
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

bool remesher_request(remesher *r, sward_cell chunk) {
    for (size_t i = 0; i < r->waiting.count; i++) {
        if (sward_cell_same(r->waiting.items[i], chunk)) {
            r->waiting.items[i] = r->waiting.items[--r->waiting.count];
            break;
        }
    }
    return SWARD_RESERVE(r->done, r->done.count + r->waiting.count + 1) &&
           SWARD_PUSH(r->waiting, chunk);
}

bool remesher_request_all(remesher *r) {
    const size_t count = sward_volume_chunk_count(r->volume);
    if (!SWARD_RESERVE(r->done, r->done.count + count) || !SWARD_RESERVE(r->waiting, count))
        return false;
    r->waiting.count = count;
    for (size_t i = 0; i < count; i++)
        r->waiting.items[count - 1 - i] = sward_volume_chunk_at(r->volume, i);
    return true;
}

void remesher_forget(remesher *r) {
    for (size_t i = 0; i < r->done.count; i++)
        sward_chunk_mesh_destroy(&r->done.items[i].mesh);
    r->waiting.count = r->done.count = 0;
}

bool remesher_take(remesher *r, bool waits, remeshed *out) {
    SDL_LockMutex(r->lock);
    while ((waits || !r->workers[1].thread) && !r->done.count && r->waiting.count + r->under_way) {
        if (r->waiting.count)
            work_one(r, r->workers[0].mesher);
        else
            SDL_CondWait(r->changed, r->lock);
    }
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
