/* The art that the library reads for a level is the art that the program shows for it. */
#include "lib/formats/image/image_file.h"
#include "rig.h"
#include "scenes/terrain/document.h"
#include "scenes/terrain/layout.h"
#include "scenes/terrain/view.h"

#define SHAPES                                                  \
    "{\"rings\": [[[0, 0], [900, 40], [900, 130], [0, 200]]]}," \
    "{\"path\": [[100, -300], {\"at\": [500, -260], \"in\": [-80, 0]}]}"

static bool read_file(void *user, const char *file, sward_reply *reply) {
    sward_buffer content = {0};
    problem why;
    (void)user;
    const bool is_read =
        file_read(file, &content, &why) && sward_reply_bytes(reply, content.items, content.count);
    sward_buffer_destroy(&content);
    return is_read;
}

/* Backwards, since the order must not matter. */
static bool list_folder(void *user, const char *folder, sward_reply *reply) {
    path_list names = {0};
    problem why;
    (void)user;
    const bool is_listed = folder_list(folder, &names, &why);
    for (size_t i = names.count; i-- > 0;)
        CHECK(sward_reply_name(reply, names.items[i].text));
    sward_free(names.items);
    return is_listed;
}

static void check_same_image(const sward_art_image *a, const sward_art_image *b) {
    CHECK(a->image.width == b->image.width && a->image.height == b->image.height);
    CHECK(!memcmp(a->image.pixels, b->image.pixels, sward_image_bytes(&a->image)));
    CHECK(!memcmp(&a->wrap, &b->wrap, sizeof a->wrap) && a->is_pixel_art == b->is_pixel_art);
}

static void check_same_styles(const sward_art *shown, const sward_art *read) {
    size_t counts[2];
    const sward_art_style *wanted = sward_art_styles(shown, &counts[0]);
    const sward_art_style *got = sward_art_styles(read, &counts[1]);
    assert_int_equal(counts[0], counts[1]);
    CHECK(wanted[0].part_count > 1);
    for (uint32_t i = 0; i < counts[0]; i++) {
        assert_string_equal(wanted[i].name, got[i].name);
        if (!wanted[i].part_count) /* the program reads only those that are in use */
            continue;
        assert_int_equal(wanted[i].part_count, got[i].part_count);
        CHECK_NEAR(got[i].width, wanted[i].width, 0);
        CHECK_NEAR(got[i].tile, wanted[i].tile, 0);
        CHECK(sward_style_params_key(sward_art_params(shown, i)) ==
              sward_style_params_key(sward_art_params(read, i)));
        for (uint32_t k = 0; k < got[i].part_count; k++) {
            CHECK(wanted[i].parts[k].role == got[i].parts[k].role);
            CHECK(wanted[i].parts[k].sway == got[i].parts[k].sway);
            check_same_image(sward_art_part_image(shown, i, k), sward_art_part_image(read, i, k));
        }
    }
}

static void check_same_backdrop(const backdrop *shown, const sward_art *read) {
    size_t count = 0;
    const sward_art_backdrop *got = sward_art_backdrops(read, &count);
    assert_int_equal(count, shown->count);
    for (size_t i = 0; i < count; i++) {
        const backdrop_layer *wanted = &shown->layers[i];
        CHECK(got[i].top == wanted->top && got[i].height == wanted->height &&
              got[i].width == wanted->width && got[i].parallax == wanted->parallax &&
              got[i].drift == wanted->drift);
    }
}

static void check_same_uniforms(const settings *all, const sward_art *read) {
    size_t checked = 0;
    for (const setting *s = all->items; s < SWARD_END(*all); s++) {
        float value[4];
        if (s->definition || !theme_may_preset(s, all))
            continue;
        checked++;
        assert_int_equal(sward_art_uniform(read, s->name, value), s->count);
        for (int32_t i = 0; i < s->count; i++)
            CHECK_NEAR(value[i], (float)setting_now(s)->n[i], 0);
        const sward_value_type *type = sward_art_uniform_type(s->name);
        CHECK(type && (int)type->kind == (int)s->kind && type->min == s->min &&
              type->max == s->max);
    }
    CHECK(checked >= 7);
}

/* `theme` is given to both, in place of the level's; it may be null. */
static void check_level(rig *r, const char *file, const char *theme) {
    const scene *s = workbench_scene(&r->bench);
    const level *l = (const level *)s->document;
    CHECK(!workbench_problem(&r->bench, 0));
    sward_art_options choices = sward_art_defaults();
    choices.reader = (sward_reader){read_file, list_folder, NULL};
    choices.theme = theme;
    sward_buffer content;
    problem why;
    sward_error error;
    CHECK(file_read(file, &content, &why));
    sward_art *read = sward_art_read_level(content.items, content.count, path_folder(file).text,
                                           r->workspace.assets.text, &choices, &error);
    if (!read)
        fail_msg("%s", error.cause);
    sward_art *shown = layout_art(l->images, &r->workspace.settings, &l->content);
    CHECK(shown && read);
    check_same_styles(shown, read);
    check_same_backdrop(&((const terrain_view *)s->view)->backdrop, read);
    check_same_uniforms(&r->workspace.settings, read);
    sward_art_destroy(shown);
    sward_art_destroy(read);
    sward_buffer_destroy(&content);
}

