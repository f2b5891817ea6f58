/* The window's shader editor, and the scrubber, the probe and the split view, by their pixels and
 * files. The sky is flat, and the level is out of sight. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "platform/clock.h"
#include "touch.h"
#include "work.h"

#define SKY "mine/terrain/sky.glsl"
#define HEAD                                                      \
    "#ifdef VERTEX\nattribute vec2 a_position;\n"                 \
    "void main() { gl_Position = vec4(a_position, 1.0, 1.0); }\n" \
    "#else\n"
#define FLAT(colour) HEAD "void main() { gl_FragColor = vec4(\n" colour "\n, 1.0); }\n#endif\n"
#define RED_TEXT "1.0, 0.0, 0.0"
#define GREEN_TEXT "0.0, 1.0, 0.0"
#define BLUE_TEXT "0.0, 0.0, 1.0"

enum { RED = 0xFF0000, GREEN = 0x00FF00, BLUE = 0x0000FF, YELLOW = 0xFFFF00 };
enum { WIDTH = 640, HEIGHT = 480, ROW = 170 };

static rig *begin(const char *sky) {
    put_small_work();
    put_file("far.sward",
             "{\"format\":\"sward\",\"version\":1,\"settings\":{\"backdrop\":\"none\"},"
             "\"shapes\":[{\"rings\":[[[0,0],[100,0],[100,90],[0,90]]]}]}");
    if (sky)
        put_file(SKY, sky);
    rig *r = start_sized("far.sward", WIDTH, HEIGHT);
    obey(r, "set camera.center 9000,0");
    return r;
}

static shader_file *file_of(rig *r) {
    return r->viewer.shader_editor.file;
}

static const char *text_of(rig *r) {
    return file_of(r)->buffer.text.items;
}

static void catch_up(rig *r) {
    do {
        r->viewer.shader_editor.last_key = 0; /* as if the typing had paused */
        r->bench.watcher.next_look = 0;
        obey(r, "");
    } while (shader_files_are_ahead(&r->viewer.shader_editor.files));
    obey(r, "");
}

static void chord(rig *r, Uint16 mod, SDL_Keycode key) {
    send_event(r, (SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym = {.sym = key, .mod = mod}}});
    send_event(r, (SDL_Event){.key = {.type = SDL_KEYUP, .keysym.sym = key}});
}

