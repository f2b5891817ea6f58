/* Splines from SVG, Tiled and .sward. In the JSON here, ' stands for a double quote. */
#include <stdio.h>

#include "lib/formats/level/level.h"
#include "lib/formats/level/sward_file.h"
#include "support.h"
#include "sward/fill.h"

#define SVG(body) "<svg viewBox='0 0 200 100' fill='none' stroke='red'>" body "</svg>"
#define OBJECTS(body) "<map><objectgroup>" body "</objectgroup></map>"
#define LAYER(attributes, width) \
    "<objectgroup " attributes "><object height='1' width='" width "'/></objectgroup>"
#define SWARD(members) "{'format':'sward','version':1,\n" members "}"

static const char nested_tmx[] =
    "<map><group name='Cave' offsetx='100'><objectgroup name='a' offsetx='10' offsety='5'>"
    "<object x='1' y='2' width='30' height='20' rotation='90'/>"
    "<object><polyline points='0,0 9,0 9,9'/></object></objectgroup></group><layer "
    "name='b'/></map>";
static const char nested_tmj[] =
    "{'layers':[{'type':'group','name':'Cave','offsetx':100,'layers':[{'type':'objectgroup',"
    "'name':'a','offsetx':10,'offsety':5,'objects':[{'x':1,'y':2,'width':30,'height':20,"
    "'rotation':90},{'polyline':[{'x':0,'y':0},{'x':9,'y':0},{'x':9,'y':9}]}]}]},"
    "{'type':'tilelayer','name':'b'}]}";
static const char strokes[] = SVG("<g id='a'><path d='M0 0h10v10zM20 0h9'/><line x2='5'/></g>"
                                  "<rect x='1' y='1' width='198' height='98'/>");
static const char clipped[] =
    "<svg><clipPath id='c'><circle r='9'/></clipPath><mask id='m'><rect width='7' height='9' "
    "fill='red'/><rect width='1' height='1'/></mask><g clip-path='url(#c)' mask='url(#m)'>"
    "<circle r='8'/><line x1='2' x2='3' y2='5' stroke='red'/><circle cx='50' r='1'/></g></svg>";
static const char painted[] = "<svg><style>g>[r]{fill:#fff}</style><rect width='40' height='40' "
                              "stroke='red' stroke-width='20'/>"
                              "<g><circle r='9'/><circle cx='-15' r='9'/></g></svg>";
static const char styled[] =
    SWARD("'shapes':[{'style':'stone','path':[[0.1,1e-300],[0.30000000000000004,1e15]]}],"
          "'settings':{'a':[1,2.5],'b':'1.50'},"
          "'styles':[{'name':'sn\\u00f6\\ud83d\\ude00','grass':'a\\\\b\\n.png'}]");

static const char *quoted(const char *text) {
    static char copy[4096];
    snprintf(copy, sizeof copy, "%s", text);
    for (char *at = strchr(copy, '\''); at; at = strchr(at, '\''))
        *at = '"';
    return copy;
}

static const char *sample(void) {
    static char text[4096];
    FILE *file = fopen("tests/data/version-1.sward", "rb");
    CHECK(file && fread(text, 1, sizeof text - 1, file) && !fclose(file));
    return text;
}

static sward_document document_of(const char *text) {
    sward_document document;
    CHECK(sward_document_read(quoted(text), strlen(text), &(sward_level_options){0}, &document,
                              NULL));
    return document;
}

static void check_ground(const char *text, const char *layer, double area, size_t paths) {
    const sward_level_options options = {.layers = &layer, .layer_count = layer != NULL};
    sward_level level;
    sward_fill fill;
    CHECK(sward_level_read(quoted(text), strlen(text), &options, &level, NULL));
    CHECK(sward_fill_build(level.shapes, level.shape_count, &fill, NULL));
    double found = 0;
    for (size_t ring = 0; ring < fill.outline.ring_count; ring++)
        found += sward_ring_area(&fill.outline, ring);
    CHECK_NEAR(found, area, area / 500); /* chords cut a little off every curve */
    assert_int_equal(level.paths.ring_count, paths);
    sward_fill_destroy(&fill);
    sward_level_destroy(&level);
}

static void check_refused(const char *text, const char *layer, const char *place,
                          const char *cause) {
    const sward_level_options options = {.layers = &layer, .layer_count = layer != NULL};
    sward_document document;
    sward_error error;
    CHECK(!sward_document_read(quoted(text), strlen(text), &options, &document, &error));
    CHECK(!document.styles.items);
    CHECK_HAS(error.cause, cause);
    assert_string_equal(error.place, place);
}

TEST(svg_keeps_nodes_and_handles) {
    sward_document d = document_of(SVG("<circle r='9'/><rect width='9' height='9'/>"));
    CHECK(d.splines.items[0].nodes.count == 4 && d.splines.items[0].nodes.items[0].is_smooth);
    CHECK(d.splines.items[1].nodes.count == 4 && !d.splines.items[1].nodes.items[0].is_smooth);
    sward_document_destroy(&d);
    check_ground(SVG("<path d='M0 0c30 0 0 30 0 0'/>"), NULL, 0.15 * 30 * 30, 0);
}

