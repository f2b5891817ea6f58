/* The views of sward/voxel.h, as a game uses them: it keeps a buffer for each id, and uploads only
 * what it is told has changed. */
#include <pthread.h>

#include "support.h"
#include "sward/voxel.h"

enum { SIDE = 120, MOST_IDS = 1024, THREADS = 3 };

typedef struct game {
    sward_world_view *view;
    sward_world_camera camera;
    sward_world_frame frame;
    uint64_t buffers[MOST_IDS]; /* a hash of what each holds; 0 for none */
    size_t uploads;
} game;

static uint64_t mix(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i += 2) {
        uint16_t pair;
        memcpy(&pair, (const uint8_t *)bytes + i, sizeof pair);
        hash = (hash ^ pair) * UINT64_C(0x100000001b3);
    }
    return hash | 1;
}

static uint64_t hash_of(const sward_world_chunk *chunk) {
    const uint64_t hash = mix(mix(0, chunk->origin, sizeof chunk->origin), chunk->indices,
                              chunk->index_count * sizeof *chunk->indices);
    return mix(hash, chunk->vertices, chunk->vertex_count * sizeof *chunk->vertices);
}

static void upload(game *g, const sward_world_chunk *chunk) {
    CHECK(chunk->index_count && chunk->vertex_count <= UINT16_MAX);
    for (size_t i = 0; i < chunk->index_count; i++)
        CHECK(chunk->indices[i] < chunk->vertex_count);
    for (size_t i = 0; i < 3 * chunk->vertex_count; i++) {
        const float place = chunk->vertices[i / 3].position[i % 3];
        CHECK(place >= chunk->bounds[0][i % 3] && place <= chunk->bounds[1][i % 3]);
    }
    CHECK(g->buffers[chunk->id] != hash_of(chunk));
    g->buffers[chunk->id] = hash_of(chunk);
    g->uploads++;
}

static bool try_frame(game *g, const sward_world *world, size_t most_jobs, sward_error *error) {
    const sward_world_frame *f = &g->frame;
    const size_t uploads = g->uploads;
    if (!sward_world_view_update(g->view, world, &g->camera, most_jobs, &g->frame, error))
        return false;
    CHECK(f->id_count <= MOST_IDS);
    for (size_t i = 0; i < f->removed_count; i++) {
        CHECK(f->removed[i] < f->id_count && g->buffers[f->removed[i]]);
        g->buffers[f->removed[i]] = 0;
    }
    for (size_t i = 0; i < f->chunk_count; i++) {
        CHECK(f->chunks[i].id < f->id_count);
        if (f->chunks[i].has_changed)
            upload(g, &f->chunks[i]);
    }
    size_t held = 0;
    for (size_t id = 0; id < MOST_IDS; id++)
        held += g->buffers[id] != 0;
    assert_int_equal(held, f->chunk_count);
    CHECK(f->has_changed == (f->removed_count || g->uploads > uploads));
    return true;
}

static void play(game *g, const sward_world *world, size_t most_jobs) {
    CHECK(try_frame(g, world, most_jobs, NULL));
}

/* Of all that it draws once there is no more to do. */
static uint64_t picture_of(game *g, const sward_world *world) {
    uint64_t hash = 0;
    play(g, world, SIZE_MAX);
    CHECK(g->frame.is_complete && !g->frame.jobs_left);
    for (const sward_world_chunk *c = g->frame.chunks; c < g->frame.chunks + g->frame.chunk_count;
         c++) {
        assert_int_equal(g->buffers[c->id], hash_of(c));
        hash = mix(hash, &g->buffers[c->id], sizeof(uint64_t));
    }
    return hash;
}

static game game_with(sward_world_view_options options) {
    game g = {.camera = sward_world_camera_defaults()};
    memcpy(g.camera.eye, (double[3]){20, 40, 20}, sizeof g.camera.eye);
    g.camera.detail_range = 24;
    g.camera.coarsest = 2;
    CHECK(sward_world_view_create(&options, &g.view, NULL));
    return g;
}

static uint64_t fresh_picture(const sward_world *world, const sward_world_camera *camera) {
    game g = game_with(sward_world_view_defaults());
    g.camera = *camera;
    const uint64_t hash = picture_of(&g, world);
    sward_world_view_destroy(g.view);
    return hash;
}

static bool make_hills(int32_t side, sward_world **world, sward_error *error) {
    static float heights[SIDE * SIDE];
    for (int32_t z = 0; z < side; z++)
        for (int32_t x = 0; x < side; x++)
            heights[z * side + x] = 14 + 8 * sinf((float)x / 11) * cosf((float)z / 17);
    sward_world_heights map = sward_world_heights_defaults();
    map.heights = heights;
    map.width = map.depth = side;
    return sward_world_from_heights(&map, world, error);
}

