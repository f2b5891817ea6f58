/* sward/art.h and sward/reader.h, on images and files in memory. */
#include <stdio.h>

#include "lib/level/art.h"
#include "support.h"

/* Images */

static sward_image plain(int32_t width, int32_t height) {
    static uint8_t white[64 * 64 * 4];
    memset(white, UINT8_MAX, sizeof white);
    return (sward_image){white, width, height};
}

static const sward_art_style *style_of(const sward_art *art, uint32_t index) {
    size_t count = 0;
    const sward_art_style *styles = sward_art_styles(art, &count);
    CHECK(index < count);
    return &styles[index];
}

static const sward_art_image *image_of(const sward_art *art, uint32_t style, size_t part) {
    size_t count = 0;
    const sward_art_image *images = sward_art_images(art, &count);
    CHECK(part < style_of(art, style)->part_count);
    CHECK(style_of(art, style)->parts[part].image < count);
    return &images[style_of(art, style)->parts[part].image];
}

/* A digit for each part's role. */
static void check_roles(const sward_art *art, uint32_t style, const char *wanted) {
    char roles[64] = "";
    for (size_t i = 0; i < style_of(art, style)->part_count; i++)
        roles[i] = (char)('0' + style_of(art, style)->parts[i].role);
    assert_string_equal(roles, wanted);
}

TEST(a_fill_and_a_grass_are_enough) {
    const sward_art_theme theme = {.fill = plain(60, 30), .grass.image = plain(64, 40)};
    sward_art *art = sward_art_create(&theme, 1, NULL, NULL);
    CHECK(art);
    size_t count = 0;
    CHECK(sward_art_images(art, &count) && count == 2);
    check_roles(art, 0, "034");
    assert_string_equal(style_of(art, 0)->name, "default");
    CHECK(style_of(art, 0)->width == 16 && style_of(art, 0)->tile == 60 * 16 / 40.0);
    const sward_art_image *fill = image_of(art, 0, 0);
    const sward_art_image *grass = image_of(art, 0, 1);
    CHECK(fill->image.pixels != theme.fill.pixels && fill->image.width == 60 &&
          !fill->is_pixel_art);
    CHECK(fill->wrap.repeats_v && grass->wrap.repeats_u && !grass->wrap.repeats_v);
    CHECK(image_of(art, 0, 2) == grass);
    const sward_style_params *params = sward_art_params(art, 0);
    CHECK(params->materials[0].slopes[0] == 0 && params->materials[0].slopes[1] == 180);
    CHECK(params->corners == SWARD_ROUND_CORNERS && !sward_art_params(art, 1));
    CHECK(!sward_art_part_image(art, 0, 3) && !sward_art_part_image(art, 1, 0));
    (void)sward_art_backdrops(art, &count);
    CHECK(count == 0);
    sward_art_destroy(art);
    sward_art_destroy(NULL);
}

static sward_art *create_all(const sward_art_options *options, sward_error *error) {
    const sward_image variant = plain(50, 40);
    const sward_art_strip moss = {plain(30, 20), .slopes = {40, 130}, .layer = 1, .outset = -1};
    const sward_art_decoration decorations[] = {
        {"vine", plain(8, 20), .pose = SWARD_HANGS, .spacing = -1},
        {"tree", plain(20, 60), &variant, 1, .is_in_front = true, .spacing = 3, .scale = 2}};
    const sward_art_theme themes[] = {
        {NULL, plain(64, 64),
         .grass = {plain(64, 40), &variant, 1, .cap = plain(10, 40), .sway = 1},
         .rock.image = plain(64, 20), .strips = &moss, .strip_count = 1, .decorations = decorations,
         .decoration_count = 2},
        {"blocks", plain(32, 32), .grass.image = plain(32, 8), .width = 4}};
    return sward_art_create(themes, 2, options, error);
}