TEST(strokes_are_ground_or_paths) {
    check_ground(strokes, NULL, 50, 2);
    check_ground(strokes, "a", 50, 2);
    check_refused(strokes, "*", "1:1", "no visible filled shape");
    check_refused(SVG("<circle r='9' stroke-opacity='0'/>"), NULL, "1:1", "no ground");
}

TEST(tiled_offsets_nest_in_both_forms) {
    for (int32_t form = 0; form < 2; form++) {
        sward_document d = document_of(form ? nested_tmj : nested_tmx);
        CHECK(sward_same(d.splines.items[0].nodes.items[2].at, (sward_point){91, 37}));
        CHECK(d.splines.count == 2 && d.splines.items[1].is_open);
        CHECK(d.layers.count == 3 && d.layers.items[0].is_taken && !d.layers.items[2].is_taken);
        sward_document_destroy(&d);
    }
}

TEST(tiled_shapes_have_their_areas) {
    check_ground(OBJECTS("<object width='40' height='20'><ellipse/></object>"), NULL,
                 200 * SWARD_PI, 0);
    check_ground(OBJECTS("<object width='40' height='20'><capsule/></object>"), NULL,
                 400 + 100 * SWARD_PI, 0);
    check_ground(OBJECTS("<object><polyline points='0,0 8,0 8,8 0,0'/></object>"
                         "<object type='Coin' width='9' height='9'/>"
                         "<object gid='1' width='9' height='9'/>"),
                 NULL, 32, 0);
}

TEST(tiled_layers_are_chosen) {
    const char *map = "<map>" LAYER("name='Rocks'", "2")
        LAYER("name='Enemies'", "3") "<group name='Old' visible='0'>" LAYER("name='Draft'",
                                                                            "4") "</group></map>";
    check_ground(map, NULL, 2, 0);
    check_ground(map, "*", 3, 0);
    check_ground(map, "Old", 4, 0);
    check_refused(map, "x", "", "'Rocks', 'Enemies', 'Old', 'Draft'");
    check_ground("<map>" LAYER("", "9") LAYER("name='Collision' visible='0'", "5") "</map>", NULL,
                 5, 0);
#define COLLIDABLE(properties)                                              \
    "{'layers':[{'type':'objectgroup','objects':[{'width':9,'height':9}]}," \
    "{'type':'objectgroup','objects':[{'width':2,'height':2}],'properties':" properties "}]}"
    check_ground(COLLIDABLE("{'collidable':'true'}"), NULL, 4, 0);
    check_ground(COLLIDABLE("[{'name':'collidable','value':true}]"), NULL, 4, 0);
    check_ground(COLLIDABLE("[{'name':'collidable','value':false}]"), NULL, 81, 0);
}

TEST(bad_files_are_placed) {
    static const char *const cases[][3] = {
        {"<map orientation='hexagonal'/>", "1:1", "hexagonal"},
        {"<map><layer/></map>", "1:1", "there are no tiles"},
        {"<tileset/>", "1:1", "tileset, not a map"},
        {OBJECTS("\n<object x='NaN'/>"), "2:1", "bad 'x'"},
        {OBJECTS("\n<object x='1e15' width='9' height='9'/>"), "2:1", "over 1e15"},
        {"{'layers':[{\n'offsetx':'1'}]}", "2:1", "expected a number"},
        {"{'layers':[{\n'offsetx':1e999}]}", "2:1", "bad 'offsetx'"},
        {"{} x", "1:4", "trailing garbage"},
        {"{'a':'\\u0000'}", "1:6", "cannot hold"},
        {"{'format':'sward',\n'version':3,'new':0}", "2:1", "version 3"},
        {SWARD("'shape':[]"), "2:1", "unknown key 'shape'"},
        {SWARD("'shapes':[{'style':'ice','path':[]}]"), "2:12", "'default', 'stone'"},
        {SWARD("'shapes':[{'path':[[0,0]]}]"), "2:12", "two points"},
        {SWARD("'styles':[{'name':'a','border.outset':2}]"), "2:23", "from 0 to 1"}};
    for (size_t i = 0; i < SWARD_COUNT(cases); i++)
        check_refused(cases[i][0], NULL, cases[i][1], cases[i][2]);
    char deep[300] = "{'a':";
    memset(deep + 5, '[', 250);
    check_refused(deep, NULL, "1:206", "nest over");
}

TEST(version_1_is_read_and_written_back) {
    check_ground(sample(), NULL, 400 * 200 - 100 * 60 + 7500 + 11700, 2);
    check_ground(SWARD("'shapes':[]"), NULL, 0, 0);
    sward_document d = document_of(sample());
    sward_buffer out = {0};
    sward_document_write(&d, &out);
    assert_string_equal(out.items, sample());
    CHECK(d.is_native && d.styles.items[1].measures[SWARD_OUTSET] == 0.25);
    sward_buffer_destroy(&out);
    sward_document_destroy(&d);
}