static sward_world *hills(void) {
    sward_world *world;
    CHECK(make_hills(SIDE, &world, NULL));
    return world;
}

static void edit_at_random(sward_world *world, uint32_t *seed) {
    sward_world_brush brush = sward_world_brush_defaults();
    brush.tool = (sward_world_tool)(int32_t)((SWARD_BRUSH_RAMP + 1) * random_share(seed));
    for (size_t i = 0; i < 3; i++) {
        brush.centre[i] = i == 1 ? 8 + 22 * random_share(seed) : SIDE * random_share(seed) - 9;
        brush.start[i] = brush.centre[i] + 20 * random_share(seed) - 10;
    }
    brush.radius = (float)(2 + 7 * random_share(seed));
    brush.material = (uint8_t)(256 * random_share(seed));
    brush.stamp = (uint16_t[]){9000, 65535, 0, 30000};
    brush.stamp_size[0] = brush.stamp_size[1] = 2;
    CHECK(sward_world_edit(world, &brush, NULL));
}

TEST(after_random_edits_and_moves_the_buffers_hold_what_a_fresh_view_makes) {
    sward_world *world = hills();
    sward_world *unedited;
    game g = game_with(sward_world_view_defaults());
    const sward_world_camera home = g.camera;
    const uint64_t first = picture_of(&g, world);
    uint32_t seed = 2;
    CHECK(sward_world_copy(world, &unedited, NULL));
    for (int32_t round = 1; round <= 45; round++) {
        edit_at_random(world, &seed);
        g.camera.defers_light = round % 15 > 5;
        g.camera.eye[round % 3] += round % 3 == 1 ? 0 : 3;
        play(&g, world, (size_t)round % 4);
        if (round % 15 == 0)
            assert_int_equal(picture_of(&g, world), fresh_picture(world, &g.camera));
    }
    g.camera = home;
    CHECK(picture_of(&g, world) != first && picture_of(&g, unedited) == first);
    sward_world_destroy(world);
    sward_world_destroy(unedited);
    CHECK(sward_world_create(&world, NULL));
    play(&g, world, 0);
    CHECK(!g.frame.chunk_count && g.frame.removed_count && g.frame.is_complete);
    sward_world_view_destroy(g.view);
    sward_world_destroy(world);
}

TEST(an_edit_shows_at_once_and_uploads_little_and_a_steady_frame_allocates_nothing) {
    sward_world *world = hills();
    game g = game_with(sward_world_view_defaults());
    g.camera.detail_range = INFINITY;
    picture_of(&g, world);
    const size_t all = g.frame.chunk_count;
    const uint32_t ids = g.frame.id_count;
    g.uploads = 0;
    CHECK(sward_world_edit(world, &(sward_world_brush){.centre = {79, 14, 79}, .radius = 4}, NULL));
    play(&g, world, 1);
    CHECK(g.uploads == 1 && !g.frame.is_complete && g.frame.jobs_left);
    picture_of(&g, world);
    CHECK(g.uploads <= 3 && all > 30 && g.frame.chunk_count == all && g.frame.id_count == ids);
    ledger counts = {0};
    ledger_use(&counts);
    play(&g, world, 9);
    ledger_use(NULL);
    CHECK(!counts.calls && !g.frame.has_changed);
    sward_world_view_destroy(g.view);
    sward_world_destroy(world);
}

/* Of the chunks of a closed surface, this is 0 along each axis. */
static void check_area_cancels(const sward_world_frame *frame) {
    double sum[3] = {0};
    for (const sward_world_chunk *c = frame->chunks; c < frame->chunks + frame->chunk_count; c++) {
        for (size_t i = 0; i < c->index_count; i++) {
            const float *a = c->vertices[c->indices[i]].position;
            const float *b = c->vertices[c->indices[i % 3 == 2 ? i - 2 : i + 1]].position;
            for (size_t k = 0; k < 3; k++)
                sum[k] += (double)a[(k + 1) % 3] * b[(k + 2) % 3] -
                          (double)a[(k + 2) % 3] * b[(k + 1) % 3];
        }
    }
    for (size_t k = 0; k < 3; k++)
        CHECK_NEAR(sum[k], 0, 1e-6);
}

