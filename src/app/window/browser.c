/* The file browser. Its field takes a name or a path, and narrows the list as it is typed. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "app/window/internal.h"
#include "lib/base/name.h"
#include "platform/ownership.h"
#include "platform/process.h"

enum { TOOL_UP, TOOL_HOME, TOOL_NEW_FOLDER };

static bool takes_folder(pick_kind kind) {
    return kind == PICK_FOLDER || kind == PICK_IMAGE_OR_FOLDER;
}

static bool may_browse(const viewer *v, const char *file) {
    const char *fence = v->dialogs.fence.text;
    const path folder = path_folder(file);
    return !*fence || file_is_under(file_exists(file) ? file : folder.text, fence);
}

void viewer_file_picked(viewer *v, const char *file) {
    const file_question asked = v->dialogs.browser.asked;
    v->dialogs.browser.asked.take = NULL;
    if (asked.take)
        asked.take(v, file, asked.tag);
    v->wants_frame = true;
}

static void refuse(dialog *d, const char *cause) {
    snprintf(d->ui.notice, sizeof d->ui.notice, "%.*s", (int)sizeof d->ui.notice - 1, cause);
}

/* The list */

static void drop_listing(viewer *v) {
    browser *b = &v->dialogs.browser;
    job_release((job *)b->listing);
    sward_free(b->shown.items);
    b->listing = NULL;
    b->shown.items = NULL;
    b->shown.count = b->shown.capacity = 0;
}

static void enter(viewer *v, dialog *d, const char *folder) {
    browser *b = &v->dialogs.browser;
    const path real = file_real_name(folder);
    if (!real.text[0] || !may_browse(v, real.text))
        return;
    drop_listing(v);
    b->folder = real;
    b->listing = listing_start(real.text, &v->bench->jobs);
    b->is_filtered = false;
    d->ui.row_count = 0;
    snprintf(d->ui.text, sizeof d->ui.text, "%s", real.text);
    refuse(d, b->listing ? "Reading the folder\xE2\x80\xA6"
                         : "There is no memory to list this folder");
    if (b->asked.kind != PICK_DESTINATION)
        ui_field_set(&d->ui.field, "");
    ui_dialog_rewind(&d->ui);
    v->dialogs.is_unread = true;
}

static bool holds_text(const char *name, const char *text) {
    const size_t length = strlen(text);
    while (*name && !sward_same_in_any_case(name, text, length))
        name++;
    return *name || !length;
}

static bool is_shown(const browser *b, const listed_file *file) {
    if (b->asked.kind == PICK_DESTINATION)
        return file->is_folder || path_has_extension(file->name, b->extension);
    return (file->is_folder || b->asked.kind == PICK_ANY_FILE || b->asked.kind == PICK_FOLDER ||
            path_is_image(file->name)) &&
           (path_has_folder(b->typed) || holds_text(file->name, b->typed));
}

static void follow(viewer *v, dialog *d) {
    browser *b = &v->dialogs.browser;
    const listing *l = b->listing;
    if (!l || l->job.state == JOB_RUNNING ||
        (b->is_filtered && !strcmp(b->typed, d->ui.field.text)))
        return;
    memcpy(b->typed, d->ui.field.text, sizeof b->typed);
    b->is_filtered = v->wants_frame = true;
    b->shown.count = 0;
    const bool is_listed = l->job.state == JOB_DONE && SWARD_RESERVE(b->shown, l->files.count);
    for (size_t i = 0; is_listed && i < l->files.count; i++)
        if (is_shown(b, &l->files.items[i]))
            b->shown.items[b->shown.count++] = (uint32_t)i;
    d->ui.row = UI_NO_ROW;
    if (d->ui.row_count != b->shown.count)
        ui_dialog_rewind(&d->ui);
    d->ui.row_count = b->shown.count;
    refuse(d, l->job.state != JOB_DONE ? l->job.why.text
              : !is_listed             ? "There is no memory to list this folder"
              : b->shown.count         ? ""
              : !l->files.count        ? "This folder is empty"
              : b->asked.kind == PICK_DESTINATION || !b->typed[0]
                  ? "Nothing here is of that kind"
                  : "Nothing here has that in its name");
}

static const listed_file *file_in_row(const browser *b, size_t index) {
    return &b->listing->files.items[b->shown.items[index]];
}

