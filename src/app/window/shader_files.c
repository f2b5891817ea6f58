#include "app/window/shader_files.h"

#include <errno.h>
#include <iconv.h>
#include <stdio.h>
#include <string.h>

#include "gfx/conditions.h"
#include "lib/base/limits.h"
#include "lib/base/scalar.h"
#include "lib/formats/text.h"
#include "platform/names.h"
#include "platform/ownership.h"
#include "platform/process.h"
#include "platform/state.h"
#include "ui/glsl_syntax.h"

#define NEW_FOLDER "my-shaders"
#define COPIES "shaders" /* in the state folder */

/* Places */

/* What follows the folder in the name, or null. */
static const char *below(const char *file, const char *folder) {
    const path start = path_join(folder, "");
    const size_t length = strlen(start.text);
    return length && !strncmp(file, start.text, length) ? file + length : NULL;
}

shader_place shader_place_of(const shader_library *library, const live_shader *live,
                             const char *file) {
    const char *folder = shader_library_folder(library, live);
    const path stock_name = shader_library_stock_name(library, file);
    const bool in_stock = stock_name.text[0];
    const char *relative = in_stock ? stock_name.text : below(file, folder);
    shader_place place = {sward_path_tidy(relative ? relative : file), .own = path_of(file),
                          .has_low = live->shader->has_low};
    const path stock = path_join(library->stock_folder.text, place.name.text);
    if (relative && file_exists(stock.text))
        place.stock = stock;
    if (in_stock)
        place.own = *folder ? path_join(folder, relative) : path_of(NULL);
    return place;
}

static bool is_same_name(const path *a, const char *b) {
    return a->text[0] && (!strcmp(a->text, b) || file_is_same(a->text, b));
}

bool shader_place_is(const shader_place *place, const char *file) {
    return is_same_name(&place->own, file) ||
           (is_same_name(&place->stock, file) && !file_exists(place->own.text));
}

bool shader_places_are_same(const shader_place *a, const shader_place *b) {
    return a->own.text[0] || b->own.text[0] ? is_same_name(&a->own, b->own.text)
                                            : is_same_name(&a->stock, b->stock.text);
}

/* Even if it does not exist yet. */
static bool is_among_stock(const shader_library *library, const char *file) {
    path nearest = path_of(file);
    for (path folder; !file_exists(nearest.text); nearest = folder) {
        folder = path_folder(nearest.text);
        if (!strcmp(folder.text, nearest.text))
            break;
    }
    return file_is_under(nearest.text, library->stock_folder.text);
}

/* Bytes and text */

/* False if the encoding lacks a character. */
static bool encode(const sward_buffer *text, const text_form *form, sward_buffer *out) {
    sward_buffer_add(out, form->mark, form->mark_size);
    if (!form->encoding) {
        sward_buffer_add(out, text->items, text->count);
        return true;
    }
    iconv_t converter = iconv_open(form->encoding, "UTF-8");
    if ((intptr_t)converter == -1)
        return false;
    char *from = text->items;
    size_t left = text->count;
    for (bool goes_on = true; left && goes_on;) {
        char piece[4096];
        char *to = piece;
        size_t room = sizeof piece;
        goes_on = iconv(converter, &from, &left, &to, &room) != (size_t)-1 || errno == E2BIG;
        sward_buffer_add(out, piece, sizeof piece - room);
    }
    iconv_close(converter);
    return left == 0;
}

static bool are_equal(const sward_buffer *a, const sward_buffer *b) {
    return a->count == b->count && (!a->count || !memcmp(a->items, b->items, a->count));
}

