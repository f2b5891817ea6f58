#include <stdio.h>

#include "gfx/source.h"
#include "scratch.h"

static const gfx_search_path search_path = {.folders = {"mine", "stock"}};

TEST(every_compilers_log_gives_the_true_line) {
    put_file("stock/a.glsl", "\xef\xbb\xbf// one\r\n#include \"lib/b.glsl\"\r\nthree\r\n");
    put_file("stock/lib/b.glsl", "#include \"c.glsl\"\n  b two");
    put_file("stock/lib/c.glsl", "replaced\n");
    put_file("mine/lib/c.glsl", "/* a comment\n#include \"not read\" */\nc three\n");
    const char *const cases[][3] = {
        {"0:16(5): error: no\n", "mine/lib/c.glsl:3: no", "c three"},
        {"WARNING: 0:11: meh\nERROR: 0:17: 'x' : no\n", "stock/lib/b.glsl:2: 'x' : no", "b two"},
        {"ERROR: 0:18: 'sward_frag_color' : no\n", "stock/a.glsl:3: 'gl_FragColor' : no", "three"},
        {"0(18) : error C1008: no", "stock/a.glsl:3: error C1008: no", "three"},
        {"error: varying `two' is not written\n",
         "stock/lib/b.glsl:2: varying `two' is not written", "b two"}};
    gfx_source source;
    problem why;
    CHECK(gfx_source_read(&search_path, "a.glsl", &source, &why));
    for (size_t i = 0; i < SWARD_COUNT(cases); i++) {
        gfx_source_explain(&source, 10, cases[i][0], &why);
        assert_string_equal(why.text, cases[i][1]);
        assert_string_equal(why.quote, cases[i][2]);
    }
    gfx_source_destroy(&source);
}

TEST(bad_includes_are_errors_at_their_line) {
    const char *const cases[][2] = {
        {"\n#include \"nowhere.glsl\"", "mine/b.glsl:2: cannot find the include nowhere.glsl"},
        {"\n\n # include \"./a.glsl\"", "mine/b.glsl:3: circular include of ./a.glsl"},
        {"#include b", "mine/b.glsl:1: expected #include \"FILE\""},
        {"x\n/* open", "mine/b.glsl:2: the file ends inside a comment"}};
    put_file("mine/a.glsl", "#include \"b.glsl\"\n");
    for (size_t i = 0; i < SWARD_COUNT(cases); i++) {
        gfx_source source;
        problem why;
        put_file("mine/b.glsl", cases[i][0]);
        CHECK(!gfx_source_read(&search_path, "a.glsl", &source, &why));
        assert_string_equal(why.text, cases[i][1]);
    }
}

TEST(extensions_move_ahead_of_the_prelude) {
    put_file("mine/a.glsl",
             "#version 100\n#extension GL_OES_standard_derivatives : enable\nvoid main() {}\n");
    gfx_source source;
    sward_buffer text = {0};
    problem why;
    CHECK(gfx_source_read(&search_path, "a.glsl", &source, &why));
    gfx_source_assemble(&source, 100, GFX_FRAGMENT, "", &text);
    const char *extension = strstr(text.items, "\n#extension");
    CHECK(extension && extension < strchr(text.items, ';') && !strstr(text.items + 1, "#version"));
    sward_buffer_destroy(&text);
    gfx_source_destroy(&source);
}

TEST(names_sort_naturally) {
    const char *const rising[] = {"1", "02", "10", "a", "A2", "a10", "a10b", "b"};
    for (size_t i = 1; i < SWARD_COUNT(rising); i++)
        CHECK(path_compare_naturally(rising[i - 1], rising[i]) < 0 &&
              path_compare_naturally(rising[i], rising[i - 1]) > 0);
}

/* Of the line after these. */
static gfx_presence presence_after(const char *lines, bool is_toy) {
    gfx_conditions c = {.is_toy = is_toy};
    for (const char *at = lines; *at; at += *at == '\n') {
        char line[128];
        snprintf(line, sizeof line, "%.*s", (int)strcspn(at, "\n"), at);
        gfx_conditions_follow(&c, line);
        at += strlen(line);
    }
    const gfx_presence now = gfx_conditions_now(&c);
    gfx_conditions_destroy(&c);
    return now;
}

TEST(a_line_is_called_absent_only_if_no_compiler_could_see_it) {
    static const struct {
        const char *lines;
        gfx_presence in_toy, in_scene;
    } cases[] = {
        {"#if 1 + 2 * 3 == 7 && !(2 - 1 - 1) // so", GFX_PRESENT, GFX_PRESENT},
        {"#if 0\n#if 1", GFX_ABSENT, GFX_ABSENT},
        {"#if 0\n#define A\n#endif\n#ifdef A", GFX_ABSENT, GFX_MAYBE},
        {"#if 1\n#elif 1", GFX_ABSENT, GFX_ABSENT},
        {"#if 0\n#elif 0\n#else", GFX_PRESENT, GFX_PRESENT},
        {"#ifdef GL_OES_x\n#elif 1", GFX_MAYBE, GFX_MAYBE},
        {"#ifdef GL_OES_x\n#elif 1\n#else", GFX_ABSENT, GFX_ABSENT},
        {"#ifdef ES3\n#define A\n#endif\n#ifndef A", GFX_MAYBE, GFX_MAYBE},
        {"#if defined BUFFER_0 && 0", GFX_ABSENT, GFX_ABSENT},
        {"#if __VERSION__ > 100 || defined(FINE)", GFX_PRESENT, GFX_PRESENT},
        {"#ifdef VERTEX", GFX_ABSENT, GFX_MAYBE},
        {"#define N 3\n#undef N\n#if defined(N)", GFX_ABSENT, GFX_ABSENT},
        {"#define N 1 + 1\n#if N * 2 == 3", GFX_MAYBE, GFX_MAYBE},
        {"#define B 0\n#define A B\n#undef B\n#define B 1\n#if A", GFX_MAYBE, GFX_MAYBE},
        {"#if 1 << 2 == 0", GFX_MAYBE, GFX_MAYBE},
        {"#if 99999 * 99999 * 99999 * 99999 < 0", GFX_MAYBE, GFX_MAYBE},
    };
    for (size_t i = 0; i < SWARD_COUNT(cases); i++)
        if (presence_after(cases[i].lines, true) != cases[i].in_toy ||
            presence_after(cases[i].lines, false) != cases[i].in_scene)
            fail_msg("%s", cases[i].lines);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(every_compilers_log_gives_the_true_line),
        IN_SCRATCH(bad_includes_are_errors_at_their_line),
        cmocka_unit_test(a_line_is_called_absent_only_if_no_compiler_could_see_it),
        IN_SCRATCH(extensions_move_ahead_of_the_prelude), IN_SCRATCH(names_sort_naturally)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
