/* The editor's changes to splines, against geometry. */
#include "full_style.h"
#include "lib/base/fail.h"
#include "lib/level/carve.h"
#include "lib/level/decorations.h"
#include "lib/level/edit.h"
#include "lib/level/history.h"
#include "lib/level/selection.h"
#include "lib/mesh/flat_fill.h"
#include "support.h"

/* A rough ring round the origin. False when memory runs out. */
static bool add_ring(sward_splines *splines, uint32_t count, double radius, double roughness) {
    if (!SWARD_PUSH(*splines, (sward_spline){0}))
        return false;
    uint32_t seed = count;
    for (uint32_t i = 0; i < count; i++) {
        const double angle = 2 * SWARD_PI * i / count;
        const sward_point way = {cos(angle), sin(angle)};
        if (!sward_spline_append(&splines->items[splines->count - 1],
                                 sward_scale(way, radius + roughness * random_share(&seed))))
            return false;
    }
    return true;
}

static sward_splines smooth_ring(void) {
    sward_splines splines = {0};
    CHECK(add_ring(&splines, 8, 200, 40));
    for (uint32_t i = 0; i < 8; i++)
        sward_spline_smooth(splines.items, i, true);
    return splines;
}

static bool any_holds(const sward_splines *splines, sward_point point) {
    bool holds = false;
    for (size_t i = 0; i < splines->count; i++)
        holds |= sward_spline_holds(&splines->items[i], 0, point);
    return holds;
}

static sward_point random_point(uint32_t *seed, double reach) {
    const double x = random_share(seed);
    return sward_scale((sward_point){2 * x - 1, 2 * random_share(seed) - 1}, reach);
}

static void carve(sward_splines *splines, sward_stroke stroke) {
    uint64_t changed = 0;
    CHECK(sward_carve(splines, &stroke, &changed, NULL));
}

TEST(strokes_change_what_is_under_the_brush_and_nothing_else) {
    enum { SAMPLES = 600 };
    sward_splines splines = smooth_ring();
    uint32_t seed = 1;
    sward_point samples[SAMPLES];
    bool is_ground[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++)
        is_ground[i] = any_holds(&splines, samples[i] = random_point(&seed, 300));
    sward_stroke stroke = {.radius = 30};
    for (int32_t step = 0; step < 150; step++) {
        const sward_point from = step % 6 ? stroke.path.to : random_point(&seed, 260);
        stroke.path = (sward_segment){from, sward_add(from, random_point(&seed, step % 5 * 12))};
        stroke.adds = step / 6 % 3 == 2;
        carve(&splines, stroke);
        for (size_t i = 0; i < SAMPLES; i++) {
            const double distance = sward_segment_distance(stroke.path, samples[i]);
            const bool wanted = distance < 30 ? stroke.adds : is_ground[i];
            is_ground[i] = any_holds(&splines, samples[i]);
            CHECK(is_ground[i] == wanted || (distance > 29.5 && distance <= 30));
        }
    }
    sward_splines_destroy(&splines);
}

TEST(a_stroke_keeps_curves_and_overrides_whichever_way_the_ring_runs) {
    for (int32_t way = -1; way <= 1; way += 2) {
        sward_splines splines = smooth_ring();
        sward_node old[8];
        for (size_t i = 0; i < 8; i++) {
            sward_node *node = &splines.items->nodes.items[i];
            node->at.y *= way;
            node->handles[0].y *= way;
            node->handles[1].y *= way;
            node->is_overridden = i == 0;
            node->slot = SWARD_ROCK;
            old[i] = *node;
        }
        const sward_point middle = sward_edge_at(&old[0], &old[1], 0.5);
        carve(&splines, (sward_stroke){{middle, middle}, .radius = 20});
        const sward_spline *spline = splines.items;
        for (size_t i = 2; i < 8; i++) {
            const sward_place spot = sward_spline_nearest_node(spline, old[i].at, 1e-12);
            CHECK(spot.node != SWARD_NONE && spline->nodes.items[spot.node].is_smooth);
            CHECK(sward_same(spline->nodes.items[spot.node].handles[way > 0], old[i].handles[1]));
        }
        for (int32_t i = 0; i < 3; i++) {
            const sward_point on = sward_edge_at(&old[i / 2], &old[i / 2 + 1], i == 1 ? 0.8 : 0.2);
            const sward_place spot = sward_spline_nearest_edge(spline, on, 0.5);
            CHECK(spot.node != SWARD_NONE &&
                  spline->nodes.items[spot.node].is_overridden == (i < 2));
        }
        sward_splines_destroy(&splines);
    }
}

