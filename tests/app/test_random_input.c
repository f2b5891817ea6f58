/* 100,000 random events over all three scenes. SWARD_SEED picks another run. */
#include <glad/gles2.h>
#include <stdio.h>
#include <time.h>

#include "lib/base/scalar.h"
#include "platform/names.h"
#include "platform/ownership.h"
#include "ui/controls.h"
#include "work.h"

enum { EVENTS = 100000, EVENTS_A_STEP = 12, STEPS_A_PICTURE = 500, WIDTH = 480, HEIGHT = 320 };

#define PLAYGROUND "playground" /* all that the file browser can reach */

#define ONE_OF(m, array) ((array)[below(m, (int32_t)SWARD_COUNT(array))])

typedef struct monkey {
    rig *rig;
    uint32_t seed;
    int32_t x, y;
    int64_t events, steps;
    int64_t edits[SCENE_TOY + 1], undos[SCENE_TOY + 1], saves, rescues, slides, pictures;
    int64_t browsings, questions, answers; /* the last are events that led to a request */
    int64_t art_drops;
    int64_t code_edits, code_saves, aid_drags;
    uint32_t pressed; /* a bit for each action of the panel */
} monkey;

/* The program's clock moves only with the events, so that a slow machine does the same. */
static int64_t milliseconds = 1000;

int __wrap_clock_gettime(clockid_t clock, struct timespec *now);  /* NOLINT: the linker's name */
int __wrap_clock_gettime(clockid_t clock, struct timespec *now) { /* NOLINT */
    (void)clock;
    *now = (struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000};
    return 0;
}

/* The browser is fenced in, and should that fail, the test ends before anything is written outside
 * its own folder. */
static void check_inside(const char *name) {
    path nearest = path_of(name);
    while (!file_exists(nearest.text))
        nearest = path_folder(nearest.text);
    if (!file_is_under(nearest.text, "."))
        fail_msg("%s is outside the test's folder", name);
}

/* NOLINTBEGIN: the linker's names */
bool __real_file_write(const char *name, const sward_buffer *content, problem *why);
bool __wrap_file_write(const char *name, const sward_buffer *content, problem *why);
bool __wrap_file_write(const char *name, const sward_buffer *content, problem *why) {
    check_inside(name);
    return __real_file_write(name, content, why);
}

bool __real_file_write_all(file_output *outputs, size_t count, problem *why);
bool __wrap_file_write_all(file_output *outputs, size_t count, problem *why);
bool __wrap_file_write_all(file_output *outputs, size_t count, problem *why) {
    for (size_t i = 0; i < count; i++)
        check_inside(outputs[i].name.text);
    return __real_file_write_all(outputs, count, why);
}

bool __real_folder_create(const char *name, problem *why);
bool __wrap_folder_create(const char *name, problem *why);
bool __wrap_folder_create(const char *name, problem *why) {
    check_inside(name);
    return __real_folder_create(name, why);
}
/* NOLINTEND */

static int32_t below(monkey *m, int32_t count) {
    return (int32_t)(random_share(&m->seed) * count);
}

static void draw_no_elements(GLenum mode, GLsizei count, GLenum type, const void *indices) {
    (void)mode, (void)count, (void)type, (void)indices;
}

static void clear_nothing(GLbitfield mask) {
    (void)mask;
}

/* The program does all of every frame's work, but the driver is spared nearly all of its own. */
static void step(monkey *m) {
    const PFNGLDRAWELEMENTSPROC draw = glad_glDrawElements;
    const PFNGLCLEARPROC clear = glad_glClear;
    const bool is_drawn = ++m->steps % STEPS_A_PICTURE == 0;
    glad_glDrawElements = is_drawn ? draw : draw_no_elements;
    glad_glClear = is_drawn ? clear : clear_nothing;
    const int64_t frames = m->rig->viewer.frames;
    CHECK(viewer_step(&m->rig->viewer) && !m->rig->viewer.has_gl_error);
    m->pictures += is_drawn && m->rig->viewer.frames > frames;
    glad_glDrawElements = draw;
    glad_glClear = clear;
}