static bool decode(const sward_buffer *bytes, sward_buffer *text, text_form *form) {
    static const char *const encodings[][2] = {
        {"WINDOWS-1252"}, {"UTF-16LE", "UTF-16BE"}, {"UTF-32LE", "UTF-32BE"}};
    const sward_units units = sward_units_of(bytes->items, bytes->count);
    const size_t marks = (size_t)((const char *)units.bytes - bytes->items);
    sward_text decoded;
    const bool is_decoded = sward_text_decode(bytes->items, bytes->count, &decoded);
    *form = (text_form){.mark_size = marks > sizeof form->mark ? 3 : marks};
    memcpy(form->mark, bytes->items, form->mark_size);
    if (decoded.copy.items)
        form->encoding = encodings[units.width / 2][units.is_big_endian];
    if (is_decoded)
        sward_buffer_add(text, decoded.items, decoded.count);
    sward_text_destroy(&decoded);
    sward_buffer again = {0};
    form->is_lossy = !encode(text, form, &again) || !are_equal(&again, bytes);
    const bool has_room = is_decoded && !text->failed && !again.failed;
    sward_buffer_destroy(&again);
    return has_room;
}

/* In its own form, or else as UTF-8, which gives false. */
static bool encode_file(const shader_file *f, sward_buffer *bytes) {
    const size_t start = bytes->count;
    if (encode(&f->buffer.text, &f->form, bytes))
        return true;
    bytes->count = start;
    encode(&f->buffer.text, &(text_form){0}, bytes);
    return false;
}

/* Copies that outlive a crash. Each is the file's whole name, a zero and its bytes, and is locked
 * for as long as a running program has it. */

/* What its unsaved work is named after. */
static const char *source_of(const shader_file *f) {
    return f->place.own.text[0] ? f->place.own.text : path_name(f->place.name.text);
}

static void let_go_of_copy(shader_file *f, bool removes) {
    if (f->copy.text[0] && removes)
        disk_remove(f->copy.text);
    if (f->copy.text[0])
        disk_close(f->copy_lock);
    f->copy = path_of(NULL);
}

static bool begin_copy(shader_file *f) {
    problem ignored; /* as the documents' copies tell of it */
    path stem;
    if (!state_folder(COPIES, &stem, &ignored))
        return false;
    snprintf(stem.text + strlen(stem.text), sizeof stem.text - strlen(stem.text), "/%ld",
             (long)process_id());
    const path name = file_free_name(stem.text, "");
    f->copy_lock = state_file_lock(name.text, false);
    f->copy = f->copy_lock < 0 ? path_of(NULL) : name;
    return f->copy_lock >= 0;
}

/* It is not synced, since each key may bring one. */
static void write_copy(shader_file *f) {
    const path here = file_real_name(".");
    const path source = path_join(path_root_length(source_of(f)) ? "" : here.text, source_of(f));
    sward_buffer bytes = {0};
    sward_buffer_add(&bytes, source.text, strlen(source.text) + 1);
    encode_file(f, &bytes);
    if (!bytes.failed && (f->copy.text[0] || begin_copy(f)) &&
        state_file_rewrite(f->copy_lock, bytes.items, bytes.count, false))
        let_go_of_copy(f, true);
    sward_buffer_destroy(&bytes);
}

/* Reading */

static void start_watching(shader_file *f) {
    dependencies_clear(&f->watched);
    f->watched.is_watched = true;
    if (f->place.own.text[0])
        dependencies_add(&f->watched, f->place.own.text);
    if (f->place.stock.text[0])
        dependencies_add(&f->watched, f->place.stock.text);
}

static bool read_stored(shader_file *f, problem *why) {
    const bool is_own = !f->place.stock.text[0] || file_exists(f->place.own.text);
    const char *name = is_own ? f->place.own.text : f->place.stock.text;
    sward_buffer bytes = {0};
    sward_buffer text = {0};
    text_form form = {0};
    const bool is_there = file_read(name, &bytes, why);
    f->seen_hash = content_hash(is_there && is_own ? &bytes : NULL);
    f->is_missing =
        !(is_there && (decode(&bytes, &text, &form) || PROBLEM_MEMORY(why)) &&
          (strlen(text.items) == text.count || PROBLEM(why, "%s: this is not text", name)) &&
          (text.count <= SWARD_SHADER_MAX_BYTES ||
           PROBLEM(why, "%s: a shader has at most %d bytes", name, SWARD_SHADER_MAX_BYTES)));
    if (!f->is_missing) {
        SWARD_SWAP(text, f->stored);
        f->form = form;
    }
    sward_buffer_destroy(&bytes);
    sward_buffer_destroy(&text);
    return !f->is_missing;
}

