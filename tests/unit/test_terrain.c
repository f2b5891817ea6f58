/* sward/terrain.h on small levels whose answers are known. */
#include "lib/terrain/rings.h"
#include "terrain_rig.h"

static const sward_terrain_layer usual = {0, 0};

static sward_terrain_brush box_brush(sward_point corners[4], double x, double y, double right,
                                     double foot) {
    memcpy(corners, (sward_point[4]){{x, y}, {right, y}, {right, foot}, {x, foot}},
           4 * sizeof *corners);
    return sward_terrain_polygon(corners, 4);
}

static void edit_box(sward_terrain *terrain, bool adds, double x, double y, double right,
                     double foot) {
    sward_point corners[4];
    const sward_terrain_brush brush = box_brush(corners, x, y, right, foot);
    CHECK((adds ? sward_terrain_add : sward_terrain_carve)(terrain, &brush, NULL));
}

/* 1000 by 200, with its top at y = 0. */
static sward_terrain *slab(const sward_art *art, double loose_size) {
    sward_terrain_options options = sward_terrain_defaults();
    options.art = art;
    options.loose_size = loose_size;
    sward_terrain *terrain = sward_terrain_create(NULL, 0, &options, NULL);
    CHECK(terrain);
    edit_box(terrain, true, 0, 0, 1000, 200);
    return terrain;
}

static void check_outline(const sward_terrain *terrain, sward_terrain_layer layer, size_t rings,
                          double area) {
    sward_rings outline;
    CHECK(sward_terrain_outline(terrain, layer, &outline, NULL));
    assert_int_equal(outline.ring_count, rings);
    for (size_t ring = 0; ring < rings; ring++)
        area -= sward_ring_area(&outline, ring);
    CHECK_NEAR(area, 0, 1e-2);
    sward_rings_destroy(&outline);
}

static sward_terrain_changes update(sward_terrain *terrain) {
    sward_terrain_changes changes;
    CHECK(sward_terrain_update(terrain, &changes, NULL));
    return changes;
}

TEST(brushes_that_meet_exactly_leave_no_sliver_and_a_repeat_changes_nothing) {
    sward_art *art = plain_art(SWARD_ART_ROUND);
    sward_terrain *terrain = slab(art, 0);
    const sward_terrain_brush ball = sward_terrain_circle((sward_point){500.1, 100.3}, 30);
    edit_box(terrain, false, 0.1, 0, 100.1, 50);
    edit_box(terrain, false, 100.1, 0, 200.1, 50);
    edit_box(terrain, false, 0, 0, 0.1, 50);
    CHECK(sward_terrain_carve(terrain, &ball, NULL) && update(terrain).chunk_count);
    check_outline(terrain, usual, 2, 200000 - 200.1 * 50 - 14 * 900 * sin(SWARD_PI / 14));
    CHECK(sward_terrain_carve(terrain, &ball, NULL));
    edit_box(terrain, false, 300, -50, 400, 0);
    edit_box(terrain, true, 600, 0, 700, 200);
    const sward_terrain_changes none = update(terrain);
    CHECK(!none.chunk_count && !none.removed_chunk_count && !none.collider_count);
    CHECK(sward_terrain_add(terrain, &ball, NULL));
    edit_box(terrain, true, 0, 0, 200.1, 50);
    check_outline(terrain, usual, 1, 200000);
    edit_box(terrain, false, -1e12, -1e12, 1e12, 1e12);
    update(terrain);
    CHECK(!sward_terrain_visible(terrain, NULL, NULL, 0) &&
          sward_terrain_bounds(terrain).min.x > 1e15);
    sward_terrain_destroy(terrain);
    sward_art_destroy(art);
}

TEST(a_crater_changes_only_what_is_near_it_even_on_one_long_edge) {
    sward_art *art = plain_art(SWARD_ART_ROUND);
    sward_terrain *terrain = slab(art, 0);
    edit_box(terrain, true, 0, 0, 100000, 200);
    const size_t all = update(terrain).chunk_count;
    const sward_terrain_brush ball = sward_terrain_circle((sward_point){50000, 0}, 30);
    CHECK(sward_terrain_carve(terrain, &ball, NULL));
    const sward_terrain_changes changes = update(terrain);
    CHECK(changes.chunk_count && changes.chunk_count < all / 20 && changes.collider_count);
    for (size_t i = 0; i < changes.chunk_count; i++)
        CHECK(changes.chunks[i]->bounds.min.x > 44000 && changes.chunks[i]->bounds.max.x < 56000);
    sward_terrain_destroy(terrain);
    sward_art_destroy(art);
}