static uint64_t state_of(rig *r) {
    document *d = workbench_scene(&r->bench)->document;
    return d ? document_state(d, &r->workspace) : 0;
}

static void tick(monkey *m) {
    m->events++;
    milliseconds += below(m, 500) ? 4 : 600;
    if (!below(m, EVENTS_A_STEP))
        step(m);
}

/* A demo or a new world would take most of the test's time. */
static void cancel_large_work(monkey *m) {
    viewer *v = &m->rig->viewer;
    const request *last = v->requests.count ? SWARD_END(v->requests) - 1 : NULL;
    if (last && (last->kind == REQUEST_CLOSE || (last->is_new && last->scene == SCENE_VOXEL)))
        while (v->requests.count && viewer_cancel(v))
            continue;
}

static void send(monkey *m, SDL_Event event) {
    const size_t scene = m->rig->bench.current;
    const uint64_t state = state_of(m->rig);
    const bool is_undo = event.type == SDL_KEYDOWN && event.key.keysym.mod & KMOD_CTRL;
    const bool is_answer = m->rig->viewer.dialogs.count && !m->rig->viewer.requests.count;
    viewer_take_event(&m->rig->viewer, &event);
    m->answers += is_answer && m->rig->viewer.requests.count;
    cancel_large_work(m);
    if (scene == m->rig->bench.current && event.type != SDL_DROPFILE)
        (is_undo ? m->undos : m->edits)[scene] += state != state_of(m->rig);
    m->slides += m->rig->viewer.panel.gesture == PANEL_SLIDING;
    tick(m);
}

static void send_key(monkey *m, SDL_Keycode key, Uint16 mod) {
    send(m, (SDL_Event){.key = {.type = SDL_KEYDOWN,
                                .repeat = !below(m, 20),
                                .keysym = {.sym = key, .mod = mod}}});
    send(m, (SDL_Event){
                .key = {.type = SDL_KEYUP, .keysym = {.sym = key, .mod = below(m, 9) ? 0 : mod}}});
}

static void type_line(monkey *m, const char *text) {
    path line = path_of(text);
    viewer_obey(&m->rig->viewer, line.text);
    tick(m);
}

/* Mostly a short way, or to the subject; sometimes anywhere, even outside the window. */
static void wander(monkey *m, bool leaps) {
    const viewport *s = &m->rig->bench.context.viewport;
    const int32_t spread = below(m, 4) ? 1 : 3;
    m->x = leaps ? s->width / 2 + spread * (below(m, s->width) - s->width / 2) / 2
                 : m->x + below(m, 13) - 6;
    m->y = leaps ? s->height / 2 + spread * (below(m, s->height) - s->height / 2) / 2
                 : m->y + below(m, 13) - 6;
}

static void hover(monkey *m) {
    wander(m, false);
    send(m, (SDL_Event){.motion = {.type = SDL_MOUSEMOTION, .x = m->x, .y = m->y}});
}

static void send_button(monkey *m, Uint32 type, Uint8 button) {
    send(m, (SDL_Event){.button = {.type = type,
                                   .button = button,
                                   .clicks = below(m, 5) ? 1 : 2,
                                   .x = m->x,
                                   .y = m->y}});
}

/* One release in ten is lost, so that all else also happens in the middle of a drag. */
static void drag(monkey *m) {
    const Uint8 button = below(m, 4) ? SDL_BUTTON_LEFT : (Uint8)(2 + below(m, 3));
    wander(m, below(m, 3));
    send_button(m, SDL_MOUSEBUTTONDOWN, button);
    for (int32_t i = below(m, 8) - 3; i > 0; i--)
        hover(m);
    if (below(m, 10))
        send_button(m, SDL_MOUSEBUTTONUP, button);
}

static void send_finger(monkey *m, Uint32 type, int32_t finger) {
    const viewport *s = &m->rig->bench.context.viewport;
    wander(m, false);
    send(m, (SDL_Event){.tfinger = {.type = type,
                                    .touchId = 1,
                                    .fingerId = finger,
                                    .x = (float)(m->x + 40 * finger) / (float)s->width,
                                    .y = (float)m->y / (float)s->height}});
}

