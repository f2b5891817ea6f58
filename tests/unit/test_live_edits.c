/* A live level after many edits, against one that is built afresh from its outline. */
#include <stdio.h>

#include "lib/terrain/rings.h"
#include "terrain_rig.h"

enum { PARTS = 32, POINTS = 900, LENGTH = 6 * POINTS };

/* Of each part: its area, and moments that show where it is, where its texture lies, and its shade.
 */
typedef struct sums {
    double of[PARTS][4];
} sums;

static void add_triangle(double *sum, const sward_terrain_chunk *chunk, const uint16_t *triangle) {
    sward_point at[3];
    double u = 0;
    double shade = 0;
    for (size_t i = 0; i < 3; i++) {
        CHECK(triangle[i] < chunk->vertex_count);
        const sward_terrain_vertex *v = &chunk->vertices[triangle[i]];
        at[i] = sward_add(chunk->origin, (sward_point){v->position[0], v->position[1]});
        CHECK(sward_box_has(sward_box_grow(chunk->bounds, 0.01), at[i]));
        u += chunk->part ? v->uv[0] / 3 : 0;
        shade += chunk->part ? 0 : v->data[0] / 3;
    }
    const double area = -sward_cross(sward_sub(at[1], at[0]), sward_sub(at[2], at[0])) / 2;
    sum[0] += area;
    sum[1] += area * (at[0].x + at[1].x + at[2].x + at[0].y + at[1].y + at[2].y) / (3 * LENGTH);
    sum[2] += area * u;
    sum[3] += area * shade;
}

static sums sum_chunks(const mirror *m) {
    sums s = {{{0}}};
    for (size_t id = 0; id < MOST_IDS; id++) {
        const sward_terrain_chunk *chunk = m->chunks[id];
        CHECK(!chunk || chunk->part < PARTS);
        for (size_t i = 0; chunk && i < chunk->index_count; i += 3)
            add_triangle(s.of[chunk->part], chunk, chunk->indices + i);
    }
    return s;
}

static double area_of(const sward_rings *rings) {
    double area = 0;
    for (size_t ring = 0; ring < rings->ring_count; ring++)
        area += sward_ring_area(rings, ring);
    return area;
}

static uint64_t hash_of(sward_point a, sward_point b, sward_point c) {
    return sward_mix_point(sward_mix_point(sward_mix_point(0, a), b), c);
}

/* Each edge is in one chain, with its true neighbour at each end. */
static void check_chains(const mirror *m, const sward_rings *outline) {
    uint64_t balance = 0;
    for (size_t ring = 0; ring < outline->ring_count; ring++) {
        const sward_point *p = outline->points + sward_ring_start(outline, ring);
        const uint32_t count = outline->ends[ring] - sward_ring_start(outline, ring);
        for (uint32_t i = 0; i < count; i++)
            balance += 2 * hash_of(p[i], p[(i + 1) % count], p[(i + 2) % count]);
    }
    for (size_t id = 0; id < MOST_IDS; id++) {
        const sward_rings *chains =
            m->colliders[id] ? &m->colliders[id]->chains : &(sward_rings){0};
        for (size_t chain = 0; chain < chains->ring_count; chain++)
            for (const sward_point *p = chains->points + sward_ring_start(chains, chain);
                 p + 3 < chains->points + chains->ends[chain]; p++)
                balance -= hash_of(p[0], p[1], p[2]) + hash_of(p[1], p[2], p[3]);
    }
    CHECK(balance == 0);
}

static void check_pieces(const mirror *m, double area) {
    for (size_t id = 0; id < MOST_IDS; id++)
        area -= m->colliders[id] ? area_of(&m->colliders[id]->pieces) : 0;
    CHECK_NEAR(area, 0, 1e-5);
}

static void compare_with_rebuild(const sward_terrain *terrain, const mirror *patched,
                                 const sward_terrain_options *options) {
    static mirror fresh;
    sward_shape shape = {.rule = SWARD_NONZERO};
    CHECK(sward_terrain_outline(terrain, (sward_terrain_layer){0}, &shape.rings, NULL));
    sward_terrain *rebuilt = sward_terrain_create(&shape, 1, options, NULL);
    CHECK(rebuilt);
    memset(&fresh, 0, sizeof fresh);
    follow(&fresh, rebuilt);
    const sums both[2] = {sum_chunks(patched), sum_chunks(&fresh)};
    CHECK_NEAR(both[0].of[0][0], area_of(&shape.rings), 1);
    for (size_t i = 0; i < (size_t)4 * PARTS; i++)
        CHECK_NEAR(both[0].of[i / 4][i % 4], both[1].of[i / 4][i % 4], 0.5);
    if (options->collision == SWARD_TERRAIN_CHAINS)
        check_chains(patched, &shape.rings);
    else
        check_pieces(patched, area_of(&shape.rings));
    sward_terrain_destroy(rebuilt);
    sward_rings_destroy(&shape.rings);
}

