#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/window/shader_editor_view.h"
#include "core/passes.h"
#include "lib/base/scalar.h"
#include "platform/clock.h"

/* Points. */
#define LEAST_WIDTH 300.0F
#define MOST_WIDTH 860.0F
#define ROOM_BESIDE_PANEL 640.0F
#define SIDE_SHARE 0.54F
#define SHEET_SHARE 0.6F

/* Seconds. */
#define QUICK_COMPILE 0.05 /* a slower one waits for a pause in the typing */
#define LONGEST_PAUSE 0.4

enum { LINES_PER_NOTCH = 3, COLUMNS_PER_NOTCH = 6 };

static shader_library *library_of(const viewer *v) {
    return v->bench->workspace->shaders;
}

bool viewer_has_shader_editor(const viewer *v) {
    return IS_BUILT_IN && !v->bench->workspace->is_web_page;
}

ui_rect viewer_shader_editor_frame(const viewer *v) {
    const ui_canvas *c = &v->canvas;
    const float room = v->panel.is_open ? panel_frame(&v->panel).x : c->width;
    if (!IS_BUILT_IN || !v->shader_editor.is_open || (v->panel.is_open && room < ROOM_BESIDE_PANEL))
        return (ui_rect){0};
    if (c->width < NARROW_WINDOW && c->width < 1.5F * c->height) {
        const float height = floorf(SHEET_SHARE * c->height);
        return (ui_rect){0, c->height - height, c->width, height};
    }
    const float width = sward_clampf(floorf(SIDE_SHARE * room), LEAST_WIDTH, MOST_WIDTH);
    const float left = room - MARGIN - width;
    const ui_rect bar = v->scene_bar.rows[0];
    const float top = left > bar.x + bar.width + RIM ? MARGIN : v->panel.top + MARGIN;
    return (ui_rect){left, top, width, c->height - top - MARGIN};
}

static bool is_shown(const viewer *v) {
    return IS_BUILT_IN && viewer_shader_editor_frame(v).width > 0;
}

bool viewer_is_typing_code(viewer *v) {
    return v->shader_editor.is_focused && is_shown(v) && !v->dialogs.count &&
           !panel_field(&v->panel);
}

static void complain_of_room(viewer *v) {
    problem why;
    problem_set(&why, "sward: there is no room for that change");
    viewer_complain(v, &why);
}

/* The files in use */

/* A slip in the overlay's own shader would hide the editor. */
static bool is_in_use(const viewer *v, const live_shader *live) {
    return live->scenes & (scene_bit(v->bench->current) | scene_bit(MOST_SCENES)) &&
           live->shader != &overlay_shader && live->shader != &stretch_shader;
}

static size_t index_in(const shader_places *list, const shader_place *place) {
    size_t i = 0;
    while (i < list->count && !shader_places_are_same(&list->items[i], place))
        i++;
    return i;
}

static bool add_place(shader_places *list, shader_place place) {
    return index_in(list, &place) < list->count || SWARD_PUSH(*list, place);
}

static int compare_places(const void *a, const void *b) {
    const shader_place *first = a;
    const shader_place *second = b;
    return first->is_include != second->is_include
               ? first->is_include - second->is_include
               : path_compare_naturally(first->name.text, second->name.text);
}

/* One that is broken has looked for files that its last good version did not. */
static bool list_files_of(viewer *v, const live_shader *live) {
    const path_list *good = &live->good.source.files;
    bool has_room = true;
    bool is_include = false;
    for (size_t i = 0; has_room && i < live->files.files.count + good->count; i++) {
        const char *file = i < good->count ? good->items[i].text
                                           : live->files.files.items[i - good->count].name.text;
        if (path_is_image(file) ||
            !(file_exists(file) || gfx_draft_of(&library_of(v)->drafts, file)))
            continue;
        shader_place place = shader_place_of(library_of(v), live, file);
        place.is_include = is_include;
        has_room = add_place(&v->shader_editor.listed, place);
        is_include = true;
    }
    return has_room;
}