TEST(ground_that_scrolls_on_keeps_its_memory) {
    ledger counts = {0};
    ledger_use(&counts);
    sward_art *art = plain_art(SWARD_ART_ROUND);
    sward_terrain *terrain = slab(art, 0);
    int64_t early = 0;
    for (int32_t i = 1; i <= 100; i++) {
        edit_box(terrain, true, 1000.0 * i, 0, 1000.0 * i + 1000, 200);
        edit_box(terrain, false, -1, -1, 1000.0 * i - 500, 201);
        update(terrain);
        early = i <= 20 && counts.live > early ? counts.live : early;
    }
    check_outline(terrain, usual, 1, 1500 * 200);
    CHECK(counts.live < early + early / 4);
    sward_terrain_destroy(terrain);
    sward_art_destroy(art);
    ledger_use(NULL);
}

TEST(what_is_cut_off_breaks_loose_with_its_holes_but_an_island_keeps_its_largest_part) {
    sward_terrain *terrain = slab(NULL, 150);
    edit_box(terrain, true, 100, -100, 200, 0);
    edit_box(terrain, false, 140, -80, 160, -60);
    edit_box(terrain, true, 500, -100, 600, -50);
    edit_box(terrain, false, 490, -110, 510, -90);
    CHECK(!update(terrain).fragment_count);
    edit_box(terrain, false, 90, -40, 210, -20);
    edit_box(terrain, false, 570, -110, 580, -40);
    edit_box(terrain, false, 700, -1, 710, 201);
    const sward_terrain_changes changes = update(terrain);
    const sward_terrain_fragment *loose = changes.fragments;
    CHECK(changes.fragment_count == 2 && loose[0].shape.rings.ring_count == 2);
    CHECK_NEAR(loose[0].area, 6000 - 400, 1e-9);
    CHECK_NEAR(sward_distance(loose[0].centroid, (sward_point){150, -70}), 0, 1e-9);
    CHECK_NEAR(sward_distance(loose[1].centroid, (sward_point){590, -75}), 0, 1e-9);
    check_outline(terrain, usual, 3, 198000 + 2000 + 3400);
    CHECK(!update(terrain).fragment_count);
    sward_terrain_destroy(terrain);
}

TEST(a_brush_may_spare_a_style_and_layers_are_listed_in_order) {
    sward_art *art = plain_art(SWARD_ART_ROUND);
    sward_terrain *terrain = slab(art, 0);
    sward_point corners[4];
    sward_terrain_brush brush = box_brush(corners, 0, 100, 1000, 300);
    const sward_terrain_layer bedrock = brush.layer = (sward_terrain_layer){1, -2};
    CHECK(sward_terrain_add(terrain, &brush, NULL));
    brush = box_brush(corners, 400, -50, 500, 250);
    brush.spared = 1 << 1;
    CHECK(sward_terrain_carve(terrain, &brush, NULL));
    check_outline(terrain, usual, 2, 180000);
    check_outline(terrain, bedrock, 1, 200000);
    sward_terrain_layer in;
    CHECK(sward_terrain_contains(terrain, (sward_point){450, 150}, &in) && in.order == -2);
    CHECK(sward_terrain_contains(terrain, (sward_point){350, 150}, &in) && in.order == 0);
    const sward_terrain_chunk *chunks[200];
    const size_t count = update(terrain).chunk_count;
    CHECK(count < 200 && sward_terrain_visible(terrain, NULL, chunks, 200) == count);
    for (size_t i = 1; i < count; i++)
        CHECK(chunks[i - 1]->layer.order * 1000 + (int32_t)chunks[i - 1]->part <=
              chunks[i]->layer.order * 1000 + (int32_t)chunks[i]->part);
    CHECK(sward_terrain_visible(terrain, &(sward_box){{440, 240}, {460, 260}}, chunks, 1) <
          count / 4);
    sward_terrain_destroy(terrain);
    sward_art_destroy(art);
}

