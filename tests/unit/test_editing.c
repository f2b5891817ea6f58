/* Edits against geometry, and a border that was kept up to date against one made afresh. */
#include "lib/base/fail.h"
#include "lib/level/carve.h"
#include "lib/level/edit.h"
#include "lib/level/history.h"
#include "lib/level/plot.h"
#include "lib/mesh/flat_fill.h"
#include "support.h"

static const sward_dress dress = {
    16,
    0.4,
    {0, 64, 64, 64, 64, 0},
    {100, 100},
    50,
    {56, 122},
    {SWARD_FILL, SWARD_ROOTS, SWARD_ROCK, SWARD_GRASS, SWARD_PLATFORM, SWARD_CAP}};

/* A rough ring round the origin. False when memory runs out. */
static bool add_ring(sward_figures *figures, uint32_t count, double radius, double roughness) {
    if (!SWARD_PUSH(*figures, (sward_figure){0}))
        return false;
    uint32_t seed = count;
    for (uint32_t i = 0; i < count; i++) {
        const double angle = 2 * SWARD_PI * i / count;
        const sward_point way = {cos(angle), sin(angle)};
        if (!sward_figure_append(&figures->items[figures->count - 1],
                                 sward_scale(way, radius + roughness * random_share(&seed))))
            return false;
    }
    return true;
}

static sward_figures smooth_ring(void) {
    sward_figures figures = {0};
    CHECK(add_ring(&figures, 8, 200, 40));
    for (uint32_t i = 0; i < 8; i++)
        sward_figure_smooth(figures.items, i, true);
    return figures;
}

static bool any_holds(const sward_figures *figures, sward_point point) {
    bool holds = false;
    for (size_t i = 0; i < figures->count; i++)
        holds |= sward_figure_holds(&figures->items[i], 0, point);
    return holds;
}

static sward_point random_point(uint32_t *seed, double reach) {
    const double x = random_share(seed);
    return sward_scale((sward_point){2 * x - 1, 2 * random_share(seed) - 1}, reach);
}

static void carve(sward_figures *figures, sward_stroke stroke) {
    uint64_t changed = 0;
    CHECK(sward_carve(figures, &stroke, &changed, NULL));
}

TEST(strokes_change_what_is_under_the_brush_and_nothing_else) {
    enum { SAMPLES = 600 };
    sward_figures figures = smooth_ring();
    uint32_t seed = 1;
    sward_point samples[SAMPLES];
    bool is_ground[SAMPLES];
    for (size_t i = 0; i < SAMPLES; i++)
        is_ground[i] = any_holds(&figures, samples[i] = random_point(&seed, 300));
    sward_stroke stroke = {.radius = 30};
    for (int32_t step = 0; step < 150; step++) {
        const sward_point from = step % 6 ? stroke.path.to : random_point(&seed, 260);
        stroke.path = (sward_segment){from, sward_add(from, random_point(&seed, step % 5 * 12))};
        stroke.adds = step / 6 % 3 == 2;
        carve(&figures, stroke);
        for (size_t i = 0; i < SAMPLES; i++) {
            const double distance = sward_segment_distance(stroke.path, samples[i]);
            const bool wanted = distance < 30 ? stroke.adds : is_ground[i];
            is_ground[i] = any_holds(&figures, samples[i]);
            CHECK(is_ground[i] == wanted || (distance > 29.5 && distance <= 30));
        }
    }
    sward_figures_destroy(&figures);
}