static void destroy_file(shader_file *f) {
    let_go_of_copy(f, !shader_file_is_unsaved(f));
    text_destroy(&f->buffer);
    sward_free(f->left_out.items);
    sward_buffer_destroy(&f->stored);
    dependencies_clear(&f->watched);
    sward_free(f);
}

shader_file *shader_files_find(const shader_files *all, const shader_place *place) {
    shader_file *f = all->first;
    while (f && !shader_places_are_same(&f->place, place))
        f = f->next;
    return f;
}

shader_file *shader_files_open(shader_files *all, const shader_place *place, problem *why) {
    shader_file *f = shader_files_find(all, place);
    if (f)
        return f;
    f = sward_alloc(1, sizeof *f);
    if (!f && !PROBLEM_MEMORY(why))
        return NULL;
    f->place = *place;
    start_watching(f);
    if (!read_stored(f, why) ||
        !(text_create(&f->buffer, f->stored.items) || PROBLEM_MEMORY(why))) {
        destroy_file(f);
        return NULL;
    }
    f->taken_hash = f->seen_hash;
    f->shown_revision = f->buffer.revision;
    f->next = all->first;
    return all->first = f;
}

void shader_files_destroy(shader_files *all) {
    while (all->first) {
        shader_file *f = all->first;
        all->first = f->next;
        destroy_file(f);
    }
}

const bool *shader_file_left_out(shader_file *f, const char *const *prelude) {
    const text_buffer *b = &f->buffer;
    uint64_t key = b->revision;
    for (const char *const *line = prelude; *line; line++)
        key = sward_mix_text(key, *line);
    if (!SWARD_RESERVE(f->left_out, b->lines.count))
        return NULL;
    gfx_conditions conditions = {0};
    sward_buffer line = {0};
    bool in_comment = false;
    for (; key != f->left_out_key && *prelude; prelude++)
        gfx_conditions_follow(&conditions, *prelude);
    for (size_t i = 0; key != f->left_out_key && i < b->lines.count; i++) {
        const char *at = b->text.items + b->lines.items[i];
        const bool was_absent = gfx_conditions_now(&conditions) == GFX_ABSENT;
        line.count = 0;
        sward_buffer_add(&line, at, text_line_end(b, i) - b->lines.items[i]);
        if (!in_comment && !line.failed)
            gfx_conditions_follow(&conditions, line.items);
        f->left_out.items[i] = was_absent && gfx_conditions_now(&conditions) == GFX_ABSENT;
        in_comment = glsl_ends_in_comment(at, in_comment);
    }
    f->left_out_key = key;
    gfx_conditions_destroy(&conditions);
    sward_buffer_destroy(&line);
    return f->left_out.items;
}

/* Changes */

static bool is_edited(const shader_file *f) {
    return !are_equal(&f->buffer.text, &f->stored);
}

bool shader_file_is_unsaved(const shader_file *f) {
    return f->is_missing || is_edited(f);
}

bool shader_file_is_in_conflict(const shader_file *f) {
    return f->seen_hash && f->seen_hash != f->taken_hash && shader_file_is_unsaved(f);
}

static bool is_at_risk(const shader_file *f) {
    return f->rescued_revision != f->buffer.revision && shader_file_is_unsaved(f);
}

uint64_t shader_files_at_risk(const shader_files *all) {
    uint64_t key = 0;
    for (const shader_file *f = all->first; f; f = f->next)
        key = is_at_risk(f) ? sward_mix_key(key, f->buffer.revision) | 1 : key;
    return key;
}

bool shader_files_are_ahead(const shader_files *all) {
    const shader_file *f = all->first;
    while (f && f->shown_revision == f->buffer.revision)
        f = f->next;
    return f != NULL;
}