static void edit_and_compare(sward_art_corners corners, sward_terrain_collision collision,
                             uint32_t edits) {
    static mirror m;
    sward_art *art = plain_art(corners);
    sward_terrain_options options = sward_terrain_defaults();
    options.art = art;
    options.collision = collision;
    options.loose_size = corners == SWARD_ART_MITRE ? 150 : 0;
    sward_terrain *terrain = rough_hill(POINTS, &options);
    CHECK(art && terrain);
    memset(&m, 0, sizeof m);
    follow(&m, terrain);
    uint32_t seed = corners;
    for (uint32_t i = 1; i <= edits; i++) {
        random_edit(terrain, &seed, LENGTH);
        if (i % 7 < 5 || !(i & (i - 1)) || i == edits)
            follow(&m, terrain);
        if (!(i & (i - 1)) || i == edits)
            compare_with_rebuild(terrain, &m, &options);
    }
    sward_terrain_destroy(terrain);
    sward_art_destroy(art);
}

TEST(patched_chunks_and_chains_are_those_of_a_rebuild) {
    edit_and_compare(SWARD_ART_ROUND, SWARD_TERRAIN_CHAINS, 1200);
}

TEST(so_are_mitres_and_convex_pieces_as_ground_breaks_loose) {
    edit_and_compare(SWARD_ART_MITRE, SWARD_TERRAIN_CONVEX, 400);
}

TEST(so_are_square_corners) {
    edit_and_compare(SWARD_ART_SQUARE, SWARD_TERRAIN_CHAINS, 400);
}

/* One level is carved, and another is only ever given its outline. */
TEST(so_are_those_of_a_level_that_is_set_whole_each_time) {
    static mirror m;
    sward_art *art = plain_art(SWARD_ART_ROUND);
    sward_terrain_options options = sward_terrain_defaults();
    options.art = art;
    sward_terrain *carved = rough_hill(POINTS, NULL);
    sward_terrain *set = sward_terrain_create(NULL, 0, &options, NULL);
    uint32_t seed = 5;
    CHECK(art && carved && set);
    for (uint32_t i = 0; i <= 150; i++) {
        sward_rings outline;
        random_edit(carved, &seed, LENGTH / 4.0);
        CHECK(sward_terrain_outline(carved, (sward_terrain_layer){0}, &outline, NULL));
        CHECK(sward_terrain_set(set, (sward_terrain_layer){0},
                                &(sward_terrain_content){.outline = &outline}, NULL));
        sward_rings_destroy(&outline);
        const size_t count = follow(&m, set).chunk_count;
        CHECK(!i || count < sward_terrain_visible(set, NULL, NULL, 0) / 2);
        if (i % 50 == 0)
            compare_with_rebuild(set, &m, &options);
    }
    sward_terrain_destroy(carved);
    sward_terrain_destroy(set);
    sward_art_destroy(art);
}

/* Digests */

static uint64_t mix_bytes(uint64_t key, const void *bytes, size_t size) {
    for (size_t i = 0; i + 2 <= size; i += 2)
        key = sward_mix_key(key, (uint64_t)((const uint8_t *)bytes)[i] << 8 |
                                     ((const uint8_t *)bytes)[i + 1]);
    return key;
}

static uint64_t digest_of_rings(uint64_t key, const sward_rings *rings) {
    return mix_bytes(mix_bytes(key, rings->points, rings->point_count * sizeof *rings->points),
                     rings->ends, rings->ring_count * sizeof *rings->ends);
}

/* Of the outline, and of all that has been given out, whatever its ids. */
static uint64_t digest_of(const sward_terrain *terrain, const mirror *m) {
    uint64_t sum = sward_mix_number(0, m->loose_area);
    for (size_t id = 0; id < MOST_IDS; id++) {
        const sward_terrain_chunk *c = m->chunks[id];
        if (c)
            sum += mix_bytes(mix_bytes(c->part, c->vertices, c->vertex_count * sizeof *c->vertices),
                             c->indices, c->index_count * sizeof *c->indices);
        if (m->colliders[id])
            sum += digest_of_rings(digest_of_rings(0, &m->colliders[id]->chains),
                                   &m->colliders[id]->pieces);
    }
    for (uint32_t style = 0; style < 2; style++) {
        sward_rings outline;
        CHECK(sward_terrain_outline(terrain, (sward_terrain_layer){style, 0}, &outline, NULL));
        sum = digest_of_rings(sum, &outline);
        sward_rings_destroy(&outline);
    }
    return sum;
}

