/* The keyboard and the window's own events, and who takes the others. */
#include <string.h>

#include "app/window/internal.h"

#define TIME_STEP (1.0 / 60)
#define HASTE 4

enum { MOST_GL_ERRORS = 8 }; /* that a driver holds, one of each kind */

size_t viewer_keys(const viewer *v, ui_key keys[MOST_KEYS]) {
    static const ui_key common[] = {
        {"1, 2, 3, 4", "The terrain, voxel, model and toy scenes"},
        {"Drag, right drag", "Pan; a plain drag orbits or looks round in 3D"},
        {"Wheel, +, -", "Zoom"},
        {"W A S D, arrows", "Move; Q and E go down and up, Shift is faster"},
        {"C", "Orbit or fly"},
        {"Home, 0", "Frame the subject"},
        {"V, Shift+V", "The next view, the one before"},
        {"Space, full stop, comma", "Pause time, step it on, step it back"},
        {"Tab, F1, F3", "Settings, these keys, frame time"},
        {"F5, F11, F12", "Reload every file, full screen, screenshot"},
        {"F6, F7, F8, F9", "Time scrubber, pixel probe, split view, record"},
        {"Esc", "Close an overlay, cancel a job, or leave a tool"},
        {"F10, Ctrl+N, O, Q", "The menu; new, open, quit"},
    };
    const editor_type *editing = viewer_scene(v)->type->editor;
    size_t count = SWARD_COUNT(common);
    memcpy(keys, common, sizeof common);
    for (size_t i = 0; v->bench->workspace->is_web_page && i < count; i++)
        if (!strncmp(keys[i].keys, "Tab", 3))
            keys[i].action = "The next control, these keys, frame time";
    if (viewer_has_shader_editor(v))
        keys[count++] = (ui_key){"F4", "Edit a shader"};
    for (size_t i = 0; i < editing->action_count && count + 1 < MOST_KEYS; i++)
        if (editing->actions[i].keys)
            keys[count++] = (ui_key){editing->actions[i].keys, editing->actions[i].meaning};
    keys[count++] = (ui_key){"Ctrl+S, Ctrl+E, Ctrl+W", "Save, export, go back to the demo"};
    return count;
}

static void cycle(viewer *v, setting_id id, int32_t step) {
    setting *s = settings_at(v->bench->context.settings, id);
    const int32_t count = setting_choice_count(s);
    const int32_t next = ((int32_t)setting_get(s).n[0] + count + step) % count;
    const setting_text name = setting_choice(s, next);
    setting_put(s, (setting_value){{next}});
    viewer_say(v, "%s = %s", s->name, name.text);
}

static void step_time(viewer *v, int32_t steps) {
    v->is_paused = true;
    v->bench->context.time += steps * TIME_STEP;
    viewer_say(v, "Paused at %.3f s", v->bench->context.time);
}

static void toggle_pause(viewer *v) {
    if (v->is_paused) {
        v->is_paused = false;
        v->message = (problem){0};
    } else {
        step_time(v, 0);
    }
}

static void toggle_fullscreen(viewer *v) {
    SDL_Window *window = v->bench->gfx.window;
    if (v->bench->gfx.console.is_open) {
        viewer_say(v, "The console has no windows; --size sets its mode");
    } else if (SDL_GetWindowFlags(window) & SDL_WINDOW_FULLSCREEN) {
        SDL_SetWindowFullscreen(window, 0);
        SDL_SetWindowSize(window, v->windowed_size[0], v->windowed_size[1]);
    } else {
        SDL_GetWindowSize(window, &v->windowed_size[0], &v->windowed_size[1]);
        SDL_SetWindowFullscreen(window, SDL_WINDOW_FULLSCREEN_DESKTOP);
    }
}

static void escape(viewer *v) {
    if (v->shows_keys)
        v->shows_keys = false;
    else
        v->panel.is_open = false;
}

/* Keys that act again and again while they are held. */
static void take_repeating_key(viewer *v, SDL_Keycode key) {
    if (key == SDLK_PERIOD || key == SDLK_COMMA)
        step_time(v, key == SDLK_PERIOD ? 1 : -1);
    else if (key == SDLK_PLUS || key == SDLK_EQUALS || key == SDLK_KP_PLUS)
        v->steering.zoom++;
    else if (key == SDLK_MINUS || key == SDLK_KP_MINUS)
        v->steering.zoom--;
}