/* The oracle tries every edge. */
static void check_questions(const sward_terrain *terrain, const sward_rings *outline,
                            sward_segment ray) {
    double nearest = HUGE_VAL;
    double first = HUGE_VAL;
    const sward_point way = sward_sub(ray.to, ray.from);
    for (size_t ring = 0; ring < outline->ring_count; ring++) {
        const uint32_t end = outline->ends[ring];
        for (uint32_t i = sward_ring_start(outline, ring), before = end - 1; i < end;
             before = i++) {
            const sward_segment edge = {outline->points[before], outline->points[i]};
            const sward_point run = sward_sub(edge.to, edge.from);
            const sward_point start = sward_sub(edge.from, ray.from);
            const double t = sward_cross(start, run) / sward_cross(way, run);
            const double along = sward_cross(start, way) / sward_cross(way, run);
            if (sward_cross(run, way) > 0 && t >= 0 && t <= 1 && along >= 0 && along <= 1)
                first = sward_min(first, t * sward_length(way));
            nearest = sward_min(nearest, sward_segment_distance(edge, ray.from));
        }
    }
    sward_terrain_hit hit;
    CHECK(sward_terrain_contains(terrain, ray.from, NULL) ==
          (sward_rings_winding(outline, ray.from) != 0));
    CHECK(!sward_terrain_nearest(terrain, ray.from, 0.999 * nearest, &hit));
    CHECK(sward_terrain_nearest(terrain, ray.from, HUGE_VAL, &hit));
    CHECK_NEAR(hit.distance, nearest, 1e-9);
    CHECK(sward_terrain_cast(terrain, ray.from, ray.to, &hit) == (first < HUGE_VAL));
    CHECK(first == HUGE_VAL ||
          (fabs(hit.distance - first) < 1e-7 && sward_dot(hit.normal, way) < 0));
}

TEST(points_rays_and_the_nearest_surface_agree_with_a_search_of_every_edge) {
    sward_terrain *terrain = rough_hill(200, NULL);
    uint32_t seed = 3;
    for (size_t i = 0; i < 150; i++)
        random_edit(terrain, &seed, 1200);
    sward_rings outline;
    CHECK(sward_terrain_outline(terrain, usual, &outline, NULL));
    for (size_t i = 0; i < 300; i++) {
        double at[4];
        for (size_t k = 0; k < 4; k++)
            at[k] = random_between(&seed, -200, k % 2 ? 600 : 1400);
        check_questions(terrain, &outline, (sward_segment){{at[0], at[1]}, {at[2], at[3]}});
    }
    sward_rings_destroy(&outline);
    sward_terrain_destroy(terrain);
}

TEST(no_ray_slips_through_a_corner_and_a_platform_stops_only_what_comes_down) {
    sward_terrain *terrain = rough_hill(200, NULL);
    sward_rings outline;
    sward_terrain_hit hit;
    CHECK(sward_terrain_outline(terrain, usual, &outline, NULL));
    for (const sward_point *p = outline.points; p < outline.points + outline.point_count; p++)
        if (p->x > 0 && p->x < 1100)
            CHECK(sward_terrain_cast(terrain, (sward_point){p->x, -999}, (sward_point){p->x, 999},
                                     &hit) &&
                  fabs(hit.point.y - p->y) < 1e-9);
    sward_point ledge[] = {{0, -500}, {100, -500}};
    const sward_terrain_content content = {.paths = {ledge, &(uint32_t){2}, 2, 1}};
    CHECK(sward_terrain_set(terrain, (sward_terrain_layer){0, 1}, &content, NULL));
    CHECK(sward_terrain_cast(terrain, (sward_point){50, -600}, (sward_point){50, 0}, &hit));
    CHECK(hit.is_platform && hit.distance == 100 && hit.normal.y == -1 && hit.layer.order == 1);
    CHECK(!sward_terrain_cast(terrain, (sward_point){50, -400}, (sward_point){50, -600}, &hit));
    const sward_terrain_changes changes = update(terrain);
    const sward_terrain_collider *last = changes.colliders[changes.collider_count - 1];
    CHECK(last->is_platform && last->chains.point_count == 4 && last->chains.points[0].x == -100);
    sward_rings_destroy(&outline);
    sward_terrain_destroy(terrain);
}

