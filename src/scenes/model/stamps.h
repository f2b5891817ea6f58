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
    uint64_t texture;       /* as the list's, when it was made */
    uint32_t material;      /* one whose colour map the image was then */
    uint32_t destination;   /* of the image, while it is being moved */
} stamp;

/* Zeroed is none. */
typedef struct stamps {
    SWARD_ARRAY(stamp) list;
    size_t done; /* the rest have been undone */
    uint32_t made;
    uint64_t texture; /* names the user's colour map that is on the model, or the lack of one */
} stamps;

/* Seeds the mark itself. False when memory runs out. */
bool stamps_add(stamps *all, sward_model *model, uint32_t image, sward_damage mark,
                const sward_bake_options *uvs);

/* Undoes or redoes one, which there must be. */
void stamps_undo(stamps *all, sward_model *model, bool is_redo);

/* Moves the marked images to another model, in place of its like ones. One that it lacks, or that
 * was marked under another `texture`, is added, unused. False when memory runs out, and then only
 * `to` has changed. */
bool stamps_move(stamps *all, sward_model *from, sward_model *to, uint64_t texture);

/* The same whenever the same marks show, and 0 for none. */
uint64_t stamps_state(const stamps *all);

void stamps_destroy(stamps *all);

#endif