TEST(themes_in_memory_become_styles) {
    sward_art_options options = sward_art_defaults();
    options.width = 20;
    options.density = 2;
    options.outset = 0.25;
    sward_art *art = create_all(&options, NULL);
    CHECK(art);
    check_roles(art, 0, "0623344536");
    CHECK(style_of(art, 0)->parts[3].sway == 1 && style_of(art, 0)->parts[2].sway == 0);
    const sward_style_params *p = sward_art_params(art, 0);
    CHECK(p->materials[0].width == 10 && p->materials[0].outset == 0.25);
    CHECK(p->materials[3].layer == 1 && p->materials[3].outset == 0);
    CHECK(p->materials[3].slopes[0] == 40 && p->materials[1].caps[SWARD_HEAD].is_mirrored);
    assert_int_equal(p->sprite_count, 3);
    assert_string_equal(p->sprites[1].name, "tree-2");
    CHECK(p->sprites[0].spacing == 20 * 3 / 2.0 && p->sprites[0].size.y == 60);
    CHECK(p->sprites[2].spacing == 0 && p->sprites[2].slopes[0] == 150);
    uint32_t style = 0;
    CHECK(!sward_art_find_style(art, "block", &style));
    CHECK(sward_art_find_style(art, "blocks", &style) && style == 1);
    CHECK(style_of(art, 1)->width == 4 && style_of(art, 1)->tile == 16);
    CHECK(image_of(art, 1, 0)->is_pixel_art && !image_of(art, 0, 0)->is_pixel_art);
    CHECK(sward_art_params(art, 1)->corners == SWARD_MITRE_CORNERS);
    sward_art_destroy(art);

    options.filter = SWARD_ART_TRILINEAR;
    options.corners = SWARD_ART_SQUARE;
    options.tile = 99;
    art = create_all(&options, NULL);
    CHECK(art && !image_of(art, 1, 0)->is_pixel_art && style_of(art, 1)->tile == 99);
    CHECK(sward_art_params(art, 1)->corners == SWARD_SQUARE_CORNERS);
    sward_art_destroy(art);
}

static void check_refused(sward_art_theme theme, const sward_art_options *options,
                          const char *cause) {
    sward_error error;
    theme.fill = theme.fill.width ? theme.fill : plain(4, 4);
    CHECK(!sward_art_create(&theme, 1, options, NULL));
    CHECK(!sward_art_create(&theme, 1, options, &error));
    CHECK_HAS(error.cause, cause);
}

#define REFUSED(cause, ...) check_refused((sward_art_theme){__VA_ARGS__}, NULL, cause)
#define DECORATED(cause, ...) \
    REFUSED(cause, .decorations = &(sward_art_decoration){__VA_ARGS__}, .decoration_count = 1)

TEST(bad_descriptions_are_refused) {
    const sward_image image = plain(4, 4);
    REFUSED("theme 0: fill: the image has no pixels", .fill.width = 4);
    REFUSED("rock: ", .rock.image = plain(4, -1));
    REFUSED("grass: ", .grass = {image, .inner = {NULL, 1, 1}});
    REFUSED("variants", .grass = {image, NULL, 1});
    REFUSED("variants", .grass = {image, &image, 8});
    REFUSED("not 'NaN'", .grass = {image, .sway = NAN});
    REFUSED("scale", .grass = {image, .scale = -1});
    REFUSED("facing", .grass = {image, .facing = INT32_MAX});
    REFUSED("layer", .grass = {image, .layer = UINT32_MAX});
    REFUSED("gentler", .grass = {image, .slopes = {50, 40}});
    REFUSED("needs its slopes", .strips = &(sward_art_strip){.image = image}, .strip_count = 1);
    REFUSED("at most 28", .strips = &(sward_art_strip){.image = image}, .strip_count = SIZE_MAX);
    REFUSED("no array", .decoration_count = 1);
    REFUSED("border.width", .width = INFINITY);
    REFUSED("under 64", .name = "0123456789012345678901234567890123456789012345678901234567890123");
    DECORATED("needs a name", .image = image);
    DECORATED("pose", "a", image, .pose = (sward_pose)3);
    DECORATED("a: sink", "a", image, .sink = 0.6);
    sward_art_options options = sward_art_defaults();
    options.outset = NAN;
    check_refused((sward_art_theme){0}, &options, "border.outset");
    check_refused((sward_art_theme){0}, &(sward_art_options){0}, "border.width");

    sward_error error;
    const sward_art_theme twins[] = {{"a", .fill = image}, {"a", .fill = image}};
    CHECK(!sward_art_create(twins, 2, NULL, &error));
    CHECK_HAS(error.cause, "theme 1: another has the name 'a'");
    CHECK(!sward_art_create(twins, 0, NULL, NULL) && !sward_art_create(twins, 65, NULL, NULL));
    CHECK(!sward_art_create(NULL, 1, NULL, NULL));
}