void viewer_reload(viewer *v, const char *nothing) {
    (void)nothing;
    workbench_reload(v->bench);
    v->without_demo &= v->never_quits ? UINT32_MAX : 0;
}

static void take_key(viewer *v, const SDL_Keysym *key) {
    if (key->sym >= SDLK_1 && key->sym < SDLK_1 + (int32_t)scene_count)
        viewer_show_scene(v, (size_t)(key->sym - SDLK_1));
    else if (key->sym == SDLK_c &&
             settings_at(v->panel.settings, &SET_CAMERA_MODE)->scenes & v->panel.scenes)
        cycle(v, &SET_CAMERA_MODE,
              settings_index(v->panel.settings, &SET_CAMERA_MODE) == CAMERA_FLY ? -1 : 1);
    else if (key->sym == SDLK_v)
        cycle(v, &SET_VIEW, key->mod & KMOD_SHIFT ? -1 : 1);
    else if (key->sym == SDLK_HOME || key->sym == SDLK_0)
        workbench_go_home(v->bench);
    else if (key->sym == SDLK_SPACE)
        toggle_pause(v);
    else if (key->sym == SDLK_TAB)
        v->panel.is_open = !v->panel.is_open;
    else if (key->sym == SDLK_F1)
        v->shows_keys = !v->shows_keys;
    else if (key->sym == SDLK_F3)
        v->shows_readout = !v->shows_readout;
    else if (key->sym == SDLK_F4)
        viewer_toggle_shader_editor(v);
    else if (key->sym == SDLK_F5)
        viewer_reload(v, NULL);
    else if (key->sym >= SDLK_F6 && key->sym <= SDLK_F8)
        viewer_toggle_aid(v, (inspector_aid)(key->sym - SDLK_F6));
    else if (key->sym == SDLK_F9)
        viewer_record(v, NULL);
    else if (key->sym == SDLK_F10 || key->sym == SDLK_APPLICATION)
        v->command = COMMAND_MENU;
    else if (key->sym == SDLK_F11)
        toggle_fullscreen(v);
    else if (key->sym == SDLK_F12)
        viewer_screenshot(v, NULL);
    else if (key->sym == SDLK_ESCAPE)
        escape(v);
}

static viewer_command command_of_chord(const SDL_Keysym *key) {
    static const struct {
        SDL_Keycode key;
        viewer_command plain, shifted;
    } chords[] = {{SDLK_n, COMMAND_NEW, COMMAND_NONE},
                  {SDLK_o, COMMAND_OPEN, COMMAND_NONE},
                  {SDLK_i, COMMAND_IMPORT, COMMAND_NONE},
                  {SDLK_s, COMMAND_SAVE, COMMAND_SAVE_AS},
                  {SDLK_e, COMMAND_EXPORT_AGAIN, COMMAND_EXPORT},
                  {SDLK_w, COMMAND_CLOSE, COMMAND_NONE},
                  {SDLK_q, COMMAND_QUIT, COMMAND_NONE}};
    for (size_t i = 0; i < SWARD_COUNT(chords); i++)
        if (chords[i].key == key->sym)
            return key->mod & KMOD_SHIFT ? chords[i].shifted : chords[i].plain;
    return COMMAND_NONE;
}

/* Shift leaves a key as it is, since it speeds the camera, and some layouts need it for digits. */
static void take_key_press(viewer *v, const SDL_KeyboardEvent *event) {
    const SDL_Keysym *key = &event->keysym;
    const bool is_modified = key->mod & (KMOD_CTRL | KMOD_GUI | KMOD_ALT);
    v->is_chorded = event->repeat ? v->is_chorded : is_modified;
    if (key->mod & KMOD_ALT || (is_modified && key->sym == SDLK_ESCAPE))
        return;
    const bool closes_overlay = key->sym == SDLK_ESCAPE && (v->shows_keys || v->panel.is_open);
    const bool cancels = key->sym == SDLK_ESCAPE && !closes_overlay && viewer_is_waiting(v);
    if (cancels && (event->repeat || viewer_cancel(v)))
        return;
    if (!closes_overlay && (viewer_answer_key(v, event) || viewer_edit_key(v, event)))
        return;
    if (!is_modified)
        take_repeating_key(v, key->sym);
    if (!event->repeat && is_modified)
        v->command = command_of_chord(key);
    else if (!event->repeat)
        take_key(v, key);
}

