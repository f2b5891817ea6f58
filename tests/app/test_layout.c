/* Every tool, card, menu and dialog and the panel, laid out for windows from 320x500 to 3840x2160:
 * nothing overlaps, is cut short, lies off the screen or is too small for a finger. */
#include <math.h>
#include <string.h>

#include "core/camera3d.h"
#include "core/slots.h"
#include "scenes/terrain/settings.h"
#include "touch.h"

#define HAIR 0.01F

typedef struct window_size {
    int32_t width, height;
    double scale;
} window_size;

/* Screens, and sizes on both sides of those at which the layout changes. In order of scale. */
static const window_size sizes[] = {
    {320, 500, 1},   {360, 430, 1},   {360, 640, 1},  {419, 700, 1},   {420, 700, 1},
    {568, 320, 1},   {609, 500, 1},   {610, 500, 1},  {619, 440, 1},   {620, 439, 1},
    {620, 440, 1},   {640, 300, 1},   {640, 360, 1},  {660, 500, 1},   {768, 1024, 1},
    {860, 400, 1},   {960, 400, 1},   {1280, 720, 1}, {1920, 1080, 1}, {3840, 2160, 1},
    {480, 750, 1.5}, {960, 450, 1.5}, {640, 1000, 2}, {1280, 600, 2},  {3840, 2160, 2},
    {960, 1500, 3},  {1920, 900, 3}};

enum { MOST_TOLD = 30 };

typedef struct survey {
    rig *rig;
    const char *state;
    const ui_progress *progress; /* a card to add, as if a job were slow; or null */
    size_t faults, controls;
    ui_control_line told[MOST_TOLD];
    size_t told_count;
} survey;

/* Tells of each control's fault once. */
static void fault(survey *s, const ui_control *control, const char *what, const char *other) {
    const ui_canvas *c = &s->rig->viewer.canvas;
    ui_control_line line;
    snprintf(line.text, sizeof line.text, "%s '%.100s' %s%.100s", control->group, control->label,
             what, other);
    s->faults++;
    for (size_t i = 0; i < s->told_count; i++)
        if (!strcmp(s->told[i].text, line.text))
            return;
    if (s->told_count == MOST_TOLD)
        return;
    s->told[s->told_count++] = line;
    const ui_rect box = control->box;
    print_error("%s, %.0fx%.0f at %.1f, %s: %s (%.1f, %.1f, %.1fx%.1f)\n", s->state, c->width,
                c->height, c->face->scale, c->is_for_fingers ? "fingers" : "mouse", line.text,
                box.x, box.y, box.width, box.height);
}

static bool overlap(ui_rect a, ui_rect b) {
    return fminf(a.x + a.width, b.x + b.width) - fmaxf(a.x, b.x) > HAIR &&
           fminf(a.y + a.height, b.y + b.height) - fmaxf(a.y, b.y) > HAIR;
}

static bool holds(ui_rect outer, ui_rect inner) {
    return inner.x > outer.x - HAIR && inner.x + inner.width < outer.x + outer.width + HAIR &&
           inner.y > outer.y - HAIR && inner.y + inner.height < outer.y + outer.height + HAIR;
}

static bool lies_on(const ui_control *control, const ui_control *surface) {
    return surface->kind == UI_KIND_SURFACE && !strcmp(surface->group, control->group) &&
           holds(surface->box, control->box);
}

static void check_frame(survey *s) {
    ui_canvas *c = &s->rig->viewer.canvas;
    CHECK(viewer_lay_out_overlay(&s->rig->viewer) && c->control_count < UI_MOST_CONTROLS);
    if (s->progress) {
        ui_set_group(c, "card", UI_LAYER_NOTICE);
        ui_progress_card(c, c->width, &(float){ui_bar_height(c)}, s->progress, 0, &(ui_toolbar){0});
    }
    s->controls += c->control_count;
    for (const ui_control *a = c->controls; a < c->controls + c->control_count; a++) {
        if (a->is_clipped)
            fault(s, a, "is cut short", "");
        if (!holds((ui_rect){0, 0, c->width, c->height}, a->box))
            fault(s, a, "is off the screen", "");
        if (c->is_for_fingers && ui_is_pressable(a) &&
            (a->box.width < UI_FINGER - HAIR ||
             (a->box.height < UI_FINGER - HAIR && !a->is_partial)))
            fault(s, a, "is too small for a finger", "");
        for (const ui_control *b = c->controls; b < a; b++)
            if (a->layer == b->layer && overlap(a->box, b->box) && !lies_on(a, b))
                fault(s, a, "overlaps ", b->label);
    }
}

