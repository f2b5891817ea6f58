/* The terrain scene's document, and the plots that the settings make of it. No GL here. */
#ifndef SCENES_TERRAIN_GROUND_H
#define SCENES_TERRAIN_GROUND_H

#include "lib/level/history.h"
#include "scenes/keeper.h"
#include "scenes/terrain/fit.h"
#include "scenes/terrain/wardrobe.h"

#define EVERY_STYLE UINT64_MAX

/* A template, a tileset or a tileset's image. */
typedef struct level_side_file {
    path name;
    uint64_t key; /* of its content, as it was read */
} level_side_file;

/* Zeroed is no ground. Sets of styles have a bit for each. */
typedef struct ground {
    keeper keeper;
    sward_document document; /* its images' names start from the look's base */
    scene_look look;
    SWARD_ARRAY(level_side_file) side_files;
    ground_fit fit;
    bool was_demo; /* when it was opened */

    sward_history history;
    sward_figures before; /* the change that is under way, until it changes something */
    bool has_before;

    wardrobe wardrobe;
    sward_plot plots[SWARD_MAX_STYLES];
    double skirt;    /* the setting that they were shaped with */
    uint64_t in_use; /* the styles that the wardrobe was filled for */
    uint64_t unshaped, undressed;
    uint64_t unpacked; /* dressed since the scene last cleared this */
} ground;

/* Shapes the plots of styles that have changed. */
bool ground_shape(ground *g, double skirt, sward_error *error);

/* Brings the images and plots up to date. False if that has left a problem on the stage. */
bool ground_update(ground *g, stage *s);
void ground_destroy(ground *g);

/* All that changes from one call of this to the next is undone as one step. False when memory runs
 * out, and then change nothing. */
bool ground_begin_change(ground *g, stage *s);
void ground_changed(ground *g, uint64_t styles);

/* False if there is no such step. */
bool ground_undo(ground *g, stage *s, bool forwards);

/* Makes the next update trace every border afresh. Kept cells can differ from fresh ones in their
 * last bits, which an export should not. */
void ground_retrace(ground *g);

static inline uint64_t style_bit(uint32_t style) {
    return UINT64_C(1) << style;
}

#endif
