/* Which layers of an imported level are ticked, at each step of its undo. */
#ifndef SCENES_TERRAIN_LAYER_HISTORY_H
#define SCENES_TERRAIN_LAYER_HISTORY_H

#include "lib/level/document.h"
#include "platform/path.h"

/* Keys of shapes, in rising order. */
typedef SWARD_ARRAY(uint64_t) shape_keys;

typedef struct layer_state {
    uint64_t revision; /* of the level, from which it holds */
    bool *ticks;       /* for each layer: all of it is taken */
    shape_keys given;  /* what the file gives with those */
    shape_keys edited; /* what it gave once, and the user has changed or deleted since */
} layer_state;

/* Zeroed is for a level with no layers. */
typedef struct layer_history {
    path file;
    bool began_ticked; /* and not guessed */
    SWARD_ARRAY(layer_state) states;
} layer_history;

/* For a level that has just been read. False when memory runs out. */
bool layer_history_begin(layer_history *h, const sward_document *content, const char *file,
                         bool is_ticked);

/* Null if it has no layers. */
const layer_state *layer_history_at(const layer_history *h, uint64_t revision);

/* Forgets what was undone, when a change is made at that revision. */
void layer_history_cut(layer_history *h, uint64_t revision);
void layer_history_destroy(layer_history *h);
void layer_state_destroy(layer_state *state);

/* The index past the last layer that lies in this one. */
size_t layer_end(const sward_document *content, size_t index);

/* Unticks each layer that holds one that is not ticked. */
void layers_settle(const sward_document *content, bool *ticks);

/* Names a shape by all that the editor can change of it. */
uint64_t shape_key(const sward_document *content, const sward_spline *shape);

/* Fills an empty list. False when memory runs out. */
bool shape_keys_of(const sward_document *content, shape_keys *keys);
void shape_keys_sort(shape_keys *keys);
bool shape_keys_hold(const shape_keys *keys, uint64_t key);

#endif
