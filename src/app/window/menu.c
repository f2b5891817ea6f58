/* The menu and its commands, and the question that closing unsaved work asks. */
#include <stdio.h>
#include <string.h>

#include "app/window/internal.h"
#include "platform/names.h"

enum { ANSWER_SAVE, ANSWER_DISCARD };

/* Opening */

static void ask_for(viewer *v, request wanted) {
    wanted.asks = true;
    viewer_request(v, wanted);
}

static void open_file(viewer *v, const char *file, size_t id) {
    ask_for(v, (request){REQUEST_OPEN, id == ANY_SCENE ? v->bench->current : id, path_of(file),
                         .has_scene = id != ANY_SCENE});
}

static void open_new(viewer *v, size_t id) {
    ask_for(v, (request){REQUEST_OPEN, id, .has_scene = true, .is_new = true});
}

/* It is written at once, so that any editor can have it. */
static void open_new_toy(viewer *v, const char *file, size_t id) {
    problem why;
    workbench_protect(v->bench);
    if (passes_write_template(v->bench->workspace, file, &why))
        open_file(v, file, id);
    else
        viewer_complain(v, &why);
}

static void ask_for_new_toy(viewer *v) {
    const path name = file_free_name("toy", scene_types[toy_scene_id()]->document->extension);
    viewer_pick_file(
        v, &(file_question){"New toy", PICK_DESTINATION, open_new_toy, toy_scene_id(), name.text});
}

static void open_recent(viewer *v, dialog *d, ui_target target) {
    const path file = path_of(remembered_recent(&v->remembered, target.index));
    (void)d;
    viewer_pop_dialog(v);
    open_file(v, file.text, ANY_SCENE);
}

static void recent_row(viewer *v, const dialog *d, size_t index, ui_row *row) {
    const char *file = remembered_recent(&v->remembered, index);
    const path folder = path_folder(file);
    (void)d;
    snprintf(row->label, sizeof row->label, "%s", path_name(file));
    snprintf(row->detail, sizeof row->detail, "%s", folder.text);
    row->icon = UI_FILE_ICON;
    row->is_dim = !file_exists(file);
}

static void count_recent(viewer *v, dialog *d) {
    for (d->ui.row_count = 0; *remembered_recent(&v->remembered, d->ui.row_count);)
        d->ui.row_count++;
}

static void show_recent(viewer *v) {
    static const dialog_type type = {recent_row, open_recent, .follow = count_recent};
    dialog *d = viewer_push_dialog(v, &type, "Recent files", NULL);
    if (!d)
        return;
    count_recent(v, d);
    if (!d->ui.row_count)
        snprintf(d->ui.text, sizeof d->ui.text,
                 "The files that you open and save are listed here.");
    ui_dialog_open(&d->ui);
}

static void import_art(viewer *v, const char *file, size_t unused) {
    (void)unused;
    viewer_ask_use(v, file);
}

/* Saving */

static bool can_save(const viewer *v) {
    const document *d = viewer_scene(v)->document;
    return d && d->type->extension;
}

static void save_scene(viewer *v, const char *file, size_t id) {
    if (id != v->bench->current)
        viewer_show_scene(v, id);
    viewer_save_work(v, file);
}

static void ask_for_name(viewer *v, void (*take)(viewer *v, const char *file, size_t id)) {
    const document *d = viewer_scene(v)->document;
    const path stem = document_stem(d);
    const path name =
        d->file.is_native ? d->file.name : file_free_name(stem.text, d->type->extension);
    path start = path_stem(name.text);
    snprintf(start.text + strlen(start.text), sizeof start.text - strlen(start.text), "%s",
             d->type->extension);
    viewer_pick_file(
        v, &(file_question){"Save as", PICK_DESTINATION, take, v->bench->current, start.text});
}

/* The request goes no further if the save has failed. */
static void save_and_go_on(viewer *v, const char *file, size_t id) {
    request held = v->held_request;
    held.saved |= scene_bit(id);
    save_scene(v, file, id);
    viewer_request(v, held);
}

static void answer_unsaved(viewer *v, const reply *r) {
    const document *d = v->bench->slots[r->tag].scene.document;
    if (r->choice == ANSWER_DISCARD) {
        v->held_request.discarded |= scene_bit(r->tag);
        viewer_request(v, v->held_request);
    } else if (d->file.is_native && !d->file.is_untitled) {
        save_and_go_on(v, NULL, r->tag);
    } else if (r->tag == v->bench->current) {
        ask_for_name(v, save_and_go_on);
    }
}