static void touch(monkey *m) {
    const int32_t count = below(m, 3) ? 1 : 2 + below(m, 2);
    wander(m, true);
    for (int32_t i = 0; i < count; i++)
        send_finger(m, SDL_FINGERDOWN, i);
    for (int32_t i = below(m, 8); i > 0; i--)
        send_finger(m, SDL_FINGERMOTION, below(m, count));
    for (int32_t i = !below(m, 10); i < count; i++)
        send_finger(m, SDL_FINGERUP, i);
}

static void wheel(monkey *m) {
    send(m, (SDL_Event){.wheel = {.type = SDL_MOUSEWHEEL, .y = below(m, 5) - 2}});
}

static void editor_key(monkey *m) {
    const editor_type *editing = workbench_scene(&m->rig->bench)->type->editor;
    if (!editing->action_count)
        return;
    const size_t index = (size_t)below(m, (int32_t)editing->action_count);
    const edit_action *action = &editing->actions[index];
    if (action->key)
        send_key(m, action->key, action->needs_control ? KMOD_CTRL : 0);
    else
        viewer_press_toolbar(&m->rig->viewer, index);
}

static void take_brush(monkey *m) {
    send_key(m, SDLK_0, 0);
    send_key(m, SDLK_b, 0);
    if (below(m, 2))
        editor_key(m);
}

static void undo(monkey *m) {
    send_key(m, SDLK_z, below(m, 4) ? KMOD_CTRL : KMOD_CTRL | KMOD_SHIFT);
}

static void common_key(monkey *m) {
    static const SDL_Keycode keys[] = {'0', '0', '0', '0', 'c', ' ',     '.',         ',',
                                       '+', '-', 'w', 233, 0,   SDLK_F1, SDLK_ESCAPE, SDLK_F3};
    send_key(m, ONE_OF(m, keys), below(m, 6) ? 0 : KMOD_SHIFT);
}

static void text(monkey *m) {
    send(m, (SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "\xc3\xa9%s"}});
    send(m, (SDL_Event){.text = {.type = SDL_TEXTINPUT, .text = "40,"}});
}

static void switch_scene(monkey *m) {
    send_key(m, SDLK_1 + below(m, SCENE_TOY + 1), 0);
}

static double choose_number(monkey *m, const setting *s, double now) {
    if (s->kind == SETTING_CHOICE || s->kind == SETTING_TOGGLE)
        return below(m, s->kind == SETTING_CHOICE ? setting_choice_count(s) : 2);
    if (below(m, 3))
        return now * below(m, 9) / 4 + below(m, 2);
    return below(m, 2) ? s->min : s->max;
}

static void set_something(monkey *m) {
    const settings *all = &m->rig->workspace.settings;
    const setting *s = &all->items[below(m, (int32_t)all->count)];
    for (int32_t i = 0; i < 3 && !s->definition;
         i++) /* a uniform is the less likely to break anything */
        s = &all->items[below(m, (int32_t)all->count)];
    setting_value value = setting_get(s);
    for (int32_t i = 0; i < s->count; i++)
        value.n[i] = choose_number(m, s, value.n[i]);
    const setting_text written = setting_format(s, value);
    char line[CONSOLE_LINE_SIZE];
    snprintf(line, sizeof line, "set %s %s", s->name, written.text);
    type_line(m, line);
}

static void command(monkey *m) {
    static const char *const lines[] = {"style snow",
                                        "style stone",
                                        "image grass skin.pgm",
                                        "image cap gone.png",
                                        "theme pixel",
                                        "turn 33",
                                        "size 90,0",
                                        "pick",
                                        "stats",
                                        "save",
                                        "load",
                                        "get view",
                                        "set view",
                                        "'",
                                        "open"};
    type_line(m, ONE_OF(m, lines));
}

/* Settings drift, and would take the subject out of sight, or make it ever dearer. */
static void start_afresh(monkey *m) {
    settings_reset(&m->rig->workspace.settings, UINT32_MAX);
    coarsen_terrain(m->rig);
    type_line(m, "set brush.radius 3");
}