TEST(splitting_a_curve_keeps_its_shape) {
    sward_splines splines = smooth_ring();
    const sward_node old[2] = {splines.items->nodes.items[7], splines.items->nodes.items[0]};
    CHECK(sward_spline_split(splines.items, 7, 0.25));
    const sward_node *nodes = splines.items->nodes.items;
    CHECK_NEAR(
        sward_distance(sward_edge_at(&nodes[7], &nodes[8], 0.4), sward_edge_at(old, old + 1, 0.1)),
        0, 1e-12);
    CHECK_NEAR(
        sward_distance(sward_edge_at(&nodes[8], &nodes[0], 0.4), sward_edge_at(old, old + 1, 0.55)),
        0, 1e-12);
    sward_splines_destroy(&splines);
}

TEST(undo_returns_to_each_state_and_a_new_change_ends_redo) {
    sward_document d = {.splines = smooth_ring()};
    sward_history history = {0};
    for (size_t step = 0; step < 4; step++) {
        if (step == 3)
            CHECK(sward_history_undo(&history, &d) && d.splines.items->nodes.count == 6);
        sward_document copy;
        CHECK(sward_history_prepare(&history, &d, &copy));
        sward_history_keep(&history, &copy);
        sward_spline_remove(d.splines.items, 0);
    }
    CHECK(!sward_history_redo(&history, &d));
    for (size_t count = 6; count <= 8; count++)
        CHECK(sward_history_undo(&history, &d) && d.splines.items->nodes.count == count);
    CHECK(history.revision == 0 && !sward_history_undo(&history, &d));
    CHECK(sward_history_redo(&history, &d) && d.splines.items->nodes.count == 7);
    sward_history_destroy(&history);
    sward_splines_destroy(&d.splines);
}

static sward_style_mesh *build(sward_ground *ground, const sward_document *d,
                               sward_corner_mode corners, sward_error *error) {
    sward_style_mesh *mesh = lay_full_style(ground, &d->splines, corners, error);
    return mesh && (sward_ground_decorate(ground, &d->placements) || SWARD_FAIL_MEMORY(error))
               ? mesh
               : NULL;
}

static bool edit_level(sward_error *error) {
    static sward_ground ground;
    sward_document d = {0};
    sward_document copies[2] = {0};
    sward_history history = {0};
    sward_selection selection = {0};
    sward_flat_batch batch = {0};
    uint64_t changed = 0;
    bool done =
        (sward_document_style(&d, SWARD_DEFAULT_STYLE) == 0 && add_ring(&d.splines, 5, 60, 0) &&
         SWARD_PUSH(d.placements, (sward_placement){"moss", {0, -55}, .scale = 1}) &&
         sward_history_prepare(&history, &d, copies)) ||
        SWARD_FAIL_MEMORY(error);
    if (done) {
        d.splines.items->nodes.items->is_overridden = true;
        sward_history_keep(&history, copies);
        sward_spline_select(d.splines.items, true);
        sward_selection_measure(&selection, &d.splines);
        done = (sward_selection_grip(&selection, &d, 16) && sward_selection_copy(&d, copies + 1)) ||
               SWARD_FAIL_MEMORY(error);
    }
    done =
        done && build(&ground, &d, SWARD_ROUND_CORNERS, error) &&
        sward_carve(&d.splines, &(sward_stroke){{{60, 0}, {0, 0}}, .radius = 9}, &changed, error) &&
        sward_carve(&d.splines, &(sward_stroke){{{90, 0}, {99, 0}}, 9, .adds = true}, &changed,
                    error) &&
        build(&ground, &d, SWARD_ROUND_CORNERS, error) &&
        sward_flat_add_fill(&batch, sward_ground_mesh(&ground, 0),
                            &(sward_flat_fill_options){.splits_repeats = true}, error);
    sward_free(batch.vertices.items);
    sward_free(batch.indices.items);
    sward_ground_destroy(&ground);
    sward_selection_destroy(&selection);
    sward_history_destroy(&history);
    sward_document_destroy(copies + 1);
    sward_document_destroy(&d);
    return done;
}

TEST(editing_survives_a_lack_of_memory) {
    fail_each_allocation(edit_level);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(strokes_change_what_is_under_the_brush_and_nothing_else),
        cmocka_unit_test(a_stroke_keeps_curves_and_overrides_whichever_way_the_ring_runs),
        cmocka_unit_test(splitting_a_curve_keeps_its_shape),
        cmocka_unit_test(undo_returns_to_each_state_and_a_new_change_ends_redo),
        cmocka_unit_test(editing_survives_a_lack_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