/* Until the user has a copy, it stands in for the stock file too, by whatever name that is read. */
static bool show(shader_file *f, shader_library *library) {
    const shader_place *place = &f->place;
    const char *draft = is_edited(f) ? f->buffer.text.items : NULL;
    f->shown_revision = f->buffer.revision;
    f->taken_hash = shader_file_is_unsaved(f) ? f->taken_hash : f->seen_hash;
    return (!place->stock.text[0] ||
            shader_library_set_draft(library, place->stock.text,
                                     file_exists(place->own.text) ? NULL : draft)) &&
           (!place->own.text[0] || shader_library_set_draft(library, place->own.text, draft));
}

bool shader_files_show(shader_files *all, shader_library *library) {
    bool has_room = true;
    for (shader_file *f = all->first; f; f = f->next) {
        if (f->shown_revision == f->buffer.revision)
            continue;
        if (all->keeps_copies && is_at_risk(f))
            write_copy(f);
        else
            let_go_of_copy(f, true);
        has_room &= show(f, library);
    }
    return has_room;
}

void shader_files_copy(shader_files *all) {
    for (shader_file *f = all->first; f; f = f->next)
        if (is_at_risk(f))
            write_copy(f);
}

bool shader_file_revert(shader_file *f) {
    if (!text_replace_all(&f->buffer, f->stored.items))
        return false;
    f->taken_hash = f->is_missing ? f->taken_hash : f->seen_hash;
    return true;
}

bool shader_files_watch(shader_files *all, workspace *ws, const watcher *w, double now) {
    bool any = false;
    for (shader_file *f = all->first; f; f = f->next) {
        if (!watcher_check(w, &f->watched, now))
            continue;
        const bool was_edited = is_edited(f);
        problem ignored; /* the library tells of it */
        if (read_stored(f, &ignored) && !(was_edited && is_edited(f)))
            shader_file_revert(f);
        if (!f->is_missing && shader_file_is_in_conflict(f))
            workspace_tell(
                ws, true,
                "%s has been changed elsewhere. Revert takes that version; Save keeps it "
                "beside yours.",
                f->place.own.text);
        f->shown_revision = 0;
        any = true;
    }
    return any;
}

/* Writing */

static bool keep_outside_edit(const shader_file *f, const char *file, const sward_buffer *ours,
                              path *copy, problem *why) {
    sward_buffer theirs;
    if (!file_exists(file))
        return true;
    if (!file_read(file, &theirs, why))
        return false;
    const path stem = path_stem(file);
    const bool is_changed = content_hash(&theirs) != f->taken_hash && !are_equal(&theirs, ours);
    *copy = is_changed ? rescue_name(stem.text, path_extension(file), 0) : path_of(NULL);
    const bool is_kept = !is_changed || file_write(copy->text, &theirs, why);
    sward_buffer_destroy(&theirs);
    return is_kept;
}

static bool write_file(const shader_file *f, const char *file, workspace *ws, problem *why) {
    const path folder = path_folder(file);
    sward_buffer bytes = {0};
    const bool keeps_form = encode_file(f, &bytes);
    file_output output = {path_of(file), &bytes, .needs_backup = f->form.is_lossy};
    path copy = {""};
    const bool is_written = folder_create(folder.text, why) &&
                            keep_outside_edit(f, file, &bytes, &copy, why) &&
                            file_write_all(&output, 1, why);
    sward_buffer_destroy(&bytes);
    if (is_written && !keeps_form)
        workspace_tell(ws, false, "%s is now UTF-8, since %s lacks one of its characters", file,
                       f->form.encoding);
    if (is_written && output.backup.text[0])
        workspace_tell(ws, false, "%s had bytes that are not text. That version is in %s", file,
                       output.backup.text);
    if (is_written && copy.text[0])
        workspace_tell(ws, false, "%s had been changed elsewhere. That version is in %s", file,
                       copy.text);
    return is_written;
}