static void type(rig *r, const char *text) {
    SDL_Event event = {.text.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s", text);
    CHECK(SDL_IsTextInputActive());
    send_event(r, event);
}

static void retype_line(rig *r, const char *command, const char *text) {
    obey(r, command);
    chord(r, KMOD_SHIFT, SDLK_END);
    type(r, text);
    catch_up(r);
}

static void set_colour(rig *r, const char *text) {
    retype_line(r, "edit sky.glsl:6", text);
}

/* In the window, with all that is drawn over the scene. */
static uint32_t colour_at(rig *r, float x, float y) {
    const viewport *window = &r->bench.context.viewport;
    uint8_t rgba[4];
    catch_up(r);
    gfx_target_read_pixel(&(gfx_target){0}, (int32_t)x, window->height - 1 - (int32_t)y, rgba);
    return (uint32_t)rgba[0] << 16 | (uint32_t)rgba[1] << 8 | rgba[2];
}

#define CHECK_SKY(r, colour) assert_int_equal(colour_at(r, 4, ROW), colour)

static void check_bytes(const char *file, const char *wanted, size_t size) {
    sward_buffer content;
    problem why;
    CHECK(file_read(file, &content, &why));
    assert_int_equal(content.count, size);
    assert_memory_equal(content.items, wanted, size);
    sward_buffer_destroy(&content);
}

static void check_file(const char *file, const char *wanted) {
    check_bytes(file, wanted, strlen(wanted));
}

static void mouse(rig *r, Uint32 kind, float x, float y) {
    if (kind == SDL_MOUSEMOTION)
        send_event(r, (SDL_Event){.motion = {.type = kind, .x = (Sint32)x, .y = (Sint32)y}});
    else
        send_event(r, (SDL_Event){.button = {.type = kind,
                                             .button = SDL_BUTTON_LEFT,
                                             .clicks = 1,
                                             .x = (Sint32)x,
                                             .y = (Sint32)y}});
}

static void drag(rig *r, float x, float y, float across, float down) {
    mouse(r, SDL_MOUSEBUTTONDOWN, x, y);
    mouse(r, SDL_MOUSEMOTION, x + across, y + down);
    mouse(r, SDL_MOUSEBUTTONUP, x + across, y + down);
}

/* The editor */

TEST(a_change_shows_at_once_and_is_written_only_by_a_save) {
    rig *r = begin(FLAT(RED_TEXT));
    CHECK_SKY(r, RED);
    click_control(r, "Menu");
    click_control(r, "Shader tools");
    click_control(r, "Edit a shader");
    CHECK(find_control(r, "lib/frame.glsl") && !find_control(r, "voxel/sky.glsl") &&
          !find_control(r, "ui/overlay.glsl"));
    click_control(r, "terrain/sky.glsl");
    assert_string_equal(text_of(r), FLAT(RED_TEXT));
    set_colour(r, GREEN_TEXT);
    CHECK_SKY(r, GREEN);
    CHECK_HAS(r->viewer.title, "*");
    chord(r, KMOD_CTRL, SDLK_z);
    CHECK_SKY(r, RED);
    CHECK(!r->workspace.shaders->drafts.count && !strchr(r->viewer.title, '*'));
    click_control(r, "editor:Redo");
    press(r, SDLK_ESCAPE);
    CHECK(!find_control(r, "Code"));
    CHECK_SKY(r, GREEN);
    check_file(SKY, FLAT(RED_TEXT));
    press(r, SDLK_F4);
    chord(r, KMOD_CTRL, SDLK_s);
    check_file(SKY, FLAT(GREEN_TEXT));
    CHECK_SKY(r, GREEN);
    CHECK(!r->workspace.shaders->drafts.count);
    viewer_lose_context(&r->viewer);
    viewer_regain_context(&r->viewer);
    set_colour(r, BLUE_TEXT);
    CHECK_SKY(r, BLUE);
    click_control(r, "Revert");
    CHECK_SKY(r, GREEN);
    finish(r);
}

static ui_rect cell_of(rig *r, size_t line, size_t column) {
    const code_view *view = &file_of(r)->view;
    return (ui_rect){view->page.x + (float)column * view->cell[0] - view->scroll[0],
                     view->page.y + ((float)line + 0.5F) * view->cell[1] - view->scroll[1], 0, 0};
}

static bool is_marked(rig *r, size_t line) {
    const uint32_t colour = colour_at(r, file_of(r)->view.box.x + 1, cell_of(r, line - 1, 0).y);
    return colour >> 16 > 200 && (colour & 0xFF) < 200;
}

TEST(an_error_is_marked_at_its_line_even_in_an_include) {
    put_file("mine/tint.glsl", "// Its colour.\n#define TINT " RED_TEXT "\nconst float A = 1.0;\n");
    rig *r = begin("#include \"tint.glsl\"\n" FLAT("TINT"));
    retype_line(r, "edit tint.glsl:2", "#define TINT " BLUE_TEXT);
    CHECK_SKY(r, BLUE);
    CHECK(!is_marked(r, 3));
    retype_line(r, "edit tint.glsl:3", "const float A = oops;");
    CHECK(is_marked(r, 3) && !is_marked(r, 2));
    CHECK_SKY(r, BLUE);
    chord(r, KMOD_CTRL, SDLK_HOME);
    obey(r, "edit sky.glsl");
    CHECK(!is_marked(r, 3));
    const ui_rect message = r->viewer.shader_editor.buttons[SHADER_ERROR];
    CHECK_HAS(ui_control_at(&r->viewer.canvas, message.x + 9, message.y + 9)->label,
              "tint.glsl:3: ");
    click_at(r, message.x + 9, message.y + 9);
    assert_string_equal(text_of(r) + file_of(r)->buffer.selection.cursor,
                        "const float A = oops;\n");
    chord(r, KMOD_CTRL, SDLK_SLASH);
    CHECK(!is_marked(r, 3) && !workbench_problem(&r->bench, 0));
    retype_line(r, "edit tint.glsl:3", "uniform float u_x; // range 0 2");
    CHECK(settings_find(&r->workspace.settings, "u_x"));
    finish(r);
}

TEST(keys_reach_the_scene_only_once_it_is_clicked) {
    rig *r = begin(FLAT(RED_TEXT));
    obey(r, "edit sky.glsl");
    static const SDL_Keycode keys[] = {'2', 'v', ' ', '.', SDLK_TAB};
    for (size_t i = 0; i < SWARD_COUNT(keys); i++)
        press(r, keys[i]);
    chord(r, KMOD_CTRL, SDLK_w);
    chord(r, KMOD_CTRL, SDLK_f);
    CHECK(r->bench.current == SCENE_TERRAIN && settings_view(&r->workspace.settings) == VIEW_LIT);
    CHECK(r->viewer.is_paused && r->bench.context.time == 0 && !r->viewer.panel.is_open);
    assert_string_equal(workbench_file(&r->bench, SCENE_TERRAIN), "far.sward");
    type(r, "FRAG");
    press(r, SDLK_ESCAPE);
    type(r, "x");
    CHECK_HAS(text_of(r), "{ gl_xColor");
    click_at(r, 4, ROW);
    press(r, 'v');
    CHECK(settings_view(&r->workspace.settings) == VIEW_ALBEDO && !SDL_IsTextInputActive());
    finish(r);
}

TEST(the_pointer_selects_and_scrolls) {
    char text[4000] = FLAT(RED_TEXT);
    for (int32_t i = 0; i < 40; i++)
        snprintf(text + strlen(text), 90, "// %02d \xC3\xA9\tabc %60s\n", (int)i, "far");
    rig *r = begin(text);
    obey(r, "edit sky.glsl");
    const code_view *view = &file_of(r)->view;
    const text_buffer *b = &file_of(r)->buffer;
    const ui_rect from = cell_of(r, 8, 6);
    drag(r, from.x, from.y, 4 * view->cell[0], 0);
    chord(r, KMOD_CTRL, SDLK_x);
    chord(r, KMOD_CTRL, SDLK_END);
    chord(r, KMOD_CTRL, SDLK_v);
    CHECK_HAS(text_of(r), "// 00 c ");
    assert_string_equal(text_of(r) + b->lines.items[48], "\xC3\xA9\tab");
    CHECK(view->scroll[1] > 0 && ui_contains(view->page, cell_of(r, 48, 6).x, cell_of(r, 48, 6).y));
    chord(r, KMOD_CTRL, SDLK_HOME);
    press(r, SDLK_PAGEDOWN);
    CHECK(text_line_of(b, b->selection.cursor) > 10 &&
          cell_of(r, text_line_of(b, b->selection.cursor), 0).y == view->page.y + 9);
    press(r, SDLK_PAGEUP);
    send_event(r, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .x = 1, .y = -2}});
    CHECK(view->scroll[0] == 48 && view->scroll[1] == 108);
    swipe(r, from.x + 60, from.y, -3, -50);
    swipe(r, from.x + 60, from.y + 40, -40, 5);
    CHECK(view->scroll[0] == 88 && view->scroll[1] == 158 && b->selection.cursor == 0);
    tap(r, cell_of(r, 12, 20).x, cell_of(r, 12, 20).y);
    CHECK(text_line_of(b, b->selection.cursor) == 12 &&
          text_column_of(b, b->selection.cursor) == 20);
    drag(r, view->box.x + view->box.width - 4, from.y, 0, HEIGHT);
    CHECK(view->scroll[1] == view->overflow[1]);
    finish(r);
}