static void check_pages(survey *s, ui_pages *pages) {
    for (size_t i = 1; i < pages->count; i++) {
        ui_turn_page(pages, true);
        check_frame(s);
    }
}

/* With every page, and scrolled from end to end. */
static void check_window(survey *s) {
    viewer *v = &s->rig->viewer;
    ui_dialog *dialog = v->dialogs.count ? &v->dialogs.open[v->dialogs.count - 1].ui : NULL;
    v->panel.scroll = 0;
    if (dialog)
        dialog->scroll = 0;
    check_frame(s);
    check_pages(s, v->shows_keys ? &v->key_pages : &v->tray);
    while (v->panel.is_open && v->panel.scroll < v->panel.most_scroll) {
        v->panel.scroll += panel_frame(&v->panel).height / 2;
        check_frame(s);
    }
    while (dialog && dialog->scroll < ui_dialog_overflow(dialog)) {
        dialog->scroll += fmaxf(dialog->list.height / 2, 1);
        check_frame(s);
    }
}

static void check_sizes(survey *s, const char *state) {
    context *c = &s->rig->bench.context;
    s->state = state;
    for (const window_size *size = sizes; size < sizes + SWARD_COUNT(sizes); size++) {
        c->viewport.width = size->width;
        c->viewport.height = size->height;
        settings_put(c->settings, &SET_UI_SCALE, (setting_value){{size->scale}});
        for (int32_t is_for_fingers = 0; is_for_fingers < 2; is_for_fingers++) {
            settings_put(c->settings, &SET_UI_TOUCH, (setting_value){{is_for_fingers}});
            s->rig->viewer.last_input = INPUT_UNKNOWN;
            check_window(s);
        }
    }
    obey(s->rig, "set ui.scale 1");
}

static rig *start_small(int32_t width, int32_t height) {
    put_file("square.json", "[[[0,0],[100,0],[100,100],[0,100]]]");
    put_file("hill.pgm", "P2 2 2 9 5 5 5 5\n");
    rig *r = start_sized("square.json", width, height);
    obey(r, "set ui.touch true");
    obey(r, "set quality low");
    obey(r, "set model.shape cube");
    obey(r, "open hill.pgm");
    return r;
}

/* Without the sky, only the subject is not clear. */
static void show_scene(rig *r, size_t id) {
    press(r, SDLK_1 + (SDL_Keycode)id);
    obey(r, "set view albedo");
}

/* By its label, wherever it is. */
static void use_button(rig *r, const char *label) {
    const scene *s = workbench_scene(&r->bench);
    size_t action = s->type->editor->action_count;
    while (action-- > 0 &&
           strcmp(s->type->editor->button(s, &r->bench.context, action).label, label) != 0)
        continue;
    CHECK(action != SIZE_MAX);
    viewer_press_toolbar(&r->viewer, action);
    settle(r);
}

static const char *const tools[SCENE_COUNT][16] = {
    [SCENE_TERRAIN] = {"Edit", "Draw", "Rectangle", "Ellipse", "Dig", "Add", "Plant", "Select",
                       "All", "Size", "Pan", "Art", "Images", "theme", "Art"},
    [SCENE_VOXEL] = {"Add", "Dig", "Smooth", "Flatten", "Paint", "Roughen", "Stamp", "Ramp",
                     "Look"},
    [SCENE_MODEL] = {"Stamp", "Look"}};

static void end_survey(survey *s) {
    CHECK(s->controls > 1000);
    finish(s->rig);
    assert_int_equal(s->faults, 0);
}