TEST(a_chunk_with_too_many_vertices_comes_in_parts_and_light_may_be_left_out) {
    static uint8_t noise[2][31 * 31 * 31];
    uint32_t seed = 1;
    for (size_t i = 0; i < sizeof noise; i++)
        noise[i % 2][i / 2] = (uint8_t)(256 * random_share(&seed));
    const sward_voxel_grid grid = {noise[0], .size = {31, 31, 31}, noise[1], {1, 1, 1}};
    sward_world *world;
    CHECK(sward_world_create(&world, NULL) && sward_world_write(world, &grid, NULL));
    game g = game_with((sward_world_view_options){.bakes_light = false});
    g.camera.coarsest = 0;
    picture_of(&g, world);
    CHECK(g.frame.chunk_count > 1);
    check_area_cancels(&g.frame);
    for (size_t i = 0; i < g.frame.chunks->vertex_count; i++)
        CHECK(g.frame.chunks->vertices[i].sun == 255 && g.frame.chunks->vertices[i].sky == 255);
    sward_world_view_destroy(g.view);
    sward_world_destroy(world);
}

TEST(a_ball_shades_the_ground_away_from_the_sun_and_detail_falls_with_distance) {
    sward_world *world;
    const sward_world_brush slab = {SWARD_BRUSH_ADD, {0, -4, 0}, .half_size = {60, 4, 20}};
    const sward_world_brush ball = {SWARD_BRUSH_ADD, {20, 20, 0}, .radius = 9};
    CHECK(sward_world_create(&world, NULL) && sward_world_edit(world, &slab, NULL));
    game g = game_with((sward_world_view_options){{3, 3, 0}, true, .cache_bytes = 1 << 22});
    memcpy(g.camera.eye, (double[3]){-20, 9, 0}, sizeof g.camera.eye);
    g.camera.detail_range = 16;
    picture_of(&g, world);
    CHECK(sward_world_edit(world, &ball, NULL));
    picture_of(&g, world);
    size_t counts[2] = {0};
    for (const sward_world_chunk *c = g.frame.chunks; c < g.frame.chunks + g.frame.chunk_count;
         c++) {
        CHECK(c->origin[0] >= 0 ? c->level > 0 : c->origin[0] != -32 || c->level == 0);
        for (const sward_voxel_vertex *v = c->vertices; v < c->vertices + c->vertex_count; v++) {
            const float x = (float)c->origin[0] + v->position[0];
            const float out = hypotf(x, (float)c->origin[2] + v->position[2]);
            if (c->level || v->normal[1] < 126 || (out > 4 && out < 20))
                continue;
            CHECK(out <= 4 ? v->sun < 20 : v->sun > 235);
            counts[out <= 4]++;
        }
    }
    CHECK(counts[0] > 100 && counts[1] > 10);
    sward_world_view_destroy(g.view);
    sward_world_destroy(world);
}

/* Threads */

typedef struct crew {
    sward_task *task;
    void *work;
    size_t count;
    _Atomic size_t next;
} crew;

static void *take_tasks(void *user) {
    crew *c = user;
    for (size_t i; (i = c->next++) < c->count;)
        c->task(c->work, c->count - 1 - i);
    return NULL;
}

static void run_on_threads(void *calls, sward_task *task, void *work, size_t count) {
    crew c = {task, work, count, 0};
    pthread_t threads[THREADS];
    ++*(size_t *)calls;
    for (size_t i = 0; i < THREADS; i++)
        CHECK(!pthread_create(&threads[i], NULL, take_tasks, &c));
    for (size_t i = 0; i < THREADS; i++)
        CHECK(!pthread_join(threads[i], NULL));
}

TEST(every_frame_is_the_same_with_threads_as_without) {
    size_t calls = 0;
    sward_world_view_options threaded = sward_world_view_defaults();
    threaded.tasks = (sward_tasks){run_on_threads, &calls};
    game games[2] = {game_with(sward_world_view_defaults()), game_with(threaded)};
    sward_world *world = hills();
    uint32_t seed = 8;
    for (int32_t round = 0; round < 16; round++) {
        edit_at_random(world, &seed);
        play(&games[0], world, 6);
        play(&games[1], world, 6);
        assert_memory_equal(games[0].buffers, games[1].buffers, sizeof games->buffers);
    }
    CHECK(calls >= 16 && games[1].uploads > 20);
    sward_world_view_destroy(games[0].view);
    sward_world_view_destroy(games[1].view);
    sward_world_destroy(world);
}

typedef struct worker {
    sward_voxel_mesher *mesher;
    sward_world_job *jobs[4];
} worker;

static void *run_jobs(void *user) {
    worker *w = user;
    for (size_t i = 0; i < 4 && w->jobs[i]; i++)
        sward_world_job_run(w->jobs[i], w->mesher);
    return NULL;
}