static void put_bytes(const char *name, const char *bytes, size_t size) {
    FILE *file = fopen(name, "wb");
    CHECK(file && fwrite(bytes, 1, size, file) == size && fclose(file) == 0);
}

#define BYTES(text) text, sizeof(text) - 1

TEST(a_file_keeps_its_encoding_and_its_line_endings) {
    static const struct {
        const char *before;
        size_t before_size;
        const char *typed, *after;
        size_t after_size;
    } cases[] = {{BYTES("\xEF\xBB\xBF//\r\n//\n//\r"), "\xC3\xA9",
                  BYTES("\xEF\xBB\xBF//\xC3\xA9\r\n\r\n//\n//\r")},
                 {BYTES("//\xE9\r"), "\xE2\x82\xAC", BYTES("//\xE9\x80\r\r")},
                 {BYTES("//\xE9"), "\xCE\xB1", BYTES("//\xC3\xA9\xCE\xB1\n")},
                 {BYTES("\xFF\xFE/\0/\0\n\0"), "\xCE\xB1", BYTES("\xFF\xFE/\0/\0\xB1\x03\n\0\n\0")},
                 {BYTES("\0/\0/\0x\0y"), "\xC3\xA9", BYTES("\0/\0/\0x\0y\0\xE9\0\n")},
                 {BYTES("//\x81"), "x", BYTES("//\xEF\xBF\xBDx\n")}};
    put_file("mine/note.glsl", "//");
    rig *r = begin("#include \"note.glsl\"\n" FLAT(RED_TEXT));
    obey(r, "edit note.glsl");
    for (size_t i = 0; i < SWARD_COUNT(cases); i++) {
        CHECK(!file_exists("mine/note.glsl.bak"));
        put_bytes("mine/note.glsl", cases[i].before, cases[i].before_size);
        catch_up(r);
        chord(r, KMOD_CTRL, SDLK_HOME);
        press(r, SDLK_END);
        type(r, cases[i].typed);
        press(r, SDLK_RETURN);
        chord(r, KMOD_CTRL, SDLK_s);
        check_bytes("mine/note.glsl", cases[i].after, cases[i].after_size);
    }
    check_file("mine/note.glsl.bak", "//\x81");
    CHECK(!file_exists("mine/note-unsaved.glsl"));
    finish(r);
}

