/* 100,000 random events over all three scenes. SWARD_SEED picks another run. */
#include <glad/gles2.h>
#include <stdio.h>
#include <time.h>

#include "lib/base/scalar.h"
#include "work.h"

enum { EVENTS = 100000, EVENTS_A_STEP = 12, STEPS_A_PICTURE = 500, WIDTH = 480, HEIGHT = 320 };

#define ONE_OF(m, array) ((array)[below(m, (int32_t)SWARD_COUNT(array))])

typedef struct monkey {
    rig *rig;
    uint32_t seed;
    int32_t x, y;
    int64_t events, steps;
    int64_t edits[SCENE_COUNT], undos[SCENE_COUNT], saves, rescues, slides, pictures;
} monkey;

/* The program's clock moves only with the events, so that a slow machine does the same. */
static int64_t milliseconds = 1000;

int __wrap_clock_gettime(clockid_t clock, struct timespec *now);  /* NOLINT: the linker's name */
int __wrap_clock_gettime(clockid_t clock, struct timespec *now) { /* NOLINT */
    (void)clock;
    *now = (struct timespec){milliseconds / 1000, milliseconds % 1000 * 1000000};
    return 0;
}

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

static void send(monkey *m, SDL_Event event) {
    const size_t scene = m->rig->bench.current;
    const uint64_t state = state_of(m->rig);
    const bool is_undo = event.type == SDL_KEYDOWN && event.key.keysym.mod & KMOD_CTRL;
    viewer_take_event(&m->rig->viewer, &event);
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
    send_key(m, SDLK_1 + below(m, SCENE_COUNT), 0);
}

static void use_panel(monkey *m) {
    const viewport *s = &m->rig->bench.context.viewport;
    send_key(m, SDLK_TAB, 0);
    step(m);
    for (int32_t i = 0; i < 4; i++) {
        m->x = s->width - below(m, 280);
        m->y = below(m, s->height);
        send_button(m, SDL_MOUSEBUTTONDOWN, SDL_BUTTON_LEFT);
        hover(m);
        send_button(m, SDL_MOUSEBUTTONUP, SDL_BUTTON_LEFT);
        wheel(m);
    }
    if (m->rig->viewer.panel.is_open)
        send_key(m, SDLK_TAB, 0);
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
    settle(r);
    const bool is_rescued = take_rescues(work);
    CHECK(!work || is_rescued || (work_is_unsaved(r, scene) && work_hash(r, scene) == work));
    m->rescues += is_rescued;
    tick(m);
}

static void drop_any(monkey *m) {
    static const char *const others[] = {"cut.pgm", "gone", ".", "stock/assets/demo.svg"};
    drop_file(m, below(m, 4) ? small_work[m->rig->bench.current] : ONE_OF(m, others));
}

/* Whatever the edits have made of a document, it is saved whole, and opens again. */
static void save_and_reopen(monkey *m) {
    static const char *const files[SCENE_COUNT] = {"kept.sward", "kept.swvox", "kept.glb"};
    rig *r = m->rig;
    settle(r);
    const size_t scene = r->bench.current;
    viewer_edit_touch(&r->viewer, EDIT_RELEASE);
    r->viewer.covered = r->bench.context.viewport.covered = (margins){0}; /* as a save frames it */
    workbench_finish(&r->bench);                                          /* as in drop_file() */
    viewer_save_work(&r->viewer, files[scene]);
    settle(r);
    CHECK(!r->viewer.message_is_bad && !work_is_unsaved(r, scene));
    const uint64_t work = work_hash(r, scene);
    CHECK(file_hash(files[scene]) == work && reopen(r, files[scene]));
    CHECK(scene == SCENE_MODEL || work_hash(r, scene) == work);
    m->saves++;
    drop_file(m, small_work[scene]);
}

static void export(monkey *m) {
    type_line(m, below(m, 2) ? "export out.obj" : "export out.glb");
}

static const struct {
    void (*act)(monkey *m);
    int32_t weight;
} habits[] = {{hover, 3000},         {drag, 1500},        {touch, 400},
              {wheel, 400},          {editor_key, 900},   {undo, 300},
              {common_key, 500},     {text, 100},         {switch_scene, 40},
              {use_panel, 20},       {set_something, 30}, {command, 40},
              {start_afresh, 30},    {resize, 15},        {hide, 10},
              {lose_context, 2},     {reload, 2},         {drop_any, 20},
              {save_and_reopen, 10}, {export, 4},         {take_brush, 100}};

static size_t choose_habit(monkey *m) {
    int32_t total = 0;
    for (size_t i = 0; i < SWARD_COUNT(habits); i++)
        total += habits[i].weight;
    size_t i = 0;
    for (int32_t left = below(m, total); left >= habits[i].weight; i++)
        left -= habits[i].weight;
    return i;
}

static void check_reach(const monkey *m) {
    print_message("%lld steps, %lld pictures, %lld saves, %lld rescues, %lld events on sliders\n",
                  (long long)m->steps, (long long)m->pictures, (long long)m->saves,
                  (long long)m->rescues, (long long)m->slides);
    for (size_t id = 0; id < SCENE_COUNT; id++)
        print_message("%s: %lld edits, %lld undos and redos\n", scene_types[id]->name,
                      (long long)m->edits[id], (long long)m->undos[id]);
    for (size_t id = 0; id < SCENE_COUNT; id++)
        CHECK(m->edits[id] > 100 && m->undos[id] > 30);
    CHECK(m->pictures > 10 && m->saves > 20 && m->rescues > 20 && m->slides > 20);
}

TEST(random_input_breaks_nothing_and_loses_nothing) {
    const char *seed = getenv("SWARD_SEED");
    put_small_work();
    put_file("cut.pgm", "P2 2 2 9 0 3");
    monkey m = {.rig = start_sized(NULL, WIDTH, HEIGHT),
                .seed = sward_hash(seed ? (uint32_t)strtoul(seed, NULL, 10) : 2)};
    m.rig->viewer.never_quits = m.rig->bench.jobs.has_no_threads = true; /* as on the page */
    for (size_t id = 0; id < SCENE_COUNT; id++)
        drop_file(&m, small_work[id]);
    start_afresh(&m);
    int64_t uses[SWARD_COUNT(habits)] = {0};
    while (m.events < EVENTS) {
        const size_t habit = choose_habit(&m);
        habits[habit].act(&m);
        uses[habit]++;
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
