/* Which file a scene's document belongs to, and saving it so that nothing is ever lost. */
#ifndef SCENES_KEEPER_H
#define SCENES_KEEPER_H

#include "scenes/look.h"

/* A copy of a document, which another thread may write while editing goes on. */
typedef struct snapshot {
    void *data;
    bool (*write)(void *data, sward_buffer *out, sward_error *error);
    void (*destroy)(void *data); /* on the main thread */
} snapshot;

/* Writes it here and now, and destroys it. */
bool snapshot_write(snapshot copy, const char *file, sward_buffer *out, problem *why);

/* A document as it is now. */
typedef struct keeping {
    const char *extension;
    const char *demo_stem; /* names the demo's files, which go in the working directory */
    uint64_t state;        /* the same whenever its content is */
    bool was_edited;       /* at any time since it was opened */
    bool (*write)(const void *document, const stage *s, const char *file, sward_buffer *out,
                  problem *why);
    void *document;

    /* Whether a save that the user asked for may go ahead. Null is yes. */
    bool (*may_save)(const void *document, stage *s, problem *why);

    /* Quickly copies what `write` would put in that file. False when memory runs out. Null if
     * `write` is quick itself. */
    bool (*snapshot)(void *document, const stage *s, const char *file, snapshot *out);
    bool is_cold; /* writing the first snapshot will take long, and later ones will not */

    scene_look *look; /* null if its files hold none */
} keeping;

/* Zeroed has nothing to keep. */
typedef struct keeper {
    path file;
    bool is_open, is_demo;
    bool is_native;       /* the file is of the kind that is saved, and not an import */
    bool is_recovered;    /* the document was read from a recovery copy, and not from the file */
    uint64_t content_key; /* of the file, as it was last read or saved */
    uint64_t saved_state, rescued_state;
    bool was_rescued;
} keeper;

/* Names the content, which may be null. */
uint64_t keeper_key(const sward_buffer *content);
keeper keeper_of(const char *file, const sward_buffer *content, bool is_native, bool is_demo);

/* Names a state of the ground and its look. Trying settings on a demo is not work to be kept. */
uint64_t keeper_state(const keeper *k, uint64_t revision, uint64_t look_key);

/* What becomes of the user's settings when one document replaces another. */
look_opening keeper_opening(const keeper *old, const keeper *fresh);

static inline bool keeper_is_unsaved(const keeper *k, uint64_t state) {
    return k->is_open && state != k->saved_state;
}

/* Beside the file and named after it, with no extension. */
path keeper_stem(const keeper *k, const keeping *now);

/* Whether this is what it last read or saved, so that reading it again would only lose edits. */
bool keeper_has_seen(const keeper *k, const sward_buffer *content);

/* An empty name asks for the usual one, and is filled in. An import is never written over. */
bool keeper_save(keeper *k, const keeping *now, stage *s, path *file, problem *why);

/* Writes unsaved work to a new file, and says where. */
bool keeper_rescue(keeper *k, const keeping *now, stage *s, problem *why);

#endif