TEST(every_tool_fits) {
    survey s = {.rig = start_small(640, 360)};
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        show_scene(s.rig, id);
        viewer_move_pointer(&s.rig->viewer, 190, 170); /* in some windows, that has a readout */
        for (const char *const *tool = tools[id]; *tool; tool++) {
            use_button(s.rig, *tool);
            check_sizes(&s, *tool);
        }
    }
    end_survey(&s);
}

static void open_every_group(rig *r) {
    for (const setting_entry *each = viewer_scene(&r->viewer)->type->panel->entries; each->label;
         each++)
        if (!each->name)
            panel_open_group(&r->viewer.panel, each->label, true);
}

TEST(the_panel_fits) {
    survey s = {.rig = start_small(640, 360)};
    panel *p = &s.rig->viewer.panel;
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        show_scene(s.rig, id);
        use_button(s.rig, tools[id][0]);
        p->is_open = true;
        open_every_group(s.rig);
        check_sizes(&s, scene_types[id]->name);
    }
    p->shows_log = true;
    obey(s.rig, "open missing.svg");
    s.rig->viewer.message = (problem){0};
    check_sizes(&s, "the log");
    end_survey(&s);
}

TEST(every_menu_and_dialog_fits) {
    static const struct {
        viewer_command command;
        const char *name;
    } commands[] = {{COMMAND_MENU, "the menu"},       {COMMAND_OPEN, "Open"},
                    {COMMAND_RECENT, "Recent files"}, {COMMAND_TRACE, "Trace a mask"},
                    {COMMAND_IMPORT, "Import art"},   {COMMAND_SAVE_AS, "Save as"}};
    survey s = {.rig = start_small(640, 360)};
    rig *r = s.rig;
    viewer *v = &r->viewer;
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        show_scene(r, id);
        drop(r, "hill.pgm");
        check_sizes(&s, "a dropped image");
        viewer_close_dialogs(v);
        v->command = COMMAND_EXPORT;
        obey(r, "");
        CHECK(v->dialogs.count);
        check_sizes(&s, "Export");
        tap_control(r, "Format");
        check_sizes(&s, "Format");
        viewer_close_dialogs(v);
    }
    for (size_t i = 0; i < SWARD_COUNT(commands); i++) {
        v->command = commands[i].command;
        obey(r, "");
        CHECK(v->dialogs.count);
        check_sizes(&s, commands[i].name);
        viewer_close_dialogs(v);
    }
    viewer_ask_to_replace(v, "square.json", NULL);
    check_sizes(&s, "Replace");
    viewer_close_dialogs(v);
    show_scene(r, SCENE_TERRAIN);
    obey(r, "set border.width 3");
    use_button(r, "Dig");
    tap(r, 320, 150);
    v->command = COMMAND_CLOSE;
    obey(r, "");
    CHECK(find_control(r, "Discard"));
    check_sizes(&s, "unsaved work");
    end_survey(&s);
}

TEST(the_shader_editor_and_the_aids_fit) {
    put_file("mine/terrain/fill.glsl",
             "#include \"a file that has a long name, and is not there\"\n");
    survey s = {.rig = start_small(640, 360)};
    viewer *v = &s.rig->viewer;
    show_scene(s.rig, SCENE_TERRAIN);
    obey(s.rig, "edit fill.glsl");
    check_sizes(&s, "an error");
    v->panel.is_open = true;
    check_sizes(&s, "the editor and the panel");
    obey(s.rig, "edit scenery.glsl");
    v->panel.is_open = false;
    v->shader_editor.is_searching = true;
    for (inspector_aid aid = 0; aid < AIDS; aid++)
        viewer_toggle_aid(v, aid);
    v->message = (problem){0};
    check_sizes(&s, "the editor and the aids");
    v->shader_editor.is_open = false;
    v->panel.is_open = true;
    check_sizes(&s, "the panel and the aids");
    v->panel.is_open = false;
    check_sizes(&s, "the aids");
    show_scene(s.rig, SCENE_VOXEL);
    obey(s.rig, "edit voxel/sky.glsl");
    click_control(s.rig, "voxel/sky.glsl");
    CHECK(v->dialogs.count);
    check_sizes(&s, "the shaders in use");
    end_survey(&s);
}

