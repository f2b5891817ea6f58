/* The shader files that are open in the window's editor: reading them, showing their unsaved text
 * to the library, noticing outside changes, and writing them. */
#ifndef APP_WINDOW_SHADER_FILES_H
#define APP_WINDOW_SHADER_FILES_H

#include "core/workspace.h"
#include "ui/code_view.h"

/* A file that shaders read. It is the user's own if that exists, and otherwise the stock one. */
typedef struct shader_place {
    path name;  /* to show */
    path own;   /* empty for a stock file, until there is a folder to save it in */
    path stock; /* empty if there is none */
    bool is_include;
    bool has_low; /* a shader that reads it heeds LOW_QUALITY */
} shader_place;

typedef SWARD_ARRAY(shader_place) shader_places;

/* Of a file that this shader reads. */
shader_place shader_place_of(const shader_library *library, const live_shader *live,
                             const char *file);
bool shader_place_is(const shader_place *place, const char *file);
bool shader_places_are_same(const shader_place *a, const shader_place *b);

/* How a file's text lies in its bytes. */
typedef struct text_form {
    char mark[4];
    size_t mark_size;
    const char *encoding; /* as iconv names it; null for UTF-8 */
    bool is_lossy;        /* its text would not give the same bytes again */
} text_form;

typedef struct shader_file {
    shader_place place;
    text_buffer buffer;
    code_view view;
    SWARD_ARRAY(bool) left_out;
    uint64_t left_out_key;

    sward_buffer stored; /* the text that is on the disk */
    text_form form;
    bool is_missing;
    uint64_t seen_hash, taken_hash; /* of the own file: now, and when the buffer last agreed */
    dependencies watched;

    uint64_t shown_revision;   /* of the buffer, as the library has it; or 0 */
    uint64_t rescued_revision; /* as it was put aside or discarded; or 0 */
    path copy;                 /* of the unsaved text, in the state folder; or empty */
    int copy_lock;
    struct shader_file *next;
} shader_file;

/* Zeroed has none. */
typedef struct shader_files {
    shader_file *first;
    bool keeps_copies; /* since a shader that is being typed can hang the GPU */
} shader_files;

shader_file *shader_files_find(const shader_files *all, const shader_place *place);

/* Or finds it. Null, with `why` set, if it cannot be read. */
shader_file *shader_files_open(shader_files *all, const shader_place *place, problem *why);
void shader_files_destroy(shader_files *all);

bool shader_file_is_unsaved(const shader_file *f);

/* For each line, whether an #if is sure to leave it out after these directives, whose list ends
 * with a null. Null when memory runs out. */
const bool *shader_file_left_out(shader_file *f, const char *const *prelude);

/* Whether both it and the file on the disk have changed. */
bool shader_file_is_in_conflict(const shader_file *f);

/* Names all the work that quitting would lose. 0 for none. */
uint64_t shader_files_at_risk(const shader_files *all);

/* Whether any has changes that the library has not been given; and giving them, which leaves
 * shaders stale. That is false when memory runs out. */
bool shader_files_are_ahead(const shader_files *all);
bool shader_files_show(shader_files *all, shader_library *library);

/* Brings the copies of unsaved text up to date, even without `keeps_copies`. */
void shader_files_copy(shader_files *all);

/* Takes outside changes to those with no edits, and tells of the others. True if there were any. */
bool shader_files_watch(shader_files *all, workspace *ws, const watcher *w, double now);

/* Goes back to what is on the disk, in a step of undo. False when memory runs out. */
bool shader_file_revert(shader_file *f);

/* To its own place, which is never among the stock shaders. An outside change is kept beside it.
 * What the user must know of that goes in the workspace's news. */
bool shader_files_save(shader_files *all, shader_file *f, workspace *ws, problem *why);

/* The first gives up the unsaved work, and the second writes what is left of it to new files. */
void shader_files_discard(shader_files *all);
bool shader_files_rescue(shader_files *all, workspace *ws, problem *why);

/* The same for the copies that a crash has left. */
void shader_files_recover(workspace *ws);

#endif