static void ask_about_unsaved(viewer *v) {
    const size_t id = v->unsaved_scene;
    const char *name = path_name(workbench_file(v->bench, id));
    problem text;
    if (*name)
        problem_set(&text, "%s has changes that are not saved.", name);
    else
        problem_set(&text, "Your changes to the %s demo are not saved.", scene_types[id]->name);
    viewer_close_dialogs(v);
    viewer_show_scene(v, id);
    viewer_ask(v, &(question){"Save your work?", text.text, .buttons = {"Save", "Discard"},
                              .answer = answer_unsaved, .tag = id});
}

/* The menu */

typedef struct menu_entry {
    viewer_command command;
    bool starts_group;
    const char *label, *keys;
    size_t scene;
} menu_entry;

static const menu_entry fixed_entries[] = {
    {COMMAND_NEW_TOY, .label = "New shader"},
    {COMMAND_OPEN, .label = "Open", .keys = "Ctrl+O", .starts_group = true},
    {COMMAND_OPEN_FOLDER, .label = "Open folder"},
    {COMMAND_RECENT, .label = "Recent files"},
    {COMMAND_TRACE, .label = "Trace a mask"},
    {COMMAND_IMPORT, .label = "Import art", .keys = "Ctrl+I"},
    {COMMAND_SAVE, .label = "Save", .keys = "Ctrl+S", .starts_group = true},
    {COMMAND_SAVE_AS, .label = "Save as", .keys = "Ctrl+Shift+S"},
    {COMMAND_EXPORT, .label = "Export", .keys = "Ctrl+Shift+E"},
    {COMMAND_SCREENSHOT, .label = "Screenshot", .keys = "F12"},
    {COMMAND_SHADER_TOOLS, .label = "Shader tools", .starts_group = true},
    {COMMAND_KEYS, .label = "Keys", .keys = "F1"},
    {COMMAND_CLOSE, .label = "Close", .keys = "Ctrl+W"},
    {COMMAND_QUIT, .label = "Quit", .keys = "Ctrl+Q"},
};

static const menu_entry shader_tools[] = {
    {COMMAND_EDIT_SHADER, .label = "Edit a shader", .keys = "F4"},
    {COMMAND_SCRUBBER, .label = "Time scrubber", .keys = "F6"},
    {COMMAND_PROBE, .label = "Pixel probe", .keys = "F7"},
    {COMMAND_SPLIT, .label = "Split view", .keys = "F8"},
    {COMMAND_RECORD, .label = "Record a clip", .keys = "F9"},
};

static size_t tracing_scene(void) {
    size_t id = 0;
    while (id < scene_count && !scene_types[id]->document->traces_images)
        id++;
    return id;
}

/* The current one if it can, or else the first that can. */
static size_t scene_for_new(const viewer *v) {
    size_t id = 0;
    while (id + 1 < scene_count && !scene_types[id]->document->write_blank)
        id++;
    return viewer_scene(v)->type->document->write_blank ? v->bench->current : id;
}

static bool is_offered(const viewer *v, viewer_command command) {
    return command == COMMAND_QUIT          ? !v->never_quits
           : command == COMMAND_OPEN_FOLDER ? v->dialogs.picker != NULL
           : command == COMMAND_EDIT_SHADER ? viewer_has_shader_editor(v)
           : command == COMMAND_RECORD      ? clip_can_be_gif()
           : command == COMMAND_KEYS        ? !v->canvas.is_for_fingers
                                     : command != COMMAND_TRACE || tracing_scene() < scene_count;
}

static bool is_aid(viewer_command command) {
    return command >= COMMAND_SCRUBBER && command <= COMMAND_SPLIT;
}

static bool is_possible(const viewer *v, viewer_command command) {
    return command == COMMAND_SAVE || command == COMMAND_SAVE_AS ? can_save(v)
           : command == COMMAND_EXPORT || command == COMMAND_IMPORT
               ? viewer_scene(v)->document != NULL
               : true;
}

/* A menu's tag is the command that opened it. Past the last, an entry's command is none. */
static menu_entry entry_at(const viewer *v, const dialog *d, size_t index) {
    const bool is_main = d->tag == COMMAND_MENU;
    const menu_entry *entries = is_main ? fixed_entries : shader_tools;
    const size_t count = is_main ? SWARD_COUNT(fixed_entries) : SWARD_COUNT(shader_tools);
    for (size_t id = 0; is_main && id < scene_count; id++)
        if (scene_types[id]->document->write_blank && index-- == 0)
            return (menu_entry){COMMAND_NEW, false, scene_types[id]->document->noun,
                                id == scene_for_new(v) ? "Ctrl+N" : NULL, .scene = id};
    for (size_t i = 0; i < count; i++)
        if (is_offered(v, entries[i].command) && index-- == 0)
            return entries[i];
    return (menu_entry){0};
}