static void resize(monkey *m) {
    const bool is_tiny = !below(m, 8);
    SDL_SetWindowSize(m->rig->bench.gfx.window, 1 + below(m, is_tiny ? 9 : 2 * WIDTH),
                      1 + below(m, is_tiny ? 9 : 2 * HEIGHT));
    step(m);
    drag(m);
    SDL_SetWindowSize(m->rig->bench.gfx.window, WIDTH, HEIGHT);
}

static void hide(monkey *m) {
    send(m, (SDL_Event){.type = SDL_APP_WILLENTERBACKGROUND});
    drag(m);
    send(m, (SDL_Event){.type = SDL_APP_DIDENTERFOREGROUND});
}

static void lose_context(monkey *m) {
    viewer_lose_context(&m->rig->viewer);
    editor_key(m);
    drag(m);
    undo(m);
    viewer_regain_context(&m->rig->viewer);
}

static void reload(monkey *m) {
    send_key(m, SDLK_F5, 0);
}

static const char small_toy[] =
    "uniform float u_gain; // range 0 1\nvoid main() {\n"
    "gl_FragColor = u_gain * texture(u_backbuffer, v_texcoord) + texture(u_tex0, v_texcoord);\n}\n";

static const char *work_of(size_t scene) {
    return scene == SCENE_TOY ? "toy.frag" : small_work[scene];
}

/* Unsaved work is afterwards still open, or in a file. */
static void drop_file(monkey *m, const char *file) {
    rig *r = m->rig;
    settle(r);
    const size_t scene = r->bench.current;
    viewer_edit_touch(&r->viewer, EDIT_RELEASE);
    settle(r);
    workbench_finish(&r->bench); /* whether a world stores its camera depends on its mesh */
    const uint64_t work = work_is_unsaved(r, scene) ? work_hash(r, scene) : 0;
    SDL_Event event = {.drop.type = SDL_DROPFILE};
    CHECK(SDL_asprintf(&event.drop.file, "%s", file) > 0);
    viewer_take_event(&r->viewer, &event);
    if (r->viewer.dialogs.count) { /* an image, which is for the first choice: a heightmap */
        viewer_take_event(&r->viewer,
                          &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_DOWN}});
        viewer_take_event(&r->viewer,
                          &(SDL_Event){.key = {.type = SDL_KEYDOWN, .keysym.sym = SDLK_RETURN}});
    }
    settle(r);
    const bool is_rescued = take_rescues(work);
    CHECK(!work || is_rescued || (work_is_unsaved(r, scene) && work_hash(r, scene) == work));
    m->rescues += is_rescued;
    tick(m);
}

static void drop_any(monkey *m) {
    static const char *const others[] = {"cut.pgm", "gone", ".", "stock/assets/demo.svg"};
    drop_file(m, below(m, 4) ? work_of(m->rig->bench.current) : ONE_OF(m, others));
}

/* Whatever the edits have made of a document, it is saved whole, and opens again. */
static void save_and_reopen(monkey *m) {
    rig *r = m->rig;
    type_line(m, "set voxel.tiles default"); /* no world opens while they are broken */
    settle(r);
    const size_t scene = r->bench.current;
    /* A model that is opened from the recent files becomes an input, and so is never replaced. */
    const path file = file_free_name("kept", scene_types[scene]->document->extension);
    viewer_edit_touch(&r->viewer, EDIT_RELEASE);
    r->viewer.covered = r->bench.context.viewport.covered = (margins){0}; /* as a save frames it */
    workbench_finish(&r->bench);                                          /* as in drop_file() */
    viewer_save_work(&r->viewer, file.text);
    settle(r);
    CHECK(!r->viewer.message_is_bad && !work_is_unsaved(r, scene));
    const uint64_t work = work_hash(r, scene);
    CHECK(file_hash(file.text) == work && reopen(r, file.text));
    CHECK(scene == SCENE_MODEL || work_hash(r, scene) == work);
    m->saves++;
    drop_file(m, work_of(scene));
}

static void export(monkey *m) {
    type_line(m, below(m, 2) ? "export out.obj" : "export out.glb");
}

/* Menus and dialogs */