static void get_row(viewer *v, const dialog *d, size_t index, ui_row *row) {
    static const char *const units[] = {"B", "kB", "MB", "GB", "TB"};
    const browser *b = &v->dialogs.browser;
    const listed_file *file = file_in_row(b, index);
    (void)d;
    snprintf(row->label, sizeof row->label, "%s", file->name);
    row->icon = file->is_folder ? UI_FOLDER_ICON : UI_FILE_ICON;
    if (file->is_folder)
        return;
    row->is_dim = b->asked.kind == PICK_FOLDER;
    double size = (double)file->size;
    size_t unit = 0;
    for (; size >= 999.5 && unit + 1 < SWARD_COUNT(units); unit++)
        size /= 1000;
    snprintf(row->detail, sizeof row->detail, "%.*f %s", unit && size < 9.95, size, units[unit]);
    const path name = path_join(b->folder.text, file->name);
    if (path_is_image(file->name))
        row->picture = thumbnail_of(
            &v->thumbnails, &v->bench->jobs, name.text,
            (int32_t)lroundf(ui_dialog_picture_size(&v->canvas) * v->canvas.face->scale));
}

/* Choosing */

static void pick(viewer *v, const char *file) {
    const path kept = path_of(file);
    viewer_pop_dialog(v);
    viewer_file_picked(v, kept.text);
}

static void replace(viewer *v, const reply *r) {
    pick(v, r->file);
}

void viewer_ask_to_replace(viewer *v, const char *file, void (*on_yes)(viewer *v, const reply *r)) {
    problem text;
    problem_set(&text, "%s is already in this folder. Replace it?", path_name(file));
    viewer_ask(v, &(question){"Replace the file?", text.text, .buttons = {"Replace"},
                              .answer = on_yes, .file = file});
}

/* Empty if it would be too long. */
static path with_extension(const char *name, const char *extension) {
    path out = path_of(name);
    const size_t length = strlen(out.text);
    if (length + strlen(extension) + 1 >= sizeof out.text)
        return path_of(NULL);
    if (!path_has_extension(name, extension))
        snprintf(out.text + length, sizeof out.text - length, "%s", extension);
    return out;
}

static void take_destination(viewer *v, dialog *d, const char *name) {
    const path file = with_extension(name, v->dialogs.browser.extension);
    const path folder = path_folder(file.text);
    if (!file.text[0] || !file_is_folder(folder.text) || !may_browse(v, file.text))
        refuse(d, file.text[0] ? "There is no such folder" : "That name is too long");
    else if (file_is_folder(file.text))
        refuse(d, "A folder has that name");
    else if (file_exists(file.text))
        viewer_ask_to_replace(v, file.text, replace);
    else
        pick(v, file.text);
}

static void take_name_of(dialog *d, const listed_file *file) {
    ui_field_set(&d->ui.field, file->name);
    d->ui.focus = (ui_target){UI_ON_FIELD, 0};
    d->ui.row = UI_NO_ROW;
}

static void take_row(viewer *v, dialog *d, size_t index) {
    const browser *b = &v->dialogs.browser;
    const listed_file *file = file_in_row(b, index);
    const path name = path_from(b->folder.text, file->name);
    if (path_is_cut(&name))
        refuse(d, "That path is too long");
    else if (file->is_folder)
        enter(v, d, name.text);
    else if (b->asked.kind == PICK_DESTINATION)
        take_name_of(d, file);
    else if (b->asked.kind != PICK_FOLDER && may_browse(v, name.text))
        pick(v, name.text);
}

static path typed_path(const browser *b, const char *typed) {
    const path home = process_home();
    const path name = path_of(typed);
    const bool is_at_home = home.text[0] && typed[0] == '~' && (name.text[1] == '/' || !typed[1]);
    return is_at_home ? path_join(home.text, typed + (typed[1] ? 2 : 1))
                      : path_join(path_root_length(typed) ? "" : b->folder.text, typed);
}

static void take_typed(viewer *v, dialog *d) {
    const browser *b = &v->dialogs.browser;
    const char *typed = d->ui.field.text;
    const path name = typed_path(b, typed);
    if (!*typed && takes_folder(b->asked.kind)) {
        pick(v, b->folder.text);
    } else if (*typed && file_is_folder(name.text)) {
        enter(v, d, name.text);
        ui_field_set(&d->ui.field, "");
    } else if (*typed && b->asked.kind == PICK_DESTINATION) {
        take_destination(v, d, name.text);
    } else if (*typed && b->asked.kind != PICK_FOLDER && file_stamp_of(name.text).size &&
               may_browse(v, name.text)) {
        pick(v, name.text);
    } else if (*typed && d->ui.row_count == 1 && !path_has_folder(typed)) {
        take_row(v, d, 0);
    } else {
        refuse(d, *typed ? "Nothing has exactly that name" : "Choose a file, or type its name");
    }
}