/* With stock shaders of the test's own, so that a fault cannot harm the real ones. */
static rig *begin_with_stock(const char *own_folder) {
    rig *r = begin(NULL);
    shader_library *library = r->workspace.shaders;
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++) {
        for (size_t i = 0; i < live->good.source.files.count; i++) {
            const char *file = live->good.source.files.items[i].text;
            const path copy = path_join("theirs", file + strlen(library->stock_folder.text) + 1);
            sward_buffer content;
            problem why;
            CHECK(file_read(file, &content, &why));
            put_file(copy.text, content.items);
            sward_buffer_destroy(&content);
        }
    }
    put_file("theirs/terrain/sky.glsl", FLAT(RED_TEXT));
    library->stock_folder = path_of("theirs");
    library->own_folder = path_of(own_folder);
    r->options.arguments.count = own_folder != NULL;
    obey(r, "reload");
    set_colour(r, GREEN_TEXT);
    CHECK_SKY(r, GREEN);
    chord(r, KMOD_CTRL, SDLK_s);
    CHECK_SKY(r, GREEN);
    check_file("theirs/terrain/sky.glsl", FLAT(RED_TEXT));
    return r;
}

TEST(saving_a_stock_shader_writes_a_copy) {
    rig *r = begin_with_stock("mine");
    check_file(SKY, FLAT(GREEN_TEXT));
    CHECK(remove(SKY) == 0);
    for (const double start = clock_seconds();
         colour_at(r, 4, ROW) != RED || strstr(text_of(r), GREEN_TEXT);)
        CHECK(clock_seconds() < start + 60);
    CHECK(!shader_file_is_unsaved(file_of(r)));
    finish(r);
}

TEST(with_no_folder_one_is_made_and_the_level_names_it) {
    put_file("my-shaders-1/terrain/sky.glsl", "older");
    rig *r = begin_with_stock(NULL);
    check_file("my-shaders-1/terrain/sky.glsl", "older");
    check_file("my-shaders-2/terrain/sky.glsl", FLAT(GREEN_TEXT));
    CHECK_HAS(r->viewer.message.text, "--shaders my-shaders-2");
    put_file("my-shaders-2/terrain/sky.glsl", FLAT(BLUE_TEXT));
    CHECK_SKY(r, BLUE);
    obey(r, "save level.sward");
    r->workspace.shaders->new_folder = path_of(NULL); /* as in another run */
    obey(r, "open level.sward");
    set_colour(r, "1.0, 1.0, 0.0");
    chord(r, KMOD_CTRL, SDLK_s);
    CHECK_SKY(r, YELLOW);
    check_file("my-shaders-2/terrain/sky.glsl", FLAT("1.0, 1.0, 0.0"));
    CHECK(!file_exists("my-shaders-3"));
    finish(r);
}

