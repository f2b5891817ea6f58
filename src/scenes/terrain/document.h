/* The terrain scene's document: a level's splines and styles, its images, and its ground's meshes.
 */
#ifndef SCENES_TERRAIN_DOCUMENT_H
#define SCENES_TERRAIN_DOCUMENT_H

#include "core/document.h"
#include "lib/level/fit.h"
#include "lib/level/history.h"
#include "lib/level/mask.h"
#include "scenes/terrain/layer_history.h"
#include "scenes/terrain/live.h"
#include "scenes/terrain/settings.h"

#define LEVEL_EXTENSION ".sward"
#define EVERY_STYLE UINT64_MAX

/* Sets of styles have a bit for each. */
typedef struct level {
    document base;
    sward_document content; /* its images' names start from the look's base */
    sward_level_fit fit;
    sward_box framed; /* by the camera, when it is at home */
    bool was_demo;    /* when it was opened */

    /* A painted one is traced again when the settings ask for it otherwise, until it is edited. */
    sward_mask mask;
    uint64_t traced_key;

    layer_history layers;
    sward_history history;
    sward_document before; /* the change that is under way, until it changes something */
    bool has_before;

    level_images *images;
    resource images_resource;
    uint64_t used_styles; /* by any spline since it was opened */

    sward_ground ground; /* only its outlines */
    live_level live;     /* the view makes it, and keeps it current */
    resource outlines;
    double skirt;      /* the setting that their outlines were made with */
    uint64_t edited;   /* since those were made */
    uint64_t reshaped; /* whose outlines have changed since the view last cleared this */
} level;

extern const document_type level_document;

/* Reads a level's text, with these layers, whose list ends with a null. Destroy `out` either way.
 */
bool level_parse(const char *file, const sward_buffer *content, const char *const *layers,
                 workspace *ws, sward_document *out, problem *why);

/* The first step of completing it, which makes its outlines and its fit. */
bool level_measure(level *l, workspace *ws, problem *why);

/* Makes the outlines of styles that have changed. A failure is the resource's problem. */
void level_update_outlines(level *l, const settings *all);

/* Names what `images` should have been read for. */
uint64_t level_images_key(const level *l, const settings *all);

/* How a style names this folder, so that it is not taken for a stock theme. */
path level_theme_name(const char *folder);

/* All that changes from one call of this to the next is undone as one step. False when memory runs
 * out, and then change nothing. */
bool level_begin_change(level *l, workspace *ws);
void level_changed(level *l, uint64_t styles);

/* False if there is no such step. */
bool level_undo(level *l, bool forwards);

/* Its bounds, grown to show all of each decoration. */
static inline sward_box level_subject(const level *l) {
    return live_with_decorations(&l->live, sward_fit_bounds(&l->ground));
}

static inline uint64_t style_bit(uint32_t style) {
    return UINT64_C(1) << style;
}

#endif
