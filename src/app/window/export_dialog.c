/* The Export dialog: a format, a folder, a name, and the scene's settings that begin "export.". */
#include <stdio.h>
#include <string.h>

#include "app/window/internal.h"

#define OPTION_PREFIX "export."

enum { ROW_FORMAT, ROW_FOLDER };

typedef struct format {
    const char *extension, *name;
    bool has_options;
} format;

static const format formats[] = {
    {".glb", "glTF, in one file", true},
    {".obj", "Wavefront OBJ", true},
    {".tscn", "Godot scene", true},
    {".json", "JSON mesh", true},
    {".r16", "Height and splat maps", true},
    {".pod", "PowerVR POD", true},
    {".theme", "Theme", false},
    {".sward", "Level", false},
    {".swvox", "World", false},
};

/* Its `tag` is the scene, and its `file` has the folder and the format's extension. */
static dialog *export_dialog(viewer *v) {
    return &v->dialogs.open[v->dialogs.count - 1];
}

static format format_of(const char *file) {
    for (size_t i = 0; i < SWARD_COUNT(formats); i++)
        if (path_has_extension(file, formats[i].extension))
            return formats[i];
    return (format){path_extension(file), path_extension(file), true};
}

static const char *const *extensions_of(const dialog *d) {
    return scene_types[d->tag]->exports->extensions;
}

/* The name as typed, with the extension in place of any that the scene exports. */
static path name_with(const dialog *d, const char *extension) {
    const char *typed = d->ui.field.text;
    path name = path_has_any_extension(typed, extensions_of(d)) ? path_stem(typed) : path_of(typed);
    snprintf(name.text + strlen(name.text), sizeof name.text - strlen(name.text), "%s", extension);
    return name;
}

static void set_file(dialog *d, const char *folder, const char *extension) {
    const path name = name_with(d, extension);
    const path file = path_join(folder, name.text);
    if (!path_has_folder(name.text) && path_has_extension(file.text, extension))
        d->file = file;
}

/* Rows */

static size_t first_option_row(const viewer *v) {
    return v->dialogs.picker ? ROW_FOLDER : ROW_FOLDER + 1;
}

/* Null past the last. */
static setting *option_at(const viewer *v, const dialog *d, size_t index) {
    const settings *all = v->bench->context.settings;
    for (const setting_id *id = scene_types[d->tag]->settings;
         *id && format_of(d->file.text).has_options; id++)
        if (!strncmp((*id)->name, OPTION_PREFIX, strlen(OPTION_PREFIX)) && index-- == 0)
            return settings_at(all, *id);
    return NULL;
}

static void get_row(viewer *v, const dialog *d, size_t index, ui_row *row) {
    const format now = format_of(d->file.text);
    const path folder = path_folder(d->file.text);
    if (index == ROW_FORMAT) {
        *row = (ui_row){.label = "Format"};
        snprintf(row->detail, sizeof row->detail, "%s", now.name);
    } else if (index < first_option_row(v)) {
        *row = (ui_row){.label = "Folder"};
        snprintf(row->detail, sizeof row->detail, "%s", folder.text);
    } else {
        const setting *s = option_at(v, d, index - first_option_row(v));
        const setting_text value = setting_format(s, setting_get(s));
        snprintf(row->label, sizeof row->label, "%s", viewer_label(v, s).text);
        row->starts_group = index == first_option_row(v);
        row->icon = s->kind == SETTING_TOGGLE ? UI_SWITCH : UI_NO_ICON;
        row->is_lit = s->kind == SETTING_TOGGLE && setting_get(s).n[0] != 0;
        if (s->kind != SETTING_TOGGLE)
            snprintf(row->detail, sizeof row->detail, "%s",
                     s->flags & SETTING_AUTO && !setting_is_given(s) ? "auto" : value.text);
    }
}

/* An extension that is typed picks the format. The console may have switched scene. */
static void follow(viewer *v, dialog *d) {
    const path folder = path_folder(d->file.text);
    if (path_has_any_extension(d->ui.field.text, extensions_of(d)))
        set_file(d, folder.text, path_extension(d->ui.field.text));
    for (d->ui.row_count = first_option_row(v);
         option_at(v, d, d->ui.row_count - first_option_row(v));)
        d->ui.row_count++;
    if (d->tag != v->bench->current)
        viewer_pop_dialog(v);
}

/* Changing them */

static void take_format(viewer *v, const reply *r) {
    dialog *d = export_dialog(v);
    const path folder = path_folder(d->file.text);
    const path name = name_with(d, extensions_of(d)[r->choice]);
    ui_field_set(&d->ui.field, name.text);
    set_file(d, folder.text, extensions_of(d)[r->choice]);
}

