/* What keeps large inputs quick, and the limit that is too large for tests/cli/test_limits.py. */
#include <stdio.h>

#include "lib/base/lookup.h"
#include "lib/formats/level/svg/style.h"
#include "lib/formats/model/model_host.h"
#include "lib/terrain/box_pairs.h"
#include "support.h"

static bool fill_lookup(sward_error *error) {
    enum { COUNT = 300 };
    sward_lookup lookup = {0};
    bool filled = true;
    char name[16];
    for (uint32_t i = 0; filled && i < COUNT; i++) {
        uint32_t *number = sward_lookup_add(&lookup, name, (size_t)sprintf(name, "%.0u", i));
        filled = number != NULL;
        if (filled) {
            CHECK(*number == SWARD_NONE);
            *number = i;
        }
    }
    for (uint32_t i = 0; filled && i < 2 * COUNT; i++)
        CHECK(sward_lookup_get(&lookup, name, (size_t)sprintf(name, "%.0u", i)) ==
              (i < COUNT ? i : SWARD_NONE));
    sward_lookup_destroy(&lookup);
    return filled || SWARD_FAIL_MEMORY(error);
}

TEST(a_lookup_finds_what_was_added_and_nothing_else) {
    CHECK(sward_lookup_get(&(sward_lookup){0}, "a", 1) == SWARD_NONE);
    fail_each_allocation(fill_lookup);
}

/* Whether the rules leave the last element filled. */
static bool is_filled(const char *rules) {
    char text[512];
    snprintf(text, sizeof text,
             "<svg id='top'><style>%s</style><g class='a outer'><g><path id='p' class='b a b'/>"
             "</g></g></svg>",
             rules);
    sward_xml xml;
    sward_svg_sheet sheet = {0};
    CHECK(sward_xml_read(text, strlen(text), &xml, NULL) && sward_svg_sheet_read(&xml, &sheet));
    const sward_svg_style plain = sward_svg_default_style();
    const sward_svg_style style = sward_svg_style_of(&sheet, (uint32_t)xml.nodes.count - 1, &plain);
    sward_svg_sheet_destroy(&sheet);
    sward_xml_destroy(&xml);
    return style.fill.clearness < 1;
}

TEST(rules_cascade_whichever_name_they_are_filed_under) {
    CHECK(!is_filled("*{fill:none}"));
    CHECK(!is_filled("#top *{fill:none}"));
    CHECK(is_filled("#p *{fill:none} .outer{fill:none} .a.c{fill:none} p{fill:none}"));
    CHECK(is_filled(".a{fill:none} .b{fill:red}"));
    CHECK(!is_filled(".b{fill:red} .a{fill:none}"));
    CHECK(!is_filled("#p{fill:none} path.a.b{fill:red}"));
    CHECK(!is_filled("path{fill:red} .outer path{fill:none} g path{fill:red}"));
    CHECK(is_filled("path{fill:red} .b path{fill:none}"));
}

enum { HATCHES = 1000 };

typedef struct hatching {
    sward_segment lines[HATCHES];
    bool is_paired[HATCHES][HATCHES];
    size_t pairs;
} hatching;

static sward_segment hatch_of(const void *user, uint32_t item) {
    return ((const hatching *)user)->lines[item];
}

static bool note_pair(void *user, uint32_t first, uint32_t second) {
    hatching *h = user;
    h->pairs++;
    return h->is_paired[first][second] = h->is_paired[second][first] = true;
}

static double end_gap(sward_segment a, sward_segment b) {
    return fmin(sward_segment_distance(a, b.from), sward_segment_distance(a, b.to));
}

TEST(slanting_lines_meet_all_their_neighbours_and_few_others) {
    const double reach = 3;
    hatching *h = sward_alloc(1, sizeof *h);
    CHECK(h);
    uint32_t seed = 1;
    for (size_t i = 0; i < HATCHES; i++) {
        const double x = 1e6 + (double)i;
        h->lines[i] = (sward_segment){{x, 0}, {x + 1e4 + 9 * random_share(&seed), 1e4}};
    }
    sward_box_tree tree;
    CHECK(sward_box_pairs(hatch_of, HATCHES, reach, note_pair, h));
    CHECK(sward_box_tree_build(hatch_of, h, HATCHES, &tree));
    size_t met = 0;
    for (size_t i = 0; i < HATCHES; i++) {
        bool is_met[HATCHES] = {false};
        sward_box_search search;
        sward_box_search_start(&search, &tree,
                               (sward_capsule){h->lines[i].from, h->lines[i].to, reach});
        for (uint32_t k; (k = sward_box_search_next(&search)) != SWARD_NONE; met++)
            is_met[k] = true;
        for (size_t k = 0; k < HATCHES; k++)
            CHECK(k == i || end_gap(h->lines[i], h->lines[k]) > reach ||
                  (is_met[k] && h->is_paired[i][k]));
    }
    CHECK(met / HATCHES < 60 && h->pairs / HATCHES < 60);
    sward_box_tree_destroy(&tree);
    sward_free(h);
}

static void keep_warning(void *user, const char *text) {
    sward_buffer_text(user, text);
}

TEST(textures_past_the_limit_are_checkers) {
    static const char two_pixels[] = "P5 2 1 255 ab";
    sward_buffer said = {0};
    const sward_model_host host = {.warn = keep_warning, .user = &said};
    sward_model model = {.pixel_count = SWARD_MODEL_MAX_PIXELS - 1};
    for (uint32_t i = 0; i < 2; i++) {
        CHECK(sward_model_embed_image(&model, &host, "a", two_pixels, strlen(two_pixels)) == i);
        CHECK(model.images.items[i].is_missing == (i == 1));
    }
    CHECK_HAS(said.items, "image 1: the model's textures have over 2147483648 pixels");
    sward_model_destroy(&model);
    sward_buffer_destroy(&said);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_lookup_finds_what_was_added_and_nothing_else),
        cmocka_unit_test(rules_cascade_whichever_name_they_are_filed_under),
        cmocka_unit_test(slanting_lines_meet_all_their_neighbours_and_few_others),
        cmocka_unit_test(textures_past_the_limit_are_checkers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