/* With those of other scenes that have unsaved changes. */
static void list_files(viewer *v) {
    const shader_library *library = library_of(v);
    shader_editor *e = &v->shader_editor;
    bool has_room = true;
    e->listed.count = 0;
    for (size_t i = 0; i < library->shaders.count; i++)
        if (is_in_use(v, &library->shaders.items[i]))
            has_room &= list_files_of(v, &library->shaders.items[i]);
    for (const shader_file *f = e->files.first; f; f = f->next)
        has_room &= !shader_file_is_unsaved(f) || add_place(&e->listed, f->place);
    if (e->listed.count)
        qsort(e->listed.items, e->listed.count, sizeof *e->listed.items, compare_places);
    problem why;
    if (!has_room && !PROBLEM_MEMORY(&why))
        viewer_complain(v, &why);
}

/* Null while none is open. */
static const live_shader *live_toy(const viewer *v) {
    const shader *toy = v->bench->workspace->passes->toy.shader;
    return toy ? shader_library_live(library_of(v), toy) : NULL;
}

static const char *file_of_toy(const live_shader *toy) {
    const path_list *files = &toy->good.source.files;
    return files->count ? files->items[0].text : toy->shader->file;
}

static void show_file(viewer *v, shader_file *f) {
    shader_editor *e = &v->shader_editor;
    const live_shader *toy = live_toy(v);
    const bool is_toy = toy && shader_place_is(&f->place, file_of_toy(toy));
    e->toy = path_of(is_toy ? toy->shader->file : NULL);
    e->file = f;
    f->view.gesture = CODE_IDLE;
    v->wants_frame = true;
}

/* To another toy, once that is open. Changes that Save as has taken there are not unsaved. */
static void follow_toy(viewer *v) {
    shader_editor *e = &v->shader_editor;
    const live_shader *toy = live_toy(v);
    if (!e->toy.text[0] || !toy || !strcmp(e->toy.text, toy->shader->file))
        return;
    const shader_place place = shader_place_of(library_of(v), toy, file_of_toy(toy));
    shader_file *old = e->file;
    problem ignored; /* the old one stays on show */
    shader_file *f = shader_files_open(&e->files, &place, &ignored);
    show_file(v, f ? f : old);
    const sward_buffer *text = &old->buffer.text;
    if (f && f != old && text->count && !shader_file_is_unsaved(f) &&
        !strncmp(f->stored.items, text->items, text->count)) {
        f->buffer.selection = old->buffer.selection;
        memcpy(f->view.scroll, old->view.scroll, sizeof f->view.scroll);
        shader_file_revert(old);
    }
}

/* `line` counts from 1; 0 leaves the cursor. */
static void open_file(viewer *v, const shader_place *place, size_t line) {
    shader_editor *e = &v->shader_editor;
    problem why;
    shader_file *f = shader_files_open(&e->files, place, &why);
    if (!f) {
        viewer_complain(v, &why);
        return;
    }
    if (line) {
        text_move_to(&f->buffer, text_place(&f->buffer, line - 1, 0), false);
        text_move(&f->buffer, TEXT_LINE, false, false);
        f->view.reveal = CODE_CENTRES_CURSOR;
    }
    show_file(v, f);
    e->is_open = e->is_focused = true;
    e->is_searching = false;
    v->panel.is_open &= is_shown(v);
    v->panel.focus = PANEL_UNFOCUSED;
}

/* Errors */

static shader_error error_of(const live_shader *live) {
    const char *text = live->problem.text;
    shader_error error = {live, .cause = text};
    for (const char *colon = strchr(text, ':'); colon; colon = strchr(colon + 1, ':')) {
        const size_t digits = strspn(colon + 1, "0123456789");
        if (digits && !strncmp(colon + 1 + digits, ": ", 2)) {
            snprintf(error.file.text, sizeof error.file.text, "%.*s", (int)(colon - text), text);
            error.line = strtoul(colon + 1, NULL, 10);
            error.cause = colon + 1 + digits + 2;
            break;
        }
    }
    return error;
}

