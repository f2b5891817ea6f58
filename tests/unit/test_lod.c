/* Levels of detail on random worlds, edits and cameras, judged by rays through their triangles. */
#include "lib/base/fail.h"
#include "lib/base/noise.h"
#include "lib/base/scalar.h"
#include "lib/voxel/changes.h"
#include "lib/voxel/journal.h"
#include "lib/voxel/land.h"
#include "lib/voxel/lod.h"
#include "support.h"
#include "whole_jobs.h"

enum { SIDE = 224, RAYS = 600 };

typedef struct rig {
    sward_world world;
    sward_journal journal;
    sward_lod lod;
    sward_lod_view view;
    sward_chunk_cache *cache;
    sward_mesher *mesher;
    uint32_t seed;
} rig;

static float between(rig *r, double low, double high) {
    return (float)(low + (high - low) * random_share(&r->seed));
}

/* Its cache is far too small, so that chunks are made again and again. */
static rig rig_of(sward_world world, uint32_t seed) {
    return (rig){.world = world,
                 .lod.plan.sun = {0.48F, 0.8F, 0.36F},
                 .view = {.near_range = 12,
                          .range = HUGE_VALF,
                          .coarsest = 8,
                          .budget = 1 << 30,
                          .is_live = true},
                 .cache = sward_chunk_cache_create(64),
                 .mesher = sward_mesher_create(),
                 .seed = seed};
}

static void finish(rig *r) {
    sward_lod_destroy(&r->lod);
    sward_journal_destroy(&r->journal);
    sward_world_release(&r->world);
    sward_chunk_cache_destroy(r->cache);
    sward_mesher_destroy(r->mesher);
}

static sward_world rough_hills(uint32_t seed) {
    static uint16_t pixels[SIDE * SIDE];
    for (int32_t z = 0; z < SIDE; z++)
        for (int32_t x = 0; x < SIDE; x++)
            pixels[z * SIDE + x] =
                (uint16_t)(32768 +
                           14000 * sward_fractal2((float)x / 40, (float)z / 40, 0, 0, 5, seed));
    return world_of_heights((sward_grey_image){pixels, SIDE, SIDE}, 60);
}

/* Thin tunnels and arches, most of which a coarse level has not. */
static sward_world caves(uint32_t seed) {
    static sward_voxels voxels;
    sward_world world = {0};
    const sward_block chunks = {{0, 1, 0}, {5, 2, 3}};
    for (size_t i = 0; i < sward_block_count(chunks); i++) {
        const sward_block own = sward_block_of_chunk(sward_block_at(chunks, i));
        for (size_t k = 0; k < SWARD_CHUNK_VOXELS; k++) {
            const sward_cell at = sward_block_at(own, k);
            const float depth =
                5 * sward_noise3((float)at.x / 9, (float)at.y / 9, (float)at.z / 9, seed) +
                (float)(50 - at.y) / 6;
            voxels.density[k] = (uint8_t)sward_clampf(SWARD_SOLID + 32 * depth, 0, UINT8_MAX);
        }
        CHECK(sward_world_store_voxels(&world, sward_block_at(chunks, i), &voxels));
    }
    return world;
}

/* False if it ran out of memory. */
static bool work(rig *r, size_t most_jobs) {
    bool has_room = sward_lod_update(&r->lod, &r->world, &r->view);
    while (has_room && most_jobs && sward_lod_is_busy(&r->lod)) {
        for (sward_node_job job; most_jobs && sward_lod_next_job(&r->lod, &r->world, 0, &job);
             most_jobs--) {
            sward_node_job_run(&job, &r->lod.plan, r->cache, r->mesher);
            has_room &= !job.failed;
            sward_lod_finish(&r->lod, &job);
        }
        has_room &= sward_lod_update(&r->lod, &r->world, &r->view);
    }
    return has_room;
}

/* Tells the octree what has changed since this copy, and releases that. */
static sward_block reshape(rig *r, sward_world before) {
    const sward_changes changes = sward_changes_between(&before, &r->world);
    CHECK(changes.count <= 1);
    sward_world_release(&before);
    sward_lod_reshape(&r->lod, &r->world, changes.boxes[0]);
    return changes.boxes[0];
}

/* Its centre counts from voxel 0. */
static sward_block apply(rig *r, sward_world_brush brush) {
    const sward_world before = sward_world_share(&r->world);
    brush.centre[0] += r->world.origin.x;
    brush.centre[1] += r->world.origin.y;
    brush.centre[2] += r->world.origin.z;
    CHECK(sward_journal_edit(&r->journal, &r->world, &brush, NULL));
    sward_journal_end_stroke(&r->journal);
    return reshape(r, before);
}

static sward_block edit_at_random(rig *r) {
    const bool is_ball = between(r, 0, 1) < 0.4F;
    return apply(r,
                 (sward_world_brush){is_ball ? SWARD_BRUSH_ADD : SWARD_BRUSH_LOWER,
                                     {between(r, -9, 150), between(r, 45, 75), between(r, -9, 90)},
                                     between(r, 4, 14),
                                     1,
                                     .material = 3});
}

/* Rays */