TEST(the_stock_folder_is_refused_by_any_name) {
    CHECK(symlink("theirs", "link") == 0);
    rig *r = begin_with_stock("link");
    CHECK(r->viewer.message_is_bad && shader_file_is_unsaved(file_of(r)));
    viewer_quit(&r->viewer);
    CHECK(r->viewer.has_quit && !file_exists("theirs/terrain/sky-unsaved.glsl"));
    check_file("sky-unsaved.glsl", FLAT(GREEN_TEXT));
    finish(r);
}

TEST(an_outside_change_loses_neither_side) {
    rig *r = begin(FLAT(RED_TEXT));
    obey(r, "edit sky.glsl");
    put_file(SKY, FLAT(BLUE_TEXT));
    CHECK_SKY(r, BLUE);
    assert_string_equal(text_of(r), FLAT(BLUE_TEXT));
    set_colour(r, GREEN_TEXT);
    put_file(SKY, FLAT(RED_TEXT));
    CHECK_SKY(r, GREEN);
    CHECK_HAS(r->viewer.message.text, "changed elsewhere");
    click_control(r, "Revert");
    CHECK_SKY(r, RED);
    click_control(r, "editor:Undo");
    CHECK_SKY(r, GREEN);
    put_file(SKY, FLAT(BLUE_TEXT));
    catch_up(r);
    click_control(r, "editor:Save");
    check_file(SKY, FLAT(GREEN_TEXT));
    check_file("mine/terrain/sky-unsaved.glsl", FLAT(BLUE_TEXT));
    CHECK_HAS(r->viewer.message.text, "sky-unsaved.glsl");

    set_colour(r, RED_TEXT);
    put_file(SKY, "// written just before the save");
    viewer_take_event(&r->viewer, &(SDL_Event){.key = {.type = SDL_KEYDOWN,
                                                       .keysym = {.sym = 's', .mod = KMOD_CTRL}}});
    check_file(SKY, FLAT(RED_TEXT));
    check_file("mine/terrain/sky-unsaved-2.glsl", "// written just before the save");
    finish(r);
}

static void answer_with_keys(rig *r, int32_t tabs_back) {
    viewer *v = &r->viewer;
    send_event(r, (SDL_Event){.window = {.type = SDL_WINDOWEVENT, .event = SDL_WINDOWEVENT_CLOSE}});
    CHECK(find_control(r, "Save your shaders?"));
    for (int32_t i = 0; i < tabs_back; i++)
        press(r, SDLK_LEFT);
    viewer_take_event(v, &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_RETURN}});
}

TEST(closing_the_window_asks) {
    rig *r = begin(FLAT(RED_TEXT));
    set_colour(r, GREEN_TEXT);
    answer_with_keys(r, 2);
    CHECK(!r->viewer.has_quit && !r->viewer.dialogs.count);
    CHECK(chmod(SKY, 0444) == 0);
    answer_with_keys(r, 0);
    CHECK(!r->viewer.has_quit && r->viewer.message_is_bad && chmod(SKY, 0644) == 0);
    answer_with_keys(r, 0);
    CHECK(r->viewer.has_quit);
    check_file(SKY, FLAT(GREEN_TEXT));
    r->viewer.has_quit = false;
    set_colour(r, BLUE_TEXT);
    answer_with_keys(r, 1);
    problem why;
    CHECK(r->viewer.has_quit && viewer_put_work_aside(&r->viewer, &why));
    CHECK(!file_exists("mine/terrain/sky-unsaved.glsl"));
    check_file(SKY, FLAT(GREEN_TEXT));
    finish(r);
}

TEST(a_signal_puts_each_file_aside) {
    rig *r = begin(FLAT(RED_TEXT));
    set_colour(r, GREEN_TEXT);
    retype_line(r, "edit lib/views.glsl:1", "// Mine.");
    viewer_take_event(&r->viewer, &(SDL_Event){.type = SDL_QUIT});
    CHECK(r->viewer.has_quit);
    check_file(SKY, FLAT(RED_TEXT));
    check_file("mine/terrain/sky-unsaved.glsl", FLAT(GREEN_TEXT));
    check_file("views-unsaved.glsl", text_of(r));
    finish(r);
}