bool shader_editor_shows(const viewer *v, const shader_error *error) {
    const shader_file *f = v->shader_editor.file;
    return f && error->line && shader_place_is(&f->place, error->file.text);
}

shader_error shader_editor_error(const viewer *v) {
    const shader_library *library = library_of(v);
    shader_error found = {0};
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++) {
        if (!live->problem.text[0])
            continue;
        const shader_error error = error_of(live);
        if (shader_editor_shows(v, &error))
            return error;
        if (!found.live && is_in_use(v, live))
            found = error;
    }
    return found;
}

bool viewer_shader_editor_tells(const viewer *v, const problem *why) {
    if (!is_shown(v) || v->shader_editor.is_searching)
        return false;
    const shader_error error = shader_editor_error(v);
    return error.live && (error.line || !v->shader_editor.is_message_cut) &&
           !strcmp(error.live->problem.text, why->text);
}

static bool go_to_error(viewer *v) {
    const shader_error error = shader_editor_error(v);
    if (!error.line)
        return false;
    const shader_place place = shader_editor_shows(v, &error)
                                   ? v->shader_editor.file->place
                                   : shader_place_of(library_of(v), error.live, error.file.text);
    if (is_shown(v) && v->shader_editor.is_message_cut)
        viewer_say(v, "%s", error.cause);
    open_file(v, &place, error.line);
    return true;
}

/* Choosing */

static void file_row(viewer *v, const dialog *d, size_t index, ui_row *row) {
    const shader_editor *e = &v->shader_editor;
    const shader_place *place = &e->listed.items[index];
    const shader_file *f = shader_files_find(&e->files, place);
    (void)d;
    snprintf(row->label, sizeof row->label, "%s", place->name.text);
    snprintf(row->detail, sizeof row->detail, "%s",
             f && shader_file_is_unsaved(f) ? "unsaved"
             : file_exists(place->own.text) ? "yours"
                                            : "");
    row->icon = UI_FILE_ICON;
    row->is_lit = f && f == e->file;
    row->starts_group = index && place->is_include && !place[-1].is_include;
}

static void choose_file(viewer *v, dialog *d, ui_target target) {
    (void)d;
    viewer_pop_dialog(v);
    open_file(v, &v->shader_editor.listed.items[target.index], 0);
}

static void count_files(viewer *v, dialog *d) {
    d->ui.row_count = v->shader_editor.listed.count;
}

static void show_chooser(viewer *v) {
    static const dialog_type type = {file_row, choose_file, .follow = count_files};
    list_files(v);
    dialog *d = viewer_push_dialog(v, &type, "Edit a shader", NULL);
    if (!d)
        return;
    count_files(v, d);
    ui_dialog_open(&d->ui);
}

static void close_editor(viewer *v) {
    v->shader_editor.is_open = v->shader_editor.is_focused = false;
    if (shader_files_at_risk(&v->shader_editor.files))
        viewer_say(v, "Your changes to the shaders stay on show, but are not saved");
}

static void open_editor(viewer *v) {
    shader_editor *e = &v->shader_editor;
    const shader_places *listed = &e->listed;
    list_files(v);
    if (e->file && (e->is_open || index_in(listed, &e->file->place) < listed->count))
        open_file(v, &e->file->place, 0);
    else if (go_to_error(v))
        return;
    else if (listed->count == 1 || (listed->count > 1 && listed->items[1].is_include))
        open_file(v, &listed->items[0], 0);
    else
        show_chooser(v);
}

void viewer_toggle_shader_editor(viewer *v) {
    if (viewer_is_typing_code(v))
        close_editor(v);
    else if (viewer_has_shader_editor(v))
        open_editor(v);
}

static bool is_named(const shader_place *place, const char *name) {
    const path slashed = path_join("/", place->name.text);
    const path wanted = path_join("/", name);
    const size_t length = strlen(slashed.text);
    const size_t tail = strlen(wanted.text);
    return (tail <= length && !strcmp(slashed.text + length - tail, wanted.text)) ||
           shader_place_is(place, name);
}