TEST(every_card_fits) {
    survey s = {.rig = start_small(640, 360)};
    viewer *v = &s.rig->viewer;
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        show_scene(s.rig, id);
        v->shows_keys = true;
        check_sizes(&s, "the keys");
        v->shows_keys = false;
    }
    s.progress = &(ui_progress){"Opening hill.pgm", "Meshing", 40};
    check_sizes(&s, "progress");
    s.progress = NULL;
    v->welcome_left = 20;
    CHECK(viewer_lay_out_overlay(v) && find_control(s.rig, "Things to try"));
    check_sizes(&s, "the first start");
    v->refused.image = path_of("../art/of/another/game/moss.png");
    obey(s.rig, "open missing.svg");
    check_sizes(&s, "a question and a complaint");
    v->refused.image = path_of(NULL);
    v->recovery.offer.file = path_of("cave.sward");
    check_sizes(&s, "recovery");
    v->recovery.offer.file = path_of(NULL);
    end_survey(&s);
}

/* The box of the pixels that are not clear. */
static ui_rect subject_of(rig *r) {
    const viewport *window = &r->bench.context.viewport;
    sward_image picture = scene_in_window(r);
    sward_box box = {{INFINITY, INFINITY}, {-INFINITY, -INFINITY}};
    for (int32_t y = 0; y < window->height; y++)
        for (int32_t x = 0; x < window->width; x++)
            if (picture.pixels[4 * (y * window->width + x) + 3])
                box = (sward_box){{fmin(box.min.x, x), fmin(box.min.y, y)},
                                  {fmax(box.max.x, x + 1), fmax(box.max.y, y + 1)}};
    sward_image_destroy(&picture);
    return (ui_rect){(float)box.min.x, (float)box.min.y, (float)(box.max.x - box.min.x),
                     (float)(box.max.y - box.min.y)};
}

static void check_in_view(survey *s, ui_rect subject) {
    const ui_canvas *c = &s->rig->viewer.canvas;
    CHECK(viewer_lay_out_overlay(&s->rig->viewer));
    CHECK(fmaxf(subject.width, subject.height) > 100);
    CHECK(holds((ui_rect){1, 1, c->width - 2, c->height - 2}, subject));
    s->controls += c->control_count;
    for (const ui_control *each = c->controls; each < c->controls + c->control_count; each++)
        if (each->layer == UI_LAYER_BASE && overlap(each->box, subject))
            fault(s, each, "covers the subject", "");
}

TEST(the_subject_stays_in_view_and_in_one_place) {
    static const int32_t phones[][2] = {{320, 500}, {640, 300}};
    survey s = {0};
    for (size_t i = 0; i < SWARD_COUNT(phones); i++) {
        rig *r = s.rig = start_small(phones[i][0], phones[i][1]);
        obey(r, "set sea false");
        for (size_t id = 0; id < SCENE_COUNT; id++) {
            show_scene(r, id);
            const ui_rect subject = subject_of(r);
            const margins covered = r->viewer.covered;
            for (const char *const *tool = tools[id]; *tool; tool++) {
                use_button(r, s.state = *tool);
                check_in_view(&s, subject);
                assert_memory_equal(&r->viewer.covered, &covered, sizeof covered);
            }
            s.state = "the panel";
            tap_control(r, "Settings");
            check_in_view(&s, subject_of(r));
            tap_control(r, "Settings");
        }
        finish(r);
    }
    assert_int_equal(s.faults, 0);
}

TEST(a_view_that_was_moved_slides_aside_for_the_panel_and_back) {
    survey s = {.rig = start_small(360, 800)};
    obey(s.rig, "set sea false");
    for (size_t id = 0; id < SCENE_COUNT; id++) {
        show_scene(s.rig, id);
        swipe(s.rig, 180, 280, 10, 0);
        for (size_t i = 0; i < 5; i++)
            press(s.rig, SDLK_MINUS);
        s.state = scene_types[id]->name;
        const ui_rect before = subject_of(s.rig);
        tap_control(s.rig, "Settings");
        CHECK(subject_of(s.rig).y < before.y);
        check_in_view(&s, subject_of(s.rig));
        tap_control(s.rig, "Settings");
        CHECK_NEAR(subject_of(s.rig).y, before.y, 1);
    }
    finish(s.rig);
    assert_int_equal(s.faults, 0);
}