void viewer_take_held_keys(viewer *v, double seconds) {
    /* For each axis, the keys that go along it and those that go back. */
    static const SDL_Scancode axes[3][4] = {
        {SDL_SCANCODE_D, SDL_SCANCODE_RIGHT, SDL_SCANCODE_A, SDL_SCANCODE_LEFT},
        {SDL_SCANCODE_E, SDL_SCANCODE_PAGEUP, SDL_SCANCODE_Q, SDL_SCANCODE_PAGEDOWN},
        {SDL_SCANCODE_W, SDL_SCANCODE_UP, SDL_SCANCODE_S, SDL_SCANCODE_DOWN}};
    const Uint8 *is_down = SDL_GetKeyboardState(NULL);
    const double pace =
        v->is_chorded || v->dialogs.count || viewer_field(v) || viewer_is_typing_code(v) ? 0
        : v->is_shifted                                                                  ? HASTE
                                                                                         : 1;
    for (size_t i = 0; i < 3; i++) {
        const int32_t way = (is_down[axes[i][0]] || is_down[axes[i][1]]) -
                            (is_down[axes[i][2]] || is_down[axes[i][3]]);
        v->steering.travel[i] = (float)(way * pace * seconds);
        v->wants_frame |= way != 0;
    }
}

/* Of every button and finger, whose release will not be seen. */
static void let_go(viewer *v) {
    viewer_edit_touch(v, EDIT_RELEASE);
    viewer_release_shader_editor(v);
    v->inspector.held = PART_NONE;
    v->panel.gesture = PANEL_IDLE;
    v->fingers = (fingers){0};
    v->held = 0;
}

/* A phone may end a program that has left the screen, and never tell it. */
static void suspend(viewer *v) {
    if (!v->is_suspended) {
        viewer_stop_recording(v);
        gfx_finish();
    }
    v->is_suspended = true;
    viewer_finish_save(v);
    recovery_flush(&v->recovery, v->bench);
    if (v->recovery.is_on)
        shader_files_copy(&v->shader_editor.files);
    remembered_save(&v->remembered);
}

/* A hidden page goes on with its jobs, and keeps its work itself. */
static void take_lifecycle(viewer *v, Uint32 type) {
    problem why;
    let_go(v);
    v->is_minimised = type != SDL_APP_DIDENTERFOREGROUND;
    v->is_suspended &= v->is_minimised;
    if (type == SDL_APP_WILLENTERBACKGROUND && !v->bench->workspace->is_web_page)
        suspend(v);
    if (type == SDL_APP_TERMINATING && !viewer_put_work_aside(v, &why))
        viewer_complain(v, &why);
}

/* iOS may stop the program as soon as this returns. Android sends some from another thread, and
 * waits while they are taken from the queue, as all then are. */
int viewer_watch_lifecycle(void *data, SDL_Event *event) {
    viewer *v = data;
    if ((event->type == SDL_APP_WILLENTERBACKGROUND || event->type == SDL_APP_TERMINATING) &&
        SDL_ThreadID() == v->thread)
        take_lifecycle(v, event->type);
    return 1;
}

/* Alt and a function key, with or without Ctrl, as the kernel would take them. */
static bool switch_terminal(viewer *v, const SDL_Event *event) {
    bare_console *bare = &v->bench->gfx.console;
    const SDL_Keysym *key = &event->key.keysym;
    if (!bare->is_open || event->type != SDL_KEYDOWN || !(key->mod & KMOD_ALT) ||
        key->sym < SDLK_F1 || key->sym > SDLK_F12)
        return false;
    const int32_t number = key->sym - SDLK_F1 + 1;
    if (number == bare->number)
        return true;
    if (bare_console_leave(bare, number))
        take_lifecycle(v, SDL_APP_WILLENTERBACKGROUND);
    else
        viewer_say(v, "sward can change terminals only if it was started straight from one");
    return true;
}

/* SDL has gone on reading the keys that were meant for the other terminal. They are dropped, since
 * they come before the foreground's event. */