static void press_a_control(monkey *m) {
    const ui_canvas *c = &m->rig->viewer.canvas;
    for (int32_t i = 0; i < 20 && c->control_count; i++) {
        const ui_control *control = &c->controls[below(m, (int32_t)c->control_count)];
        if (!ui_is_pressable(control) || !ui_is_reachable(c, control))
            continue;
        const bool is_finger = below(m, 2);
        m->x = (int32_t)((control->box.x + control->box.width / 2) * c->face->scale);
        m->y = (int32_t)((control->box.y + control->box.height / 2) * c->face->scale);
        is_finger ? send_finger(m, SDL_FINGERDOWN, 0)
                  : send_button(m, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT);
        is_finger ? send_finger(m, SDL_FINGERUP, 0)
                  : send_button(m, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT);
        return;
    }
}

static void dialog_key(monkey *m) {
    static const SDL_Keycode keys[] = {
        SDLK_TAB,    SDLK_UP,     SDLK_DOWN,   SDLK_LEFT,     SDLK_RIGHT,
        SDLK_HOME,   SDLK_END,    SDLK_PAGEUP, SDLK_PAGEDOWN, SDLK_BACKSPACE,
        SDLK_DELETE, SDLK_RETURN, SDLK_SPACE,  'a',           'c',
        'x',         'v'};
    static const Uint16 mods[] = {0, 0, 0, KMOD_SHIFT, KMOD_CTRL, KMOD_CTRL | KMOD_SHIFT};
    const SDL_Keycode key = ONE_OF(m, keys);
    send_key(m, key, ONE_OF(m, mods));
}