typedef struct hits {
    double direction[3];
    double front, back; /* the nearest of each */
} hits;

static double triple(const double a[3], const double b[3], const double c[3]) {
    return a[0] * (b[1] * c[2] - b[2] * c[1]) + a[1] * (b[2] * c[0] - b[0] * c[2]) +
           a[2] * (b[0] * c[1] - b[1] * c[0]);
}

/* From the eye, which is at the anchor. */
static sward_block corner_of(const rig *r, const sward_lod_node *node) {
    return sward_block_move(sward_node_voxels(node->level, node->at),
                            (sward_cell){-r->view.anchor.x, -r->view.anchor.y, -r->view.anchor.z});
}

static inline void place_of(sward_block own, const float position[3], double place[3]) {
    for (size_t i = 0; i < 3; i++)
        place[i] = own.low[i] + (double)position[i];
}

static bool meets_box(const rig *r, const sward_lod_node *node, const hits *h) {
    const sward_cell eye = r->view.anchor;
    const double length = hypot(hypot(h->direction[0], h->direction[1]), h->direction[2]);
    const float unit[3] = {(float)(h->direction[0] / length), (float)(h->direction[1] / length),
                           (float)(h->direction[2] / length)};
    return sward_block_sweeps(sward_block_of_cell(eye), unit, 0, 1e6F,
                              sward_block_grow(sward_node_voxels(node->level, node->at), 1));
}

static void cast_at(const rig *r, const sward_lod_node *node, const sward_pieces *pieces, hits *h) {
    const sward_block own = corner_of(r, node);
    for (const sward_piece *piece = pieces->list.items; piece < SWARD_END(pieces->list); piece++) {
        for (size_t i = piece->first_index; i < piece->first_index + piece->index_count; i += 3) {
            double p[3][3];
            for (size_t k = 0; k < 3; k++)
                place_of(own,
                         pieces->vertices.items[piece->first_vertex + pieces->indices.items[i + k]]
                             .position,
                         p[k]);
            const double sides[3] = {triple(h->direction, p[0], p[1]),
                                     triple(h->direction, p[1], p[2]),
                                     triple(h->direction, p[2], p[0])};
            const double sum = sides[0] + sides[1] + sides[2];
            if (sum == 0 || sides[0] * sum < 0 || sides[1] * sum < 0 || sides[2] * sum < 0)
                continue;
            const double distance = triple(p[0], p[1], p[2]) / sum;
            double *nearest = sum < 0 ? &h->front : &h->back;
            *nearest = distance > 0 ? fmin(*nearest, distance) : *nearest;
        }
    }
}

/* A ray that meets the back of a triangle first has got into the ground. Most are aimed at caps. */
static void count_leaks(rig *r, size_t *with_caps, size_t *without) {
    for (size_t ray = 0; ray < RAYS && r->lod.shown.count; ray++) {
        const sward_lod_node *aim =
            r->lod.shown.items[(size_t)between(r, 0, (double)r->lod.shown.count - 0.01)];
        const sward_pieces *at = aim->caps.vertices.count ? &aim->caps : &aim->content.ground;
        if (!at->vertices.count)
            continue;
        hits h = {{0}, HUGE_VAL, HUGE_VAL};
        place_of(
            corner_of(r, aim),
            at->vertices.items[(size_t)between(r, 0, (double)at->vertices.count - 0.01)].position,
            h.direction);
        for (size_t i = 0; i < 3; i++)
            h.direction[i] += between(r, -0.4, 0.4);
        for (size_t pass = 0; pass < 2; pass++) {
            for (size_t i = 0; i < r->lod.shown.count; i++) {
                const sward_lod_node *node = r->lod.shown.items[i];
                if (meets_box(r, node, &h))
                    cast_at(r, node, pass ? &node->caps : &node->content.ground, &h);
            }
            *(pass ? with_caps : without) += h.back < h.front - 1e-9;
        }
    }
}

static void fly_at_random(rig *r) {
    r->view.anchor = (sward_cell){(int32_t)between(r, -40, 200), (int32_t)between(r, 104, 112),
                                  (int32_t)between(r, -40, 130)};
    r->view.near_range = between(r, 20, 70);
}

TEST(no_ray_gets_into_the_ground_between_levels_even_while_they_change) {
    size_t leaks = 0;
    size_t leaks_without_caps = 0;
    for (uint32_t seed = 1; seed <= 2; seed++) {
        rig r = rig_of(seed % 2 ? rough_hills(seed) : caves(seed), seed);
        CHECK(work(&r, SIZE_MAX));
        for (int32_t round = 0; round < 6; round++) {
            edit_at_random(&r);
            fly_at_random(&r);
            CHECK(work(&r, round % 2 ? SIZE_MAX : (size_t)between(&r, 2, 30)));
            count_leaks(&r, &leaks, &leaks_without_caps);
        }
        finish(&r);
    }
    assert_int_equal(leaks, 0);
    assert_in_range(leaks_without_caps, 50, 12 * RAYS);
}

/* History */