TEST(the_texel_is_of_the_fill_the_strip_or_the_decoration_that_is_there) {
    sward_art *art = plain_art(SWARD_ART_ROUND);
    sward_terrain *terrain = slab(art, 0);
    const sward_terrain_placement tree = {"tree", {500, -9}, .scale = 4};
    sward_terrain_decoration seated;
    sward_terrain_texel texel;
    CHECK(sward_terrain_seat(terrain, &tree, &seated) && seated.placement.at.y == 0);
    CHECK(sward_terrain_place(terrain, &tree, 1, NULL) && update(terrain).chunk_count);
    CHECK(sward_terrain_texel_at(terrain, (sward_point){64 * 5 + 10.5, 64 + 20.5}, &texel));
    CHECK(texel.colour[0] == 0 && texel.x == 10 && texel.y == 20 &&
          texel.colour[1] == (uint8_t)(20 * 64 + 10));
    CHECK(sward_terrain_texel_at(terrain, (sward_point){300, 2.1}, &texel));
    CHECK((texel.colour[0] == 1 || texel.colour[0] == 2) && texel.y == 8 &&
          !texel.decoration.placement.name[0]);
    CHECK(sward_terrain_texel_at(terrain, (sward_point){500, -150}, &texel) &&
          texel.colour[0] == 8);
    CHECK(texel.decoration.index == 0 &&
          sward_same(texel.decoration.corners[2], seated.corners[2]));
    CHECK(sward_terrain_decoration_at(terrain, (sward_point){555, -1}, &seated));
    CHECK(!sward_terrain_texel_at(terrain, (sward_point){500, -210}, &texel));
    edit_box(terrain, false, 200, -1, 800, 201);
    update(terrain);
    CHECK(!sward_terrain_texel_at(terrain, (sward_point){500, -150}, &texel));
    sward_terrain_destroy(terrain);
    sward_art_destroy(art);
}

static const char level[] =
    "{\"format\": \"sward\", \"version\": 2, \"settings\": {\"path.skirt\": 100, \"u_mine\": 3},"
    " \"styles\": [{\"name\": \"ice\", \"border.width\": 9}],"
    " \"decorations\": [{\"name\": \"tree\", \"at\": [20, 0]}], \"shapes\": ["
    "{\"path\": [[0, 0], {\"at\": [200, 0], \"out\": [31, -50]}, {\"at\": [400, 0], \"in\": [-32, "
    "-50]}]},"
    "{\"skirt\": 0, \"path\": [[0, -200], {\"at\": [90, -200], \"in\": [-33, 5]}]},"
    "{\"style\": \"ice\", \"order\": 1, \"rings\": [[[900, 0], {\"at\": [999, 0], \"in\": [-34, "
    "0]}, [999, 99]]]}]}";

static size_t count_of(const char *text, const char *part) {
    size_t count = 0;
    for (; (text = strstr(text, part)); text++)
        count++;
    return count;
}

TEST(a_saved_level_keeps_its_curves_styles_and_bare_edges) {
    sward_terrain *terrain = sward_terrain_load(level, strlen(level), NULL, NULL);
    sward_bytes file;
    CHECK(terrain && sward_terrain_contains(terrain, (sward_point){100, 99}, NULL));
    edit_box(terrain, false, 50, 80, 100, 120);
    CHECK(sward_terrain_save(terrain, &file, NULL));
    static const char *const kept[] = {"[31, -50]", "[-32, -50]",  "[-33, 5]",
                                       "[-34, 0]",  "u_mine",      "\"border.width\": 9",
                                       "\"tree\"",  "\"order\": 1"};
    for (size_t i = 0; i < SWARD_COUNT(kept); i++)
        CHECK_HAS(file.data, kept[i]);
    assert_int_equal(count_of(file.data, "bare"), 4);
    sward_terrain *again = sward_terrain_load(file.data, file.size, NULL, NULL);
    sward_rings outlines[2];
    CHECK(again && sward_terrain_outline(terrain, usual, outlines, NULL) &&
          sward_terrain_outline(again, usual, outlines + 1, NULL));
    assert_int_equal(outlines[0].point_count, outlines[1].point_count);
    assert_memory_equal(outlines[0].points, outlines[1].points,
                        outlines->point_count * sizeof(sward_point));
    sward_rings_destroy(outlines);
    sward_rings_destroy(outlines + 1);
    sward_bytes_destroy(&file);
    sward_terrain_destroy(again);
    sward_terrain_destroy(terrain);
}

