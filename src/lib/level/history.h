/* Undo and redo, by whole copies of a level's splines, and the names of its styles' images. */
#ifndef SWARD_LEVEL_HISTORY_H
#define SWARD_LEVEL_HISTORY_H

#include "lib/level/document.h"

/* A style's image as it is on the other side of a step. Zeroed is no change. */
typedef struct sward_image_change {
    bool is_made;
    uint32_t style;
    sward_texture_slot slot;
    char *name;
} sward_image_change;

typedef struct sward_snapshot {
    sward_splines splines;
    uint64_t revision;
    sward_image_change image;
} sward_snapshot;

typedef SWARD_ARRAY(sward_snapshot) sward_snapshots;

/* Zeroed is empty. The oldest steps go when they take over 256 MB. */
typedef struct sward_history {
    sward_snapshots past, future;
    uint64_t
        revision; /* names the state that the splines are in; undoing brings its old name back */
    uint64_t latest;
} sward_history;

/* Call before a change, for a copy that the caller owns. False when memory runs out, and then the
 * copy is empty. */
bool sward_history_prepare(sward_history *history, const sward_splines *splines,
                           sward_splines *copy);

/* Call if the change is made, to take the copy as the step back. */
void sward_history_keep(sward_history *history, sward_splines *copy);

/* Gives a style an image, as a step of its own. False when memory runs out. */
bool sward_history_set_image(sward_history *history, sward_document *document, uint32_t style,
                             sward_texture_slot slot, const char *name);

/* The splines have changed further, as a part of the last step. */
static inline void sward_history_touch(sward_history *history) {
    history->revision = ++history->latest;
}

/* False if there is no such step, or no memory. */
bool sward_history_undo(sward_history *history, sward_document *document);
bool sward_history_redo(sward_history *history, sward_document *document);

void sward_history_destroy(sward_history *history);

#endif
