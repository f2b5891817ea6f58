/* What keeps large inputs quick, and the limit that is too large for tests/cli/test_limits.py. */
#include <stdio.h>

#include "lib/base/lookup.h"
#include "lib/formats/model_host.h"
#include "lib/formats/svg/style.h"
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
    const sward_svg_style style =
        sward_svg_style_of(&xml, &sheet, (uint32_t)xml.nodes.count - 1, (sward_svg_style){0});
    sward_svg_sheet_destroy(&sheet);
    sward_xml_destroy(&xml);
    return !style.no_fill;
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
        cmocka_unit_test(textures_past_the_limit_are_checkers),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