/* Files */

#define PICTURE "P2 2 1 9 1 2\n"
#define LEVEL(more)                                 \
    "{\"format\": \"sward\", \"version\": 2, " more \
    "\"shapes\": [{\"rings\": [[[0, 0], [1600, 0], [1600, 400], [0, 400]]]}]}"

typedef struct disk {
    const char *text; /* of mine/theme.txt */
    char notices[1024];
} disk;

static const char *const files[][2] = {{"stock/soil.png", PICTURE},
                                       {"stock/themes/meadow/grass.pgm", PICTURE},
                                       {"stock/themes/meadow/decor-bush.pgm", PICTURE},
                                       {"mine/theme.txt", NULL},
                                       {"mine/Top.pgm", "P2 3 1 9 1 2 3\n"},
                                       {"mine/.grass.pgm", "hidden"},
                                       {"mine/bg-1.pgm", PICTURE},
                                       {"mine/bg-2.pgm", "P2 4 1 9 1 2 3 4\n"},
                                       {"levels/own.pgm", PICTURE},
                                       {"levels/bad.png", "no picture"}};

/* A byte at a time. */
static bool read_file(void *user, const char *file, sward_reply *reply) {
    for (size_t i = 0; i < SWARD_COUNT(files); i++) {
        if (strcmp(files[i][0], file) != 0)
            continue;
        for (const char *at = files[i][1] ? files[i][1] : ((disk *)user)->text; *at; at++)
            (void)sward_reply_bytes(reply, at, 1);
        return true;
    }
    return false;
}

static bool list_folder(void *user, const char *folder, sward_reply *reply) {
    bool is_found = false;
    (void)user;
    for (size_t i = 0; i < SWARD_COUNT(files); i++) {
        if (strcmp(sward_path_folder(files[i][0]).text, folder) != 0)
            continue;
        is_found = true;
        (void)sward_reply_name(reply, sward_path_name(files[i][0]));
    }
    return is_found;
}

static void keep_notice(void *user, const char *text) {
    disk *d = user;
    const size_t used = strlen(d->notices);
    snprintf(d->notices + used, sizeof d->notices - used, "%s\n", text);
}

static sward_art_options options_of(disk *d) {
    sward_art_options options = sward_art_defaults();
    options.reader = (sward_reader){read_file, list_folder, d};
    options.notice = keep_notice;
    options.user = d;
    return options;
}

static sward_art *read_level(const char *text, const sward_art_options *options,
                             sward_error *error) {
    return sward_art_read_level(text, strlen(text), "levels", "stock", options, error);
}