static uint32_t brightest_on(rig *r, size_t line) {
    uint32_t most = 0;
    for (int32_t x = 0; x < 8; x++) {
        uint8_t rgba[4];
        const ui_rect cell = cell_of(r, line - 1, 0);
        gfx_target_read_pixel(&(gfx_target){0}, (int32_t)cell.x + x, HEIGHT - 1 - (int32_t)cell.y,
                              rgba);
        most = SDL_max(most, rgba[1]);
    }
    return most;
}

TEST(lines_for_the_other_quality_are_faded) {
    rig *r = begin(
        "#ifdef LOW_QUALITY\nlowp float a;\n/*\n#else */\n#else\nlowp float a;\n#endif\n" FLAT(
            RED_TEXT));
    obey(r, "edit sky.glsl");
    const uint32_t faded = brightest_on(r, 2);
    const uint32_t plain = brightest_on(r, 6);
    CHECK(faded + 30 < plain);
    obey(r, "set quality low");
    CHECK(brightest_on(r, 2) == plain && brightest_on(r, 6) == faded);
    finish(r);
}

/* Toys and passes */

#define TOY(colour)                                                                   \
    "uniform float u_blue; // range 0 1\nvoid main() { gl_FragColor = vec4(\n" colour \
    "\n, u_blue, 1.0); }\n"

TEST(a_toy_is_saved_with_its_settings) {
    put_file("own/toy.frag", TOY("1.0, 0.0"));
    rig *r = begin(NULL);
    obey(r, "open own/toy.frag");
    press(r, SDLK_F4);
    assert_string_equal(text_of(r), TOY("1.0, 0.0"));
    retype_line(r, "edit toy.frag:3", "0.0, 0.0");
    obey(r, "set u_blue 1");
    CHECK_SKY(r, BLUE);
    obey(r, "save copy.frag");
    check_file("copy.frag", TOY("0.0, 0.0") "// sward: u_blue = 1\n");
    check_file("own/toy.frag", TOY("1.0, 0.0"));
    CHECK_SKY(r, BLUE);
    CHECK(find_control(r, "editor:copy.frag") && !strchr(r->viewer.title, '*'));

    retype_line(r, "edit copy.frag:3", "0.0, 1.0");
    obey(r, "set u_blue 0");
    chord(r, KMOD_CTRL, SDLK_s);
    CHECK_SKY(r, GREEN);
    check_file("copy.frag", TOY("0.0, 1.0") "// sward: u_blue = 0\n");
    retype_line(r, "edit copy.frag:3", "0.0, 0.0");
    obey(r, "set u_blue 1");
    click_control(r, "Menu");
    click_control(r, "menu:Save");
    CHECK_SKY(r, BLUE);
    check_file("copy.frag", TOY("0.0, 0.0") "// sward: u_blue = 1\n");
    assert_string_equal(text_of(r), TOY("0.0, 0.0") "// sward: u_blue = 1\n");
    CHECK(!strchr(r->viewer.title, '*') && !file_exists("copy-unsaved.frag"));
    finish(r);
}

TEST(a_stock_pass_that_is_named_by_its_path_gives_way_to_the_copy) {
    rig *r = begin_with_stock("mine");
    put_file("theirs/post/tint.glsl", TOY("1.0, 0.0"));
    obey(r, "set post theirs/post/tint.glsl");
    CHECK_SKY(r, RED);
    retype_line(r, "edit tint.glsl:3", "1.0, 1.0");
    CHECK_SKY(r, YELLOW);
    chord(r, KMOD_CTRL, SDLK_s);
    CHECK_SKY(r, YELLOW);
    check_file("theirs/post/tint.glsl", TOY("1.0, 0.0"));
    check_file("mine/post/tint.glsl", TOY("1.0, 1.0"));
    finish(r);
}

/* Seeing inside */