void viewer_edit_shader(viewer *v, const char *name) {
    const shader_places *listed = &v->shader_editor.listed;
    if (!viewer_has_shader_editor(v)) {
        notice("edit: the page has an editor of its own");
        return;
    }
    if (!name) {
        open_editor(v);
        return;
    }
    path file = path_of(name);
    char *colon = strrchr(file.text, ':');
    const bool has_line = colon && colon[1] && !colon[1 + strspn(colon + 1, "0123456789")];
    if (has_line)
        *colon = '\0';
    list_files(v);
    for (size_t i = 0; i < listed->count; i++) {
        if (is_named(&listed->items[i], file.text)) {
            open_file(v, &listed->items[i], has_line ? strtoul(colon + 1, NULL, 10) : 0);
            return;
        }
    }
    problem why;
    problem_set(&why, "%s: no shader in use reads that; they read ", file.text);
    for (size_t i = 0; i < listed->count; i++)
        problem_append(&why, "%s%s", list_joint(i, listed->count, " and "),
                       listed->items[i].name.text);
    viewer_complain(v, &why);
}

/* Compiling and saving */

static bool has_no_change(void *user, dependencies *files) {
    (void)user, (void)files;
    return false;
}

bool viewer_follow_shader_editor(viewer *v) {
    shader_editor *e = &v->shader_editor;
    workbench *w = v->bench;
    if (!IS_BUILT_IN || !e->files.first || v->is_context_lost)
        return false;
    follow_toy(v);
    const double now = clock_seconds();
    const bool is_due = e->next_look != w->watcher.next_look; /* the watcher has just looked */
    e->next_look = w->watcher.next_look;
    v->wants_frame |= is_due && shader_files_watch(&e->files, w->workspace, &w->watcher, now);
    const double pause =
        e->compile_seconds < QUICK_COMPILE ? 0 : fmin(2 * e->compile_seconds, LONGEST_PAUSE);
    if (!shader_files_are_ahead(&e->files) || now - e->last_key < pause)
        return false;
    e->files.keeps_copies = v->recovery.is_on && settings_index(w->context.settings, &SET_RECOVERY);
    if (!shader_files_show(&e->files, library_of(v)))
        complain_of_room(v);
    workbench_mark_changes(w, has_no_change, NULL);
    e->compile_seconds = clock_seconds() - now;
    return true;
}

static bool save(viewer *v, shader_file *f) {
    problem why;
    const bool is_saved = shader_files_save(&v->shader_editor.files, f, v->bench->workspace, &why);
    viewer_report_saved(v, (f->place.own.text[0] ? f->place.own : f->place.name).text, is_saved,
                        &why);
    v->shader_editor.last_key = 0;
    return is_saved;
}

/* Its file holds both its code and its settings. */
static bool is_the_toy(const viewer *v, const shader_file *f) {
    const document *d = viewer_scene(v)->document;
    return d && d->type->is_toy && file_is_same(f->place.own.text, d->file.name.text);
}

bool viewer_save_toy_code(viewer *v) {
    for (shader_file *f = v->shader_editor.files.first; f; f = f->next)
        if (is_the_toy(v, f) && shader_file_is_unsaved(f))
            return save(v, f);
    return true;
}

static void save_on_show(viewer *v) {
    shader_file *f = v->shader_editor.file;
    if (save(v, f) && is_the_toy(v, f) && viewer_is_unsaved(v))
        viewer_save_work(v, NULL);
}

static void answer_unsaved(viewer *v, const reply *r) {
    const bool saves = r->choice == 0;
    for (shader_file *f = v->shader_editor.files.first; saves && f; f = f->next)
        if (shader_file_is_unsaved(f) && !save(v, f))
            return;
    v->held_request.discarded |= saves ? 0 : REQUEST_SHADERS;
    viewer_request(v, v->held_request);
}

