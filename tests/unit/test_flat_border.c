/* The plain triangles of a strip, against the border shader's arithmetic on the same quads. */
#include "lib/mesh/flat_border.h"
#include "lib/terrain/border/spans.h"
#include "support.h"

#define WIDTH 16.0
#define OUTSET 0.375

enum { CORNERS = 14 };

typedef struct sample {
    double u, v;
    double q, thickness; /* the size of a texel there */
} sample;

typedef struct judge {
    const sward_flat_batch *batch;
    const sward_flat_options *options;
    uint32_t seed;
    double worst, area;
} judge;

static double area_of(sward_point a, sward_point b, sward_point c) {
    return sward_cross(sward_sub(b, a), sward_sub(c, a)) / 2;
}

static sample shade(const sward_quad *quad, size_t first, const double weights[3]) {
    double uq = 0, tq = 0, q = 0, height = 0;
    for (size_t i = first; i < first + 3; i++) {
        const sward_border_vertex *vertex = &quad->sections[i / 2][i % 2];
        const double weight = weights[i - first];
        uq += weight * vertex->u * vertex->q;
        tq += weight * quad->thickness[i / 2] * vertex->q;
        q += weight * vertex->q;
        height += weight * (vertex->v - OUTSET) * quad->thickness[i / 2];
    }
    return (sample){uq / q, OUTSET + height * q / tq, q, tq / q};
}

/* In texels, or infinity if no triangle is there. */
static double skew_at(const judge *j, sward_point at, sample exact, bool has_hub) {
    double least = HUGE_VAL;
    for (size_t i = 0; i < j->batch->indices.count; i += 3) {
        const sward_flat_vertex *v[3];
        for (size_t k = 0; k < 3; k++)
            v[k] = &j->batch->vertices.items[j->batch->indices.items[i + k]];
        sward_point uv = {0, 0};
        bool is_inside = true;
        for (size_t k = 0; k < 3 && is_inside; k++) {
            const double weight = area_of(at, v[(k + 1) % 3]->position, v[(k + 2) % 3]->position) /
                                  area_of(v[0]->position, v[1]->position, v[2]->position);
            is_inside = weight > -1e-6;
            uv = sward_along(uv, v[k]->uv, weight);
        }
        if (is_inside)
            least =
                fmin(least, hypot((uv.x - exact.u) * j->options->texels.x * (has_hub ? exact.q : 1),
                                  (uv.y - exact.v) * j->options->texels.y * exact.thickness));
    }
    return least;
}

/* In texels. */
static double distance_to_mesh(const judge *j, sward_point at) {
    const sward_flat_vertex *v = j->batch->vertices.items;
    const uint32_t *ids = j->batch->indices.items;
    double least = HUGE_VAL;
    for (size_t i = 0; i < j->batch->indices.count; i++) {
        const sward_segment edge = {v[ids[i]].position, v[ids[i - i % 3 + (i + 1) % 3]].position};
        least = fmin(least, sward_segment_distance(edge, at));
    }
    return least * j->options->texels.y / WIDTH;
}

/* Its rim may then move as far as its texture. */
static bool is_decimated(const sward_flat_options *options) {
    return options->skew > 1;
}

static void judge_quad(void *user, const sward_quad *quad) {
    judge *j = user;
    const sward_border_vertex strip[4] = {quad->sections[0][0], quad->sections[0][1],
                                          quad->sections[1][0], quad->sections[1][1]};
    const bool has_hub =
        fminf(fminf(strip[0].q, strip[1].q), fminf(strip[2].q, strip[3].q)) < 0.01F;
    for (size_t first = 0; first < 2; first++) {
        const sward_border_vertex *v = strip + first;
        const double area = fabs(area_of(v[0].position, v[1].position, v[2].position));
        j->area += area;
        for (int32_t n = 0; area > 1e-3 && n < 6; n++) {
            const double a = sqrt(random_share(&j->seed));
            const double b = random_share(&j->seed);
            const double weights[3] = {1 - a, a * b, a * (1 - b)};
            sward_point at = {0, 0};
            for (size_t k = 0; k < 3; k++)
                at = sward_along(at, v[k].position, weights[k]);
            const sample exact = shade(quad, first, weights);
            const double from_edge = fmin(exact.v, 1 - exact.v) * j->options->texels.y;
            if (exact.thickness != 1 && from_edge * exact.thickness <= 0.5) /* it is trimmed */
                continue;
            const double skew = skew_at(j, at, exact, has_hub);
            j->worst = fmax(
                j->worst, isinf(skew) && is_decimated(j->options) ? distance_to_mesh(j, at) : skew);
        }
    }
}

