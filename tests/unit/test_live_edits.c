/* A live level after many edits, against one that is built afresh from its outline. */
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
    uint32_t seed = getenv("SEED") ? (uint32_t)atoi(getenv("SEED")) : corners;
    for (uint32_t i = 1; i <= edits; i++) {
        random_edit(terrain, &seed, LENGTH);
        if (i % 7 < 5 || !(i & (i - 1)) || i == edits || getenv("SEED"))
            follow(&m, terrain);
        if (!(i & (i - 1)) || i == edits || (getenv("SEED") && i % 10 == 0))
            compare_with_rebuild(terrain, &m, &options);
    }
    sward_terrain_destroy(terrain);
    sward_art_destroy(art);
}

TEST(patched_chunks_and_chains_are_those_of_a_rebuild) {
    edit_and_compare(SWARD_ART_ROUND, SWARD_TERRAIN_CHAINS, 1000);
}

TEST(so_are_mitres_and_convex_pieces_as_ground_breaks_loose) {
    edit_and_compare(SWARD_ART_MITRE, SWARD_TERRAIN_CONVEX, 500);
}

TEST(so_are_square_corners) {
    edit_and_compare(SWARD_ART_SQUARE, SWARD_TERRAIN_CHAINS, 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(patched_chunks_and_chains_are_those_of_a_rebuild),
        cmocka_unit_test(so_are_mitres_and_convex_pieces_as_ground_breaks_loose),
        cmocka_unit_test(so_are_square_corners)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
