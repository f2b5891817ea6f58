#include "all_settings.h"
#include "scratch.h"
#include "settings/hints.h"
#include "settings/settings_file.h"

static settings with_hints(const char *glsl, problem *why) {
    put_file("a.glsl", glsl);
    gfx_source source;
    settings all;
    settings found = {0};
    CHECK(register_settings(&all) &&
          gfx_source_read(&(gfx_search_path){.folders = {"."}}, "a.glsl", &source, why));
    const bool read = hints_read(&source, 1, &found, why);
    for (size_t i = 0; read && i < found.count; i++)
        CHECK(settings_declare(&all, &found.items[i]));
    settings_destroy(&found);
    gfx_source_destroy(&source);
    return all;
}

static void check_value(const settings *all, const char *name, const char *wanted) {
    const setting *s = settings_find(all, name);
    CHECK(s);
    const setting_text text = setting_format(s, setting_get(s));
    assert_string_equal(text.text, wanted);
}

static void check_file(const char *name, const char *wanted) {
    sward_buffer content;
    problem why;
    CHECK(file_read(name, &content, &why));
    assert_string_equal(content.items, wanted);
    sward_buffer_destroy(&content);
}

TEST(hints_become_settings) {
    problem why = {0};
    settings all = with_hints("// How far.\nuniform float u_a; // range -1 2, default 0.3\n"
                              "uniform mediump vec3 u_b; // color, default #7db544\n"
                              "uniform vec2 u_c; // range 0 9, default 1 2\n"
                              "uniform vec3 u_d; // range 0 9, default 4\n"
                              "uniform bool u_e; // toggle, default true\n"
                              "uniform int u_f; // choice low high, default high\n"
                              "uniform float u_g; // Range: [0, 20], default=(12)\n"
                              "uniform float u_h; // range 0..10 default 7\n"
                              "uniform vec3 u_prose; // color of the sky\n"
                              "uniform float u_plain; // range to the camera\n"
                              "/*\nuniform float u_off; // range 0 1\n*/\n",
                              &why);
    assert_string_equal(why.text, "");
    CHECK(all.items[all.count - 9].definition && !all.items[all.count - 8].definition);
    check_value(&all, "u_g", "12");
    check_value(&all, "u_h", "7");
    check_value(&all, "u_a", "0.3");
    check_value(&all, "u_b", "#7db544");
    check_value(&all, "u_c", "1,2");
    check_value(&all, "u_d", "4,4,4");
    check_value(&all, "u_e", "true");
    check_value(&all, "u_f", "high");
    assert_string_equal(settings_find(&all, "u_a")->meaning, "How far");
    settings_destroy(&all);
}

TEST(bad_hints_are_placed) {
    const char *const bad[] = {"\nuniform float u; // range 1",
                               "\nuniform float u; // range 0 1, default 2",
                               "\nuniform float u; // color",
                               "\nuniform mat4 u; // range 0 1",
                               "\nuniform float u; // range 0 1, defualt 1",
                               "\nuniform float u[2]; // range 0 1"};
    for (size_t i = 0; i < SWARD_COUNT(bad); i++) {
        problem why = {0};
        settings all = with_hints(bad[i], &why);
        CHECK_HAS(why.text, "a.glsl:2: bad hint");
        settings_destroy(&all);
    }
}

TEST(bad_values_change_nothing) {
    const char *const bad[][2] = {{"view", "shiny"},     {"border.outset", "1.5"},
                                  {"border.width", "0"}, {"border.width", "nan"},
                                  {"camera.eye", "1,2"}, {"camera.center", "1,2,3"},
                                  {"voxel.seed", "1.5"}, {"border.by_slope", "maybe"},
                                  {"border.widht", "3"}, {"camera.fov", ""}};
    settings all;
    CHECK(register_settings(&all));
    for (size_t i = 0; i < SWARD_COUNT(bad); i++) {
        sward_error error;
        CHECK(!settings_assign(&all, bad[i][0], bad[i][1], &error));
        CHECK_HAS(error.cause, bad[i][0]);
    }
    for (size_t i = 0; i < all.count; i++)
        CHECK(!all.items[i].is_set);
    settings_destroy(&all);
}

TEST(a_uniform_keeps_its_value_while_it_is_away) {
    problem why;
    settings all = with_hints("uniform float u_a; // range 0 1, default 0.3\n", &why);
    setting declared = *settings_find(&all, "u_a");
    CHECK(settings_assign(&all, "u_a", "0.7", NULL));
    settings_withdraw_uniforms(&all);
    CHECK(!settings_find(&all, "u_a") && settings_declare(&all, &declared));
    check_value(&all, "u_a", "0.7");
    declared.max = 0.5;
    CHECK(settings_declare(&all, &declared));
    check_value(&all, "u_a", "0.5");
    settings_destroy(&all);
}

TEST(saving_keeps_comments_and_unknown_names) {
    problem why;
    settings all;
    put_file("my.settings",
             "\xef\xbb\xbf# mine\r\nview = uv\r\nu_other = #123456\r\nfilter=nearest");
    CHECK(register_settings(&all) && settings_load(&all, "my.settings", &why));
    check_value(&all, "filter", "nearest");
    CHECK(settings_assign(&all, "view", "wire", NULL) &&
          settings_assign(&all, "filter", "default", NULL) &&
          settings_assign(&all, "camera.center", "0.1, -1e7", NULL) &&
          settings_save(&all, "my.settings", &why));
    check_file(
        "my.settings",
        "version = 1\n# mine\nview = wire\nu_other = #123456\ncamera.center = 0.1,-10000000\n");
    settings_destroy(&all);
}

TEST(saving_keeps_values_that_were_never_loaded) {
    problem why;
    settings all;
    put_file("old", "border.outset = 0.1\nview = uv # for now\nfilter = nearest\n");
    CHECK(register_settings(&all) && settings_assign(&all, "view", "mip", NULL) &&
          settings_assign(&all, "filter", "default", NULL));
    CHECK(settings_save(&all, "old", &why) && settings_load(&all, "old", &why));
    check_file("old", "version = 1\nborder.outset = 0.1\nview = mip # for now\n");
    check_value(&all, "view", "mip");
    settings_destroy(&all);
}

TEST(a_bad_file_is_neither_applied_nor_overwritten) {
    problem why;
    settings all;
    CHECK(register_settings(&all));
    put_file("bad", "view = uv\nborder.outset = 7\n");
    CHECK(!settings_load(&all, "bad", &why));
    CHECK_HAS(why.text, "bad:2: border.outset takes");
    check_value(&all, "view", "lit");
    put_file("new", "version = 2\n");
    CHECK(!settings_load(&all, "new", &why) && !settings_save(&all, "new", &why));
    CHECK_HAS(why.text, "version 2");
    put_file("level.svg", "<svg/>");
    CHECK(!settings_save(&all, "level.svg", &why));
    check_file("level.svg", "<svg/>");
    settings_destroy(&all);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_SCRATCH(hints_become_settings),
                                       IN_SCRATCH(bad_hints_are_placed),
                                       IN_SCRATCH(bad_values_change_nothing),
                                       IN_SCRATCH(a_uniform_keeps_its_value_while_it_is_away),
                                       IN_SCRATCH(saving_keeps_comments_and_unknown_names),
                                       IN_SCRATCH(saving_keeps_values_that_were_never_loaded),
                                       IN_SCRATCH(a_bad_file_is_neither_applied_nor_overwritten)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