void viewer_ask_about_shaders(viewer *v) {
    size_t count = 0;
    size_t told = 0;
    problem text = {0};
    for (const shader_file *f = v->shader_editor.files.first; f; f = f->next)
        count += shader_file_is_unsaved(f);
    for (const shader_file *f = v->shader_editor.files.first; f; f = f->next)
        if (shader_file_is_unsaved(f))
            problem_append(&text, "%s%s", list_joint(told++, count, " and "), f->place.name.text);
    problem_append(&text, " %s changes that are not saved.", count == 1 ? "has" : "have");
    viewer_close_dialogs(v);
    if (IS_BUILT_IN)
        viewer_ask(v, &(question){"Save your shaders?", text.text, .buttons = {"Save", "Discard"},
                                  .answer = answer_unsaved});
}

/* Input */

static void act(viewer *v, shader_button button) {
    shader_file *f = v->shader_editor.file;
    const uint64_t before = f->buffer.revision;
    if (button == SHADER_CHOOSE)
        show_chooser(v);
    else if (button == SHADER_SAVE)
        save_on_show(v);
    else if (button == SHADER_CLOSE)
        close_editor(v);
    else if (button == SHADER_ERROR)
        go_to_error(v);
    else if (!(button == SHADER_UNDO   ? text_undo(&f->buffer)
               : button == SHADER_REDO ? text_redo(&f->buffer)
                                       : shader_file_revert(f)))
        complain_of_room(v);
    if (f->buffer.revision != before)
        f->view.reveal = CODE_CENTRES_CURSOR;
}

static void search(shader_editor *e, size_t from, bool is_forwards) {
    if (text_find(&e->file->buffer, e->search.text, from, is_forwards))
        e->file->view.reveal = CODE_CENTRES_CURSOR;
}

static void start_search(shader_editor *e) {
    const text_buffer *b = &e->file->buffer;
    const size_t start = text_selection_start(b);
    char selected[UI_FIELD_SIZE];
    snprintf(selected, sizeof selected, "%.*s", (int)(text_selection_end(b) - start),
             b->text.items + start);
    ui_field_set(&e->search, selected[0] && !strpbrk(selected, "\r\n") ? selected : e->search.text);
    e->is_searching = true;
}

static void take_search_key(shader_editor *e, const SDL_Keysym *key) {
    const text_buffer *b = &e->file->buffer;
    const bool is_back = key->mod & KMOD_SHIFT;
    if (key->sym == SDLK_ESCAPE)
        e->is_searching = false;
    else if (key->sym == SDLK_RETURN || key->sym == SDLK_KP_ENTER)
        search(e, is_back ? text_selection_start(b) : text_selection_end(b), !is_back);
    else if (ui_field_key(&e->search, key))
        search(e, text_selection_start(b), true);
}

static bool take_key(viewer *v, const SDL_KeyboardEvent *event) {
    shader_editor *e = &v->shader_editor;
    const SDL_Keycode key = event->keysym.sym;
    const bool has_control =
        event->keysym.mod & (KMOD_CTRL | KMOD_GUI) && !(event->keysym.mod & KMOD_ALT);
    if ((key >= SDLK_F1 && key <= SDLK_F12) || (has_control && key == SDLK_q) ||
        (key == SDLK_ESCAPE && v->shows_keys))
        return false;
    v->is_chorded = true;
    v->is_shifted = event->keysym.mod & KMOD_SHIFT;
    e->last_key = clock_seconds();
    e->is_in_chord = has_control;
    if (has_control && (key == SDLK_s || key == SDLK_o || key == SDLK_e)) {
        if (!event->repeat)
            act(v, key == SDLK_s ? SHADER_SAVE : key == SDLK_o ? SHADER_CHOOSE : SHADER_ERROR);
    } else if (has_control && key == SDLK_f) {
        start_search(e);
    } else if (e->is_searching) {
        take_search_key(e, &event->keysym);
    } else if (key == SDLK_ESCAPE && !event->repeat) {
        close_editor(v);
    } else if (!code_view_key(&e->file->view, &e->file->buffer, &event->keysym)) {
        complain_of_room(v);
    }
    return true;
}