static void make_folder(viewer *v, const reply *r) {
    dialog *d = &v->dialogs.open[v->dialogs.count - 1];
    const path folder = path_join(v->dialogs.browser.folder.text, r->text);
    problem why;
    if (path_has_folder(r->text) ? PROBLEM(&why, "A folder's name cannot have a slash in it")
                                 : folder_create(folder.text, &why))
        enter(v, d, folder.text);
    else
        refuse(d, why.text);
}

static void choose(viewer *v, dialog *d, ui_target target) {
    const browser *b = &v->dialogs.browser;
    const path above = path_folder(b->folder.text);
    const path home = typed_path(b, "~");
    if (target.part == UI_ON_ROW)
        take_row(v, d, target.index);
    else if (target.part == UI_ON_BUTTON)
        take_typed(v, d);
    else if (target.index == TOOL_NEW_FOLDER)
        viewer_ask(v, &(question){"New folder", .buttons = {"Create"}, .field = "Name",
                                  .answer = make_folder});
    else
        enter(v, d, target.index == TOOL_UP ? above.text : home.text);
}

/* Opening */

path viewer_first_folder(const viewer *v, const char *start) {
    const char *shown = workbench_file(v->bench, v->bench->current);
    const path places[] = {!start                  ? path_of(NULL)
                           : file_is_folder(start) ? path_of(start)
                                                   : path_folder(start),
                           v->dialogs.browser.folder, path_folder(shown),
                           path_of(v->dialogs.fence.text), path_of("/")};
    size_t i = 0;
    while (i + 1 < SWARD_COUNT(places) &&
           !(file_is_folder(places[i].text) && may_browse(v, places[i].text)))
        i++;
    return file_real_name(places[i].text);
}

static void take_name(viewer *v, const reply *r) {
    const path folder = path_folder(r->file);
    const path name = path_join(path_has_folder(r->file) ? folder.text : "", path_name(r->text));
    const path file = with_extension(name.text, v->dialogs.browser.extension);
    if (*path_name(r->text) && file.text[0])
        viewer_file_picked(v, file.text);
}

static void open_browser(viewer *v, const file_question *q) {
    static const dialog_type type = {get_row, choose, follow, drop_listing};
    const bool saves = q->kind == PICK_DESTINATION;
    const char *const buttons[] = {saves                   ? "Save"
                                   : takes_folder(q->kind) ? "Use this folder"
                                                           : "Open",
                                   NULL};
    const path folder = viewer_first_folder(v, q->start);
    dialog *d = viewer_push_dialog(v, &type, q->title, buttons);
    if (!d)
        return;
    d->ui.shape = UI_BROWSER;
    d->ui.field_label = saves ? "Name" : "Name or path";
    d->ui.tools[TOOL_UP] = (ui_dialog_button){.label = "Up"};
    d->ui.tools[TOOL_HOME] = (ui_dialog_button){.label = "Home"};
    if (saves || q->kind == PICK_FOLDER)
        d->ui.tools[TOOL_NEW_FOLDER] = (ui_dialog_button){.label = "New folder"};
    ui_field_set(&d->ui.field, saves ? path_name(q->start) : "");
    d->ui.field.cursor -= strlen(path_extension(d->ui.field.text));
    ui_dialog_open(&d->ui);
    enter(v, d, folder.text);
}

void viewer_pick_file(viewer *v, const file_question *q) {
    browser *b = &v->dialogs.browser;
    b->asked = (file_question){NULL, q->kind, q->take, q->tag, NULL};
    snprintf(b->extension, sizeof b->extension, "%s", q->start ? path_extension(q->start) : "");
    if (!v->dialogs.picker)
        open_browser(v, q);
    else if (q->kind != PICK_DESTINATION)
        v->dialogs.picker(v, q);
    else
        viewer_ask(v, &(question){q->title, .buttons = {"Save"}, .field = "Name",
                                  .typed = path_name(q->start), .answer = take_name,
                                  .file = q->start});
}