TEST(the_scrubber_drags_the_time) {
    rig *r =
        begin("#include \"lib/frame.glsl\"\n" FLAT("step(4.0, u_time), step(8.0, u_time), 0.0"));
    const double *time = &r->bench.context.time;
    press(r, SDLK_F6);
    const ui_rect track = control_named(r, "Time").box;
    const float y = track.y + track.height / 2;
    click_at(r, track.x + track.width / 2, y);
    CHECK_NEAR(*time, 5, 0.05);
    CHECK_SKY(r, RED);
    drag(r, track.x + track.width / 2, y, WIDTH, 200);
    CHECK(*time == 10);
    CHECK_SKY(r, YELLOW);
    click_control(r, "Play");
    CHECK_SKY(r, YELLOW);
    CHECK(*time > 10 && find_control(r, "Pause"));
    obey(r, "time 30");
    CHECK(r->viewer.is_paused && *time == 30);

    obey(r, "set ui.touch true");
    tap_control(r, "Rewind");
    CHECK_SKY(r, 0);
    obey(r, "time 5");
    const ui_rect wide = control_named(r, "Time").box;
    const float beside_knob = wide.x + wide.width / 2 + 15;
    finger(r, SDL_FINGERDOWN, 1, beside_knob, wide.y + 9);
    CHECK(*time == 5);
    finger(r, SDL_FINGERMOTION, 1, beside_knob - (wide.width - 14) / 4, y + 90);
    finger(r, SDL_FINGERUP, 1, beside_knob, y);
    CHECK_NEAR(*time, 2.5, 0.02);
    const ui_rect after = control_named(r, "Time").box;
    assert_memory_equal(&wide, &after, sizeof wide);
    tap_control(r, "time:Close");
    CHECK(!find_control(r, "Time"));
    finish(r);
}

static void check_probe(rig *r, int32_t x, int32_t y) {
    char label[64];
    r->bench.context.shows_cursors = false;
    sward_image picture = scene_in_window(r);
    const uint8_t *rgba = sward_image_at(&picture, x, HEIGHT - 1 - y);
    snprintf(label, sizeof label, "%d,%d: %d %d %d %d", (int)x, (int)y, rgba[0], rgba[1], rgba[2],
             rgba[3]);
    sward_image_destroy(&picture);
    control_named(r, label);
}

TEST(the_probe_reads_the_picture_and_not_the_controls) {
    rig *r = begin(FLAT("mod(floor(gl_FragCoord.xy), 256.0) / 255.0, 0.2"));
    const int32_t objects = live_gl_objects();
    press(r, SDLK_F7);
    mouse(r, SDL_MOUSEMOTION, 100, HEIGHT - 1 - 300);
    control_named(r, "100,300: 100 44 51 255");
    CHECK(colour_at(r, 108, HEIGHT - 1 - 300) == 0xFFFFFF);
    obey(r, "probe 20,470"); /* under the bar */
    control_named(r, "20,470: 20 214 51 255");
    obey(r, "set view albedo");
    mouse(r, SDL_MOUSEMOTION, 100, ROW);
    control_named(r, "100,309: 0 0 0 0");

    obey(r, "set view lit");
    obey(r, "open hill.pgm");
    obey(r, "set brush.radius 3");
    press(r, SDLK_b);
    for (int32_t x = 300; x < 340; x += 10) { /* the brush's cursor is no part of it */
        mouse(r, SDL_MOUSEMOTION, (float)x, 200);
        check_probe(r, x, HEIGHT - 1 - 200);
    }
    swipe(r, 300, 200, 40.5F, 10.5F);
    check_probe(r, 340, HEIGHT - 1 - 210);
    CHECK(!work_is_unsaved(r, SCENE_VOXEL));
    const int32_t with_probe = live_gl_objects();
    tap_control(r, "probe:Close");
    CHECK(with_probe > objects && live_gl_objects() == with_probe - 1);
    finish(r);
}

static void check_sides(rig *r, float divider, uint32_t left, uint32_t right) {
    assert_int_equal(colour_at(r, divider - 3, ROW), left);
    assert_int_equal(colour_at(r, divider + 2, ROW), right);
}