TEST(a_picture_with_no_edge_is_centred_on_what_the_panel_leaves) {
    rig *r = start_sized(NULL, 320, 500);
    const settings *all = &r->workspace.settings;
    tap_control(r, "Settings");
    const margins covered = r->viewer.covered;
    const double above_middle = (covered.bottom - covered.top) / 2;
    CHECK(above_middle > 50);
    CHECK_NEAR(settings_value(all, &SET_CAMERA_CENTER).n[1],
               450 + above_middle / settings_number(all, &SET_CAMERA_ZOOM), 1e-3);

    camera3d camera;
    vec3 subject = {30, 10, -100};
    camera3d_aim(&r->workspace.settings, &r->bench.context.viewport, (vec3){0, 50, 0}, subject);
    camera3d_compute(&camera, all, &r->bench.context.viewport, (vec3[2]){{0}, {1, 1, 1}}, 500, 0);
    glm_vec3_sub(subject, camera.anchor, subject);
    glm_project(subject, camera.projection, (vec4){0, 0, 320, 500}, subject);
    CHECK_NEAR(subject[0], 160, 1);
    CHECK_NEAR(subject[1], 250 + above_middle, 1);
    finish(r);
}

TEST(the_controls_do_not_move_the_backdrop) {
    rig *r = start_small(320, 500);
    press(r, SDLK_1);
    obey(r, "set camera.center 50,0");
    obey(r, "set camera.zoom 1");
    CHECK(r->viewer.covered.bottom > 0);
    sward_image shown = scene_in_window(r);
    sward_image saved = frame_of(r, 320, 500);
    CHECK(!memcmp(shown.pixels, saved.pixels, (size_t)4 * 320 * 500));
    sward_image_destroy(&shown);
    sward_image_destroy(&saved);
    finish(r);
}

TEST(a_screenshot_and_a_saved_camera_are_framed_as_a_render_is) {
    rig *r = start_small(320, 500);
    show_scene(r, SCENE_TERRAIN);
    use_button(r, "Add");
    tap(r, 240, 150); /* its framing is now not what opening it would give, and so is stored */
    tap_control(r, "Settings");
    const ui_rect among_controls = subject_of(r);
    obey(r, "screenshot a.png");
    const ui_rect afterwards = subject_of(r);
    assert_memory_equal(&afterwards, &among_controls, sizeof afterwards);
    sward_image taken;
    problem why;
    CHECK(workspace_read_image(&r->workspace, "a.png", &taken, &why));
    CHECK(sward_image_at(&taken, 160, 350)[3] && !sward_image_at(&taken, 160, 80)[3]);
    sward_image_destroy(&taken);
    obey(r, "save a.sward");
    CHECK(reopen(r, "a.sward"));
    const setting *centre = settings_at(&r->workspace.settings, &SET_CAMERA_CENTER);
    CHECK(centre->is_in_document && centre->document_value.n[1] == 50);
    finish(r);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH(every_tool_fits),
        IN_SCRATCH(the_panel_fits),
        IN_SCRATCH(every_menu_and_dialog_fits),
        IN_SCRATCH(the_shader_editor_and_the_aids_fit),
        IN_SCRATCH(every_card_fits),
        IN_SCRATCH(the_subject_stays_in_view_and_in_one_place),
        IN_SCRATCH(a_view_that_was_moved_slides_aside_for_the_panel_and_back),
        IN_SCRATCH(a_picture_with_no_edge_is_centred_on_what_the_panel_leaves),
        IN_SCRATCH(the_controls_do_not_move_the_backdrop),
        IN_SCRATCH(a_screenshot_and_a_saved_camera_are_framed_as_a_render_is),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