/* A browser keeps some keys for itself. */
static void menu_row(viewer *v, const dialog *d, size_t index, ui_row *row) {
    const menu_entry entry = entry_at(v, d, index);
    const bool is_browsers = v->bench->workspace->is_web_page &&
                             (entry.command == COMMAND_NEW || entry.command == COMMAND_CLOSE);
    snprintf(row->label, sizeof row->label, "%s%s", entry.command == COMMAND_NEW ? "New " : "",
             entry.label);
    if (entry.keys && !v->canvas.is_for_fingers && !is_browsers &&
        d->ui.list.width > (float)d->ui.columns * 200)
        snprintf(row->detail, sizeof row->detail, "%s", entry.keys);
    row->starts_group = entry.starts_group;
    row->is_lit = is_aid(entry.command) && v->inspector.is_on[entry.command - COMMAND_SCRUBBER];
    row->is_lit |= entry.command == COMMAND_RECORD && viewer_is_recording(v);
    row->is_dim = !is_possible(v, entry.command);
}

static void choose_entry(viewer *v, dialog *d, ui_target target) {
    const menu_entry entry = entry_at(v, d, target.index);
    if (!is_possible(v, entry.command))
        return;
    viewer_pop_dialog(v);
    if (entry.command == COMMAND_NEW)
        open_new(v, entry.scene);
    else
        v->command = entry.command;
}

static void count_entries(viewer *v, dialog *d) {
    for (d->ui.row_count = 0; entry_at(v, d, d->ui.row_count).command;)
        d->ui.row_count++;
}

static void show_menu(viewer *v, viewer_command which) {
    static const dialog_type type = {menu_row, choose_entry, .follow = count_entries};
    dialog *d = viewer_push_dialog(v, &type, NULL, NULL);
    if (!d)
        return;
    d->tag = which;
    d->ui.shape = UI_MENU;
    d->ui.buttons[0].label[0] = '\0';
    count_entries(v, d);
    ui_dialog_open(&d->ui);
}

static void run_file_command(viewer *v, viewer_command command) {
    if (command == COMMAND_OPEN)
        viewer_pick_file(v, &(file_question){"Open", PICK_ANY_FILE, open_file, .tag = ANY_SCENE});
    else if (command == COMMAND_NEW_TOY)
        ask_for_new_toy(v);
    else if (command == COMMAND_OPEN_FOLDER)
        viewer_pick_file(v,
                         &(file_question){"Open folder", PICK_FOLDER, open_file, .tag = ANY_SCENE});
    else if (command == COMMAND_TRACE)
        viewer_pick_file(
            v, &(file_question){"Trace a mask", PICK_IMAGE, open_file, .tag = tracing_scene()});
    else if (command == COMMAND_IMPORT)
        viewer_pick_file(v,
                         &(file_question){"Import art", PICK_IMAGE_OR_FOLDER, .take = import_art});
    else if (command == COMMAND_EXPORT)
        viewer_show_export(v);
    else if (command == COMMAND_SAVE_AS || viewer_scene(v)->document->file.is_untitled)
        ask_for_name(v, save_scene);
    else if (viewer_save_toy_code(v))
        viewer_save_work(v, NULL);
}

void viewer_run_command(viewer *v) {
    const viewer_command command = v->command;
    v->command = COMMAND_NONE;
    if (!command || !is_possible(v, command))
        return;
    v->wants_frame = true;
    if (command == COMMAND_ASK_UNSAVED)
        ask_about_unsaved(v);
    else if (command == COMMAND_ASK_SHADERS)
        viewer_ask_about_shaders(v);
    else if (command == COMMAND_EDIT_SHADER)
        viewer_edit_shader(v, NULL);
    else if (is_aid(command))
        viewer_toggle_aid(v, (inspector_aid)(command - COMMAND_SCRUBBER));
    else if (command == COMMAND_RECORD)
        viewer_record(v, NULL);
    else if (command == COMMAND_MENU || command == COMMAND_SHADER_TOOLS)
        show_menu(v, command);
    else if (command == COMMAND_NEW)
        open_new(v, scene_for_new(v));
    else if (command == COMMAND_RECENT)
        (v->dialogs.show_recent ? v->dialogs.show_recent : show_recent)(v);
    else if (command == COMMAND_EXPORT_AGAIN || command == COMMAND_SCREENSHOT)
        (command == COMMAND_SCREENSHOT ? viewer_screenshot : viewer_export)(v, NULL);
    else if (command == COMMAND_KEYS)
        v->shows_keys = !v->shows_keys;
    else if (command == COMMAND_CLOSE)
        ask_for(v, (request){REQUEST_CLOSE, .scene = v->bench->current});
    else if (command == COMMAND_QUIT)
        viewer_ask_to_quit(v);
    else
        run_file_command(v, command);
}