void viewer_follow_bare_console(viewer *v) {
    if (!bare_console_follow(&v->bench->gfx.console))
        return;
    gfx_regain_display(&v->bench->gfx);
    SDL_PumpEvents();
    SDL_PushEvent(&(SDL_Event){.type = SDL_APP_DIDENTERFOREGROUND});
}

void viewer_lose_context(viewer *v) {
    let_go(v);
    workbench_release(v->bench);
    scene_release(&v->loader.fresh);
    v->loader.is_built = false;
    ui_destroy(&v->canvas);
    inspector_release(&v->inspector);
    thumbnails_destroy(&v->thumbnails);
    v->is_context_lost = true;
}

void viewer_regain_context(viewer *v) {
    problem stale;
    workbench_release(v->bench);
    for (int32_t i = 0; i < MOST_GL_ERRORS && !gfx_check(&stale); i++)
        continue;
    v->is_context_lost = false;
    v->wants_frame = true;
}

/* Only one that the user gave it. */
static void remember_size(viewer *v, int32_t width, int32_t height) {
    const gfx_device *gfx = &v->bench->gfx;
    if (gfx->console.is_open ||
        SDL_GetWindowFlags(gfx->window) & (SDL_WINDOW_FULLSCREEN | SDL_WINDOW_MAXIMIZED))
        return;
    remember_number(&v->remembered, "window.width", width);
    remember_number(&v->remembered, "window.height", height);
}

static void take_window_event(viewer *v, const SDL_WindowEvent *event) {
    const Uint8 what = event->event;
    if (what == SDL_WINDOWEVENT_CLOSE)
        v->command = COMMAND_QUIT;
    else if (what == SDL_WINDOWEVENT_RESIZED)
        remember_size(v, event->data1, event->data2);
    else if (what == SDL_WINDOWEVENT_MINIMIZED || what == SDL_WINDOWEVENT_HIDDEN)
        v->is_minimised = true;
    else if (what == SDL_WINDOWEVENT_RESTORED || what == SDL_WINDOWEVENT_MAXIMIZED ||
             what == SDL_WINDOWEVENT_SHOWN)
        v->is_minimised = false;
}

static void take_event(viewer *v, const SDL_Event *event) {
    switch (event->type) {
    case SDL_QUIT: /* a signal, since the close button has an event of its own */
        viewer_quit(v);
        break;
    case SDL_WINDOWEVENT:
        take_window_event(v, &event->window);
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        v->is_shifted = event->key.keysym.mod & KMOD_SHIFT;
        if (event->type == SDL_KEYDOWN)
            take_key_press(v, &event->key);
        break;
    case SDL_TEXTINPUT:
        viewer_edit_text(v, event->text.text);
        break;
    case SDL_MOUSEMOTION:
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
    case SDL_MOUSEWHEEL:
        viewer_take_mouse(v, event);
        break;
    case SDL_FINGERDOWN:
    case SDL_FINGERMOTION:
    case SDL_FINGERUP:
        viewer_take_finger(v, &event->tfinger);
        break;
    case SDL_APP_WILLENTERBACKGROUND:
    case SDL_APP_DIDENTERFOREGROUND:
    case SDL_APP_TERMINATING:
        take_lifecycle(v, event->type);
        break;
    case SDL_RENDER_DEVICE_RESET: /* SDL has made a new context in place of a lost one */
        viewer_lose_context(v);
        viewer_regain_context(v);
        break;
    case SDL_DROPFILE:
        viewer_close_dialogs(v);
        viewer_find_mouse(v);
        viewer_drop_file(v, event->drop.file);
        SDL_free(event->drop.file);
        break;
    case SDL_DROPTEXT:
        SDL_free(event->drop.file);
        break;
    default:
        break;
    }
}

static bool is_input(const SDL_Event *event) {
    return event->type >= SDL_KEYDOWN && event->type < SDL_CLIPBOARDUPDATE;
}

void viewer_take_event(viewer *v, const SDL_Event *event) {
    if (v->is_suspended && is_input(event))
        return;
    v->last_event = v->last_step;
    v->wants_frame = true;
    if (!switch_terminal(v, event) && !viewer_give_dialog(v, event) &&
        !viewer_give_shader_editor(v, event) && !viewer_give_panel(v, event))
        take_event(v, event);
    while (v->command)
        viewer_run_command(v);
}
