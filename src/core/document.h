/* What every scene's document has: its file, its look and its resources. It has no GL. */
#ifndef CORE_DOCUMENT_H
#define CORE_DOCUMENT_H

#include "core/look.h"
#include "core/resource.h"
#include "core/snapshot.h"
#include "lib/formats/sniff.h"

/* A file as it was last seen, and its base: the large part that edits never change. */
typedef struct file_base {
    uint64_t key; /* as base_key() names it; 0 if it has none, and then only `file_hash` is set */
    size_t end;
    uint64_t hash, file_hash;
    file_stamp stamp;
} file_base;

/* Zeroed is none. */
typedef struct document_file {
    path name; /* empty for a demo that is generated */
    bool is_open, is_demo;
    bool is_native;           /* the file is of the kind that is saved, and not an import */
    bool is_new, is_untitled; /* there is no such file yet; nor has the user named it */
    bool is_recovered;    /* the document was read from a recovery copy, and not from the file */
    uint64_t content_key; /* of the file, as it was last read or saved */
    file_base base;
} document_file;

/* A scene's document starts with this. It does not move. */
typedef struct document {
    const struct document_type *type;
    document_file file;
    scene_look look;
    resource source;     /* its file, and those that it cannot be read without */
    resource *resources; /* that, the rest of its own, and its view's */
    bool was_flipped;    /* texture.flip, as it was read */

    uint64_t saved_state, rescued_state;
    bool was_rescued, is_being_saved;
    bool is_dressed; /* a demo that the page has put the user's art on, so that its look is work */
} document;

/* `current` is the same whenever its content is, and 0 before any edit. `latest` grows with each.
 */
typedef struct revision {
    uint64_t current, latest;
} revision;

typedef struct document_reading {
    workspace *workspace;
    const sward_buffer *content; /* null for a demo that is generated */
    bool is_own_save;            /* it is being read again from the file that it was saved to */
    bool is_for_export;          /* so it will never be saved */
} document_reading;

typedef struct document_type {
    size_t size;
    const char *extension; /* of its own files; null, with no snapshot, if it is never saved */
    const char *demo_stem; /* names the demo's files, which go in the working directory */
    const char *demo;      /* the asset to open when the user gives no file; null to generate it */
    bool stores_look;
    bool follows_flip; /* it is read again when texture.flip changes */
    bool is_toy;       /* its file is a shader, which is reloaded without it */

    /* The files that it opens: in words, and by their content. */
    const char *opens_what;
    bool (*opens)(sward_content found, const sward_buffer *content);
    bool traces_images; /* too, when its scene is named */

    /* For a new document; the first is null if there can be none. It writes an empty file of its
     * own kind. The others are as in "New level", and the label of the tool to begin with. */
    bool (*write_blank)(sward_buffer *content);
    const char *noun, *first_tool;

    /* These two run in a job. The first parses the file, which fills `look.stored`. The second,
     * which may be null, is called until it is done, once the settings show that look. */
    bool (*read)(document *d, const document_reading *reading, problem *why);
    step_result (*complete)(document *d, workspace *ws, problem *why);

    /* Gives automatic settings the defaults that suit it. May be null. */
    void (*suggest)(const document *d, settings *all);

    revision (*revision)(const document *d);

    /* Quickly copies what `file` should hold. A recovery copy favours speed over size. False when
     * memory runs out. */
    bool (*snapshot)(document *d, const workspace *ws, const char *file, bool is_recovery,
                     snapshot *out);

    /* Names a base that is worth leaving where it is, or gives 0. May be null. */
    uint64_t (*base_key)(const document *d);

    /* These may be null. Whether a save may go ahead; whether writing its first recovery copy will
     * take long, and later ones will not; and adding the images that it names, there or not. */
    bool (*may_save)(const document *d, workspace *ws, problem *why);
    bool (*is_cold)(const document *d);
    void (*list_images)(const document *d, const workspace *ws, path_list *images);

    /* For a demo that is a demo no more once it is written: its edits as text, which only this very
     * build can read. The first is false if it has none such. The second makes them again on a
     * fresh demo, or else is false and has changed nothing. */
    bool (*list_edits)(const document *d, const workspace *ws, sward_buffer *text);
    bool (*redo_edits)(document *d, const char *text);

    void (*destroy)(document *d); /* may be null */
} document_type;

/* Zeroed but for its type and its scene's bit. Null when memory runs out. */
document *document_create(const document_type *type, uint32_t scene);
void document_destroy(document *d);

/* Reads it, and makes the workspace's settings show its look, as they will when it replaces the
 * document that had the file `previous`. The name is null for a demo that is generated. */
bool document_read(document *d, const char *name, const document_file *previous,
                   document_reading reading, problem *why);
step_result document_complete(document *d, workspace *ws, problem *why);

/* What becomes of the user's settings when it replaces that one. */
look_opening document_opening(const document *d, const document_file *previous);

/* Resets those that were for that one alone. */
void document_leave_settings(const document *d, const document_file *previous, settings *all);

/* The first shows its look in the program's own workspace. The second also counts it as saved. */
void document_open_look(document *d, workspace *ws, const document_file *previous);
void document_open(document *d, workspace *ws, const document_file *previous);
void document_suggest(const document *d, settings *all);

/* Names its content and its look. Trying settings on a demo is not work to be kept. */
uint64_t document_state(document *d, const workspace *ws);
uint64_t document_state_from(const document *d, uint64_t content, uint64_t look_key);
bool document_is_unsaved(document *d, const workspace *ws);

uint64_t document_base_key(const document *d);

/* At any time since it was opened. */
bool document_was_edited(const document *d);

/* Beside its file and named after it, with no extension. */
path document_stem(const document *d);

/* Adds the files that it was made from to those that are in use. */
void document_protect(const document *d, workspace *ws);

/* The first of its resources that has failed, or null. */
const problem *document_failure(const document *d);

/* What a file holds: by its content, but for a shader and a heightmap with no header, which only
 * their names show. */
sward_content document_sniff(const char *file, const sward_buffer *content);

#endif
