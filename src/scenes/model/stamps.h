/* The damage marks in a model's textures, with undo. */
#ifndef SCENES_MODEL_STAMPS_H
#define SCENES_MODEL_STAMPS_H

#include "lib/model/bake.h"
#include "lib/texture/damage.h"

typedef struct stamp {
    uint32_t image;
    sward_damage mark;
    sward_bake_options uvs; /* that it was aimed through */
    sward_image clean;      /* the image before any mark, if this is its first */
} stamp;

/* Zeroed is none. */
typedef struct stamps {
    SWARD_ARRAY(stamp) list;
    size_t done; /* the rest have been undone */
    uint32_t made;
} stamps;

/* Seeds the mark itself. False when memory runs out. */
bool stamps_add(stamps *all, sward_model *model, uint32_t image, sward_damage mark,
                const sward_bake_options *uvs);

/* Undoes or redoes one, which there must be. */
void stamps_undo(stamps *all, sward_model *model, bool is_redo);

/* Moves the marked images to another model, in place of its own of those names. One that it lacks
 * is added, unused. False when memory runs out, and then only `to` has changed. */
bool stamps_move(stamps *all, sward_model *from, sward_model *to);
/* The same whenever the same marks show, and 0 for none. */
uint64_t stamps_state(const stamps *all);

void stamps_destroy(stamps *all);

#endif