TEST(a_theme_is_read_through_the_reader) {
    disk d = {"filter = trilinear\nborder.width = 5\nrock = ../levels/own.pgm\nbg-2.drift = 0.5\n"
              "u_sky_top = #ff0000\nu_fog = 1, 2\nu_odd = what\nweed.slopes = 1, 2\n",
              ""};
    sward_art_options options = options_of(&d);
    sward_art *art = sward_art_read_theme("./mine/", "stock", &options, NULL);
    CHECK(art && style_of(art, 0)->width == 5 && style_of(art, 0)->tile == 30);
    check_roles(art, 0, "0234");
    CHECK(image_of(art, 0, 2)->image.width == 3 && !image_of(art, 0, 2)->is_pixel_art);
    CHECK_HAS(d.notices, "theme.txt:7: passing over 'u_odd'");
    CHECK_HAS(d.notices, "there is no image for 'weed'");
    size_t count = 0;
    const sward_art_backdrop *layers = sward_art_backdrops(art, &count);
    CHECK(count == 2 && layers[1].drift == 0.5F && layers[1].width == 4);
    CHECK(sward_art_images(art, &count)[layers[1].image].image.width == 4 && count == 5);
    float value[4];
    CHECK(sward_art_uniform(art, "u_sky_top", value) == 3 && value[0] == 1 && value[1] == 0);
    CHECK(sward_art_uniform(art, "u_fog", value) == 2 && value[1] == 2 && value[2] == 0);
    CHECK(sward_art_uniform(art, "u_sun_glow", value) == 1 && value[0] == 1);
    CHECK(sward_art_uniform(art, "u_odd", value) == 0 && value[0] == 0);
    sward_art_destroy(art);

    options.width = 7;
    options.skips_backdrop = true;
    art = sward_art_read_theme("mine", "stock", &options, NULL);
    CHECK(art && style_of(art, 0)->width == 7 && sward_art_backdrops(art, &count) && count == 0);
    sward_art_destroy(art);
}

TEST(a_level_gives_its_sizes_and_styles) {
    disk d = {"", ""};
    sward_art_options options = options_of(&d);
    sward_art *art = read_level("[[[0, 0], [1600, 0], [1600, 400], [0, 400]]]", &options, NULL);
    CHECK(art && style_of(art, 0)->width == 800 / 16.0 && style_of(art, 0)->tile == 300);
    sward_art_destroy(art);

    static const char level[] =
        LEVEL("\"settings\": {\"border.width\": 9, \"fill.tile\": 11, \"u_sway\": 7, "
              "\"backdrop\": \"own.pgm\"}, \"styles\": [{\"name\": \"a\", \"rock\": \"own.pgm\"},"
              "{\"name\": \"b\", \"roots\": \"own.pgm\", \"rock\": \"gone.png\"}],");
    art = read_level(level, &options, NULL);
    CHECK(art && style_of(art, 1)->width == 9 && style_of(art, 0)->tile == 11);
    check_roles(art, 1, "062346");
    check_roles(art, 2, "");
    CHECK_HAS(d.notices, "the unused style 'b' has no art: levels/gone.png");
    CHECK_HAS(d.notices, "passing over a value: u_sway");
    CHECK(sward_art_params(art, 0)->sprites[0].spacing > 0); /* unused art does not stop them */
    size_t count = 0;
    CHECK(sward_art_backdrops(art, &count) && count == 1);
    sward_art_destroy(art);

    options.theme = "mine";
    art = read_level(level, &options, NULL);
    CHECK(art && style_of(art, 0)->width == 9 && style_of(art, 0)->tile == 300);
    CHECK(image_of(art, 0, 1)->image.width == 3 && image_of(art, 0, 1)->is_pixel_art);
    sward_art_destroy(art);
}

static bool read_too_much(void *user, const char *file, sward_reply *reply) {
    (void)user;
    CHECK(!sward_reply_bytes(reply, file, SIZE_MAX) && !sward_reply_bytes(reply, file, 1));
    return true;
}