static uint64_t key_of_pieces(uint64_t key, const sward_pieces *pieces) {
    const uint8_t *bytes = (const uint8_t *)pieces->vertices.items;
    for (size_t i = 0; i < pieces->vertices.count * sizeof *pieces->vertices.items; i++)
        key = sward_mix_key(key, bytes[i]);
    return key;
}

static uint64_t key_of_picture(rig *r) {
    uint64_t key = 0;
    CHECK(work(r, SIZE_MAX));
    for (size_t i = 0; i < r->lod.shown.count; i++)
        key = key_of_pieces(key_of_pieces(key, &r->lod.shown.items[i]->caps),
                            &r->lod.shown.items[i]->content.ground);
    return key;
}

TEST(what_is_shown_depends_on_the_world_and_the_view_alone_and_undo_is_exact) {
    rig r = rig_of(rough_hills(5), 5);
    fly_at_random(&r);
    const sward_lod_view home = r.view;
    const uint64_t unedited = key_of_picture(&r);
    for (int32_t stroke = 0; stroke < 4; stroke++) {
        const sward_block changed = edit_at_random(&r);
        CHECK(work(&r, 5));
        sward_lod_relight(&r.lod, changed);
    }
    const uint64_t edited = key_of_picture(&r);
    r.view.anchor.x += 100000;
    CHECK(work(&r, SIZE_MAX) && r.lod.shown.count <= 8);
    r.view = home;
    CHECK(edited != unedited && key_of_picture(&r) == edited);
    while (r.journal.done) {
        const sward_world before = sward_world_share(&r.world);
        CHECK(sward_journal_turn(&r.journal, &r.world, false));
        sward_lod_relight(&r.lod, reshape(&r, before));
    }
    CHECK(key_of_picture(&r) == unedited);
    finish(&r);
}

TEST(an_edit_has_its_size_and_its_material_at_every_level) {
    rig r = rig_of(rough_hills(1), 1);
    apply(&r, (sward_world_brush){SWARD_BRUSH_ADD, {64, 160, 64}, 30, .material = 12});
    for (int32_t level = 0; level <= 4; level++) {
        const int32_t cell = 1 << level;
        const sward_cell at = {2 / cell, 5 / cell, 2 / cell};
        sward_node_job job = {.world = sward_world_share(&r.world), .level = level, .at = at};
        sward_node_job_run(&job, &r.lod.plan, r.cache, r.mesher);
        size_t count = 0;
        for (size_t i = 0; i < job.content.ground.vertices.count; i++) {
            const sward_voxel_vertex *vertex = &job.content.ground.vertices.items[i];
            double p[3];
            place_of(corner_of(&r, &(sward_lod_node){.level = level, .at = at}), vertex->position,
                     p);
            if (p[1] < 120)
                continue;
            CHECK_NEAR(hypot(hypot(p[0] - 64, p[1] - 160), p[2] - 64), 30, 0.15 * cell);
            assert_int_equal(vertex->materials[vertex->slot], 12);
            count++;
        }
        CHECK(count > 20);
        sward_node_job_destroy(&job);
    }
    finish(&r);
}

/* Cost */

static sward_world land_of(sward_world_land_kind kind) {
    return sward_world_of(sward_land_source(&(sward_world_land){kind, 1, 1, 1, 0.5F, 16}));
}

TEST(a_budget_shortens_the_detail_and_a_flight_keeps_within_it) {
    rig r = rig_of(land_of(SWARD_LAND_ISLANDS), 1);
    r.view = (sward_lod_view){.anchor = {0, 90, 0},
                              .near_range = 400,
                              .range = 300,
                              .coarsest = 8,
                              .budget = 4 << 20,
                              .is_live = true};
    for (int32_t leg = 0; leg < 4; leg++, r.view.anchor.x += 333333) {
        CHECK(work(&r, SIZE_MAX));
        CHECK(r.lod.near_range < 200);
        assert_in_range(r.lod.bytes, r.view.budget / 8, r.view.budget);
    }
    finish(&r);
}

static bool stream_a_little(sward_error *error) {
    uint16_t pixels[] = {0, 9000, 65535, 30000};
    rig r = rig_of(world_of_heights((sward_grey_image){pixels, 2, 2}, 9), 1);
    const sward_world_brush ball = {SWARD_BRUSH_ADD, {8, 12, 8}, .radius = 2};
    r.view.anchor.y = 90;
    r.view.coarsest = 1;
    const bool done = r.world.source && r.cache && r.mesher &&
                      sward_journal_edit(&r.journal, &r.world, &ball, NULL) && work(&r, SIZE_MAX);
    finish(&r);
    return done || SWARD_FAIL_MEMORY(error);
}

TEST(memory_may_run_out_anywhere) {
    fail_each_allocation(stream_a_little);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_ray_gets_into_the_ground_between_levels_even_while_they_change),
        cmocka_unit_test(what_is_shown_depends_on_the_world_and_the_view_alone_and_undo_is_exact),
        cmocka_unit_test(an_edit_has_its_size_and_its_material_at_every_level),
        cmocka_unit_test(a_budget_shortens_the_detail_and_a_flight_keeps_within_it),
        cmocka_unit_test(memory_may_run_out_anywhere)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