/* tests/pi compares what this prints on each processor. */
TEST(the_same_edits_give_the_same_bytes) {
    static mirror mirrors[2];
    sward_art *art = plain_art(SWARD_ART_ROUND);
    sward_terrain_options options = sward_terrain_defaults();
    options.art = art;
    options.loose_size = 100;
    sward_terrain *both[2] = {rough_hill(200, &options), rough_hill(200, &options)};
    uint32_t seeds[2] = {7, 7};
    CHECK(art && both[0] && both[1]);
    for (size_t i = 0; i < 200; i++) {
        random_edit(both[i % 2], &seeds[i % 2], 1200);
        follow(&mirrors[i % 2], both[i % 2]);
    }
    CHECK(digest_of(both[0], mirrors) == digest_of(both[1], mirrors + 1) &&
          mirrors->loose_area > 0);
    printf("digest %llx\n", (unsigned long long)digest_of(both[0], mirrors));
    sward_terrain_destroy(both[0]);
    sward_terrain_destroy(both[1]);
    sward_art_destroy(art);
}

/* Running out of memory */

enum { STEPS = 9 };

/* A slab with a stalk and a platform, and bedrock across it. The carve breaks the stalk's head off.
 */
static bool take_step(sward_terrain *terrain, mirror *m, size_t step, sward_error *error) {
    sward_point points[] = {
        {0, 0},    {40, 0}, {40, -70},  {60, -70}, {60, 0}, {step ? 110 : 100, 0},
        {100, 50}, {0, 50}, {-60, -20}, {-20, -20}};
    const sward_shape shape = {{points, &(uint32_t){8}, 8, 1}, SWARD_NONZERO};
    const sward_terrain_edge bare = {points[6], points[7], SWARD_TERRAIN_BARE};
    const sward_terrain_content content = {&shape, 1, {points + 8, &(uint32_t){2}, 2, 1},
                                           &bare,  1, NULL};
    const sward_terrain_placement tree = {"tree", {85, 0}, .scale = 0.5};
    sward_terrain_brush brush = sward_terrain_circle((sward_point){50, step == 1 ? 0 : -25}, 20);
    brush.sides = 8;
    brush.layer.style = 1;
    sward_terrain_changes changes;
    if (step == 0 || step == 7)
        return sward_terrain_set(terrain, (sward_terrain_layer){0}, &content, error);
    if (step == 1 || step == 3)
        return (step == 1 ? sward_terrain_add : sward_terrain_carve)(terrain, &brush, error);
    if (step == 5)
        return sward_terrain_place(terrain, &tree, 1, error);
    const bool is_updated = sward_terrain_update(terrain, &changes, error);
    apply_changes(m, &changes);
    return is_updated;
}

/* With `counts`, each step fails at each allocation in turn until it gets through. */
static uint64_t play(const sward_art *art, sward_terrain_collision collision, ledger *counts) {
    static mirror m;
    const sward_terrain_options options = {art, collision, 60, .shade_cells = 64};
    sward_terrain *terrain = sward_terrain_create(NULL, 0, &options, NULL);
    CHECK(terrain);
    memset(&m, 0, sizeof m);
    uint64_t history = 0;
    for (size_t step = 0; step < STEPS; step++) {
        const uint64_t before = digest_of(terrain, &m);
        sward_error error;
        for (int64_t failing = 1;; failing++) {
            if (counts)
                counts->failing_call = counts->calls + failing;
            const bool is_done = take_step(terrain, &m, step, &error);
            if (counts)
                counts->failing_call = 0;
            if (is_done)
                break;
            CHECK_HAS(error.cause, "out of memory");
            CHECK(digest_of(terrain, &m) == before);
        }
        history = sward_mix_key(history, digest_of(terrain, &m));
    }
    CHECK(m.loose_area > 0);
    sward_terrain_destroy(terrain);
    return history;
}

TEST(a_failed_allocation_leaves_the_level_as_it_was) {
    ledger counts = {0};
    ledger_use(&counts);
    sward_art *art = plain_art(SWARD_ART_ROUND);
    for (sward_terrain_collision kind = SWARD_TERRAIN_CHAINS; kind <= SWARD_TERRAIN_CONVEX;
         kind++) {
        const sward_art *worn = kind == SWARD_TERRAIN_CHAINS ? art : NULL;
        CHECK(play(worn, kind, &counts) == play(worn, kind, NULL));
    }
    sward_art_destroy(art);
    ledger_use(NULL);
    CHECK(counts.live == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patched_chunks_and_chains_are_those_of_a_rebuild),
        cmocka_unit_test(so_are_mitres_and_convex_pieces_as_ground_breaks_loose),
        cmocka_unit_test(so_are_square_corners),
        cmocka_unit_test(so_are_those_of_a_level_that_is_set_whole_each_time),
        cmocka_unit_test(the_same_edits_give_the_same_bytes),
        cmocka_unit_test(a_failed_allocation_leaves_the_level_as_it_was)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