static bool load_and_save(sward_error *error) {
    sward_terrain *terrain = sward_terrain_load(level, strlen(level), NULL, error);
    sward_terrain_brush brush = sward_terrain_circle((sward_point){0, 0}, 9);
    sward_point ledge[] = {{0, -500}, {100, -500}};
    const sward_terrain_content content = {.paths = {ledge, &(uint32_t){2}, 2, 1}};
    sward_bytes file = {0};
    brush.sides = 4;
    const bool is_done = terrain && sward_terrain_carve(terrain, &brush, error) &&
                         sward_terrain_set(terrain, (sward_terrain_layer){3, 0}, &content, error) &&
                         sward_terrain_save(terrain, &file, error);
    CHECK(!is_done || (strstr(file.data, "style-3") && strstr(file.data, "[100, -500]")));
    sward_bytes_destroy(&file);
    sward_terrain_destroy(terrain);
    return is_done;
}

TEST(loading_and_saving_survive_a_lack_of_memory) {
    fail_each_allocation(load_and_save);
}

TEST(bad_input_is_refused_with_its_cause) {
    sward_art *art = plain_art(SWARD_ART_ROUND);
    sward_terrain *terrain = slab(art, 0);
    sward_point corners[4];
    const sward_point at = {0, 0};
    sward_terrain_brush brushes[] = {sward_terrain_circle(at, -1),
                                     sward_terrain_circle(at, NAN),
                                     sward_terrain_circle(at, 2e15),
                                     box_brush(corners, 0, 0, NAN, 1),
                                     {.radius = 1},
                                     sward_terrain_circle(at, 1),
                                     sward_terrain_circle(at, 1)};
    static const char *const causes[] = {"radius", "radius",     "1e+15", "point 1",
                                         "sides",  "no style 2", "order"};
    brushes[5].layer.style = 2;
    brushes[6].layer.order = 8;
    sward_error error;
    for (size_t i = 0; i < SWARD_COUNT(brushes); i++) {
        CHECK(!sward_terrain_add(terrain, &brushes[i], &error));
        CHECK_HAS(error.cause, causes[i]);
    }
    CHECK(!sward_terrain_place(terrain, &(sward_terrain_placement){"tree", .scale = 0}, 1, &error));
    CHECK(!sward_terrain_create(NULL, 0, &(sward_terrain_options){.art = art}, &error));
    CHECK_HAS(error.cause, "sward_terrain_defaults()");
    CHECK(!sward_terrain_load("{\n[", 3, NULL, &error) && !strcmp(error.place, "2:1"));
    sward_terrain_hit hit;
    CHECK(!sward_terrain_cast(terrain, at, (sward_point){NAN, 0}, &hit) &&
          !sward_terrain_nearest(terrain, (sward_point){NAN, 0}, 1, &hit) &&
          !sward_terrain_contains(terrain, (sward_point){NAN, 1}, NULL));
    check_outline(terrain, usual, 1, 200000);
    sward_terrain_destroy(terrain);
    sward_art_destroy(art);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(brushes_that_meet_exactly_leave_no_sliver_and_a_repeat_changes_nothing),
        cmocka_unit_test(a_crater_changes_only_what_is_near_it_even_on_one_long_edge),
        cmocka_unit_test(ground_that_scrolls_on_keeps_its_memory),
        cmocka_unit_test(
            what_is_cut_off_breaks_loose_with_its_holes_but_an_island_keeps_its_largest_part),
        cmocka_unit_test(a_brush_may_spare_a_style_and_layers_are_listed_in_order),
        cmocka_unit_test(points_rays_and_the_nearest_surface_agree_with_a_search_of_every_edge),
        cmocka_unit_test(no_ray_slips_through_a_corner_and_a_platform_stops_only_what_comes_down),
        cmocka_unit_test(the_texel_is_of_the_fill_the_strip_or_the_decoration_that_is_there),
        cmocka_unit_test(a_saved_level_keeps_its_curves_styles_and_bare_edges),
        cmocka_unit_test(loading_and_saving_survive_a_lack_of_memory),
        cmocka_unit_test(bad_input_is_refused_with_its_cause)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
