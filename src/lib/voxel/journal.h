/* Undo and redo for a world, by a copy of it on the other side of each stroke. */
#ifndef SWARD_VOXEL_JOURNAL_H
#define SWARD_VOXEL_JOURNAL_H

#include "lib/base/alloc.h"
#include "sward/voxel.h"

typedef struct sward_journal_page {
    sward_world *world;
    uint64_t revision; /* of that */
    size_t chunks;     /* that differ */
} sward_journal_page;

/* Zeroed is empty. The oldest strokes go when they take over 256 MB. */
typedef struct sward_journal {
    SWARD_ARRAY(sward_journal_page) pages;
    size_t done;       /* the pages after these have been undone */
    bool is_open;      /* the last page is of the stroke that is under way */
    uint64_t revision; /* names the state that the world is in; undoing brings its old name back */
    uint64_t latest;
} sward_journal;

/* As sward_world_edit(), as a part of the stroke that is under way, or of a new one. */
bool sward_journal_edit(sward_journal *journal, sward_world *world, const sward_world_brush *brush,
                        sward_error *error);

static inline void sward_journal_end_stroke(sward_journal *journal) {
    journal->is_open = false;
}

/* Undoes or redoes a stroke. False if there is none. */
bool sward_journal_turn(sward_journal *journal, sward_world *world, bool forwards);

void sward_journal_destroy(sward_journal *journal);

#endif