TEST(the_split_view_shows_before_and_after) {
    rig *r = begin(FLAT(RED_TEXT));
    obey(r, "edit sky.glsl");
    press(r, SDLK_F8);
    const float middle = roundf(viewer_shader_editor_frame(&r->viewer).x / 2);
    check_sides(r, middle, RED, RED);
    set_colour(r, BLUE_TEXT);
    set_colour(r, "oops");
    set_colour(r, GREEN_TEXT);
    check_sides(r, middle, RED, GREEN);
    chord(r, KMOD_CTRL, SDLK_s);
    press(r, SDLK_F5);
    check_sides(r, middle, RED, GREEN);
    set_colour(r, BLUE_TEXT);
    check_sides(r, middle, GREEN, BLUE);
    chord(r, KMOD_CTRL, SDLK_s);
    press(r, SDLK_F4);
    put_file(SKY, FLAT(RED_TEXT));
    check_sides(r, 320, BLUE, RED);

    drag(r, 322, ROW, -200, 30);
    check_sides(r, 120, BLUE, RED);
    const ui_rect handle = control_named(r, "Divider").box;
    swipe(r, handle.x + 9, handle.y + 9, 300, -50);
    viewer_lose_context(&r->viewer);
    viewer_regain_context(&r->viewer);
    check_sides(r, 420, BLUE, RED);
    obey(r, "split 0.25");
    obey(r, "probe on");
    obey(r, "probe 159,9");
    control_named(r, "159,9: 0 0 255 255");
    obey(r, "probe 160,9");
    control_named(r, "160,9: 255 0 0 255");
    obey(r, "probe off");
    const int32_t objects = live_gl_objects();
    obey(r, "split off");
    CHECK_SKY(r, RED);
    CHECK(live_gl_objects() < objects - 1);
    finish(r);
}

#define HINTED(name, value) \
    "uniform FINE float " name "; // range 0 1, default " value "\n" FLAT(name ", 1.0, 0.0")

TEST(the_side_from_before_has_its_own_hints_and_only_the_last_save) {
    rig *r = begin(HINTED("u_red", "0"));
    obey(r, "split on");
    put_file(SKY, HINTED("u_red", "1"));
    check_sides(r, 320, GREEN, YELLOW);
    obey(r, "set u_red 0");
    check_sides(r, 320, GREEN, GREEN);
    put_file(SKY, HINTED("u_other", "0"));
    check_sides(r, 320, YELLOW, GREEN);
    put_file("mine/terrain/fill.glsl", FLAT(BLUE_TEXT));
    check_sides(r, 320, GREEN, GREEN);
    finish(r);
}

#define COUNTER(step)                                                       \
    "uniform sampler2D u_backbuffer;\nvoid main() { gl_FragColor = vec4(\n" \
    "texture2D(u_backbuffer, vec2(0.5)).rgb + vec3(" step ") / 255.0, 1.0); }\n"

TEST(the_aids_leave_a_feedback_buffer_as_it_would_be) {
    put_file("count.frag", COUNTER("1.0, 0.0, 0.0"));
    rig *r = begin(NULL);
    obey(r, "open count.frag");
    put_file("count.frag", COUNTER("0.0, 1.0, 0.0"));
    CHECK_SKY(r, 0x000100);
    obey(r, "split on");
    obey(r, "probe on");
    for (int32_t i = 0; i < 4; i++) {
        path line = path_of("probe 9,9");
        viewer_obey(&r->viewer, line.text);
        press(r, SDLK_PERIOD);
    }
    check_sides(r, 320, 0x010400, 0x000500);
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(a_change_shows_at_once_and_is_written_only_by_a_save),
        IN_SCRATCH(an_error_is_marked_at_its_line_even_in_an_include),
        IN_SCRATCH(keys_reach_the_scene_only_once_it_is_clicked),
        IN_SCRATCH(the_pointer_selects_and_scrolls),
        IN_SCRATCH(a_file_keeps_its_encoding_and_its_line_endings),
        IN_SCRATCH(saving_a_stock_shader_writes_a_copy),
        IN_SCRATCH(with_no_folder_one_is_made_and_the_level_names_it),
        IN_SCRATCH(the_stock_folder_is_refused_by_any_name),
        IN_SCRATCH(an_outside_change_loses_neither_side),
        IN_SCRATCH(closing_the_window_asks),
        IN_SCRATCH(a_signal_puts_each_file_aside),
        IN_SCRATCH(lines_for_the_other_quality_are_faded),
        IN_SCRATCH(a_toy_is_saved_with_its_settings),
        IN_SCRATCH(a_stock_pass_that_is_named_by_its_path_gives_way_to_the_copy),
        IN_SCRATCH(the_scrubber_drags_the_time),
        IN_SCRATCH(the_probe_reads_the_picture_and_not_the_controls),
        IN_SCRATCH(the_split_view_shows_before_and_after),
        IN_SCRATCH(the_side_from_before_has_its_own_hints_and_only_the_last_save),
        IN_SCRATCH(the_aids_leave_a_feedback_buffer_as_it_would_be),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