static void take_text(viewer *v, const char *text) {
    shader_editor *e = &v->shader_editor;
    if (e->is_in_chord)
        return;
    e->last_key = clock_seconds();
    e->file->view.reveal = CODE_FOLLOWS_CURSOR;
    if (e->is_searching) {
        ui_field_type(&e->search, text);
        search(e, text_selection_start(&e->file->buffer), true);
    } else if (!text_type(&e->file->buffer, text)) {
        complain_of_room(v);
    }
}

static void take_wheel(viewer *v, const SDL_MouseWheelEvent *event) {
    const float across = event->preciseX != 0 ? event->preciseX : (float)event->x;
    const float down = -(event->preciseY != 0 ? event->preciseY : (float)event->y);
    code_view_scroll(&v->shader_editor.file->view,
                     COLUMNS_PER_NOTCH * (across + (v->is_shifted ? down : 0)),
                     v->is_shifted ? 0 : LINES_PER_NOTCH * down);
}

/* Without the keyboard it still takes Ctrl+S, if only it has something to save. */
static bool is_its_save(const viewer *v, const SDL_KeyboardEvent *event) {
    return event->keysym.sym == SDLK_s && event->keysym.mod & (KMOD_CTRL | KMOD_GUI) &&
           !(event->keysym.mod & (KMOD_SHIFT | KMOD_ALT)) &&
           shader_file_is_unsaved(v->shader_editor.file) && !viewer_is_unsaved(v);
}

bool viewer_give_shader_editor(viewer *v, const SDL_Event *event) {
    v->shader_editor.is_in_chord &= event->type != SDL_KEYUP;
    if (!is_shown(v))
        return false;
    if (event->type == SDL_KEYDOWN)
        return (viewer_is_typing_code(v) || is_its_save(v, &event->key)) &&
               take_key(v, &event->key);
    if (event->type == SDL_TEXTINPUT && viewer_is_typing_code(v))
        take_text(v, event->text.text);
    else if (event->type == SDL_MOUSEWHEEL &&
             ui_contains(viewer_shader_editor_frame(v), v->panel.x, v->panel.y))
        take_wheel(v, &event->wheel);
    else
        return false;
    return true;
}

bool viewer_is_over_code(const viewer *v) {
    return is_shown(v) && ui_contains(v->shader_editor.file->view.box, v->panel.x, v->panel.y);
}

bool viewer_press_shader_editor(viewer *v, bool is_main, bool is_second) {
    shader_editor *e = &v->shader_editor;
    const float x = v->panel.x;
    const float y = v->panel.y;
    e->is_focused = is_shown(v) && ui_contains(viewer_shader_editor_frame(v), x, y);
    if (!e->is_focused || !is_main)
        return e->is_focused;
    v->panel.focus = PANEL_UNFOCUSED;
    if (viewer_is_over_code(v)) {
        e->is_searching = false;
        code_view_press(
            &e->file->view, &e->file->buffer,
            (code_press){x, y, v->last_input == INPUT_FINGER, is_second, v->is_shifted});
    } else if (e->is_searching && ui_contains(e->search.box, x, y)) {
        ui_field_point(&e->search, &v->canvas, x, v->is_shifted);
    }
    for (shader_button button = 0; button < SHADER_BUTTONS; button++)
        if (ui_contains(e->buttons[button], x, y))
            act(v, button);
    return true;
}

void viewer_drag_shader_editor(viewer *v) {
    shader_file *f = v->shader_editor.file;
    if (is_shown(v))
        code_view_move(&f->view, &f->buffer, v->panel.x, v->panel.y);
}

void viewer_release_shader_editor(viewer *v) {
    shader_file *f = v->shader_editor.file;
    if (IS_BUILT_IN && f)
        code_view_release(&f->view, &f->buffer);
}

void shader_editor_destroy(shader_editor *e) {
    shader_files_destroy(&e->files);
    sward_free(e->listed.items);
    *e = (shader_editor){0};
}