static void ask_for_format(viewer *v, const dialog *d) {
    question q = {"Format", .in_use = format_of(d->file.text).name, .answer = take_format};
    for (size_t i = 0; i < MOST_CHOICES && extensions_of(d)[i]; i++) {
        q.choices[i] = format_of(extensions_of(d)[i]).name;
        q.details[i] = extensions_of(d)[i];
    }
    viewer_ask(v, &q);
}

static void take_folder(viewer *v, const char *folder, size_t unused) {
    dialog *d = export_dialog(v);
    const path file = path_join(folder, path_name(d->file.text));
    (void)unused;
    if (path_has_any_extension(file.text, extensions_of(d)))
        d->file = file;
}

static void take_value(viewer *v, const reply *r) {
    enum { SET, RESET };
    dialog *d = export_dialog(v);
    const settings *all = v->bench->context.settings;
    sward_error error;
    if (r->choice == RESET)
        setting_reset(settings_find(all, r->file));
    else if (!settings_assign(v->bench->context.settings, r->file, r->text, &error))
        snprintf(d->ui.notice, sizeof d->ui.notice, "%.200s", error.cause);
}

static void change_option(viewer *v, setting *s) {
    const setting_text value = setting_format(s, setting_get(s));
    const setting_text range = setting_range(s);
    problem text;
    if (s->kind == SETTING_TOGGLE || s->kind == SETTING_CHOICE) {
        const int32_t count = s->kind == SETTING_TOGGLE ? 2 : setting_choice_count(s);
        setting_put(s, (setting_value){{((int32_t)setting_get(s).n[0] + 1) % count}});
        return;
    }
    problem_set(&text, "%s. Range: %s.", s->meaning, range.text);
    viewer_ask(v, &(question){viewer_label(v, s).text, text.text, .buttons = {"Set", "Reset"},
                              .field = "Value", .typed = value.text, .answer = take_value,
                              .file = s->name});
}

/* Exporting */

static void write_export(viewer *v, const reply *r) {
    const path file = path_of(r->file);
    const bool is_shown = export_dialog(v)->tag == v->bench->current;
    viewer_pop_dialog(v);
    if (is_shown)
        viewer_export(v, file.text);
}

/* Only the last export of this document is replaced without a question. */
static void confirm(viewer *v, dialog *d) {
    const path folder = path_folder(d->file.text);
    const path name = name_with(d, format_of(d->file.text).extension);
    const path file = path_join(folder.text, name.text);
    if (path_extension(name.text) == name.text || path_has_folder(name.text) ||
        !path_has_any_extension(file.text, extensions_of(d)))
        snprintf(d->ui.notice, sizeof d->ui.notice,
                 "Type a name for the file, with no slash in it");
    else if (!v->dialogs.picker && file_exists(file.text) &&
             !file_is_same(file.text, v->last_exports[d->tag].text))
        viewer_ask_to_replace(v, file.text, write_export);
    else
        write_export(v, &(reply){.file = file.text});
}

static void choose(viewer *v, dialog *d, ui_target target) {
    const path folder = path_folder(d->file.text);
    setting *chosen = target.index < first_option_row(v)
                          ? NULL
                          : option_at(v, d, target.index - first_option_row(v));
    d->ui.notice[0] = '\0';
    if (target.part == UI_ON_BUTTON)
        confirm(v, d);
    else if (target.index == ROW_FORMAT)
        ask_for_format(v, d);
    else if (target.index < first_option_row(v))
        viewer_pick_file(
            v, &(file_question){"Export to", PICK_FOLDER, take_folder, .start = folder.text});
    else if (chosen)
        change_option(v, chosen);
}

void viewer_show_export(viewer *v) {
    static const dialog_type type = {get_row, choose, .follow = follow};
    const path file = viewer_usual_export(v);
    const path named = path_folder(file.text);
    const path folder = viewer_first_folder(v, named.text);
    dialog *d = viewer_push_dialog(v, &type, "Export", (const char *const[]){"Export", NULL});
    if (!d)
        return;
    d->tag = v->bench->current;
    d->file = path_join(v->dialogs.picker ? named.text : folder.text, path_name(file.text));
    d->ui.field_label = "Name";
    ui_field_set(&d->ui.field, path_name(file.text));
    d->ui.field.cursor -= strlen(path_extension(d->ui.field.text));
    follow(v, d);
    ui_dialog_open(&d->ui);
}
