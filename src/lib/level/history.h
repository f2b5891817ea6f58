/* Undo and redo, by whole copies of a level's splines, styles and placements. */
#ifndef SWARD_LEVEL_HISTORY_H
#define SWARD_LEVEL_HISTORY_H

#include "lib/level/document.h"

typedef struct sward_snapshot {
    sward_document content;
    uint64_t revision;
} sward_snapshot;

typedef SWARD_ARRAY(sward_snapshot) sward_snapshots;

/* Zeroed is empty. The oldest steps go when they take over 256 MB. */
typedef struct sward_history {
    sward_snapshots past, future;
    uint64_t revision; /* names the level's state; undoing brings its old name back */
    uint64_t latest;
} sward_history;

/* Call before a change, for a copy that the caller owns. False when memory runs out, and then the
 * copy is empty. */
bool sward_history_prepare(sward_history *history, const sward_document *document,
                           sward_document *copy);

/* Call if the change is made, to take the copy as the step back. */
void sward_history_keep(sward_history *history, sward_document *copy);

/* The level has changed further, as a part of the last step. */
static inline void sward_history_touch(sward_history *history) {
    history->revision = ++history->latest;
}

/* False if there is no such step, or no memory. A style that was added since keeps its name. */
bool sward_history_undo(sward_history *history, sward_document *document);
bool sward_history_redo(sward_history *history, sward_document *document);

void sward_history_destroy(sward_history *history);

#endif
