#include "lib/terrain/rings.h"
#include "support.h"
#include "sward/fill.h"
#include "sward/level.h"

#define SVG(body) "<svg viewBox='0 0 200 100'>" body "</svg>"
#define SQUARE(attributes) "<rect width='10' height='10' " attributes "/>"

static bool read_level(const char *text, const char *layer, sward_level *level,
                       sward_error *error) {
    sward_level_options options = sward_level_defaults();
    options.layers = &layer;
    options.layer_count = layer != NULL;
    return sward_level_read(text, strlen(text), &options, level, error);
}

static double area_of(const char *text, const char *layer) {
    sward_level level;
    sward_fill fill;
    CHECK(read_level(text, layer, &level, NULL));
    CHECK(sward_fill_build(level.shapes, level.shape_count, &fill, NULL));
    double area = 0;
    for (size_t ring = 0; ring < fill.outline.ring_count; ring++)
        area += sward_ring_area(&fill.outline, ring);
    sward_fill_destroy(&fill);
    sward_level_destroy(&level);
    return area;
}

static void check_refused(const char *text, const char *place, const char *cause) {
    sward_level level;
    sward_error error;
    CHECK(!read_level(text, NULL, &level, &error) && !level.shapes);
    assert_string_equal(error.place, place);
    CHECK_HAS(error.cause, cause);
}

TEST(json_rings_are_even_odd) {
    CHECK_NEAR(
        area_of("\xef\xbb\xbf "
                "[[[0,0],[10,0],[10,10],[0,10],[0,0]],\r\n[[2,2],[4,2],[4,4],[2,4]],[],[[1,1]]]\n",
                NULL),
        96, 0);
}

TEST(bad_json_is_placed) {
    check_refused("[[[0,0],\n [1,x]]]", "2:5", "invalid char");
    check_refused("[[[0,0],\n [1,null]]]", "2:5", "expected a number");
    check_refused("[[[0,0],[1,1]", "1:14", "ends early");
    check_refused("[[[0,0]]] []", "1:11", "trailing garbage");
    check_refused("[[0,0],[1,1]]", "1:3", "to start a point");
    check_refused("[[[1e400,0]]]", "1:4", "within 1e15");
    check_refused("{\"type\":\"map\"}", "1:1", "a list of rings");
    check_refused(" \n", "byte 0", "empty");
    check_refused("\x89PNG", "byte 0", "PNG");
}

TEST(bad_svg_is_placed) {
    check_refused("<svg>\n<path d='M0 0", "2:1", "ends early");
    check_refused("<svg>\n  <path d='M0 0L5'/></svg>", "2:3", "a number at character 7");
    check_refused("<svg><g transform='spin(3)'/></svg>", "1:6", "transform");
    check_refused("<svg><rect width='3 yards'/></svg>", "1:6", "unit");
    check_refused("<svg><use id='a' href='#a'/></svg>", "1:6", "refers to itself");
    check_refused("<svg><path d='M0 0h1e300v9'/></svg>", "1:6", "1e15");
    check_refused("<html/>", "1:1", "<html>");
    check_refused("<svg/>", "1:1", "no ground");
}

TEST(shapes_have_their_areas) {
    CHECK_NEAR(area_of(SVG("<circle r='10'/>"), NULL), 100 * SWARD_PI, 0.5);
    CHECK_NEAR(area_of(SVG("<path d='M0 0a1 1 0 0020 0z'/>"), NULL), 50 * SWARD_PI, 0.3);
    CHECK_NEAR(area_of(SVG("<path d='M0 0q15 30 30 0'/>"), NULL), 300,
               0.5); /* Archimedes' parabola */
    CHECK_NEAR(area_of(SVG("<rect width='50%' height='1in'/>"), NULL), 9600, 1e-9);
    CHECK_NEAR(area_of(SVG("<g transform='scale(2 3) skewX(40)'>" SQUARE("") "</g>"), NULL), 600,
               1e-9);
    CHECK_NEAR(area_of(SVG("<symbol id='s' viewBox='0 0 10 10'>" SQUARE(
                           "") "</symbol><use href='#s' width='30' height='20'/>"),
                       NULL),
               400, 1e-9);
}

TEST(style_sheets_decide_what_is_filled) {
    CHECK_NEAR(
        area_of(SVG("<style>/* x */ #kept{fill:red} .line, g > .far {fill : none }</style>" SQUARE(
                    "class='a line'")
                        SQUARE("x='20' class='line' id='kept'") "<g>" SQUARE(
                            "x='40' class='far'") "</g>" SQUARE("x='60' class='far'")
                            SQUARE("x='80' class='line' style='fill:#000'")
                                SQUARE("x='100' opacity='0'")),
                NULL),
        300, 0);
}

TEST(css_can_move_a_shape_or_make_it_clear) {
    CHECK_NEAR(
        area_of(SVG(SQUARE("") SQUARE("style='transform: translateX(5px); fill:rgb(0,0,0)'")),
                NULL),
        150, 0);
    CHECK_NEAR(
        area_of(SVG(SQUARE("fill='rgba(0,0,0,0.5)'") SQUARE("x='20' fill='rgba(9, 9, 9, 0)'")
                        SQUARE("x='40' fill='#ff000000'") SQUARE("x='60' fill='rgb(1 2 3 / 0%)'")),
                NULL),
        100, 0);
}

TEST(a_draft_or_a_shadow_is_not_taken_for_the_ground) {
    CHECK_NEAR(area_of(SVG("<g id='Ground'>" SQUARE(
                           "") "</g><g id='ground-2' display='none'>" SQUARE("x='20'") "</g>"),
                       NULL),
               100, 0);
    CHECK_NEAR(area_of(SVG(SQUARE("") "<g id='Ground shadow'>" SQUARE("x='20'") "</g>"), NULL), 200,
               0);
}

TEST(layers_choose_the_ground) {
    const char *text = SVG("<g inkscape:label='Collision' id='layer1' display='none'>" SQUARE(
        "") "</g>"
            "<g id='background'><rect width='200' height='100'/></g><rect id='coin' x='300' "
            "width='2' height='2'/>");
    CHECK_NEAR(area_of(text, NULL), 100, 0);
    CHECK_NEAR(area_of(text, "layer1"), 100, 0);
    CHECK_NEAR(area_of(text, "coin"), 4, 0);
    CHECK_NEAR(area_of(text, "*"), 20004, 0);
    CHECK_NEAR(area_of(SVG("<rect width='100%' height='100%'/>" SQUARE("")), NULL), 100, 0);
    sward_level level;
    sward_error error;
    CHECK(!read_level(text, "floor", &level, &error));
    CHECK_HAS(error.cause, "'Collision', 'background'");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(json_rings_are_even_odd),
        cmocka_unit_test(bad_json_is_placed),
        cmocka_unit_test(bad_svg_is_placed),
        cmocka_unit_test(shapes_have_their_areas),
        cmocka_unit_test(style_sheets_decide_what_is_filled),
        cmocka_unit_test(css_can_move_a_shape_or_make_it_clear),
        cmocka_unit_test(a_draft_or_a_shadow_is_not_taken_for_the_ground),
        cmocka_unit_test(layers_choose_the_ground)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