TEST(each_stock_theme_is_fitted_alike) {
    put_file("a.sward", "{\"format\": \"sward\", \"version\": 1, \"settings\": "
                        "{\"fill.tile\": 77, \"path.skirt\": 20}, \"shapes\": [" SHAPES "]}");
    rig *r = start("a.sward");
    for (int32_t i = 0; i < setting_choice_count(&SET_THEME); i++) {
        const setting_text theme = setting_choice(&SET_THEME, i);
        problem line;
        problem_set(&line, "set theme %s", theme.text);
        obey(r, line.text);
        settle(r);
        check_level(r, "a.sward", theme.text);
    }
    finish(r);
}

/* Clear along its top, and at its right-hand end. */
static void put_png(const char *file, int32_t width, int32_t height) {
    sward_image image;
    sward_buffer png = {0};
    problem why;
    CHECK(sward_image_create(width, height, &image, NULL));
    for (int32_t y = height / 4; y < height; y++)
        for (int32_t x = 0; x < width - 2; x++)
            memcpy(sward_image_at(&image, x, y), (uint8_t[4]){(uint8_t)width, (uint8_t)y, 9, 255},
                   4);
    CHECK(sward_png_write(&image, &png, NULL) && folder_create(path_folder(file).text, &why) &&
          file_write(file, &png, &why));
    sward_buffer_destroy(&png);
    sward_image_destroy(&image);
}

TEST(styles_own_images_and_stored_settings_are_laid_alike) {
    static const char *const files[] = {"Dirt", "top",   "top 2",      "cap",       "wall",
                                        "moss", "outer", "decor-tree", "hang-vine", "../sky/far"};
    for (size_t i = 0; i < SWARD_COUNT(files); i++) {
        problem name;
        problem_set(&name, "game/art/%s.png", files[i]);
        put_png(name.text, 20 + (int32_t)i, 16);
    }
    put_file("game/art/theme.txt", "moss.slopes = 30, 70\nmoss.layer = 2\nborder.outset = 0.25\n"
                                   "u_sky_top = #102030\nu_sky_low = #405060\ngrass.sway = 2\n");
    put_png("game/levels/lawn.png", 90, 40);
    put_png("game/levels/end.png", 30, 40);
    put_file("game/levels/a.sward",
             "{\"format\": \"sward\", \"version\": 2, \"settings\": {\"theme\": \"../art\", "
             "\"backdrop\": \"../sky\", \"theme.seed\": 5, \"border.rock_from\": 40, "
             "\"u_sky_low\": \"#ffeedd\", \"u_sway\": 0.5}, \"styles\": ["
             "{\"name\": \"lawn\", \"grass\": \"lawn.png\", \"cap\": \"end.png\", "
             "\"border.repeat\": 50},"
             "{\"name\": \"unused\", \"fill\": \"gone.png\"},"
             "{\"name\": \"blocks\", \"theme\": \"pixel\", \"border.width\": 8}], "
             "\"shapes\": [" SHAPES ","
             "{\"style\": \"lawn\", \"rings\": [[[0, 300], [300, 300], [0, 400]]]},"
             "{\"style\": \"stone\", \"rings\": [[[0, 500], [300, 500], [0, 600]]]},"
             "{\"style\": \"blocks\", \"rings\": [[[0, 700], [300, 700], [0, 800]]]}]}");
    rig *r = start("game/levels/a.sward");
    settle(r);
    check_level(r, "game/levels/a.sward", NULL);
    finish(r);
}

TEST(a_tiled_map_is_fitted_to_the_tiles_beside_it) {
    put_file("maps/a.tmx",
             "<map width='3' height='1' tilewidth='40' tileheight='40' "
             "orientation='orthogonal'><tileset firstgid='1' source='../a.tsx'/>"
             "<layer width='3' height='1'><data encoding='csv'>1,1,1</data></layer></map>");
    put_file("a.tsx", "<tileset tilewidth='40' tileheight='40'><tile id='0'><objectgroup>"
                      "<object width='40' height='9'/></objectgroup></tile></tileset>");
    rig *r = start("maps/a.tmx");
    settle(r);
    check_level(r, "maps/a.tmx", NULL);
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(each_stock_theme_is_fitted_alike),
        IN_SCRATCH(styles_own_images_and_stored_settings_are_laid_alike),
        IN_SCRATCH(a_tiled_map_is_fitted_to_the_tiles_beside_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