TEST(a_stroke_keeps_curves_and_overrides_whichever_way_the_ring_runs) {
    for (int32_t way = -1; way <= 1; way += 2) {
        sward_figures figures = smooth_ring();
        sward_node old[8];
        for (size_t i = 0; i < 8; i++) {
            sward_node *node = &figures.items->nodes.items[i];
            node->at.y *= way;
            node->handles[0].y *= way;
            node->handles[1].y *= way;
            node->is_overridden = i == 0;
            node->part = SWARD_ROCK;
            old[i] = *node;
        }
        const sward_point middle = sward_edge_at(&old[0], &old[1], 0.5);
        carve(&figures, (sward_stroke){{middle, middle}, 20, false, 0, 0});
        const sward_figure *figure = figures.items;
        for (size_t i = 2; i < 8; i++) {
            const sward_place spot = sward_figure_nearest_node(figure, old[i].at, 1e-12);
            CHECK(spot.node != SWARD_NONE && figure->nodes.items[spot.node].is_smooth);
            CHECK(sward_same(figure->nodes.items[spot.node].handles[way > 0], old[i].handles[1]));
        }
        for (int32_t i = 0; i < 3; i++) {
            const sward_point on = sward_edge_at(&old[i / 2], &old[i / 2 + 1], i == 1 ? 0.8 : 0.2);
            const sward_place spot = sward_figure_nearest_edge(figure, on, 0.5);
            CHECK(spot.node != SWARD_NONE &&
                  figure->nodes.items[spot.node].is_overridden == (i < 2));
        }
        sward_figures_destroy(&figures);
    }
}

TEST(splitting_a_curve_keeps_its_shape) {
    sward_figures figures = smooth_ring();
    const sward_node old[2] = {figures.items->nodes.items[7], figures.items->nodes.items[0]};
    CHECK(sward_figure_split(figures.items, 7, 0.25));
    const sward_node *nodes = figures.items->nodes.items;
    CHECK_NEAR(
        sward_distance(sward_edge_at(&nodes[7], &nodes[8], 0.4), sward_edge_at(old, old + 1, 0.1)),
        0, 1e-12);
    CHECK_NEAR(
        sward_distance(sward_edge_at(&nodes[8], &nodes[0], 0.4), sward_edge_at(old, old + 1, 0.55)),
        0, 1e-12);
    sward_figures_destroy(&figures);
}

TEST(undo_returns_to_each_state_and_a_new_change_ends_redo) {
    sward_document d = {.figures = smooth_ring()};
    sward_history history = {0};
    for (size_t step = 0; step < 4; step++) {
        if (step == 3)
            CHECK(sward_history_undo(&history, &d) && d.figures.items->nodes.count == 6);
        sward_figures copy;
        CHECK(sward_history_prepare(&history, &d.figures, &copy));
        sward_history_keep(&history, &copy);
        sward_figure_remove(d.figures.items, 0);
    }
    CHECK(!sward_history_redo(&history, &d));
    for (size_t count = 6; count <= 8; count++)
        CHECK(sward_history_undo(&history, &d) && d.figures.items->nodes.count == count);
    CHECK(history.revision == 0 && !sward_history_undo(&history, &d));
    CHECK(sward_history_redo(&history, &d) && d.figures.items->nodes.count == 7);
    sward_history_destroy(&history);
    sward_figures_destroy(&d.figures);
}

static void add_quad(void *sums, const sward_quad *quad) {
    const sward_border_vertex(*ribs)[2] = quad->ribs;
    const double area = sward_cross(sward_sub(ribs[1][1].position, ribs[0][0].position),
                                    sward_sub(ribs[0][1].position, ribs[1][0].position));
    ((double *)sums)[0] += area;
    ((double *)sums)[1] += area * (ribs[0][0].u + ribs[1][0].u) * ribs[1][0].position.x / 1000;
}

/* The area of a span's quads, and a moment that shows where their texture lies. */
static sward_point measure_span(const sward_plot *plot, size_t index) {
    double sums[2] = {0, 0};
    sward_quad_sink sink = {add_quad, sums, 0, {0}};
    const sward_span *span = &plot->spans[0].spans.items[index];
    for (size_t i = span->first_swath; i < span->end_swath; i++)
        for (int32_t side = 0; side < SWARD_SIDES; side++)
            CHECK(sward_swath_cut(plot->bands, &plot->spans[0].swaths.items[i], side, &sink));
    sward_free(sink.ribs.items);
    return (sward_point){sums[0], sums[1]};
}