static void adopt_folder(shader_files *all, workspace *ws, const path *folder) {
    shader_library *library = ws->shaders;
    library->new_folder = *folder;
    for (live_shader *live = library->shaders.items; live < SWARD_END(library->shaders); live++)
        live->is_stale = true;
    for (shader_file *f = all->first; f; f = f->next) {
        if (!f->place.own.text[0]) {
            f->place.own = path_join(folder->text, f->place.name.text);
            start_watching(f);
        }
    }
    workspace_tell(ws, false, "Your shaders are in %s. To use them again: sward --shaders %s",
                   folder->text, folder->text);
}

bool shader_files_save(shader_files *all, shader_file *f, workspace *ws, problem *why) {
    const bool has_place = f->place.own.text[0];
    const path folder = has_place ? path_of(NULL) : file_numbered_name(NEW_FOLDER, "");
    const path file = has_place ? f->place.own : path_join(folder.text, f->place.name.text);
    if (is_among_stock(ws->shaders, file.text))
        return PROBLEM(why,
                       "%s: the stock shaders are never written to; give --shaders another folder",
                       file.text);
    if (!write_file(f, file.text, ws, why))
        return false;
    if (!has_place)
        adopt_folder(all, ws, &folder);
    start_watching(f);
    const bool is_read = read_stored(f, why);
    f->taken_hash = is_edited(f) ? f->taken_hash : f->seen_hash;
    f->shown_revision = 0;
    f->buffer.run = TEXT_NO_RUN;
    return is_read;
}

/* Putting aside */

static void give_up(shader_file *f) {
    f->rescued_revision = f->buffer.revision;
    let_go_of_copy(f, true);
}

void shader_files_discard(shader_files *all) {
    for (shader_file *f = all->first; f; f = f->next)
        give_up(f);
}

static bool put_aside(const char *source, const sward_buffer *bytes, workspace *ws, problem *why) {
    const char *extension = path_extension(source);
    const path stem = path_stem(source);
    problem cause = {.text = "sward: there is no folder to write to"};
    for (int32_t place = 0; place < RESCUE_PLACES; place++) {
        path file = rescue_name(stem.text, extension, place);
        if (!is_among_stock(ws->shaders, file.text) &&
            ((!bytes->failed && rescue_find(stem.text, extension, place, bytes, &file)) ||
             file_write(file.text, bytes, &cause))) {
            workspace_tell(ws, false, "Your unsaved work is in %s", file.text);
            return true;
        }
    }
    return PROBLEM(why, "%s, so the changes to %s could not be put aside", cause.text, source);
}

bool shader_files_rescue(shader_files *all, workspace *ws, problem *why) {
    bool is_safe = true;
    for (shader_file *f = all->first; f; f = f->next) {
        if (!is_at_risk(f))
            continue;
        sward_buffer bytes = {0};
        encode_file(f, &bytes);
        if (put_aside(source_of(f), &bytes, ws, why))
            give_up(f);
        else
            is_safe = false;
        sward_buffer_destroy(&bytes);
    }
    return is_safe;
}

static void recover(const char *copy, workspace *ws) {
    const int lock = state_file_lock(copy, false);
    sward_buffer content = {0};
    problem why;
    if (lock < 0)
        return;
    bool is_safe = file_read(copy, &content, &why);
    const size_t start = is_safe ? strlen(content.items) + 1 : 0;
    if (start < content.count)
        is_safe = put_aside(content.items,
                            &(sward_buffer){content.items + start, .count = content.count - start},
                            ws, &why);
    if (is_safe)
        disk_remove(copy);
    else
        problem_print(&why);
    disk_close(lock);
    sward_buffer_destroy(&content);
}

void shader_files_recover(workspace *ws) {
    path folder;
    path_list names = {0};
    problem ignored;
    if (state_folder(COPIES, &folder, &ignored))
        folder_list(folder.text, &names, &ignored);
    for (size_t i = 0; i < names.count; i++) {
        const path copy = path_join(folder.text, names.items[i].text);
        recover(copy.text, ws);
    }
    sward_free(names.items);
}
