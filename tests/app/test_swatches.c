/* Choosing styles, art and decorations by their swatches. */
#include "rig.h"
#include "scenes/terrain/document.h"

static void pick(rig *r, const char *label) {
    const scene *s = workbench_scene(&r->bench);
    const editor_type *editing = s->type->editor;
    size_t action = editing->action_count;
    while (action-- > 0 && strcmp(editing->button(s, &r->bench.context, action).label, label) != 0)
        continue;
    if (action == SIZE_MAX)
        fail_msg("there is no button '%s'", label);
    viewer_press_toolbar(&r->viewer, action);
    settle(r);
}

static void click(rig *r, int32_t x, int32_t y) {
    send_event(r, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = x, .y = y}});
    for (Uint32 type = SDL_MOUSEBUTTONDOWN; type <= SDL_MOUSEBUTTONUP; type++)
        send_event(
            r,
            (SDL_Event){
                .button = {.type = type, .button = SDL_BUTTON_LEFT, .clicks = 1, .x = x, .y = y}});
}

/* A level unit is a pixel. */
static rig *start_level(const sward_document **content) {
    put_file(
        "a.sward",
        "{\"format\": \"sward\", \"version\": 1, \"settings\": {\"border.width\": 16, "
        "\"decor.density\": 0, \"camera.zoom\": 1, \"camera.center\": [320, 180]}, \"shapes\": ["
        "{\"rings\": [[[50, 100], [250, 100], [250, 150], [50, 150]]]},"
        "{\"rings\": [[[350, 100], [550, 100], [550, 150], [350, 150]]]}]}");
    put_file("art/moss.pgm", "P2 2 1 255 9 9\n");
    put_file("mine/fill.pgm", "P2 1 1 255 99\n");
    rig *r = start("a.sward");
    *content = &((const level *)workbench_scene(&r->bench)->document)->content;
    return r;
}

TEST(a_shape_is_given_a_new_style_with_a_theme_and_an_image) {
    const sward_document *d;
    rig *r = start_level(&d);
    pick(r, "Select");
    click(r, 450, 125);
    static const char *const way[] = {"Art",   "New",  "theme", "pixel", "Back",
                                      "grass", "moss", "Back",  "rock"};
    for (size_t i = 0; i < SWARD_COUNT(way); i++)
        pick(r, way[i]);
    drop(r, "mine/fill.pgm");
    CHECK(d->splines.items[0].style == 0 && d->splines.items[1].style == 1);
    assert_string_equal(d->styles.items[1].theme, "pixel");
    assert_string_equal(d->styles.items[1].images[SWARD_GRASS], "art/moss.pgm");
    assert_string_equal(d->styles.items[1].images[SWARD_ROCK], "mine/fill.pgm");
    pick(r, "Undo");
    CHECK(!d->styles.items[1].images[SWARD_ROCK]);
    static const char *const back[] = {"Back", "Back", "default"};
    for (size_t i = 0; i < SWARD_COUNT(back); i++)
        pick(r, back[i]);
    CHECK(d->splines.items[1].style == 0 && !workbench_problem(&r->bench, 0));
    finish(r);
}

TEST(a_dropped_folder_is_the_theme_and_the_look_is_saved_as_another) {
    const sward_document *d;
    rig *r = start_level(&d);
    drop(r, "mine");
    CHECK(file_is_same(settings_text(&r->workspace.settings, &SET_THEME), "mine"));
    drop(r, "art");
    CHECK_HAS(r->viewer.message.text, "not a theme");
    CHECK(file_is_same(settings_text(&r->workspace.settings, &SET_THEME), "mine"));
    pick(r, "Art");
    pick(r, "Save theme");
    CHECK(file_exists("a.theme/theme.txt") && file_exists("a.theme/fill.pgm"));
    finish(r);
}

TEST(a_decoration_is_planted_on_the_ground_and_not_in_the_air) {
    const sward_document *d;
    rig *r = start_level(&d);
    pick(r, "Plant");
    pick(r, "bush");
    click(r, 300, 20);
    CHECK(d->placements.count == 0);
    click(r, 150, 92);
    pick(r, "Flip");
    CHECK(d->placements.count == 1 && d->placements.items->is_flipped);
    CHECK_NEAR(sward_distance(d->placements.items->at, (sward_point){150, 100}), 0, 1);
    pick(r, "Delete");
    CHECK(d->placements.count == 0);
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_shape_is_given_a_new_style_with_a_theme_and_an_image),
        IN_SCRATCH(a_dropped_folder_is_the_theme_and_the_look_is_saved_as_another),
        IN_SCRATCH(a_decoration_is_planted_on_the_ground_and_not_in_the_air)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