static bool build(sward_plot *plot, const sward_figures *figures, sward_error *error) {
    return sward_plot_shape(plot, figures, 0, 0, error) &&
           sward_plot_dress(plot, &dress, (sward_progress){0}, error);
}

TEST(an_edit_traces_only_nearby_and_gives_what_a_fresh_border_would) {
    enum { MOST_SPANS = 200 };
    sward_figures figures = {0};
    sward_plot kept = {0};
    CHECK(add_ring(&figures, 3000, 2000, 6) && build(&kept, &figures, NULL));
    uint32_t seed = 2;
    size_t changed = 0;
    for (int32_t step = 0; step < 30; step++) {
        uint64_t keys[MOST_SPANS] = {0};
        sward_point measures[MOST_SPANS] = {{0, 0}};
        for (size_t i = 0; i < kept.spans[0].spans.count && i < MOST_SPANS; i++) {
            keys[i] = kept.spans[0].spans.items[i].key;
            measures[i] = measure_span(&kept, i);
        }
        sward_node *node = &figures.items->nodes.items[sward_hash(seed) % 2500];
        const sward_point to = sward_add(node->at, random_point(&seed, 25));
        if (step % 2)
            carve(&figures, (sward_stroke){{node->at, to}, 20, step % 4 == 1, 0, 0});
        else
            node->at = to;
        sward_plot fresh = {0};
        CHECK(build(&kept, &figures, NULL) && build(&fresh, &figures, NULL));
        CHECK(kept.bands->traced_count > 0 && kept.bands->traced_count < 100);
        assert_int_equal(kept.spans[0].spans.count, fresh.spans[0].spans.count);
        for (size_t i = 0; i < kept.spans[0].spans.count; i++) {
            size_t twin = 0;
            while (twin < MOST_SPANS && keys[twin] != kept.spans[0].spans.items[i].key)
                twin++;
            changed += twin == MOST_SPANS;
            const sward_point shown = twin < MOST_SPANS ? measures[twin] : measure_span(&kept, i);
            CHECK_NEAR(sward_distance(shown, measure_span(&fresh, i)), 0, 0.05);
        }

        sward_plot_destroy(&fresh);
    }
    CHECK(changed < 90); /* three spans an edit, of about 18 */
    sward_plot_destroy(&kept);
    sward_figures_destroy(&figures);
}

static bool edit_level(sward_error *error) {
    sward_figures figures = {0};
    sward_figures copy = {0};
    sward_history history = {0};
    sward_plot plot = {0};
    sward_flat_batch batch = {0};
    uint64_t changed = 0;
    bool done =
        (add_ring(&figures, 5, 60, 0) && sward_history_prepare(&history, &figures, &copy)) ||
        SWARD_FAIL_MEMORY(error);
    if (done) {
        figures.items->nodes.items->is_overridden = true;
        sward_history_keep(&history, &copy);
    }
    done = done && build(&plot, &figures, error) &&
           sward_carve(&figures, &(sward_stroke){{{60, 0}, {0, 0}}, 9, false, 0, 0}, &changed,
                       error) &&
           sward_carve(&figures, &(sward_stroke){{{90, 0}, {99, 0}}, 9, true, 0, 0}, &changed,
                       error) &&
           build(&plot, &figures, error) &&
           sward_flat_add_fill(&batch, &plot, &(sward_flat_fill_options){.splits_repeats = true},
                               error);
    sward_free(batch.vertices.items);
    sward_free(batch.indices.items);
    sward_plot_destroy(&plot);
    sward_history_destroy(&history);
    sward_figures_destroy(&figures);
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
        cmocka_unit_test(an_edit_traces_only_nearby_and_gives_what_a_fresh_border_would),
        cmocka_unit_test(editing_survives_a_lack_of_memory)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