static void type_a_name(monkey *m) {
    static const char *const names[] = {"..",   "../",      "/",   "~/", "../level",    "art",
                                        ".obj", "\xFF\xC3", "-%n", "2",  "\xE6\x97\xA5"};
    SDL_Event event = {.text.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s", ONE_OF(m, names));
    send(m, event);
    if (below(m, 2))
        send_key(m, SDLK_RETURN, 0);
}

/* Whatever opened them. The scenes then get their small work back. */
static void use_dialogs(monkey *m) {
    static void (*const acts[])(monkey * m) = {press_a_control, press_a_control,
                                               press_a_control, press_a_control,
                                               dialog_key,      dialog_key,
                                               type_a_name,     drag,
                                               touch,           wheel};
    const dialogs *all = &m->rig->viewer.dialogs;
    for (int32_t i = 0; i < 30 && all->count; i++) {
        step(m);
        m->browsings += all->browser.listing != NULL;
        m->questions += all->count && all->open[all->count - 1].answer;
        (below(m, 100) ? ONE_OF(m, acts) : below(m, 9) ? resize : switch_scene)(m);
    }
    settle(m->rig);
    viewer_run_command(&m->rig->viewer);
    while (all->count)
        send_key(m, SDLK_ESCAPE, 0);
    for (size_t id = 0; id <= SCENE_TOY; id++)
        if (strstr(workbench_file(&m->rig->bench, id), PLAYGROUND))
            viewer_open(&m->rig->viewer, work_of(id));
    settle(m->rig);
}

static void use_menu(monkey *m) {
    static const SDL_Keycode chords[] = {'o', 'o', 'i', 'n', 'w', 's', 'e'};
    const SDL_Keycode key = below(m, 2) ? SDLK_F10 : ONE_OF(m, chords);
    send_key(m, key,
             key == SDLK_F10            ? 0
             : key == 's' || key == 'e' ? KMOD_CTRL | KMOD_SHIFT
                                        : KMOD_CTRL);
    step(m);
}

/* The panel */

/* False if it has none. Slots and layers are few among the rest, so they are favoured. */
static bool aim_at_panel(monkey *m) {
    const viewer *v = &m->rig->viewer;
    if (!v->panel.target_count)
        return false;
    panel_target target = {0};
    for (int32_t i = below(m, 3); i >= 0 && target.action < PANEL_PICK_ART; i--)
        target = v->panel.targets[below(m, (int32_t)v->panel.target_count)];
    /* What has never been pressed is favoured. */
    const panel_target other = v->panel.targets[below(m, (int32_t)v->panel.target_count)];
    if (other.action > PANEL_EXPLAIN && !(m->pressed >> other.action & 1))
        target = other;
    m->x = (int32_t)((target.box.x + target.box.width / 2) * v->canvas.face->scale);
    m->y = (int32_t)((target.box.y + target.box.height / 2) * v->canvas.face->scale);
    return true;
}

static void press_in_panel(monkey *m) {
    const panel *p = &m->rig->viewer.panel;
    if (!aim_at_panel(m))
        return;
    send_button(m, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT);
    m->pressed |= p->gesture ? 1U << p->pressed.action : 0;
    const bool is_sideways = below(m, 2);
    for (int32_t i = below(m, 3) ? 0 : 3; i > 0; i--) {
        *(is_sideways ? &m->x : &m->y) -= 15;
        hover(m);
    }
    send_button(m, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT);
}

static void scroll_panel(monkey *m) {
    panel_scroll(&m->rig->viewer.panel, (float)(below(m, 16) - 6));
}

static void type_in_panel(monkey *m) {
    static const char *const words[] = {"sky", "stamp", "tile", "e",
                                        "0.5", "-1e99", "#8",   "%s\xFF"};
    if (!panel_field(&m->rig->viewer.panel))
        send_key(m, SDLK_f, KMOD_CTRL);
    SDL_Event event = {.text.type = SDL_TEXTINPUT};
    snprintf(event.text.text, sizeof event.text.text, "%s", ONE_OF(m, words));
    send(m, event);
    if (below(m, 4))
        send_key(m, below(m, 3) ? SDLK_RETURN : SDLK_ESCAPE, 0);
}

static void drop_on_slot(monkey *m) {
    static const char *const files[] = {"skin.pgm", "hill.pgm", "cut.pgm",
                                        "gone",     PLAYGROUND, (PLAYGROUND "/art")};
    viewer *v = &m->rig->viewer;
    if (!aim_at_panel(m))
        return;
    viewer_move_pointer(v, (float)m->x, (float)m->y);
    const panel_target under = panel_target_at(&v->panel, v->panel.x, v->panel.y);
    if (!under.slot || under.action == PANEL_FOLD)
        return;
    SDL_Event event = {.drop.type = SDL_DROPFILE};
    CHECK(SDL_asprintf(&event.drop.file, "%s", ONE_OF(m, files)) > 0);
    send(m, event);
    m->art_drops++;
}

/* Art that is broken would keep the scenes' small work from opening, so it is cleared after. */
static void use_panel(monkey *m) {
    static void (*const acts[])(monkey * m) = {press_in_panel, press_in_panel, press_in_panel,
                                               press_in_panel, scroll_panel,   scroll_panel,
                                               type_in_panel,  drop_on_slot,   undo};
    viewer *v = &m->rig->viewer;
    panel *p = &v->panel;
    if (v->bench->current == SCENE_TERRAIN && below(m, 2)) {
        drop_file(m, "layers.svg");
        ui_field_set(&p->search, below(m, 2) ? "layers" : "");
    }
    p->is_open = true;
    for (int32_t i = 0; i < 16 && p->is_open; i++) {
        step(m);
        ONE_OF(m, acts)(m);
        if (v->dialogs.count)
            use_dialogs(m);
    }
    settle(m->rig);
    if (workbench_problem(v->bench, 0) || below(m, 2))
        start_afresh(m);
    ui_field_set(&p->search, "");
    p->is_open = p->shows_log = false;
    p->scroll = 0;
}

/* The shader editor and the aids */

static void code_key(monkey *m) {
    static const SDL_Keycode chords[] = {'z', 'z', 'y', '/', 'f', 'e', 's', 'o'};
    send_key(m, ONE_OF(m, chords), KMOD_CTRL);
}

static void aid_key(monkey *m) {
    send_key(m, SDLK_F6 + below(m, AIDS), 0);
}

static void drag_an_aid(monkey *m) {
    const viewer *v = &m->rig->viewer;
    const ui_rect box = v->inspector.boxes[below(m, 2) ? PART_TRACK : PART_DIVIDER];
    m->x = (int32_t)(box.x + box.width / 2);
    m->y = (int32_t)(box.y + box.height / 2);
    send_button(m, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT);
    m->aid_drags += v->inspector.held != PART_NONE;
    wander(m, true);
    hover(m);
    send_button(m, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT);
}

static void press_in_editor(monkey *m) {
    const ui_rect box = m->rig->viewer.shader_editor.buttons[below(m, SHADER_BUTTONS)];
    m->x = (int32_t)(box.x + box.width / 2);
    m->y = (int32_t)(box.y + box.height / 2);
    send_finger(m, SDL_FINGERDOWN, 0);
    send_finger(m, SDL_FINGERUP, 0);
}

static void change_outside(monkey *m) {
    put_file(m->rig->viewer.shader_editor.file->place.own.text, below(m, 2) ? "//\r\n\xE9" : "");
    milliseconds += 500;
}

/* Whatever was done to a shader, undo leads back to the stock text. */
static void put_shaders_away(monkey *m) {
    viewer *v = &m->rig->viewer;
    shader_editor *e = &v->shader_editor;
    for (shader_file *f = e->files.first; f; f = f->next) {
        sward_buffer stock;
        problem why;
        m->code_edits += (int64_t)f->buffer.steps.count;
        m->code_saves += remove(f->place.own.text) == 0;
        while (f->buffer.done)
            CHECK(text_undo(&f->buffer));
        if (f->place.stock.text[0]) {
            CHECK(file_read(f->place.stock.text, &stock, &why));
            assert_string_equal(f->buffer.text.items, stock.items);
            sward_buffer_destroy(&stock);
        } else { /* a toy, which may be the template, or have a look after its code */
            CHECK(strstr(f->buffer.text.items, small_toy) ||
                  strstr(f->buffer.text.items, "void mainImage("));
            put_file(f->place.own.text, small_toy);
        }
        CHECK(shader_library_set_draft(m->rig->workspace.shaders, f->place.own.text, NULL) &&
              shader_library_set_draft(m->rig->workspace.shaders, f->place.stock.text, NULL));
    }
    shader_editor_destroy(e);
    for (inspector_aid aid = 0; aid < AIDS; aid++)
        if (v->inspector.is_on[aid])
            viewer_toggle_aid(v, aid);
}

static void use_shader_editor(monkey *m) {
    static void (*const acts[])(monkey * m) = {
        dialog_key, dialog_key,  dialog_key,      dialog_key, type_a_name,
        text,       code_key,    code_key,        drag,       touch,
        wheel,      drag_an_aid, press_in_editor, aid_key,    aid_key};
    viewer *v = &m->rig->viewer;
    settle(m->rig);
    type_line(m, "edit sky.glsl");
    step(m);
    for (int32_t i = 0; i < 60; i++) {
        if (!v->dialogs.count && !viewer_is_typing_code(v))
            send_key(m, SDLK_F4, 0);
        (v->dialogs.count ? use_dialogs
         : below(m, 30)   ? ONE_OF(m, acts)
         : below(m, 3)    ? change_outside
                          : resize)(m);
    }
}

static void fence_in(monkey *m) {
    const path here = file_real_name(".");
    put_model(PLAYGROUND "/model.gltf", "skin.pgm");
    put_file(PLAYGROUND "/skin.pgm", "P2 1 1 255 200\n");
    put_file(PLAYGROUND "/art/\xE6\x97\xA5\n%s.pgm", "P2 2 2 9 0 3 6 9\n");
    put_file(PLAYGROUND "/art/cut.png", "\x89PNG");
    put_file(PLAYGROUND "/-\xFF.json", "[[[0,0],[90,0],[90,90],[0,90]]]");
    m->rig->viewer.dialogs.fence = path_join(here.text, PLAYGROUND);
}

static const struct {
    void (*act)(monkey *m);
    int32_t weight;
} habits[] = {{hover, 3000},         {drag, 1500},          {touch, 400},
              {wheel, 400},          {editor_key, 900},     {undo, 300},
              {common_key, 500},     {text, 100},           {switch_scene, 40},
              {use_panel, 35},       {set_something, 30},   {command, 40},
              {start_afresh, 30},    {resize, 15},          {hide, 10},
              {lose_context, 2},     {reload, 2},           {drop_any, 20},
              {save_and_reopen, 10}, {export, 4},           {take_brush, 100},
              {use_menu, 25},        {use_shader_editor, 5}};

static size_t choose_habit(monkey *m) {
    int32_t total = 0;
    for (size_t i = 0; i < SWARD_COUNT(habits); i++)
        total += habits[i].weight;
    size_t i = 0;
    for (int32_t left = below(m, total); left >= habits[i].weight; i++)
        left -= habits[i].weight;
    return i;
}

static bool has_reached_all(const monkey *m) {
    static const panel_action wanted[] = {PANEL_FOLD, PANEL_UNFOLD,   PANEL_SLIDE,     PANEL_TYPE,
                                          PANEL_LOG,  PANEL_PICK_ART, PANEL_TICK_LAYER};
    bool has = m->browsings > 100 && m->questions > 30 && m->answers > 15 && m->art_drops > 5 &&
               m->code_edits > 100 && m->code_saves > 5 && m->aid_drags > 5 && m->pictures > 10 &&
               m->saves > 20 && m->rescues > 20 && m->slides > 20;
    for (size_t id = 0; id < SCENE_COUNT; id++)
        has &= m->edits[id] > 100 && m->undos[id] > 30;
    for (size_t i = 0; i < SWARD_COUNT(wanted); i++)
        has &= m->pressed >> wanted[i] & 1;
    return has;
}

static void check_reach(const monkey *m) {
    print_message("%lld steps, %lld pictures, %lld saves, %lld rescues, %lld events on sliders\n",
                  (long long)m->steps, (long long)m->pictures, (long long)m->saves,
                  (long long)m->rescues, (long long)m->slides);
    for (size_t id = 0; id < SCENE_COUNT; id++)
        print_message("%s: %lld edits, %lld undos and redos\n", scene_types[id]->name,
                      (long long)m->edits[id], (long long)m->undos[id]);
    print_message("%lld turns in the browser, %lld at a question, %lld answers\n",
                  (long long)m->browsings, (long long)m->questions, (long long)m->answers);
    print_message("%lld drops on slots; actions of the panel: %x\n", (long long)m->art_drops,
                  (unsigned)m->pressed);
    print_message("%lld edits to shaders, %lld files written, %lld drags of an aid\n",
                  (long long)m->code_edits, (long long)m->code_saves, (long long)m->aid_drags);
    CHECK(has_reached_all(m));
}

TEST(random_input_breaks_nothing_and_loses_nothing) {
    const char *seed = getenv("SWARD_SEED");
    put_small_work();
    put_file("cut.pgm", "P2 2 2 9 0 3");
    put_file("layers.svg", "<svg><g id='Ground'><path d='M0 0H160V90H0z'/></g><g id='Hills'>"
                           "<g id='a'><path d='M0 0l40-30 40 30z'/></g><g id='empty'/></g></svg>");
    put_file("toy.frag", small_toy);
    monkey m = {.rig = start_sized(NULL, WIDTH, HEIGHT),
                .seed = sward_hash(seed ? (uint32_t)strtoul(seed, NULL, 10) : 2)};
    m.rig->viewer.never_quits = m.rig->bench.jobs.has_no_threads = true; /* as on the page */
    for (size_t id = 0; id < SCENE_COUNT; id++)
        drop_file(&m, small_work[id]);
    drop_file(&m, "toy.frag");
    start_afresh(&m);
    fence_in(&m);
    int64_t uses[SWARD_COUNT(habits)] = {0};
    /* Where it goes depends on the clock and on scratch names too, so it may need longer. */
    while (m.events < EVENTS || (m.events < 5 * (int64_t)EVENTS && !has_reached_all(&m))) {
        const size_t habit = choose_habit(&m);
        habits[habit].act(&m);
        uses[habit]++;
        if (m.rig->viewer.dialogs.count)
            use_dialogs(&m);
        put_shaders_away(&m);
    }
    for (size_t i = 0; i < SWARD_COUNT(habits); i++)
        CHECK(uses[i] > 0);
    check_reach(&m);
    finish(m.rig);
}

int main(void) {
    const struct CMUnitTest tests[] = {IN_SCRATCH(random_input_breaks_nothing_and_loses_nothing)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