TEST(names_and_doubles_survive_saving) {
    sward_document first = document_of(styled);
    sward_buffer out = {0};
    sward_document_write(&first, &out);
    sward_document d = document_of(out.items);
    assert_string_equal(d.styles.items[1].name, "sn\xc3\xb6\xf0\x9f\x98\x80");
    assert_string_equal(d.styles.items[1].images[SWARD_GRASS], "a\\b\n.png");
    assert_string_equal(d.look.settings.items[0].value, "1,2.5");
    assert_string_equal(d.look.settings.items[1].value, "1.50");
    const sward_spline *path = &d.splines.items[0];
    CHECK(path->style == 2 && path->nodes.items[0].at.y == 1e-300);
    CHECK(path->nodes.items[1].at.x == 0.30000000000000004);
    sward_buffer_destroy(&out);
    sward_document_destroy(&first);
    sward_document_destroy(&d);
}

static bool give_template(void *user, const char *name, sward_reply *reply) {
    (void)user;
    sward_buffer_text(&reply->content,
                      name[0] == 'x'
                          ? "<template><object name='\xe9' width='2' height='3'/></template>"
                          : quoted("{'object':{'polyline':[{'x':0,'y':0},{'x':1,'y':0}]}}"));
    return true;
}

static bool give_tileset(void *user, const char *name, sward_reply *reply) {
    (void)user;
    sward_buffer_text(
        &reply->content,
        name[0] == 'i' ? "P3 2 1 1 1 0 1 0 0 0"
                       : "<tileset tilewidth='2' tileheight='1'><image source='i' trans='ff00ff'/>"
                         "<tile id='1'><objectgroup><object width='1' "
                         "height='1'/></objectgroup></tile></tileset>");
    return true;
}

static bool read_with_tiles(sward_error *error) {
    static const char map[] =
        "<map tilewidth='2' tileheight='1'><tileset firstgid='2' source='t'/>"
        "<layer width='3' height='1'><data encoding='csv'>1,2,3</data></layer>"
        "<layer width='1' height='1'><data encoding='base64' "
        "compression='zlib'>eJxjZGBgAAAACAAC</data></layer>"
        "<objectgroup><object type='solid' gid='2'/></objectgroup></map>";
    const sward_level_options options = sward_level_defaults();
    sward_document d;
    const bool read = sward_document_read_hosted(
        map, strlen(map), &options, (sward_level_host){.reader.read = give_tileset}, &d, error);
    CHECK(d.splines.count == (read ? 2 : 0));
    sward_document_destroy(&d);
    return read;
}

static bool read_with_templates(sward_error *error) {
    static const char map[] = "<map><objectgroup name='\xe9'><object template='x'/>"
                              "<object template='j'/><object template='x'/></objectgroup></map>";
    sward_document d;
    const bool read =
        sward_document_read_hosted(map, sizeof map - 1, &(sward_level_options){0},
                                   (sward_level_host){.reader.read = give_template}, &d, error);
    CHECK(!read || d.splines.count == 3);
    sward_document_destroy(&d);
    return read;
}

static bool read_packed(sward_error *error) {
    /* One stored block of "[[[0,0],[1,0],[1,1]]]", and its checksum and size. */
    static const char file[] = "\x1f\x8b\x08\0\0\0\0\0\0\x03\x01\x15\0\xea\xff"
                               "[[[0,0],[1,0],[1,1]]]\x73\x72\xdb\x6b\x15\0\0\0";
    sward_level level;
    const bool read = sward_level_read(file, sizeof file - 1, NULL, &level, error);
    sward_level_destroy(&level);
    return read;
}

TEST(each_allocation_may_fail) {
    fail_each_allocation(read_with_templates);
    fail_each_allocation(read_with_tiles);
    fail_each_allocation(read_packed);
    const char *const texts[] = {nested_tmx, nested_tmj, strokes,  clipped,
                                 painted,    styled,     sample(), "[[[0,0],[1,0],[1,1]]]"};
    for (size_t i = 0; i < SWARD_COUNT(texts); i++) {
        for (ledger counts = {.calls = 1}; counts.failing_call <= counts.calls;) {
            counts = (ledger){.failing_call = counts.failing_call + 1};
            sward_error error = {"", ""};
            sward_level level;
            ledger_use(&counts);
            const bool read = sward_level_read(quoted(texts[i]), strlen(texts[i]),
                                               &(sward_level_options){0}, &level, &error);
            sward_level_destroy(&level);
            ledger_use(NULL);
            assert_int_equal(counts.live, 0);
            CHECK(read || (counts.failing_call <= counts.calls && strstr(error.cause, "memory")));
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(svg_keeps_nodes_and_handles),
        cmocka_unit_test(strokes_are_ground_or_paths),
        cmocka_unit_test(tiled_offsets_nest_in_both_forms),
        cmocka_unit_test(tiled_shapes_have_their_areas),
        cmocka_unit_test(tiled_layers_are_chosen),
        cmocka_unit_test(bad_files_are_placed),
        cmocka_unit_test(version_1_is_read_and_written_back),
        cmocka_unit_test(names_and_doubles_survive_saving),
        cmocka_unit_test(each_allocation_may_fail),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