static double judge_strip(const sward_band *band, const sward_strip *strip,
                          const sward_flat_options *options) {
    sward_flat_batch batch = {0};
    CHECK(sward_flat_add_strip(&batch, band, strip, options, NULL));
    judge j = {&batch, options, 1, 0, 0};
    sward_quad_sink sink = {.take = judge_quad, .user = &j, .period = options->splits_repeats};
    for (int32_t side = 0; side < SWARD_SIDES; side++)
        CHECK(sward_strip_cut(band, strip, side, &sink));
    const sward_flat_vertex *v = batch.vertices.items;
    double total = 0;
    for (size_t i = 0; i < batch.indices.count; i += 3) {
        const uint32_t *ids = batch.indices.items + i;
        const double area = area_of(v[ids[0]].position, v[ids[1]].position, v[ids[2]].position);
        CHECK(area > 0);
        total += area;
    }
    const bool tapers = strip->ends[0].taper > 0 || strip->ends[1].taper > 0;
    CHECK_NEAR(total, j.area,
               1e-3 + (tapers ? 0.02 * j.area : 0) + is_decimated(options) * 0.03 * j.area);
    for (size_t i = 0; options->splits_repeats && i < batch.vertices.count; i++)
        CHECK(v[i].uv.x >= 0 && v[i].uv.x <= 1 && v[i].uv.y >= 0 && v[i].uv.y <= 1);
    sward_free(sink.sections.items);
    sward_free(batch.vertices.items);
    sward_free(batch.indices.items);
    return j.worst;
}

/* A random star whose edges have random slots, so that it has fans, mitres, tapers and caps. */
static double judge_star(uint32_t seed, const sward_flat_options *options) {
    const double roughness = 60 * random_share(&seed);
    sward_point points[CORNERS];
    sward_override overrides[CORNERS];
    for (size_t i = 0; i < CORNERS; i++) {
        const double angle = 2 * SWARD_PI * ((double)i + 0.9 * random_share(&seed)) / CORNERS;
        const double radius = 10 + roughness * (1 + random_share(&seed));
        points[i] = (sward_point){radius * cos(angle), radius * sin(angle)};
        overrides[i].edge.from = overrides[(i + CORNERS - 1) % CORNERS].edge.to = points[i];
        overrides[i].slot =
            (sward_texture_slot)(random_share(&seed) < 0.6 ? SWARD_GRASS
                                                           : sward_hash(seed) % SWARD_GRASS);
    }
    const sward_rings ring = {points, (uint32_t[]){CORNERS}, CORNERS, 1};
    const sward_edge_image cap = {.length = seed % 2 ? 8 : 0};
    const sward_edge_material plain = {{0, 180},
                                       .width = WIDTH,
                                       .outset = OUTSET,
                                       .variants = {{.length = 64}},
                                       .variant_count = 1};
    sward_edge_material materials[3] = {plain, plain, plain};
    materials[2].caps[SWARD_HEAD] = materials[2].caps[SWARD_TAIL] = cap;
    const sward_edge_layer layer = {materials,
                                    3,
                                    {SWARD_NO_MATERIAL, 0, 1, 2, 2},
                                    .corners = (sward_corner_mode)(seed / 2 % 4)};
    sward_band band = {0};
    sward_spans spans = {0};
    CHECK(sward_band_build(&band, &ring,
                           &(sward_band_options){&layer, .overrides = &(sward_overrides){
                                                             overrides, CORNERS, CORNERS}}));
    CHECK(sward_spans_lay(&band, &layer, &spans));
    double worst = 0;
    for (size_t i = 0; i < spans.strips.count; i++)
        worst = fmax(worst, judge_strip(&band, &spans.strips.items[i], options));
    sward_spans_destroy(&spans);
    sward_band_destroy(&band);
    return worst;
}

TEST(skew_is_within_the_limit_and_near_it) {
    for (uint32_t seed = 1; seed <= 120; seed++) {
        const sward_flat_options options = {{512, 128}, 0.5, seed % 3 == 0, NULL, NULL};
        CHECK_NEAR(judge_star(seed, &options), 0.43, 0.07);
    }
}

TEST(decimation_keeps_within_the_limit) {
    for (uint32_t seed = 1; seed <= 120; seed++) {
        const sward_flat_options options = {{512, 128}, 3, seed % 3 == 0, NULL, NULL};
        CHECK_NEAR(judge_star(seed, &options), 2.3, 0.7);
    }
}

TEST(no_limit_leaves_the_skew_in) {
    const double worst = judge_star(2, &(sward_flat_options){.texels = {512, 128}});
    CHECK(worst > 2 && isfinite(worst));
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(skew_is_within_the_limit_and_near_it),
                                       cmocka_unit_test(decimation_keeps_within_the_limit),
                                       cmocka_unit_test(no_limit_leaves_the_skew_in)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