TEST(jobs_may_run_in_the_background_while_the_world_is_changed_or_replaced) {
    sward_world *world;
    game g = game_with(sward_world_view_defaults());
    worker w;
    uint32_t seed = 3;
    CHECK(sward_world_from_land(NULL, &world, NULL) && sward_voxel_mesher_create(&w.mesher, NULL));
    g.camera.range = 200;
    play(&g, world, 0);
    for (int32_t round = 0; !g.frame.is_complete; round++) {
        pthread_t thread;
        for (size_t i = 0; i < 4; i++) {
            w.jobs[i] = sward_world_view_take_job(g.view, false);
            CHECK(!w.jobs[i] ||
                  sward_world_job_urgency(w.jobs[i]) <= sward_world_job_urgency(w.jobs[0]));
        }
        CHECK(round < 999 && !pthread_create(&thread, NULL, run_jobs, &w));
        if (!round) {
            sward_world_destroy(world);
            world = hills();
        }
        if (round < 12)
            edit_at_random(world, &seed);
        play(&g, world, 0);
        CHECK(!pthread_join(thread, NULL));
    }
    assert_int_equal(picture_of(&g, world), fresh_picture(world, &g.camera));
    g.camera.eye[0] += 50;
    play(&g, world, 0);
    CHECK(!sward_world_view_take_job(g.view, true) && sward_world_view_take_job(g.view, false));
    sward_world_view_destroy(g.view);
    sward_voxel_mesher_destroy(w.mesher);
    sward_world_destroy(world);
}

/* Failing */

TEST(bad_cameras_are_refused) {
    static const struct {
        sward_world_camera camera;
        const char *cause;
    } cameras[] = {{{{NAN}, .detail_range = 9, .range = 9}, "eye"},
                   {{.sides = {{INFINITY}}, .detail_range = 9, .range = 9}, "frustum"},
                   {{.detail_range = NAN, .range = 9}, "ranges"},
                   {{.detail_range = 9, .range = 9, .coarsest = 17}, "coarsest"},
                   {{.detail_range = 9, .range = INFINITY}, "no edge"}};
    sward_world *world;
    sward_world_view *view;
    sward_error error;
    CHECK(
        !sward_world_view_create(&(sward_world_view_options){.bakes_light = true}, &view, &error));
    CHECK_HAS(error.cause, "sun");
    CHECK(sward_world_from_land(NULL, &world, NULL) && sward_world_view_create(NULL, &view, NULL));
    for (size_t i = 0; i < sizeof cameras / sizeof *cameras; i++) {
        sward_world_frame frame = {.chunk_count = 1};
        CHECK(!sward_world_view_update(view, world, &cameras[i].camera, 1, &frame, &error));
        CHECK(!frame.chunk_count);
        CHECK_HAS(error.cause, cameras[i].cause);
    }
    sward_world_view_destroy(view);
    sward_world_destroy(world);
}

static sward_world *states[2];
static uint64_t last_picture;

/* The eye is where two levels meet, so that there are caps. */
static bool follow_an_edit(sward_error *error) {
    game g = {.camera = {{-12, 9, 3}, .detail_range = 9, 999, 1, .memory_bytes = 1 << 28}};
    if (!sward_world_view_create(&(sward_world_view_options){.cache_bytes = 1 << 20}, &g.view,
                                 error))
        return false;
    const bool is_done =
        try_frame(&g, states[0], SIZE_MAX, error) && try_frame(&g, states[1], SIZE_MAX, error);
    const uint64_t picture = picture_of(&g, states[1]);
    CHECK(g.frame.chunk_count > 2 && (!last_picture || picture == last_picture));
    last_picture = picture;
    sward_world_view_destroy(g.view);
    return is_done;
}

TEST(memory_may_run_out_anywhere_and_the_next_frame_makes_up_for_it) {
    sward_world_brush ball = {SWARD_BRUSH_ADD, {0, 14, 14}, .radius = 5};
    CHECK(sward_world_create(&states[0], NULL) && sward_world_edit(states[0], &ball, NULL));
    ball.centre[1] += 3;
    CHECK(sward_world_copy(states[0], &states[1], NULL) &&
          sward_world_edit(states[1], &ball, NULL));
    fail_each_allocation(follow_an_edit);
    sward_world_destroy(states[0]);
    sward_world_destroy(states[1]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(after_random_edits_and_moves_the_buffers_hold_what_a_fresh_view_makes),
        cmocka_unit_test(
            an_edit_shows_at_once_and_uploads_little_and_a_steady_frame_allocates_nothing),
        cmocka_unit_test(a_chunk_with_too_many_vertices_comes_in_parts_and_light_may_be_left_out),
        cmocka_unit_test(a_ball_shades_the_ground_away_from_the_sun_and_detail_falls_with_distance),
        cmocka_unit_test(every_frame_is_the_same_with_threads_as_without),
        cmocka_unit_test(jobs_may_run_in_the_background_while_the_world_is_changed_or_replaced),
        cmocka_unit_test(bad_cameras_are_refused),
        cmocka_unit_test(memory_may_run_out_anywhere_and_the_next_frame_makes_up_for_it)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