TEST(bad_files_are_refused_by_name) {
    static const char *const themes[][2] = {
        {"\n\nwhat", "mine/theme.txt:3: expected NAME = VALUE"},
        {"version = 2", "mine/theme.txt:1: this is version 2"},
        {"border.outset = 2", "border.outset takes a number from 0 to 1"},
        {"filter = out of memory", "mine/theme.txt:1: filter takes one of"},
        {"u_sky_top = blue", "takes a colour"},
        {"grass.colour = 2", "'grass' has only slopes"},
        {"rock = gone.png", "mine/gone.png: it cannot be read"},
        {"rock = ../levels/bad.png", "levels/bad.png: "}};
    static const char *const levels[][2] = {
        {"{", "ends early"},
        {LEVEL("\"settings\": {\"theme\": \"gone\"},"), "levels/gone: there is no such folder"},
        {LEVEL("\"settings\": {\"theme\": \"snow\"},"), "stock/themes/snow: there is no such"},
        {LEVEL("\"settings\": {\"theme\": \".\"},"), "this is not a theme"},
        {LEVEL("\"settings\": {\"backdrop\": \"bad.png\"},"), "levels/bad.png"},
        {LEVEL("\"settings\": {\"theme.seed\": 0.5},"), "theme.seed takes a whole number"},
        {LEVEL("\"styles\": [{\"name\": \"default\", \"fill\": \"/x.png\"}],"),
         "/x.png: it cannot"}};
    disk d = {"", ""};
    sward_art_options options = options_of(&d);
    sward_error error;
    for (size_t i = 0; i < SWARD_COUNT(themes); i++) {
        d.text = themes[i][0];
        CHECK(!sward_art_read_theme("mine", "stock", &options, &error));
        CHECK_HAS(error.cause, themes[i][1]);
    }
    for (size_t i = 0; i < SWARD_COUNT(levels); i++) {
        CHECK(!read_level(levels[i][0], &options, NULL));
        CHECK(!read_level(levels[i][0], &options, &error));
        CHECK_HAS(error.cause, levels[i][1]);
    }
    d.text = "";
    CHECK(!sward_art_read_theme("mine", NULL, &options, &error));
    CHECK_HAS(error.cause, "the stock soil.png needs the folder of sward's assets");
    CHECK(!sward_art_read_theme("snow", NULL, &options, &error));
    CHECK_HAS(error.cause, "the snow theme needs the folder");
    CHECK(!sward_art_read_theme("mine", "stock", NULL, &error));
    CHECK_HAS(error.cause, "mine: there is no such folder");
    options.reader.read = read_too_much;
    CHECK(!sward_art_read_theme("mine", "stock", &options, &error));
    CHECK_HAS(error.cause, "mine/theme.txt: it is over 1024 MB");
}

TEST(names_reach_the_reader_tidied) {
    static const char *const names[][2] = {
        {"a/b/../../c", "c"}, {"./a//b/", "a/b"}, {"../../a/../b", "../../b"},
        {"/a/../b", "/b"},    {"a/..", "."},      {"", "."}};
    for (size_t i = 0; i < SWARD_COUNT(names); i++)
        assert_string_equal(sward_path_tidy(names[i][0]).text, names[i][1]);
}

/* Memory */

static bool discard(sward_art *art) {
    sward_art_destroy(art);
    return art != NULL;
}

static bool create(sward_error *error) {
    return discard(create_all(NULL, error));
}

/* What does succeed has passed nothing over for want of memory. */
static bool read_all(sward_error *error) {
    disk d = {"u_fog = 1\nrock = ../levels/own.pgm", ""};
    const sward_art_options options = options_of(&d);
    sward_art *art =
        read_level(LEVEL("\"settings\": {\"u_sway\": 1, \"backdrop\": \"../mine\"}, \"styles\": "
                         "[{\"name\": \"a\", \"theme\": \"../mine\", \"fill\": \"own.pgm\"}],"),
                   &options, error);
    CHECK(!d.notices[0] && (!art || image_of(art, 1, 0)->is_pixel_art));
    return discard(art);
}

static bool read_theme(sward_error *error) {
    disk d = {"", ""};
    const sward_art_options options = options_of(&d);
    return discard(sward_art_read_theme("mine", "stock", &options, error));
}

TEST(any_allocation_may_fail) {
    fail_each_allocation(create);
    fail_each_allocation(read_theme);
    fail_each_allocation(read_all);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_fill_and_a_grass_are_enough),
        cmocka_unit_test(themes_in_memory_become_styles),
        cmocka_unit_test(bad_descriptions_are_refused),
        cmocka_unit_test(a_theme_is_read_through_the_reader),
        cmocka_unit_test(a_level_gives_its_sizes_and_styles),
        cmocka_unit_test(bad_files_are_refused_by_name),
        cmocka_unit_test(names_reach_the_reader_tidied),
        cmocka_unit_test(any_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
